#include "app/views/steps/step-model.h"

/* Passes that begin among the first steps start open, so a short trace is seen whole. */
#define OPEN_AT_FIRST 20

G_DEFINE_FINAL_TYPE(AppStepItem, app_step_item, G_TYPE_OBJECT)

static void app_step_item_finalize(GObject *object)
{
    g_clear_pointer(&APP_STEP_ITEM(object)->explanation, phistep_explanation_free);
    G_OBJECT_CLASS(app_step_item_parent_class)->finalize(object);
}

static void app_step_item_class_init(AppStepItemClass *class)
{
    G_OBJECT_CLASS(class)->finalize = app_step_item_finalize;
}

static void app_step_item_init(AppStepItem *self)
{
}

/* Listed steps are numbered from 0. */
typedef struct {
    guint row; /* of its heading; a pass with nothing listed has none, and shares the next one's */
    guint first_listed;
    guint n_listed;
    gboolean open;
} Section;

struct _AppStepModel {
    GObject parent_instance;

    AppCursor *cursor;
    GArray *sections; /* one for each of the cursor's passes */
    GArray *added;    /* positions, ascending */
    GArray *listed;   /* those, and the bookkeeping that is unfolded */
    guint n_known;    /* steps that they were chosen among */
    gboolean is_filtered;
    guint n_rows;
    guint selected_row;
};

static void list_model_init(GListModelInterface *iface);
static void selection_model_init(GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE(AppStepModel, app_step_model, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL,
                                                        selection_model_init))

static Section *section_at(AppStepModel *self, guint pass)
{
    return &g_array_index(self->sections, Section, pass);
}

static guint count_before(const GArray *positions, guint position)
{
    guint low = 0, high = positions->len;

    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(positions, guint, middle) < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static gboolean has_position(const GArray *positions, guint position)
{
    return count_before(positions, position + 1) > count_before(positions, position);
}

guint app_step_model_count_before(AppStepModel *self, guint position)
{
    return count_before(self->listed, position);
}

static guint listed_position(AppStepModel *self, guint listed)
{
    return g_array_index(self->listed, guint, listed);
}

/* Brings the sections up to date, and tells GTK that rows came or went at `row`. */
static void arrange(AppStepModel *self, guint row)
{
    const GArray *passes = self->cursor->passes;
    guint known = self->sections->len, before = self->n_rows;

    g_array_set_size(self->sections, passes->len);
    self->n_rows = 1;
    for (guint i = 0; i < passes->len; i++) {
        const AppPassSteps *pass = &g_array_index(passes, AppPassSteps, i);
        Section *section = section_at(self, i);
        if (i >= known)
            section->open = self->is_filtered || pass->first <= OPEN_AT_FIRST;
        section->row = self->n_rows;
        section->first_listed = app_step_model_count_before(self, pass->first);
        section->n_listed =
            app_step_model_count_before(self, pass->first + pass->count) - section->first_listed;
        if (section->n_listed)
            self->n_rows += 1 + (section->open ? section->n_listed : 0);
    }
    self->selected_row = app_step_model_get_current_row(self);
    if (self->n_rows != before)
        g_list_model_items_changed(G_LIST_MODEL(self), row, before - MIN(before, self->n_rows),
                                   self->n_rows - MIN(before, self->n_rows));
}

/* Removes, then adds: for one combined change, GTK searches every new row for the old ones. The
 * input's row goes too: GTK 4.8 keeps the wrong rows when a removal starts out of sight. */
static void start_over(AppStepModel *self)
{
    guint before = self->n_rows;

    self->n_rows = 0;
    g_array_set_size(self->sections, 0);
    g_list_model_items_changed(G_LIST_MODEL(self), 0, before, 0);
    arrange(self, 0);
}

guint app_step_model_get_current_row(AppStepModel *self)
{
    guint position = self->cursor->position;

    if (position == 0)
        return 0;
    const Section *section = section_at(self, app_cursor_find_pass(self->cursor, position));
    guint listed = app_step_model_count_before(self, position);
    if (!section->open || listed >= section->first_listed + section->n_listed ||
        listed_position(self, listed) != position)
        return GTK_INVALID_LIST_POSITION;
    return section->row + 1 + listed - section->first_listed;
}

gboolean app_step_model_is_open(AppStepModel *self, guint pass)
{
    return section_at(self, pass)->open;
}

guint app_step_model_count_steps(AppStepModel *self, guint pass)
{
    return self->is_filtered ? section_at(self, pass)->n_listed
                             : g_array_index(self->cursor->passes, AppPassSteps, pass).count;
}

void app_step_model_toggle(AppStepModel *self, guint pass)
{
    Section *section = section_at(self, pass);

    section->open = !section->open;
    arrange(self, section->row + 1);
}

/* ---- Folding bookkeeping -------------------------------------------------------------------- */

gboolean app_step_model_is_under_another(AppStepModel *self, guint position)
{
    return !self->is_filtered && position > 0 && position <= self->n_known &&
           !has_position(self->added, position);
}

guint app_step_model_count_folded(AppStepModel *self, guint position)
{
    guint next = count_before(self->added, position + 1);

    if (self->is_filtered || !has_position(self->added, position))
        return 0;
    return (next < self->added->len ? g_array_index(self->added, guint, next) - 1 : self->n_known) -
           position;
}

gboolean app_step_model_is_unfolded(AppStepModel *self, guint position)
{
    return has_position(self->listed, position + 1);
}

static void list_range(AppStepModel *self, guint first, guint count)
{
    g_autofree guint *positions = g_new(guint, count);

    for (guint i = 0; i < count; i++)
        positions[i] = first + i;
    g_array_insert_vals(self->listed, count_before(self->listed, first), positions, count);
}

void app_step_model_toggle_fold(AppStepModel *self, guint position)
{
    const Section *section = section_at(self, app_cursor_find_pass(self->cursor, position));
    guint count = app_step_model_count_folded(self, position);
    guint below = count_before(self->listed, position + 1);

    if (app_step_model_is_unfolded(self, position))
        g_array_remove_range(self->listed, below, count);
    else
        list_range(self, position + 1, count);
    arrange(self, section->row + 1 + below - section->first_listed);
}

/* ---- Following the cursor and the search ---------------------------------------------------- */

static void on_function_changed(AppStepModel *self)
{
    app_step_model_clear(self, self->is_filtered);
}

static void on_steps_added(AppStepModel *self)
{
    arrange(self, self->n_rows);
}

static void select_current(AppStepModel *self)
{
    guint position = self->cursor->position;
    guint pass = app_cursor_find_pass(self->cursor, position);

    if (position && !app_step_model_is_open(self, pass))
        app_step_model_toggle(self, pass);
    if (app_step_model_is_under_another(self, position) && !has_position(self->listed, position))
        app_step_model_toggle_fold(
            self, g_array_index(self->added, guint, count_before(self->added, position) - 1));
    self->selected_row = app_step_model_get_current_row(self);
    gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, self->n_rows);
}

void app_step_model_clear(AppStepModel *self, gboolean is_filtered)
{
    self->is_filtered = is_filtered;
    self->n_known = 0;
    g_array_set_size(self->added, 0);
    g_array_set_size(self->listed, 0);
    start_over(self);
}

void app_step_model_add(AppStepModel *self, const GArray *positions, guint last)
{
    guint known = self->n_known, position = self->cursor->position;
    guint next = positions->len ? g_array_index(positions, guint, 0) : last + 1;

    /* Bookkeeping that is unfolded may go on. */
    if (app_step_model_is_under_another(self, known) && has_position(self->listed, known))
        list_range(self, known + 1, next - known - 1);
    g_array_append_vals(self->added, positions->data, positions->len);
    g_array_append_vals(self->listed, positions->data, positions->len);
    self->n_known = last;
    arrange(self, self->n_rows);
    if (known < position && position <= last)
        select_current(self);
}

const GArray *app_step_model_get_added(AppStepModel *self)
{
    return self->added;
}

/* ---- GListModel and GtkSelectionModel ------------------------------------------------------- */

static GType get_item_type(GListModel *model)
{
    return APP_TYPE_STEP_ITEM;
}

static guint get_n_items(GListModel *model)
{
    return APP_STEP_MODEL(model)->n_rows;
}

static guint find_section(AppStepModel *self, guint row)
{
    guint low = 0, high = self->sections->len;

    while (high - low > 1) {
        guint middle = low + (high - low) / 2;
        if (section_at(self, middle)->row <= row)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static gpointer get_item(GListModel *model, guint row)
{
    AppStepModel *self = APP_STEP_MODEL(model);

    if (row >= self->n_rows)
        return NULL;
    AppStepItem *item = g_object_new(APP_TYPE_STEP_ITEM, NULL);
    if (row == 0)
        return item;
    guint pass = find_section(self, row);
    const Section *section = section_at(self, pass);
    item->is_pass = row == section->row;
    item->index = item->is_pass
                      ? pass
                      : listed_position(self, section->first_listed + row - section->row - 1);
    return item;
}

static void list_model_init(GListModelInterface *iface)
{
    iface->get_item_type = get_item_type;
    iface->get_n_items = get_n_items;
    iface->get_item = get_item;
}

static gboolean is_selected(GtkSelectionModel *model, guint row)
{
    return row == APP_STEP_MODEL(model)->selected_row;
}

static GtkBitset *get_selection_in_range(GtkSelectionModel *model, guint first, guint count)
{
    guint row = APP_STEP_MODEL(model)->selected_row;

    return row == GTK_INVALID_LIST_POSITION ? gtk_bitset_new_empty() : gtk_bitset_new_range(row, 1);
}

static gboolean select_item(GtkSelectionModel *model, guint row, gboolean unselect_rest)
{
    g_autoptr(AppStepItem) item = get_item(G_LIST_MODEL(model), row);

    if (item && !item->is_pass)
        app_cursor_seek(APP_STEP_MODEL(model)->cursor, item->index);
    return TRUE;
}

static void selection_model_init(GtkSelectionModelInterface *iface)
{
    iface->is_selected = is_selected;
    iface->get_selection_in_range = get_selection_in_range;
    iface->select_item = select_item;
}

static void app_step_model_finalize(GObject *object)
{
    AppStepModel *self = APP_STEP_MODEL(object);

    g_object_unref(self->cursor);
    g_array_unref(self->sections);
    g_array_unref(self->added);
    g_array_unref(self->listed);
    G_OBJECT_CLASS(app_step_model_parent_class)->finalize(object);
}

static void app_step_model_class_init(AppStepModelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = app_step_model_finalize;
}

static void app_step_model_init(AppStepModel *self)
{
    self->sections = g_array_new(FALSE, TRUE, sizeof(Section));
    self->added = g_array_new(FALSE, FALSE, sizeof(guint));
    self->listed = g_array_new(FALSE, FALSE, sizeof(guint));
    self->n_rows = 1;
}

AppStepModel *app_step_model_new(AppCursor *cursor)
{
    AppStepModel *self = g_object_new(APP_TYPE_STEP_MODEL, NULL);

    self->cursor = g_object_ref(cursor);
    app_follow(cursor, "function", on_function_changed, self);
    app_follow(cursor, "n-steps", on_steps_added, self);
    app_follow(cursor, "position", select_current, self);
    return self;
}
