test_plugins += {'plugin': files('plugin.cpp')}
py_tests_of_each_llvm += files('test_plugins.py')
