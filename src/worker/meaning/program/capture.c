#include "worker/meaning/program/capture.h"

#include "worker/llvm-ir/values.h"
#include "worker/meaning/program/program.h"
#include "worker/mirror/changes.h"
#include "worker/steps/open-step.h"

#include <errno.h>
#include <sys/mman.h>

/* Expressions share their parts, so a copy of a deep one could be exponentially large. */
enum { MAPPING_SIZE = 1 << 22, DEEPEST_EXPRESSION = 12, DEEPEST_CONSTANT = 256 };

enum { LONGEST_PURE_NAME = 5 }; /* see find_pure_function() */

/* A global that an initializer names gets its id only once it is inserted. */
typedef struct Pending {
    struct Pending *next;
    CapturedOperand *operand;
} Pending;

static Pending *pending;
static const CapturedEdit *first_edit;
static const CapturedEdit **last_link = &first_edit;

/* Far from all else, so that it shifts no other address. */
static gpointer take(gsize size)
{
    static char *next_mapping = GSIZE_TO_POINTER(G_GUINT64_CONSTANT(3) << 44);
    static char *next;
    static gsize room;

    size = (size + 7) & ~(gsize)7;
    if (size > room) {
        room = (size / MAPPING_SIZE + 1) * MAPPING_SIZE;
        next = mmap(next_mapping, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (next == MAP_FAILED)
            worker_refuse(PHISTEP_ERROR_WORKER, PHRASE("{0}", g_strerror(errno)));
        next_mapping += room;
    }
    room -= size;
    next += size;
    return next - size;
}

/* With a NUL after it. */
static gpointer copy(gconstpointer bytes, gsize size)
{
    return size ? memcpy(take(size + 1), bytes, size) : "";
}

/* Giving one out here would change the trace. */
static PhistepId id_of(gpointer value)
{
    const Entity *entity = value ? value_find_entity(value) : NULL;

    return entity ? entity->id : 0;
}

static const CapturedRow *capture_row(LLVMValueRef value, guint depth);

static CapturedKind kind_of(LLVMValueRef value)
{
    switch (LLVMGetValueKind(value)) {
    case LLVMConstantIntValueKind:
    case LLVMConstantFPValueKind:
        return CAPTURED_NUMBER;
    case LLVMConstantAggregateZeroValueKind:
    case LLVMConstantPointerNullValueKind:
        return CAPTURED_ZERO;
    case LLVMUndefValueValueKind:
        return CAPTURED_UNDEF;
    case LLVMPoisonValueValueKind:
        return CAPTURED_POISON;
    case LLVMMetadataAsValueValueKind:
        return CAPTURED_METADATA;
    case LLVMInlineAsmValueKind:
        return CAPTURED_ASSEMBLY;
    case LLVMBlockAddressValueKind:
        return CAPTURED_BLOCK_ADDRESS;
    case LLVMConstantDataArrayValueKind:
    case LLVMConstantDataVectorValueKind:
        return CAPTURED_DATA;
    case LLVMConstantArrayValueKind:
    case LLVMConstantStructValueKind:
    case LLVMConstantVectorValueKind:
        return CAPTURED_AGGREGATE;
    case LLVMConstantExprValueKind:
        return CAPTURED_EXPRESSION;
    default:
        return value_has_identity(value) ? CAPTURED_REFERENCE : CAPTURED_MISSING;
    }
}

static CapturedOperand capture_operand(LLVMValueRef value, guint depth)
{
    if (!value || depth > DEEPEST_CONSTANT)
        return (CapturedOperand){CAPTURED_MISSING};

    CapturedOperand operand = {kind_of(value), .type = LLVMTypeOf(value), .value = value};
    if (operand.kind == CAPTURED_BLOCK_ADDRESS)
        operand.value = bridge_addressed_block(value);
    if (operand.kind == CAPTURED_REFERENCE || operand.kind == CAPTURED_BLOCK_ADDRESS)
        operand.id = id_of(operand.value);
    else if (operand.kind == CAPTURED_EXPRESSION)
        operand.whole = capture_row(value, depth + DEEPEST_CONSTANT / DEEPEST_EXPRESSION);
    else if (operand.kind >= CAPTURED_DATA)
        operand.whole = capture_row(value, depth + 1);
    return operand;
}

CapturedOperand capture_constant(LLVMValueRef constant)
{
    return capture_operand(constant, 0);
}

static CapturedTag *add_tag(CapturedRow *row)
{
    CapturedTag *tag = take(sizeof *tag);

    tag->next = row->tags;
    row->tags = tag;
    return tag;
}

static void capture_attachment(guint kind, LLVMMetadataRef node, gpointer row)
{
    if (kind == 0) /* !dbg */
        return;
    CapturedTag *tag = add_tag(row);
    tag->kind = kind;
    tag->node = node;
}

static void capture_call(LLVMValueRef call, CapturedRow *row)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    const char *name = NULL;

    if (LLVMIsAFunction(callee) && LLVMIsDeclaration(callee)) {
        name = LLVMGetValueName2(callee, &row->n_bytes);
        row->bytes = row->n_bytes <= LONGEST_PURE_NAME ? copy(name, row->n_bytes) : NULL;
    }

    for (guint i = 0, begin = 0, end = 0; (name = bridge_bundle(call, i, &begin, &end)); i++) {
        CapturedOperand *inputs = take((end - begin) * sizeof *inputs);
        for (guint j = begin; j < end; j++)
            inputs[j - begin] = capture_operand(LLVMGetOperand(call, j), 0);
        CapturedTag *tag = add_tag(row);
        tag->bundle = name;
        tag->n_inputs = end - begin;
        tag->inputs = inputs;
    }
}

static void capture_blocks(LLVMValueRef instruction, CapturedRow *row)
{
    bool is_phi = LLVMIsAPHINode(instruction);

    row->n_blocks = is_phi                               ? LLVMCountIncoming(instruction)
                    : LLVMIsATerminatorInst(instruction) ? LLVMGetNumSuccessors(instruction)
                                                         : 0;
    PhistepId *blocks = take(row->n_blocks * sizeof *blocks);
    for (guint i = 0; i < row->n_blocks; i++)
        blocks[i] =
            id_of(is_phi ? LLVMGetIncomingBlock(instruction, i) : LLVMGetSuccessor(instruction, i));
    row->blocks = blocks;
}

/* As Row has them. */
static guint count_operands(LLVMValueRef value, const CapturedRow *row)
{
    if (row->kind == LLVMFunctionValueKind)
        return LLVMCountParams(value);
    if (row->description.signature)
        return LLVMGetNumArgOperands(value) + 1;
    if (LLVMIsASwitchInst(value))
        return row->n_blocks;
    if (row->kind == LLVMBasicBlockValueKind)
        return 0;
    return LLVMGetNumOperands(value) - (LLVMIsAPHINode(value) ? 0 : row->n_blocks);
}

static CapturedOperand capture_nth(LLVMValueRef value, const CapturedRow *row, guint n, guint depth)
{
    /* Asking for a declaration's arguments would make them. */
    if (row->kind == LLVMFunctionValueKind && LLVMIsDeclaration(value))
        return (CapturedOperand){CAPTURED_REFERENCE};
    if (row->kind == LLVMFunctionValueKind)
        return capture_operand(LLVMGetParam(value, n), depth);
    if (row->description.signature && n + 1 == row->n_operands)
        return capture_operand(LLVMGetCalledValue(value), depth);
    if (LLVMIsASwitchInst(value) && n > 0)
        return capture_operand(bridge_case_value(value, n - 1), depth);
    return capture_operand(LLVMGetOperand(value, n), depth);
}

static guint hash_linking(LLVMValueRef global)
{
    gsize length = 0;
    guint64 hash = hash_mix(hash_mix(0, LLVMGetLinkage(global)), LLVMGetVisibility(global));

    hash = hash_mix(hash, LLVMIsAGlobalVariable(global) ? LLVMGetThreadLocalMode(global) : 0);
    if (LLVMIsAGlobalObject(global))
        hash = hash_mix(hash, g_str_hash(LLVMGetSection(global) ?: ""));
    if (LLVMIsAFunction(global) && LLVMHasPersonalityFn(global))
        hash = hash_mix(hash, g_str_hash(LLVMGetValueName2(LLVMGetPersonalityFn(global), &length)));
    return hash;
}

static const CapturedRow *capture_row(LLVMValueRef value, guint depth)
{
    CapturedRow *row = take(sizeof *row);
    const int *indices = bridge_indices(value, &row->n_indices);

    row->kind = LLVMGetValueKind(value);
    row->indices = copy(indices, row->n_indices * sizeof *indices);
    bridge_describe(value, &row->description);
    if (LLVMIsAGlobalValue(value))
        row->description.predicate = hash_linking(value);
    if (LLVMIsALandingPadInst(value))
        row->description.predicate = LLVMIsCleanup(value);
    if (LLVMIsAInstruction(value)) {
        capture_blocks(value, row);
        bridge_visit_attachments(value, capture_attachment, row);
        if (row->description.signature)
            capture_call(value, row);
    } else if (LLVMIsAGlobalValue(value) || LLVMIsAConstantDataSequential(value)) {
        const char *bytes = LLVMIsAGlobalValue(value) ? LLVMGetValueName2(value, &row->n_bytes)
                                                      : bridge_raw_data(value, &row->n_bytes);
        row->bytes = copy(bytes, row->n_bytes);
    }

    row->n_operands = count_operands(value, row);
    CapturedOperand *operands = take(row->n_operands * sizeof *operands);
    for (guint i = 0; i < row->n_operands; i++) {
        operands[i] = capture_nth(value, row, i, depth);
        if (operands[i].value && !operands[i].id &&
            (operands[i].kind == CAPTURED_REFERENCE || operands[i].kind == CAPTURED_BLOCK_ADDRESS))
            pending =
                memcpy(take(sizeof *pending), &(Pending){pending, &operands[i]}, sizeof *pending);
    }
    row->operands = operands;
    return row;
}

static void capture_edit(Entity *entity, PhistepAction action)
{
    for (; !entity && pending; pending = pending->next)
        pending->operand->id = id_of(pending->operand->value);
    if (!entity || entity->dialect != function_root.dialect)
        return;

    CapturedEdit *edit = take(sizeof *edit);
    *edit = (CapturedEdit){
        .step = worker.is_recording ? step_count() + 1 : 0,
        .action = action,
        .level = entity->level,
        .id = entity_id(entity),
        .parent = entity_id(entity->parent),
        .previous = entity_id(entity->previous),
    };
    if (action == PHISTEP_ACTION_INSERT || action == PHISTEP_ACTION_CHANGE)
        edit->row = capture_row(entity->object, 0);
    *last_link = edit;
    last_link = &edit->next;
}

void program_capture(void)
{
    changes_listener = capture_edit;
}

guint program_count_steps(void)
{
    return step_count();
}

const CapturedEdit *capture_first_edit(void)
{
    return first_edit;
}
