foreach llvm : llvms
  shared_module(
    'culprits-' + llvm['major'],
    'culprits.cpp',
    cpp_args: llvm['cpp_args'] + ['-g1'],
    override_options: ['optimization=1', 'b_sanitize=none'],
  )
endforeach

py_tests += files('test_diff.py', 'test_manual.py', 'test_match.py', 'test_reduce.py')
py_tests_of_each_llvm += files(
  'test_bisect.py',
  'test_history.py',
  'test_reproduce.py',
  'test_stopping.py',
  'test_verdicts.py',
)
