# Linked to libLLVM.so, as `llvm-config --libs` has people do.
shared_module(
  'plugin',
  'plugin.cpp',
  cpp_args: ['-isystem', llvm['includedir']],
  link_args: ['-L' + llvm['libdir'], '-lLLVM-' + llvm_major],
  override_options: ['optimization=1'],
)
py_tests += files('test_plugins.py')
