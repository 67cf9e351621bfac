#include "app/replay.h"

AppReplay *app_replay_take(AppReplay **previous, AppSession *session)
{
    PhistepTrace *trace = app_session_get_trace(session);
    PhistepId function = app_session_get_function(session);
    AppReplay *replay = g_steal_pointer(previous);

    if (replay && (replay->trace != trace || replay->function != function))
        g_clear_pointer(&replay, app_replay_free);
    if (!function)
        return NULL;
    if (!replay) {
        replay = g_new0(AppReplay, 1);
        replay->trace = phistep_trace_ref(trace);
        replay->function = function;
    }
    replay->position = app_session_get_position(session);
    return replay;
}

void app_replay_free(AppReplay *replay)
{
    g_clear_pointer(&replay->state, phistep_state_free);
    phistep_trace_unref(replay->trace);
    g_free(replay);
}

const PhistepNode *app_replay_seek(AppReplay *replay, guint position)
{
    if (!replay->state)
        replay->state = phistep_state_new(replay->trace, replay->function);
    phistep_state_seek(replay->state, position);
    const PhistepNode *function = phistep_state_lookup(replay->state, replay->function);
    return function && function->first_child ? function : NULL;
}
