pass_sources += files('convert.c', 'phi-types.c', 'web.c')
explained_passes += 'phi_types'
