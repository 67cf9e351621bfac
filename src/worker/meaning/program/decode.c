#include "worker/meaning/program/decode.h"

#include "trace/arena.h"
#include "worker/meaning/program/annotations.h"
#include "worker/worker.h"

static const char *const op_names[] = {
    "",
#define OP(name, text) text,
#include "worker/meaning/program/ops.def"
#undef OP
};

static Arena arena;
static GPtrArray *nodes; /* by id */

const char *op_name(Op op)
{
    return op < G_N_ELEMENTS(op_names) ? op_names[op] : "";
}

static Op find_op(const char *name)
{
    static GHashTable *ops;

    if (!ops) {
        ops = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < G_N_ELEMENTS(op_names); i++)
            g_hash_table_insert(ops, (gpointer)op_names[i], GUINT_TO_POINTER(i));
        g_hash_table_insert(ops, "llvm.memcpy.inline", GUINT_TO_POINTER(OP_MEMCPY));
        g_hash_table_insert(ops, "llvm.memset.inline", GUINT_TO_POINTER(OP_MEMSET));
    }
    return g_str_has_prefix(name, "llvm.dbg.") ? OP_NOTHING
                                               : GPOINTER_TO_UINT(g_hash_table_lookup(ops, name));
}

static const Type *type_or_void(LLVMTypeRef type)
{
    return type_of(type ?: LLVMVoidTypeInContext(LLVMGetModuleContext(worker.module)));
}

Node *program_node(PhistepId id)
{
    return nodes && id < nodes->len ? nodes->pdata[id] : NULL;
}

Node *decode_node(PhistepId id)
{
    static Row absent = {.unsupported = N_("a use of a value that does not exist")};
    Node *node = id ? program_node(id) : NULL;

    if (node)
        return node;
    absent.type = type_or_void(NULL);
    node = arena_new(&arena, Node, 1);
    *node = (Node){id, &absent};
    nodes = nodes ?: g_ptr_array_new();
    if (id >= nodes->len)
        g_ptr_array_set_size(nodes, (int)id + 1);
    nodes->pdata[id] = id ? node : NULL;
    return node;
}

/* ---- Constants ---- */

static Node *decode_operand(const CapturedOperand *operand);

static const Row *decode_constant(const CapturedOperand *operand)
{
    if (operand->kind >= CAPTURED_DATA)
        return decode_row(operand->whole);

    Row *row = arena_new(&arena, Row, 1);
    row->type = type_or_void(operand->type);
    row->unsupported = row->type->unsupported;
    if (operand->kind == CAPTURED_NUMBER && !row->unsupported) {
        row->op = OP_NUMBER;
        row->number = read_number(operand->value);
    } else if (operand->kind == CAPTURED_METADATA) {
        row->op = OP_NUMBER;
        row->number = term_number(64, GPOINTER_TO_SIZE(operand->value));
    } else if (operand->kind >= CAPTURED_ZERO && operand->kind <= CAPTURED_POISON) {
        row->op = OP_ZERO + operand->kind - CAPTURED_ZERO;
    } else if (operand->kind == CAPTURED_BLOCK_ADDRESS) {
        row->op = OP_BLOCK_ADDRESS;
        row->n_operands = 1;
        row->operands = arena_new(&arena, Node *, 1);
        row->operands[0] = decode_node(operand->id);
    } else if (operand->kind == CAPTURED_ASSEMBLY) {
        row->unsupported = N_("inline assembly");
    } else if (!row->unsupported) {
        row->unsupported = N_("an operand that is missing, or is a constant of a rare kind");
    }
    return row;
}

/* Equal for equal constants. */
static GBytes *make_key(const CapturedOperand *operand)
{
    GByteArray *key = g_byte_array_new();
    const CapturedRow *whole = operand->kind >= CAPTURED_DATA ? operand->whole : NULL;
    bool has_value = operand->kind == CAPTURED_NUMBER || operand->kind == CAPTURED_METADATA;
    gconstpointer head[] = {GUINT_TO_POINTER(operand->kind), GUINT_TO_POINTER(operand->id),
                            operand->type, has_value ? operand->value : NULL};

    g_byte_array_append(key, (guint8 *)head, sizeof head);
    if (whole) {
        const Description *description = &whole->description;
        gconstpointer more[] = {description->opcode, description->inner_type,
                                GUINT_TO_POINTER(description->flags),
                                GSIZE_TO_POINTER(description->inrange)};
        g_byte_array_append(key, (guint8 *)more, sizeof more);
        g_byte_array_append(key, (guint8 *)whole->bytes, whole->n_bytes);
        g_byte_array_append(key, (guint8 *)whole->indices, whole->n_indices * sizeof(int));
        for (guint i = 0; i < whole->n_operands; i++) {
            Node *part = decode_operand(&whole->operands[i]);
            g_byte_array_append(key, (guint8 *)&part, sizeof(Node *));
        }
    }
    return g_byte_array_free_to_bytes(key);
}

static Node *decode_operand(const CapturedOperand *operand)
{
    static GHashTable *constants;

    if (operand->kind == CAPTURED_REFERENCE)
        return decode_node(operand->id);
    if (operand->decoded)
        return operand->decoded;

    g_autoptr(GBytes) key = make_key(operand);
    constants = constants ?: g_hash_table_new(g_bytes_hash, g_bytes_equal);
    Node *node = g_hash_table_lookup(constants, key);
    if (!node) {
        node = arena_new(&arena, Node, 1);
        *node = (Node){.row = decode_constant(operand), .is_constant = true, .is_present = true};
        g_hash_table_insert(constants, g_steal_pointer(&key), node);
    }
    return ((CapturedOperand *)operand)->decoded = node;
}

Node *program_constant(LLVMValueRef constant)
{
    CapturedOperand operand = capture_constant(constant);

    return decode_operand(&operand);
}

/* ---- Rows ---- */

static void note_nobuiltin(const AttributeView *view, gpointer is_builtin)
{
    if (g_str_equal(view->name, "nobuiltin") || g_str_equal(view->name, "strictfp"))
        *(bool *)is_builtin = false;
}

/* The functions of C's library that depend on one argument alone. */
static Op find_pure_function(const CapturedRow *call)
{
    static const char *const names[] = {"abs",   "labs", "llabs", "ffs", "ffsl",
                                        "ffsll", "fabs", "fabsf", NULL};
    bool is_builtin = call->bytes && call->n_operands == 2 && g_strv_contains(names, call->bytes);

    if (is_builtin && call->description.attributes)
        bridge_visit_attributes(call->description.attributes, note_nobuiltin, &is_builtin);
    if (!is_builtin)
        return OP_CALL;

    const Type *result = type_of(call->description.type);
    const Type *argument = type_or_void(call->operands[0].type);
    if (g_str_has_prefix(call->bytes, "ffs"))
        return result->kind == TYPE_INTEGER && argument->kind == TYPE_INTEGER ? OP_C_FFS : OP_CALL;
    if (call->bytes[0] == 'f')
        return result == argument && result->kind == TYPE_FLOAT ? OP_FABS : OP_CALL;
    return result == argument && result->kind == TYPE_INTEGER ? OP_C_ABS : OP_CALL;
}

static Op decode_op(const CapturedRow *captured)
{
    switch (captured->kind) {
    case LLVMBasicBlockValueKind:
        return OP_BLOCK;
    case LLVMFunctionValueKind:
        return OP_FUNCTION;
    case LLVMGlobalVariableValueKind:
        return OP_VARIABLE;
    case LLVMGlobalAliasValueKind:
        return OP_ALIAS;
    case LLVMGlobalIFuncValueKind:
        return OP_UNKNOWN;
    case LLVMConstantDataArrayValueKind:
    case LLVMConstantDataVectorValueKind:
        return OP_DATA;
    default:
        break;
    }
    if (!captured->description.opcode)
        return OP_AGGREGATE;

    Op op = find_op(captured->description.opcode);
    if (op != OP_CALL)
        return op;
    if (!captured->description.intrinsic)
        return find_pure_function(captured);
    g_autofree char *name = bridge_intrinsic_name(captured->description.intrinsic);
    return find_op(name) ?: OP_CALL;
}

static void decode_arguments(const Row *function)
{
    g_autofree LLVMTypeRef *types = g_new(LLVMTypeRef, function->n_operands);

    LLVMGetParamTypes(function->signature, types);
    for (guint i = 0; i < function->n_operands; i++) {
        Node *argument = function->operands[i];
        const Type *type = type_of(types[i]);
        if (argument->row->op == OP_ARGUMENT && argument->row->predicate == i)
            continue;
        Row *row = arena_new(&arena, Row, 1);
        *row = (Row){OP_ARGUMENT, .type = type, .unsupported = type->unsupported, .predicate = i};
        argument->row = row;
        argument->is_present = true;
    }
}

/* What an assumption's bundle says of its first input; false if promises cannot say that. */
static bool read_bundle(const CapturedTag *tag, Promises *promises)
{
    const Row *second = tag->n_inputs == 2 ? decode_operand(&tag->inputs[1])->row : NULL;
    guint64 number =
        second && second->op == OP_NUMBER && second->number.width <= 64 ? second->number.bits : 0;

    *promises = (Promises){.noundef = true, .nonnull = g_str_equal(tag->bundle, "nonnull")};
    if (g_str_equal(tag->bundle, "align") && !(number & (number - 1)))
        promises->alignment = number;
    if (g_str_equal(tag->bundle, "dereferenceable"))
        promises->dereferenceable = number;
    return promises->alignment || promises->dereferenceable ||
           (tag->n_inputs == 1 && (promises->nonnull || g_str_equal(tag->bundle, "noundef")));
}

static void add_promised_operand(Row *row, Node *operand, const Promises *promises)
{
    guint count = row->n_operands++;
    Node **operands = arena_new(&arena, Node *, row->n_operands);
    const Promises **all = arena_new(&arena, const Promises *, row->n_operands);

    for (guint i = 0; i < count; i++) {
        operands[i] = row->operands[i];
        all[i] = row->argument_promises ? row->argument_promises[i] : NULL;
    }
    operands[count] = operand;
    all[count] = g_memdup2(promises, sizeof *promises);
    row->operands = operands;
    row->argument_promises = all;
}

static void decode_bundle(Annotator *annotator, const CapturedTag *tag)
{
    Promises promises;

    if (annotator->row->op == OP_ASSUME && read_bundle(tag, &promises)) {
        add_promised_operand(annotator->row, decode_operand(&tag->inputs[0]), &promises);
        return;
    }

    g_autofree char *name = g_strdup_printf("\"%s\"", tag->bundle);
    guint64 identity = 0;

    for (guint i = 0; i < tag->n_inputs; i++)
        identity = hash_mix(identity, GPOINTER_TO_SIZE(decode_operand(&tag->inputs[i])));
    annotate(annotator, name, PLACE_WHOLE, identity,
             annotator->row->op == OP_ASSUME ? BEARING_RESTRICTS : BEARING_UNKNOWN);
    if (annotator->row->op != OP_ASSUME)
        annotator->row->unsupported = N_("an operand bundle");
}

static void decode_annotations(Row *row, const CapturedRow *captured)
{
    Annotator annotator = {row};

    annotate_from_description(&annotator, &captured->description);
    for (const CapturedTag *tag = captured->tags; tag; tag = tag->next) {
        if (tag->bundle)
            decode_bundle(&annotator, tag);
        else
            annotate_from_metadata(&annotator, tag->kind, tag->node);
    }
    if (annotator.annotations) {
        row->n_annotations = annotator.annotations->len;
        row->annotations = (Annotation *)g_array_free(annotator.annotations, FALSE);
    }
}

const Row *decode_row(const CapturedRow *captured)
{
    const Description *description = &captured->description;
    Row *row = arena_new(&arena, Row, 1);

    *row = (Row){
        .op = decode_op(captured),
        .flags = description->flags,
        .type = type_of(description->type),
        .n_operands = captured->n_operands,
        .operands = arena_new(&arena, Node *, captured->n_operands),
        .n_blocks = captured->n_blocks,
        .blocks = arena_new(&arena, Node *, captured->n_blocks),
        .predicate = description->predicate,
        .alignment = description->alignment,
        .inner_type = type_of(description->inner_type),
        .signature = description->signature,
        .calling_convention = description->calling_convention,
        .n_indices = captured->n_indices,
        .indices = captured->indices,
        .bytes = (const guint8 *)captured->bytes,
    };
    row->unsupported = row->type->unsupported;
    row->name = row->op == OP_DATA || description->opcode ? NULL : captured->bytes;
    if (row->op == OP_UNKNOWN)
        row->unsupported = g_intern_string(description->opcode ?: "ifunc");
    if (row->signature && LLVMIsFunctionVarArg(row->signature))
        row->flags |= FLAG_VARIADIC;
    if (description->opcode && row->signature && row->op != OP_UNKNOWN && row->op != OP_CALL &&
        row->op != OP_INVOKE)
        row->n_operands--; /* the callee */
    for (guint i = 0; i < row->n_operands; i++) {
        row->operands[i] = decode_operand(&captured->operands[i]);
        if (row->operands[i]->is_constant && row->op != OP_VARIABLE)
            row->unsupported = row->unsupported ?: row->operands[i]->row->unsupported;
    }
    for (guint i = 0; i < row->n_blocks; i++)
        row->blocks[i] = decode_node(captured->blocks[i]);
    if (row->op == OP_FUNCTION)
        decode_arguments(row);
    decode_annotations(row, captured);
    return row;
}
