#include "worker/steps/open-step.h"

#include "worker/mirror/links.h"
#include "worker/mirror/scan.h"
#include "worker/steps/rule.h"
#include "worker/steps/running-pass.h"
#include "worker/steps/visits.h"

/* Counted in instructions. A scan that finds something pays for the next few, so that a pass which
 * works in place is watched more closely. */
enum {
    SCAN_BUDGET_PER_STEP = 16,
    SCAN_BUDGET_PER_ERASURE = 256, /* without hooks */
    SCANS_PER_FIND = 8,
    MOST_BUDGET_PER_FIND = 16384,
    N_NEWEST_ROWS = 8,
    MOST_SCANNED_ONWARDS = 192,
    LARGEST_MODULE_SCANNED = 2000,
};

/* A row is sent whole, and each instruction that moves or changes is an edit. So filling a wide PHI
 * input by input, or merging a growing block again and again, would take quadratic time and space.
 * Past this allowance, counted in operands, rewrites are joined until they have paid for the last
 * step. */
enum {
    EDIT_ALLOWANCE = 250000,
    EDIT_ALLOWANCE_PER_REWRITE = 16,
    FEWEST_EDITS_COUNTED = 64,
    OPERANDS_PER_EDIT = 3,
};

#define LATE                                                                                       \
    N_("The pass made this change in place, where it cannot be watched. It may have come "         \
       "before some of the steps above.")

OpenStep open_step;

static guint n_steps;
static guint n_steps_in_pass;
static GArray *machine_steps; /* a flag for each number */
static Entity *last_function; /* that of the latest step */
static Entity *last_block;
static Entity *newest_rows[N_NEWEST_ROWS]; /* the last that each of the latest steps inserted */
static Entity *function_with_debug_edits;  /* they wait in the encoder for the next step */
static gboolean gap_is_late;               /* the latest scan made up for ones that were put off */

guint step_count(void)
{
    return n_steps;
}

gboolean step_is_of_llvm_ir(guint number)
{
    return !machine_steps || number >= machine_steps->len || !machine_steps->data[number];
}

static void note_machine_step(void)
{
    machine_steps = machine_steps ?: g_array_new(FALSE, TRUE, 1);
    g_array_set_size(machine_steps, n_steps + 2)->data[n_steps + 1] = TRUE;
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
        .replaced_name = emptied(open_step.replaced_name),
        .replacement_name = emptied(open_step.replacement_name),
        .remarks = open_step.remarks ?: g_ptr_array_new_with_free_func(g_free),
    };
}

void step_send_input(void)
{
    open_next_step();
    scan_within(&function_root, FALSE);
    changes_collect();
    scan_budget_start();
    g_autoptr(GPtrArray) not_by_a_pass = changes_take_edited_functions();
    encode_step(worker.out, &(EncodedStep){0});
    encoder_flush(worker.out);
    open_next_step();
    worker.is_recording = TRUE;
    visits_reach_step(0);
}

static void send_step(EncodedStep *step, gboolean takes_remarks)
{
    if (takes_remarks) {
        step->remarks = (const char *const *)open_step.remarks->pdata;
        step->n_remarks = open_step.remarks->len;
    }
    running_pass_announce();
    links_send_replacements();
    encode_step(worker.out, step);
    if (takes_remarks)
        g_ptr_array_set_size(open_step.remarks, 0);
    function_with_debug_edits = NULL;
    if (!open_step.title.text) /* such steps are many, and need no scans */
        scan_budget_earn(SCAN_BUDGET_PER_STEP);
    open_next_step();
    visits_reach_step(++n_steps);
}

/* ---- Steps of LLVM's passes ---- */

static void pay_for_edits(const Changes *changes)
{
    guint n_edits = changes->groups[PHISTEP_ACTION_MOVE][PHISTEP_LEVEL_INSTRUCTION].count +
                    changes->groups[PHISTEP_ACTION_CHANGE][PHISTEP_LEVEL_INSTRUCTION].count;

    scan_budget->edits_owed += changes->n_wide_refs;
    if (n_edits >= FEWEST_EDITS_COUNTED)
        scan_budget->edits_owed += (gssize)n_edits * OPERANDS_PER_EDIT;
}

/* Returns whether there were edits. */
static gboolean send_observed(const char *why, gboolean takes_remarks)
{
    const Changes *changes = changes_collect();

    if (changes->n_edits == 0) {
        if (changes->n_debug_edits > 0)
            function_with_debug_edits =
                open_step.function ?: running_pass_function() ?: &function_root;
        open_next_step();
        return FALSE;
    }
    EncodedStep step = {.function = entity_id(changes->function), .rule = running_pass()->name};
    if (open_step.is_joined) {
        step.summary.text = N_("Make a series of rewrites");
        step.why.text = N_("They are shown together because each one changes very many "
                           "instructions, or one with very many operands.");
    } else {
        rule_name(&(RuleEvidence){open_step.events, open_step.stack, open_step.hint,
                                  open_step.visitor, open_step.action, open_step.replaced,
                                  open_step.new_replacement},
                  changes, &step);
        step.summary = open_step.title;
        if (!step.summary.text)
            step.summary = (changes->function ?: &function_root)->dialect->title(changes);
        step.why.text = why;
        step.source_file = open_step.source_file;
        step.source_line = open_step.source_line;
        if (!open_step.title.text && changes->function && changes->function->dialect->explain)
            changes->function->dialect->explain(changes, &step);
    }
    if (changes->function && changes->function->dialect != function_root.dialect)
        note_machine_step();
    last_function = changes->function;
    last_block = changes->block && changes->block->is_recorded ? changes->block : NULL;
    newest_rows[n_steps_in_pass++ % N_NEWEST_ROWS] =
        changes->groups[PHISTEP_ACTION_INSERT][PHISTEP_LEVEL_INSTRUCTION].last;
    pay_for_edits(changes);
    send_step(&step, takes_remarks);
    return TRUE;
}

/* A pass that runs on several functions may change any of them in place. */
static Entity *choose_what_to_scan(Entity *function)
{
    if (running_pass_function() && !function)
        return running_pass_function();
    if (!running_pass_function() && function_root.size <= LARGEST_MODULE_SCANNED &&
        scan_budget_covers(&function_root))
        return &function_root;
    return function ?: bridge_is_hooked ? NULL : &function_root;
}

/* Without hooks only a scan finds a step's edits, so none is put off. */
static void scan_or_put_off(Entity *scope)
{
    gboolean is_worthwhile =
        !(running_pass()->traits & SHOWS_ALL_CHANGES) || scan_budget_is_fresh();

    if (scope && ((is_worthwhile && scan_budget_spend(scope)) || !bridge_is_hooked))
        scan_within(scope, FALSE);
    else if (scope)
        scope->is_unscanned = true;
}

gboolean step_joins_next(void)
{
    if (open_step.n_events == 0 && stale_entities->len == 0)
        return FALSE;
    scan_budget->edits_owed -= EDIT_ALLOWANCE_PER_REWRITE;
    open_step.is_joined |= scan_budget->edits_owed > EDIT_ALLOWANCE;
    return scan_budget->edits_owed > EDIT_ALLOWANCE;
}

gboolean step_can_afford_scan(void)
{
    scan_budget_earn(SCAN_BUDGET_PER_ERASURE);
    return scan_budget_covers(choose_what_to_scan(open_step.function));
}

/* A pass that builds several rows often finishes them together, in place. */
static void mark_newest_rows(void)
{
    for (guint i = 0; i < N_NEWEST_ROWS; i++) {
        if (newest_rows[i] && newest_rows[i]->is_recorded)
            entity_mark(newest_rows[i], STALE_MAYBE);
    }
}

void step_close(void)
{
    if (open_step.n_events == 0 && stale_entities->len == 0) {
        open_next_step();
        return;
    }

    if (open_step.action && open_step.function)
        entity_mark(open_step.function, STALE_MAYBE); /* inlining can give it a personality */

    if (open_step.events & EVENT_CREATE && !(running_pass()->traits & SHOWS_ALL_CHANGES))
        mark_newest_rows();

    /* After a scan was put off, what the next one finds may be an earlier step's. */
    Entity *scope = choose_what_to_scan(open_step.function);
    if (!bridge_is_hooked || (open_step.is_bracketed && scope && !scope->is_unscanned))
        scan_or_put_off(scope);
    send_observed(NULL, TRUE);
}

void step_scan_gap(Entity *function)
{
    Entity *scope = choose_what_to_scan(function);
    Entity *earlier = running_pass_function() || scope == &function_root ? NULL : last_function;
    gboolean was_put_off = (scope && scope->is_unscanned) || (earlier && earlier->is_unscanned);
    guint n_known = stale_entities->len;

    if (earlier != scope)
        scan_or_put_off(earlier);
    scan_or_put_off(scope);
    gap_is_late = was_put_off && stale_entities->len > n_known;

    if (last_block && last_function->is_unscanned && running_pass()->traits & WORKS_DOWNWARDS)
        scan_onwards(g_steal_pointer(&last_block), MOST_SCANNED_ONWARDS);
}

void step_close_unhooked(void)
{
    const char *why = gap_is_late ? LATE : NULL;

    gap_is_late = FALSE;
    /* A remark that is waiting announces the rewrite that is about to start. */
    if (stale_entities->len > 0 && send_observed(why, FALSE) && last_function)
        scan_budget_earn(MIN((gsize)last_function->size * SCANS_PER_FIND, MOST_BUDGET_PER_FIND));
}

void step_close_leftovers(gboolean was_put_off)
{
    gap_is_late = was_put_off;
    step_close_unhooked();
    scan_budget->edits_owed = MIN(scan_budget->edits_owed, EDIT_ALLOWANCE);
    if (function_with_debug_edits)
        send_step(&(EncodedStep){.function = entity_id(function_with_debug_edits),
                                 .rule = running_pass()->name,
                                 .summary = {N_("Update debug records")},
                                 .why = {was_put_off ? LATE : NULL}},
                  FALSE);
    g_ptr_array_set_size(open_step.remarks, 0);
    last_function = last_block = NULL;
    memset(newest_rows, 0, sizeof newest_rows);
    n_steps_in_pass = 0;
}

void step_send_decision(EncodedStep *decision)
{
    /* What is stale all the same is no part of it. */
    for (guint i = 0; i < stale_entities->len; i++)
        ((Entity *)stale_entities->pdata[i])->is_deferred = true;
    note_machine_step();
    send_step(decision, FALSE);
    for (guint i = 0; i < stale_entities->len; i++)
        ((Entity *)stale_entities->pdata[i])->is_deferred = false;
    open_step.is_bracketed = true;
}

/* ---- Steps of explained passes ---- */

void step_close_narrated(EncodedStep *narrated, PhistepRole role, PhistepId default_function)
{
    open_step.role = role;
    scan_or_put_off(bridge_is_hooked ? choose_what_to_scan(open_step.function)
                                     : running_pass_function() ?: &function_root);

    const Changes *changes = changes_collect();
    narrated->function = narrated->function ?: entity_id(changes->function) ?: default_function;
    narrated->source_file = open_step.source_file;
    narrated->source_line = open_step.source_line;
    send_step(narrated, TRUE);
}
