#include "analysis/mention.h"

#include "ir/row.h"
#include "trace/words.h"

char *row_dup_mention(const PhistepRow *row, const PhistepRow *block)
{
    if (row->name_length > 0 || !block)
        return g_strndup(row->text + row->name_start, row->name_length);

    guint length;
    const char *opcode = ir_get_opcode(row, &length);
    return g_strdup_printf(_("the %.*s in %s"), (int)length, opcode, block->text);
}
