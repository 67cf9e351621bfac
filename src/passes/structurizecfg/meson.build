explained_passes += 'structurizecfg'
pass_sources += files(
  'dominance.c',
  'exits.c',
  'flow-blocks.c',
  'obstacles.c',
  'order.c',
  'phis.c',
  'plan.c',
  'predicates.c',
  'region.c',
  'rewire.c',
  'simplify.c',
  'structurizecfg.c',
  'switches.c',
  'wiring.c',
)
