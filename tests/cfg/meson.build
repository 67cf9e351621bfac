c_tests += {'cfg': executable('test-cfg', 'test-cfg.c', dependencies: cfg_dep)}
