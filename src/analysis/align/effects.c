#include "analysis/align/effects.h"

enum { REACH = 16 };

void effects_init(Effects *effects)
{
    for (guint side = 0; side < 2; side++) {
        effects->effects[side] = g_array_new(FALSE, FALSE, sizeof(Effect));
        effects->deeds[side] = g_array_new(FALSE, FALSE, sizeof(Deed));
        effects->births[side] = g_hash_table_new(NULL, NULL);
    }
}

void effects_clear(Effects *effects)
{
    for (guint side = 0; side < 2; side++) {
        g_array_unref(effects->effects[side]);
        g_array_unref(effects->deeds[side]);
        g_hash_table_unref(effects->births[side]);
    }
}

static guint64 get_identity(const Item *item)
{
    return item->identity;
}

gboolean operand_is_missing(const Operand *operands, guint index, const Operand *others,
                            guint n_others)
{
    /* In a long row it is sought only near its old place. */
    guint first = n_others > 2 * REACH && index > REACH ? index - REACH : 0;

    for (guint i = first; i < MIN(n_others, first + 2 * REACH); i++) {
        const Operand *other = &others[i];
        if (other->item == operands[index].item && other->key == operands[index].key)
            return FALSE;
    }
    return TRUE;
}

/* ---- One side ---- */

/* Only the operands that it gained count, so that two changes to a row may come in either order. */
static guint64 hash_gains(const Effect *effect)
{
    guint64 sum = 0;

    for (guint i = 0; i < effect->n_operands; i++) {
        const Operand *operand = &effect->operands[i];
        if (operand_is_missing(effect->operands, i, effect->old.operands, effect->old.n_operands))
            sum += ir_hash_mix(operand->item ? operand->item->identity : operand->key);
    }
    return sum;
}

static gboolean has_same_operands(const Item *item, const Item *old)
{
    return item->n_operands == old->n_operands &&
           (!item->n_operands ||
            memcmp(item->operands, old->operands, item->n_operands * sizeof(Operand)) == 0);
}

static void read_edit(Body *body, const PhistepEdit *edit, GArray *effects)
{
    Effect effect = {.action = edit->action};

    if (edit->old_row)
        effect.old = *body_read_row(body, edit->old_row);

    Item *item = effect.item = body_read_row(body, phistep_edit_get_row(edit));
    if (item->row->level == PHISTEP_LEVEL_INSTRUCTION)
        item->block = body_find_item(body, edit->to.parent->id);
    effect.operands = item->operands;
    effect.n_operands = edit->new_row ? item->n_operands : 0;
    if (edit->action == PHISTEP_ACTION_CHANGE && item->shape == effect.old.shape &&
        item->form->flags == effect.old.form->flags && has_same_operands(item, &effect.old))
        return;
    if (edit->action == PHISTEP_ACTION_MOVE && !item->form->effect &&
        (!item->block || item->block == effect.old.block))
        return;
    g_array_append_val(effects, effect);
}

/* A new block has nothing to be known by but the old rows that the same step edits. */
static void name_new_rows(Effect *first, const Effect *end, GHashTable *births)
{
    guint64 occasion = 0;

    for (const Effect *effect = first; effect < end; effect++)
        occasion += effect->old.identity;
    for (Effect *effect = first; effect < end; effect++) {
        Item *item = effect->item;
        if (effect->action != PHISTEP_ACTION_INSERT || item->identity)
            continue;

        gsize origin = item->shape + item_hash_operands(item, get_identity) +
                       ir_hash_mix(item->block ? item->block->identity : occasion);
        gsize rank = GPOINTER_TO_SIZE(g_hash_table_lookup(births, GSIZE_TO_POINTER(origin))) + 1;
        g_hash_table_insert(births, GSIZE_TO_POINTER(origin), GSIZE_TO_POINTER(rank));
        item->identity = ir_hash_mix(origin + rank);
    }
}

static void sign(Effect *effect)
{
    const Item *item = effect->item;
    guint64 result = 0;

    if (effect->action == PHISTEP_ACTION_CHANGE) {
        guint64 gains = hash_gains(effect);
        effect->is_minor = !gains && item->shape == effect->old.shape;
        result = (item->shape - effect->old.shape) +
                 3 * (item->form->flags - effect->old.form->flags) +
                 (gains ?: item_hash_operands(item, get_identity));
    } else if (effect->action == PHISTEP_ACTION_INSERT) {
        result = item->form->flags + item_hash_operands(item, get_identity);
    } else if (effect->action == PHISTEP_ACTION_MOVE) {
        result = item->block->identity;
    }
    effect->signature = ir_hash_mix(ir_hash_mix(item->identity + effect->action) + result);
}

/* Rows that only get other operands are judged by what the step makes and takes. */
static gboolean is_minor(const Effect *first, const Effect *end)
{
    guint n_by_kind[2][IR_KIND_ADDRESS + 1] = {0};
    gboolean has_only_minor = TRUE;
    gboolean moves = FALSE;
    gboolean splits_or_merges = FALSE;

    for (const Effect *effect = first; effect < end; effect++) {
        const Item *item = effect->item;
        gboolean is_new = effect->action == PHISTEP_ACTION_INSERT;
        gboolean is_phi = item->row->flags & PHISTEP_ROW_PHI;

        if (effect->action == PHISTEP_ACTION_CHANGE && !is_phi &&
            item->form->kind != IR_KIND_ADDRESS && item->shape != effect->old.shape)
            return FALSE;
        moves |= effect->action == PHISTEP_ACTION_MOVE;
        splits_or_merges |= item_is_block(item);
        has_only_minor &= effect->is_minor || (is_phi && item->shape != effect->old.shape);
        if (is_new || effect->action == PHISTEP_ACTION_ERASE)
            n_by_kind[is_new][is_new && is_phi ? IR_KIND_PLUMBING
                                               : MIN(item->form->kind, IR_KIND_ADDRESS)]++;
    }
    if (n_by_kind[FALSE][IR_KIND_OTHER] || n_by_kind[TRUE][IR_KIND_OTHER] ||
        (moves && !splits_or_merges))
        return FALSE;
    return has_only_minor || n_by_kind[TRUE][IR_KIND_ADDRESS] ||
           (!n_by_kind[FALSE][IR_KIND_ADDRESS] &&
            (n_by_kind[FALSE][IR_KIND_PLUMBING] || n_by_kind[TRUE][IR_KIND_PLUMBING]));
}

static void read_step(Effects *all, guint side, Body *body)
{
    GArray *effects = all->effects[side];
    Deed deed = {body_advance(body), effects->len};

    for (guint i = 0; i < deed.step->n_edits; i++) {
        if (course_has_edit(body->course, &deed.step->edits[i]))
            read_edit(body, &deed.step->edits[i], effects);
    }
    deed.end = effects->len;
    if (deed.end == deed.first)
        return;

    Effect *first = &g_array_index(effects, Effect, deed.first);
    Effect *end = first + (deed.end - deed.first);
    name_new_rows(first, end, all->births[side]);
    for (Effect *effect = first; effect < end; effect++) {
        sign(effect);
        effect->item->editor = deed.step;
        deed.erases |=
            effect->action == PHISTEP_ACTION_ERASE || effect->action == PHISTEP_ACTION_MOVE;
    }
    deed.is_minor = is_minor(first, end);
    g_array_append_val(all->deeds[side], deed);
}

/* ---- Both ---- */

static gpointer name_occasion(const Effect *effect)
{
    return GSIZE_TO_POINTER(effect->item->identity * 4 + effect->action);
}

static void compare_deeds(Effects *all, guint side)
{
    g_autoptr(GHashTable) echoes = g_hash_table_new(NULL, NULL);
    const GArray *others = all->effects[!side];

    for (guint i = 0; all->deeds[side]->len > 0 && i < others->len; i++) {
        const Effect *other = &g_array_index(others, Effect, i);
        g_hash_table_add(echoes, GSIZE_TO_POINTER(other->signature));
        if (other->old.row)
            g_hash_table_add(echoes, name_occasion(other));
    }
    for (guint i = 0; i < all->deeds[side]->len; i++) {
        Deed *deed = &g_array_index(all->deeds[side], Deed, i);
        int balance = 0;
        gboolean has_any = FALSE;

        for (guint j = deed->first; j < deed->end; j++) {
            const Effect *effect = &g_array_index(all->effects[side], Effect, j);
            deed->is_lone |= !g_hash_table_contains(echoes, GSIZE_TO_POINTER(effect->signature));
            if (effect->old.row && (effect->action != PHISTEP_ACTION_CHANGE || !deed->erases)) {
                gboolean is_echoed = g_hash_table_contains(echoes, name_occasion(effect));
                balance += is_echoed ? 1 : -1;
                has_any |= is_echoed;
            }
        }
        deed->is_shared = has_any && balance >= 0;
        all->has_lone |= deed->is_lone;
    }
}

void effects_gather(Effects *effects, Body bodies[2], const VisitPair *pair)
{
    effects->has_lone = FALSE;
    for (guint side = 0; side < 2; side++) {
        g_array_set_size(effects->effects[side], 0);
        g_array_set_size(effects->deeds[side], 0);
        while (bodies[side].position < pair->sides[side].end)
            read_step(effects, side, &bodies[side]);
    }
    compare_deeds(effects, 0);
    compare_deeds(effects, 1);
}
