pass_sources += files('edges.c', 'flow.c', 'insertion.c', 'unreachable.c', 'values.c')
pass_bridge_sources += files('../../worker/bridge/ir-extras.cpp')
