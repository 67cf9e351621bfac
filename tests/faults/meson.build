# Unoptimised, so that each mishap keeps its frame.
shared_module(
  'mishaps',
  'mishaps.cpp',
  cpp_args: [llvms[0]['cpp_args'], '-fexceptions'],
  override_options: ['optimization=0', 'b_sanitize=none'],
)

py_tests += files('test_mishaps.py')
