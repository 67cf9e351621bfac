# Programs find libphistep, and it finds its workers, by relative paths: any prefix works.
worker_subdir = 'phistep'
libdir = get_option('prefix') / get_option('libdir')
bindir = get_option('prefix') / get_option('bindir')
libraries_from_program = run_command(
  'realpath', '-ms', '--relative-to', bindir, libdir,
  check: true,
).stdout().strip()
program_rpath = '$ORIGIN' / libraries_from_program

base_dep = declare_dependency(
  include_directories: include_directories('.'),
  dependencies: [
    dependency('glib-2.0', version: '>= 2.74', include_type: 'system'),
    cc.find_library('m'),
  ],
)
gio_dep = dependency('gio-2.0', include_type: 'system')

# What src/ir, src/analysis and src/reasons add to libphistep.
library_sources = []

subdir('cfg')
subdir('files')
subdir('pipeline')
subdir('ir')
subdir('analysis')
subdir('reasons')
subdir('trace')
subdir('passes')
subdir('worker')
subdir('input')
subdir('engine')
subdir('lessons')
subdir('layout')
subdir('scene')
subdir('cli')
subdir('app')

config = configuration_data()
config.set_quoted('PHISTEP_VERSION', meson.project_version())
config.set_quoted('PHISTEP_APP_ID', app_id)
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('PHISTEP_WORKER_SUBDIR', worker_subdir)
configure_file(output: 'config.h', configuration: config)
