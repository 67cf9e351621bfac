#include "worker/steps/runs.h"

#include "passes/passes.h"
#include "worker/guard.h"
#include "worker/mirror/scan.h"
#include "worker/mirror/templates.h"
#include "worker/pipeline/notes.h"
#include "worker/steps/emit.h"
#include "worker/steps/narration.h"
#include "worker/steps/progress.h"
#include "worker/steps/recorder.h"
#include "worker/steps/steps.h"

typedef struct {
    const char *name;
    PassUnit unit;
    bool only_holds_passes;
    bool is_narrated;
    guint first_function; /* in `functions` */
    guint serial;
} Run;

static GArray *runs; /* the innermost last */
static GPtrArray *functions;
static GPtrArray *loop_blocks; /* of the latest loop pass; some may be gone */
static guint last_serial;
static guint announced_serial;

static Run *current_run(void)
{
    return &g_array_index(runs, Run, runs->len - 1);
}

const char *runs_pass_name(void)
{
    return current_run()->name;
}

Entity *runs_function(void)
{
    guint first = current_run()->first_function;
    return functions->len == first + 1 ? functions->pdata[first] : NULL;
}

void runs_announce(void)
{
    if (!runs || announced_serial == current_run()->serial)
        return;
    announced_serial = current_run()->serial;
    encode_pass(worker.out, runs_pass_name(), entity_id(runs_function()), progress_permille());
}

/* ---- Verifying ---- */

/* A complaint about a global or a declaration has a line that ends with its name. */
static LLVMValueRef find_quoted_global(const char *complaint)
{
    for (const Entity *root = &global_root; root;
         root = root == &global_root ? &function_root : NULL) {
        for (const Entity *entity = root->first_child; entity; entity = entity->next) {
            g_autofree char *line_end = g_strconcat(" ", entity->label, "\n", NULL);
            if (strstr(complaint, line_end))
                return entity->value;
        }
    }
    return NULL;
}

static G_NORETURN void report_malformed(Entity *function, const char *complaint)
{
    g_autofree char *first_line = g_strndup(complaint, strcspn(complaint, "\n"));
    LLVMValueRef quoted =
        function ? bridge_find_quoted(function->value, complaint) : find_quoted_global(complaint);

    worker_finish(&(EncodedFault){
        .kind = PHISTEP_FAULT_MALFORMED,
        .function = entity_id(function),
        .row = quoted ? entity_id(entity_get(quoted)) : 0,
        .message = PHRASE(N_("LLVM's verifier refuses the IR: {0}"), first_line),
        .details = complaint,
    });
}

static void verify_function(Entity *function)
{
    if (!function->value || !function->is_recorded || LLVMIsDeclaration(function->value))
        return;

    guard_note_verifying(entity_id(function));
    g_autofree char *complaint = bridge_verify_function(function->value);
    guard_note_verifying(0);
    if (complaint)
        report_malformed(function, complaint);
}

static void verify_edited_functions(void)
{
    g_autoptr(GPtrArray) edited = changes_take_edited_functions();

    for (guint i = 0; edited && i < edited->len; i++)
        verify_function(edited->pdata[i]);
}

void runs_report_invalid_module(const char *complaint)
{
    for (Entity *function = function_root.first_child; function; function = function->next)
        verify_function(function);
    report_malformed(NULL, complaint);
}

/* ---- The observer ---- */

static gboolean is_explained(const char *name)
{
    for (const ExplainedPass *const *pass = explained_passes; *pass; pass++) {
        if ((*pass)->name == name)
            return TRUE;
    }
    return FALSE;
}

/* A pass can have its loop or function queued again for ever, and each run is quick. */
static void count_run(Entity *function)
{
    enum { RUNS_OF_ANY_FUNCTION = 100000, RUNS_PER_INSTRUCTION = 32 };

    function->largest_size = MAX(function->largest_size, function->size);
    if (++function->n_runs >
        RUNS_OF_ANY_FUNCTION + (guint64)RUNS_PER_INSTRUCTION * function->largest_size)
        worker_finish(&(EncodedFault){
            .kind = PHISTEP_FAULT_TIMEOUT,
            .message =
                PHRASE(N_("Passes were stopped after {0} runs on one function. A pass keeps "
                          "asking to visit the function or one of its loops again and again."),
                       g_strdup_printf("%u", function->n_runs - 1)),
        });
}

/* For the same reason, all loop passes in a row share the time limit. */
static void restart_clock(PassUnit unit)
{
    if (unit != UNIT_LOOP)
        guard_restart_clock();
}

static void before_pass(const char *name, bool only_holds_passes, PassUnit unit,
                        const LLVMValueRef *values, guint n_values)
{
    static const char *const unit_names[] = {"module", "cgscc", "function", "loop"};
    /* The adaptor for call-graph passes deletes the functions that they leave dead. */
    PassUnit held = only_holds_passes && strstr(name, "PostOrderCGSCC") ? UNIT_CGSCC : unit;
    Run run = {only_holds_passes ? unit_names[held] : name,
               unit,
               only_holds_passes,
               is_explained(name),
               functions->len,
               ++last_serial};

    bridge_hooks_enabled = false;
    recorder_switch_pass(run.is_narrated);
    g_array_append_val(runs, run);
    g_ptr_array_set_size(loop_blocks, 0);
    for (guint i = 0; i < n_values; i++) {
        if (unit == UNIT_LOOP && i > 0)
            g_ptr_array_add(loop_blocks, values[i]);
        else
            g_ptr_array_add(functions, entity_get(values[i]));
    }
    if (runs->len == 2)
        progress_begin_stage();
    if (runs_function())
        progress_reach_function(runs_function());
    if (!only_holds_passes)
        runs_announce();
    if (!only_holds_passes && n_values > 0)
        count_run(functions->pdata[run.first_function]);
    restart_clock(unit);
    bridge_hooks_enabled = true;
}

/* Most runs change nothing, and say so. Some say so when they have, so their word is taken only
 * where looking would cost, and never from a plugin or a known offender. */
static void scan_unit(const Run *run, bool says_changed)
{
    enum { SCANS_OF_A_SMALL_INPUT = 200000 };
    static const char *const known_to_hide[] = {"adce",
                                                "deadargelim",
                                                "inline",
                                                "ipsccp",
                                                "sccp",
                                                "infer-alignment",
                                                "alignment-from-assumptions",
                                                NULL};

    if (!bridge_is_hooked && run->unit == UNIT_MODULE && !run->only_holds_passes)
        templates_expire(); /* it may have renamed types */
    if (templates_renew())
        scan_module(TRUE);
    if (run->only_holds_passes && runs_function() && runs_function()->has_unseen)
        scan_within(runs_function(), FALSE);
    if (run->only_holds_passes)
        return;
    if (!says_changed && scan_count_instructions() > SCANS_OF_A_SMALL_INPUT &&
        !worker.request.plugins[0] && !g_strv_contains(known_to_hide, run->name))
        return;
    if (run->unit == UNIT_MODULE)
        scan_module(FALSE);
    for (guint i = run->first_function; i < functions->len; i++)
        scan_within(functions->pdata[i], FALSE);
}

/* Going over a whole function after each of its loops would take quadratic time. Past a budget that
 * small inputs never reach, that waits for a later loop or for the last. */
static gboolean puts_off_function(const Run *run, bool says_changed)
{
    enum { FIRST_BUDGET = 200000, BUDGET_PER_LOOP = 256 };
    static gsize budget = FIRST_BUDGET;

    if (run->unit != UNIT_LOOP)
        return FALSE;
    if (!says_changed || run->only_holds_passes)
        return runs_function()->has_unseen;
    budget += BUDGET_PER_LOOP;
    if (budget < runs_function()->size)
        return TRUE;
    budget -= runs_function()->size;
    return FALSE;
}

static void scan_loop(void)
{
    for (guint i = 0; i < loop_blocks->len; i++) {
        Entity *block = entity_find(loop_blocks->pdata[i]);
        if (block && block->level == PHISTEP_LEVEL_BLOCK)
            scan_within(block, FALSE);
    }
    runs_function()->has_unseen = true;
}

static void after_pass(bool says_changed)
{
    bridge_hooks_enabled = false;
    recorder_switch_pass(FALSE);
    gboolean is_put_off = puts_off_function(current_run(), says_changed);
    if (!is_put_off)
        scan_unit(current_run(), says_changed);
    else if (says_changed)
        scan_loop();
    steps_close_leftovers();
    if (!is_put_off)
        verify_edited_functions();
    if (current_run()->is_narrated)
        narration_end_pass();
    g_ptr_array_set_size(functions, current_run()->first_function);
    restart_clock(current_run()->unit);
    g_array_set_size(runs, runs->len - 1);
    bridge_hooks_enabled = true;
}

static void skipped_pass(void)
{
    if (runs->len == 1)
        progress_begin_stage();
}

static void remark(const char *pass, const char *text)
{
    bridge_hooks_enabled = false;
    recorder_add_remark(pass, text);
    bridge_hooks_enabled = true;
}

const PassObserver runs_observer = {before_pass, after_pass, skipped_pass, remark, guard_fail};

void runs_record_pipeline(void)
{
    runs = g_array_new(FALSE, FALSE, sizeof(Run));
    functions = g_ptr_array_new();
    loop_blocks = g_ptr_array_new();
    g_array_append_vals(runs, &(Run){"module", UNIT_MODULE, true, .serial = ++last_serial}, 1);
    progress_init();
    notes_send_before_passes();
    if (!bridge_is_hooked)
        encode_note(worker.out,
                    (Phrase){N_("This Phistep was built with a shared LLVM, so steps are coarser: "
                                "one can hold several rewrites. Build it with LLVM's static "
                                "libraries and lld for finer ones.")});

    bridge_hooks_enabled = true;
    bridge_run_pipeline();
    bridge_hooks_enabled = false;

    /* Whatever both hooks and fingerprints missed, the trace still ends where LLVM does. */
    scan_module(TRUE);
    steps_close_leftovers();

    g_autofree char *complaint = steps_count() ? bridge_verify_module(worker.module, NULL) : NULL;
    if (complaint)
        runs_report_invalid_module(complaint);
    if (steps_count() == 0)
        notes_send_why_nothing_changed();
    emit_at_end();
    worker_finish(NULL);
}
