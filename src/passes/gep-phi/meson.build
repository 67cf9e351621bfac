pass_sources += files('census.c', 'gep-phi.c', 'merge.c', 'sink.c', 'tidy.c', 'worklist.c')
explained_passes += 'gep_phi'
