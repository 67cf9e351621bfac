/* Where a step ends:
 *
 *   combines           where the combiner visits another node
 *   types              with the hooked call for one result or operand
 *   vectors            where the legalizer turns to the operands of another node
 *   operations         where something is built after the replaced node has lost its users
 *   selection          with the call of the generated matcher; else as for operations
 */
#include "worker/machine/dag/rewrites.h"

#include "ir/dag-syntax.h"
#include "worker/llvm-ir/source-lines.h"
#include "worker/llvm-ir/text/labels.h"
#include "worker/machine/dag/rows.h"
#include "worker/mirror/links.h"
#include "worker/steps/open-step.h"

enum { MOST_LOOKED_BACK = 8, LONGEST_LEAF_NAMED = 48 };

typedef struct {
    DagNode *node; /* NULL once it is deleted */
    Stack *stack;
} Creation;

typedef struct {
    ShownNode *old;
    DagNode *node; /* NULL once it is deleted */
    bool is_legal_form;
} Replacement;

static DagPhase phase;
static DagPhase outer_phase;
static guint call_depth;
static guint next_number;
static GString *leaf_name;

static struct {
    GArray *creations;
    GArray *replacements; /* of first results */
    ShownNode *subject;
    ShownNode *changed;   /* the first that got other operands, or lost the users of a result */
    DagNode *heir;        /* what has taken the users of a later result of `changed` */
    DagNode *former_leaf; /* what the leaf in `leaf_name` has become */
    const char *title;
    Stack *stack; /* of the first replacement or change */
    bool has_edits;
} step;

static Creation *creation_at(guint index)
{
    return &g_array_index(step.creations, Creation, index);
}

static Replacement *replacement_at(guint index)
{
    return &g_array_index(step.replacements, Replacement, index);
}

static const Creation *find_creation(DagNode *node)
{
    for (guint back = 1; node && back <= MIN(step.creations->len, MOST_LOOKED_BACK); back++) {
        if (creation_at(step.creations->len - back)->node == node)
            return creation_at(step.creations->len - back);
    }
    return NULL;
}

/* That of the subject, else the first. */
static const Replacement *find_main_replacement(void)
{
    for (guint i = 0; i < step.replacements->len; i++) {
        if (replacement_at(i)->node && (!step.subject || replacement_at(i)->old == step.subject))
            return replacement_at(i);
    }
    return NULL;
}

/* ---- Titles ---- */

/* "t5 (add)", as the trace has it. */
static void say_old(const ShownNode *shown, GString *word)
{
    const char *text = shown->entity->text ?: "";
    const char *opcode = dag_find_opcode(text);

    g_string_append(g_string_append_len(word, text, (gssize)strcspn(text, ":")), " (");
    g_string_append_c(g_string_append_len(word, opcode, (gssize)dag_measure_opcode(opcode)), ')');
}

static void say_new(DagNode *node, GString *word)
{
    if (!(dag_node_get_traits(node) & DAG_LEAF)) {
        append_number(g_string_append_c(word, 't'), dag_node_get_number(node));
        dag_node_print_operation(dag_graph.dag, node, g_string_append(word, " ("));
        g_string_append_c(word, ')');
    } else if (g_string_append(word, dag_spell_leaf(node))->len > LONGEST_LEAF_NAMED) {
        g_string_append(g_string_truncate(word, LONGEST_LEAF_NAMED), "…");
    }
}

/* A target may replace the node in its own way instead. */
static gboolean has_legal_form(void)
{
    for (guint i = 0; i < step.replacements->len; i++) {
        if (replacement_at(i)->is_legal_form)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_selected(DagNode *node)
{
    return node && dag_node_get_traits(node) & DAG_SELECTED;
}

/* A target's own code may build an instruction, and hand the users a copy of its result. */
static DagNode *find_last_instruction_built(void)
{
    for (guint i = step.creations->len; i-- > 0;) {
        if (is_selected(creation_at(i)->node))
            return creation_at(i)->node;
    }
    return NULL;
}

/* `old`, which is NULL for a leaf, has become `node`. That is NULL, or its own, if nothing has
 * replaced it. */
static const char *choose_title(const ShownNode *old, DagNode *node, GString *word)
{
    if (phase == PHASE_TYPES && old == step.subject && !step.title)
        return N_("Give {0} the legal form of an operand");
    if (step.title && old == step.subject && has_legal_form())
        return step.title;
    if (phase == PHASE_SELECT && is_selected(node) && !(old && old->was_selected)) {
        dag_node_print_operation(dag_graph.dag, node, word);
        return N_("Select {1} for {0}");
    }
    if (old && (!node || node == old->node)) {
        if (phase == PHASE_VECTORS && old == step.subject)
            return N_("Give {0} the legal forms of its operands");
        if (!old->node)
            return N_("Delete {0}");
        return old->is_touched ? N_("Change {0} in place") : N_("Rewire the users of {0}");
    }
    say_new(node, word);
    if (phase > PHASE_COMBINE && phase < PHASE_SELECT)
        return N_("Legalize {0} as {1}");
    return phase == PHASE_COMBINE && find_creation(node) ? N_("Combine {0} into {1}")
                                                         : N_("Replace {0} with {1}");
}

/* Returns the node that the step has made of the one that it is about, or NULL. */
static DagNode *give_title(void)
{
    static GString *words[2];
    static const char *texts[2];
    const Replacement *replacement = find_main_replacement();
    const ShownNode *old = replacement        ? replacement->old
                           : step.former_leaf ? step.subject
                                              : step.subject ?: step.changed;
    DagNode *node = replacement ? replacement->node : old ? old->node : step.former_leaf;

    if (old && !node && old == step.changed)
        node = step.heir;
    if (phase == PHASE_SELECT && old && node != old->node && !is_selected(node))
        node = find_last_instruction_built() ?: node;
    open_step.title = (Phrase){N_("Update the DAG")};
    if (!old && !node)
        return NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        words[i] = g_string_truncate(words[i] ?: g_string_new(NULL), 0);
    if (old) {
        say_old(old, words[0]);
        open_step.source_file = old->source.file;
        open_step.source_line = old->source.line;
    }

    const char *title = choose_title(old, node, words[1]);
    texts[0] = old ? words[0]->str : leaf_name->str;
    texts[1] = words[1]->str;
    open_step.title = (Phrase){title, texts, 1 + (words[1]->len > 0)};
    return node;
}

/* ---- Closing a step ---- */

/* A rule mostly returns what it has built, and leaves the replacing to the loop that called it. */
static Stack *choose_stack(DagNode *result)
{
    const Creation *creation = find_creation(result);

    for (guint i = step.creations->len; !creation && i-- > 0;)
        creation = graph_find(creation_at(i)->node) ? creation_at(i) : NULL;
    return creation && creation->stack ? creation->stack : step.stack;
}

static void show_replacement(const Replacement *replacement)
{
    ShownNode *shown = graph_show_after(replacement->node, replacement->old);

    if (shown == replacement->old)
        return;
    if (shown && (replacement->is_legal_form || phase == PHASE_TYPES))
        graph_add_legal_form(replacement->old, shown);
    replacement->old->is_replaced = true;
    /* Finding a node that exists already can cost it its flags. */
    graph_touch(replacement->node);
    links_note_replacement(replacement->old->entity, shown ? shown->entity : NULL,
                           shown ? NULL : g_strdup(dag_spell_leaf(replacement->node)));
}

static void forget_step(void)
{
    step =
        (typeof(step)){g_array_set_size(step.creations, 0), g_array_set_size(step.replacements, 0)};
}

static void close_step(void)
{
    if (!step.has_edits) {
        forget_step();
        return;
    }

    DagNode *result = give_title();
    for (guint i = 0; i < step.replacements->len; i++) {
        if (replacement_at(i)->node)
            show_replacement(replacement_at(i));
    }
    graph_update(phase == PHASE_SELECT && is_selected(result) ? result : NULL);
    open_step.stack = choose_stack(result);
    forget_step();
    if (!step_joins_next())
        step_close();
}

/* The vector legalizer keeps its results to itself. That is the last such node that it has built,
 * which nothing uses yet. */
static void turn_to_vector_node(DagNode *node)
{
    for (guint i = step.creations->len; step.subject && step.subject->node && i-- > 0;) {
        DagNode *form = creation_at(i)->node;
        if (form && dag_node_is_unused(form) &&
            dag_nodes_have_same_type(form, step.subject->node)) {
            g_array_append_val(step.replacements, ((Replacement){step.subject, form, true}));
            break;
        }
    }
    close_step();
    step.subject = graph_find(node);
}

static gboolean is_over(void)
{
    if (call_depth > 0)
        return FALSE;
    if (phase == PHASE_COMBINE)
        return dag_take_new_visit(dag_graph.dag);

    DagNode *replaced = step.replacements->len > 0 ? replacement_at(0)->old->node : NULL;
    return phase >= PHASE_OPERATIONS && step.has_edits &&
           (!replaced || dag_node_is_unused(replaced));
}

void rewrites_begin_phase(DagPhase next)
{
    step.creations = step.creations ?: g_array_new(FALSE, FALSE, sizeof(Creation));
    step.replacements = step.replacements ?: g_array_new(FALSE, FALSE, sizeof(Replacement));
    if (phase != PHASE_NONE)
        close_step();
    /* Between the other phases nothing happens. */
    if (phase != PHASE_NONE && (phase != PHASE_SELECT || next == PHASE_NONE)) {
        step.changed = graph_scan();
        step.has_edits = true;
        close_step();
        if (open_step.is_joined)
            step_close();
    }
    phase = dag_graph.block ? next : PHASE_NONE;
}

void rewrites_enter(DagNode *subject, DagPhase its_phase, const char *title)
{
    if (phase == PHASE_NONE || call_depth++ > 0)
        return;
    close_step();
    outer_phase = phase;
    phase = its_phase;
    step.subject = graph_find(subject);
    step.title = title;
}

void rewrites_leave(void)
{
    if (phase == PHASE_NONE || --call_depth > 0)
        return;
    close_step();
    phase = outer_phase;
}

/* ---- Events ---- */

void rewrites_restart_numbers(guint first)
{
    next_number = first;
}

/* There the rule is the one that finishes the subject, whatever helps to build its operands. */
static gboolean is_in_matcher(void)
{
    return phase == PHASE_SELECT && call_depth > 0;
}

static void on_created(DagNode *node)
{
    dag_node_set_number(node, next_number++);
    if (phase == PHASE_NONE || (phase != PHASE_COMBINE && dag_node_get_traits(node) & DAG_LEAF))
        return;
    if (is_over())
        close_step();
    g_array_append_val(step.creations,
                       ((Creation){node, is_in_matcher() ? NULL : stack_capture(EVENT_CREATE)}));
}

/* A stand-in can be replaced or deleted within its step. */
static void redirect(DagNode *node, DagNode *successor)
{
    guint count = step.replacements->len;

    step.former_leaf = step.former_leaf == node ? successor : step.former_leaf;
    step.heir = step.heir == node ? successor : step.heir;
    for (guint back = 1; back <= (successor ? MIN(count, MOST_LOOKED_BACK) : count); back++) {
        if (replacement_at(count - back)->node == node)
            replacement_at(count - back)->node = successor;
    }
}

static void add_replacement(DagNode *node, DagNode *successor, bool is_legal_form)
{
    ShownNode *old = graph_find(node);
    const Replacement *last =
        step.replacements->len ? replacement_at(step.replacements->len - 1) : NULL;

    if (!is_legal_form)
        redirect(node, successor);
    /* One of LLVM's ways to replace may call another. */
    if (old && !(last && last->old == old && last->node == successor))
        g_array_append_val(step.replacements, ((Replacement){old, successor, is_legal_form}));
}

static void note_edit(DagNode *node, DagNode *result)
{
    ShownNode *shown = graph_find(node);

    if (result && !shown && !step.former_leaf && dag_node_get_traits(node) & DAG_LEAF) {
        leaf_name = g_string_truncate(leaf_name ?: g_string_new(NULL), 0);
        say_new(node, leaf_name);
        step.former_leaf = result;
    }
    step.has_edits = true;
    step.changed = step.changed ?: shown;
    if (is_in_matcher() ? !step.stack || shown == step.subject
                        : !step.stack && !find_creation(result))
        step.stack = stack_capture(EVENT_CREATE);
}

void rewrites_replace(DagValue from, DagValue to)
{
    if (phase == PHASE_NONE || from.node == to.node)
        return;
    /* A node's results may be replaced one by one. */
    if ((phase == PHASE_COMBINE || step.replacements->len > 0 || step.former_leaf) &&
        (phase == PHASE_COMBINE || !find_creation(to.node)) && is_over())
        close_step();
    graph_touch(NULL);
    if (from.result == 0 && to.node)
        add_replacement(from.node, to.node, false);
    note_edit(from.node, from.result == 0 ? to.node : NULL);
    if (from.result > 0 && !step.heir && step.changed && step.changed->node == from.node &&
        dag_value_is_data(from))
        step.heir = to.node;
}

void rewrites_add_legal_form(DagNode *node, DagNode *form)
{
    if (phase == PHASE_NONE)
        return;
    add_replacement(node, form, true);
    if (graph_find(node))
        note_edit(node, form);
}

void rewrites_change(DagNode *node)
{
    if (phase == PHASE_NONE)
        return;

    gboolean follows_selection = phase == PHASE_SELECT && step.changed &&
                                 step.changed->node != node && is_selected(step.changed->node);
    if ((phase == PHASE_COMBINE || follows_selection) && is_over())
        close_step();
    graph_touch(node);

    /* A constant that is selected gets a row, and its users name that. */
    gboolean is_leaf = phase != PHASE_VECTORS && dag_node_get_traits(node) & DAG_LEAF;
    if (is_leaf)
        dag_node_visit_users(node, graph_touch);
    note_edit(node, is_leaf ? node : NULL);
}

void rewrites_set_all_operands(DagNode *node)
{
    if (phase == PHASE_VECTORS)
        turn_to_vector_node(node);
    rewrites_change(node);
}

static void on_deleted(DagNode *node, DagNode *equivalent)
{
    if (phase == PHASE_NONE) {
        graph_forget(node);
        return;
    }
    if (equivalent)
        add_replacement(node, equivalent, false);
    redirect(node, NULL);
    for (guint i = 0; i < step.creations->len; i++)
        creation_at(i)->node = creation_at(i)->node == node ? NULL : creation_at(i)->node;
    graph_forget(node);
}

void rewrites_delete(DagNode *node)
{
    on_deleted(node, NULL);
}

const DagListener rewrites_listener = {on_created, graph_touch, on_deleted};
