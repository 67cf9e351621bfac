#include "worker/llvm-ir/remarks.h"

#include "worker/steps/boundaries.h"
#include "worker/steps/running-pass.h"

enum { FIRST_LLVM_TO_ANNOUNCE_BULK = 22 };

static char *waiting; /* for a bulk rewrite, which small steps prepare */

static gboolean announces_bulk(void)
{
    unsigned version = 0;

    LLVMGetVersion(&version, NULL, NULL);
    return running_pass()->traits & ANNOUNCES_BULK && version >= FIRST_LLVM_TO_ANNOUNCE_BULK &&
           bridge_is_hooked;
}

/* LLVM 19 remarks on inlining a last call only once it has emptied the callee. That step has been
 * sent by then, and no remark is better than one on the next. */
static gboolean comes_too_late(void)
{
    return running_pass()->traits & EMPTIES_DEAD_FUNCTIONS && bridge_is_hooked &&
           !(open_step.action && open_step.action->kind == ACTION_LINGERS);
}

void remarks_add(const char *text)
{
    /* Such places count lines from a function's start, and nobody asked for them. */
    const char *place = bridge_hides_locations ? strstr(text, " at callsite ") : NULL;
    g_autofree char *shown = g_strndup(text, place ? (gsize)(place - text) : strlen(text));

    if (announces_bulk()) {
        g_free(waiting);
        waiting = g_steal_pointer(&shown);
    } else if (!comes_too_late()) {
        boundaries_add_remark(shown);
    }
}

void remarks_follow_event(void)
{
    if (waiting && open_step.stack && open_step.stack->bulk && !open_step.action)
        g_ptr_array_add(open_step.remarks, g_steal_pointer(&waiting));
}

void remarks_start_pass(void)
{
    g_clear_pointer(&waiting, g_free);
}
