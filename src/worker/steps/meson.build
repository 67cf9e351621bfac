worker_sources += files(
  'coroutine-roles.c',
  'emit.c',
  'narration.c',
  'progress.c',
  'recorder.c',
  'runs.c',
  'steps.c',
  'story.c',
  'summary.c',
)
