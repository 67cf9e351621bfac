c_tests += {
  'catalogue-reader': executable(
    'test-catalogue-reader',
    'test-reader.c',
    link_with: [engine_lib, reasons_lib, trace_lib],
    dependencies: [ir_dep, zstd_dep],
  ),
}
py_tests += files('test_catalogue.py')
py_tests_of_each_llvm += files('test_reasons.py')
