executable('print-runs', 'print-runs.c', '../../src/cli/report/json.c', dependencies: lessons_dep)

py_tests += files('test_lesson_files.py', 'test_run_lines.py')
py_tests_of_each_llvm += files('test_exercises.py', 'test_lessons.py')
