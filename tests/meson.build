# Each folder adds GLib test programs to c_tests, as {name: executable}, and pytest files to py_tests.
c_tests = {}
py_tests = []

subdir('benchmarks')
subdir('cfg')
subdir('core')
subdir('debugging')
subdir('faults')
subdir('inputs')
subdir('install')
subdir('lessons')
subdir('llvm')
subdir('passes')
subdir('plugins')
subdir('picture')
subdir('window')

test_env = environment({
  'PHISTEP_BUILD_DIR': meson.project_build_root(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_DEBUG': 'fatal-warnings',
  'LC_ALL': 'C.UTF-8',
  'PYTHONDONTWRITEBYTECODE': '1',
})

foreach name, program : c_tests
  test(name, program, env: test_env, protocol: 'tap', timeout: 300)
endforeach

pytest = find_program('pytest-3', 'pytest', required: false, disabler: true)
foreach file : py_tests
  test(
    fs.stem(file),
    pytest,
    args: ['-p', 'no:cacheprovider', '-p', 'no:terminal', '--tap', file],
    env: test_env,
    protocol: 'tap',
    timeout: 600,
  )
endforeach
