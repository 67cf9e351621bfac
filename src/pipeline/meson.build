pipeline_lib = static_library(
  'pipeline',
  files('syntax.c'),
  dependencies: base_dep,
  gnu_symbol_visibility: 'hidden',
)
pipeline_dep = declare_dependency(link_with: pipeline_lib, dependencies: base_dep)
