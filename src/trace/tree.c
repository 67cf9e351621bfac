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
