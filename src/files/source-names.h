/* The names of C and C++ files. */
#pragma once

/* "c" or "c++", as clang's -x takes it; NULL for any other suffix. */
const char *source_name_find_language(const char *path);
