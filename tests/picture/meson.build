c_tests += {
  'layout': executable('test-layout', 'test-layout.c', 'geometry.c', dependencies: layout_dep),
  'listing': executable('test-listing', 'test-listing.c', dependencies: scene_dep),
  'scene': executable('test-scene', 'test-scene.c', 'geometry.c', dependencies: scene_dep),
}
py_tests += files('test_export.py')

bench_frames = executable('bench-frames', 'bench-frames.c', dependencies: scene_dep)
benchmark(
  'pictures',
  find_program('python3'),
  args: files('benchmark.py'),
  env: {'PHISTEP_BUILD_DIR': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'},
  depends: [cli, bench_frames, c_tests['scene']],
  timeout: 600,
  verbose: true,
)
