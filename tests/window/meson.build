c_tests += {
  'window-model': executable('test-model', 'test-model.c', dependencies: app_model_dep),
  'window-parts': executable('test-parts', 'test-parts.c', dependencies: app_model_dep),
}
py_tests += files(
  'test_window_comparing.py',
  'test_window_debugging.py',
  'test_window_desktop.py',
  'test_window_editing.py',
  'test_window_explaining.py',
  'test_window_export.py',
  'test_window_lessons.py',
  'test_window_mid_run.py',
  'test_window_opening.py',
  'test_window_running.py',
  'test_window_stepping.py',
  'test_window_verdicts.py',
)

window_deps = dependency('libadwaita-1', include_type: 'system')
benchmark(
  'window',
  find_program('/usr/bin/python3', 'python3'),
  args: files('benchmark.py'),
  env: {'PHISTEP_BUILD_DIR': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'},
  depends: [
    app,
    frame_probe,
    executable('empty-window', 'empty-window.c', dependencies: window_deps),
    shared_module('start-probe', 'start-probe.c', dependencies: window_deps),
  ],
  timeout: 600,
  verbose: true,
)
