worker_sources += files(
  'allocation.c',
  'dialect.c',
  'events.c',
  'objects.c',
  'observer.c',
  'rewrite.c',
  'verify.c',
  'dag/graph.c',
  'dag/rewrites.c',
  'dag/rows.c',
  'dag/selection.c',
  'llc/emit.c',
  'llc/setup.c',
  'text/registers.c',
  'text/rows.c',
  'text/titles.c',
)
versioned_sources += files('bridge/code.cpp', 'bridge/llc.cpp', 'dag/bridge/dag.cpp')
