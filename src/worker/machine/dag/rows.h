/* The text of a DAG's rows; see ir/dag-syntax.h. */
#pragma once

#include "worker/machine/dag/graph.h"

/* The results are valid until the next call of either. */
const PhistepRow *dag_render_row(ShownNode *shown);
const char *dag_spell_leaf(DagNode *leaf);
