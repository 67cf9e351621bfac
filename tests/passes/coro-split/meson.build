py_tests += files('test_coro_split.py')
