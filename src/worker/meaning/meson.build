worker_sources += files(
  'program/annotations.c',
  'program/capture.c',
  'program/decode.c',
  'program/problems.c',
  'program/program.c',
  'program/types.c',
  'semantics/floats.c',
  'semantics/integers.c',
  'semantics/pointers.c',
  'semantics/semantics.c',
  'semantics/term.c',
)
versioned_sources += files('../bridge/describe.cpp', '../bridge/numbers.cpp')
