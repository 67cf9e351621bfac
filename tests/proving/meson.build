test_plugins += {'plant': files('plant.cpp')}
py_tests += files('test_planted.py', 'test_proving.py', 'test_unmodelled.py')
