#include "analysis/allocation/notes.h"

#include "ir/machine-notes.h"

struct AllocationNotes {
    PhistepTrace *trace;
    PhistepId function;
    guint n_read;
    const PhistepStep *step;
    GHashTable *classes; /* NoteValues, by name */

    /* GPtrArrays of annotations, oldest first. */
    GHashTable *homes;   /* by a register's id */
    GHashTable *tenants; /* by a slot's name */
    GHashTable *slots;   /* by number */

    GHashTable *renamed_in;      /* by a virtual register's id: the latest step to do so */
    GHashTable *renaming_passes; /* a set of PhistepPasses */
};

static GHashTable *new_history(GHashFunc hash, GEqualFunc equal)
{
    return g_hash_table_new_full(hash, equal, NULL, (GDestroyNotify)g_ptr_array_unref);
}

AllocationNotes *allocation_notes_new(PhistepTrace *trace, PhistepId function)
{
    AllocationNotes notes = {phistep_trace_ref(trace),
                             function,
                             .classes = g_hash_table_new(g_str_hash, g_str_equal),
                             .homes = new_history(NULL, NULL),
                             .tenants = new_history(g_str_hash, g_str_equal),
                             .slots = new_history(g_str_hash, g_str_equal),
                             .renamed_in = g_hash_table_new(NULL, NULL),
                             .renaming_passes = g_hash_table_new(NULL, NULL)};

    return g_memdup2(&notes, sizeof notes);
}

void allocation_notes_free(AllocationNotes *notes)
{
    g_hash_table_unref(notes->classes);
    g_hash_table_unref(notes->homes);
    g_hash_table_unref(notes->tenants);
    g_hash_table_unref(notes->slots);
    g_hash_table_unref(notes->renamed_in);
    g_hash_table_unref(notes->renaming_passes);
    phistep_trace_unref(notes->trace);
    g_free(notes);
}

/* ---- Reading steps ---- */

/* A trace may come from anywhere. */
static gboolean is_note(const PhistepAnnotation *note, const char *key)
{
    static const struct {
        const char *key;
        guint n_values;
    } kinds[] = {{MACHINE_NOTE_REGISTER, 2},
                 {MACHINE_NOTE_GROUNDS, 4},
                 {MACHINE_NOTE_CLASS, 3},
                 {MACHINE_NOTE_SLOT, 5}};

    for (gsize i = 0; g_str_equal(note->key, key) && i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(key, kinds[i].key))
            return g_strv_length((char **)note->values) >= kinds[i].n_values;
    }
    return FALSE;
}

static void remember(GHashTable *history, gconstpointer key, const PhistepAnnotation *note)
{
    if (!g_hash_table_contains(history, key))
        g_hash_table_insert(history, (gpointer)key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(history, key), (gpointer)note);
}

static void read_note(AllocationNotes *notes, const PhistepAnnotation *note)
{
    if (is_note(note, MACHINE_NOTE_CLASS)) {
        g_hash_table_insert(notes->classes, (gpointer)note->values[0], (gpointer)note->values);
    } else if (is_note(note, MACHINE_NOTE_SLOT)) {
        remember(notes->slots, note->values[0], note);
    } else if (is_note(note, MACHINE_NOTE_REGISTER)) {
        remember(notes->homes, GUINT_TO_POINTER(note->row), note);
        remember(notes->tenants, note->values[1], note);
    }
}

static void read_renamings(AllocationNotes *notes, const PhistepStep *step, const PhistepRow *old,
                           const PhistepRow *new)
{
    for (guint i = 0; i < MIN(old->n_refs, new->n_refs); i++) {
        gpointer id = GUINT_TO_POINTER(old->refs[i].id);
        if (old->refs[i].kind != PHISTEP_REF_VALUE || old->text[old->refs[i].start] != '%' ||
            new->text[new->refs[i].start] != '$')
            continue;

        const PhistepStep *earlier = g_hash_table_lookup(notes->renamed_in, id);
        if (earlier && earlier != step && earlier->pass == step->pass)
            g_hash_table_add(notes->renaming_passes, (gpointer)step->pass);
        g_hash_table_insert(notes->renamed_in, id, (gpointer)step);
    }
}

static void read_step(AllocationNotes *notes, const PhistepStep *step)
{
    g_autoptr(GPtrArray) annotations = phistep_trace_list_annotations(notes->trace, step->number);

    for (guint i = 0; i < annotations->len; i++)
        read_note(notes, annotations->pdata[i]);
    for (guint i = 0; i < step->n_edits; i++) {
        const PhistepEdit *edit = &step->edits[i];
        if (edit->action == PHISTEP_ACTION_CHANGE && edit->old_row->n_refs == edit->new_row->n_refs)
            read_renamings(notes, step, edit->old_row, edit->new_row);
    }
}

const PhistepStep *allocation_notes_get_step(const AllocationNotes *notes, guint position)
{
    return position ? phistep_trace_get_step(notes->trace, notes->function, position) : NULL;
}

/* It reads ahead, since a class that comes into use within a pass is described only later. */
void allocation_notes_turn_to(AllocationNotes *notes, const PhistepStep *step)
{
    for (const PhistepStep *next = NULL;
         (next = allocation_notes_get_step(notes, notes->n_read + 1)); notes->n_read++)
        read_step(notes, next);
    notes->step = step;
}

/* ---- Answers ---- */

/* `said` may be NULL. */
static NoteValues find_latest(const AllocationNotes *notes, const GPtrArray *said)
{
    for (guint i = said && notes->step ? said->len : 0; i-- > 0;) {
        const PhistepAnnotation *note = said->pdata[i];
        if (note->step <= notes->step->number)
            return note->values;
    }
    return NULL;
}

NoteValues allocation_notes_find_class(const AllocationNotes *notes, const char *name)
{
    return g_hash_table_lookup(notes->classes, name);
}

NoteValues allocation_notes_find_home(const AllocationNotes *notes, PhistepId reg)
{
    return find_latest(notes, g_hash_table_lookup(notes->homes, GUINT_TO_POINTER(reg)));
}

NoteValues allocation_notes_find_tenant(const AllocationNotes *notes, const char *slot)
{
    return find_latest(notes, g_hash_table_lookup(notes->tenants, slot));
}

GList *allocation_notes_list_slots(const AllocationNotes *notes)
{
    GList *slots = NULL;
    GHashTableIter iter;

    g_hash_table_iter_init(&iter, notes->slots);
    for (gpointer said = NULL; g_hash_table_iter_next(&iter, NULL, &said);) {
        NoteValues slot = find_latest(notes, said);
        slots = slot ? g_list_prepend(slots, (gpointer)slot) : slots;
    }
    return slots;
}

const PhistepAnnotation *allocation_notes_find_own(const AllocationNotes *notes, const char *key)
{
    g_autoptr(GPtrArray) own =
        notes->step ? phistep_trace_list_annotations(notes->trace, notes->step->number) : NULL;

    for (guint i = own ? own->len : 0; i-- > 0;) {
        if (is_note(own->pdata[i], key))
            return own->pdata[i];
    }
    return NULL;
}

gboolean allocation_notes_is_renaming(const AllocationNotes *notes)
{
    return notes->step && g_hash_table_contains(notes->renaming_passes, notes->step->pass);
}
