/* Runs the pipeline again to hear what passes decline. Listening shifts LLVM's addresses, and with
 * them the order of a few edits, so each remark is carried over to the trace by its pass. */
#include "analysis/judge.h"
#include "engine/emit.h"
#include "engine/worker-process.h"
#include "trace/question.h"
#include "trace/words.h"

typedef struct {
    Decoder *decoder;
    GArray *heard; /* of PhistepMissed, with the passes, steps and ids of the second run */
    GHashTable *seen;
} Hearing;

static void clear_missed(gpointer data)
{
    PhistepMissed *missed = data;

    g_free(missed->name);
    g_free(missed->summary);
    g_free(missed->source_file);
}

static GArray *missed_list_new(void)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(PhistepMissed));

    g_array_set_clear_func(list, clear_missed);
    return list;
}

/* ---- Hearing ---- */

/* Where LLVM's own words leave a student no wiser. */
static const char *explain(const char *name)
{
    if (g_str_equal(name, "CantReorderFPOps"))
        return _("Floating-point additions, like multiplications, cannot be reordered, since that "
                 "changes how they round. The flag reassoc, or -ffast-math, allows it.");
    return NULL;
}

static char *word_summary(PhistepTrace *rerun, const char *name, const char *text)
{
    g_autofree char *readable = phistep_trace_dup_readable(rerun, text);
    const char *explanation = explain(name);

    g_strstrip(g_strdelimit(readable, "\n", ' '));
    return explanation ? g_strconcat(readable, ". ", explanation, NULL) : g_strdup(readable);
}

/* The vectorizer follows a reason with a bare "loop not vectorized". */
static gboolean only_sums_up(const GArray *heard, const PhistepPass *pass, const char *text)
{
    const PhistepMissed *last =
        heard->len > 0 ? &g_array_index(heard, PhistepMissed, heard->len - 1) : NULL;

    return last && last->pass == pass && g_str_has_prefix(last->summary, text) &&
           last->summary[strlen(text)] == ':';
}

static void on_reply(ReplyKind kind, const char *bytes, gsize length, gpointer data)
{
    Hearing *hearing = data;
    PhistepTrace *rerun = decoder_get_trace(hearing->decoder);

    if (kind != REPLY_FINDING || !rerun || phistep_trace_count_passes(rerun) == 0)
        return;

    g_autoptr(GBytes) aligned = g_bytes_new(bytes, length);
    g_autoptr(GVariant) finding =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(MISSED_TYPE), aligned, FALSE));
    PhistepMissed missed = {phistep_trace_get_pass(rerun, phistep_trace_count_passes(rerun)),
                            phistep_trace_count_steps(rerun, PHISTEP_WHOLE_MODULE)};
    const char *name = NULL;
    const char *text = NULL;
    const char *file = NULL;

    g_variant_get(finding, "(uu&s&s&su)", &missed.function, &missed.row, &name, &text, &file,
                  &missed.source_line);
    if (only_sums_up(hearing->heard, missed.pass, text) ||
        !g_hash_table_add(hearing->seen,
                          g_strdup_printf("%s %u %u %u %s", missed.pass->name, missed.function,
                                          missed.row, missed.source_line, text)))
        return;
    missed.name = g_strdup(name);
    missed.summary = word_summary(rerun, name, text);
    missed.source_file = *file ? g_strdup(file) : NULL;
    g_array_append_val(hearing->heard, missed);
}

/* ---- Carrying over ---- */

/* By id: the text that each row was first given. */
static GHashTable *list_first_texts(PhistepTrace *trace)
{
    GHashTable *texts = g_hash_table_new(NULL, NULL);

    for (guint number = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE) + 1; number-- > 0;) {
        const PhistepStep *step = number ? phistep_trace_get_step(trace, 0, number) : trace->input;
        for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
            if (edit->action == PHISTEP_ACTION_INSERT)
                g_hash_table_insert(texts, GUINT_TO_POINTER(edit->new_row->id),
                                    (gpointer)edit->new_row->text);
        }
    }
    return texts;
}

static PhistepId keep_if_same(PhistepId id, GHashTable *texts, GHashTable *other_texts)
{
    const char *text = g_hash_table_lookup(texts, GUINT_TO_POINTER(id));

    return g_strcmp0(text, g_hash_table_lookup(other_texts, GUINT_TO_POINTER(id))) == 0 ? id : 0;
}

/* Returns FALSE if other passes ran. What follows the end of a trace is left out. */
static gboolean carry_over(GArray *heard, PhistepTrace *rerun, PhistepTrace *trace)
{
    g_autoptr(GHashTable) texts = list_first_texts(trace);
    g_autoptr(GHashTable) rerun_texts = list_first_texts(rerun);
    guint n_steps = phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE);

    for (guint i = 0; i < heard->len; i++) {
        PhistepMissed *missed = &g_array_index(heard, PhistepMissed, i);
        const PhistepPass *pass = phistep_trace_get_pass(trace, missed->pass->number);
        const PhistepPass *next = phistep_trace_get_pass(trace, missed->pass->number + 1);
        if (!pass && !phistep_trace_is_complete(trace)) {
            g_array_set_size(heard, i);
            break;
        }
        if (!pass || !g_str_equal(pass->name, missed->pass->name))
            return FALSE;
        missed->step = MIN(pass->first_step + missed->step - missed->pass->first_step,
                           next ? next->first_step - 1 : n_steps);
        missed->pass = pass;
        missed->function = keep_if_same(missed->function, texts, rerun_texts) ?: pass->function;
        missed->row = keep_if_same(missed->row, texts, rerun_texts);
    }
    return TRUE;
}

static GArray *hear_missed(PhistepTrace *trace, GCancellable *cancellable, GError **error)
{
    PhistepRequest request = emit_get_request(trace);
    g_autoptr(Decoder) decoder = decoder_new(judge_new());
    g_autoptr(GArray) heard = missed_list_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Hearing hearing = {decoder, heard, seen};
    WorkerJob job = {JOB_MISSED, 0, &request, decoder, .is_confined = emit_is_confined(trace)};

    if (!*trace->opt_pipeline)
        return g_steal_pointer(&heard);
    decoder_on_reply(decoder, on_reply, &hearing);
    if (!emit_check_is_safe(trace, cancellable, error) || !worker_run(&job, cancellable, error))
        return NULL;

    PhistepTrace *rerun = decoder_get_trace(decoder);
    if (rerun && phistep_trace_is_complete(rerun) >= phistep_trace_is_complete(trace) &&
        carry_over(heard, rerun, trace))
        return g_steal_pointer(&heard);
    emit_refuse_rerun(trace, rerun,
                      _("Running the pipeline again gave other steps than the trace has."), error);
    return NULL;
}

GArray *phistep_trace_list_missed(PhistepTrace *trace, PhistepId function,
                                  GCancellable *cancellable, GError **error)
{
    if (trace->only_function) {
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                            _("A trace that was read in part cannot be run again."));
        return NULL;
    }
    if (!g_atomic_pointer_get(&trace->missed)) {
        GArray *heard = hear_missed(trace, cancellable, error);
        if (!heard)
            return NULL;
        if (!g_atomic_pointer_compare_and_exchange(&trace->missed, NULL, heard))
            g_array_unref(heard);
    }

    const GArray *all = g_atomic_pointer_get(&trace->missed);
    GArray *list = missed_list_new();
    for (guint i = 0; i < all->len; i++) {
        PhistepMissed copy = g_array_index(all, PhistepMissed, i);
        if (function != PHISTEP_WHOLE_MODULE && copy.function != function)
            continue;
        copy.name = g_strdup(copy.name);
        copy.summary = g_strdup(copy.summary);
        copy.source_file = g_strdup(copy.source_file);
        g_array_append_val(list, copy);
    }
    return list;
}
