# Only for its header: the library is loaded when a proof needs it.
meson.get_compiler('c').has_header('z3.h', required: true)

worker_sources += files(
  'access.c',
  'body.c',
  'duty.c',
  'finding.c',
  'judge.c',
  'proof.c',
  'question.c',
  'rewrite.c',
  'rows.c',
  'spread.c',
  'symbolic/conditions.c',
  'symbolic/local-search.c',
  'symbolic/memory.c',
  'symbolic/query.c',
  'symbolic/solver.c',
  'symbolic/values.c',
  'trial.c',
  'work.c',
)
