seeded_plugin = shared_module(
  'seeded-' + llvms[0]['major'],
  'seeded.cpp',
  cpp_args: llvms[0]['cpp_args'],
  override_options: ['optimization=1', 'b_sanitize=none'],
  build_by_default: false,
)

foreach name : ['parting', 'recording', 'scaling', 'stopping']
  benchmark(
    name,
    find_program('python3'),
    args: ['-u', files(name + '.py')],
    env: {'PHISTEP_BUILD_DIR': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'},
    depends: [cli, workers, name in ['parting', 'stopping'] ? seeded_plugin : []],
    timeout: 3600,
    verbose: true,
  )
endforeach

# For questions.py, which takes its input as arguments.
executable('ask-library', 'ask-library.c', dependencies: engine_dep)
