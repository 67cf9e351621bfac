/* Constants as people type them and as the interpreter prints them. */
#pragma once

#include <glib.h>

/* Splits "3, <i8 1, i8 2>" at the commas that lie outside brackets. Blank text has no constants. */
GStrv ir_split_constants(const char *text);

/* "6" for "i32 6", and "<1, 2>" for "<2 x i8> <i8 1, i8 2>". The first word must be the type. */
char *ir_dup_untyped_constant(const char *text);

/* Whether all or a part of it is poison. */
gboolean ir_constant_has_poison(const char *text);
