py_tests += files('test_catalogues.py', 'test_german.py')
