/* What the bridge asks about a pass as it builds or runs a pipeline. */
#include "worker/bridge/passes.h"

const ExplainedPass *pass_find_explained(const char *text, bool *before_fix)
{
    for (const ExplainedPass *const *pass = explained_passes; *pass; pass++) {
        const char *parameters =
            g_str_has_prefix(text, (*pass)->name) ? text + strlen((*pass)->name) : "other";
        *before_fix = g_str_equal(parameters, "<before-fix>");
        if (*before_fix || !*parameters)
            return *pass;
    }
    return NULL;
}

bool pass_only_holds_passes(const char *class_name)
{
    static const char *const endings[] = {
        "PassManager", "PassAdaptor",         "RepeatedPass",          "WrapperPass",
        "Explained",   "RequireAnalysisPass", "InvalidateAnalysisPass"};
    g_autofree char *bare = g_strndup(class_name, strcspn(class_name, "<"));

    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (g_str_has_suffix(bare, endings[i]))
            return true;
    }
    return false;
}
