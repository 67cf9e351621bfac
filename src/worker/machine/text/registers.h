/* Registers and stack slots are values without a row: each has an entity only for its id. Physical
 * registers that overlap at their low end, such as $eax and $rax, are one value. */
#pragma once

#include "worker/machine/objects.h"

/* A name in a row's text. */
typedef struct {
    const char *text;
    gsize length;
} Name;

/* Moves to the next word that starts with "%", "$" or "@", outside strings and memory accesses.
 * Start with the row's text and no length. */
gboolean name_next(Name *name);

gboolean name_is_register(Name name);
gboolean name_is_stack_slot(Name name);

/* For a register or a stack slot. */
Entity *name_entity(MachineBody *body, Name name);

Entity *register_entity(MachineBody *body, MirRegister reg);

/* Interned. */
const char *register_get_name(MachineBody *body, MirRegister reg);
