# The catalogue's reader and matcher, which its test and its fuzz target link too.
reasons_lib = static_library(
  'reasons',
  files(
    'algebra.c',
    'catalogue.c',
    'clause.c',
    'definitions.c',
    'match.c',
    'properties.c',
    'replays.c',
    'rewrite.c',
  ),
  dependencies: ir_dep,
  gnu_symbol_visibility: 'hidden',
)

library_sources += files('explain.c', 'overview.c')
library_sources += gnome.compile_resources(
  'reasons-resources',
  '../../data/reasons/reasons.gresource.xml',
  source_dir: '../../data/reasons',
  c_name: 'reasons',
)
