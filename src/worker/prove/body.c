#include "worker/prove/body.h"

#include "worker/meaning/semantics/semantics.h"
#include "worker/prove/work.h"

static guint place_of(const Body *body, const Node *node)
{
    return node->id < body->places->len ? g_array_index(body->places, guint, node->id) : 0;
}

static void set_place(Body *body, const Node *node, guint place)
{
    if (node->id >= body->places->len)
        g_array_set_size(body->places, 2 * node->id + 1);
    g_array_index(body->places, guint, node->id) = place;
}

Entry *body_find(const Body *body, const Node *node)
{
    guint place = place_of(body, node);
    Entry *entry = place < body->entries->len ? &g_array_index(body->entries, Entry, place) : NULL;

    return entry && entry->node == node ? entry : NULL;
}

guint body_find_block(const Body *body, const Node *node)
{
    guint place = place_of(body, node);

    return place < body->blocks->len && body_block(body, place)->node == node ? place : CFG_NONE;
}

bool body_precedes(const Body *body, const Entry *first, const Entry *second)
{
    return first->block == second->block
               ? first < second
               : cfg_dominates(body->dominators, first->block, second->block);
}

guint body_only_predecessor(const Body *body, guint block)
{
    CfgNodes predecessors = cfg_graph_predecessors(body->graph, block);
    guint only = CFG_NONE;

    for (guint i = 0; i < predecessors.count; i++) {
        if (!body_reaches(body, predecessors.nodes[i]) || predecessors.nodes[i] == only)
            continue;
        if (only != CFG_NONE)
            return CFG_NONE;
        only = predecessors.nodes[i];
    }
    return only;
}

Node *phi_input(const Row *phi, const Node *block)
{
    Node *input = NULL;

    for (guint i = 0; i < MIN(phi->n_blocks, phi->n_operands); i++) {
        if (phi->blocks[i] != block)
            continue;
        if (input && input != phi->operands[i])
            return NULL;
        input = phi->operands[i];
    }
    return input;
}

/* ---- Checking ---- */

static bool is_available(const Body *body, const Node *value, const Entry *user)
{
    const Entry *definition = value && !value->is_constant ? body_find(body, value) : NULL;

    if (definition)
        return body_precedes(body, definition, user);
    return value && !is_instruction(value) && value->is_present &&
           (value->row->op != OP_ARGUMENT || value->parent == body->function);
}

static bool is_valid_phi(const Body *body, const Entry *phi)
{
    CfgNodes predecessors = cfg_graph_predecessors(body->graph, phi->block);

    for (guint i = 0; i < predecessors.count; i++) {
        const Block *from = body_block(body, predecessors.nodes[i]);
        const Node *input = phi_input(phi->row, from->node);
        if (body_reaches(body, predecessors.nodes[i]) && input != from->last->node &&
            !(is_available(body, input, from->last) && input->row->type == phi->row->type))
            return false;
    }
    return phi->block != 0 &&
           (phi == body_block(body, phi->block)->first || phi[-1].row->op == OP_PHI);
}

static bool is_valid_block(const Body *body, const Block *block)
{
    if (block->last < block->first ||
        (block->last->row->op < OP_RET && block->last->row->op != OP_UNKNOWN))
        return false;
    for (guint i = 0; i < block->last->row->n_blocks; i++) {
        if (body_find_block(body, block->last->row->blocks[i]) == CFG_NONE)
            return false;
    }
    for (const Entry *entry = block->first; entry <= block->last; entry++) {
        const Row *row = entry->row;
        if (row->op == OP_PHI ? !is_valid_phi(body, entry)
                              : entry < block->last && (row->op >= OP_RET || row->n_blocks))
            return false;
        for (guint i = 0; row->op != OP_PHI && i < row->n_operands; i++) {
            if (!is_available(body, row->operands[i], entry))
                return false;
        }
    }
    return true;
}

/* ---- Taking ---- */

static bool may_take_edge(const Row *row, guint successor)
{
    if ((row->op != OP_BR && row->op != OP_SWITCH) || row->unsupported || row->n_operands == 0 ||
        row->operands[0]->row->op != OP_NUMBER)
        return true;

    Lane condition = lane_of(row->operands[0]->row->number);
    return meaning_takes_edge(row, &condition, successor).bits;
}

static void begin(Body *body, Node *function, const Row *header)
{
    if (!body->entries) {
        body->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
        body->blocks = g_array_new(FALSE, FALSE, sizeof(Block));
        body->places = g_array_new(FALSE, TRUE, sizeof(guint));
    }
    g_array_set_size(body->entries, 0);
    g_array_set_size(body->blocks, 0);
    g_clear_pointer(&body->graph, cfg_graph_free);
    g_clear_pointer(&body->dominators, cfg_dominators_free);
    body->function = function;
    body->header = header;
}

static void add_block(Body *body, Node *node)
{
    set_place(body, node, body->blocks->len);
    g_array_append_val(body->blocks, (Block){node});
}

static void add_entry(Body *body, Entry entry)
{
    entry.block = body->blocks->len - 1;
    set_place(body, entry.node, body->entries->len);
    g_array_append_val(body->entries, entry);
}

/* A node remembers its last version that had one. */
static bool has_meaning(Node *node)
{
    if (node->user != node->row && !program_find_problem(node))
        node->user = (gpointer)node->row;
    return node->user == node->row;
}

static void finish(Body *body)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CfgEdge));
    Entry *entry = (Entry *)body->entries->data;
    const Entry *end = entry + body->entries->len;

    for (guint number = 0; number < body->blocks->len; number++) {
        Block *block = body_block(body, number);
        for (block->first = entry; entry < end && entry->block == number;)
            entry++;
        block->last = entry - 1;

        const Row *last = entry > block->first ? block->last->row : NULL;
        for (guint i = 0; last && last->op != OP_PHI && i < last->n_blocks; i++) {
            CfgEdge edge = {number, body_find_block(body, last->blocks[i])};
            if (edge.to != CFG_NONE && may_take_edge(last, i))
                g_array_append_val(edges, edge);
        }
    }
    body->graph = cfg_graph_new(body->blocks->len, (CfgEdge *)edges->data, edges->len);
    body->dominators = cfg_dominators_new(body->graph);
    work_done += body->entries->len + 4 * body->blocks->len;
}

void body_take(Body *body, Node *function)
{
    begin(body, function, function->row);
    for (Node *block = function->is_present ? function->first_child : NULL; block;
         block = block->next) {
        add_block(body, block);
        for (Node *node = block->first_child; node; node = node->next)
            add_entry(body, (Entry){node, node->row, .has_meaning = has_meaning(node)});
    }
    body->is_valid = body->entries->len > 0;
    if (!body->is_valid)
        return;
    finish(body);
    body->is_valid = cfg_graph_predecessors(body->graph, 0).count == 0;
    for (guint block = 0; body->is_valid && block < body->blocks->len; block++)
        body->is_valid =
            !body_reaches(body, block) || is_valid_block(body, body_block(body, block));
}

void body_take_path(Body *body, const Body *whole, const GArray *path)
{
    const guint *numbers = (const guint *)path->data;

    begin(body, whole->function, whole->header);
    add_block(body, body_block(whole, 0)->node);
    for (guint i = 0; i < path->len; i++) {
        const Block *block = body_block(whole, numbers[i]);
        for (const Entry *entry = block->first; entry <= block->last; entry++) {
            Node *neighbour = NULL;
            if (entry->row->op == OP_PHI)
                neighbour = body_block(whole, numbers[i - 1])->node;
            else if (entry == block->last && i + 1 < path->len)
                neighbour = body_block(whole, numbers[i + 1])->node;
            add_entry(body, (Entry){entry->node, entry->row, 0, entry->has_meaning, neighbour});
        }
    }
    finish(body);
    body->is_valid = true;
}
