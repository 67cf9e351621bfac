input_sources = files(
  'advice.c',
  'child.c',
  'clang-options.c',
  'clang.c',
  'compile.c',
  'defaults.c',
  'input.c',
  'kinds.c',
  'limits.c',
  'read.c',
  'refusal.c',
  'text.c',
)
