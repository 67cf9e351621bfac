cairo_dep = dependency('cairo', include_type: 'system')
scene_private_deps = [
  dependency('pangocairo', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
]

scene_lib = static_library(
  'scene',
  files(
    'arrange.c',
    'canvas-cairo.c',
    'canvas-svg.c',
    'change.c',
    'draw-block.c',
    'draw-figure.c',
    'draw-findings.c',
    'draw.c',
    'exits.c',
    'export-dot.c',
    'export-html.c',
    'export-json.c',
    'export.c',
    'extent.c',
    'figure.c',
    'findings.c',
    'flow.c',
    'listing.c',
    'loops.c',
    'names.c',
    'nesting.c',
    'paint.c',
    'places.c',
    'reading.c',
    'run.c',
    'scene.c',
    'spot.c',
    'survey.c',
    'tally.c',
    'theme.c',
    'tokens.c',
    'view.c',
  ),
  gnome.compile_resources('scene-resources', 'scene.gresource.xml', c_name: 'scene'),
  dependencies: [engine_dep, files_dep, layout_dep, cairo_dep, scene_private_deps],
)
scene_dep = declare_dependency(
  link_with: scene_lib,
  dependencies: [engine_dep, layout_dep, cairo_dep],
)
