#pragma once

#include "phistep.h"

/* Sets PHISTEP_ERROR_INPUT to "path: reason". Returns FALSE. */
gboolean input_refuse(GError **error, const char *path, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
