py_tests += files('test_deb.py', 'test_install.py', 'test_manuals.py', 'test_tally.py')
py_tests += files('test_layers.py', 'test_writing_a_pass.py')
