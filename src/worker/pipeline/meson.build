worker_sources += files(
  'notes.c',
  'pass-list.c',
  'pipeline.c',
)
