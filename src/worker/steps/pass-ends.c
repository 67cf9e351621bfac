#include "worker/steps/pass-ends.h"

#include "worker/guard.h"
#include "worker/mirror/scan.h"
#include "worker/steps/open-step.h"
#include "worker/steps/progress.h"

enum {
    PASSES_ON_ANY_FUNCTION = 100000,
    PASSES_PER_INSTRUCTION = 32,
    SCAN_BUDGET_PER_LOOP = 256,
};

/* A pass can have its loop or function queued again for ever, and each time be quick. */
static void count_pass_on(Entity *function)
{
    function->tally->largest_size = MAX(function->tally->largest_size, function->size);
    if (++function->tally->n_passes >
        PASSES_ON_ANY_FUNCTION + (guint64)PASSES_PER_INSTRUCTION * function->tally->largest_size)
        worker_finish(&(EncodedFault){
            .kind = PHISTEP_FAULT_TIMEOUT,
            .message =
                PHRASE(N_("Passes were stopped after {0} runs on one function. A pass keeps "
                          "asking to visit the function or one of its loops again and again."),
                       g_strdup_printf("%u", function->tally->n_passes - 1)),
        });
}

/* For the same reason, all loop passes in a row share the time limit. */
static void restart_clock(void)
{
    if (running_pass()->unit != UNIT_LOOP)
        guard_restart_clock();
}

static void use_budget_of(const RunningPass *pass)
{
    scan_budget_use(pass->unit >= UNIT_FUNCTION && pass->functions->len == 1
                        ? pass->functions->pdata[0]
                        : NULL);
}

void pass_ends_begin(void)
{
    const RunningPass *pass = running_pass();

    use_budget_of(pass);
    if (running_pass_depth() == 1)
        progress_begin_stage();
    if (running_pass_function())
        progress_reach_function(running_pass_function());
    if (!pass->only_holds_passes)
        running_pass_announce();
    if (!pass->only_holds_passes && pass->functions->len > 0)
        count_pass_on(pass->functions->pdata[0]);
    restart_clock();
}

/* Most passes change nothing and report so. In a large input that report is trusted, unless the
 * pass may be a plugin's or is known to understate. */
static gboolean may_have_changed(bool says_changed)
{
    const Entity *function = running_pass_function();

    return says_changed || (function && function->is_unscanned) || scan_budget_is_fresh() ||
           worker.request.plugins[0] || running_pass()->traits & UNDERSTATES_CHANGES;
}

static void scan_unit(bool says_changed)
{
    const RunningPass *pass = running_pass();
    Entity *function = running_pass_function();

    if (pass->only_holds_passes) {
        /* What a series leaves unseen must not turn up in a step of another function. */
        if (function && (function->is_unscanned || pass->is_series))
            scan_within(function, FALSE);
    } else if (may_have_changed(says_changed)) {
        if (pass->unit == UNIT_MODULE)
            scan_within(&function_root, FALSE);
        for (guint i = 0; i < pass->functions->len; i++)
            scan_within(pass->functions->pdata[i], FALSE);
    }
}

/* Past the budget, going over the whole function waits for a later loop or for the last. */
static gboolean puts_off_function(bool says_changed)
{
    Entity *function = running_pass_function();

    if (running_pass()->unit != UNIT_LOOP)
        return FALSE;
    if (says_changed && !running_pass()->only_holds_passes) {
        scan_budget_earn(SCAN_BUDGET_PER_LOOP);
        function->is_unverified = !scan_budget_spend(function);
        function->is_unscanned |= function->is_unverified;
    }
    return function->is_unverified;
}

static void verify_edited_functions(void)
{
    g_autoptr(GPtrArray) edited = changes_take_edited_functions();

    for (guint i = 0; edited && i < edited->len; i++) {
        Entity *function = edited->pdata[i];
        function->is_unverified = false;
        function->dialect->verify(function);
    }
}

void pass_ends_finish(bool says_changed, const GPtrArray *loop_blocks)
{
    gboolean is_late = running_pass_function() && running_pass_function()->is_unscanned;
    gboolean is_put_off = puts_off_function(says_changed);

    if (!is_put_off)
        scan_unit(says_changed);
    for (guint i = 0; is_put_off && says_changed && i < loop_blocks->len; i++)
        scan_within(loop_blocks->pdata[i], FALSE);
    step_close_leftovers(is_late);
    if (!is_put_off)
        verify_edited_functions();
    use_budget_of(running_pass()->outer);
    restart_clock();
}
