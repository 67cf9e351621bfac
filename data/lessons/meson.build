# Copied into the build folder too, where the programs find them before they are installed.
foreach name : [
  'c-to-assembly.c',
  'coro-split.ll',
  'gep-phi.ll',
  'gvn.ll',
  'licm.ll',
  'loop-rotate.ll',
  'mem2reg.ll',
  'out-of-ssa.ll',
  'phi-runs.ll',
  'phi-types.ll',
  'poison.ll',
  'register-spill.ll',
  'scalarizer.ll',
  'simplifycfg.ll',
  'structurizecfg.ll',
]
  fs.copyfile(name, install: true, install_dir: datadir / 'phistep/lessons')
endforeach
