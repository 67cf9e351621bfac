layout_dep = declare_dependency(dependencies: cfg_dep)
