/* explain-phi-types: gives a web of PHIs the type that its bitcasts ask for.
 *
 * A value that is loaded as an integer and only ever used as a float should travel in a float
 * register. web.c finds the PHIs that must change together, this file decides whether they should,
 * and convert.c rewrites them. After CodeGenPrepare::optimizePhiType in LLVM.
 */
#include "passes/common/values.h"
#include "passes/narration.h"
#include "passes/passes.h"
#include "passes/phi-types/web.h"

static void narrate_about(Narration narration, const GPtrArray *subjects)
{
    narration.subjects = (const LLVMValueRef *)subjects->pdata;
    narration.n_subjects = subjects->len;
    narrate(&narration);
}

static void show_web(const Web *web)
{
    narrate_about(
        (Narration){
            .rule = "find-web",
            .summary = N_("Find the web of {0}"),
            .why = N_("A web is a group of PHIs that pass a value to each other, with all that "
                      "feeds and uses them. This one carries {1}, and a bitcast connects it to "
                      "{2}. It can only change type as a whole."),
            .words = {say_all(web->phis), say_type(web->old_type), say_type(web->new_type)},
        },
        web->members);
}

static void decline_without_casts(const Web *web)
{
    narrate_about(
        (Narration){
            .rule = "decline-no-bitcast",
            .summary = N_("Keep {0} as {1}: there is no bitcast to remove"),
            .why = N_("No bitcast feeds or uses the web of {0}, so no other type is on offer."),
            .words = {say_all(web->phis), say_type(web->old_type)},
        },
        web->phis);
}

static void decline_for_obstacle(const Web *web)
{
    narrate(&(Narration){
        .rule = "decline-obstacle",
        .summary = web->obstacle.summary,
        .why = web->obstacle.why,
        .words = {say_all(web->phis), say_type(web->old_type), say_type(web->new_type),
                  say(web->obstacle.value)},
        .subjects = &web->obstacle.culprit,
        .n_subjects = 1,
    });
}

static bool is_only_stored(LLVMValueRef cast)
{
    for (LLVMUseRef use = LLVMGetFirstUse(cast); use; use = LLVMGetNextUse(use))
        if (!LLVMIsAStoreInst(LLVMGetUser(use)))
            return false;
    return true;
}

/* Converting puts bitcasts after loads and extractelements, and before stores. Removing a bitcast
 * from such a place gains nothing: converting back puts it there again. Any other is an anchor. */
static LLVMValueRef find_anchor(const Web *web)
{
    for (guint i = 0; i < web->casts_in->len; i++) {
        LLVMValueRef origin = LLVMGetOperand(web->casts_in->pdata[i], 0);
        if (!LLVMIsALoadInst(origin) && !LLVMIsAExtractElementInst(origin))
            return web->casts_in->pdata[i];
    }
    for (guint i = 0; i < web->casts_out->len; i++)
        if (!is_only_stored(web->casts_out->pdata[i]))
            return web->casts_out->pdata[i];
    return NULL;
}

static void show_anchor(const Web *web, LLVMValueRef anchor)
{
    bool feeds_web = LLVMTypeOf(anchor) == web->old_type;
    narrate(&(Narration){
        .rule = "find-anchor",
        .summary = N_("{0} anchors the web to {1}"),
        .why = feeds_web ? N_("{0} casts {2}, which is neither a load nor an extractelement and so "
                              "will stay {1}. Once this bitcast is gone, nothing brings it back.")
                         : N_("{0} has a use other than a store, which will go on needing {1}. "
                              "Once this bitcast is gone, nothing brings it back."),
        .words = {say(anchor), say_type(web->new_type), say(LLVMGetOperand(anchor, 0))},
        .subjects = &anchor,
        .n_subjects = 1,
    });
}

static void show_no_anchor(const Web *web, bool before_fix)
{
    g_autoptr(GPtrArray) casts = g_ptr_array_copy(web->casts_in, NULL, NULL);
    g_ptr_array_extend(casts, web->casts_out, NULL, NULL);

    Narration narration = {
        .rule = "decline-no-anchor",
        .summary = N_("Keep {0} as {1}: every bitcast would come straight back"),
        .why = N_("Each bitcast here ({3}) follows a load or an extractelement, or feeds nothing "
                  "but stores. Converting to {2} would only move the bitcasts to the other side "
                  "of the web, where they would ask for {1} again, for ever."),
        .words = {say_all(web->phis), say_type(web->old_type), say_type(web->new_type),
                  say_all(casts)},
    };
    if (before_fix) {
        narration.rule = "skip-anchor-check";
        narration.summary = N_("Convert {0} to {2} without an anchor");
        narration.why = N_("No bitcast here ({3}) is an anchor: converting only moves them to the "
                           "other side of the web. The fix stops here. Before it, any bitcast was "
                           "reason enough.");
    }
    narrate_about(narration, casts);
}

static bool is_worth_converting(const Web *web, bool before_fix)
{
    if (!web->new_type) {
        decline_without_casts(web);
        return false;
    }
    show_web(web);
    if (web->obstacle.why) {
        decline_for_obstacle(web);
        return false;
    }

    LLVMValueRef anchor = find_anchor(web);
    if (anchor)
        show_anchor(web, anchor);
    else
        show_no_anchor(web, before_fix);
    return anchor || before_fix;
}

static GPtrArray *list_candidates(LLVMValueRef function)
{
    g_autoptr(GPtrArray) instructions = values_in_flow_order(function);
    GPtrArray *phis = g_ptr_array_new();
    for (guint i = 0; i < instructions->len; i++) {
        LLVMValueRef instruction = instructions->pdata[i];
        if (LLVMIsAPHINode(instruction) && type_is_integer_or_float(LLVMTypeOf(instruction)))
            g_ptr_array_add(phis, instruction);
    }
    return phis;
}

static bool convert_webs(LLVMValueRef function, bool before_fix, bool first_round)
{
    g_autoptr(GPtrArray) phis = list_candidates(function);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    bool changed = false;

    for (guint i = 0; i < phis->len; i++) {
        if (g_hash_table_contains(seen, phis->pdata[i]))
            continue;
        g_autoptr(Web) web = web_find(phis->pdata[i]);
        for (guint j = 0; j < web->phis->len; j++)
            g_hash_table_add(seen, web->phis->pdata[j]);

        bool already_explained = !first_round && (!web->new_type || web->obstacle.why);
        if (!already_explained && is_worth_converting(web, before_fix)) {
            web_convert(web, before_fix);
            changed = true;
        }
    }
    return changed;
}

static bool run(LLVMValueRef function, bool before_fix)
{
    bool changed = convert_webs(function, before_fix, true);

    /* LLVM went round until nothing changed. Without the anchor check, that may be never. */
    for (bool again = changed && before_fix; again;)
        again = convert_webs(function, before_fix, false);
    return changed;
}

const ExplainedPass explained_phi_types = {
    .name = "explain-phi-types",
    .description = N_("Removes bitcasts by changing the type of a web of PHIs"),
    .run_on_function = run,
};
