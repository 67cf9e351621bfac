input_sources = files('advice.c', 'compile.c', 'input.c', 'kinds.c', 'limits.c', 'read.c', 'text.c')
