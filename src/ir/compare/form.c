#include "ir/compare/form.h"

#include "ir/names.h"

struct IrForms {
    gboolean across_versions;
    GHashTable *by_text; /* by hash_nameless_text() */
};

/* Each list has a space at both ends. */
static const char flag_words[] =
    " nuw nsw nusw exact disjoint nneg inbounds samesign fast nnan ninf "
    "nsz arcp contract afn reassoc tail notail fastcc coldcc ";
static const char commuting_opcodes[] = " add mul and or xor fadd fmul ";
static const char pure_opcodes[] =
    " add sub mul udiv sdiv urem srem shl lshr ashr and or xor fneg fadd fsub fmul fdiv frem icmp "
    "fcmp select phi freeze alloca getelementptr trunc zext sext fptrunc fpext fptoui fptosi "
    "uitofp "
    "sitofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast extractelement insertelement "
    "shufflevector extractvalue insertvalue ";

/* By the first word of the name. Any other may have an effect, as readcyclecounter has. */
static const char reading_intrinsics[] =
    " abs bitreverse bswap ceil copysign cos ctlz ctpop cttz exp exp2 expect fabs floor fma fmuladd"
    " fshl fshr is log log2 masked maximum maxnum minimum minnum objectsize pow ptrmask rint round"
    " sadd scmp sin smax smin smul sqrt ssub threadlocal trunc uadd ucmp umax umin umul usub vector"
    " vscale ";

#define INTRINSIC "@llvm."
#define STACK_SLOT "%stack."

static guint64 add_bytes(guint64 hash, const char *text, gsize length)
{
    for (gsize i = 0; i < length; i++)
        hash = (hash ^ (guchar)text[i]) * G_GUINT64_CONSTANT(0x100000001b3);
    return hash;
}

guint64 ir_hash_text(const char *text, gsize length)
{
    return ir_hash_mix(add_bytes(length, text, length));
}

static gboolean is_among(const char *text, guint length, const char *words)
{
    for (const char *at = words; length && (at = memmem(at, strlen(at), text, length)); at++) {
        if (at > words && at[-1] == ' ' && at[length] == ' ')
            return TRUE;
    }
    return FALSE;
}

static gboolean is_word(const IrToken *token, const char *words)
{
    return is_among(token->text, token->length, words);
}

/* ---- Reading a row ---- */

typedef struct {
    const PhistepRow *row;
    const IrToken *tokens;
    guint n_tokens;
    gboolean across_versions;
    const char *intrinsic; /* the name of the one that it calls, once that has been read */
} Reading;

static gboolean has_word(const Reading *reading, const char *words)
{
    for (guint i = 0; i < reading->n_tokens; i++) {
        if (is_word(&reading->tokens[i], words))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_mark(const Reading *reading, guint at, char mark)
{
    return at < reading->n_tokens && *reading->tokens[at].text == mark;
}

static gboolean is_typed_constant(const Reading *reading, guint at)
{
    return at + 2 < reading->n_tokens && reading->tokens[at].role == IR_ROLE_TYPE &&
           reading->tokens[at + 1].role == IR_ROLE_CONSTANT;
}

/* How many tokens spell a vector of equal constants, in either way; else 0. The last three are the
 * type, the constant and a bracket. */
static guint measure_splat(const Reading *reading, guint at)
{
    const IrToken *first = &reading->tokens[at + 2];

    if (is_word(&reading->tokens[at], " splat ") && is_typed_constant(reading, at + 2))
        return 5;
    for (guint end = at + 1; is_mark(reading, at, '<') && is_typed_constant(reading, end);
         end += 3) {
        const IrToken *constant = &reading->tokens[end + 1];
        if (constant->length != first->length ||
            memcmp(constant->text, first->text, first->length) != 0)
            return 0;
        if (!is_mark(reading, end + 2, ','))
            return is_mark(reading, end + 2, '>') ? end + 3 - at : 0;
    }
    return 0;
}

/* Likewise for an argument that LLVM 22 no longer has: the size of a lifetime marker, and the
 * alignment of a masked access. */
static guint measure_old_argument(const Reading *reading, guint at)
{
    gboolean may_have = reading->across_versions && reading->intrinsic &&
                        (g_str_has_prefix(reading->intrinsic, INTRINSIC "lifetime.") ||
                         g_str_has_prefix(reading->intrinsic, INTRINSIC "masked."));

    return may_have && is_typed_constant(reading, at) && is_mark(reading, at + 2, ',') &&
                   !is_mark(reading, at - 1, '<')
               ? 3
               : 0;
}

/* In assembly, "#1" is an immediate. */
static gboolean starts_number(const PhistepRow *row, char c)
{
    return c == '!' || (c == '#' && !row->dialect);
}

static gboolean is_numbered(const Reading *reading, const IrToken *token)
{
    return starts_number(reading->row, *token->text) && g_ascii_isdigit(token->text[1]);
}

static gboolean is_physical_register(const char *operand)
{
    return *operand == '$';
}

/* Flags that came after LLVM 19, or that it never infers. */
static gboolean is_newer_flag(const Reading *reading, const IrToken *token)
{
    return is_word(token, " samesign nusw ") ||
           has_word(reading, " fpext fptrunc uitofp sitofp ") ||
           (is_word(token, " nuw ") && token > reading->tokens &&
            is_word(token - 1, " getelementptr inbounds nusw "));
}

static guint64 hash_flag(const Reading *reading, const IrToken *token)
{
    if (is_numbered(reading, token) || token->role == IR_ROLE_PUNCTUATION ||
        is_word(token, " !dbg !DIAssignID !srcloc !llvm.loop "))
        return 0;
    if (*token->text == '$' && !reading->row->dialect) /* the name of a comdat */
        return 0;
    if (reading->across_versions && (!is_word(token, flag_words) || is_newer_flag(reading, token)))
        return 0;
    return ir_hash_text(token->text, token->length);
}

static gboolean is_flag(const Reading *reading, const IrToken *token)
{
    return !token->id &&
           (token->detail || (token->role != IR_ROLE_PUNCTUATION && is_word(token, flag_words)) ||
            (token->role == IR_ROLE_KEYWORD && reading->row->level >= PHISTEP_LEVEL_FUNCTION));
}

/* A named type is a name like any other. After selection, "%" also starts a register or a stack
 * slot. The row of a function or global has no refs for the others that it names. */
static gboolean is_name(const Reading *reading, const IrToken *token)
{
    if (token->id)
        return !is_physical_register(token->text);
    if (*token->text == IR_LOCAL_SIGIL)
        return !reading->row->dialect || g_str_has_prefix(token->text, "%ir");
    return is_numbered(reading, token) ||
           (token->role == IR_ROLE_GLOBAL && reading->row->level >= PHISTEP_LEVEL_FUNCTION);
}

/* Of "%stack.0.sum", the number counts. */
static guint64 hash_word(const Reading *reading, const IrToken *token)
{
    guint length = token->length;

    if (is_name(reading, token))
        return token->role;
    if (g_str_has_prefix(token->text, STACK_SLOT))
        length = strlen(STACK_SLOT) + strspn(token->text + strlen(STACK_SLOT), G_CSET_DIGITS);
    return ir_hash_text(token->text, length);
}

/* The inputs of a PHI and the cases of a switch are in no order, so their hashes are added up. */
static void hash_tokens(Reading *reading, IrForm *form)
{
    const PhistepRow *row = reading->row;
    gboolean is_phi = row->flags & PHISTEP_ROW_PHI;
    gboolean has_items = is_phi || has_word(reading, " switch ");
    guint64 item = 0;
    guint n_refs = 0;
    guint n_words = 0;

    for (guint i = 0; i < reading->n_tokens; i++) {
        const IrToken *token = &reading->tokens[i];
        guint n_old = measure_old_argument(reading, i);
        guint n_splat = measure_splat(reading, i);

        if (has_items && token->new_item) {
            form->shape += ir_hash_mix(item);
            item = 0;
        }
        if (n_old || n_splat) {
            i += n_old + n_splat - 1;
            item = n_splat ? ir_hash_mix(item + hash_word(reading, &reading->tokens[i - 1])) : item;
        } else if (is_flag(reading, token)) {
            form->flags += hash_flag(reading, token) * (2 * n_words + 1);
        } else if (!has_items || token->role != IR_ROLE_PUNCTUATION) {
            item = ir_hash_mix(item + hash_word(reading, token));
            n_words++;
        }
        if (g_str_has_prefix(token->text, INTRINSIC))
            reading->intrinsic = token->text;
        while (n_refs < row->n_refs && row->text + row->refs[n_refs].start <= token->text)
            form->parts[n_refs++] = is_phi && token->role != IR_ROLE_INCOMING ? 0 : item | 1;
    }
    form->shape += ir_hash_mix(item);
}

static gboolean calls_reading_intrinsic(const Reading *reading)
{
    const char *name = reading->intrinsic ? reading->intrinsic + strlen(INTRINSIC) : "";
    return reading->row->name_length && is_among(name, strcspn(name, ".("), reading_intrinsics);
}

static void classify_instruction(const Reading *reading, IrForm *form)
{
    const PhistepRow *row = reading->row;
    guint length = 0;
    const char *opcode = ir_get_opcode(row, &length);
    guint n_inputs = 0;

    for (guint i = 0; i < reading->n_tokens; i++)
        n_inputs += reading->tokens[i].role == IR_ROLE_INCOMING;
    form->opcode = ir_hash_text(opcode, length);
    if (row->name_length && is_among(opcode, length, pure_opcodes)) /* assembly has "add" too */
        form->effect = IR_EFFECT_NONE;
    else if (is_among(opcode, length, " load ") ? !has_word(reading, " volatile atomic ")
                                                : calls_reading_intrinsic(reading))
        form->effect = IR_EFFECT_READS;
    else
        form->effect = IR_EFFECT_WRITES;
    if (n_inputs == 1 || g_str_has_prefix(opcode, "br label "))
        form->kind = IR_KIND_PLUMBING;
    else if (is_among(opcode, length, " getelementptr "))
        form->kind = IR_KIND_ADDRESS;
    if (reading->across_versions && row->n_refs == 2 &&
        (is_among(opcode, length, commuting_opcodes) || has_word(reading, " eq ne ")))
        form->parts[0] = form->parts[1];
}

static IrForm *read_form(const PhistepRow *row, gboolean across_versions)
{
    g_autoptr(GArray) tokens = ir_tokenize(row);
    Reading reading = {row, (IrToken *)tokens->data, tokens->len, across_versions};
    IrForm *form = g_malloc0(sizeof(IrForm) + row->n_refs * sizeof(guint64));

    hash_tokens(&reading, form);
    form->opcode = row->level;
    if (row->level == PHISTEP_LEVEL_INSTRUCTION)
        classify_instruction(&reading, form);
    else if (row->level == PHISTEP_LEVEL_BLOCK)
        form->kind = IR_KIND_PLUMBING;
    else if (has_word(&reading, " constant ") && has_word(&reading, " private internal "))
        form->kind = IR_KIND_DATA;
    else if (has_word(&reading, " external extern_weak "))
        form->kind = IR_KIND_DECLARATION;
    return form;
}

/* ---- Reading each form once ---- */

static guint64 add_unnumbered(guint64 hash, const PhistepRow *row, const char *text,
                              const char *end)
{
    while (text < end) {
        char c = *text++;
        hash = add_bytes(hash, &c, 1);
        if (c == '"') /* a string may hold anything */
            return add_bytes(hash, text, end - text);
        while (starts_number(row, c) && text < end && g_ascii_isdigit(*text))
            text++;
    }
    return hash;
}

/* Far quicker than reading the row. Rows for which it is equal have one form. */
static guint64 hash_nameless_text(const PhistepRow *row)
{
    guint64 hash = ir_hash_mix(row->level + (row->flags << 8) + (row->dialect << 16) +
                               ((guint64)row->n_refs << 24));
    const char *at = row->text;

    for (IrOperand operand = {row}; ir_next_operand(&operand);) {
        if (operand.text < at || is_physical_register(operand.text) ||
            (*operand.text == IR_GLOBAL_SIGIL && g_str_has_prefix(operand.text, INTRINSIC)))
            continue;
        hash = ir_hash_mix(add_unnumbered(hash, row, at, operand.text) + operand.role);
        at = operand.text + operand.length;
    }
    return ir_hash_mix(add_unnumbered(hash, row, at, at + strlen(at)));
}

const IrForm *ir_forms_get(IrForms *forms, const PhistepRow *row)
{
    gpointer key = GSIZE_TO_POINTER(hash_nameless_text(row));
    IrForm *form = g_hash_table_lookup(forms->by_text, key);

    if (!form)
        g_hash_table_insert(forms->by_text, key, form = read_form(row, forms->across_versions));
    return form;
}

IrForms *ir_forms_new(gboolean across_versions)
{
    IrForms forms = {across_versions, g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return g_memdup2(&forms, sizeof forms);
}

void ir_forms_free(IrForms *forms)
{
    g_hash_table_unref(forms->by_text);
    g_free(forms);
}
