/* Computes something of the function at the cursor's step, on another thread. It keeps the
 * function's state between requests, so each replays only the steps since the last. */
#pragma once

#include "app/model/cursor.h"

typedef struct {
    PhistepTrace *trace;
    PhistepId function;
    guint position;
    PhistepState *state; /* at any position */
    gboolean at_result;
    gpointer memo; /* the kind's own, kept as long as the state; or NULL */
} AppReplay;

typedef struct {
    gpointer (*compute)(const AppReplay *replay);                  /* on the other thread */
    void (*show)(gpointer owner, gpointer result, guint position); /* takes the result */
    GDestroyNotify free;                                           /* of one that is dropped */

    /* Optional. */
    gpointer (*new_memo)(PhistepTrace *trace, PhistepId function);
    GDestroyNotify free_memo;
} AppReplayKind;

typedef struct AppReplayer AppReplayer;

/* A result that is on its way is dropped when the cursor leaves the function. */
AppReplayer *app_replayer_new(AppCursor *cursor, const AppReplayKind *kind, gpointer owner);
void app_replayer_free(AppReplayer *self);
void app_replayer_request(AppReplayer *self);
