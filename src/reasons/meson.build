library_sources += files('explain.c')
