# These implement calls of phistep.h, and see the inside of a trace.
library_sources += files(
  'align/alignment.c',
  'align/body.c',
  'align/causes.c',
  'align/course.c',
  'align/effects.c',
  'align/match.c',
  'align/sequences.c',
  'align/symbols.c',
  'align/visits.c',
  'blame.c',
  'find-values.c',
  'history.c',
  'judge.c',
  'mention.c',
  'query.c',
  'ssa-check.c',
)

# These use only phistep.h. The programs link them, and libphistep does not.
analysis_lib = static_library(
  'analysis',
  files('allocation/allocation.c', 'allocation/notes.c'),
  files('diff.c', 'fault.c', 'marks.c', 'trail.c', 'unified-diff.c', 'walk.c', 'word-diff.c'),
  dependencies: ir_dep,
)
analysis_dep = declare_dependency(link_with: analysis_lib, dependencies: ir_dep)
