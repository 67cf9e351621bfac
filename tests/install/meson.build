py_tests += files('test_install.py', 'test_tally.py')
