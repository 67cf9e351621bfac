# Puts the workers where they are in an installation: in a folder beside the library.
worker_link = custom_target(
  output: worker_subdir,
  command: ['ln', '-sfn', '../worker', '@OUTPUT@'],
  depends: workers,
  build_by_default: true,
)

locales_from_library = run_command(
  'realpath', '-ms', '--relative-to', libdir, get_option('prefix') / get_option('localedir'),
  check: true,
).stdout().strip()

opt_programs = ''
foreach llvm : llvms
  opt_programs += '{@0@, "@1@"},'.format(llvm['major'], llvm['bindir'] / 'opt')
endforeach

engine_lib = shared_library(
  'phistep',
  files(
    'copies.c',
    'emit.c',
    'examine.c',
    'missed.c',
    'opt-command.c',
    'options.c',
    'pass-list.c',
    'reproduce/reduce.c',
    'reproduce/reproduce.c',
    'reproduce/symptom.c',
    'reproduce/test-file.c',
    'rerun.c',
    'run.c',
    'save-trace.c',
    'session/news.c',
    'session/open.c',
    'session/record.c',
    'session/session.c',
    'session/stop.c',
    'source-text.c',
    'text-domain.c',
    'worker-process.c',
    'workers.c',
  ),
  input_sources,
  library_sources,
  c_args: [f'-DLOCALES_FROM_LIBRARY="@locales_from_library@"', f'-DOPT_PROGRAMS=@opt_programs@'],
  link_whole: trace_lib,
  link_with: reasons_lib,
  dependencies: [ir_dep, files_dep, gio_dep, pipeline_dep, zstd_dep],
  gnu_symbol_visibility: 'hidden',
  version: '1.0.0',
  install: true,
)
engine_dep = declare_dependency(link_with: engine_lib, dependencies: [base_dep, gio_dep])

install_headers('../phistep.h')
import('pkgconfig').generate(
  name: 'phistep',
  description: 'Runs LLVM passes and reports each rewrite',
  requires: 'gio-2.0',
  libraries: ['-L${libdir}', '-lphistep'],
  version: meson.project_version(),
)
