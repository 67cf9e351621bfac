worker_sources += files(
  'changes.c',
  'entities.c',
  'labels.c',
  'links.c',
  'rows.c',
  'scan.c',
  'templates.c',
)
