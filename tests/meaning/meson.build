py_tests_of_each_llvm += files('test_run_agrees.py', 'test_run_compared.py', 'test_run_rules.py')
