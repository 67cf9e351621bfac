/* What a program knows of the installation that it is part of. */
#pragma once

#include <glib.h>

/* Both paths lead from the program's folder. Gives the first, unless only the second exists, which
 * is for a program that runs where it was built. */
char *installation_find(const char *installed, const char *built);

/* share/phistep, or data in the build folder. Found from the program, so that any prefix works. */
char *installation_dup_data_folder(void);

/* "phistep 0.2.0 (LLVM 22, 19)", from what phistep_list_llvm_versions() gives. */
char *installation_describe(const char *program, const GArray *llvm_versions);
