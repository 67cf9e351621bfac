install_man('phistep.1', 'phistep-cli.1')

completions = datadir / 'bash-completion/completions'
install_data('completion.bash', rename: 'phistep-cli', install_dir: completions)
install_symlink('phistep', pointing_to: 'phistep-cli', install_dir: completions)
