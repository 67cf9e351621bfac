/* For decoder.c, until it takes a judge from its caller. */
#include "analysis/judge.h"
