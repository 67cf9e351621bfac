/* Calls the cursor's function with the user's arguments, on another thread, and keeps a place in
 * the walk. While comparing, it calls the other side too.
 *
 * Signals: "changed"  the walks are others
 *          "moved"    the moment is another
 */
#pragma once

#include "analysis/walk.h"
#include "app/model/compare/comparison.h"
#include "app/model/job.h"

#define APP_TYPE_WALKER (app_walker_get_type())
G_DECLARE_FINAL_TYPE(AppWalker, app_walker, APP, WALKER, GObject)

typedef struct {
    PhistepTrace *trace; /* NULL if this side is not shown */
    PhistepId function;
    guint position;
    Walk *walk;  /* NULL until it is made, and after an error */
    char *error; /* or NULL */
} AppWalkSide;

enum { APP_N_WALK_SIDES = 2 };

struct _AppWalker {
    GObject parent_instance;

    /* Properties, of which the first two are writable */
    gboolean active;
    char *arguments;
    char *caption; /* what has just happened, with a line for each side */

    AppWalkSide sides[APP_N_WALK_SIDES]; /* the cursor's step, and what it is compared with */
    char *recipe;                        /* of the witness that the arguments are; or NULL */
    guint moment;
    guint last_moment; /* of the longer walk */

    /* Private */
    AppCursor *cursor;
    AppComparison *comparison;
    AppSource *source;
    AppJobs *jobs;
};

/* It is up to date for handlers that are connected to the cursor or the comparison later. */
AppWalker *app_walker_new(AppCursor *cursor, AppComparison *comparison);

void app_walker_seek(AppWalker *self, guint moment);
void app_walker_run_witness(AppWalker *self, const PhistepWitness *witness);
