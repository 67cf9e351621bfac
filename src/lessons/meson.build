lessons_lib = static_library(
  'lessons',
  files(
    'catalogue.c',
    'lesson.c',
    'lines.c',
    'lit-script.c',
    'notes.c',
    'run-fit.c',
    'run-lines.c',
    'text.c',
    'writing.c',
  ),
  dependencies: [engine_dep, files_dep, pipeline_dep],
  gnu_symbol_visibility: 'hidden',
)
lessons_dep = declare_dependency(
  link_with: lessons_lib,
  dependencies: [engine_dep, files_dep, pipeline_dep],
)
