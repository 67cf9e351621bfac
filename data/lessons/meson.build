# Copied into the build folder too, where the programs find them before they are installed.
foreach name : [
  'mem2reg',
  'scalarizer',
]
  fs.copyfile(name + '.ll', install: true, install_dir: datadir / 'phistep/lessons')
endforeach
