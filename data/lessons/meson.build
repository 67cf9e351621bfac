# Copied into the build folder too, where the programs find them before they are installed.
foreach name : [
  'coro-split',
  'gep-phi',
  'gvn',
  'licm',
  'loop-rotate',
  'mem2reg',
  'phi-runs',
  'phi-types',
  'poison',
  'scalarizer',
  'simplifycfg',
  'structurizecfg',
]
  fs.copyfile(name + '.ll', install: true, install_dir: datadir / 'phistep/lessons')
endforeach
