worker_sources += files(
  'frames.c',
  'stacks.c',
  'symbols.c',
)
