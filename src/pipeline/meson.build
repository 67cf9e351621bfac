pipeline_lib = static_library(
  'pipeline',
  files('own-options.c', 'pattern.c', 'syntax.c'),
  dependencies: base_dep,
  gnu_symbol_visibility: 'hidden',
)
pipeline_dep = declare_dependency(link_with: pipeline_lib, dependencies: base_dep)
