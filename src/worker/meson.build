llvm_config = find_program(get_option('llvm_config'))
llvm = {}
foreach query : ['version', 'includedir', 'libdir', 'bindir', 'has-rtti']
  llvm += {query: run_command(llvm_config, '--' + query, check: true).stdout().strip()}
endforeach
llvm_major = llvm['version'].split('.')[0]

# Only static libraries can be hooked: libLLVM.so binds its calls within itself.
llvm_libs = run_command(
  llvm_config,
  '--link-static',
  '--libs',
  '--system-libs',
  ['all-targets', 'codegen', 'irreader', 'passes', 'plugins'],
  check: true,
).stdout().split()

llvm_dep = declare_dependency(
  compile_args: ['-isystem', llvm['includedir']],
  dependencies: [cfg_dep, gio_dep.partial_dependency(compile_args: true, includes: true)],
)

hooked_archives = []
foreach name : ['Core', 'TransformUtils', 'ScalarOpts', 'Vectorize']
  hooked_archives += llvm['libdir'] / f'libLLVM@name@.a'
endforeach
hooks = custom_target(
  input: 'hooks.def',
  output: ['hooks.inc', 'hooks.flags'],
  command: [
    find_program('find-hooks.py'),
    llvm['bindir'] / 'llvm-nm',
    '@INPUT@',
    '@OUTPUT@',
    hooked_archives,
  ],
)

worker_sources = files(
  'changes.c',
  'coroutine-roles.c',
  'emit.c',
  'entities.c',
  'guard.c',
  'labels.c',
  'load.c',
  'main.c',
  'narration.c',
  'notes.c',
  'pass-list.c',
  'pipeline.c',
  'progress.c',
  'recorder.c',
  'rows.c',
  'runs.c',
  'scan.c',
  'stacks.c',
  'steps.c',
  'summary.c',
  'symbols.c',
  'templates.c',
  'upgrade.c',
)
bridge_sources = files(
  'bridge/hooks.cpp',
  'bridge/inspect.cpp',
  'bridge/module.cpp',
  'bridge/passes.cpp',
  'bridge/print.cpp',
)

worker = executable(
  f'phistep-worker-@llvm_major@',
  worker_sources,
  bridge_sources,
  pass_sources,
  pass_bridge_sources,
  hooks[0],
  cpp_args: [
    '-fno-exceptions',
    llvm['has-rtti'] == 'YES' ? '-frtti' : '-fno-rtti',
    # Fingerprints read bits that LLVM keeps private.
    '-fno-access-control',
  ],
  link_args: [
    # GNU ld would miss the calls that LLVM makes within one object file.
    '-fuse-ld=lld',
    '-B' + llvm['bindir'],
    '-Wl,@' + hooks[1].full_path(),
    # Without relocations to apply, it starts in half the time.
    '-no-pie',
    '-L' + llvm['libdir'],
    llvm_libs,
  ],
  link_depends: hooks[1],
  link_with: encoder_lib,
  dependencies: [llvm_dep, dependency('libunwind')],
  install: true,
  install_dir: get_option('libdir') / worker_subdir,
)
