#include "trace/tree.h"

enum { PAGE_NODES = 64 };

void tree_init(Tree *tree)
{
    *tree = (Tree){.pages = g_ptr_array_new_with_free_func(g_free)};
}

void tree_clear(Tree *tree)
{
    g_clear_pointer(&tree->pages, g_ptr_array_unref);
}

PhistepNode *tree_lookup(const Tree *tree, PhistepId id)
{
    guint index = id / PAGE_NODES;
    PhistepNode *page = index < tree->pages->len ? tree->pages->pdata[index] : NULL;

    return page && page[id % PAGE_NODES].row ? &page[id % PAGE_NODES] : NULL;
}

PhistepNode *tree_slot(Tree *tree, PhistepId id)
{
    guint index = id / PAGE_NODES;

    if (index >= tree->pages->len)
        g_ptr_array_set_size(tree->pages, index + 1);
    if (!tree->pages->pdata[index])
        tree->pages->pdata[index] = g_new0(PhistepNode, PAGE_NODES);
    return (PhistepNode *)tree->pages->pdata[index] + id % PAGE_NODES;
}

static PhistepNode **incoming_link(Tree *tree, PhistepNode *node)
{
    if (node->previous)
        return &node->previous->next;
    if (node->parent)
        return &node->parent->first_child;
    return node->row->level == PHISTEP_LEVEL_FUNCTION ? &tree->functions : &tree->globals;
}

static void link_node(Tree *tree, PhistepNode *node, PhistepPlace place)
{
    node->parent = place.parent ? tree_lookup(tree, place.parent->id) : NULL;
    node->previous = place.previous ? tree_lookup(tree, place.previous->id) : NULL;

    PhistepNode **link = incoming_link(tree, node);
    node->next = *link;
    *link = node;
    if (node->next)
        node->next->previous = node;
}

static void unlink_node(Tree *tree, PhistepNode *node)
{
    *incoming_link(tree, node) = node->next;
    if (node->next)
        node->next->previous = node->previous;
}

/* Leaves the edit's node with this row in this place, or without a row, gone. */
static void put(Tree *tree, const PhistepEdit *edit, const PhistepRow *row, PhistepPlace place)
{
    PhistepNode *node = tree_slot(tree, phistep_edit_get_row(edit)->id);
    gboolean stays = edit->action == PHISTEP_ACTION_CHANGE;

    if (node->row && !stays)
        unlink_node(tree, node);
    node->row = row;
    if (row && !stays)
        link_node(tree, node, place);
}

void tree_apply(Tree *tree, const PhistepEdit *edit)
{
    put(tree, edit, edit->new_row, edit->to);
}

void tree_undo(Tree *tree, const PhistepEdit *edit)
{
    put(tree, edit, edit->old_row, edit->from);
}

static void copy_node(Tree *tree, const PhistepNode *node)
{
    PhistepNode *copy = tree_slot(tree, node->row->id);

    *copy = (PhistepNode){node->row, node->debug_records};
    link_node(tree, copy,
              (PhistepPlace){node->parent ? node->parent->row : NULL,
                             node->previous ? node->previous->row : NULL});
    for (const PhistepNode *child = node->first_child; child; child = child->next)
        copy_node(tree, child);
}

void tree_copy_function(Tree *tree, const Tree *from, PhistepId function)
{
    const PhistepNode *node = tree_lookup(from, function);

    if (node && node->row->level == PHISTEP_LEVEL_FUNCTION)
        copy_node(tree, node);
}

static gboolean is_empty(const PhistepNode *page)
{
    for (const PhistepNode *node = page; node < page + PAGE_NODES; node++) {
        if (node->row || node->debug_records)
            return FALSE;
    }
    return TRUE;
}

void tree_shrink(Tree *tree)
{
    for (guint i = 0; i < tree->pages->len; i++) {
        if (tree->pages->pdata[i] && is_empty(tree->pages->pdata[i]))
            g_clear_pointer(&tree->pages->pdata[i], g_free);
    }
}

void tree_free_contents(Tree *tree)
{
    for (guint i = 0; i < tree->pages->len; i++) {
        PhistepNode *page = tree->pages->pdata[i];
        for (guint j = 0; page && j < PAGE_NODES; j++) {
            g_free((gpointer)page[j].row);
            g_free((gpointer)page[j].debug_records);
        }
    }
}
