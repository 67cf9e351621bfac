py_tests_of_each_llvm += files('test_structurizecfg.py')
