test_plugins += {'addresses': files('addresses.cpp')}

foreach name : ['cancel-input', 'step-limits']
  c_tests += {
    name: executable(
      'test-' + name,
      'test-' + name + '.c',
      link_with: encoder_lib,
      dependencies: engine_dep,
    ),
  }
endforeach

c_tests += {
  'confinement': executable(
    'test-confinement',
    ['test-confinement.c', '../../src/worker/pipeline/confinement.c'],
    dependencies: base_dep,
  ),
}

py_tests += files(
  'test_as_clang.py',
  'test_compilers.py',
  'test_file_options.py',
  'test_kinds.py',
  'test_limits.py',
  'test_opt_command.py',
  'test_sources.py',
)
py_tests_of_each_llvm += files('test_saved_forms.py')
