app_graph_sources = files(
  'canvas-input.c',
  'canvas-paint.c',
  'canvas-rows.c',
  'canvas.c',
  'cursor.c',
  'inquiries.c',
  'inquiring.c',
  'keys.c',
  'layouts.c',
  'legend.c',
  'minimap.c',
)
