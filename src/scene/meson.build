cairo_dep = dependency('cairo', include_type: 'system')
scene_private_deps = [
  dependency('pangocairo', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
]

scene_lib = static_library(
  'scene',
  files(
    'arrange/estimate.c',
    'arrange/lay-out.c',
    'arrange/measure.c',
    'arrange/nest.c',
    'arrange/plan.c',
    'arrange/shading.c',
    'arrange/step-range.c',
    'draw/block.c',
    'draw/canvas-cairo.c',
    'draw/canvas-svg.c',
    'draw/graph.c',
    'draw/overlays.c',
    'draw/paint.c',
    'export/dot.c',
    'export/export.c',
    'export/figure.c',
    'export/html.c',
    'export/json.c',
    'export/page.c',
    'navigate/findings.c',
    'navigate/keyboard.c',
    'navigate/location.c',
    'navigate/shown.c',
    'scene.c',
    'text/exits.c',
    'text/listing.c',
    'text/spelling.c',
    'text/metrics.c',
    'text/view.c',
    'theme.c',
  ),
  gnome.compile_resources(
    'scene-resources',
    'export/player.gresource.xml',
    source_dir: 'export',
    c_name: 'scene',
  ),
  dependencies: [analysis_dep, engine_dep, files_dep, layout_dep, cairo_dep, scene_private_deps],
)
scene_dep = declare_dependency(
  link_with: scene_lib,
  dependencies: [analysis_dep, engine_dep, layout_dep, cairo_dep],
)
