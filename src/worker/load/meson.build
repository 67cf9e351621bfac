worker_sources += files('upgrade-asm-goto.c')
versioned_sources += files('load.c', 'plugins.c', 'upgrade.c')
