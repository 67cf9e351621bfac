#include "engine/rerun.h"

static PhistepId id_of(const PhistepRow *row)
{
    return row ? row->id : 0;
}

static gboolean same_edit(const PhistepEdit *first, const PhistepEdit *second)
{
    const PhistepRow *row = phistep_edit_get_row(first);
    const PhistepRow *other = phistep_edit_get_row(second);

    return first->action == second->action && row->id == other->id &&
           id_of(first->to.parent) == id_of(second->to.parent) &&
           id_of(first->to.previous) == id_of(second->to.previous) &&
           g_str_equal(row->text, other->text);
}

static gboolean same_step(const PhistepStep *first, const PhistepStep *second)
{
    if (!first || first->n_edits != second->n_edits)
        return FALSE;
    for (guint i = 0; i < first->n_edits; i++) {
        if (!same_edit(&first->edits[i], &second->edits[i]))
            return FALSE;
    }
    return TRUE;
}

static void catch_up(Rerun *rerun)
{
    PhistepTrace *again = decoder_get_trace(rerun->decoder);

    if (again && rerun->n_compared == 0) {
        rerun->has_same_input = same_step(rerun->trace->input, again->input);
        rerun->differs = !rerun->has_same_input;
        rerun->n_compared = 1;
    }
    for (const PhistepStep *step = NULL;
         again && (step = phistep_trace_get_step(again, 0, rerun->n_compared)); rerun->n_compared++)
        rerun->differs |= !same_step(phistep_trace_get_step(rerun->trace, 0, step->number), step);
}

static void take_news(gpointer data)
{
    Rerun *rerun = data;

    catch_up(rerun);
    if (decoder_can_forget(rerun->decoder))
        decoder_forget(rerun->decoder);
}

gboolean rerun_run(Rerun *rerun, PhistepTrace *trace, WorkerJob job, GCancellable *cancellable,
                   GError **error)
{
    *rerun = (Rerun){trace, job.decoder};
    job.on_news = take_news;
    job.data = rerun;
    decoder_keep_latest(job.decoder);
    return worker_run(&job, cancellable, error);
}

gboolean rerun_is_alike(Rerun *rerun, guint n_steps)
{
    catch_up(rerun);
    return !rerun->differs && rerun->n_compared == n_steps + 1;
}
