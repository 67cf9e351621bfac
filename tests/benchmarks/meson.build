foreach name : ['recording', 'scaling']
  benchmark(
    name,
    find_program('python3'),
    args: ['-u', files(name + '.py')],
    env: {'PHISTEP_BUILD_DIR': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'},
    depends: [cli, workers],
    timeout: 3600,
    verbose: true,
  )
endforeach
