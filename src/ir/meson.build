# It keeps no state and calls nothing in libphistep, so the library and the programs each link it.
ir_lib = static_library(
  'ir',
  files('cfg.c', 'constants.c', 'dag.c', 'dialects.c', 'compare/digest.c', 'intervals.c', 'llvm.c', 'machine.c', 'names.c', 'parts.c', 'row.c', 'variables.c'),
  dependencies: [cfg_dep, gio_dep],
  gnu_symbol_visibility: 'hidden',
)
ir_dep = declare_dependency(link_with: ir_lib, dependencies: [cfg_dep, gio_dep])

library_sources += files('compare/form.c', 'compare/pair.c', 'public.c')
