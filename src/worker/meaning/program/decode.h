/* Turns what was captured into rows and nodes. */
#pragma once

#include "worker/meaning/program/capture.h"
#include "worker/meaning/program/program.h"

/* Makes one if need be. For the id 0 it is always a new one. */
Node *decode_node(PhistepId id);

const Row *decode_row(const CapturedRow *captured);
