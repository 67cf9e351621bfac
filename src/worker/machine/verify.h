#pragma once

#include "worker/machine/objects.h"

/* Ends the run with a fault if the body has changed and is invalid. Does nothing for NULL. */
void machine_verify(MachineBody *body);

/* The first rule that it breaks, or NULL. */
char *machine_dup_complaint(MachineBody *body);
