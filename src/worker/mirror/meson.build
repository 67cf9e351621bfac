worker_sources += files(
  'changes.c',
  'entities.c',
  'links.c',
  'mentions.c',
  'scan.c',
)
