/* The public calls: each step gets the first entry of the catalogue that fits it. */
#include "reasons-resources.h"
#include "reasons/algebra.h"
#include "reasons/catalogue.h"
#include "reasons/definitions.h"
#include "reasons/match.h"
#include "reasons/overview.h"
#include "trace/trace.h"
#include "trace/words.h"

#define FOLDER "/org/phistep/reasons/"

/* How the recorder begins its note on a change that it saw late. Unlike any other `why`, that is
 * not the step's reason. */
#define LATE_NOTE "The pass made this change in place"

/* What one trace keeps between calls. */
typedef struct {
    Replays *replays;
    GMutex lock;            /* guards the rest */
    GHashTable *candidates; /* Entries, by a step that stands for all with its pass and stack */
    guint n_forgotten;      /* of the trace's steps, as `replays` and `rewrites` know it */
    /* By step number, from there: 0 if unknown, else 1 more than the number of the rewrite that it
     * is or serves. */
    GArray *rewrites;
} Explainer;

static int compare_names(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

static gpointer load_catalogue(gpointer unused)
{
    Catalogue *catalogue = catalogue_new();
    g_auto(GStrv) names = g_resource_enumerate_children(reasons_get_resource(), FOLDER, 0, NULL);

    qsort((void *)names, g_strv_length(names), sizeof *names, compare_names);
    for (GStrv name = names; *name; name++) {
        g_autofree char *path = g_strconcat(FOLDER, *name, NULL);
        g_autoptr(GBytes) text = g_resource_lookup_data(reasons_get_resource(), path, 0, NULL);
        g_autoptr(GError) error = NULL;
        if (!catalogue_read(catalogue, g_bytes_get_data(text, NULL), g_bytes_get_size(text),
                            &error))
            g_critical("data/reasons/%s: %s", *name, error->message);
    }
    return catalogue;
}

static const Catalogue *get_catalogue(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, load_catalogue, NULL);
}

const char *phistep_describe_pass(const char *name)
{
    const char *purpose = g_hash_table_lookup(get_catalogue()->purposes, name);
    return purpose ? translate(purpose) : NULL;
}

/* ---- What a trace keeps ---- */

static guint hash_origin(gconstpointer data)
{
    const PhistepStep *step = data;
    return g_direct_hash((gconstpointer)step->stack) ^ g_str_hash(step->rule);
}

static gboolean have_same_origin(gconstpointer one_data, gconstpointer other_data)
{
    const PhistepStep *one = one_data;
    const PhistepStep *other = other_data;

    return one->stack == other->stack && g_str_equal(one->rule, other->rule) &&
           g_str_equal(one->pass->name, other->pass->name);
}

static void explainer_free(gpointer data)
{
    Explainer *explainer = data;

    replays_free(explainer->replays);
    g_mutex_clear(&explainer->lock);
    g_hash_table_unref(explainer->candidates);
    g_array_unref(explainer->rewrites);
    g_free(explainer);
}

static Explainer *get_explainer(PhistepTrace *trace)
{
    if (g_once_init_enter(&trace->explainer)) {
        Explainer *explainer = g_new0(Explainer, 1);
        explainer->replays = replays_new(trace);
        g_mutex_init(&explainer->lock);
        explainer->candidates = g_hash_table_new_full(hash_origin, have_same_origin, g_free,
                                                      (GDestroyNotify)g_ptr_array_unref);
        explainer->rewrites = g_array_new(FALSE, TRUE, sizeof(guint));
        trace->free_explainer = explainer_free;
        g_once_init_leave(&trace->explainer, explainer);
    }

    Explainer *explainer = trace->explainer;
    if (explainer->n_forgotten != trace->steps.n_forgotten) {
        explainer->n_forgotten = trace->steps.n_forgotten;
        replays_free(explainer->replays);
        explainer->replays = replays_new(trace);
        g_array_set_size(explainer->rewrites, 0);
    }
    return explainer;
}

static const GPtrArray *get_candidates(Explainer *explainer, const PhistepStep *step)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&explainer->lock);
    GPtrArray *candidates = g_hash_table_lookup(explainer->candidates, step);

    if (!candidates) {
        candidates = catalogue_list_candidates(get_catalogue(), step);
        g_hash_table_insert(explainer->candidates, g_memdup2(step, sizeof *step), candidates);
    }
    return candidates;
}

/* Returns what is known of the step's rewrite, after noting `known` unless that is 0. */
static guint remember_rewrite(Explainer *explainer, const PhistepStep *step, guint known)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&explainer->lock);
    guint index = step->number - explainer->n_forgotten;

    g_array_set_size(explainer->rewrites, MAX(explainer->rewrites->len, index + 1));
    guint *slot = &g_array_index(explainer->rewrites, guint, index);
    return *slot = known ?: *slot;
}

/* ---- One step ---- */

/* A translation with a broken placeholder must not change which entry a step gets. */
static char *fill(const Match *match, const char *sentence)
{
    const char *translated = translate(sentence);
    g_autofree char *text = match_fill(match, translated);

    if (!text && translated != sentence)
        text = match_fill(match, sentence);
    return text ? phistep_trace_dup_readable(match->rewrite->step->trace, text) : NULL;
}

static gboolean apply_entry(const Entry *entry, Rewrite *rewrite, PhistepExplanation *explanation)
{
    Match match = {rewrite, entry->when, get_catalogue()->meanings};

    explanation->reason = match_holds(&match) ? fill(&match, entry->reason) : NULL;
    if (!explanation->reason)
        return FALSE;
    explanation->entry = g_strdup(entry->name);
    explanation->title = entry->title ? fill(&match, entry->title) : NULL;
    explanation->is_bookkeeping = entry->is_bookkeeping;

    const Thing *phi = match_evaluate(&match, &entry->phi);
    phi = phi ? rewrite_find_after(rewrite, phi->id) : NULL;
    if (phi) {
        explanation->phi = phi->id;
        definitions_collect(rewrite, phi, explanation->definitions);
    }
    return TRUE;
}

/* A trace that was read for one function lacks the edits to others, so no explanation rests on
 * them. */
static PhistepStep narrow_to_own_function(const PhistepStep *step, GArray *edits)
{
    PhistepStep own = *step;

    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        if (edit->function == step->function)
            g_array_append_vals(edits, edit, 1);
    }
    if (edits->len > 0) {
        own.edits = (const PhistepEdit *)edits->data;
        own.n_edits = edits->len;
    }
    return own;
}

static gboolean is_llvm_ir(const PhistepStep *step)
{
    return step->n_edits == 0 || phistep_edit_get_row(step->edits)->dialect == 0;
}

static PhistepExplanation *consult_catalogue(const PhistepStep *step)
{
    PhistepExplanation *explanation = g_new0(PhistepExplanation, 1);

    explanation->definitions = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    if (!step->trace || trace_narrow(step->trace, step->function) == G_MAXUINT32)
        return explanation;

    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(PhistepEdit));
    PhistepStep own = narrow_to_own_function(step, edits);

    g_autofree char *overview = overview_dup_text(&own);
    explanation->overview = phistep_trace_dup_readable(step->trace, overview);
    if (step->why && !g_str_has_prefix(step->why->text, LATE_NOTE))
        return explanation;

    Explainer *explainer = get_explainer(step->trace);
    const GPtrArray *candidates = get_candidates(explainer, step);
    Rewrite rewrite;
    rewrite_init(&rewrite, &own, explainer->replays);
    for (guint i = 0; i < candidates->len; i++) {
        const Entry *entry = candidates->pdata[i];
        if ((entry->pass || is_llvm_ir(step)) && apply_entry(entry, &rewrite, explanation))
            break;
    }
    if (g_hash_table_contains(get_catalogue()->algebraic, step->pass->name))
        explanation->pattern = algebra_dup_pattern(&rewrite);
    rewrite_clear(&rewrite);
    return explanation;
}

static guint find_served(const PhistepStep *step)
{
    Explainer *explainer = get_explainer(step->trace);
    guint known = remember_rewrite(explainer, step, 0);
    guint last = trace_locate_any_step(step->trace, step->function, step->number);
    guint index = last;

    while (!known && index > 0) {
        const PhistepStep *earlier = trace_get_any_step(step->trace, step->function, --index);
        if (!earlier || earlier->pass != step->pass)
            break;
        if (earlier->function != step->function)
            continue;
        known = remember_rewrite(explainer, earlier, 0);
        if (!known) {
            g_autoptr(PhistepExplanation) explanation = consult_catalogue(earlier);
            known = explanation->is_bookkeeping ? 0 : earlier->number + 1;
        }
    }
    while (++index <= last) {
        const PhistepStep *between = trace_get_any_step(step->trace, step->function, index);
        if (between->function == step->function)
            remember_rewrite(explainer, between, known ?: 1);
    }
    return known ? known - 1 : 0;
}

PhistepExplanation *phistep_step_explain(const PhistepStep *step)
{
    PhistepExplanation *explanation = consult_catalogue(step);
    g_autofree char *reason = explanation->reason;
    g_autofree char *why = phistep_phrase_dup_text(step->why);

    explanation->reason =
        reason && why ? g_strjoin(" ", reason, why, NULL) : g_strdup(reason ?: why);
    explanation->title = explanation->title ?: phistep_phrase_dup_text(step->summary);
    if (explanation->is_bookkeeping)
        explanation->serves = find_served(step);
    else if (step->trace)
        remember_rewrite(get_explainer(step->trace), step, step->number + 1);
    return explanation;
}

void phistep_explanation_free(PhistepExplanation *explanation)
{
    g_free(explanation->title);
    g_free(explanation->reason);
    g_free(explanation->pattern);
    g_free(explanation->overview);
    g_free(explanation->entry);
    g_array_unref(explanation->definitions);
    g_free(explanation);
}
