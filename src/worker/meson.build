subdir('llvms')

# Compiled once, against the oldest LLVM-C, which the later ones extend.
worker_sources = files('guard.c', 'worker.c')

# Compiled for each LLVM. Only these may ask for its version.
versioned_sources = files(
  'bridge/hooks/heap.cpp',
  'bridge/hooks/watch.cpp',
  'bridge/inspect.cpp',
  'bridge/lines.cpp',
  'bridge/locations.cpp',
  'bridge/module.cpp',
  'bridge/passes.cpp',
  'bridge/print.cpp',
  'main.c',
)

subdir('load')
subdir('pipeline')
subdir('mirror')
subdir('steps')
subdir('stack')
subdir('llvm-ir')
subdir('machine')
subdir('facts')
subdir('meaning')
subdir('prove')

worker_deps = [
  cfg_dep,
  pipeline_dep,
  gio_dep.partial_dependency(compile_args: true, includes: true),
  dependency('libunwind'),
  # Recording makes very many small calls of GLib and the C library.
  declare_dependency(compile_args: '-fno-plt'),
]

worker_lib = static_library(
  'worker',
  worker_sources,
  pass_sources,
  # The last two make a test of the version an error.
  c_args: [llvms[-1]['c_args'], '-DLLVM_CONFIG_H', '-Werror=undef'],
  dependencies: worker_deps,
  pic: false,
)

# What executable() takes to link a worker, by names such as '22-static'. The tests use them too.
worker_recipes = {}
stand_ins = {}
foreach llvm : llvms
  major = llvm['major']
  release = llvm['release']
  # Fingerprints read bits that LLVM keeps private.
  bridge_args = [llvm['cpp_args'], '-fno-access-control']
  bridge_args += get_option('b_sanitize') == 'none' ? [] : '-DLEAVE_HEAP_TO_SANITIZER'
  versioned_lib = static_library(
    f'worker-@major@',
    versioned_sources,
    pass_bridge_sources,
    c_args: llvm['c_args'],
    cpp_args: bridge_args,
    dependencies: worker_deps,
    pic: false,
  )

  common_recipe = {
    'link_whole': [worker_lib, versioned_lib],
    'link_with': encoder_lib,
    'dependencies': worker_deps,
    # For what LLVM itself needs, where that lies beside it.
    'build_rpath': llvm['libdir'],
    'install_rpath': llvm['libdir'],
  }
  if 'shared' in llvm['libraries']
    recipe = common_recipe + {
      'sources': files('bridge/hooks/handles.cpp'),
      'cpp_args': bridge_args,
      'link_args': llvm['libraries']['shared'],
    }
    worker_recipes += {f'@major@-shared': recipe}
  endif
  if llvm['link'] == 'shared'
    continue
  endif

  hooked_archives = []
  foreach name : ['Core', 'TransformUtils', 'Analysis', 'InstCombine', 'ScalarOpts', 'Vectorize']
    hooked_archives += llvm['libdir'] / f'libLLVM@name@.a'
  endforeach
  # Plugins may use parts of these that no pass of LLVM's does.
  plugin_api = []
  foreach name : ['Analysis', 'Core', 'Passes', 'TransformUtils']
    plugin_api += llvm['libdir'] / f'libLLVM@name@.a'
  endforeach

  find_hooks = [
    find_program('bridge/hooks/find-hooks.py'),
    find_program(llvm['bindir'] / 'llvm-nm', 'nm'),
    f'LLVM_@release@',
    '@INPUT@',
    '@OUTPUT@',
  ]
  hooks = custom_target(
    input: 'bridge/hooks/hooks.def',
    depend_files: hooked_archives,
    output: [
      f'hooks-@major@.inc',
      f'hooks-@major@.flags',
      f'hooks-@major@.hidden',
      f'stand-in-@major@.c',
      f'stand-in-@major@.map',
    ],
    command: [find_hooks, hooked_archives],
  )

  machine_archives = []
  foreach name : ['CodeGen', 'GlobalISel', 'SelectionDAG', 'Core', 'MC', 'Support']
    machine_archives += llvm['libdir'] / f'libLLVM@name@.a'
  endforeach
  # No plugin can add a pass to llc, so these need no stand-in.
  machine_hooks = custom_target(
    input: 'machine/bridge/hooks.def',
    depend_files: machine_archives,
    output: [f'machine-hooks-@major@.inc', f'machine-hooks-@major@.flags'],
    command: [find_hooks, machine_archives],
  )

  # Has the soname of libLLVM, so that a plugin which is linked to that gets no second LLVM.
  stand_in = shared_module(
    f'llvm-stand-in-@major@',
    hooks[3],
    name_prefix: '',
    # Each function must compile to one jump, which leaves its arguments alone.
    override_options: ['optimization=2', 'b_sanitize=none', 'b_coverage=false'],
    link_args: [
      f'-Wl,-soname,libLLVM.so.@release@' + llvm['suffix'],
      '-Wl,--version-script=' + hooks[4].full_path(),
    ],
    install: true,
    install_dir: get_option('libdir') / worker_subdir,
  )

  stand_ins += {major: stand_in}

  # Debian leaves line tables in a few libraries, which would slow each start and place few rules.
  has_lines = run_command('grep', '-qF', '.debug_line', hooked_archives[1], check: false).returncode() == 0

  use_lld = ['-fuse-ld=lld', '-B' + fs.parent(run_command('realpath', llvm['lld'].full_path(), check: true).stdout())]
  check_private = executable(
    f'check-private-@major@',
    'machine/dag/bridge/check-private.cpp',
    cpp_args: llvm['cpp_args'],
    dependencies: cfg_dep.partial_dependency(includes: true),
    link_args: [use_lld, '-Wl,--gc-sections,--strip-all', llvm['libraries']['static']],
    build_rpath: llvm['libdir'],
  )
  is_checked = []
  if meson.can_run_host_binaries()
    is_checked = custom_target(output: f'private-@major@.checked', command: check_private, capture: true)
  endif

  recipe = common_recipe + {
    'sources': [files('bridge/hooks/hooks.cpp', 'machine/bridge/hooks.cpp'), hooks[0], machine_hooks[0]],
    'cpp_args': [
      bridge_args,
      f'-DHOOKS="hooks-@major@.inc"',
      f'-DMACHINE_HOOKS="machine-hooks-@major@.inc"',
    ],
    'link_args': [
      # GNU ld would miss the calls that LLVM makes within one object file.
      use_lld,
      '-Wl,@' + hooks[1].full_path(),
      '-Wl,@' + machine_hooks[1].full_path(),
      # Without relocations to apply, it starts sooner.
      '-no-pie',
      # Gathers LLVM's initialisers, so that starting touches fewer pages.
      '-Wl,-z,keep-text-section-prefix',
      # Lets the kernel map its code in huge pages.
      '-Wl,-z,max-page-size=0x200000',
      has_lines or get_option('debug') ? [] : '-Wl,--strip-debug',
      '-Wl,--version-script=' + hooks[2].full_path(),
      '-Wl,--whole-archive,' + ','.join(plugin_api) + ',--no-whole-archive',
      llvm['libraries']['static'],
    ],
    'export_dynamic': true,
    'link_depends': [hooks[1], machine_hooks[1], stand_in, is_checked],
  }
  worker_recipes += {f'@major@-static': recipe}
endforeach

workers = []
foreach llvm : llvms
  workers += executable(
    'phistep-worker-' + llvm['major'],
    kwargs: worker_recipes[llvm['major'] + '-' + llvm['link']],
    install: true,
    install_dir: get_option('libdir') / worker_subdir,
  )
endforeach
