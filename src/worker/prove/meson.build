# Only for its header: the library is loaded when a proof needs it.
meson.get_compiler('c').has_header('z3.h', required: true)

worker_sources += files(
  'body.c',
  'duty.c',
  'finding.c',
  'judge.c',
  'memory.c',
  'proof.c',
  'query.c',
  'question.c',
  'rewrite.c',
  'rows.c',
  'solver.c',
  'trial.c',
)
