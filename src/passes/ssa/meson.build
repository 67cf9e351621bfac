pass_sources += files('updater.c')
