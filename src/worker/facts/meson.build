worker_sources += files('facts.c', 'missed.c', 'sentences.c')
versioned_sources += files('bridge/evolution.cpp', 'bridge/remarks.cpp')
