#include "analysis/align/body.h"

#include "analysis/align/symbols.h"

enum { PAGE_ITEMS = 256 };

static const IrForm rowless_form;

void body_init(Body *body, const Course *course)
{
    *body = (Body){course, .pages = g_ptr_array_new(), .items = g_ptr_array_new()};
    tree_init(&body->tree);
    for (guint i = 0; i < course->input->len; i++)
        tree_apply(&body->tree, course->input->pdata[i]);
}

void body_clear(Body *body)
{
    tree_clear(&body->tree);
    arena_clear(&body->arena);
    g_ptr_array_unref(body->pages);
    g_ptr_array_unref(body->items);
}

const PhistepStep *body_advance(Body *body)
{
    const PhistepStep *step = body->course->steps->pdata[body->position++];

    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        if (course_has_edit(body->course, edit))
            tree_apply(&body->tree, edit);
    }
    return step;
}

Item *body_find_item(Body *body, PhistepId id)
{
    guint page = id / PAGE_ITEMS;

    if (page >= body->pages->len)
        g_ptr_array_set_size(body->pages, (int)page + 1);
    if (!body->pages->pdata[page])
        body->pages->pdata[page] = arena_new(&body->arena, Item *, PAGE_ITEMS);

    Item **slot = (Item **)body->pages->pdata[page] + id % PAGE_ITEMS;
    if (!*slot) {
        *slot = arena_new(&body->arena, Item, 1);
        (*slot)->form = &rowless_form;
    }
    return *slot;
}

Item *body_read_row(Body *body, const PhistepRow *row)
{
    Item *item = body_find_item(body, row->id);
    if (item->row == row)
        return item;

    Operand *operands = arena_new(&body->arena, Operand, row->n_refs);
    item->row = row;
    item->form = ir_forms_get(body->course->run->forms, row);
    item->operands = operands;
    item->n_operands = row->n_refs;
    item->shape = item->form->shape;
    if (row->level == PHISTEP_LEVEL_FUNCTION)
        item->shape += symbols_hash_targets(body->course->run->keys, row);
    for (guint i = 0; i < row->n_refs; i++) {
        if (row->refs[i].kind == PHISTEP_REF_GLOBAL)
            item->shape += operands[i].key = run_get_key(body->course->run, row->refs[i].id);
        else
            operands[i].item = body_find_item(body, row->refs[i].id);
    }
    return item;
}

/* ---- Listing ---- */

static void list_item(Body *body, Item *item)
{
    item->listing = body->listing;
    g_ptr_array_add(body->items, item);
}

/* Adds the blocks that it leads to to `pending`. */
static Item *list_row(Body *body, const PhistepNode *node, GPtrArray *pending)
{
    Item *item = body_read_row(body, node->row);

    for (guint i = item->n_operands; i-- > 0;) {
        Item *operand = item->operands[i].item;
        if (!operand || body_has(body, operand))
            continue;

        const PhistepNode *target = tree_lookup(&body->tree, node->row->refs[i].id);
        if (!target && !operand->row)
            list_item(body, operand);
        else if (target && target->row->level == PHISTEP_LEVEL_BLOCK &&
                 !(node->row->flags & PHISTEP_ROW_PHI))
            g_ptr_array_add(pending, (gpointer)target);
    }
    list_item(body, item);
    return item;
}

static void list_blocks_from(Body *body, const PhistepNode *first, GPtrArray *pending)
{
    g_ptr_array_add(pending, (gpointer)first);
    while (pending->len > 0) {
        const PhistepNode *node = g_ptr_array_steal_index(pending, pending->len - 1);
        if (body_has(body, body_find_item(body, node->row->id)))
            continue;

        Item *block = list_row(body, node, pending);
        block->last = NULL;
        for (const PhistepNode *child = node->first_child; child; child = child->next) {
            block->last = list_row(body, child, pending);
            block->last->block = block;
        }
    }
}

void body_list(Body *body)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();

    body->listing++;
    g_ptr_array_set_size(body->items, 0);
    for (const PhistepNode *function = body->tree.functions; function; function = function->next) {
        if (function->first_child)
            list_row(body, function, pending);
        for (const PhistepNode *block = function->first_child; block; block = block->next)
            list_blocks_from(body, block, pending);
    }
}

/* ---- The fingerprint ---- */

static guint64 get_hash(const Item *item)
{
    return item->hash;
}

/* A PHI may see a hash of this round or of the last, but which does not depend on any order. */
static void hash_from_operands(GPtrArray *items)
{
    for (guint i = 0; i < items->len; i++) {
        Item *item = items->pdata[i];
        if (item->row && item->row->flags & PHISTEP_ROW_PHI)
            item->context += item_hash_operands(item, get_hash);
    }
    for (guint i = 0; i < items->len; i++) {
        Item *item = items->pdata[i];
        if (item->row && !(item->row->flags & PHISTEP_ROW_PHI))
            item->context += item_hash_operands(item, get_hash);
        if (!item_is_block(item))
            item->hash = ir_hash_mix(item->hash + item->context);
        item->context = 0;
    }
}

static void tell_operands(const Item *item, guint64 hash)
{
    for (guint i = 0; i < item->n_operands; i++) {
        if (item->operands[i].item)
            item->operands[i].item->context += ir_hash_mix(item->form->parts[i] + hash);
    }
}

/* Two allocas, or two arguments, are told apart only by their uses. */
static void hash_from_users(GPtrArray *items)
{
    for (guint i = 0; i < items->len; i++) {
        const Item *item = items->pdata[i];
        if (item->row && item->row->flags & PHISTEP_ROW_PHI)
            tell_operands(item, item->hash);
    }
    for (guint i = items->len; i-- > 0;) {
        const Item *item = items->pdata[i];
        if (item->row && !(item->row->flags & PHISTEP_ROW_PHI))
            tell_operands(item, item->hash + item->context);
    }
}

guint64 body_fingerprint(Body *body)
{
    guint64 place = 0;
    guint n_blocks = 0;
    guint n_writes = 0;
    guint64 sum = 0;

    for (guint i = 0; i < body->items->len; i++) {
        Item *item = body->items->pdata[i];
        if (item_is_block(item)) {
            place = ir_hash_mix(++n_blocks);
            n_writes = 0;
        }
        n_writes += item->form->effect == IR_EFFECT_WRITES;
        item->hash = item->row ? ir_hash_mix(item->shape + 3 * item->form->flags + place +
                                             (item->form->effect ? n_writes : 0))
                               : 0;
        item->context = 0;
    }
    hash_from_operands(body->items);
    hash_from_users(body->items);
    hash_from_operands(body->items);
    hash_from_operands(body->items);
    for (guint i = 0; i < body->items->len; i++)
        sum += get_hash(body->items->pdata[i]);
    return sum;
}
