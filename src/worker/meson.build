llvm_config = find_program(get_option('llvm_config'))
llvm = {}
foreach query : ['version', 'includedir', 'libdir', 'bindir', 'has-rtti']
  llvm += {query: run_command(llvm_config, '--' + query, check: true).stdout().strip()}
endforeach
llvm_major = llvm['version'].split('.')[0]
llvm_release = llvm_major + '.' + llvm['version'].split('.')[1]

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
  output: ['hooks.inc', 'hooks.flags', 'hooks.hidden', 'stand-in.c', 'stand-in.map'],
  command: [
    find_program('find-hooks.py'),
    llvm['bindir'] / 'llvm-nm',
    f'LLVM_@llvm_release@',
    '@INPUT@',
    '@OUTDIR@',
    hooked_archives,
  ],
)

# Has the soname of libLLVM, so that a plugin which is linked to that gets no second LLVM.
stand_in = shared_module(
  f'llvm-stand-in-@llvm_major@',
  hooks[3],
  name_prefix: '',
  # Each function must compile to one jump, which leaves its arguments alone.
  override_options: ['optimization=2', 'b_sanitize=none', 'b_coverage=false'],
  link_args: [
    f'-Wl,-soname,libLLVM.so.@llvm_release@',
    '-Wl,--version-script=' + hooks[4].full_path(),
  ],
  install: true,
  install_dir: get_option('libdir') / worker_subdir,
)

# Plugins may use parts of these that no pass of LLVM's does.
plugin_api = []
foreach name : ['Analysis', 'Core', 'Passes', 'TransformUtils']
  plugin_api += llvm['libdir'] / f'libLLVM@name@.a'
endforeach

worker_sources = files(
  'changes.c',
  'coroutine-roles.c',
  'emit.c',
  'entities.c',
  'frames.c',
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
  'story.c',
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
    # Without relocations to apply, it starts sooner.
    '-no-pie',
    '-Wl,--version-script=' + hooks[2].full_path(),
    '-Wl,--whole-archive,' + ','.join(plugin_api) + ',--no-whole-archive',
    '-L' + llvm['libdir'],
    llvm_libs,
  ],
  export_dynamic: true,
  link_depends: [hooks[1], stand_in],
  link_with: encoder_lib,
  dependencies: [llvm_dep, dependency('libunwind')],
  install: true,
  install_dir: get_option('libdir') / worker_subdir,
)
