c_tests += {
  'layout': executable('test-layout', 'test-layout.c', 'geometry.c', dependencies: layout_dep),
  'listing': executable('test-listing', 'test-listing.c', dependencies: scene_dep),
  'scene': executable('test-scene', 'test-scene.c', 'geometry.c', dependencies: scene_dep),
}
py_tests += files('test_export.py')

bench_frames = executable('bench-frames', 'bench-frames.c', dependencies: scene_dep)
