#include "worker/machine/dag/selection.h"

#include "worker/llvm-ir/text/labels.h"
#include "worker/machine/dag/rewrites.h"
#include "worker/machine/dag/rows.h"
#include "worker/machine/dialect.h"
#include "worker/machine/rewrite.h"
#include "worker/machine/text/registers.h"
#include "worker/mirror/links.h"
#include "worker/mirror/mentions.h"
#include "worker/mirror/scan.h"
#include "worker/steps/boundaries.h"

static struct {
    MachineBody *body; /* NULL unless a function is being selected */
    DagLowering *lowering;
    LLVMValueRef first_visited; /* for the DAG that is being built */
    LLVMValueRef last_tried;    /* by FastISel, which goes upwards, in the open step */
    LLVMBasicBlockRef opened;   /* the latest block to have lost rows of IR */
    MirInstr *last_emitted;
} selection;

static const Action beginning = {"runOnMachineFunction",
                                 .title = N_("Begin to select instructions for {0}")};
static const Action going_fast = {"FastISel",
                                  .title = N_("Select instructions of {0} with FastISel")};
static const Action building = {"SelectionDAGBuilder", .title = N_("Build the DAG of {0}")};
static const Action emitting = {
    "EmitSchedule", .title = N_("Schedule the nodes of {0}, and emit their instructions")};
static const Action finishing = {"runOnMachineFunction",
                                 .title = N_("Finish the selection of {0}")};

/* Its events of machine IR then need no stacks of their own. */
static void open_titled_step(const Action *action, Entity *subject)
{
    static char *word;

    g_free(word);
    word =
        subject->level == PHISTEP_LEVEL_FUNCTION
            ? g_strdup(entity_label(subject))
            : g_strdup_printf("%%bb.%d", mir_block_get_number(object_get_address(subject->object)));
    open_step.action = action;
    open_step.title = (Phrase){action->title, (const char *const *)&word, 1};
    open_step.stack = open_step.first_stack = stack_capture(EVENT_CREATE);
    open_step.stack_rank = G_MAXUINT;
    open_step.is_bracketed = false;
}

static void close_titled_step(void)
{
    if (open_step.title.text)
        step_close();
}

static Entity *current_block(void)
{
    return object_entity(object_new(dag_lowering_get_block(selection.lowering), OBJECT_BLOCK));
}

/* ---- The rows of IR ---- */

/* A final row is left alone, although its block is no longer one of IR. */
static void set_ir_final(Entity *function, bool is_final)
{
    for (Entity *block = function->first_child; block; block = block->next) {
        for (Entity *row = block->first_child; row; row = row->next) {
            if (row->dialect == function_root.dialect) {
                row->is_final = is_final;
                mentions_set(row, NULL);
            }
        }
    }
}

/* No row may name the register yet. */
static void link_to_register(Entity *value, MirRegister reg)
{
    Entity *holder = register_entity(selection.body, reg);

    entity_id(holder);
    links_note_replacement(value, holder, NULL);
}

/* `builder` may be NULL. */
static void link_value(Entity *value, gconstpointer builder)
{
    DagNode *node = builder ? dag_builder_find_node(builder, value->object) : NULL;
    const ShownNode *shown = LLVMIsAPHINode(value->object) ? NULL : graph_find(node);
    MirRegister reg = shown ? 0 : dag_lowering_find_register(selection.lowering, value->object);

    if (shown)
        links_note_replacement(value, shown->entity, NULL);
    else if (mir_is_virtual(reg))
        link_to_register(value, reg);
    else if (node && dag_node_get_traits(node) & DAG_LEAF)
        links_note_replacement(value, NULL, g_strdup(dag_spell_leaf(node)));
}

/* Returns whether it still had a row. */
static gboolean retire(LLVMValueRef instruction, gconstpointer builder)
{
    Entity *row = value_find_recorded(instruction);

    if (!row || !row->is_final)
        return FALSE;
    row->is_final = false;
    entity_mark(row, STALE_PLACE);
    link_value(row, builder);
    return TRUE;
}

/* The machine block has had its PHIs from the start, and they show from now on. */
static void open_block(LLVMBasicBlockRef block)
{
    if (block == selection.opened)
        return;
    selection.opened = block;
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); LLVMIsAPHINode(at);
         at = LLVMGetNextInstruction(at))
        retire(at, NULL);
    scan_within(current_block(), FALSE);
}

/* Takes the rows from this one down out of their block. */
static void retire_from(LLVMValueRef first, gconstpointer builder)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(first);
    LLVMValueRef above = LLVMGetPreviousInstruction(first);
    const Entity *left = LLVMIsAPHINode(above) ? NULL : value_find_recorded(above);

    dag_graph.ir_block = dag_lowering_get_block(selection.lowering);
    dag_graph.last_ir = left && left->is_final && left->parent == current_block() ? above : NULL;
    open_block(block);
    for (LLVMValueRef at = first; at && (retire(at, builder) || !value_find_entity(at));)
        at = LLVMGetNextInstruction(at);
}

static void link_arguments(gconstpointer builder)
{
    for (LLVMValueRef at = LLVMGetFirstParam(selection.body->function->object); at;
         at = LLVMGetNextParam(at)) {
        if (value_find_entity(at) && value_find_entity(at)->id)
            link_value(value_find_entity(at), builder);
    }
}

/* ---- The function ---- */

void selection_prepare(void)
{
    step_close();
    boundaries_pace(FALSE, NULL);
}

void selection_begin(DagLowering *lowering, MirFunction *code, Dag *dag)
{
    Entity *function = value_entity(mir_function_get_ir(code));

    selection = (typeof(selection)){machine_body_find(code), lowering};
    set_ir_final(function, true);
    selection.body = selection.body ?: machine_body_new(function, code, &machine_dialect);
    dag_graph.dag = dag;
    dag_watch(dag, &rewrites_listener);
    dag_node_set_number(dag_next_node(dag, NULL), 0);
    rewrites_restart_numbers(1);
    open_titled_step(&beginning, function);
    step_close();
}

void selection_event_end_blocks(gpointer builder, gpointer second, gpointer third)
{
    if (!selection.body)
        return;
    close_titled_step();
    dag_graph.last_ir = NULL;
}

void selection_finish(void)
{
    if (!selection.body)
        return;

    Entity *function = g_steal_pointer(&selection.body)->function;
    dag_watch(NULL, NULL);
    set_ir_final(function, false);
    scan_within(function, FALSE);
    open_titled_step(&finishing, function);
    step_close();
}

/* ---- FastISel ---- */

static void begin_fast_step(void)
{
    close_titled_step();
    open_titled_step(&going_fast, current_block());
}

void selection_event_try_fast(gpointer fast, gpointer instruction, gpointer third)
{
    if (!selection.body)
        return;
    if (!selection.last_tried)
        begin_fast_step();
    selection.last_tried = instruction;
}

void selection_event_end_fast(gpointer fast, gpointer second, gpointer third)
{
    if (!selection.body)
        return;

    LLVMValueRef tried = g_steal_pointer(&selection.last_tried);
    LLVMValueRef rest = tried ?: dag_graph.last_ir;
    if (!rest)
        return;
    if (!tried)
        begin_fast_step();

    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetInstructionParent(rest));
    while (LLVMIsAPHINode(first))
        first = LLVMGetNextInstruction(first);
    retire_from(first, NULL);
    if (selection.opened == LLVMGetEntryBasicBlock(selection.body->function->object))
        link_arguments(NULL);
}

/* ---- A DAG ---- */

void selection_event_visit(gpointer builder, gpointer instruction, gpointer third)
{
    if (!selection.body || selection.first_visited)
        return;
    selection.first_visited = instruction;

    LLVMValueRef failed = g_steal_pointer(&selection.last_tried);
    if (failed && LLVMGetNextInstruction(failed))
        retire_from(LLVMGetNextInstruction(failed), NULL);
    close_titled_step();
}

void selection_event_built(gpointer builder, gpointer second, gpointer third)
{
    if (!selection.body)
        return;

    LLVMValueRef first = g_steal_pointer(&selection.first_visited);
    gboolean has_arguments = !selection.opened;
    close_titled_step();
    graph_begin(dag_lowering_get_block(selection.lowering),
                dag_lowering_get_insertion_point(selection.lowering));
    graph_update(NULL);
    object_mark(dag_graph.block, OBJECT_SUCCESSORS, STALE_TEXT);
    if (first) {
        retire_from(first, builder);
    } else if (has_arguments) { /* FastISel has left them to a DAG of their own */
        dag_graph.ir_block = dag_graph.block;
        for (Entity *row = current_block()->first_child; row && row->is_final; row = row->next)
            dag_graph.last_ir = row->object;
    }
    if (has_arguments)
        link_arguments(builder);
    if (!current_block()->is_recorded)
        entity_mark(current_block(), STALE_PLACE);
    open_titled_step(&building, current_block());
    step_close();
}

void selection_event_schedule(gpointer scheduler, gpointer second, gpointer third)
{
    if (!dag_graph.block)
        return;
    rewrites_begin_phase(PHASE_NONE);
    open_titled_step(&emitting, current_block());
    selection.last_emitted = NULL;
}

/* A node without a result, such as a store, goes on as its instruction. */
void selection_note_emitted(DagNode *node, gconstpointer emitted)
{
    const ShownNode *shown = graph_find(node);
    MirRegister reg = shown ? dag_emitted_find_register(emitted, node) : 0;
    MirInstr *instr = rewrite_get()->newest;

    if (reg)
        link_to_register(shown->entity, reg);
    else if (shown && instr && instr != selection.last_emitted)
        links_note_replacement(shown->entity, object_entity(object_new(instr, OBJECT_INSTR)), NULL);
    selection.last_emitted = instr;
}

/* The step stays open for the inputs that the block gives to PHIs. */
void selection_event_emitted_all(gpointer dag, gpointer second, gpointer third)
{
    if (!selection.body)
        return;
    object_mark(dag_graph.block, OBJECT_SUCCESSORS, STALE_TEXT);
    graph_end();
    rewrites_restart_numbers(0); /* emptying the DAG inserts its entry again */
}
