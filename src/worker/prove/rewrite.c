#include "worker/prove/rewrite.h"

#include "worker/prove/rows.h"
#include "worker/prove/work.h"

static Duty *add_duty(Rewrite *rewrite, DutyKind kind, Entry *entry)
{
    Duty duty = {kind, entry, entry->limit, .successor = CFG_NONE};

    g_array_append_val(rewrite->duties, duty);
    return &g_array_index(rewrite->duties, Duty, rewrite->duties->len - 1);
}

static void pair(Entry *old, Entry *new)
{
    old->twin = new;
    new->twin = old;
}

static guint old_block_of(const Rewrite *rewrite, guint block)
{
    return rewrite->is_whole ? 0
                             : body_find_block(rewrite->bodies[OLD],
                                               body_block(rewrite->bodies[NEW], block)->node);
}

/* ---- Twins ---- */

/* Whether the other side has the row in the same block. */
static bool stays(const Rewrite *rewrite, Side side, const Entry *entry)
{
    const Body *other = rewrite->bodies[!side];
    const Entry *there = rewrite->is_whole ? NULL : body_find(other, entry->node);

    return there && body_block(other, there->block)->node ==
                        body_block(rewrite->bodies[side], entry->block)->node;
}

static bool may_pair(const Rewrite *rewrite, const Entry *old, const Entry *new)
{
    return old->node == new->node || !(stays(rewrite, OLD, old) || stays(rewrite, NEW, new));
}

/* Without its lifetime.start, what is left of them might write to a dead object. */
static bool has_writes_and_lifetime(const Body *body, const Node *root)
{
    bool has[2] = {false, false};

    for (guint i = 0; i < body->entries->len; i++) {
        const Row *row = g_array_index(body->entries, Entry, i).row;
        if (row_destination(row) && pointer_root(body, row_destination(row)) == root)
            has[row->op >= OP_LIFETIME_START] = true;
    }
    return has[0] && has[1];
}

static bool is_unobservable(const Rewrite *rewrite, const Entry *old)
{
    Node *destination = row_destination(old->row);
    const Node *root = destination ? pointer_root(rewrite->bodies[OLD], destination) : NULL;

    return root && !stays(rewrite, OLD, old) && allocation_is_unread(rewrite->bodies[OLD], root) &&
           allocation_is_unread(rewrite->bodies[NEW], root) &&
           !(old->row->op == OP_LIFETIME_START &&
             has_writes_and_lifetime(rewrite->bodies[NEW], root));
}

static bool is_branch(const Row *row)
{
    return row->op == OP_BR || row->op == OP_SWITCH;
}

static bool has_same_blocks(const Row *old, const Row *new)
{
    return old->n_blocks == new->n_blocks &&
           (!old->n_blocks || !memcmp(old->blocks, new->blocks, old->n_blocks * sizeof(Node *)));
}

static guint64 allocated_size(const Row *row)
{
    const Row *count = row->operands[0]->row;

    return count->op == OP_NUMBER && count->number.width <= 64 && count->number.bits <= G_MAXUINT32
               ? count->number.bits * row->inner_type->size
               : 0;
}

static bool allocates_alike(const Entry *old, const Entry *new)
{
    return old->row->op == OP_ALLOCA && new->row->op == OP_ALLOCA && old->has_meaning &&
           new->has_meaning && old->row->type == new->row->type && allocated_size(old->row) &&
           allocated_size(old->row) == allocated_size(new->row);
}

static bool barriers_match(const Rewrite *rewrite, const Entry *old, const Entry *new)
{
    if (old->row->op == OP_UNREACHABLE)
        return false;
    if (is_branch(old->row) && is_branch(new->row))
        return true;
    if (!may_pair(rewrite, old, new) ||
        (old->row->op == OP_ALLOCA && new->row->alignment < old->row->alignment))
        return false;
    return allocates_alike(old, new) ||
           (rows_do_alike(old->row, new->row) && has_same_blocks(old->row, new->row) &&
            (!row_callee(old->row) || !row_callee(new->row) ||
             row_callee(old->row) == row_callee(new->row)));
}

static Entry *next_with(Entry *entry, const Entry *end, Effect effect)
{
    while (entry < end && (entry->is_ignored || entry_effect(entry) != effect))
        entry++;
    return entry;
}

static void count_stores(Entry *entry, Entry *end, Entry *limit)
{
    for (guint n_stores = 0; entry <= end; entry++) {
        entry->n_stores = n_stores;
        entry->limit = limit;
        n_stores += entry_effect(entry) == EFFECT_STORE && !entry->is_ignored;
    }
}

/* Either all of a stretch's stores are twins, or none. */
static bool pair_stores(const Rewrite *rewrite, Entry *const *first, Entry *const *end,
                        bool commits)
{
    Entry *old = first[OLD];
    Entry *new = first[NEW];

    for (;; old++, new++) {
        old = next_with(old, end[OLD], EFFECT_STORE);
        new = next_with(new, end[NEW], EFFECT_STORE);
        if (old == end[OLD] || new == end[NEW])
            return old == end[OLD] && new == end[NEW];
        if (!may_pair(rewrite, old, new) || !rows_do_alike(old->row, new->row))
            return false;
        if (commits)
            pair(old, new);
    }
}

static bool align_block(Rewrite *rewrite, const Block *old_block, const Block *new_block)
{
    Entry *first[] = {old_block->first, new_block->first};

    for (Entry *old = old_block->first; old <= old_block->last; old++)
        old->is_ignored = is_unobservable(rewrite, old);
    while (first[NEW] <= new_block->last) {
        Entry *end[] = {next_with(first[OLD], old_block->last, EFFECT_BARRIER),
                        next_with(first[NEW], new_block->last, EFFECT_BARRIER)};
        while (!barriers_match(rewrite, end[OLD], end[NEW]) && row_is_idle(end[OLD]->row) &&
               !stays(rewrite, OLD, end[OLD])) {
            end[OLD]->is_ignored = true;
            end[OLD] = next_with(end[OLD], old_block->last, EFFECT_BARRIER);
        }
        if (!barriers_match(rewrite, end[OLD], end[NEW])) {
            add_duty(rewrite, DUTY_DEAD, end[NEW])->limit = end[OLD];
            return true;
        }
        pair(end[OLD], end[NEW]);
        count_stores(first[OLD], end[OLD], end[OLD]);
        count_stores(first[NEW], end[NEW], end[OLD]);
        if (pair_stores(rewrite, first, end, false))
            pair_stores(rewrite, first, end, true);
        else if (end[OLD]->n_stores == 0 && is_branch(end[OLD]->row))
            return false; /* a store came from another block, which is slow to find out */
        else
            add_duty(rewrite, DUTY_MEMORY, end[NEW]);
        if ((end[OLD] == old_block->last) != (end[NEW] == new_block->last))
            return false;
        first[OLD] = end[OLD] + 1;
        first[NEW] = end[NEW] + 1;
    }
    return true;
}

/* These two plainly change a row's value, so no time is lost before its users are compared. */
static bool skips_offset(const Row *old, const Row *new)
{
    const Node *base = old->op == OP_GEP ? old->operands[0] : NULL;

    return base && base->is_present && base->row->op == OP_GEP &&
           base->row->operands[0] == new->operands[0];
}

static bool is_inverted(const Row *old, const Row *new)
{
    static const guint inverses[] = {
        [LLVMIntEQ] = LLVMIntNE,   [LLVMIntUGT] = LLVMIntULE, [LLVMIntUGE] = LLVMIntULT,
        [LLVMIntSGT] = LLVMIntSLE, [LLVMIntSGE] = LLVMIntSLT, [LLVMIntSLE] = 0,
    };

    if ((old->op != OP_ICMP && old->op != OP_FCMP) || old->operands[0] != new->operands[0] ||
        old->operands[1] != new->operands[1])
        return false;
    return old->op == OP_FCMP ? old->predicate + new->predicate == LLVMRealPredicateTrue
                              : inverses[MIN(old->predicate, new->predicate)] ==
                                    MAX(old->predicate, new->predicate);
}

static void pair_values(Rewrite *rewrite, const Block *block)
{
    for (Entry *new = block->first; new <= block->last; new++) {
        Entry *old = body_find(rewrite->bodies[OLD], new->node);
        if (entry_effect(new) <= EFFECT_LOAD && stays(rewrite, NEW, new) &&
            entry_effect(old) == entry_effect(new) && old->row->type == new->row->type &&
            !g_hash_table_contains(rewrite->split, new->node) &&
            (old->row == new->row ||
             !(is_inverted(old->row, new->row) || skips_offset(old->row, new->row))))
            pair(old, new);
        rewrite->has_rows_apart |= old && !new->twin;
    }
}

/* ---- Duties ---- */

bool rewrite_has_twins(const Rewrite *rewrite, const Node *old, const Node *new)
{
    const Entry *entry = body_find(rewrite->bodies[NEW], new);

    if (entry)
        return entry->twin && entry->twin->node == old;
    return old == new && !(rewrite->is_whole && old->row->op == OP_ARGUMENT);
}

static bool has_twin_operands(const Rewrite *rewrite, const Row *old, const Row *new)
{
    for (guint i = 0; i < new->n_operands; i++) {
        if (!rewrite_has_twins(rewrite, old->operands[i], new->operands[i]))
            return false;
    }
    return true;
}

static bool swaps_operands(const Row *old, const Row *new)
{
    for (guint i = 0; i < new->n_operands; i++) {
        for (guint j = 0; old->operands[i] != new->operands[i] && j < new->n_operands; j++) {
            if (old->operands[j] == new->operands[i] && old->operands[j] != new->operands[j])
                return true;
        }
    }
    return false;
}

static void plan_operands(Rewrite *rewrite, Entry *new)
{
    for (guint i = 0; i < new->row->n_operands; i++) {
        Node *operands[] = {new->twin->row->operands[i], new->row->operands[i]};
        if (!rewrite_has_twins(rewrite, operands[OLD], operands[NEW]))
            memcpy(add_duty(rewrite, DUTY_OPERAND, new)->operands, operands, sizeof operands);
    }
}

static bool plan_phi(Rewrite *rewrite, Entry *new)
{
    const Body *body = rewrite->bodies[NEW];
    CfgNodes predecessors = cfg_graph_predecessors(body->graph, new->block);

    for (guint i = 0; i < predecessors.count; i++) {
        const Block *from = body_block(body, predecessors.nodes[i]);
        if (!body_reaches(body, predecessors.nodes[i]) || !from->last->limit)
            continue;

        Node *old_input = phi_input(new->twin->row, from->node);
        Node *new_input = phi_input(new->row, from->node);
        if (!old_input)
            return false;
        if (!rewrite_has_twins(rewrite, old_input, new_input))
            *add_duty(rewrite, DUTY_OPERAND, new) = (Duty){
                DUTY_OPERAND, new, from->last->limit, {old_input, new_input}, new->twin->block};
    }
    if (!row_claims_no_more(new->twin->row, new->row))
        add_duty(rewrite, DUTY_VALUE, new);
    return true;
}

/* A load reads the same memory as its twin if as many stores, all twins, come before each. */
static bool keeps_its_place(const Entry *new)
{
    const Entry *old = new->twin;

    if (entry_effect(new) != EFFECT_LOAD)
        return old < new->limit;
    if (old->limit != new->limit || old->n_stores != new->n_stores)
        return false;
    if (new->n_stores == 0)
        return true;
    while (entry_effect(new) != EFFECT_STORE)
        new--;
    return new->twin != NULL;
}

static bool plan_barrier(Rewrite *rewrite, Entry *new, bool is_alike)
{
    const Row *old = new->twin->row;

    if (is_branch(old)) {
        if (is_alike && has_same_blocks(old, new->row))
            plan_operands(rewrite, new);
        else
            add_duty(rewrite, DUTY_BRANCH, new);
        return true;
    }
    if (old->op == OP_ALLOCA && allocates_alike(new->twin, new))
        return true;
    if (new->row->flags & ~old->flags & ~FLAG_NOUNWIND || new->row->alignment > old->alignment)
        return false;
    if (!is_alike || !has_twin_operands(rewrite, old, new->row) ||
        (rewrite->is_whole && old->op == OP_RET))
        add_duty(rewrite, DUTY_CALL, new);
    return true;
}

/* Whether a row may carry its annotations where the old side has no such row. */
static bool may_stand_anywhere(const Entry *new)
{
    for (guint i = 0; i < new->row->n_annotations; i++) {
        Bearing bearing = new->row->annotations[i].bearing;
        if (bearing == BEARING_UNKNOWN || bearing == BEARING_RESTRICTS)
            return false;
    }
    return true;
}

static void add_cover(Rewrite *rewrite, Entry *new)
{
    if (entry_effect(new) != EFFECT_NONE)
        add_duty(rewrite, DUTY_COVERED, new);
}

static bool plan_row(Rewrite *rewrite, Entry *new)
{
    /* The operands of a bundle are not at hand, so they must keep their values. */
    if (rewrite->has_rows_apart && row_has_bundle(new->row))
        return false;
    if (!new->twin) {
        if (!new->has_meaning || row_may_be_undefined(new->row))
            add_duty(rewrite, DUTY_DEFINED, new);
        add_cover(rewrite, new);
        return may_stand_anywhere(new);
    }

    const Row *old = new->twin->row;
    if (old != new->row && !(new->has_meaning &&
                             row_keeps_annotations_in(rewrite->bodies[OLD]->header, old, new->row)))
        return false;
    if (old->op == OP_PHI)
        return plan_phi(rewrite, new);

    bool is_alike = rows_do_alike(old, new->row) && row_claims_no_more(old, new->row);
    Effect effect = entry_effect(new);
    if (effect == EFFECT_BARRIER)
        return plan_barrier(rewrite, new, is_alike);

    bool has_moved = effect != EFFECT_STORE && !keeps_its_place(new);
    is_alike = is_alike && !swaps_operands(old, new->row) && !has_moved;
    if (effect == EFFECT_STORE || is_alike) {
        plan_operands(rewrite, new);
    } else {
        add_duty(rewrite, DUTY_VALUE, new);
        add_cover(rewrite, new);
    }
    if (!is_alike && row_may_be_undefined(new->row))
        add_duty(rewrite, DUTY_DEFINED, new);
    return !has_moved || may_stand_anywhere(new);
}

static void clear(Body *body)
{
    for (guint i = 0; i < body->entries->len; i++) {
        Entry *entry = &g_array_index(body->entries, Entry, i);
        entry->twin = entry->limit = NULL;
        entry->is_ignored = false;
    }
    work_done += body->entries->len;
}

static void list_lost(Rewrite *rewrite)
{
    const Body *body = rewrite->bodies[OLD];

    for (guint i = 0; i < body->entries->len; i++) {
        Entry *old = &g_array_index(body->entries, Entry, i);
        if ((!old->twin || old->twin->row != old->row) && body_reaches(body, old->block))
            g_ptr_array_add(rewrite->lost, old);
    }
}

bool rewrite_plan(Rewrite *rewrite)
{
    Body *old = rewrite->bodies[OLD];
    Body *new = rewrite->bodies[NEW];

    g_array_set_size(rewrite->duties, 0);
    g_ptr_array_set_size(rewrite->lost, 0);
    clear(old);
    clear(new);
    if (old_block_of(rewrite, 0) != 0)
        return false;
    for (guint block = 0; block < new->blocks->len; block++) {
        guint old_block = old_block_of(rewrite, block);
        if (!body_reaches(new, block))
            continue;
        if (!body_reaches(old, old_block) ||
            !align_block(rewrite, body_block(old, old_block), body_block(new, block)))
            return false;
        pair_values(rewrite, body_block(new, block));
    }
    list_lost(rewrite);
    for (guint i = 0; i < new->entries->len; i++) {
        Entry *entry = &g_array_index(new->entries, Entry, i);
        if (entry->limit && !plan_row(rewrite, entry))
            return false;
    }
    if (old->header != new->header && body_block(new, 0)->first->limit)
        add_duty(rewrite, DUTY_ARGUMENTS, body_block(new, 0)->first);
    return true;
}
