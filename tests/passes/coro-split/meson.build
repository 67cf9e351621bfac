py_tests_of_each_llvm += files('test_coro_split.py')
