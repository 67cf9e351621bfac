/* Reads and spells two versions of a row of machine IR or assembly. The input is a byte of flags,
 * one text, a NUL and the other. Each word with a sigil is a ref, of a kind that its length picks.
 */
#include "fuzz.h"
#include "ir/parts.h"
#include "ir/row.h"
#include "scene/text/listing.h"
#include "trace/format.h"

static PhistepRow make_row(char *text, guint8 flags, GArray *refs)
{
    for (char *at = text; *at; at++)
        *at = *at & 0x7f ?: ' '; /* the decoder lets only ASCII into a row */
    for (const char *at = text; *(at += strcspn(at, "%$@"));) {
        guint length = 1 + strcspn(at + 1, " ,:()%$@");
        g_array_append_val(refs, ((PhistepRef){1 + length, at - text, length, length % 4}));
        at += length;
    }
    return (PhistepRow){text,
                        (PhistepRef *)refs->data,
                        refs->len,
                        .id = 1,
                        .flags = flags & 0x1f,
                        .dialect = flags & 0x20 ? DIALECT_ASSEMBLY : DIALECT_MACHINE};
}

static void read_row(const PhistepRow *row)
{
    const char *end = row->text + strlen(row->text);
    guint length = 0;
    const char *opcode = ir_get_opcode(row, &length);

    g_assert_true(opcode >= row->text && opcode + length <= end);
    for (IrOperand operand = {row}; ir_next_operand(&operand);) {
        ir_get_incoming_block(operand);
        if (operand.role == IR_ROLE_SUCCESSOR)
            g_free(ir_dup_edge_label(&operand));
    }
    ir_parts_free(ir_parts_new(row));
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    if (size == 0)
        return -1;

    Spelling spelling = {get_sample_trace(), (data[0] & 0x40) != 0};
    g_autofree char *old_text = g_strndup((const char *)data + 1, size - 1);
    gsize used = MIN(strlen(old_text) + 2, size);
    g_autofree char *text = g_strndup((const char *)data + used, size - used);
    g_autoptr(GArray) old_refs = g_array_new(FALSE, FALSE, sizeof(PhistepRef));
    g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(PhistepRef));
    PhistepRow old_row = make_row(old_text, data[0] & 0x1f, old_refs);
    PhistepRow row = make_row(text, data[0], refs);

    read_row(&old_row);
    read_row(&row);
    for (DiffSide side = DIFF_SIDE_BOTH; side <= DIFF_SIDE_AFTER; side++) {
        g_autoptr(Listing) listing = listing_new(&spelling, &old_row, &row, side);
        for (guint i = 0; i < listing->n_lines; i++)
            assert_text(listing->lines[i].text);
    }
    return 0;
}
