/* What the worker, which writes the rows of a SelectionDAG, and their reader must agree on.
 *
 *     t5: i32 = add nsw t2, Constant:i32<1>
 *     t8: i32,ch = load<(load (s8) from %ir.p), zext from i8> t0, t4, undef:i64
 *
 * A node without operands has no row, and is spelled out where it is used. */
#pragma once

#include <glib.h>

static inline const char *dag_find_opcode(const char *text)
{
    const char *equals = strstr(text, " = ");
    return equals ? equals + strlen(" = ") : text;
}

static inline gsize dag_measure_opcode(const char *opcode)
{
    return strcspn(opcode, " <");
}
