c_tests += {
  'findings': executable('test-findings', 'test-findings.c', 'traces.c', dependencies: scene_dep),
  'layout': executable('test-layout', 'test-layout.c', 'geometry.c', dependencies: layout_dep),
  'listing': executable('test-listing', 'test-listing.c', dependencies: scene_dep),
  'scene': executable(
    'test-scene',
    ['test-scene.c', 'geometry.c', 'room.c', 'traces.c'],
    dependencies: scene_dep,
  ),
}
py_tests += files('test_export.py', 'test_slides.py', 'test_walks.py', '../window/test_graph.py', '../window/test_graph_export.py')

bench_frames = executable('bench-frames', 'bench-frames.c', dependencies: scene_dep)
bench_room = executable('bench-room', 'bench-room.c', 'room.c', 'traces.c', dependencies: scene_dep)
frame_probe = shared_module(
  'frame-probe',
  'frame-probe.c',
  dependencies: dependency('gtk4', include_type: 'system'),
)
benchmark(
  'pictures',
  find_program('/usr/bin/python3', 'python3'),
  args: files('benchmark.py'),
  env: {'PHISTEP_BUILD_DIR': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'},
  depends: [app, cli, frame_probe, bench_frames, bench_room, c_tests['scene']],
  timeout: 600,
  verbose: true,
)
