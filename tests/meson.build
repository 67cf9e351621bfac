# Each folder adds GLib test programs to c_tests, as {name: executable}, and pytest files to py_tests.
c_tests = {}
py_tests = []
# These pytest files run once for each LLVM; see PHISTEP_TEST_WORKER in support/programs.py.
py_tests_of_each_llvm = []
# Pass plugins, as {name: C++ file}. They are built for each LLVM; see plugin() there.
test_plugins = {}

subdir('back-end')
subdir('benchmarks')
subdir('cfg')
subdir('core')
subdir('debugging')
subdir('faults')
subdir('inputs')
subdir('install')
subdir('ir')
subdir('lessons')
subdir('llvm')
subdir('meaning')
subdir('passes')
subdir('plugins')
subdir('picture')
subdir('proving')
subdir('reasons')
subdir('translation')
subdir('window')

# Linked to libLLVM.so, as `llvm-config --libs` has people do.
foreach llvm : llvms
  foreach name, source : test_plugins
    shared_module(
      name + '-' + llvm['major'],
      source,
      cpp_args: [llvm['cpp_args'], '-fno-access-control'],
      dependencies: base_dep.partial_dependency(includes: true),
      link_args: llvm['libraries'].get('shared', []),
      override_options: ['optimization=1'],
    )
  endforeach
endforeach

test_env = {
  'PHISTEP_BUILD_DIR': meson.project_build_root(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_DEBUG': 'fatal-warnings',
  'LC_ALL': 'C.UTF-8',
  'PYTHONDONTWRITEBYTECODE': '1',
}

foreach name, program : c_tests
  test(name, program, env: test_env, protocol: 'tap', timeout: 300)
endforeach

py_runs = {}
foreach file : py_tests + py_tests_of_each_llvm
  py_runs += {fs.stem(file): [file, {}]}
endforeach
foreach llvm : llvms
  foreach file : llvm['major'] == llvms[0]['major'] ? [] : py_tests_of_each_llvm
    py_runs += {fs.stem(file) + '-' + llvm['major']: [file, {'PHISTEP_TEST_WORKER': llvm['major']}]}
  endforeach
endforeach

# With the repeats on older LLVMs, these are the suite that build-aux/test leaves to CI.
long_tests = ['test_as_clang', 'test_compilers', 'test_coro_split', 'test_deb', 'test_hooks']

pytest = find_program('pytest-3', 'pytest', required: false, disabler: true)
foreach name, run : py_runs
  is_slow = false
  foreach word : ['conformance', 'coro', 'corpus', 'graph', 'window']
    is_slow = is_slow or name.contains(word)
  endforeach
  test(
    name,
    pytest,
    args: ['-p', 'no:cacheprovider', '-p', 'no:terminal', '--tap', run[0]],
    env: test_env + run[1],
    suite: run[1] != {} or name in long_tests ? 'long' : [],
    # The longest start first, so that none runs alone at the end.
    priority: is_slow ? 1 : 0,
    protocol: 'tap',
    timeout: 900,
  )
endforeach
