#include "worker/steps/steps.h"

#include "worker/mirror/links.h"
#include "worker/mirror/scan.h"
#include "worker/steps/coroutine-roles.h"
#include "worker/steps/emit.h"
#include "worker/steps/runs.h"
#include "worker/steps/summary.h"

/* Counted in instructions. Small inputs are scanned after every step. Large functions are scanned
 * less often, which keeps the cost of a step independent of their size. */
enum {
    FIRST_SCAN_BUDGET = 300000,
    SCAN_BUDGET_PER_STEP = 16,
    SCAN_BUDGET_PER_ERASURE = 256, /* without hooks */
    LARGEST_MODULE_SCANNED = 2000,
};

/* A row is sent whole, and each instruction that moves or changes is an edit. So filling a wide PHI
 * input by input, or merging a growing block again and again, would take quadratic time and space.
 * Past this budget, counted in operands, rewrites are joined until they have paid for the last
 * step.
 */
enum {
    FIRST_BULK_BUDGET = 1000000,
    BULK_BUDGET_PER_REWRITE = 16,
    FEWEST_EDITS_IN_BULK = 64,
    COST_OF_AN_EDIT = 3,
};

OpenStep open_step;

static guint n_steps;
static gsize scan_budget = FIRST_SCAN_BUDGET;
static gssize bulk_budget = FIRST_BULK_BUDGET;
static Entity *function_with_debug_edits; /* they wait in the encoder for the next step */

guint steps_count(void)
{
    return n_steps;
}

static gsize scan_cost(const Entity *function)
{
    /* What does not fit in the processor's caches takes several times as long. */
    return function ? (gsize)function->size * MIN(1 + function->size / 4096, 8) : G_MAXSIZE;
}

/* Without hooks only a scan finds a step's edits, so none is skipped. */
static gboolean afford_scan(const Entity *function)
{
    gsize cost = scan_cost(function);

    if (!function || (cost > scan_budget && bridge_is_hooked))
        return FALSE;
    scan_budget -= MIN(cost, scan_budget);
    return TRUE;
}

static GString *emptied(GString *text)
{
    return g_string_truncate(text ?: g_string_new(NULL), 0);
}

static void open_next_step(void)
{
    links_drop_replacements();
    entities_settle();
    open_step = (OpenStep){
        .serial = open_step.serial + 1,
        .replaced = emptied(open_step.replaced),
        .replacement = emptied(open_step.replacement),

        .remarks = open_step.remarks ?: g_ptr_array_new_with_free_func(g_free),
    };
}

void steps_send_input(void)
{
    Changes changes;

    entities_init();
    bridge_number_types(worker.module);
    open_next_step();
    scan_module(FALSE);
    changes_collect(&changes, NULL);
    g_autoptr(GPtrArray) not_by_a_pass = changes_take_edited_functions();
    encode_step(worker.out, &(EncodedStep){0});
    encoder_flush(worker.out);
    open_next_step();
    worker.is_recording = TRUE;
    emit_if_due();
}

static void send_step(EncodedStep *step)
{
    step->remarks = (const char *const *)open_step.remarks->pdata;
    step->n_remarks = open_step.remarks->len;
    runs_announce();
    links_send_replacements();
    encode_step(worker.out, step);
    g_ptr_array_set_size(open_step.remarks, 0);
    function_with_debug_edits = NULL;
    n_steps++;
}

/* ---- Closing ---- */

static const char *choose_rule(void)
{
    const Stack *stack = open_step.stack;

    if (open_step.action) {
        const char *scope_end = strrchr(open_step.action->name, ':');
        return scope_end ? scope_end + 1 : open_step.action->name;
    }
    if (open_step.visitor && !(stack && stack->is_exact) &&
        (!open_step.has_erased || open_step.has_replaced || open_step.has_created))
        return open_step.visitor;
    return stack && stack->rule ? stack->rule : runs_pass_name();
}

static void pay_for_bulk(const Changes *changes)
{
    guint n_edits = changes->tallies[PHISTEP_ACTION_MOVE][PHISTEP_LEVEL_INSTRUCTION].count +
                    changes->tallies[PHISTEP_ACTION_CHANGE][PHISTEP_LEVEL_INSTRUCTION].count;

    bulk_budget -= changes->n_wide_refs;
    if (n_edits >= FEWEST_EDITS_IN_BULK)
        bulk_budget -= (gssize)n_edits * COST_OF_AN_EDIT;
}

static void send_observed(const char *why)
{
    Changes changes;

    changes_collect(&changes,
                    open_step.stack && open_step.stack->builds_frame ? coroutine_role : NULL);
    if (changes.n_edits == 0) {
        if (changes.n_debug_edits > 0)
            function_with_debug_edits = open_step.function ?: runs_function() ?: &function_root;
        open_next_step();
        return;
    }
    EncodedStep step = {
        .function = entity_id(changes.function),
        .rule = choose_rule(),
        .stack = stack_number(open_step.stack),
        .summary = summarize(&changes),
        .why = {why},
        .source_file = open_step.source_file,
        .source_line = open_step.source_line,
    };
    if (open_step.is_joined)
        step = (EncodedStep){
            .function = step.function,
            .rule = runs_pass_name(),
            .summary = {N_("Make a series of rewrites")},
            .why = {N_("They are shown together because each one changes very many instructions, "
                       "or one with very many operands.")},
        };
    pay_for_bulk(&changes);
    send_step(&step);
    open_next_step();
    emit_if_due();
}

static void send_unhooked(gboolean is_late)
{
    if (stale_entities->len > 0)
        send_observed(is_late ? N_("The pass made this change in place, where it cannot be "
                                   "watched. It may have come before some of the steps above.")
                              : NULL);
}

/* A pass that runs on several functions may change any of them in place. */
static Entity *choose_what_to_scan(void)
{
    if (!runs_function() && function_root.size <= MIN(scan_budget, LARGEST_MODULE_SCANNED))
        return &function_root;
    return open_step.function ?: runs_function() ?: bridge_is_hooked ? NULL : &function_root;
}

gboolean steps_join_next(void)
{
    if (open_step.n_events == 0 && stale_entities->len == 0)
        return FALSE;
    bulk_budget += BULK_BUDGET_PER_REWRITE;
    open_step.is_joined |= bulk_budget < 0;
    return bulk_budget < 0;
}

gboolean steps_can_afford_scan(void)
{
    scan_budget += SCAN_BUDGET_PER_ERASURE;
    return scan_cost(choose_what_to_scan()) <= scan_budget;
}

void steps_close(void)
{
    if (open_step.n_events == 0 && stale_entities->len == 0) {
        open_next_step();
        return;
    }

    Entity *function = choose_what_to_scan();
    scan_budget += SCAN_BUDGET_PER_STEP;

    gboolean scans = afford_scan(function);
    gboolean is_late = function && function->has_unseen;
    gboolean scans_first = scans && (!bridge_is_hooked || (open_step.is_bracketed && !is_late));
    if (scans_first)
        scan_within(function, FALSE);
    send_observed(NULL);
    if (scans && !scans_first) {
        scan_within(function, FALSE);
        send_unhooked(is_late);
    } else if (!scans && function) {
        function->has_unseen = true;
    }
}

static PhistepRole narrated_role;

static PhistepRole find_narrated_role(LLVMValueRef instruction)
{
    return narrated_role;
}

void steps_close_narrated(EncodedStep *narrated, PhistepRole role, PhistepId default_function)
{
    Entity *function = bridge_is_hooked ? choose_what_to_scan() : runs_function() ?: &function_root;
    Changes changes;

    scan_budget += SCAN_BUDGET_PER_STEP;
    if (afford_scan(function))
        scan_within(function, FALSE);
    narrated_role = role;
    changes_collect(&changes, find_narrated_role);
    narrated->function = narrated->function ?: entity_id(changes.function) ?: default_function;
    narrated->source_file = open_step.source_file;
    narrated->source_line = open_step.source_line;
    send_step(narrated);
    open_next_step();
    emit_if_due();
}

void steps_close_leftovers(void)
{
    send_unhooked(FALSE);
    bulk_budget = MAX(bulk_budget, 0);
    if (function_with_debug_edits) {
        send_step(&(EncodedStep){
            .function = entity_id(function_with_debug_edits),
            .rule = runs_pass_name(),
            .summary = {N_("Update debug records")},
        });
        emit_if_due();
    }
    g_ptr_array_set_size(open_step.remarks, 0);
}
