#include "worker/steps/running-pass.h"

#include "worker/steps/progress.h"
#include "worker/worker.h"

static GArray *passes; /* the innermost at `depth`; those past it are kept for their arrays */
static guint depth;
static guint last_serial;
static guint announced_serial;

static RunningPass *start_pass(const char *name, PassUnit unit)
{
    passes = passes ?: g_array_new(FALSE, TRUE, sizeof(RunningPass));
    g_array_set_size(passes, MAX(passes->len, depth + 1));

    RunningPass *pass = &g_array_index(passes, RunningPass, depth);
    *pass =
        (RunningPass){name, unit, llvm_names_get_pass_traits(name),
                      .functions = pass->functions ?: g_ptr_array_new(), .serial = ++last_serial};
    g_ptr_array_set_size(pass->functions, 0);
    return pass;
}

RunningPass *running_pass(void)
{
    if (!passes)
        start_pass("module", UNIT_MODULE)->only_holds_passes = true;
    return &g_array_index(passes, RunningPass, depth);
}

Entity *running_pass_function(void)
{
    const GPtrArray *functions = running_pass()->functions;
    return functions->len == 1 ? functions->pdata[0] : NULL;
}

guint running_pass_depth(void)
{
    return depth;
}

RunningPass *running_pass_push(const char *name, PassUnit unit)
{
    running_pass();
    depth++;
    return start_pass(name, unit);
}

void running_pass_pop(void)
{
    depth--;
}

void running_pass_announce(void)
{
    if (announced_serial == running_pass()->serial || last_serial == 1)
        return;
    announced_serial = running_pass()->serial;
    encode_pass(worker.out, &(EncodedPass){running_pass()->name, entity_id(running_pass_function()),
                                           progress_permille()});
}
