#include "worker/machine/dialect.h"

#include "worker/machine/dag/rows.h"
#include "worker/machine/objects.h"
#include "worker/machine/storage.h"
#include "worker/machine/text/rows.h"
#include "worker/machine/text/titles.h"
#include "worker/worker.h"

/* ---- The tree ---- */

/* While a block is selected, the nodes of its DAG stand where their instructions will go. `instr`
 * is NULL for the block's end. */
static gpointer find_node_before(MirBlock *block, MirInstr *instr, ShownNode *node)
{
    return block == dag_graph.block && instr == dag_graph.sequel ? object_new(node, OBJECT_NODE)
                                                                 : NULL;
}

static gpointer find_node_or_instr(MirBlock *block, MirInstr *instr)
{
    return find_node_before(block, instr, dag_graph.first) ?: object_new(instr, OBJECT_INSTR);
}

/* The first row of a block, among its lists from `kind` on and its instructions. */
static gpointer find_row_from(MirBlock *block, ObjectKind kind)
{
    if (kind <= OBJECT_SUCCESSORS && mir_block_count_successors(block) > 0)
        return object_new(block, OBJECT_SUCCESSORS);
    if (kind <= OBJECT_LIVE_INS && mir_block_count_live_ins(block) > 0)
        return object_new(block, OBJECT_LIVE_INS);
    return find_node_or_instr(block, mir_block_first_instr(block));
}

static gpointer find_list_before(MirBlock *block, ObjectKind kind)
{
    if (kind > OBJECT_LIVE_INS && mir_block_count_live_ins(block) > 0)
        return object_new(block, OBJECT_LIVE_INS);
    if (kind > OBJECT_SUCCESSORS && mir_block_count_successors(block) > 0)
        return object_new(block, OBJECT_SUCCESSORS);
    return block == dag_graph.ir_block ? dag_graph.last_ir : NULL;
}

static gpointer find_row_before_nodes(void)
{
    MirInstr *instr = dag_graph.sequel ? mir_instr_previous(dag_graph.sequel)
                                       : mir_block_last_instr(dag_graph.block);

    return object_new(instr, OBJECT_INSTR) ?: find_list_before(dag_graph.block, OBJECT_INSTR);
}

static gpointer find_parent(const Entity *entity)
{
    ObjectKind kind = object_get_kind(entity->object);
    gpointer address = object_get_address(entity->object);

    switch (kind) {
    case OBJECT_NODE:
        return object_new(dag_graph.block, OBJECT_BLOCK);
    case OBJECT_INSTR:
        return object_new(mir_instr_get_block(address), OBJECT_BLOCK);
    case OBJECT_BLOCK:
        return mir_block_get_number(address) < 0
                   ? NULL
                   : mir_function_get_ir(mir_block_get_function(address));
    case OBJECT_FUNCTION:
        return function_root.dialect->parent(entity);
    default:
        return find_row_from(address, kind) == entity->object ? object_new(address, OBJECT_BLOCK)
                                                              : NULL;
    }
}

static gpointer find_first_child(const Entity *parent)
{
    if (parent->is_final || parent->level == PHISTEP_LEVEL_INSTRUCTION)
        return NULL;
    if (parent->level == PHISTEP_LEVEL_BLOCK)
        return find_row_from(object_get_address(parent->object), OBJECT_SUCCESSORS);
    return object_new(mir_function_first_block(machine_body_of_function(parent)->code),
                      OBJECT_BLOCK);
}

static gpointer find_previous(gpointer object, PhistepLevel level)
{
    ObjectKind kind = object_get_kind(object);
    gpointer address = object_get_address(object);

    switch (kind) {
    case OBJECT_NODE:
        return object_new(((ShownNode *)address)->previous, kind) ?: find_row_before_nodes();
    case OBJECT_INSTR:
        return find_node_before(mir_instr_get_block(address), address, dag_graph.last)
                   ?: object_new(mir_instr_previous(address), kind)
                   ?: find_list_before(mir_instr_get_block(address), kind);
    case OBJECT_BLOCK:
        return object_new(mir_block_previous(address), kind);
    case OBJECT_FUNCTION:
        return function_root.dialect->previous(object, level);
    default:
        return find_list_before(address, kind);
    }
}

static gpointer find_next(gpointer object, PhistepLevel level)
{
    ObjectKind kind = object_get_kind(object);
    gpointer address = object_get_address(object);

    switch (kind) {
    case OBJECT_NODE:
        return object_new(((ShownNode *)address)->next, kind)
                   ?: object_new(dag_graph.sequel, OBJECT_INSTR);
    case OBJECT_INSTR:
        return find_node_or_instr(mir_instr_get_block(address), mir_instr_next(address));
    case OBJECT_BLOCK:
        return object_new(mir_block_next(address), kind);
    case OBJECT_FUNCTION:
        return function_root.dialect->next(object, level);
    default:
        return find_row_from(address, kind + 1);
    }
}

/* ---- What has changed ---- */

static guint64 take_fingerprint(gpointer object)
{
    gpointer address = object_get_address(object);

    switch (object_get_kind(object)) {
    case OBJECT_NODE:
        return ((ShownNode *)address)->fingerprint;
    case OBJECT_INSTR:
        return mir_instr_fingerprint(address);
    case OBJECT_SUCCESSORS:
        return mir_block_fingerprint_successors(address);
    case OBJECT_LIVE_INS:
        return mir_block_fingerprint_live_ins(address);
    case OBJECT_BLOCK:
        return hash_mix((guint64)mir_block_get_ir(address), mir_block_get_number(address));
    default:
        return 0;
    }
}

static guint64 fingerprint_rows(gpointer object, guint *n_rows)
{
    MirBlock *block = object_get_address(object);
    guint64 hash = mir_block_fingerprint_rows(block, n_rows);

    for (ShownNode *node = block == dag_graph.block ? dag_graph.first : NULL; node;
         node = node->next)
        hash = hash_mix(hash, node->fingerprint + GPOINTER_TO_SIZE(node));
    return hash;
}

static gboolean is_never(const Entity *entity)
{
    return FALSE;
}

/* To change a block's branches, LLVM takes all of them away and builds them anew. One that comes
 * back as it was is no change. */
static void spread_staleness(Entity *entity)
{
    MirInstr *instr = object_get_address(entity->object);

    if (entity->is_recorded || object_get_kind(entity->object) != OBJECT_INSTR ||
        !(mir_instr_get_traits(instr) & MIR_TERMINATOR) || !entity_real_parent(entity))
        return;
    for (Entity *row = entity_real_parent(entity)->first_child; row; row = row->next) {
        if (!row->object && row->is_terminator && row->dialect == entity->dialect &&
            g_str_equal(row->text, machine_render_row(entity)->text)) {
            object_hand_over(entity, row);
            return;
        }
    }
}

static void give_label(Entity *entity)
{
    if (entity->level == PHISTEP_LEVEL_FUNCTION)
        function_root.dialect->give_label(entity);
}

static const PhistepRow *render_row(Entity *entity)
{
    return object_get_kind(entity->object) == OBJECT_NODE
               ? dag_render_row(object_get_address(entity->object))
               : machine_render_row(entity);
}

/* Debug info is rows of its own here. */
static guint64 hash_debug_records(gpointer instruction)
{
    return 0;
}

static PhistepRole find_role(gpointer object)
{
    MirTraits traits = object_get_kind(object) == OBJECT_INSTR
                           ? mir_instr_get_traits(object_get_address(object))
                           : 0;

    if (traits & MIR_WRITES_SPILL_SLOT)
        return PHISTEP_ROLE_SPILL;
    return traits & MIR_READS_SPILL_SLOT ? PHISTEP_ROLE_RELOAD : PHISTEP_ROLE_NONE;
}

/* Not every pass has to leave valid code, so observer.c chooses the moment. */
static void put_off_verifying(Entity *function)
{
    if (machine_body_of_function(function))
        machine_body_of_function(function)->is_unverified = true;
}

static void explain(const Changes *changes, EncodedStep *step)
{
    MachineBody *body = machine_body_of_function(changes->function);

    machine_explain_step(changes, step);
    if (body)
        storage_annotate(body);
}

const Dialect machine_dialect = {
    .entity_of = object_entity,
    .parent = find_parent,
    .first_child = find_first_child,
    .previous = find_previous,
    .next = find_next,
    .fingerprint = take_fingerprint,
    .fingerprint_rows = fingerprint_rows,
    .renames_blocks_unseen = true,
    .is_dismantled = is_never,
    .is_half_changed = is_never,
    .spread_staleness = spread_staleness,
    .give_label = give_label,
    .render_row = render_row,
    .hash_debug_records = hash_debug_records,
    .role_of = find_role,
    .title = machine_title_step,
    .explain = explain,
    .verify = put_off_verifying,
};
