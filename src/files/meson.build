files_lib = static_library(
  'files',
  files('marks.c', 'save.c'),
  dependencies: base_dep,
  gnu_symbol_visibility: 'hidden',
)
files_dep = declare_dependency(link_with: files_lib, dependencies: base_dep)
