#include "worker/machine/dag/rows.h"

#include "worker/llvm-ir/source-lines.h"
#include "worker/llvm-ir/text/labels.h"
#include "worker/machine/text/registers.h"

static GString *text;
static GArray *refs;

static void start_text(void)
{
    text = g_string_truncate(text ?: g_string_new(NULL), 0);
    refs = g_array_set_size(refs ?: g_array_new(FALSE, FALSE, sizeof(PhistepRef)), 0);
}

/* LLVM prints the names of symbols as they are. */
static const char *finish_text(void)
{
    for (char *at = text->str; *at; at++) {
        if ((guchar)*at < ' ' || (guchar)*at >= 0x7f)
            *at = '?';
    }
    return text->str;
}

static void add_ref(Entity *entity, gsize start, gsize length, PhistepRefKind kind)
{
    g_array_append_val(refs, ((PhistepRef){entity_id(entity), start, length, kind}));
}

static void print_name(DagNode *node)
{
    append_number(g_string_append_c(text, 't'), dag_node_get_number(node));
}

static void print_block(MirBlock *block)
{
    gsize start = g_string_append_c(text, '<')->len;

    mir_block_print_name(block, text);
    g_string_append_c(text, '>');
    if (mir_block_get_number(block) >= 0)
        add_ref(object_entity(object_new(block, OBJECT_BLOCK)), start, text->len - 1 - start,
                PHISTEP_REF_BLOCK);
}

static void print_leaf(DagNode *leaf)
{
    Entity *global = value_find_recorded(dag_node_get_global(leaf));

    dag_node_print_operation(dag_graph.dag, leaf, text);
    dag_node_print_types(leaf, g_string_append_c(text, ':'));

    gsize start = text->len;
    dag_node_print_details(dag_graph.dag, leaf, text);

    Name name = {text->str + start};
    if (dag_node_get_block(leaf))
        print_block(dag_node_get_block(leaf));
    else if (global && name_next(&name))
        add_ref(global, name.text - text->str, name.length, PHISTEP_REF_GLOBAL);
    else if (dag_node_get_traits(leaf) & DAG_REGISTER && name_next(&name) && name_is_register(name))
        add_ref(name_entity(machine_body_of_block(dag_graph.block), name), name.text - text->str,
                name.length, PHISTEP_REF_VALUE);
}

static void print_operand(DagValue operand)
{
    gsize start = text->len;

    if (dag_node_get_traits(operand.node) & DAG_LEAF) {
        print_leaf(operand.node);
        return;
    }
    print_name(operand.node);

    const ShownNode *shown = graph_find(operand.node);
    if (shown)
        add_ref(shown->entity, start, text->len - start, PHISTEP_REF_VALUE);
    if (operand.result > 0)
        append_number(g_string_append_c(text, ':'), operand.result);
}

const PhistepRow *dag_render_row(ShownNode *shown)
{
    static PhistepRow row;
    DagNode *node = shown->node;
    SourceLine source = source_line_at(dag_node_get_location(node));

    shown->source = source;
    shown->was_selected = dag_node_get_traits(node) & DAG_SELECTED;
    start_text();
    print_name(node);
    row = (PhistepRow){.id = entity_id(shown->entity),
                       .level = PHISTEP_LEVEL_INSTRUCTION,
                       .dialect = DIALECT_DAG,
                       .name_length = text->len,
                       .source_file = source.file,
                       .source_line = source.line};
    dag_node_print_types(node, g_string_append(text, ": "));
    dag_node_print_operation(dag_graph.dag, node, g_string_append(text, " = "));
    dag_node_print_details(dag_graph.dag, node, text);
    for (guint i = 0, count = dag_node_count_operands(node); i < count; i++) {
        g_string_append(text, i ? ", " : " ");
        print_operand(dag_node_get_operand(node, i));
    }
    row.text = finish_text();
    row.refs = (PhistepRef *)refs->data;
    row.n_refs = refs->len;
    return &row;
}

const char *dag_spell_leaf(DagNode *leaf)
{
    start_text();
    print_leaf(leaf);
    return finish_text();
}
