c_tests += {'layout': executable('test-layout', 'test-layout.c', dependencies: layout_dep)}
