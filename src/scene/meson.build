cairo_dep = dependency('cairo', include_type: 'system')
scene_dep = declare_dependency(dependencies: [engine_dep, layout_dep, cairo_dep])
