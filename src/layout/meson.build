# dot's plugin is linked directly: loading Graphviz's plugins by name also starts its font machinery.
gvc_dep = dependency('libgvc', include_type: 'system')
graphviz_plugin_dir = gvc_dep.get_variable('libdir') / 'graphviz'
dot_dep = [gvc_dep, cc.find_library('gvplugin_dot_layout', dirs: graphviz_plugin_dir)]
program_rpath += ':' + graphviz_plugin_dir

layout_lib = static_library(
  'layout',
  files(
    'earlier.c',
    'graphviz.c',
    'layout.c',
    'level.c',
    'linear.c',
    'narrow.c',
    'rank.c',
    'route.c',
    'settle.c',
  ),
  dependencies: [cfg_dep, gio_dep, dot_dep],
)
layout_dep = declare_dependency(link_with: layout_lib, dependencies: [cfg_dep, gio_dep, dot_dep])
