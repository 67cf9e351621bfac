cfg_lib = static_library(
  'cfg',
  files('dominators.c', 'graph.c', 'liveness.c', 'loops.c', 'regions.c'),
  dependencies: base_dep,
  gnu_symbol_visibility: 'hidden',
)
cfg_dep = declare_dependency(link_with: cfg_lib, dependencies: base_dep)
