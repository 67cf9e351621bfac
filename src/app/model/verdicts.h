/* The verdicts on the steps of the cursor's recording. Once that has ended they are sought in the
 * background: first in the cursor's function, and then in the whole module, as
 * `phistep-cli check` does. Emits "changed" when there are more, or work begins or ends. */
#pragma once

#include "app/model/cursor.h"
#include "app/model/job.h"

#define APP_TYPE_VERDICTS (app_verdicts_get_type())
G_DECLARE_FINAL_TYPE(AppVerdicts, app_verdicts, APP, VERDICTS, GObject)

struct _AppVerdicts {
    GObject parent_instance;

    gboolean is_examining;
    const PhistepJudgement *refutation; /* of the earliest step to blame, or NULL */
    char *error;                        /* why the last examination failed; or NULL */

    /* Private */
    AppCursor *cursor;
    AppJobs *jobs;
    GHashTable *judgements; /* by PhistepStep.number */
    GHashTable *examined;   /* the functions that have had their budget, and PHISTEP_WHOLE_MODULE */
    GAsyncQueue *arrivals;  /* from the running job; or NULL */
    guint timer;
    PhistepId function; /* that the running job examines */
    guint wanted_step;  /* where the user asked to go on; or 0 */
    gboolean is_stopped;
};

AppVerdicts *app_verdicts_new(AppCursor *cursor);

/* NULL for NULL, and for a step that has none so far. */
const PhistepJudgement *app_verdicts_get(AppVerdicts *self, const PhistepStep *step);

/* Of the steps that are refuted together, the last is to blame. FALSE for NULL. */
gboolean app_judgement_blames(const PhistepJudgement *judgement);

/* Keeps those so far, and seeks no more in this recording until asked to. */
void app_verdicts_stop(AppVerdicts *self);

/* Examines the cursor's function from its step on, with a new budget. */
void app_verdicts_examine_from_here(AppVerdicts *self);
