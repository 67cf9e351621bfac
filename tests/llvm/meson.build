folders = []
foreach llvm : llvms
  folders += '"@0@": "@1@"'.format(llvm['major'], llvm['bindir'])
endforeach
configure_file(
  input: 'folders.json.in',
  output: 'folders.json',
  configuration: {'folders': ', '.join(folders)},
)

# Workers that are only for the tests; see PHISTEP_TEST_WORKER in support/programs.py.
shared_name = llvms[0]['major'] + '-shared'
if shared_name in worker_recipes
  executable('phistep-worker-' + shared_name, kwargs: worker_recipes[shared_name])
endif

list_hooks = static_library(
  'list-hooks',
  'list-hooks.c',
  'visit-steps.c',
  c_args: llvms[-1]['c_args'],
  dependencies: base_dep,
)
instrument = {
  'gcc': ['-finstrument-functions', '-finstrument-functions-exclude-file-list=include'],
  'clang': '-finstrument-functions-after-inlining',
}
foreach major, stand_in : stand_ins
  recipe = worker_recipes[major + '-static']
  recipe += {
    'cpp_args': [recipe['cpp_args'], instrument[meson.get_compiler('cpp').get_id()]],
    'link_args': [recipe['link_args'], '-Wl,--wrap=screen_confine_worker'],
    'link_whole': [recipe['link_whole'], list_hooks],
  }
  executable(f'phistep-worker-@major@-listing', kwargs: recipe)
  custom_target(
    output: f'llvm-stand-in-@major@.so',
    command: ['ln', '-sfr', stand_in, '@OUTPUT@'],
    build_by_default: true,
  )
endforeach

test_plugins += {'call-hooks': files('call-hooks.cpp')}
py_tests += files('test_known_faults.py', 'test_shared.py', 'test_versions.py')
py_tests_of_each_llvm += files(
  'test_constants.py',
  'test_hooks.py',
  'test_names.py',
  'test_rewrites.py',
  '../core/test_conformance.py',
  '../core/test_in_place.py',
  '../core/test_pipelines.py',
)
