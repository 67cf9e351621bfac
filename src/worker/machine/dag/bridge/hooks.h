/* The wrappers of the lines on selection in machine/bridge/hooks.def, for hooks.cpp there. */
#pragma once

#include "worker/machine/dag/rewrites.h"
#include "worker/machine/dag/selection.h"

// NOLINTBEGIN(bugprone-macro-parentheses)

/* An SDValue is passed as two words. */
#define DAG_NODE(word) static_cast<DagNode *>(word)
#define DAG_VALUE(node, result)                                                                    \
    DagValue                                                                                       \
    {                                                                                              \
        DAG_NODE(node), GPOINTER_TO_UINT(result)                                                   \
    }
#define DAG_VALUES(word) static_cast<const DagValue *>(word)

#define ON_SELECTION(symbol, name)                                                                 \
    WRAP(symbol, report(selection_prepare),                                                        \
         report(selection_begin, static_cast<DagLowering *>(a), static_cast<MirFunction *>(c),     \
                static_cast<Dag *>(d)))
#define ON_EMIT(symbol, name) WRAP(symbol, , report(selection_note_emitted, DAG_NODE(b), e))
#define ON_ACCESS_PRINT(symbol, name) WRAP(symbol, c = dag_slots ?: c, )

#define DAG_PHASE(symbol, name, phase)                                                             \
    WRAP(symbol, report(rewrites_begin_phase, phase), report(rewrites_begin_phase, PHASE_SELECT))

/* The call is one step, about the node that is its argument. */
#define DAG_REWRITE(symbol, name, phase, title)                                                    \
    WRAP(symbol, report(rewrites_enter, DAG_NODE(b), phase, title), report(rewrites_leave))

#define ON_NODE(symbol, name, event) WRAP(symbol, report(event, DAG_NODE(b)), )
#define ON_REPLACE(symbol, name, from, to) WRAP(symbol, report(rewrites_replace, from, to), )
#define ON_REPLACE_EACH(symbol, name)                                                              \
    WRAP(symbol,                                                                                   \
         for (guint i = 0; i < GPOINTER_TO_UINT(d); i++)                                           \
             report(rewrites_replace, DAG_VALUES(b)[i], DAG_VALUES(c)[i]), )
#define ON_LEGAL_FORM(symbol, name)                                                                \
    WRAP(symbol, report(rewrites_add_legal_form, DAG_NODE(b), DAG_NODE(d)), )

/* Where the third value goes depends on the processor. */
#define ON_LEGAL_HALVES(symbol, name)                                                              \
    extern "C" void __real_##symbol(void *, DagValue, DagValue, DagValue);                         \
    extern "C" void __wrap_##symbol(void *self, DagValue whole, DagValue low, DagValue high)       \
    {                                                                                              \
        report(rewrites_add_legal_form, whole.node, low.node);                                     \
        report(rewrites_add_legal_form, whole.node, high.node);                                    \
        __real_##symbol(self, whole, low, high);                                                   \
    }
// NOLINTEND(bugprone-macro-parentheses)
