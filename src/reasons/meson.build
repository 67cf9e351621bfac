# The catalogue's reader, which its test and its fuzz target also build.
reasons_sources = files(
  'algebra.c',
  'catalogue.c',
  'clause.c',
  'definitions.c',
  'match.c',
  'properties.c',
  'replays.c',
  'rewrite.c',
)

library_sources += reasons_sources + files('explain.c', 'overview.c')
library_sources += gnome.compile_resources(
  'reasons-resources',
  '../../data/reasons/reasons.gresource.xml',
  source_dir: '../../data/reasons',
  c_name: 'reasons',
)
