/* Local variables that a front end leaves in memory. */
#pragma once

#include "ir/row.h"

/* The PhistepRow of each stack slot of the function that is only loaded and stored directly, so
 * that values and PHIs could take its place. The function must have a body. */
GPtrArray *ir_list_variables_in_memory(const PhistepNode *function);
