foreach name : ['constants', 'dialect', 'diff', 'roles']
  c_tests += {
    name: executable(
      'test-' + name,
      ['test-' + name + '.c', '../picture/traces.c'],
      link_with: encoder_lib,
      dependencies: scene_dep,
    ),
  }
endforeach
