/* Which locals must live in the frame.
 *
 * An alloca is an address, and it is what the memory holds that has to survive. So each path
 * through the coroutine is followed with a small state machine, which every touch of the local
 * moves on, and every suspend point too. The local goes into the frame if some path ends in
 * FRAME.
 */
#include "passes/coro-split/phases.h"

#include <string.h>

typedef enum {
    READ,
    WRITE_PART,
    WRITE_ALL,
    ESCAPE, /* its address goes where it cannot be followed */
    LIFETIME_START,
    LIFETIME_END,
    SUSPEND,
    N_EVENTS,
} Event;

typedef enum {
    EMPTY,
    FILLED,
    CARRIED, /* it was filled before a suspend point */
    ESCAPED, /* any code may use it, at any time */
    EXPIRED, /* its lifetime ended after it escaped; the next one must have the same address */
    AWAITED, /* it expired before a suspend point */
    N_STATES,
    FRAME = N_STATES,
} State;

// clang-format off
static const State transitions[N_STATES][N_EVENTS] = {
    /*           READ     WRITE_PART WRITE_ALL ESCAPE   START    END      SUSPEND */
    [EMPTY]   = {EMPTY,   FILLED,    FILLED,   ESCAPED, EMPTY,   EMPTY,   EMPTY},
    [FILLED]  = {FILLED,  FILLED,    FILLED,   ESCAPED, EMPTY,   EMPTY,   CARRIED},
    [CARRIED] = {FRAME,   CARRIED,   FILLED,   FRAME,   EMPTY,   EMPTY,   CARRIED},
    [ESCAPED] = {ESCAPED, ESCAPED,   ESCAPED,  ESCAPED, ESCAPED, EXPIRED, FRAME},
    [EXPIRED] = {EXPIRED, EXPIRED,   EXPIRED,  EXPIRED, ESCAPED, EXPIRED, AWAITED},
    [AWAITED] = {FRAME,   FRAME,     FRAME,    FRAME,   FRAME,   AWAITED, AWAITED},
};
// clang-format on

typedef struct {
    LLVMValueRef instruction;
    Event event;
} Touch;

/* How far one path has come. */
typedef struct {
    guint node;
    State state;
    const Suspend *suspend; /* the latest that it passed */
    LLVMValueRef cause;     /* the latest touch that changed its state */
} Path;

typedef struct {
    const Coroutine *coroutine;
    LLVMValueRef local;
    GHashTable *touches;     /* block to a GArray of Touch */
    const Crossing *pointer; /* an address within it that is live across a suspend point */
} Local;

static void add_touch(const Local *local, LLVMValueRef instruction, Event event)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
    GArray *touches = g_hash_table_lookup(local->touches, block);

    if (!touches) {
        touches = g_array_new(FALSE, FALSE, sizeof(Touch));
        g_hash_table_insert(local->touches, block, touches);
    }
    g_array_append_vals(touches, &(Touch){instruction, event}, 1);
}

static bool overwrites_all(const Local *local, LLVMValueRef store)
{
    LLVMTargetDataRef target = local->coroutine->target;
    LLVMTypeRef stored = LLVMTypeOf(LLVMGetOperand(store, 0));

    return LLVMGetOperand(store, 1) == local->local && ir_type_has_fixed_size(stored) &&
           LLVMStoreSizeOfType(target, stored) >=
               LLVMStoreSizeOfType(target, local_type(local->local));
}

static void add_use(const Local *local, LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);

    if (LLVMIsALoadInst(user)) {
        add_touch(local, user, READ);
    } else if (LLVMIsAStoreInst(user) && ir_use_index(use) == 1) {
        add_touch(local, user, overwrites_all(local, user) ? WRITE_ALL : WRITE_PART);
    } else if (is_lifetime_marker(user)) {
        add_touch(local, user,
                  is_intrinsic(user, "lifetime.start") ? LIFETIME_START : LIFETIME_END);
    } else if (ir_is_uncaptured_argument(use)) {
        add_touch(local, user, READ);
        add_touch(local, user, WRITE_PART);
    } else {
        add_touch(local, user, ESCAPE);
    }
}

static int compare_touches(gconstpointer first, gconstpointer second)
{
    LLVMValueRef one = ((const Touch *)first)->instruction;
    LLVMValueRef other = ((const Touch *)second)->instruction;
    return ir_precedes(other, one) - ir_precedes(one, other);
}

static void sort_touches(gpointer block, gpointer touches, gpointer unused)
{
    g_array_sort(touches, compare_touches);
}

/* Through the local itself, and through every address that is derived from it. */
static void find_touches(Local *local)
{
    g_autoptr(GPtrArray) addresses = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    g_ptr_array_add(addresses, local->local);
    for (guint next = 0; next < addresses->len; next++) {
        LLVMValueRef address = addresses->pdata[next];

        if (!local->pointer && !LLVMIsAAllocaInst(address))
            local->pointer = g_hash_table_lookup(local->coroutine->crossing_of, address);
        for (LLVMUseRef use = LLVMGetFirstUse(address); use; use = LLVMGetNextUse(use)) {
            if (!derives_address(LLVMGetUser(use)))
                add_use(local, use);
            else if (g_hash_table_add(seen, LLVMGetUser(use)))
                g_ptr_array_add(addresses, LLVMGetUser(use));
        }
    }
    g_hash_table_foreach(local->touches, sort_touches, NULL);
}

static bool was_suspended(State state)
{
    return state == CARRIED || state == AWAITED;
}

static Path run_block(const Local *local, Path path)
{
    GArray *touches =
        g_hash_table_lookup(local->touches, local->coroutine->flow->blocks[path.node]);

    for (guint i = 0; touches && i < touches->len && path.state != FRAME; i++) {
        Touch touch = g_array_index(touches, Touch, i);
        State next = transitions[path.state][touch.event];

        if (was_suspended(path.state) && !runs_when_resumed(local->coroutine, touch.instruction))
            break;
        if (next != path.state)
            path.cause = touch.instruction;
        path.state = next;
    }
    return path;
}

static int compare_paths(gconstpointer first, gconstpointer second)
{
    return (int)((const Path *)first)->node - (int)((const Path *)second)->node;
}

/* Nothing happens to an empty local until it is touched, so paths start there and end once it is
 * empty again. That keeps the work within its lifetime. */
static GArray *start_paths(const Local *local)
{
    GArray *paths = g_array_new(FALSE, FALSE, sizeof(Path));
    GHashTableIter blocks;
    gpointer block;

    if (LLVMIsAArgument(local->local))
        g_array_append_vals(paths, &(Path){.node = 0, .state = FILLED}, 1);
    g_hash_table_iter_init(&blocks, local->touches);
    while (g_hash_table_iter_next(&blocks, &block, NULL))
        g_array_append_vals(paths, &(Path){flow_node(local->coroutine->flow, block), EMPTY}, 1);
    g_array_sort(paths, compare_paths);
    return paths;
}

/* Returns NULL if the stack will do. Otherwise it gives the reason, and the path that shows it. */
static const char *find_surviving_path(const Local *local, Path *found)
{
    const Coroutine *coroutine = local->coroutine;
    const Flow *flow = coroutine->flow;
    g_autofree guint8 *seen = g_new0(guint8, flow->n_blocks); /* a bit for each state */
    g_autoptr(GArray) work = start_paths(local);

    for (guint next = 0; next < work->len; next++) {
        Path path = *found = run_block(local, g_array_index(work, Path, next));
        LLVMBasicBlockRef block = flow->blocks[path.node];
        CfgNodes successors = cfg_graph_successors(flow->graph, path.node);

        if (path.state == FRAME)
            return N_("{0} is in use before suspend {1}, and is needed again in {2} after it. The "
                      "stack is gone by then, so it must live in the frame.");
        for (guint i = 0; path.state != EMPTY && i < successors.count; i++) {
            const Suspend *suspend = suspend_on_edge(coroutine, block, i);

            if (was_suspended(path.state) && !leaves_when_resumed(coroutine, block, i))
                continue;
            *found =
                (Path){successors.nodes[i], suspend ? transitions[path.state][SUSPEND] : path.state,
                       suspend ? suspend : path.suspend, path.cause};
            if (found->state == FRAME)
                return N_("The address of {0} escapes in {2}, so other code may use it during or "
                          "after suspend {1}. It must live in the frame.");
            if (!(seen[found->node] & 1 << found->state))
                g_array_append_val(work, *found);
            seen[found->node] |= 1 << found->state;
        }
    }
    return NULL;
}

static void put_in_frame(Coroutine *coroutine, LLVMValueRef local, Path path, const char *why)
{
    LLVMValueRef subjects[] = {local, path.suspend->call, path.cause};
    bool is_argument = LLVMIsAArgument(local);

    g_ptr_array_add(coroutine->frame_locals, local);
    narrate(&(Narration){
        .rule = "local-across-suspend",
        .summary = N_("The memory of {0} is live across suspend {1}"),
        .why = why,
        .words = {say(local), say_number(path.suspend->number),
                  say_block(LLVMGetInstructionParent(path.cause))},
        .subjects = subjects + is_argument,
        .n_subjects = G_N_ELEMENTS(subjects) - is_argument,
    });
}

static void keep_on_stack(Coroutine *coroutine, LLVMValueRef alloca, const char *why)
{
    if (!g_hash_table_contains(coroutine->crossing_of, alloca))
        return;

    g_ptr_array_add(coroutine->entry_values, alloca);
    narrate(&(Narration){
        .rule = "local-on-stack",
        .summary = N_("{0} stays on the stack"),
        .why = why,
        .words = {say(alloca)},
        .subjects = &alloca,
        .n_subjects = 1,
    });
}

static bool is_pinned_to_stack(const Coroutine *coroutine, LLVMValueRef local)
{
    static const char kind[] = "coro.outside.frame";

    return LLVMIsAAllocaInst(local) &&
           LLVMGetMetadata(local, LLVMGetMDKindIDInContext(coroutine->context, kind, strlen(kind)));
}

static bool receives_exception(LLVMValueRef local)
{
    for (LLVMUseRef use = LLVMGetFirstUse(local); use; use = LLVMGetNextUse(use))
        if (LLVMIsACatchPadInst(LLVMGetUser(use)))
            return true;
    return false;
}

static void place_local(Coroutine *coroutine, LLVMValueRef value)
{
    g_autoptr(GHashTable) touches =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    Local local = {coroutine, value, touches};
    Path path;

    find_touches(&local);
    const char *why = find_surviving_path(&local, &path);
    if (why)
        put_in_frame(coroutine, value, path, why);
    else if (local.pointer)
        put_in_frame(coroutine, value,
                     (Path){.suspend = local.pointer->suspend,
                            .cause = LLVMGetUser(local.pointer->uses->pdata[0])},
                     N_("A pointer into {0} is kept across suspend {1} and used in {2}. It would "
                        "dangle if {0} stayed on the stack."));
    else
        keep_on_stack(coroutine, value,
                      N_("{0} is used after a suspend point, but never for what it held before. "
                         "It needs no field: each part of the coroutine gets its own."));
}

void place_locals(Coroutine *coroutine)
{
    g_autoptr(GPtrArray) values = list_values(coroutine);

    for (guint i = 0; i < values->len; i++) {
        LLVMValueRef value = values->pdata[i];

        if (value == coroutine->promise)
            narrate(&(Narration){
                .rule = "promise",
                .summary = N_("The promise {0} lives in the frame"),
                .why = N_("Callers find the promise from the handle alone. So it always has a "
                          "field: the first after the two function pointers that its alignment "
                          "allows."),
                .words = {say(value)},
                .subjects = &value,
                .n_subjects = 1,
            });
        else if (is_pinned_to_stack(coroutine, value))
            keep_on_stack(coroutine, value,
                          N_("The front end marked {0} with !coro.outside.frame, because it may "
                             "be needed after the frame is freed."));
        else if (LLVMIsAAllocaInst(value) && receives_exception(value))
            keep_on_stack(coroutine, value,
                          N_("A catchpad names {0} as the place for the exception, and the runtime "
                             "can only write that to the stack."));
        else if (is_local(value))
            place_local(coroutine, value);
    }
}
