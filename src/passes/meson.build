# Each folder adds its C files to pass_sources, the C++ that it needs from the worker's bridge to
# pass_bridge_sources, and a pass NAME, which defines explained_NAME, to explained_passes.
pass_sources = []
pass_bridge_sources = []
explained_passes = []

subdir('common')
subdir('ssa')
subdir('coro-split')
subdir('scalarizer')
subdir('phi-types')
subdir('structurizecfg')
subdir('gep-phi')

declarations = ''
addresses = ''
foreach name : explained_passes
  declarations += f'extern const ExplainedPass explained_@name@; '
  addresses += f'&explained_@name@, '
endforeach
pass_sources += configure_file(
  input: 'passes.c.in',
  output: 'passes.c',
  configuration: {'declarations': declarations, 'addresses': addresses},
)
