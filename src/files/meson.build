files_lib = static_library(
  'files',
  files('byte-order-mark.c', 'installation.c', 'save.c', 'shell.c', 'source-names.c', 'spool.c'),
  c_args: '-DDATA_FROM_PROGRAM="@0@"'.format(
    run_command(
      'realpath', '-ms', '--relative-to', bindir,
      get_option('prefix') / get_option('datadir') / 'phistep',
      check: true,
    ).stdout().strip(),
  ),
  dependencies: [base_dep, gio_dep],
  gnu_symbol_visibility: 'hidden',
)
files_dep = declare_dependency(link_with: files_lib, dependencies: [base_dep, gio_dep])
