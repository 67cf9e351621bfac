worker_sources += files(
  'coroutine-roles.c',
  'dialect.c',
  'emit.c',
  'events.c',
  'narration.c',
  'observer.c',
  'remarks.c',
  'source-lines.c',
  'values.c',
  'verify.c',
  'text/demangle.c',
  'text/labels.c',
  'text/rows.c',
  'text/templates.c',
  'text/titles.c',
  'text/word-change.c',
)
versioned_sources += files('bridge/verify.cpp')
