fuzz_dep = declare_dependency(
  link_with: static_library(
    'fuzz',
    'fuzz.c',
    c_args: '-DSAMPLE_TRACE="@0@"'.format(
      meson.project_source_root() / 'tests/core/inputs/version-1.phitrace',
    ),
    dependencies: engine_dep,
  ),
  dependencies: [scene_dep, lessons_dep, zstd_dep],
)
brief_lib = static_library('brief', 'brief.c', dependencies: engine_dep)

foreach name : ['lesson', 'machine-rows', 'query', 'reasons', 'run-lines', 'tokens', 'trace']
  target_lib = static_library('fuzz-' + name, name + '.c', dependencies: fuzz_dep)
  # The library keeps its chunks and its catalogue to itself.
  arguments = {'dependencies': fuzz_dep, 'link_with': [engine_lib, reasons_lib, trace_lib]}
  executable('brief-' + name, link_whole: [target_lib, brief_lib], kwargs: arguments)
  if cc.get_id() == 'clang'
    executable(
      'fuzz-' + name,
      link_whole: target_lib,
      link_args: '-fsanitize=fuzzer',
      build_by_default: false,
      kwargs: arguments,
    )
  endif
endforeach
