zstd_dep = dependency('libzstd')

# The worker needs only this half, and links it without GIO.
encoder_lib = static_library(
  'encoder',
  files('arena.c', 'copies.c', 'encoder.c', 'request.c'),
  dependencies: [base_dep, gio_dep.partial_dependency(compile_args: true, includes: true)],
  gnu_symbol_visibility: 'hidden',
)

trace_lib = static_library(
  'trace',
  files(
    'decode/chunks.c',
    'decode/columns.c',
    'decode/edits.c',
    'decoder.c',
    'saved/index-read.c',
    'saved/index-write.c',
    'saved/packer.c',
    'saved/skimmer.c',
    'state.c',
    'trace.c',
    'tree.c',
    'words.c',
  ),
  link_with: encoder_lib,
  dependencies: [files_dep, zstd_dep],
  gnu_symbol_visibility: 'hidden',
)
