/* Clean-up: deleting what the split left dead, users before what they use. */
#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/narration.h"
#include "passes/scalarizer/scalarizer.h"

/* Deletes those of `candidates` that are still in `dead`. Round a loop, dead values may use each
 * other, so their users go in the same step. {0} in the sentences is what goes. */
static void delete_dead(GHashTable *dead, const GPtrArray *candidates, Narration narration,
                        const char *why_in_a_cycle)
{
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++)
        if (g_hash_table_contains(dead, candidates->pdata[i]))
            g_ptr_array_add(group, candidates->pdata[i]);
    guint n_own = group->len;
    if (n_own == 0)
        return;

    values_add_users(group, G_MAXUINT);
    narration.words[0] = say_all(group);
    if (group->len > n_own)
        narration.why = why_in_a_cycle;
    for (guint i = 0; i < group->len; i++) {
        LLVMValueRef member = group->pdata[i];
        g_hash_table_remove(dead, member);
        /* A debugger cannot recompute a vector, so it must show it as optimised out. */
        if (is_vector(member))
            ir_redirect_debug_records(member, LLVMGetPoison(LLVMTypeOf(member)));
    }
    values_erase(group);
    narrate(&narration);
}

static const Batch *batch_at(const Scalarizer *scalarizer, guint index)
{
    return &g_array_index(scalarizer->batches, Batch, index);
}

static void delete_superseded_extracts(const Scalarizer *scalarizer)
{
    for (guint i = 0; i < scalarizer->batches->len; i++) {
        const Batch *batch = batch_at(scalarizer, i);
        guint n_doomed = g_hash_table_size(scalarizer->is_doomed);
        delete_dead(scalarizer->is_doomed, batch->instructions,
                    (Narration){
                        .rule = "delete-extracts",
                        .summary = N_("Delete the extracts from {1}"),
                        .why = N_("Nothing uses {0} since the real lanes of {1} took over."),
                        .words = {NULL, batch->vector},
                    },
                    NULL);
        if (g_hash_table_size(scalarizer->is_doomed) < n_doomed)
            g_ptr_array_set_size(batch->instructions, 0);
    }
}

static void delete_vectors(const Scalarizer *scalarizer)
{
    for (guint i = scalarizer->originals->len; i-- > 0;)
        delete_dead(scalarizer->is_doomed, &(GPtrArray){&scalarizer->originals->pdata[i], 1},
                    (Narration){
                        .rule = "delete-vector",
                        .summary = N_("Delete {0}"),
                        .why = N_("Its lanes have taken over every use of {0}."),
                    },
                    N_("Their lanes have taken over. Only a PHI, which is just as dead, keeps "
                       "these vectors in use, so they go together."));
}

static bool has_outside_user(GHashTable *made, LLVMValueRef instruction)
{
    for (LLVMUseRef use = LLVMGetFirstUse(instruction); use; use = LLVMGetNextUse(use))
        if (!g_hash_table_contains(made, LLVMGetUser(use)))
            return true;
    return false;
}

/* Mark and sweep: a lane is live if the rest of the function uses it, or a live lane does. */
static GHashTable *find_dead_lanes(const Scalarizer *scalarizer)
{
    g_autoptr(GPtrArray) made = g_ptr_array_new();
    g_autoptr(GPtrArray) live = g_ptr_array_new();
    GHashTable *dead = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < scalarizer->batches->len; i++)
        g_ptr_array_extend(made, batch_at(scalarizer, i)->instructions, NULL, NULL);
    for (guint i = 0; i < made->len; i++)
        g_hash_table_add(dead, made->pdata[i]);
    for (guint i = 0; i < made->len; i++)
        if (has_outside_user(dead, made->pdata[i]))
            g_ptr_array_add(live, made->pdata[i]);

    for (guint i = 0; i < live->len; i++)
        if (g_hash_table_remove(dead, live->pdata[i]))
            for (int j = 0; j < LLVMGetNumOperands(live->pdata[i]); j++)
                g_ptr_array_add(live, LLVMGetOperand(live->pdata[i], j));
    return dead;
}

static void delete_unused_lanes(const Scalarizer *scalarizer)
{
    g_autoptr(GHashTable) dead = find_dead_lanes(scalarizer);

    for (guint i = scalarizer->batches->len; i-- > 0;)
        delete_dead(dead, batch_at(scalarizer, i)->instructions,
                    (Narration){
                        .rule = "delete-lanes",
                        .summary = N_("Delete the unused lanes of {1}"),
                        .why = N_("Nothing needs {0}. Inside a vector these lanes had to be "
                                  "computed with the rest; as scalars they can go."),
                        .words = {NULL, batch_at(scalarizer, i)->vector},
                    },
                    N_("{0} only feed each other, through a PHI. Nothing else needs them."));
}

void clean_up(const Scalarizer *scalarizer)
{
    delete_superseded_extracts(scalarizer);
    delete_vectors(scalarizer);
    delete_unused_lanes(scalarizer);
}
