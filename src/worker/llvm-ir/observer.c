#include "worker/llvm-ir/observer.h"

#include "passes/passes.h"
#include "pipeline/syntax.h"
#include "worker/bridge/hooks/heap.h"
#include "worker/facts/facts.h"
#include "worker/guard.h"
#include "worker/llvm-ir/bridge/verify.h"
#include "worker/llvm-ir/dialect.h"
#include "worker/llvm-ir/focus.h"
#include "worker/llvm-ir/narration.h"
#include "worker/llvm-ir/remarks.h"
#include "worker/llvm-ir/text/templates.h"
#include "worker/llvm-ir/verify.h"
#include "worker/mirror/scan.h"
#include "worker/pipeline/notes.h"
#include "worker/steps/boundaries.h"
#include "worker/steps/pass-ends.h"
#include "worker/steps/progress.h"

static GPtrArray *loop_blocks; /* of the latest loop pass; some may be gone */
static gboolean has_series;
static guint muted_depth; /* of the passes within one that is not observed */

static gboolean is_explained(const char *name)
{
    for (const ExplainedPass *const *pass = explained_passes; *pass; pass++) {
        if ((*pass)->name == name)
            return TRUE;
    }
    return FALSE;
}

static void before_pass(const char *name, bool only_holds_passes, PassUnit unit,
                        const LLVMValueRef *values, guint n_values)
{
    static const char *const unit_names[] = {"module", "cgscc", "function", "loop"};

    if (bridge_hooks_are_muted) {
        muted_depth++;
        focus_count_call();
        if (unit != UNIT_LOOP) /* as where they are observed */
            guard_restart_clock();
        return;
    }
    bridge_hooks_enabled = false;

    gboolean is_series = has_series && unit == UNIT_FUNCTION && running_pass()->unit < unit;
    gboolean is_skipped = is_series && focus_passes_over(value_entity(values[0]));
    if (is_skipped) {
        name = WORKER_UNOBSERVED_PASS;
        only_holds_passes = false;
    }
    /* The adaptor for call-graph passes runs on the module. */
    PassUnit held = only_holds_passes && strstr(name, "PostOrderCGSCC") ? UNIT_CGSCC : unit;
    boundaries_switch_pass(is_explained(name));

    facts_start_pass();
    remarks_start_pass();

    RunningPass *pass = running_pass_push(only_holds_passes ? unit_names[held] : name, unit);
    pass->only_holds_passes = only_holds_passes;
    pass->is_series = is_series;
    pass->is_narrated = is_explained(name);
    g_ptr_array_set_size(loop_blocks, 0);
    for (guint i = 0; i < n_values; i++) {
        if (unit == UNIT_LOOP && i > 0)
            g_ptr_array_add(loop_blocks, values[i]);
        else
            g_ptr_array_add(pass->functions, value_entity(values[i]));
    }
    pass_ends_begin();
    if (is_skipped)
        focus_mute(running_pass_function());
    bridge_hooks_enabled = true;
}

/* Any row may name a type that has been renamed. */
static void follow_renamed_types(void)
{
    const RunningPass *pass = running_pass();

    if (!bridge_is_hooked && pass->unit == UNIT_MODULE && !pass->only_holds_passes)
        templates_expire();
    if (templates_renew())
        scan_within(&function_root, TRUE);
}

static void find_loop_entities(bool says_changed)
{
    guint n_found = 0;

    for (guint i = 0; says_changed && i < loop_blocks->len; i++) {
        Entity *block = value_find_entity(loop_blocks->pdata[i]);
        if (block && block->level == PHISTEP_LEVEL_BLOCK)
            loop_blocks->pdata[n_found++] = block;
    }
    g_ptr_array_set_size(loop_blocks, (int)n_found);
}

static void after_pass(bool says_changed)
{
    if (muted_depth > 0) {
        muted_depth--;
        return;
    }
    bridge_hooks_enabled = bridge_follows_edges = false;
    if (bridge_hooks_are_muted) {
        running_pass()->has_returned = true;
        focus_unmute();
        says_changed = false; /* it has been scanned */
    }
    boundaries_switch_pass(FALSE);
    running_pass()->has_returned = true;
    follow_renamed_types();
    find_loop_entities(says_changed);
    pass_ends_finish(says_changed, loop_blocks);
    g_ptr_array_set_size(loop_blocks, 0);
    if (running_pass()->is_narrated)
        narration_end_pass();
    running_pass_pop();
    bridge_hooks_enabled = true;
}

static void skipped_pass(void)
{
    if (running_pass_depth() == 0)
        progress_begin_stage();
}

static void remark(const char *pass, const char *text)
{
    bridge_hooks_enabled = false;
    if (!bridge_hooks_are_muted)
        remarks_add(text);
    bridge_hooks_enabled = true;
}

const PassObserver pass_observer = {before_pass, after_pass, skipped_pass, remark, guard_fail};

void observer_start(void)
{
    bridge_keeps_recorder_aside = true;
    entities_init(&llvm_ir_dialect, worker.module);
    bridge_number_types(worker.module);
    loop_blocks = g_ptr_array_new();
}

static void send_differences(Entity *scope, gboolean thorough)
{
    scan_within(scope, thorough);
    step_close_leftovers(FALSE);
}

/* Whatever both hooks and fingerprints missed, the trace still ends where LLVM does. */
static void compare_every_row(void)
{
    running_pass()->has_returned = true;
    entities_pardon();
    send_differences(&function_root, FALSE);
    send_differences(&global_root, TRUE);
    for (Entity *function = function_root.first_child; function; function = function->next) {
        if (!has_series || !focus_passes_over(function))
            send_differences(function, TRUE);
    }
}

void observer_record_pipeline(void)
{
    g_autofree char *pipeline = bridge_print_pipeline();

    progress_init(pipeline);
    notes_send_before_passes();
    if (!bridge_is_hooked)
        encode_note(worker.out,
                    (Phrase){N_("This Phistep was built with a shared LLVM, so steps are coarser: "
                                "one can hold several rewrites. Build it with LLVM's static "
                                "libraries and lld for finer ones.")});

    has_series = bridge_is_hooked && scan_budget_is_divided() &&
                 !pipeline_has_explained_pass(worker.request.pipeline);
    bridge_hooks_enabled = true;
    bridge_run_pipeline();
    bridge_hooks_enabled = false;
    compare_every_row();
    has_series = FALSE;

    g_autofree char *complaint = step_count() ? bridge_verify_module(worker.module, NULL) : NULL;
    if (complaint)
        verify_report_module(complaint);
    if (step_count() == 0)
        notes_send_why_nothing_changed();
}
