#include "app/views/inspector/edits.h"

#include "app/widgets/column.h"
#include "app/widgets/labels.h"
#include "app/widgets/marks.h"
#include "scene/text/listing.h"

#include <glib/gi18n.h>

#define MOST_EDITS 24
#define LONGEST_EDIT 160

typedef struct {
    PhistepTrace *trace;
    const PhistepStep *step;
} Edits;

/* Of a long row, such as a big switch, the part that differs from its other version. */
static char *quote_row(PhistepTrace *trace, const PhistepRow *row, const PhistepRow *other)
{
    return strlen(row->text) <= LONGEST_EDIT ? phistep_trace_dup_readable(trace, row->text)
                                             : scene_abridge_row(trace, row, other);
}

static char *describe_edit(PhistepTrace *trace, const PhistepEdit *edit)
{
    const PhistepRow *row = phistep_edit_get_row(edit);

    if (edit->action == PHISTEP_ACTION_CHANGE) {
        g_autofree char *old = quote_row(trace, edit->old_row, row);
        /* Translators: %s is an instruction before it was changed. */
        return g_strdup_printf(_("was %s"), old);
    }
    if (row->level == PHISTEP_LEVEL_BLOCK)
        return g_strdup(_("a block"));
    if (row->level != PHISTEP_LEVEL_INSTRUCTION)
        return NULL;
    if (edit->from.parent->id != edit->to.parent->id)
        /* Translators: the blocks between which an instruction moved. */
        return g_strdup_printf(_("from %s to %s"), edit->from.parent->text, edit->to.parent->text);
    /* Translators: %s is the block that holds an instruction. */
    return g_strdup_printf(_("in %s"), edit->to.parent->text);
}

static void add_edit(GtkBox *list, Mark mark, const char *text, const char *remark)
{
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    GtkBox *lines = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    GtkWidget *sign = g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_START, NULL);

    app_mark_show(mark, GTK_LABEL(sign));
    gtk_box_append(lines, app_label_new(text, "code"));
    if (remark)
        gtk_box_append(lines, app_label_new_remark(remark));
    gtk_box_append(row, sign);
    gtk_box_append(row, app_column_wrap(lines));
    gtk_box_append(list, GTK_WIDGET(row));
}

static void add_debug_edit(GtkBox *list, const PhistepDebugEdit *edit)
{
    if (edit->new_text)
        add_edit(list, edit->old_text ? MARK_CHANGED : MARK_INSERTED, edit->new_text, NULL);
    else if (edit->old_text)
        add_edit(list, MARK_DELETED, edit->old_text, NULL);
}

static void add_entry(GtkBox *list, guint index, gpointer data)
{
    const Edits *edits = data;

    if (index >= edits->step->n_edits) {
        add_debug_edit(list, &edits->step->debug_edits[index - edits->step->n_edits]);
        return;
    }
    const PhistepEdit *edit = &edits->step->edits[index];
    g_autofree char *remark = describe_edit(edits->trace, edit);
    g_autofree char *text = quote_row(edits->trace, phistep_edit_get_row(edit), edit->old_row);
    add_edit(list, mark_of_edit(edit), text, remark);
}

static void edits_free(gpointer edits)
{
    phistep_trace_unref(((Edits *)edits)->trace);
    g_free(edits);
}

void app_edits_show(GtkBox *list, PhistepTrace *trace, const PhistepStep *step)
{
    Edits edits = {phistep_trace_ref(trace), step};

    app_column_fill(list, step->n_edits + step->n_debug_edits, MOST_EDITS, add_entry,
                    g_memdup2(&edits, sizeof edits), edits_free);
}
