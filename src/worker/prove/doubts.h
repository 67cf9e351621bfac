/* Why two runs that differ may be no fault of the rewrite, though neither run can tell. */
#pragma once

#include "worker/meaning/program/program.h"

/* The Rows of a function at the present step. */
GPtrArray *doubts_list_rows(const Node *function);

bool doubts_exist(const Row *header, const GPtrArray *earlier, const GPtrArray *later);
