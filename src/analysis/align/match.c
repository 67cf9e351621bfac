#include "analysis/align/match.h"

enum { MOST_ROUNDS = 3, MOST_OPERANDS_SEARCHED = 16 };

typedef struct {
    Body *bodies;
    GPtrArray *free[2];  /* items that had no partner when last looked at, in order */
    GPtrArray *unspread; /* left items whose new partner may lead to more pairs */
} Matcher;

/* The same for both of a pair, and for all that have no partner. */
static guint64 name_pair(const Item *item)
{
    return item && item->partner
               ? ir_hash_mix(MIN(GPOINTER_TO_SIZE(item), GPOINTER_TO_SIZE(item->partner)))
               : 0;
}

static gboolean is_phi(const Item *item)
{
    return item->row && item->row->flags & PHISTEP_ROW_PHI;
}

static int get_level(const Item *item)
{
    return item->row ? item->row->level : -1;
}

/* ---- Pairs lead to pairs ---- */

static gboolean is_free(const Matcher *matcher, guint side, const Item *item)
{
    return body_has(&matcher->bodies[side], item) && !item->partner;
}

static void join(Matcher *matcher, Item *left, Item *right)
{
    if (!is_free(matcher, 0, left) || !is_free(matcher, 1, right) ||
        get_level(left) != get_level(right))
        return;
    left->partner = right;
    right->partner = left;
    g_ptr_array_add(matcher->unspread, left);
}

static void join_if_same_shape(Matcher *matcher, Item *left, Item *right)
{
    if (left && right && left->shape == right->shape)
        join(matcher, left, right);
}

/* 0 where it cannot be told yet. */
static guint64 get_part(const Item *item, guint index)
{
    if (!is_phi(item))
        return item->form->parts[index];
    return item->form->parts[index] || index + 1 == item->n_operands
               ? 0
               : name_pair(item->operands[index + 1].item);
}

static void join_operands(Matcher *matcher, const Item *left, const Item *right)
{
    for (guint i = 0; i < left->n_operands; i++) {
        Item *operand = left->operands[i].item;
        guint64 part = is_free(matcher, 0, operand) ? get_part(left, i) : 0;
        guint n_tried = MIN(right->n_operands, MOST_OPERANDS_SEARCHED);

        for (guint tried = 0; part && tried < n_tried && !operand->partner; tried++) {
            guint j = (i + tried) % right->n_operands;
            if (get_part(right, j) == part)
                join_if_same_shape(matcher, operand, right->operands[j].item);
        }
    }
}

static void spread(Matcher *matcher)
{
    for (guint i = 0; i < matcher->unspread->len; i++) {
        const Item *left = matcher->unspread->pdata[i];

        join_operands(matcher, left, left->partner);
        if (item_is_block(left))
            join_if_same_shape(matcher, left->last, left->partner->last);
        else if (left->block && left->form->effect)
            join(matcher, left->block, left->partner->block);
    }
    g_ptr_array_set_size(matcher->unspread, 0);
}

/* ---- Pairs by a key ---- */

/* 0 keeps the item out. */
typedef guint64 (*KeyFunc)(const Item *item);

/* The free items of each side that have one key, as chains of indices from 1. */
typedef struct {
    guint64 key;
    guint first[2];
} Bucket;

/* Its own, else an empty one. This is the hot loop of a match, for which a GHashTable is too slow.
 */
static Bucket *find_bucket(Bucket *buckets, gsize mask, guint64 key)
{
    gsize place = (ir_hash_mix(key) >> 32) & mask;

    while (buckets[place].key && buckets[place].key != key)
        place = (place + 1) & mask;
    return &buckets[place];
}

static void drop_paired(GPtrArray *items)
{
    guint n_kept = 0;

    for (guint i = 0; i < items->len; i++) {
        if (!((Item *)items->pdata[i])->partner)
            items->pdata[n_kept++] = items->pdata[i];
    }
    g_ptr_array_set_size(items, (int)n_kept);
}

typedef enum { ONLY_UNIQUE, IN_ORDER } Choice;

/* Returns whether it found any. */
static gboolean join_by(Matcher *matcher, KeyFunc get_key, Choice choice)
{
    guint n_free = matcher->free[0]->len;
    if (n_free == 0 || matcher->free[1]->len == 0)
        return FALSE;

    gsize mask = ((gsize)2 << g_bit_storage(n_free)) - 1;
    g_autofree Bucket *buckets = g_new0(Bucket, mask + 1);
    g_autofree guint *left_links = g_new(guint, n_free + 1);
    g_autofree guint *right_links = g_new(guint, matcher->free[1]->len + 1);
    g_autofree Bucket **homes = g_new0(Bucket *, n_free + 1);
    guint *links[] = {left_links, right_links};

    for (guint side = 0; side < 2; side++) {
        for (guint i = matcher->free[side]->len; i > 0; i--) {
            guint64 key = get_key(matcher->free[side]->pdata[i - 1]);
            Bucket *bucket = find_bucket(buckets, mask, key);
            if (!key || (side && !bucket->key))
                continue;
            bucket->key = key;
            links[side][i] = bucket->first[side];
            bucket->first[side] = i;
            if (!side)
                homes[i] = bucket;
        }
    }
    for (guint i = 1; i <= n_free; i++) {
        guint j = homes[i] ? homes[i]->first[1] : 0;
        if (j && (choice == IN_ORDER ||
                  (homes[i]->first[0] == i && !left_links[i] && !right_links[j]))) {
            join(matcher, matcher->free[0]->pdata[i - 1], matcher->free[1]->pdata[j - 1]);
            homes[i]->first[1] = right_links[j];
        }
    }
    spread(matcher);
    drop_paired(matcher->free[0]);
    drop_paired(matcher->free[1]);
    return matcher->free[0]->len < n_free;
}

static guint64 by_identity(const Item *item)
{
    return item->identity;
}

static guint64 by_hash(const Item *item)
{
    return item->hash;
}

static guint64 in_paired_block(const Item *item, guint64 key)
{
    return item->block && item->block->partner ? key + name_pair(item->block) : 0;
}

static guint64 by_expression(const Item *item)
{
    return item->block && item->form->kind != IR_KIND_PLUMBING ? item->hash : 0;
}

static guint64 by_hash_in_block(const Item *item)
{
    return in_paired_block(item, item->hash);
}

static guint64 by_shape_in_block(const Item *item)
{
    return in_paired_block(item, item->shape);
}

static guint64 by_context(const Item *item)
{
    return item->context;
}

static guint64 by_opcode_in_block(const Item *item)
{
    return in_paired_block(item, item->form->opcode);
}

static guint64 name_tree(const Item *item)
{
    return name_pair(item) ?: item->hash;
}

static guint64 name_root(const Item *item)
{
    return name_pair(item) ?: item->shape;
}

/* Hashes each free row's expression down to rows that have a partner. */
static void hash_free_items(const Matcher *matcher)
{
    for (guint side = 0; side < 2; side++) {
        const GPtrArray *items = matcher->free[side];

        for (guint i = 0; i < items->len; i++)
            ((Item *)items->pdata[i])->hash = ((Item *)items->pdata[i])->shape;
        for (guint i = 0; i < items->len; i++) {
            Item *item = items->pdata[i];
            if (!item->row || item_is_block(item))
                continue;
            item->hash += is_phi(item) ? item_hash_operands(item, name_root)
                                       : item_hash_operands(item, name_tree);
        }
    }
}

/* Gives each free value a hash of its users that have a partner. */
static void hash_users(const Matcher *matcher)
{
    for (guint side = 0; side < 2; side++) {
        const GPtrArray *items = matcher->bodies[side].items;

        for (guint i = 0; i < matcher->free[side]->len; i++)
            ((Item *)matcher->free[side]->pdata[i])->context = 0;
        for (guint i = 0; i < items->len; i++) {
            const Item *user = items->pdata[i];
            for (guint j = 0; user->partner && j < user->n_operands; j++) {
                Item *operand = user->operands[j].item;
                if (operand && !operand->partner)
                    operand->context += ir_hash_mix(name_pair(user) + get_part(user, j));
            }
        }
    }
}

/* The last rows decide, since a block that is split or merged keeps its successors. */
static void join_blocks_of_pairs(Matcher *matcher)
{
    const GPtrArray *items = matcher->bodies[0].items;

    for (guint i = items->len; i-- > 0;) {
        const Item *left = items->pdata[i];
        if (left->partner && left->block && !left->block->partner)
            join(matcher, left->block, left->partner->block);
    }
}

/* From the surest evidence to the weakest. */
static void join_by_structure(Matcher *matcher)
{
    gboolean has_found = TRUE;

    for (guint round = 0; has_found && round < MOST_ROUNDS; round++) {
        hash_free_items(matcher);
        has_found = join_by(matcher, by_hash_in_block, IN_ORDER);
        has_found |= join_by(matcher, by_expression, ONLY_UNIQUE);
    }
    join_by(matcher, by_identity, ONLY_UNIQUE);
    if (matcher->free[0]->len == 0 || matcher->free[1]->len == 0)
        return;
    join_blocks_of_pairs(matcher);
    hash_users(matcher);
    join_by(matcher, by_context, ONLY_UNIQUE);
    hash_free_items(matcher);
    join_by(matcher, by_hash_in_block, IN_ORDER);
    join_by(matcher, by_shape_in_block, IN_ORDER);
    join_by(matcher, by_opcode_in_block, ONLY_UNIQUE);
}

/* ---- Judging pairs ---- */

static gboolean computes_alike(const Item *item)
{
    return item->shape == item->partner->shape &&
           item_hash_operands(item, name_pair) == item_hash_operands(item->partner, name_pair);
}

static gboolean stands_alike(const Item *item)
{
    return !item->block || (item->block->partner && item->block->partner == item->partner->block);
}

/* Leaves in the `context` of each load and store the last write before it that both sides have. */
static void find_order(const Body *body)
{
    guint64 last_write = 0;

    for (guint i = 0; i < body->items->len; i++) {
        Item *item = body->items->pdata[i];
        item->context = item->form->effect ? last_write : 0;
        if (item_is_block(item))
            last_write = 0;
        else if (item->form->effect == IR_EFFECT_WRITES && item->partner && stands_alike(item))
            last_write = name_pair(item);
    }
}

static Unlikeness judge(const Item *item)
{
    if (!item->row)
        return UNLIKE_NOT;
    if (!item->partner || !computes_alike(item) || !stands_alike(item))
        return UNLIKE_IN_SHAPE;
    return item->form->flags != item->partner->form->flags ||
                   item->context != item->partner->context
               ? UNLIKE_IN_DETAIL
               : UNLIKE_NOT;
}

static gboolean judge_all(Body bodies[2])
{
    gboolean differs = FALSE;

    find_order(&bodies[0]);
    find_order(&bodies[1]);
    for (guint side = 0; side < 2; side++) {
        for (guint i = 0; i < bodies[side].items->len; i++) {
            Item *item = bodies[side].items->pdata[i];
            item->unlikeness = side && item->partner ? item->partner->unlikeness : judge(item);
            differs |= item->unlikeness != UNLIKE_NOT;
        }
    }
    return differs;
}

/* ---- A match ---- */

static void list_free(Matcher *matcher, gboolean keeps_pairs)
{
    for (guint side = 0; side < 2; side++) {
        const GPtrArray *items = matcher->bodies[side].items;

        g_ptr_array_set_size(matcher->free[side], 0);
        for (guint i = 0; i < items->len; i++) {
            Item *item = items->pdata[i];
            if (!keeps_pairs || !body_has(&matcher->bodies[!side], item->partner) ||
                item->partner->partner != item)
                item->partner = NULL;
            if (!item->partner)
                g_ptr_array_add(matcher->free[side], item);
        }
    }
}

/* A pass may put an old row to a new use, so a pair that differs must find itself again. */
static void dissolve_misfits(Matcher *matcher)
{
    g_autoptr(GPtrArray) misfits = g_ptr_array_new();
    const GPtrArray *items = matcher->bodies[0].items;

    for (guint i = 0; i < items->len; i++) {
        Item *item = items->pdata[i];
        if (item->partner && item->block && !computes_alike(item))
            g_ptr_array_add(misfits, item);
    }
    for (guint i = 0; i < misfits->len; i++)
        ((Item *)misfits->pdata[i])->partner = NULL;
    list_free(matcher, TRUE);
}

static void join_entries(Matcher *matcher)
{
    for (guint level = PHISTEP_LEVEL_BLOCK; level <= PHISTEP_LEVEL_FUNCTION; level++) {
        Item *first[2] = {NULL, NULL};
        for (guint side = 0; side < 2; side++) {
            const GPtrArray *items = matcher->bodies[side].items;
            for (guint i = 0; !first[side] && i < items->len; i++)
                first[side] = get_level(items->pdata[i]) == (int)level ? items->pdata[i] : NULL;
        }
        join(matcher, first[0], first[1]);
    }
}

static guint64 add_shapes(const Body *body)
{
    guint64 sum = 0;

    for (guint i = 0; i < body->items->len; i++) {
        const Item *item = body->items->pdata[i];
        sum += item->shape + item->form->flags;
    }
    return sum;
}

gboolean match_bodies(Body bodies[2])
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    g_autoptr(GPtrArray) right = g_ptr_array_new();
    g_autoptr(GPtrArray) unspread = g_ptr_array_new();
    Matcher matcher = {bodies, {left, right}, unspread};

    body_list(&bodies[0]);
    body_list(&bodies[1]);
    if (add_shapes(&bodies[0]) == add_shapes(&bodies[1]) &&
        body_fingerprint(&bodies[0]) == body_fingerprint(&bodies[1])) {
        list_free(&matcher, FALSE);
        join_by(&matcher, by_hash, IN_ORDER);
        for (guint side = 0; side < 2; side++) {
            for (guint i = 0; i < bodies[side].items->len; i++)
                ((Item *)bodies[side].items->pdata[i])->unlikeness = UNLIKE_NOT;
        }
        return FALSE;
    }
    list_free(&matcher, TRUE);
    join_entries(&matcher);
    join_by(&matcher, by_identity, ONLY_UNIQUE);
    g_ptr_array_set_size(unspread, 0);
    dissolve_misfits(&matcher);
    join_by_structure(&matcher);
    return judge_all(bodies);
}
