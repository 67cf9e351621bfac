executable('print-trace', 'print-trace.c', dependencies: [engine_dep, analysis_dep])

py_tests_of_each_llvm += files('test_llc.py', 'test_llc_conformance.py', 'test_registers.py', 'test_selection.py')
