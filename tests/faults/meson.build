# Unoptimised, so that each mishap keeps its frame.
shared_module(
  'mishaps',
  'mishaps.cpp',
  cpp_args: [llvms[0]['cpp_args'], '-fexceptions'],
  override_options: ['optimization=0', 'b_sanitize=none'],
)

subdir('fuzz')

py_tests += files(
  'test_arguments.py',
  'test_fuzz.py',
  'test_killing.py',
  'test_mid_write.py',
  'test_mishaps.py',
  'test_stress.py',
)

foreach name : ['disruptions', 'properties']
  c_tests += {
    name: executable(
      'test-' + name,
      'test-' + name + '.c',
      c_args: '-DLLVM_STRESS="@0@"'.format(llvms[0]['bindir'] / 'llvm-stress'),
      link_with: core_helpers,
      dependencies: engine_dep,
    ),
  }
endforeach
