/* Linked into a worker whose hooks are compiled with -finstrument-functions. Appends the name of
 * each hook to hooks.log when it first fires. */
#include "worker/bridge/bridge.h"

#include <dlfcn.h>
#include <stdio.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
void __cyg_profile_func_enter(void *function, void *caller);

void __cyg_profile_func_enter(void *function, void *caller)
{
    static GHashTable *seen;
    Dl_info found;

    seen = seen ?: g_hash_table_new(NULL, NULL);
    if (!(bridge_hooks_enabled || bridge_hides_globals) || !g_hash_table_add(seen, function) ||
        !dladdr(function, &found) || !found.dli_sname)
        return;

    FILE *log = fopen("hooks.log", "a");
    g_assert_nonnull(log);
    fprintf(log, "%s\n", found.dli_sname);
    fclose(log);
}
// NOLINTEND(bugprone-reserved-identifier)

/* This worker writes files. */
void leave_unconfined(void) __asm__("__wrap_screen_confine_worker");

void leave_unconfined(void)
{
}
