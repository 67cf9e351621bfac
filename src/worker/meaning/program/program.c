#include "worker/meaning/program/program.h"

#include "worker/meaning/program/decode.h"

Node program_functions;
Node program_globals;

typedef struct {
    guint n_edits;
    ProgramEdit *edits;
} Step;

static GArray *steps; /* those that have been decoded, from the input on */
static const CapturedEdit *next_edit;
static guint n_applied; /* with the input */

static Node *function_of(Node *node)
{
    while (node && node->parent && node->parent != &program_functions)
        node = node->parent;
    return node && node->parent ? node : NULL;
}

/* With no row, the node goes. */
static void put(Node *node, const Row *row, Node *parent, Node *previous)
{
    if (node->is_present) {
        *(node->previous ? &node->previous->next : &node->parent->first_child) = node->next;
        if (node->next)
            node->next->previous = node->previous;
    }
    node->is_present = row;
    node->row = row ?: node->row;
    node->parent = parent;
    node->previous = previous;
    node->next = NULL;
    if (!row)
        return;

    Node **link = previous ? &previous->next : &parent->first_child;
    node->next = *link;
    *link = node;
    if (node->next)
        node->next->previous = node;
    for (guint i = 0; row->op == OP_FUNCTION && i < row->n_operands; i++)
        row->operands[i]->parent = node;
}

static void apply(const ProgramEdit *edit, bool is_forwards)
{
    if (is_forwards)
        put(edit->node, edit->after, edit->new_parent, edit->new_previous);
    else
        put(edit->node, edit->before, edit->old_parent, edit->old_previous);
    if (edit->function)
        edit->function->edition++;
}

static void decode_and_apply(const CapturedEdit *captured, ProgramEdit *edit)
{
    Node *node = decode_node(captured->id);
    Node *root = captured->level == PHISTEP_LEVEL_FUNCTION ? &program_functions : &program_globals;

    *edit = (ProgramEdit){captured->action, node};
    if (node->is_present) {
        edit->before = node->row;
        edit->old_parent = node->parent;
        edit->old_previous = node->previous;
    }
    if (captured->action != PHISTEP_ACTION_ERASE) {
        edit->after = captured->row ? decode_row(captured->row) : node->row;
        edit->new_parent = captured->parent ? decode_node(captured->parent) : root;
        edit->new_previous = captured->previous ? decode_node(captured->previous) : NULL;
    }
    edit->function = captured->level == PHISTEP_LEVEL_FUNCTION
                         ? node
                         : function_of(edit->new_parent ?: edit->old_parent);
    apply(edit, true);
}

static void decode_step(void)
{
    Step step = {0};

    for (const CapturedEdit *edit = next_edit; edit && edit->step == steps->len; edit = edit->next)
        step.n_edits++;
    step.edits = g_new(ProgramEdit, step.n_edits);
    for (guint i = 0; i < step.n_edits; i++, next_edit = next_edit->next)
        decode_and_apply(next_edit, &step.edits[i]);
    g_array_append_val(steps, step);
}

void program_seek(guint step)
{
    if (!steps) {
        steps = g_array_new(FALSE, FALSE, sizeof(Step));
        next_edit = capture_first_edit();
    }
    for (; n_applied <= step; n_applied++) {
        if (n_applied == steps->len) {
            decode_step();
            continue;
        }
        const Step *known = &g_array_index(steps, Step, n_applied);
        for (guint i = 0; i < known->n_edits; i++)
            apply(&known->edits[i], true);
    }
    while (n_applied > step + 1) {
        const Step *known = &g_array_index(steps, Step, --n_applied);
        for (guint i = known->n_edits; i-- > 0;)
            apply(&known->edits[i], false);
    }
}

guint program_step(void)
{
    return MAX(n_applied, 1) - 1;
}

const ProgramEdit *program_edits(guint step, guint *n_edits)
{
    if (!steps || step >= steps->len) {
        guint present = program_step();
        program_seek(MAX(step, program_count_steps())); /* or each step would cost a trip */
        program_seek(present);
    }
    *n_edits = g_array_index(steps, Step, step).n_edits;
    return g_array_index(steps, Step, step).edits;
}

static Node *find_child(const Node *parent, const char *name)
{
    Node *child = parent->first_child;

    while (child && g_strcmp0(child->row->name, name) != 0)
        child = child->next;
    return child;
}

Node *program_find_function(const char *name)
{
    return find_child(&program_functions, name);
}

Node *program_find_global(const char *name)
{
    Node *global = find_child(&program_globals, name);

    return global && global->row->op == OP_VARIABLE ? global : program_find_function(name);
}
