#include "worker/machine/allocation.h"

#include "ir/machine-notes.h"
#include "worker/machine/bridge/storage.h"
#include "worker/machine/rewrite.h"
#include "worker/machine/storage.h"
#include "worker/machine/text/registers.h"
#include "worker/machine/text/titles.h"
#include "worker/steps/boundaries.h"
#include "worker/steps/running-pass.h"

enum { MOST_SUBJECTS = 32 };

static gconstpointer latest_split; /* which may have been given up, and be gone */
static gconstpointer latest_query; /* the live range whose interference was asked for */

static MachineBody *find_body(void)
{
    return machine_body_of_function(running_pass_function());
}

static void add_subject(MirInstr *instr, gpointer subjects)
{
    const Entity *row = object_find_entity(instr, OBJECT_INSTR);
    GArray *ids = subjects;

    if (row && row->is_recorded && ids->len < MOST_SUBJECTS &&
        (ids->len == 0 || g_array_index(ids, PhistepId, ids->len - 1) != row->id))
        g_array_append_val(ids, row->id);
}

/* Its subjects are the rows that name the register. */
static void send_decision(MachineBody *body, MirRegister reg, Stack *stack, Phrase summary)
{
    g_autoptr(GArray) subjects = g_array_new(FALSE, FALSE, sizeof(PhistepId));

    mir_register_visit_instrs(body->code, reg, add_subject, subjects);
    storage_annotate(body);
    storage_annotate_class(body, reg);
    step_send_decision(&(EncodedStep){.function = entity_id(body->function),
                                      .rule = stack->rule ?: running_pass()->name,
                                      .stack = stack_number(stack),
                                      .summary = summary,
                                      .subjects = (PhistepId *)subjects->data,
                                      .n_subjects = subjects->len});
}

/* For the step that is sent next. */
static void annotate(MachineBody *body, MirRegister reg, const char *physical)
{
    encode_annotation(
        worker.out,
        &(PhistepAnnotation){MACHINE_NOTE_REGISTER,
                             (const char *[]){register_get_name(body, reg), physical, NULL},
                             step_count() + 1, entity_id(register_entity(body, reg))});
}

static void annotate_grounds(const char *const *values)
{
    encode_annotation(worker.out,
                      &(PhistepAnnotation){MACHINE_NOTE_GROUNDS, values, step_count() + 1});
}

static void explain_assignment(MachineBody *body, gconstpointer matrix, MirRegister reg,
                               MirRegister physical)
{
    MirRegister hint = mir_register_get_hint(body->code, reg);

    if ((mir_is_virtual(hint) ? mir_matrix_get_assignment(matrix, hint) : hint) == physical)
        annotate_grounds((const char *[]){"hint", register_get_name(body, hint), NULL});
}

/* The allocator has just asked what stands in the way of the interval that evicts. */
static void explain_eviction(MachineBody *body, gconstpointer evicted)
{
    gconstpointer rival = mir_range_get_interval(latest_query);
    float weights[] = {mir_interval_get_weight(rival), mir_interval_get_weight(evicted)};
    char texts[2][G_ASCII_DTOSTR_BUF_SIZE];

    annotate_grounds(
        (const char *[]){weights[0] > weights[1] ? "heavier" : "lighter",
                         register_get_name(body, mir_interval_get_register(rival)),
                         g_ascii_formatd(texts[0], sizeof texts[0], "%.3g", weights[0]),
                         g_ascii_formatd(texts[1], sizeof texts[1], "%.3g", weights[1]), NULL});
}

void allocation_event_query(gpointer matrix, gpointer range, gpointer third)
{
    latest_query = range;
}

void allocation_event_assign(gpointer matrix, gpointer interval, gpointer physical)
{
    MachineBody *body = find_body();
    MirRegister reg = mir_interval_get_register(interval);

    if (!body)
        return;

    const char *name = register_get_name(body, GPOINTER_TO_UINT(physical));
    boundaries_close_rewrite();
    annotate(body, reg, name);
    explain_assignment(body, matrix, reg, GPOINTER_TO_UINT(physical));
    send_decision(body, reg, stack_capture(NO_EVENT),
                  PHRASE(N_("Assign {0} to {1}"), name, register_get_name(body, reg)));
}

void allocation_event_unassign(gpointer matrix, gpointer interval, gpointer third)
{
    MachineBody *body = find_body();
    MirRegister reg = mir_interval_get_register(interval);

    if (!body)
        return;

    /* A register that loses instructions is queued again, halfway through that rewrite. */
    Stack *stack = stack_capture(NO_EVENT);
    gboolean is_side_effect = stack_has_frame(stack, "LiveRangeEdit::*");
    gboolean is_eviction = !is_side_effect && stack_has_frame(stack, "*::evictInterference");
    if (!is_side_effect)
        boundaries_close_rewrite();
    annotate(body, reg, "");
    if (is_eviction && latest_query)
        explain_eviction(body, interval);
    if (!is_side_effect)
        send_decision(body, reg, stack,
                      PHRASE(is_eviction ? N_("Evict {0} from {1}") : N_("Take {1} back from {0}"),
                             register_get_name(body, reg),
                             register_get_name(body, mir_matrix_get_assignment(matrix, reg))));
}

void allocation_event_begin_spill(gpointer map, gpointer virtual, gpointer third)
{
    if (find_body())
        boundaries_close_rewrite();
}

void allocation_event_spill(gpointer map, gpointer virtual, gpointer third)
{
    MachineBody *body = find_body();
    MirRegister reg = GPOINTER_TO_UINT(virtual);

    if (!body)
        return;

    g_autofree char *slot = storage_dup_slot_name(body, mir_frame_end_slot(body->code) - 1);
    annotate(body, reg, slot);
    send_decision(body, reg, stack_capture(NO_EVENT),
                  PHRASE(N_("Give {0} a slot on the stack"), register_get_name(body, reg)));
}

/* The coalescer asks this of each copy between virtual registers, before it tries to join them. */
void allocation_event_visit_copy(gpointer copy, gpointer second, gpointer third)
{
    if (open_step.n_events == 0 || !g_str_equal(running_pass()->name, "register-coalescer"))
        return;

    const Stack *stack = stack_capture(NO_EVENT);
    if (stack->depth > 0 && g_str_equal(stack->frames[0], "RegisterCoalescer::joinCopy"))
        boundaries_close_rewrite();
}

/* ---- Rewrites that last until the next of these events ---- */

static MachineRewrite *hold_next_rewrite(MirRegister subject)
{
    boundaries_close_rewrite();
    rewrite_get()->is_held = true;
    rewrite_get()->is_split = false;
    rewrite_get()->subject = subject;
    return rewrite_get();
}

void allocation_event_begin_split(gpointer editor, gpointer edit, gpointer third)
{
    latest_split = edit;
    if (find_body())
        hold_next_rewrite(mir_edit_get_register(edit))->is_split = true;
}

void allocation_event_end_split(gpointer editor, gpointer second, gpointer third)
{
    if (!find_body() || !rewrite_get()->is_split)
        return;
    rewrite_get()->parts = latest_split;
    boundaries_close_rewrite();
    *rewrite_get() = (MachineRewrite){0};
}

/* The spiller asks this once about each instruction that it may rewrite. */
void allocation_event_visit_use(gpointer instr, gpointer reg, gpointer third)
{
    if (find_body() && stack_has_frame(stack_capture(NO_EVENT), "InlineSpiller::*"))
        hold_next_rewrite(GPOINTER_TO_UINT(reg));
}

void allocation_event_clean_up(gpointer edit, gpointer second, gpointer third)
{
    if (find_body() && rewrite_get()->is_held && !rewrite_get()->is_split)
        hold_next_rewrite(0);
}
