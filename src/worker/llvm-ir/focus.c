#include "worker/llvm-ir/focus.h"

#include "worker/mirror/scan.h"
#include "worker/worker.h"

enum { CALLS_IN_ANY_FUNCTION = 1000000, CALLS_PER_ROW = 256 };

static const char *wanted = "";
static Entity *muted_function;
static guint64 n_calls_left;

/* A brief name may go on otherwise than the whole, from its template's arguments or its suffix. */
void focus_on(const char *name)
{
    wanted = g_strndup(name, strcspn(name, "<."));
}

void focus_note_name(Entity *function, const char *name)
{
    function->is_wanted |= name && strstr(name, wanted);
}

gboolean focus_passes_over(const Entity *function)
{
    return *wanted && !function->is_wanted;
}

/* ---- While the hooks are muted ---- */

void focus_mute(Entity *function)
{
    muted_function = function;
    n_calls_left = CALLS_IN_ANY_FUNCTION + (guint64)CALLS_PER_ROW * function->size;
    bridge_hooks_are_muted = true;
}

/* A cycle cannot be seen without steps. Any fault has the engine record again with all of them. */
void focus_count_call(void)
{
    if (--n_calls_left == 0)
        worker_finish(&(EncodedFault){.kind = PHISTEP_FAULT_TIMEOUT, .message = {""}});
}

void focus_unmute(void)
{
    bridge_hooks_are_muted = false;
    scan_within(muted_function, FALSE);
}
