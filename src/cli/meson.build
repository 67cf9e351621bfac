cli = executable(
  'phistep-cli',
  files(
    'check-command.c',
    'cli.c',
    'emit-command.c',
    'export-command.c',
    'json.c',
    'main.c',
    'passes-command.c',
    'record-command.c',
    'show-command.c',
    'step-format.c',
    'steps-command.c',
  ),
  dependencies: [engine_dep, files_dep, scene_dep],
  install: true,
  install_rpath: program_rpath,
)
