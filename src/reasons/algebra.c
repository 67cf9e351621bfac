#include "reasons/algebra.h"

enum { DEEPEST = 4, MOST_LETTERS = 6, LONGEST_PATTERN = 120 };

typedef struct {
    const char *word; /* an opcode, or a predicate of icmp */
    const char *sign;
} Operator;

static const Operator operators[] = {
    {"add", "+"},   {"sub", "-"},  {"mul", "*"},    {"udiv", "/u"},  {"sdiv", "/s"}, {"urem", "%u"},
    {"srem", "%s"}, {"shl", "<<"}, {"lshr", ">>u"}, {"ashr", ">>s"}, {"and", "&"},   {"or", "|"},
    {"xor", "^"},   {"fadd", "+"}, {"fsub", "-"},   {"fmul", "*"},   {"fdiv", "/"},  {"eq", "=="},
    {"ne", "!="},   {"ult", "<u"}, {"ule", "<=u"},  {"ugt", ">u"},   {"uge", ">=u"}, {"slt", "<s"},
    {"sle", "<=s"}, {"sgt", ">s"}, {"sge", ">=s"},
};

static const char *const casts[] = {
    "trunc",  "zext",   "sext",   "fptrunc",  "fpext",    "fptoui", "fptosi",
    "uitofp", "sitofp", "freeze", "ptrtoint", "inttoptr", "fneg",   NULL,
};

typedef struct {
    Rewrite *rewrite;
    gboolean uses_names; /* in place of letters */
    gboolean is_after;
    gboolean shows_flags;
    gboolean has_failed;
    gboolean repeats_letter;
    PhistepId shared[MOST_LETTERS]; /* the operands at which the new expression ends */
    guint n_shared;
    PhistepId lettered[MOST_LETTERS];
    guint n_lettered;
    GString *out;
} Writer;

static const char *find_sign(const IrParts *parts)
{
    const char *word = g_str_equal(parts->opcode, "icmp") ? parts->predicate : parts->opcode;

    for (gsize i = 0; word && parts->values->len == 2 && i < G_N_ELEMENTS(operators); i++) {
        if (g_str_equal(operators[i].word, word))
            return operators[i].sign;
    }
    return g_str_equal(parts->opcode, "fcmp") && parts->values->len == 2 ? parts->predicate : NULL;
}

static gboolean is_select(const IrParts *parts)
{
    return g_str_equal(parts->opcode, "select") && parts->values->len == 3;
}

/* An intrinsic that computes a value: "smax" for "@llvm.smax.i32". */
static const char *find_intrinsic(const IrParts *parts)
{
    const char *callee = g_str_equal(parts->opcode, "call") && parts->values->len > 1
                             ? ir_parts_get_value(parts, 0)->text
                             : "";

    return g_str_has_prefix(callee, "@llvm.") && g_strcmp0(parts->type, "void") != 0 &&
                   !strstr(callee, "ssa.copy") && !strstr(callee, "masked") &&
                   !strstr(callee, "load")
               ? callee + strlen("@llvm.")
               : NULL;
}

static gboolean is_algebra(const IrParts *parts)
{
    return find_sign(parts) || is_select(parts) || find_intrinsic(parts) ||
           (g_strv_contains(casts, parts->opcode) && parts->values->len == 1);
}

static const IrParts *find_parts(const Writer *writer, PhistepId id)
{
    const Thing *thing = !id                ? NULL
                         : writer->is_after ? rewrite_find_after(writer->rewrite, id)
                                            : rewrite_find_before(writer->rewrite, id);
    const IrParts *parts = thing ? rewrite_get_parts(writer->rewrite, thing->row) : NULL;

    return parts && is_algebra(parts) ? parts : NULL;
}

static guint find_id(const PhistepId *ids, guint n_ids, PhistepId id)
{
    guint index = 0;

    while (index < n_ids && ids[index] != id)
        index++;
    return index;
}

static gboolean is_edited(const Writer *writer, PhistepId id)
{
    return rewrite_find_edit(writer->rewrite, id, PHISTEP_ACTION_INSERT) ||
           rewrite_find_edit(writer->rewrite, id, PHISTEP_ACTION_CHANGE);
}

/* A PHI in a loop changes merely by using the replaced value. */
static gboolean has_new_meaning(const Writer *writer, PhistepId id)
{
    const PhistepEdit *edit = rewrite_find_edit(writer->rewrite, id, PHISTEP_ACTION_CHANGE);
    const PhistepStep *step = writer->rewrite->step;

    return edit && !(step->n_links == 1 && ir_find_operand(edit->old_row, step->links->value).text);
}

static guint first_operand(const IrParts *parts)
{
    return find_intrinsic(parts) ? 1 : 0;
}

static void find_shared(Writer *writer, PhistepId id, guint depth)
{
    const IrParts *parts = id && is_edited(writer, id) ? find_parts(writer, id) : NULL;

    if (parts && depth < DEEPEST) {
        for (guint i = first_operand(parts); i < parts->values->len; i++)
            find_shared(writer, ir_parts_get_value(parts, i)->id, depth + 1);
    } else if (id && find_id(writer->shared, writer->n_shared, id) == writer->n_shared) {
        /* A letter must mean the same on both sides. */
        writer->has_failed |= writer->n_shared == MOST_LETTERS || has_new_meaning(writer, id);
        if (!writer->has_failed)
            writer->shared[writer->n_shared++] = id;
    }
}

static gboolean is_shared(const Writer *writer, PhistepId id)
{
    return find_id(writer->shared, writer->n_shared, id) < writer->n_shared;
}

static gboolean leads_to_shared(const Writer *writer, PhistepId id, guint depth)
{
    const IrParts *parts = depth < DEEPEST ? find_parts(writer, id) : NULL;

    for (guint i = 0; parts && i < parts->values->len; i++) {
        PhistepId operand = ir_parts_get_value(parts, i)->id;
        if (is_shared(writer, operand) || leads_to_shared(writer, operand, depth + 1))
            return TRUE;
    }
    return FALSE;
}

static void write_letter(Writer *writer, PhistepId id)
{
    guint index = find_id(writer->lettered, writer->n_lettered, id);

    /* What only the new side uses comes from somewhere else: that is no algebra. */
    writer->has_failed |=
        index == writer->n_lettered && (writer->is_after || index == MOST_LETTERS);
    writer->repeats_letter |= index < writer->n_lettered;
    if (writer->has_failed)
        return;
    writer->lettered[index] = id;
    writer->n_lettered = MAX(writer->n_lettered, index + 1);
    g_string_append_c(writer->out, "xyzuvw"[index]);
}

static void write_parts(Writer *writer, const IrParts *parts, guint depth);

static void write_value(Writer *writer, const IrValue *value, guint depth, gboolean needs_brackets)
{
    gboolean is_open = value->id && !writer->uses_names && !is_shared(writer, value->id) &&
                       depth < DEEPEST &&
                       (writer->is_after || leads_to_shared(writer, value->id, depth));
    const IrParts *parts = is_open ? find_parts(writer, value->id) : NULL;
    gint64 number = 0;

    if (parts) {
        needs_brackets &= find_sign(parts) || is_select(parts);
        g_string_append(writer->out, needs_brackets ? "(" : "");
        write_parts(writer, parts, depth + 1);
        g_string_append(writer->out, needs_brackets ? ")" : "");
    } else if (value->id && !writer->uses_names) {
        write_letter(writer, value->id);
    } else if (g_str_has_prefix(value->text, "splat") && ir_read_integer(value->text, &number)) {
        g_string_append_printf(writer->out, "%" G_GINT64_FORMAT, number);
    } else {
        g_string_append(writer->out, value->text);
    }
}

/* Without the types that end it: "uadd.sat" for "uadd.sat.i8". */
static void write_intrinsic(GString *out, const char *name)
{
    g_auto(GStrv) pieces = g_strsplit(name, ".", -1);

    for (GStrv piece = pieces; *piece && (piece == pieces || !strpbrk(*piece, "0123456789"));
         piece++)
        g_string_append(g_string_append(out, piece == pieces ? "" : "."), *piece);
}

static void write_parts(Writer *writer, const IrParts *parts, guint depth)
{
    const char *sign = find_sign(parts);

    if (sign || is_select(parts)) {
        for (guint i = 0; i < parts->values->len; i++) {
            if (i > 0)
                g_string_append_printf(writer->out, " %s ", sign ?: i == 1 ? "?" : ":");
            write_value(writer, ir_parts_get_value(parts, i), depth, TRUE);
        }
        return;
    }
    if (find_intrinsic(parts))
        write_intrinsic(writer->out, find_intrinsic(parts));
    else
        g_string_append(writer->out, parts->opcode);
    if (writer->shows_flags && ir_parts_has_word(parts, "nneg"))
        g_string_append(writer->out, " nneg");
    for (guint i = first_operand(parts); i < parts->values->len; i++) {
        g_string_append(writer->out, i == first_operand(parts) ? "(" : ", ");
        write_value(writer, ir_parts_get_value(parts, i), depth, FALSE);
    }
    g_string_append_c(writer->out, ')');
}

/* A step that replaces one value, or that changes one instruction in place. */
static gboolean find_sides(Rewrite *rewrite, PhistepId *old, IrValue *new)
{
    const PhistepStep *step = rewrite->step;
    guint n_found = 0;

    for (const PhistepLink *link = step->links; link < step->links + step->n_links; link++) {
        if (link->kind == PHISTEP_LINK_REPLACED && n_found++ == 0) {
            *old = link->value;
            *new = (IrValue){link->constant ?: "", NULL, link->other};
        }
    }
    if (n_found > 0)
        return n_found == 1;
    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        if (edit->action == PHISTEP_ACTION_CHANGE && n_found++ == 0) {
            *old = edit->old_row->id;
            *new = (IrValue){"", NULL, *old};
        }
    }
    return n_found == 1;
}

char *algebra_dup_pattern(Rewrite *rewrite)
{
    g_autoptr(GString) before = g_string_new(NULL);
    g_autoptr(GString) after = g_string_new(NULL);
    Writer writer = {rewrite, .out = before};
    PhistepId old = 0;
    IrValue new = {0};
    const IrParts *root = find_sides(rewrite, &old, &new) ? find_parts(&writer, old) : NULL;

    if (!root)
        return NULL;
    writer.is_after = TRUE;
    find_shared(&writer, new.id, 0);
    writer.is_after = FALSE;
    write_parts(&writer, root, 1);

    /* A constant that follows from what is known of the operands would read as a law. */
    if (writer.n_shared == 0 && writer.n_lettered > 0 && !writer.repeats_letter)
        return NULL;
    writer.is_after = TRUE;
    writer.shows_flags = new.id != old;
    writer.out = after;
    write_value(&writer, &new, 0, FALSE);
    if (writer.has_failed || g_string_equal(before, after) ||
        before->len + after->len > LONGEST_PATTERN)
        return NULL;
    return g_strconcat(before->str, " → ", after->str, NULL);
}

char *algebra_dup_formula(Rewrite *rewrite, const PhistepRow *row)
{
    const IrParts *parts = rewrite_get_parts(rewrite, row);

    if (!is_algebra(parts))
        return NULL;

    Writer writer = {rewrite, .uses_names = TRUE, .out = g_string_new(NULL)};
    write_parts(&writer, parts, 1);
    return g_string_free(writer.out, FALSE);
}
