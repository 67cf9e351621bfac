c_tests += {
  'window-model': executable(
    'test-model',
    'test-model.c',
    app_model_sources,
    dependencies: [base_dep, dependency('cairo', include_type: 'system')],
  ),
}
py_tests += files('test_window.py', 'test_translation.py')
