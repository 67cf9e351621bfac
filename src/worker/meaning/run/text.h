/* Values as text. */
#pragma once

#include "worker/meaning/run/world.h"

/* Such as "@table+8" or "fresh1". */
void print_place(const World *world, guint32 id, guint64 offset, GString *out);

char *print_event(World *world, const RunEvent *event);
