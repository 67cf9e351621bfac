#include "worker/machine/dag/graph.h"

#include "worker/mirror/links.h"

#define ORDER_GAP (G_GUINT64_CONSTANT(1) << 40)

DagGraph dag_graph;

static const Dialect *dialect;
static GHashTable *shown_nodes; /* by DagNode */
static GPtrArray *touched;
static GPtrArray *doubted;
static ShownNode *root;
static DagNode *root_handle;
static ShownNode *heir;
static guint n_ghosts; /* nodes that LLVM has deleted, and that are still held */

ShownNode *graph_find(DagNode *node)
{
    return node && dag_graph.block ? g_hash_table_lookup(shown_nodes, node) : NULL;
}

/* ---- The order ---- */

static void unlink_node(ShownNode *shown)
{
    *(shown->previous ? &shown->previous->next : &dag_graph.first) = shown->next;
    *(shown->next ? &shown->next->previous : &dag_graph.last) = shown->previous;
}

/* `next` is NULL for the end. */
static void link_before(ShownNode *shown, ShownNode *next)
{
    shown->next = next;
    shown->previous = next ? next->previous : dag_graph.last;
    *(shown->previous ? &shown->previous->next : &dag_graph.first) = shown;
    *(next ? &next->previous : &dag_graph.last) = shown;

    guint64 low = shown->previous ? shown->previous->order : 0;
    shown->order = low + (next ? (next->order - low) / 4 : ORDER_GAP);
    for (ShownNode *at = shown->order <= low ? dag_graph.first : NULL; at; at = at->next)
        at->order = (at->previous ? at->previous->order : 0) + ORDER_GAP;
    if (shown->entity)
        entity_mark(shown->entity, STALE_PLACE);
}

/* ---- Holding ---- */

static void doubt(ShownNode *shown)
{
    if (!shown->is_doubted && shown->n_holders == 0) {
        shown->is_doubted = true;
        g_ptr_array_add(doubted, shown);
    }
}

static ShownNode *hold(ShownNode *shown)
{
    shown->n_holders++;
    return shown;
}

static void release(gpointer shown)
{
    ((ShownNode *)shown)->n_holders--;
    doubt(shown);
}

static void release_operands(ShownNode *shown)
{
    while (shown->n_operands > 0)
        release(shown->operands[--shown->n_operands]);
}

static ShownNode *place_before(DagNode *node, ShownNode *next);

/* Whatever it uses comes to stand before `next`. */
static void take_operands(ShownNode *shown, ShownNode *next)
{
    guint count = dag_node_count_operands(shown->node);

    release_operands(shown);
    shown->operands = g_renew(ShownNode *, shown->operands, count);
    shown->fingerprint = dag_node_fingerprint(shown->node);
    shown->is_being_placed = true;
    for (guint i = 0; i < count; i++) {
        ShownNode *operand = place_before(dag_node_get_operand(shown->node, i).node, next);
        if (operand)
            shown->operands[shown->n_operands++] = hold(operand);
    }
    shown->is_being_placed = false;
}

static ShownNode *place_before(DagNode *node, ShownNode *next)
{
    if (!node || dag_node_get_traits(node) & DAG_LEAF)
        return NULL;

    ShownNode *shown = graph_find(node);
    if (shown && shown->is_being_placed) /* a faulty rewrite has made a cycle */
        return NULL;
    if (shown && (!next || shown->order < next->order))
        return shown;
    if (shown) {
        unlink_node(shown);
    } else {
        shown = g_new0(ShownNode, 1);
        shown->node = node;
        shown->entity =
            entity_new(dialect, object_new(shown, OBJECT_NODE), PHISTEP_LEVEL_INSTRUCTION);
        g_hash_table_insert(shown_nodes, node, shown);
        doubt(shown);
    }
    take_operands(shown, next);
    link_before(shown, next);
    return shown;
}

static void hide(ShownNode *shown)
{
    if (!shown->entity)
        return;
    if (shown->node)
        g_hash_table_remove(shown_nodes, shown->node);
    if (heir == shown)
        heir = NULL;
    if (heir && !shown->is_replaced)
        links_note_replacement(shown->entity, heir->entity, NULL);
    unlink_node(shown);
    release_operands(shown);
    g_slist_free_full(g_steal_pointer(&shown->legal_forms), release);
    shown->entity->object = NULL;
    entity_mark(g_steal_pointer(&shown->entity), STALE_PLACE);
}

static void drop_unheld(void)
{
    while (doubted->len > 0) {
        ShownNode *shown = g_ptr_array_steal_index_fast(doubted, doubted->len - 1);
        if (shown->n_holders > 0) {
            shown->is_doubted = false;
            continue;
        }
        n_ghosts -= !shown->node;
        hide(shown);
        g_free(shown->operands);
        g_free(shown);
    }
}

ShownNode *graph_show_after(DagNode *node, ShownNode *old)
{
    ShownNode *shown = graph_find(node);
    const ShownNode *form = old->legal_forms ? old->legal_forms->data : old;
    ShownNode marker = {0}; /* the row that follows might be an operand */

    if (shown)
        return shown;
    link_before(&marker, form->entity && form->order > old->order ? form->next : old->next);
    shown = place_before(node, &marker);
    unlink_node(&marker);
    return shown;
}

void graph_add_legal_form(ShownNode *old, ShownNode *form)
{
    old->legal_forms = g_slist_prepend(old->legal_forms, hold(form));
}

/* ---- Following LLVM ---- */

static void touch(ShownNode *shown)
{
    if (shown && !shown->is_touched) {
        shown->is_touched = true;
        g_ptr_array_add(touched, shown);
    }
}

/* Finds the root's handle before anything can happen to the root. */
static DagNode *find_root(void)
{
    DagNode *node = dag_get_root(dag_graph.dag);

    if (node || !root)
        root_handle = NULL;
    else if (!root_handle && root->node)
        root_handle = dag_node_find_handle(root->node);
    return root_handle ? dag_node_get_operand(root_handle, 0).node : node;
}

void graph_touch(DagNode *node)
{
    find_root();
    touch(graph_find(node));
}

void graph_forget(DagNode *node)
{
    ShownNode *shown = graph_find(node);

    if (shown) {
        g_hash_table_remove(shown_nodes, g_steal_pointer(&shown->node));
        n_ghosts++;
        touch(shown);
    }
}

ShownNode *graph_scan(void)
{
    ShownNode *first = NULL;

    find_root();
    for (ShownNode *shown = dag_graph.last; shown; shown = shown->previous) {
        if (shown->node && shown->fingerprint != dag_node_fingerprint(shown->node))
            touch(first = shown);
    }
    return first;
}

static void follow_touched(DagNode *heir_node)
{
    DagNode *root_node = find_root();

    for (guint i = 0; i < touched->len; i++) {
        ShownNode *shown = touched->pdata[i];
        guint n_named = shown->n_operands; /* a leaf gets a name when it is selected */
        if (shown->node) {
            take_operands(shown, shown);
            entity_mark(shown->entity, shown->n_operands == n_named ? STALE_MAYBE : STALE_TEXT);
        }
    }
    if (root_node && (!root || root_node != root->node)) {
        g_clear_pointer(&root, release);
        root = place_before(root_node, NULL);
        root = root ? hold(root) : NULL;
    }
    heir = graph_find(heir_node);
    for (guint i = 0; i < touched->len; i++) {
        ShownNode *shown = touched->pdata[i];
        shown->is_touched = false;
        if (!shown->node)
            hide(shown);
    }
    g_ptr_array_set_size(touched, 0);
    drop_unheld();
    heir = NULL;
}

void graph_update(DagNode *heir_node)
{
    static guint n_old_ghosts;

    follow_touched(heir_node);
    /* Unless it was a legal form, a row that holds it has changed unseen. */
    if (n_ghosts > n_old_ghosts && graph_scan())
        follow_touched(NULL);
    n_old_ghosts = n_ghosts;
}

/* The order of their making is that of the IR. */
void graph_begin(MirBlock *block, MirInstr *sequel)
{
    if (!shown_nodes) {
        shown_nodes = g_hash_table_new(NULL, NULL);
        touched = g_ptr_array_new();
        doubted = g_ptr_array_new();
    }
    dialect = machine_body_of_block(block)->function->dialect;
    dag_graph.block = block;
    dag_graph.sequel = sequel;
    for (DagNode *node = NULL; (node = dag_next_node(dag_graph.dag, node));)
        place_before(node, NULL);
}

void graph_end(void)
{
    if (!dag_graph.block)
        return;
    g_ptr_array_set_size(touched, 0);
    g_clear_pointer(&root, release);
    while (dag_graph.first)
        hide(dag_graph.first);
    drop_unheld();
    dag_graph.block = NULL;
}
