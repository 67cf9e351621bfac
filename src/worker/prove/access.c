#include "worker/prove/access.h"

#include "worker/prove/rows.h"

Node *access_pointer(const Row *row)
{
    return row->operands[row->op == OP_STORE];
}

guint64 access_size(const Row *row)
{
    return (row->op == OP_STORE ? row->operands[0]->row : row)->type->store_size;
}

static bool restricts_accesses(const Row *header)
{
    static const char *const names[] = {"memory",    "noalias",     "readnone", "readonly",
                                        "writeonly", "initializes", NULL};

    for (guint i = 0; i < header->n_annotations; i++) {
        if (header->annotations[i].place != PLACE_RESULT &&
            g_strv_contains(names, header->annotations[i].name))
            return true;
    }
    return false;
}

/* A barrier may start a scope, or synchronise with another thread. */
static bool may_cover(const Rewrite *rewrite, const Entry *old, const Entry *new)
{
    if (entry_effect(old) != entry_effect(new) || !old->has_meaning ||
        access_pointer(old->row)->row->type != access_pointer(new->row)->row->type ||
        !row_keeps_annotations(old->row, new->row))
        return false;
    /* Such as !invariant.group, which is about the pointer and not its address. */
    if (row_has_bearing(new->row, BEARING_RESTRICTS) &&
        !rewrite_has_twins(rewrite, access_pointer(old->row), access_pointer(new->row)))
        return false;
    return old->limit == new->limit ||
           (new->row->op == OP_LOAD && !row_has_bearing(new->row, BEARING_SCOPE) &&
            body_precedes(rewrite->bodies[OLD], old, new->limit));
}

GPtrArray *access_list_covers(const Rewrite *rewrite, const Entry *new)
{
    GPtrArray *covers = g_ptr_array_new();

    if (new->twin && may_cover(rewrite, new->twin, new))
        g_ptr_array_add(covers, new->twin);
    for (guint i = 0; i < rewrite->lost->len; i++) {
        if (may_cover(rewrite, rewrite->lost->pdata[i], new))
            g_ptr_array_add(covers, rewrite->lost->pdata[i]);
    }
    return covers;
}

static bool is_free(const Body *body, const Row *row)
{
    const Node *root = pointer_root(body, access_pointer(row));

    if (row->n_annotations)
        return false;
    return row->op == OP_STORE ? allocation_is_private(body, root)
                               : root->row->op == OP_ALLOCA || !restricts_accesses(body->header);
}

bool access_needs_cover(const Rewrite *rewrite, const Entry *new)
{
    if (entry_effect(new) != EFFECT_LOAD && entry_effect(new) != EFFECT_STORE)
        return false;

    g_autoptr(GPtrArray) covers = access_list_covers(rewrite, new);
    for (guint i = 0; i < covers->len; i++) {
        const Row *old = ((Entry *)covers->pdata[i])->row;
        if (rewrite_has_twins(rewrite, access_pointer(old), access_pointer(new->row)) &&
            access_size(old) >= access_size(new->row))
            return false;
    }
    return !is_free(rewrite->bodies[NEW], new->row);
}
