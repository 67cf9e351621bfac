/* The session's place, packed for a job that replays the function on another thread. */
#pragma once

#include "app/session.h"

G_BEGIN_DECLS

typedef struct {
    PhistepTrace *trace;
    PhistepId function;
    guint position;
    PhistepState *state;
} AppReplay;

/* Takes over `*previous`, so that a job replays only the steps since the last one. NULL when the
 * session has no function. */
AppReplay *app_replay_take(AppReplay **previous, AppSession *session);
void app_replay_free(AppReplay *replay);

/* The function after that step, or NULL if it has no body then. Slow. */
const PhistepNode *app_replay_seek(AppReplay *replay, guint position);

G_END_DECLS
