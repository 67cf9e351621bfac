pass_sources += files('flow.c')
