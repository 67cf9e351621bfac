/* The life of a value. One walk back through the steps finds what it was copied from; one walk
 * forwards tells what happens to those until the copying, and to it and its own copies for good. */
#include "config.h"

#include "analysis/mention.h"
#include "ir/row.h"
#include "trace/trace.h"
#include "trace/words.h"

typedef struct {
    PhistepId id;
    guint last_step;       /* an original is of no interest after it has been copied */
    const PhistepRow *row; /* NULL before it exists; for an argument, its function's */
    const PhistepRow *block;
    PhistepId function;
    PhistepId original;
    guint told_in; /* the latest step that has an event of it */
    guint replaced_in;
    const char *physical; /* the register that a virtual one has been assigned; or NULL */
} Followed;

typedef struct {
    PhistepTrace *trace;
    const PhistepStep *step;
    GHashTable *followed;
    GArray *events;
    GArray *n_mentions; /* by id: how often rows of the back end name it */
} History;

const char *phistep_event_kind_to_string(PhistepEventKind kind)
{
    static const char *const kinds[] = {"input",     "created",  "copied",  "changed", "moved",
                                        "mentioned", "replaced", "deleted", "bypassed"};
    return kinds[kind];
}

static Followed *follow(History *history, PhistepId id, guint last_step)
{
    Followed *value = g_new(Followed, 1);

    *value = (Followed){id, last_step};
    g_hash_table_insert(history->followed, GUINT_TO_POINTER(id), value);
    return value;
}

static Followed *find(const History *history, PhistepId id)
{
    Followed *value = g_hash_table_lookup(history->followed, GUINT_TO_POINTER(id));
    return value && history->step->number <= value->last_step ? value : NULL;
}

/* Whether it leaves the rows of a function in the back end's dialects. */
static gboolean selects_instructions(const PhistepStep *step)
{
    for (guint i = 0; step && i < step->n_edits; i++) {
        if (step->edits[i].new_row && step->edits[i].new_row->dialect != 0)
            return TRUE;
    }
    return FALSE;
}

/* ---- Words ---- */

static gboolean names(const PhistepRow *row, PhistepId id)
{
    return ir_find_operand(row, id).text != NULL;
}

static char *dup_spelling(const PhistepRow *row, PhistepId id)
{
    IrOperand operand = ir_find_operand(row, id);
    return g_strndup(operand.text, operand.length);
}

static char *dup_name(const Followed *value)
{
    return value->row->id == value->id ? row_dup_mention(value->row, value->block)
                                       : dup_spelling(value->row, value->id);
}

/* Takes `text`. */
static void tell(History *history, Followed *value, PhistepEventKind kind, PhistepId other,
                 char *text)
{
    PhistepEvent event = {
        .step = history->step->number ? history->step : NULL,
        .row = value->row,
        .text = phistep_trace_dup_readable(history->trace, text),
        .name = dup_name(value),
        .value = value->id,
        .function = value->function,
        .other = other,
        .kind = kind,
    };

    g_free(text);
    value->told_in = history->step->number;
    g_array_append_val(history->events, event);
}

static void tell_birth(History *history, Followed *value)
{
    const Followed *original = find(history, value->original);

    if (history->step->number == 0) {
        tell(history, value, PHISTEP_EVENT_INPUT, 0, g_strdup(_("in the input")));
    } else if (original && original->row) {
        g_autofree char *name = dup_name(original);
        tell(history, value, PHISTEP_EVENT_COPIED, original->id,
             g_strdup_printf(_("copied from %s in @%s"), name,
                             phistep_trace_get_function_name(history->trace, original->function)));
    } else {
        tell(history, value, PHISTEP_EVENT_CREATED, 0,
             g_strdup_printf(_("created by %s"), history->step->pass->name));
    }
}

static void tell_death(History *history, Followed *value)
{
    /* A node of a DAG goes on as what has replaced it. */
    if (value->row->dialect != 0 && value->row->name_length > 0 && value->replaced_in)
        return;
    if (value->row->dialect == 0 && selects_instructions(history->step)) {
        if (value->replaced_in != history->step->number)
            tell(history, value, PHISTEP_EVENT_REPLACED, 0,
                 g_strdup_printf(_("turned into machine code by %s"), history->step->pass->name));
        return;
    }
    tell(history, value, PHISTEP_EVENT_DELETED, 0,
         g_strdup_printf(_("deleted by %s"), history->step->pass->name));
}

/* ---- What a step does to them ---- */

static char *describe_replacement(const PhistepStep *step, const Followed *value, PhistepId other)
{
    g_autofree char *own_name = dup_name(value);
    g_autofree char *name = NULL;

    for (guint i = 0; !name && i < step->n_edits; i++)
        name = dup_spelling(step->edits[i].new_row, other);
    if (!name)
        return g_strdup(_("replaced"));
    return g_strdup_printf(
        g_strcmp0(name, own_name) == 0 ? _("replaced by a new %s") : _("replaced by %s"), name);
}

static void read_link(History *history, const PhistepLink *link)
{
    Followed *value = find(history, link->value);

    if (link->kind == PHISTEP_LINK_COPIED) {
        const Followed *original = find(history, link->other);
        if (!value && original && original->last_step == G_MAXUINT)
            value = follow(history, link->value, G_MAXUINT);
        if (value)
            value->original = link->other;
    } else if (value && value->row) {
        tell(history, value, PHISTEP_EVENT_REPLACED, link->other,
             link->constant ? g_strdup_printf(_("replaced by %s"), link->constant)
                            : describe_replacement(history->step, value, link->other));
        value->replaced_in = history->step->number;
        /* In the back end, a value goes from one register to the next. */
        if (link->other && value->last_step == G_MAXUINT && !find(history, link->other) &&
            selects_instructions(history->step))
            follow(history, link->other, G_MAXUINT)->told_in = history->step->number;
    }
}

static void take_back_death(History *history, const Followed *value)
{
    for (guint i = history->events->len; i-- > 0;) {
        const PhistepEvent *event = &g_array_index(history->events, PhistepEvent, i);
        if (event->value == value->id && event->kind == PHISTEP_EVENT_DELETED) {
            g_array_remove_index(history->events, i);
            break;
        }
    }
}

/* The trace tells a move to another function as an erase and an insert. */
static void tell_return(History *history, Followed *value)
{
    take_back_death(history, value);
    tell(history, value, PHISTEP_EVENT_MOVED, 0,
         g_strdup_printf(_("moved to %s in @%s"), value->block ? value->block->text : "",
                         phistep_trace_get_function_name(history->trace, value->function)));
}

static void read_own_edit(History *history, Followed *value, const PhistepEdit *edit)
{
    g_autofree char *old_name = value->row ? dup_name(value) : NULL;

    value->row = phistep_edit_get_row(edit);
    value->block = value->row->level == PHISTEP_LEVEL_BLOCK ? value->row : edit->to.parent;
    value->function = edit->function;

    g_autofree char *name = dup_name(value);
    if (edit->action == PHISTEP_ACTION_INSERT)
        (old_name ? tell_return : tell_birth)(history, value);
    else if (edit->action == PHISTEP_ACTION_ERASE)
        tell_death(history, value);
    else if (edit->action == PHISTEP_ACTION_CHANGE)
        tell(history, value, PHISTEP_EVENT_CHANGED, 0,
             value->row->name_length == 0 || g_strcmp0(name, old_name) == 0
                 ? g_strdup_printf(_("changed by %s"), history->step->pass->name)
                 : g_strdup_printf(_("renamed from %s"), old_name));
    else
        tell(history, value, PHISTEP_EVENT_MOVED, 0,
             edit->from.parent->id == edit->to.parent->id
                 ? g_strdup_printf(_("moved by %s"), history->step->pass->name)
                 : g_strdup_printf(_("moved from %s to %s"), edit->from.parent->text,
                                   edit->to.parent->text));
}

/* Arguments come and go with their function's header. It names them only while there is a body. */
static void read_header(History *history, const PhistepEdit *edit)
{
    for (IrOperand old = {edit->old_row}; old.row && ir_next_operand(&old);) {
        Followed *value = find(history, old.id);
        if (value && value->row && !names(edit->new_row, value->id))
            tell_death(history, value);
    }
    for (IrOperand argument = {edit->new_row}; argument.row && ir_next_operand(&argument);) {
        Followed *value = find(history, argument.id);
        if (!value || argument.role != IR_ROLE_DEFINITION || argument.id == argument.row->id)
            continue;
        gboolean is_new = !value->row;
        value->row = edit->new_row;
        value->function = edit->function;
        if (is_new)
            tell_birth(history, value);
        else if (!names(edit->old_row, value->id))
            take_back_death(history, value);
    }
}

static Followed *find_untold(const History *history, PhistepId id)
{
    Followed *value = find(history, id);
    return value && value->row && value->told_in != history->step->number ? value : NULL;
}

static void mention(History *history, PhistepId id)
{
    Followed *value = find_untold(history, id);

    if (!value)
        return;
    g_autoptr(PhistepExplanation) explanation = phistep_step_explain(history->step);
    tell(history, value, PHISTEP_EVENT_MENTIONED, 0, g_strdup(explanation->title));
}

static void read_user_edit(History *history, const PhistepEdit *edit)
{
    const PhistepRow *old = edit->old_row;

    for (guint i = 0; edit->role == PHISTEP_ROLE_SPILL && i < edit->new_row->n_refs; i++)
        mention(history, edit->new_row->refs[i].id);
    for (guint i = 0; edit->action == PHISTEP_ACTION_CHANGE && !old->dialect && i < old->n_refs;
         i++) {
        Followed *value = find_untold(history, old->refs[i].id);
        if (value && !names(edit->new_row, value->id)) {
            g_autofree char *user = row_dup_mention(edit->new_row, edit->to.parent);
            tell(history, value, PHISTEP_EVENT_BYPASSED, old->id,
                 g_strdup_printf(_("no longer used by %s"), user));
        }
    }
}

/* ---- Registers: values without a row of their own ---- */

static guint *count_mentions(History *history, PhistepId id)
{
    if (id >= history->n_mentions->len)
        g_array_set_size(history->n_mentions, id + 1);
    return &g_array_index(history->n_mentions, guint, id);
}

static gboolean next_register(IrOperand *operand)
{
    while (operand->row && operand->row->dialect != 0 &&
           operand->row->level == PHISTEP_LEVEL_INSTRUCTION && ir_next_operand(operand)) {
        if (operand->id != operand->row->id &&
            (operand->role == IR_ROLE_DEFINITION || operand->role == IR_ROLE_USE))
            return TRUE;
    }
    return FALSE;
}

static void read_arriving_registers(History *history, const PhistepEdit *edit)
{
    for (IrOperand operand = {edit->new_row}; next_register(&operand);) {
        Followed *value = find(history, operand.id);
        ++*count_mentions(history, operand.id);
        if (!value || (value->row && value->row->id == value->id))
            continue;
        gboolean is_new = !value->row && !value->told_in;
        value->row = edit->new_row;
        value->function = edit->function;
        if (is_new)
            tell_birth(history, value);
        else if (edit->action == PHISTEP_ACTION_INSERT &&
                 (operand.role == IR_ROLE_DEFINITION || edit->role != PHISTEP_ROLE_NONE))
            mention(history, value->id);
    }
}

static void read_leaving_registers(History *history, const PhistepEdit *edit)
{
    for (IrOperand operand = {edit->old_row}; next_register(&operand);) {
        Followed *value = find(history, operand.id);
        if (--*count_mentions(history, operand.id) > 0 || !value || !value->row ||
            value->row->id == value->id || value->replaced_in == history->step->number ||
            *operand.text != '%')
            continue;
        if (value->physical)
            tell(history, value, PHISTEP_EVENT_REPLACED, 0,
                 g_strdup_printf(_("replaced by %s"), value->physical));
        else
            tell(history, value, PHISTEP_EVENT_REPLACED, 0,
                 g_strdup_printf(_("no longer used after %s"), history->step->pass->name));
    }
}

static void read_assignments(History *history)
{
    g_autoptr(GPtrArray) annotations =
        phistep_trace_list_annotations(history->trace, history->step->number);

    for (guint i = 0; i < annotations->len; i++) {
        const PhistepAnnotation *annotation = annotations->pdata[i];
        Followed *value = find(history, annotation->row);
        if (!value || !g_str_equal(annotation->key, "register") ||
            g_strv_length((GStrv)annotation->values) < 2)
            continue;
        value->physical = *annotation->values[1] ? annotation->values[1] : NULL;
        if (history->step->n_edits == 0)
            mention(history, value->id);
    }
}

static void read_registers(History *history)
{
    const PhistepStep *step = history->step;

    for (guint i = 0; i < step->n_edits; i++)
        read_arriving_registers(history, &step->edits[i]);
    for (guint i = 0; i < step->n_edits; i++)
        read_leaving_registers(history, &step->edits[i]);
    if (history->n_mentions->len > 0)
        read_assignments(history);
}

/* ---- The walks ---- */

static void read_step(History *history, const PhistepStep *step)
{
    const PhistepEdit *end = step->edits + step->n_edits;

    history->step = step;
    for (guint i = 0; i < step->n_links; i++)
        read_link(history, &step->links[i]);
    for (const PhistepEdit *edit = step->edits; edit < end; edit++) {
        const PhistepRow *row = phistep_edit_get_row(edit);
        Followed *value = find(history, row->id);
        if (step->number == 0 && edit->action != PHISTEP_ACTION_INSERT)
            continue;
        if (row->level == PHISTEP_LEVEL_FUNCTION)
            read_header(history, edit);
        else if (value && row->level < PHISTEP_LEVEL_FUNCTION)
            read_own_edit(history, value, edit);
    }
    read_registers(history);
    for (guint i = 0; i < step->n_subjects; i++)
        mention(history, step->subjects[i]);
    for (const PhistepEdit *edit = step->edits; edit < end; edit++) {
        if (edit->new_row && edit->new_row->level == PHISTEP_LEVEL_INSTRUCTION)
            read_user_edit(history, edit);
    }
}

static void follow_originals(History *history, PhistepId value, guint n_steps)
{
    for (guint number = n_steps; number > 0; number--) {
        const PhistepStep *step = phistep_trace_get_step(history->trace, 0, number);
        for (guint i = step->n_links; i-- > 0;) {
            const PhistepLink *link = &step->links[i];
            if (link->kind == PHISTEP_LINK_COPIED && link->value == value)
                follow(history, value = link->other, number);
        }
    }
}

static void clear_event(gpointer data)
{
    PhistepEvent *event = data;

    g_free(event->text);
    g_free(event->name);
}

GArray *phistep_trace_get_history(PhistepTrace *trace, PhistepId value)
{
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);
    g_autoptr(GHashTable) followed = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) n_mentions = g_array_new(FALSE, TRUE, sizeof(guint));
    History history = {trace, NULL, followed, g_array_new(FALSE, FALSE, sizeof(PhistepEvent)),
                       n_mentions};

    g_array_set_clear_func(history.events, clear_event);
    follow_originals(&history, value, n_steps);
    follow(&history, value, G_MAXUINT);
    read_step(&history, trace->input);
    for (guint number = 1; number <= n_steps; number++)
        read_step(&history, phistep_trace_get_step(trace, 0, number));
    return history.events;
}

char *phistep_history_dup_fate(PhistepTrace *trace, const GArray *history, PhistepId value)
{
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    const PhistepEvent *last = NULL, *death = NULL;
    guint n_copies = 0; /* that are not deleted */

    for (guint i = 0; i < history->len; i++) {
        const PhistepEvent *event = &g_array_index(history, PhistepEvent, i);
        gboolean is_deleted = event->kind == PHISTEP_EVENT_DELETED;
        if (event->value == value) {
            last = event;
            death = is_deleted ? event : death;
        } else if (event->kind == PHISTEP_EVENT_COPIED &&
                   (event->other == value ||
                    g_hash_table_contains(copies, GUINT_TO_POINTER(event->other)))) {
            n_copies += g_hash_table_add(copies, GUINT_TO_POINTER(event->value));
        } else if (is_deleted) {
            n_copies -= g_hash_table_contains(copies, GUINT_TO_POINTER(event->value));
        }
    }
    if (!last)
        return NULL;

    gboolean is_complete = phistep_trace_is_complete(trace);
    g_autofree char *name = g_strdup(last->name);
    name[0] = g_ascii_toupper(name[0]);
    if (!death && last->kind == PHISTEP_EVENT_REPLACED &&
        (last->row->dialect != 0 || selects_instructions(last->step)))
        return g_strdup_printf(last->row->dialect != 0 ? _("%s is last seen in %s.")
                                                       : _("%s becomes machine code in %s."),
                               name, last->step->pass->name);
    if (!death)
        return g_strdup_printf(is_complete ? _("%s survives to the end.")
                                           : _("%s survives as far as the recording goes."),
                               name);
    if (n_copies == 0 || !is_complete)
        return g_strdup_printf(_("%s does not survive %s."), name, death->step->pass->name);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s does not survive %s, but %u copy of it reaches the end.",
                    "%s does not survive %s, but %u copies of it reach the end.", n_copies),
        name, death->step->pass->name, n_copies);
}
