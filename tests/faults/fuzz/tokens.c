/* Spells two versions of a row. The input is a byte of flags, one text, a NUL and the other. */
#include "fuzz.h"
#include "ir/parts.h"
#include "scene/text/listing.h"

static void check_listing(const Spelling *spelling, const PhistepRow *old_row,
                          const PhistepRow *row, DiffSide side)
{
    g_autoptr(Listing) listing = listing_new(spelling, old_row, row, side);

    g_assert_true(listing->n_lines == 1 || old_row || listing_may_wrap(row));
    for (const Line *line = listing->lines; line < listing->lines + listing->n_lines; line++) {
        guint end = 0;
        assert_text(line->text);
        for (const Span *span = line->spans; span < line->spans + line->n_spans; span++) {
            g_assert_cmpuint(span->start, >=, end);
            g_assert_cmpuint(span->column + span->n_columns, <=, listing->n_columns);
            end = span->start + span->length;
        }
        g_assert_cmpuint(end, <=, strlen(line->text));
    }
}

/* The decoder lets only ASCII into a row. */
static char *dup_ascii(const guint8 *data, gsize size)
{
    char *text = g_strndup((const char *)data, size);

    for (char *at = text; *at; at++)
        *at = *at & 0x7f ?: ' ';
    return text;
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    if (size == 0)
        return -1;

    Spelling spelling = {get_sample_trace(), (data[0] & 0x20) != 0, (data[0] & 0x40) != 0};
    g_autofree char *old_text = dup_ascii(data + 1, size - 1);
    gsize used = MIN(strlen(old_text) + 2, size);
    g_autofree char *text = dup_ascii(data + used, size - used);
    PhistepRow old_row = {.text = old_text, .flags = data[0] & 0x1f};
    PhistepRow row = {.text = text, .flags = data[0] & 0x1f};
    g_autofree char *prose = g_utf8_make_valid((const char *)data + 1, size - 1);

    check_listing(&spelling, NULL, &row, DIFF_SIDE_BOTH);
    for (DiffSide side = DIFF_SIDE_BOTH; side <= DIFF_SIDE_AFTER; side++)
        check_listing(&spelling, &old_row, &row, side);
    ir_parts_free(ir_parts_new(&row));
    take_text(spelling_dup_prose(&spelling, prose));
    take_text(phistep_row_dup_name(&(PhistepRow){.text = text, .name_length = strlen(text)}));
    return 0;
}
