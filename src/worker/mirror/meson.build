worker_sources += files(
  'changes.c',
  'entities.c',
  'links.c',
  'scan.c',
)
