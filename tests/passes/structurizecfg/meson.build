py_tests += files('test_structurizecfg.py')
