/* Control flow, frames and calls. The semantics compute all the rest. */
#include "worker/bridge/inspect.h"
#include "worker/meaning/run/calls/calls.h"
#include "worker/meaning/run/claims.h"
#include "worker/meaning/run/walk.h"

enum { DEEPEST_CALL = 4000, MOST_WIDE_BYTES = 64 << 20, MOST_FRAME_LANES = 4 << 20, FEW = 8 };

/* A node's `prepared_edition` holds the run in which it was last checked, or its value cached. */
static guint run_serial;

static void call_body(Frame *frame, const Row *call, const Lane *const *arguments, Lane *result);

/* ---- Values ---- */

static const Lane *evaluate_constant(Runner *runner, Node *node)
{
    guint n_choices = runner->run.n_choices;

    if (node->prepared_edition != run_serial)
        node->cache = world_copy(runner->world, NULL, node->row->type->n_lanes);
    node->prepared_edition = run_serial;
    meaning_constant(&runner->machine, node, node->cache);
    node->slot = runner->run.n_choices != n_choices; /* each use must choose again */
    return node->cache;
}

static inline const Lane *fetch(Frame *frame, Node *node)
{
    if (node->is_constant || node->row->op >= OP_FUNCTION) {
        return node->prepared_edition == run_serial && !node->slot
                   ? node->cache
                   : evaluate_constant(frame->runner, node);
    }
    const Lane *value = &frame->lanes[node->slot];
    if (G_UNLIKELY(!value->poison.width && node->row->type->n_lanes))
        runner_stop(frame->runner, OUTCOME_UNSUPPORTED,
                    N_("a use that comes before its definition"));
    return value;
}

static void copy_value(Lane *to, const Lane *from, const Type *type)
{
    for (guint i = 0; i < type->n_lanes; i++)
        to[i] = from[i];
}

/* Gives each value a slot, and a PHI a second one. The entry block keeps the count. */
static guint number_slots(const Node *function)
{
    Node *entry = function->first_child;
    guint64 count = 0;

    if (entry->prepared_edition == run_serial)
        return entry->slot;
    for (guint i = 0; i < function->row->n_operands; i++) {
        function->row->operands[i]->slot = count;
        count += function->row->operands[i]->row->type->n_lanes;
    }
    for (Node *block = entry; block; block = block->next) {
        for (Node *node = block->first_child; node; node = node->next) {
            const Row *row = node->row;
            node->slot = count;
            count += (guint64)row->type->n_lanes * (row->op == OP_PHI ? 2 : 1);
            /* An alloca that has a lifetime marker starts outside its lifetime. */
            Node *marked = row->op == OP_LIFETIME_START ? row->operands[row->n_operands - 1] : NULL;
            if (marked && marked->row->op == OP_ALLOCA)
                marked->cache = GUINT_TO_POINTER(run_serial);
        }
    }
    entry->prepared_edition = run_serial;
    return entry->slot = MIN(count, MOST_FRAME_LANES) + 1;
}

static inline bool begin_row(Runner *runner, Node *node)
{
    runner->node = node;
    runner->poison_cause = NULL;
    runner->memory->alias_tag = node->row->alias_tag;
    if (G_UNLIKELY(runner->memory->alias_tag_of_call))
        runner->memory->alias_tag =
            hash_mix(runner->memory->alias_tag_of_call, node->row->alias_tag) | 1;
    if (G_UNLIKELY(node->prepared_edition != run_serial)) {
        const char *problem = program_find_problem(node);
        if (problem)
            runner_stop(runner, OUTCOME_UNSUPPORTED, problem);
        node->prepared_edition = run_serial;
        note_doubts(runner, node->row);
    }
    runner->run.fuel_used++;
    return !runner->is_over;
}

static void check_limits(Runner *runner)
{
    runner->run.fuel_used += runner->memory->work;
    runner->memory->work = 0;
    if (runner->run.fuel_used > runner->fuel)
        runner_stop(runner, OUTCOME_LIMIT, N_("It runs for too long."));
    if (runner->memory->is_full || terms_mark() - runner->world->terms_mark > MOST_WIDE_BYTES)
        runner_stop(runner, OUTCOME_LIMIT, N_("It needs too much memory."));
}

/* ---- Calls ---- */

static void check_ending(Runner *runner, Flags flags)
{
    if (runner->is_over && runner->run.outcome == OUTCOME_EXITED && flags & FLAG_WILLRETURN) {
        runner->run.outcome = OUTCOME_UNDEFINED;
        runner->run.reason = N_("A function that has willreturn does not return.");
        runner->run.value = NULL;
    }
    if (runner->is_throwing && flags & FLAG_NOUNWIND)
        runner_stop(runner, OUTCOME_UNDEFINED, N_("A function that has nounwind throws."));
    if (!runner->is_throwing && flags & FLAG_NORETURN)
        runner_stop(runner, OUTCOME_UNDEFINED, N_("A function that has noreturn returns."));
}

static Lane *pass_argument(Runner *runner, const Row *row, guint index, const Row *callee,
                           const Type *type, const Lane *value)
{
    Lane *copy = g_memdup2(value, type->n_lanes * sizeof *value);

    meaning_apply_promises(&runner->machine, promises_of_argument(row, index), type, copy);
    meaning_apply_promises(&runner->machine, promises_of_argument(callee, index), type, copy);
    return copy;
}

static void do_transfer(Runner *runner, const Row *row, const Lane *const *arguments)
{
    guint64 size = runner_decide(runner, arguments[2], N_("The length is poison or undef."));

    for (guint i = 0; size && i < (row->op == OP_MEMSET ? 1 : 2); i++)
        meaning_require_defined(&runner->machine, arguments[i], 1,
                                N_("The address is poison or undef."));
    if (arguments[3]->bits.bits) /* passes split it into volatile accesses */
        runner->run.doubt = "volatile";
    if (row->op == OP_MEMSET)
        memory_set(runner->memory, arguments[0], arguments[1], size);
    else
        memory_copy(runner->memory, arguments[0], arguments[1], size, row->op == OP_MEMMOVE);
}

static const Node *find_target(Runner *runner, const Lane *pointer)
{
    meaning_require_defined(&runner->machine, pointer, 1, N_("The address is poison or undef."));
    runner->run.path_is_chosen |= (pointer->bits.taint & ~TAINT_ADDRESS) != 0;

    const Object *object = memory_find(runner->memory, pointer);
    const Region *region = object ? world_region(runner->world, object->id) : NULL;
    if (!region || pointer->bits.bits != region->base + region->origin)
        runner_stop(runner, OUTCOME_UNDEFINED, N_("Control goes to an address that is not code."));
    return region ? region->node : NULL;
}

static void dispatch(Frame *frame, const Call *call, const Node *callee)
{
    Runner *runner = frame->runner;

    if (callee && callee->first_child) {
        Frame inner = {runner, callee, .depth = frame->depth + 1,
                       .n_lanes_below = frame->n_lanes_below};
        const Call *outer = runner->call;
        runner->call = call;
        call_body(&inner, call->row, call->arguments, call->result);
        runner->call = outer;
    } else if (call_library(call)) {
        return;
    } else if (g_str_has_prefix(call->name, "llvm.")) {
        runner_stop(runner, OUTCOME_UNSUPPORTED, call->name);
    } else {
        call_outside(call);
    }
}

static void do_call(Frame *frame, const Node *node, const Lane *const *operands, Lane *result)
{
    Runner *runner = frame->runner;
    const Row *row = node->row;
    bool has_callee = row->op == OP_CALL || row->op == OP_INVOKE;
    guint n_arguments = row->n_operands - has_callee;
    const Node *callee = has_callee ? find_target(runner, operands[n_arguments]) : NULL;
    const Row *header = callee ? callee->row : NULL;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_full(n_arguments, g_free);

    if (header && header->signature != row->signature)
        runner_stop(runner, OUTCOME_UNSUPPORTED,
                    N_("a call that does not match its callee's type"));
    else if (header && header->calling_convention != row->calling_convention)
        runner_stop(runner, OUTCOME_UNDEFINED, N_("The callee has another calling convention."));
    for (guint i = 0; i < n_arguments; i++)
        g_ptr_array_add(arguments, pass_argument(runner, row, i, header,
                                                 row->operands[i]->row->type, operands[i]));
    if (runner->is_over)
        return;

    Call call = {runner,      row,
                 header,      header ? header->name : "(indirect)",
                 n_arguments, (const Lane *const *)arguments->pdata,
                 result};
    if (has_callee)
        dispatch(frame, &call, callee);
    else
        do_transfer(runner, row, call.arguments);
    runner->node = node;
    check_ending(runner, row->flags | (header ? header->flags : 0));
    if (runner->is_over || runner->is_throwing)
        return;
    meaning_apply_promises(&runner->machine, header ? header->result_promises : NULL, row->type,
                           result);
    meaning_apply_flags(&runner->machine, row, result);
    meaning_apply_promises(&runner->machine, row->result_promises, row->type, result);
}

/* ---- Rows ---- */

static void do_alloca(Runner *runner, const Node *node, const Lane *count, Lane *result)
{
    const Row *row = node->row;
    guint64 size = 0;

    if (!g_uint64_checked_mul(&size, row->inner_type->size,
                              runner_decide(runner, count, N_("The length is poison or undef."))))
        size = G_MAXUINT64;
    *result = memory_allocate(runner->memory, OBJECT_STACK, row->type, size, row->alignment);
    if (node->cache == GUINT_TO_POINTER(run_serial) && !runner->memory->is_full)
        memory_find(runner->memory, result)->is_asleep = true;
}

static void mark_lifetime(Runner *runner, const Lane *pointer, bool ends)
{
    Object *object = pointer->poison.bits ? NULL : memory_find(runner->memory, pointer);

    if (object && object->kind == OBJECT_STACK && object->base == pointer->bits.bits) {
        memory_set_asleep(object, ends);
        runner->memory->work += object->size / 256;
    } else if (object) {
        runner->run.doubt = "llvm.lifetime";
    }
}

static const Node *pick_successor(Runner *runner, const Row *row, const Lane *const *operands)
{
    if (row->op == OP_INDIRECTBR) {
        const Node *target = find_target(runner, operands[0]);
        for (guint i = 0; i < row->n_blocks; i++) {
            if (row->blocks[i] == target)
                return target;
        }
        runner_stop(runner, OUTCOME_UNDEFINED, N_("The address is not of a block that is listed."));
        return NULL;
    }
    if (row->n_operands)
        runner_decide(runner, operands[0], N_("The branch depends on poison or undef."));
    for (guint i = 1; i < row->n_blocks; i++) {
        if (meaning_takes_edge(row, operands[0], i).bits)
            return row->blocks[i];
    }
    return row->blocks[0];
}

/* Returns the block to go to, if any. */
static const Node *execute(Frame *frame, const Node *node, const Lane *const *operands,
                           Lane *returned)
{
    Runner *runner = frame->runner;
    const Row *row = node->row;
    Lane *result = &frame->lanes[node->slot];

    switch (row->op) {
    case OP_ALLOCA:
        do_alloca(runner, node, operands[0], result);
        break;
    case OP_CALL ... OP_MEMSET:
    case OP_INVOKE:
        do_call(frame, node, operands, result);
        return row->op == OP_INVOKE ? row->blocks[runner->is_throwing] : NULL;
    case OP_LANDINGPAD:
        runner->is_throwing = false;
        copy_value(result, world_recall(runner->world, G_MAXUINT64, row->type, &(Promises){0}),
                   row->type);
        break;
    case OP_RESUME:
        runner->is_throwing = true;
        break;
    case OP_LIFETIME_START:
    case OP_LIFETIME_END:
        mark_lifetime(runner, operands[row->n_operands - 1], row->op == OP_LIFETIME_END);
        break;
    case OP_STACKSAVE:
        *result = memory_allocate(runner->memory, OBJECT_STACK, row->type, 0, 1);
        break;
    case OP_STACKRESTORE: {
        guint depth = 0;
        if (g_ptr_array_find(runner->memory->stack, memory_find(runner->memory, operands[0]),
                             &depth))
            memory_unwind_stack(runner->memory, depth + 1);
        break;
    }
    case OP_SCOPE_DECLARATION:
        break;
    case OP_TRAP:
        runner_stop(runner, OUTCOME_EXITED, "llvm.trap");
        break;
    case OP_RET:
        if (row->n_operands)
            copy_value(returned, operands[0], frame->function->row->inner_type);
        if (!frame->depth)
            meaning_apply_promises(&runner->machine, frame->function->row->result_promises,
                                   frame->function->row->inner_type, returned);
        break;
    case OP_BR ... OP_INDIRECTBR:
        return pick_successor(runner, row, operands);
    case OP_UNREACHABLE:
        runner_stop(runner, OUTCOME_UNDEFINED, N_("It reaches unreachable."));
        break;
    case OP_PHI:
        runner_stop(runner, OUTCOME_UNSUPPORTED, N_("a PHI that is not at the top of its block"));
        break;
    default:
        if (row->flags & FLAG_VOLATILE)
            runner_add_event(runner, "(volatile)", row, row->n_operands, operands);
        meaning_compute(&runner->machine, row, operands, result);
    }
    return NULL;
}

/* All of a block's PHIs read before any is written. Returns the first row after them. */
static Node *enter_block(Frame *frame, const Node *block, const Node *from)
{
    Runner *runner = frame->runner;
    Node *end = block->first_child;

    for (; end && end->row->op == OP_PHI && begin_row(runner, end); end = end->next) {
        const Row *row = end->row;
        Lane *incoming = &frame->lanes[end->slot + row->type->n_lanes];
        guint index = 0;
        while (index < row->n_blocks && row->blocks[index] != from)
            index++;
        if (index == row->n_blocks) {
            runner_stop(runner, OUTCOME_UNSUPPORTED, N_("a PHI with no input for the edge taken"));
            break;
        }
        copy_value(incoming, fetch(frame, row->operands[index]), row->type);
        if (!runner->is_over)
            meaning_apply_flags(&runner->machine, row, incoming);
        if (frame->origins)
            frame->origins[incoming - frame->lanes] =
                walk_log(frame, (WalkEntry){end, from}, incoming, &row->operands[index], 1);
    }
    for (const Node *phi = block->first_child; phi != end; phi = phi->next) {
        guint second = phi->slot + phi->row->type->n_lanes;
        copy_value(&frame->lanes[phi->slot], &frame->lanes[second], phi->row->type);
        if (frame->origins)
            frame->origins[phi->slot] = frame->origins[second];
    }
    return end;
}

static const Node *run_row(Frame *frame, const Node *node, Lane *returned)
{
    const Row *row = node->row;
    guint n_operands = row->op == OP_SWITCH ? 1 : row->n_operands;
    const Lane *few[FEW];
    const Lane **operands = n_operands > FEW ? g_new(const Lane *, n_operands) : few;

    for (guint i = 0; i < n_operands; i++)
        operands[i] = fetch(frame, row->operands[i]);

    const Node *target = frame->runner->is_over ? NULL : execute(frame, node, operands, returned);
    if (operands != few)
        g_free(operands);
    if (frame->runner->memory->work || frame->runner->memory->is_full || row->op >= OP_RET)
        check_limits(frame->runner);
    if (frame->origins) {
        int origin =
            walk_log(frame, (WalkEntry){node, .to = frame->runner->is_over ? NULL : target},
                     &frame->lanes[node->slot], row->operands, n_operands);
        if (row->type->n_lanes)
            frame->origins[node->slot] = origin;
    }
    return target;
}

static void run_blocks(Frame *frame, Lane *returned)
{
    Runner *runner = frame->runner;
    const Node *block = frame->function->first_child;
    Node *node = enter_block(frame, block, NULL);

    while (node && begin_row(runner, node)) {
        const Node *target = run_row(frame, node, returned);
        if (node->row->op == OP_RET || runner->is_over || (runner->is_throwing && !target))
            return;
        node = target ? enter_block(frame, target, block) : node->next;
        block = target ?: block;
    }
    runner_stop(runner, OUTCOME_UNSUPPORTED, N_("a block with no terminator"));
}

/* ---- Frames ---- */

static void run_frame(Frame *frame, const Row *call, Lane *result)
{
    Runner *runner = frame->runner;
    Flags flags = frame->function->row->flags | (call ? call->flags : 0);
    bool outer_null_is_valid = runner->machine.null_is_valid;
    guint stack_depth = runner->memory->stack->len;
    Claims claims = claims_begin(frame, call, flags);

    runner->machine.null_is_valid = flags & FLAG_NULL_IS_VALID;
    run_blocks(frame, result);
    if (!runner->is_over)
        claims_check_result(frame, call, result);
    check_ending(runner, flags);
    runner->machine.null_is_valid = outer_null_is_valid;
    claims_end(runner->memory, &claims);
    memory_unwind_stack(runner->memory, stack_depth);
}

/* `call` is NULL for the outermost one. */
static void call_body(Frame *frame, const Row *call, const Lane *const *arguments, Lane *result)
{
    const Row *header = frame->function->row;

    if (frame->function->first_child->prepared_edition != run_serial)
        note_doubts(frame->runner, header);

    guint n_lanes = number_slots(frame->function);
    frame->n_lanes_below += n_lanes;
    if (frame->depth > DEEPEST_CALL || frame->n_lanes_below > MOST_FRAME_LANES) {
        runner_stop(frame->runner, OUTCOME_LIMIT, N_("Its calls are nested too deeply."));
        return;
    }
    frame->runner->memory->work += n_lanes / 64;
    frame->lanes = g_new0(Lane, n_lanes);
    frame->origins = frame->most_walked ? g_new(int, n_lanes) : NULL;
    for (guint i = 0; i < header->n_operands; i++)
        copy_value(&frame->lanes[header->operands[i]->slot], arguments[i],
                   header->operands[i]->row->type);
    run_frame(frame, call, result);
    g_free(frame->origins);
    g_free(frame->lanes);
}

const Run *run_function(World *world, const RunRequest *request)
{
    Runner *runner = runner_new(world, request);
    Run *run = &runner->run;
    const Row *header = request->function->row;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);

    run_serial++;
    world->n_runs++;
    runner->node = request->function;
    if (!request->function->is_present || !request->function->first_child) {
        runner_stop(runner, OUTCOME_UNSUPPORTED, N_("a function with no body"));
        return run;
    }
    run->type = header->inner_type;
    for (guint i = 0; i < header->n_operands; i++)
        g_ptr_array_add(arguments,
                        pass_argument(runner, NULL, i, header, header->operands[i]->row->type,
                                      request->arguments[i]));

    Lane *result = world_copy(world, NULL, run->type->n_lanes);
    call_body(&(Frame){runner, request->function, .most_walked = request->most_walked}, NULL,
              (const Lane *const *)arguments->pdata, result);

    if (!runner->is_over && !runner->is_throwing)
        run->value = result;
    runner_stop(runner, runner->is_throwing ? OUTCOME_THROWN : OUTCOME_RETURNED, NULL);
    run->doubt = run->doubt ?: runner->memory->doubt;
    return run;
}
