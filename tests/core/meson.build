core_helpers = static_library('core-helpers', 'helpers.c', link_with: trace_lib, dependencies: engine_dep)

foreach name : ['run', 'replay', 'trace-file', 'index', 'columns', 'ssa-rules']
  c_tests += {
    name: executable(
      'test-' + name,
      'test-' + name + '.c',
      link_with: [core_helpers, encoder_lib],
      dependencies: [engine_dep, zstd_dep],
    ),
  }
endforeach

py_tests += files(
  'test_check.py',
  'test_commands.py',
  'test_conformance.py',
  'test_example.py',
  'test_forgetting.py',
  'test_in_place.py',
  'test_outputs.py',
  'test_pipelines.py',
  'test_progress.py',
  'test_steps.py',
  'test_traces.py',
)
