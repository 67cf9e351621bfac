#include "app/views/inspector/frame.h"

#include "app/model/words.h"
#include "app/widgets/column.h"
#include "app/widgets/labels.h"

#include <glib/gi18n.h>

#define MOST_FIELDS 32

static GtkWidget *new_cell(const char *text, const char *style, int width, float align)
{
    g_autofree char *shown = app_words_shorten(text);

    return g_object_new(GTK_TYPE_LABEL, "label", shown, "css-classes",
                        (const char *[]){"code", style, NULL}, "width-chars", width,
                        "max-width-chars", width, "xalign", align, "ellipsize", PANGO_ELLIPSIZE_END,
                        NULL);
}

static void add_field(GtkBox *table, const PhistepField *field, guint index, gboolean current)
{
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    g_autofree char *number = g_strdup_printf("%u", index);
    g_autofree char *content = phistep_phrase_dup_text(field->content);
    g_autofree char *offset = g_strdup_printf("+%lu", (gulong)field->offset);
    g_autofree char *tip =
        g_strdup_printf(_("%s: offset %lu, size %lu, alignment %lu"), field->type,
                        (gulong)field->offset, (gulong)field->size, (gulong)field->alignment);
    GtkWidget *label = app_label_new(content ? content : "", NULL);

    gtk_label_set_width_chars(GTK_LABEL(label), 6);
    gtk_box_append(row, new_cell(number, "accent", MAX(2, strlen(number)), 1));
    gtk_box_append(row, new_cell(field->type, "dim-label", 7, 0));
    gtk_box_append(row, app_column_wrap(label));
    gtk_box_append(row, new_cell(offset, "dim-label", strlen(offset), 1));
    gtk_widget_set_tooltip_text(GTK_WIDGET(row), tip);
    if (current)
        gtk_widget_add_css_class(GTK_WIDGET(row), "current");
    gtk_box_append(table, GTK_WIDGET(row));
}

/* Of a large frame, the part around the step's own field. */
void app_frame_show(GtkBox *table, const PhistepStep *step)
{
    app_remove_children(table);
    if (!step->frame)
        return;
    guint count = step->frame->n_fields, shown = MIN(count, MOST_FIELDS);
    guint first = CLAMP(step->field - MOST_FIELDS / 2, 0, (int)(count - shown));
    for (guint i = first; i < first + shown; i++)
        add_field(table, &step->frame->fields[i], i, (int)i == step->field);
    app_label_add_rest(table, count - shown);
}
