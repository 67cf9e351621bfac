pass_sources += files(
  'clean-up.c',
  'gather.c',
  'scalarizer.c',
  'scatter.c',
  'split-bitcast.c',
  'split-lane-wise.c',
  'split-memory.c',
  'split-moves.c',
)
explained_passes += 'scalarizer'
