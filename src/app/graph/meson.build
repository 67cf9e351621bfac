app_graph_sources = files(
  'canvas-input.c',
  'canvas.c',
  'minimap.c',
)
