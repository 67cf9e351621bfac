py_tests_of_each_llvm += files('test_behaviour.py', 'test_corpus.py', 'test_golden.py')

subdir('coro-split')
subdir('structurizecfg')
