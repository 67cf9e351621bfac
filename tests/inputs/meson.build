test_plugins += {'addresses': files('addresses.cpp')}

c_tests += {'cancel-input': executable('test-cancel-input', 'test-cancel-input.c', dependencies: engine_dep)}

py_tests += files('test_kinds.py', 'test_limits.py', 'test_sources.py', 'test_versions.py')
py_tests_of_each_llvm += files('test_saved_forms.py')
