lessons_lib = static_library(
  'lessons',
  files(
    'catalogue.c',
    'comments.c',
    'lesson.c',
    'notes.c',
    'outside.c',
    'run-fit.c',
    'run-lines.c',
  ),
  c_args: '-DLESSONS_FROM_PROGRAM="@0@"'.format(
    run_command(
      'realpath', '-ms', '--relative-to', bindir,
      get_option('prefix') / get_option('datadir') / 'phistep/lessons',
      check: true,
    ).stdout().strip(),
  ),
  dependencies: [engine_dep, files_dep],
  gnu_symbol_visibility: 'hidden',
)
lessons_dep = declare_dependency(link_with: lessons_lib, dependencies: [engine_dep, files_dep])
