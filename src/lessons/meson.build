lessons_dep = declare_dependency()
