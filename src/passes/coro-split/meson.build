pass_sources += files(
  'await.c',
  'coroutine.c',
  'crossing.c',
  'frame.c',
  'limits.c',
  'locals.c',
  'move-locals.c',
  'part.c',
  'pass.c',
  'prepare.c',
  'prune.c',
  'ramp.c',
  'spill.c',
  'suspends.c',
)
pass_bridge_sources += files('../../worker/bridge/ir-coro.cpp')
explained_passes += 'coro_split'
