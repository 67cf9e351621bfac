input_sources = files(
  'advice.c',
  'child.c',
  'clang/clang-options.c',
  'clang/clang.c',
  'clang/compile.c',
  'defaults.c',
  'input.c',
  'kinds.c',
  'limits.c',
  'read.c',
  'refusal.c',
  'text.c',
)
