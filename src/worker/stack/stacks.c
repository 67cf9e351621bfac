#include "worker/stack/stacks.h"

#include "worker/stack/symbols.h"
#include "worker/worker.h"

#define UNW_LOCAL_ONLY
#include <libunwind.h>

enum { DEEPEST = 28 };

/* The outermost function there, whatever was inlined into it. */
static const Frame *find_holder(gconstpointer return_address)
{
    const Frame *frame = frame_at(return_address);

    while (frame->inlined_into)
        frame = frame->inlined_into;
    return frame;
}

/* A function that ends by jumping to another leaves no frame, but its caller's code names it. */
static const Frame *find_tail_caller(gconstpointer inner, gconstpointer return_address)
{
    static GHashTable *callees; /* by return address */
    const Frame *frame = NULL;

    callees = callees ?: g_hash_table_new(NULL, NULL);
    if (!g_hash_table_lookup_extended(callees, return_address, NULL, (gpointer *)&frame)) {
        const char *callee = symbol_find_callee(return_address);
        frame = callee ? find_holder(callee + 1) : NULL;
        g_hash_table_insert(callees, (gpointer)return_address, (gpointer)frame);
    }
    return frame && frame->kind == FRAME_RULE && frame->name != find_holder(inner)->name ? frame
                                                                                         : NULL;
}

/* Returns how many. The pass manager counts only if the whole pass was inlined into it. */
static guint list_frames(void *const *addresses, int depth, const Frame **frames, guint most)
{
    guint count = 0;

    for (int i = 0; i < depth; i++) {
        const Frame *jumper = i > 0 ? find_tail_caller(addresses[i - 1], addresses[i]) : NULL;
        if (jumper && count + 1 < most)
            frames[count++] = jumper;
        for (const Frame *frame = frame_at(addresses[i]); frame; frame = frame->inlined_into) {
            if (frame->kind != FRAME_HIDDEN && (frame->kind != FRAME_MANAGER || count == 0))
                frames[count++] = frame;
            if (frame->kind == FRAME_MANAGER || count == most)
                return count;
        }
    }
    return count;
}

static const char **list_places(const Frame *const *frames, guint depth)
{
    const char **places = NULL;

    for (guint i = 0; i < depth; i++) {
        if (frames[i]->place) {
            places = places ?: g_new0(const char *, depth);
            places[i] = frames[i]->place;
        }
    }
    return places;
}

static Stack *describe_stack(void *const *addresses, int n_addresses, EventKind event)
{
    const Frame *frames[4 * DEEPEST];
    Stack *stack = g_new0(Stack, 1);
    const Frame *innermost[FRAME_MANAGER + 1] = {NULL};
    const Frame *first_busy = NULL;
    const Frame *bulk = NULL;

    stack->depth = list_frames(addresses, n_addresses, frames, G_N_ELEMENTS(frames));
    stack->frames = g_new(const char *, stack->depth);
    stack->places = list_places(frames, stack->depth);
    for (guint i = 0; i < stack->depth; i++) {
        const Frame *frame = frames[i];
        stack->frames[i] = frame->name;
        innermost[frame->kind] = innermost[frame->kind] ?: frame;
        first_busy = first_busy || frame->kind <= FRAME_HELPER ? first_busy : frame;
        bulk = frame->known->title ? frame : bulk;
        stack->traits |= frame->traits;
    }

    const Frame *exact = bulk ?: innermost[FRAME_RULE] ?: innermost[FRAME_CHORE];
    stack->is_exact = bulk || innermost[FRAME_RULE];
    stack->bulk = bulk ? bulk->known : NULL;
    const Frame *named = exact ?: innermost[FRAME_DRIVER];
    stack->rule = named ? named->rule : NULL;
    stack->may_hide_rule =
        named && !named->place && (named->kind == FRAME_DRIVER || named->traits & DISPATCHES);

    const KnownFunction *inferred =
        first_busy && !bulk ? llvm_names_infer_rule(first_busy->name, event) : NULL;
    if (inferred) {
        stack->rule = inferred->name;
        stack->is_exact = stack->is_inferred = TRUE;
        stack->may_hide_rule = FALSE;
        stack->bulk = inferred->title ? inferred : NULL;
    }
    return stack;
}

/* Everything up to the hook is the recorder's. Returns 0 without a hook. */
static int find_hook(void *const *addresses, int depth)
{
    for (int i = 0; i < depth; i++) {
        if (frame_at(addresses[i])->kind == FRAME_HIDDEN)
            return i;
    }
    return 0;
}

Stack *stack_capture(EventKind event)
{
    static GHashTable *stacks;
    void *addresses[DEEPEST];
    int depth = unw_backtrace(addresses, DEEPEST);
    guint64 hash = event;

    stacks = stacks ?: g_hash_table_new(NULL, NULL);
    for (int i = 0; i < depth; i++)
        hash = hash_mix(hash, (guint64)addresses[i]);

    Stack *stack = g_hash_table_lookup(stacks, GSIZE_TO_POINTER(hash));
    if (!stack) {
        int start = find_hook(addresses, depth);
        stack = describe_stack(addresses + start, depth - start, event);
        g_hash_table_insert(stacks, GSIZE_TO_POINTER(hash), stack);
    }
    return stack;
}

Stack *stack_capture_from(gconstpointer return_address, gboolean skips_recorder)
{
    void *addresses[2 * DEEPEST];
    int depth = unw_backtrace(addresses, G_N_ELEMENTS(addresses));
    int start = 0;

    while (start < depth && addresses[start] != return_address)
        start++;
    /* The C library's frames only raise and deliver the signal. */
    int interrupted = start + 1;
    while (start < depth && symbol_is_in_c_library(addresses[start]))
        start++;
    /* Unlike a return address, that of a fault can be a function's very first. */
    if (start == interrupted && start < depth)
        addresses[start] = (char *)addresses[start] + 1;
    start += skips_recorder ? find_hook(addresses + start, depth - start) : 0;
    return describe_stack(addresses + start, depth - start, NO_EVENT);
}

guint stack_number(Stack *stack)
{
    if (stack && !stack->number)
        stack->number = encode_stack(worker.out, stack->frames, stack->places, stack->depth);
    return stack ? stack->number : 0;
}
