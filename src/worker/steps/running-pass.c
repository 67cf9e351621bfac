#include "worker/steps/running-pass.h"

#include "worker/steps/progress.h"
#include "worker/worker.h"

static RunningPass pipeline = {"module", UNIT_MODULE, .only_holds_passes = true,
                               .functions = &(GPtrArray){0}, .serial = 1};

RunningPass *innermost_pass = &pipeline;

static guint depth;
static guint last_serial = 1;
static guint announced_serial;

guint running_pass_depth(void)
{
    return depth;
}

RunningPass *running_pass_push(const char *name, PassUnit unit)
{
    RunningPass *outer = innermost_pass;
    RunningPass *pass = outer->inner = outer->inner ?: g_new0(RunningPass, 1);

    *pass = (RunningPass){name,
                          unit,
                          llvm_names_get_pass_traits(name),
                          .functions = pass->functions ?: g_ptr_array_new(),
                          .serial = ++last_serial,
                          .outer = outer,
                          .inner = pass->inner};
    g_ptr_array_set_size(pass->functions, 0);
    depth++;
    return innermost_pass = pass;
}

void running_pass_pop(void)
{
    innermost_pass = innermost_pass->outer;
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
