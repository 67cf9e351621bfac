/* Gives a growing trace its fault: one that the worker reports, or a pass that does not end. */
#pragma once

#include "trace/judge.h"

/* For decoder_new(). */
Judge *judge_new(void);
