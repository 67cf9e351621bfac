#include "pipeline/syntax.h"
