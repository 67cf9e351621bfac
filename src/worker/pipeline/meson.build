worker_sources += files(
  'builder.c',
  'confinement.c',
  'notes.c',
  'options.c',
  'pass-kinds.c',
  'pass-list.c',
  'pipeline.c',
  'screen.c',
)
