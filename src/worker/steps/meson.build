worker_sources += files(
  'boundaries.c',
  'copies.c',
  'event-order.c',
  'open-step.c',
  'pass-ends.c',
  'progress.c',
  'rule.c',
  'running-pass.c',
  'visits.c',
)
