worker_sources += files(
  'frames.c',
  'llvm-names.c',
  'stacks.c',
  'symbols.c',
)
