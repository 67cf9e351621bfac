/* Which values live across a suspend point.
 *
 * A use needs a reload if some path leads to it from a suspend point without passing the
 * definition. Two walks per value find those uses. The first goes back from the uses to the
 * definition, and marks where the value is live. The second goes forward through those blocks, from
 * each suspend point among them. Both stay within the value's live range.
 */
#include "passes/coro-split/phases.h"

/* Each mark names the value that it is about, so marks need no clearing between values. */
typedef struct {
    LLVMValueRef live_in;
    LLVMValueRef live_out;
    LLVMValueRef resumed; /* live in, and reached from `suspend` without the definition */
    const Suspend *suspend;
} Marks;

typedef struct {
    const Coroutine *coroutine;
    Marks *marks; /* by node */
    LLVMValueRef value;
    GArray *live_out; /* nodes */
} Walk;

static Walk walk_new(const Coroutine *coroutine)
{
    return (Walk){coroutine, g_new0(Marks, coroutine->flow->n_blocks),
                  .live_out = g_array_new(FALSE, FALSE, sizeof(guint))};
}

static void walk_clear(Walk *walk)
{
    g_free(walk->marks);
    g_array_unref(walk->live_out);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

static Marks *marks_of(const Walk *walk, LLVMBasicBlockRef block)
{
    return &walk->marks[flow_node(walk->coroutine->flow, block)];
}

static bool is_defined_in(LLVMValueRef value, LLVMBasicBlockRef block)
{
    return LLVMIsAInstruction(value) && LLVMGetInstructionParent(value) == block;
}

static void mark_live_in(Walk *walk, guint node)
{
    const Flow *flow = walk->coroutine->flow;

    if (walk->marks[node].live_in == walk->value || is_defined_in(walk->value, flow->blocks[node]))
        return;
    walk->marks[node].live_in = walk->value;

    CfgNodes predecessors = cfg_graph_predecessors(flow->graph, node);
    for (guint i = 0; i < predecessors.count; i++) {
        if (walk->marks[predecessors.nodes[i]].live_out != walk->value) {
            walk->marks[predecessors.nodes[i]].live_out = walk->value;
            g_array_append_val(walk->live_out, predecessors.nodes[i]);
        }
    }
}

static void mark_live_range(Walk *walk, LLVMValueRef value)
{
    walk->value = value;
    g_array_set_size(walk->live_out, 0);
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        mark_live_in(walk, flow_node(walk->coroutine->flow, use_block(use)));
    for (guint next = 0; next < walk->live_out->len; next++)
        mark_live_in(walk, g_array_index(walk->live_out, guint, next));
}

/* Follows the edges out of a block. Without `passed`, only those out of a suspend point. */
static void mark_successors(const Walk *walk, guint node, const Suspend *passed, GArray *work)
{
    const Coroutine *coroutine = walk->coroutine;
    LLVMBasicBlockRef block = coroutine->flow->blocks[node];
    CfgNodes successors = cfg_graph_successors(coroutine->flow->graph, node);

    for (guint i = 0; i < successors.count; i++) {
        Marks *marks = &walk->marks[successors.nodes[i]];
        const Suspend *suspend = passed ? passed : suspend_on_edge(coroutine, block, i);

        if (suspend && marks->live_in == walk->value && marks->resumed != walk->value &&
            (!passed || leaves_when_resumed(coroutine, block, i))) {
            marks->resumed = walk->value;
            marks->suspend = suspend;
            g_array_append_val(work, successors.nodes[i]);
        }
    }
}

static void mark_resumed(const Walk *walk)
{
    g_autoptr(GArray) work = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < walk->live_out->len; i++)
        mark_successors(walk, g_array_index(walk->live_out, guint, i), NULL, work);
    for (guint next = 0; next < work->len; next++) {
        guint node = g_array_index(work, guint, next);
        mark_successors(walk, node, walk->marks[node].suspend, work);
    }
}

static int compare_uses(gconstpointer first, gconstpointer second, gpointer flow)
{
    LLVMUseRef one = *(const LLVMUseRef *)first;
    LLVMUseRef other = *(const LLVMUseRef *)second;

    if (use_block(one) != use_block(other))
        return flow_node(flow, use_block(one)) < flow_node(flow, use_block(other)) ? -1 : 1;
    return ir_precedes(use_place(other), use_place(one)) -
           ir_precedes(use_place(one), use_place(other));
}

/* Allocas are many, and live from the entry to their uses. So they share the marks of one value
 * that is live everywhere. */
static Walk walk_everywhere(const Coroutine *coroutine)
{
    Walk walk = walk_new(coroutine);

    walk.value = coroutine->function;
    for (guint node = 0; node < coroutine->flow->n_blocks; node++)
        mark_live_in(&walk, node);
    mark_resumed(&walk);
    return walk;
}

/* Reads the walk's marks. NULL if the value is never used after a suspend point. */
static Crossing *find_crossing(const Walk *walk, LLVMValueRef value)
{
    const Coroutine *coroutine = walk->coroutine;
    g_autoptr(GPtrArray) uses = g_ptr_array_new();

    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        if (marks_of(walk, use_block(use))->resumed == walk->value &&
            runs_when_resumed(coroutine, use_place(use)))
            g_ptr_array_add(uses, use);
    if (uses->len == 0)
        return NULL;

    g_ptr_array_sort_with_data(uses, compare_uses, coroutine->flow);
    Crossing crossing = {
        .value = value,
        .suspend = marks_of(walk, use_block(uses->pdata[0]))->suspend,
        .uses = g_ptr_array_ref(uses),
        .early = LLVMIsAArgument(value) || !has_frame(coroutine, value),
    };
    return g_memdup2(&crossing, sizeof crossing);
}

static void narrate_crossing(const Coroutine *coroutine, const Crossing *crossing)
{
    LLVMUseRef use = crossing->uses->pdata[0];
    bool is_argument = LLVMIsAArgument(crossing->value);
    LLVMBasicBlockRef home = is_argument ? LLVMGetEntryBasicBlock(coroutine->function)
                                         : LLVMGetInstructionParent(crossing->value);
    LLVMValueRef subjects[] = {crossing->value, crossing->suspend->call, LLVMGetUser(use)};

    narrate(&(Narration){
        .rule = "live-across-suspend",
        .summary = N_("{0} is live across suspend {1}"),
        .why = is_argument
                   ? N_("{0} is an argument, and is used in {4} after suspend {1} in {3}. The "
                        "call that passed it has returned by then, so it must live in the frame.")
                   : N_("{0} is defined in {2}, and is used in {4} after suspend {1} in {3}. No "
                        "register survives a suspend, so it must live in the frame."),
        .words = {say(crossing->value), say_number(crossing->suspend->number), say_block(home),
                  say_block(LLVMGetInstructionParent(crossing->suspend->call)),
                  say_block(LLVMGetInstructionParent(LLVMGetUser(use)))},
        .subjects = subjects + is_argument,
        .n_subjects = G_N_ELEMENTS(subjects) - is_argument,
    });
}

/* Parts get the frame as an argument. The other intrinsics become constants or are deleted. */
static bool needs_no_field(const Coroutine *coroutine, LLVMValueRef value)
{
    return value == coroutine->begin || value == coroutine->id ||
           is_intrinsic(value, "coro.save") || is_intrinsic(value, "coro.size") ||
           is_intrinsic(value, "coro.align");
}

void find_crossings(Coroutine *coroutine)
{
    g_autoptr(GPtrArray) values = list_values(coroutine);
    g_auto(Walk) walk = walk_new(coroutine);
    g_auto(Walk) everywhere = walk_everywhere(coroutine);

    for (guint i = 0; i < values->len; i++) {
        LLVMValueRef value = values->pdata[i];
        bool shares_marks =
            LLVMIsAAllocaInst(value) && is_defined_in(value, coroutine->flow->blocks[0]);

        if (needs_no_field(coroutine, value))
            continue;
        if (!shares_marks) {
            mark_live_range(&walk, value);
            mark_resumed(&walk);
        }

        Crossing *crossing = find_crossing(shares_marks ? &everywhere : &walk, value);
        if (!crossing)
            continue;
        g_ptr_array_add(coroutine->crossings, crossing);
        g_hash_table_insert(coroutine->crossing_of, value, crossing);
        if (!is_local(value)) /* for a local, locals.c follows its memory */
            narrate_crossing(coroutine, crossing);
    }
}

/* The suspend point may be anywhere in its block. */
static bool is_live_at(const Walk *walk, LLVMValueRef suspend)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(suspend);

    if (is_defined_in(walk->value, block) && ir_precedes(suspend, walk->value))
        return false;
    for (LLVMUseRef use = LLVMGetFirstUse(walk->value); use; use = LLVMGetNextUse(use))
        if (use_block(use) == block && ir_precedes(suspend, use_place(use)))
            return true;
    return marks_of(walk, block)->live_out == walk->value;
}

LLVMValueRef find_unstorable_crossing(const Coroutine *coroutine)
{
    g_autoptr(GPtrArray) values = list_values(coroutine);
    g_auto(Walk) walk = walk_new(coroutine);

    for (guint i = 0; i < values->len; i++) {
        LLVMValueRef value = values->pdata[i];
        if (ir_type_has_fixed_size(LLVMTypeOf(value)) || needs_no_field(coroutine, value))
            continue;

        mark_live_range(&walk, value);
        for (guint s = 0; s < coroutine->suspends->len; s++)
            if (is_live_at(&walk, ((const Suspend *)coroutine->suspends->pdata[s])->call))
                return value;
    }
    return NULL;
}
