engine_dep = declare_dependency(dependencies: [base_dep, gio_dep])
