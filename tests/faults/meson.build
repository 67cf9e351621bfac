# Unoptimised, so that each mishap keeps its frame.
shared_module(
  'mishaps',
  'mishaps.cpp',
  cpp_args: [llvms[0]['cpp_args'], '-fexceptions'],
  override_options: ['optimization=0', 'b_sanitize=none'],
)

subdir('fuzz')

py_tests += files('test_fuzz.py', 'test_mid_write.py', 'test_mishaps.py', 'test_stress.py')
c_tests += {
  'disruptions': executable(
    'test-disruptions',
    'test-disruptions.c',
    link_with: core_helpers,
    dependencies: engine_dep,
  ),
}
