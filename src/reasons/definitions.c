#include "reasons/definitions.h"

#include "ir/cfg.h"
#include "trace/words.h"

/* Each PHI takes a search of its function. */
enum { MOST_ROWS = 40000 };

typedef struct {
    const PhistepNode *block;
    const PhistepRow *store; /* its last one to the variable */
    guint first_edge;        /* counted from 1, into the list of all edges */
    gboolean is_reached;     /* from its end, a path leads to the PHI with no store on it */
} Block;

typedef struct {
    guint source;
    guint next; /* the next edge into the same block */
} Edge;

/* LLVM names the PHIs of %x as %x.0, %x.1 and so on. */
const Thing *definitions_find_variable(Rewrite *rewrite, const Thing *phi)
{
    const PhistepNode *function = rewrite_find_node(rewrite, rewrite->step->function);
    const char *dot = strrchr(phi->text, '.');
    gsize length = dot ? dot - phi->text : 0;
    gboolean is_quoted = g_str_has_suffix(phi->text, "\"");

    for (const PhistepNode *node =
             function && function->first_child && dot ? function->first_child->first_child : NULL;
         node; node = node->next) {
        guint opcode_length = 0;
        if (node->row->name_length == length + is_quoted &&
            strncmp(node->row->text, phi->text, length) == 0 &&
            g_str_has_prefix(ir_get_opcode(node->row, &opcode_length), "alloca "))
            return thing_of_row(rewrite, node->row, node->parent->row);
    }
    return NULL;
}

static gboolean stores_to(Rewrite *rewrite, const PhistepRow *row, PhistepId variable)
{
    if (row->name_length || row->n_refs == 0 || row->refs[row->n_refs - 1].id != variable)
        return FALSE;

    const IrParts *parts = rewrite_get_parts(rewrite, row);
    return g_str_equal(parts->opcode, "store") && parts->values->len == 2;
}

static void read_blocks(Rewrite *rewrite, PhistepId variable, GArray *blocks, GHashTable *numbers,
                        GArray *edges)
{
    const PhistepNode *function = rewrite_find_node(rewrite, rewrite->step->function);

    for (const PhistepNode *block = function->first_child; block; block = block->next) {
        g_array_append_val(blocks, ((Block){block}));
        g_hash_table_insert(numbers, GUINT_TO_POINTER(block->row->id),
                            GUINT_TO_POINTER(blocks->len));
    }
    for (guint i = 0; i < blocks->len; i++) {
        Block *block = &g_array_index(blocks, Block, i);
        for (const PhistepNode *node = block->block->first_child; node; node = node->next) {
            if (stores_to(rewrite, node->row, variable))
                block->store = node->row;
            for (IrOperand successor = {node->row}; !node->next && ir_next_successor(&successor);) {
                guint number =
                    GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GUINT_TO_POINTER(successor.id)));
                if (!number)
                    continue;
                Block *target = &g_array_index(blocks, Block, number - 1);
                g_array_append_val(edges, ((Edge){i, target->first_edge}));
                target->first_edge = edges->len;
            }
        }
    }
}

static void mark_reaching(GArray *blocks, const GArray *edges, guint start)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(guint));

    g_array_append_val(pending, start);
    for (guint i = 0; i < pending->len; i++) {
        guint next = g_array_index(blocks, Block, g_array_index(pending, guint, i)).first_edge;
        while (next) {
            const Edge *edge = &g_array_index(edges, Edge, next - 1);
            Block *source = &g_array_index(blocks, Block, edge->source);
            if (!source->is_reached && !source->store)
                g_array_append_val(pending, edge->source);
            source->is_reached = TRUE;
            next = edge->next;
        }
    }
}

static gboolean is_too_large(Rewrite *rewrite)
{
    const PhistepNode *node = rewrite_find_node(rewrite, rewrite->step->function);

    for (guint count = 0; node && count < MOST_ROWS; count++)
        node = ir_next_node(node);
    return node != NULL;
}

const Thing *definitions_list_stores(Rewrite *rewrite, const Thing *phi)
{
    const Thing *variable =
        phi->block && !is_too_large(rewrite) ? definitions_find_variable(rewrite, phi) : NULL;
    if (!variable)
        return NULL;

    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    read_blocks(rewrite, variable->id, blocks, numbers, edges);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GUINT_TO_POINTER(phi->block->id)));
    if (!number)
        return NULL;
    mark_reaching(blocks, edges, number - 1);

    GPtrArray *stores = g_ptr_array_new();
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = &g_array_index(blocks, Block, i);
        if (!block->is_reached || !block->store)
            continue;
        const IrValue *value = ir_parts_get_value(rewrite_get_parts(rewrite, block->store), 0);
        /* Translators: a value, and the block in which it is stored. */
        char *text = g_strdup_printf(_("%s stored in %s"), value->text, block->block->row->text);
        Thing *store = (Thing *)thing_of_text(rewrite, text);
        store->id = block->store->id;
        g_ptr_array_add(stores, store);
    }
    if (g_array_index(blocks, Block, 0).is_reached && !g_array_index(blocks, Block, 0).store)
        g_ptr_array_add(stores,
                        (gpointer)thing_of_text(
                            rewrite, g_strdup(_("the undefined value that it starts with"))));
    return thing_of_list(rewrite, stores);
}

static void add_once(GArray *ids, PhistepId id)
{
    for (guint i = 0; i < ids->len; i++) {
        if (g_array_index(ids, PhistepId, i) == id)
            return;
    }
    g_array_append_val(ids, id);
}

void definitions_collect(Rewrite *rewrite, const Thing *phi, GArray *ids)
{
    const IrParts *parts = rewrite_get_parts(rewrite, phi->row);
    const Thing *stores = parts->values->len == 0 ? definitions_list_stores(rewrite, phi) : NULL;

    for (guint i = 0; stores && i < stores->items->len; i++) {
        const Thing *store = stores->items->pdata[i];
        if (store->id)
            g_array_append_val(ids, store->id);
    }
    for (guint i = 0; i < parts->values->len; i += 2) {
        if (rewrite_find_node(rewrite, ir_parts_get_value(parts, i)->id))
            add_once(ids, ir_parts_get_value(parts, i)->id);
    }
}
