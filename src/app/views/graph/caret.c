#include "app/views/graph/caret.h"

#include "app/widgets/canvas/canvas-input.h"

struct _AppCaret {
    GObject parent_instance;

    AppPresenter *presenter;
    AppCanvas *canvas;
    AppCursor *cursor;
    gboolean is_hidden; /* and is to be brought into view once a picture shows it */
    gboolean is_sought; /* likewise the selection, once the picture is of the cursor's step */
};

G_DEFINE_FINAL_TYPE(AppCaret, app_caret, G_TYPE_OBJECT)

static void select_value(AppCaret *self, PhistepId value, SceneLocation location, gboolean framed)
{
    app_canvas_select(self->canvas, value, location, framed);
    app_cursor_set_selection(self->cursor, value);
}

static void reveal(AppCaret *self)
{
    Scene *scene = app_canvas_get_scene(self->canvas);
    SceneLocation location = app_canvas_get_caret(self->canvas);
    PhistepId fold = scene ? scene_find_fold(scene, location.block) : 0;
    SceneHit hit;

    self->is_hidden = FALSE;
    if (!scene || !location.row)
        return;
    if (scene_visit(scene, location, &hit)) {
        app_canvas_reveal(self->canvas, &hit.bounds);
        app_canvas_speak_caret(self->canvas);
    } else if (fold) {
        self->is_hidden = TRUE;
        if (app_presenter_is_folded(self->presenter, fold))
            app_presenter_toggle_fold(self->presenter, fold);
    } else if (app_presenter_may_hide(self->presenter, location.row)) {
        self->is_hidden = TRUE;
        app_presenter_spare(self->presenter, location.row);
    }
}

static void seek_selection(AppCaret *self)
{
    Scene *scene = app_presenter_get_scene(self->presenter);
    PhistepId value = self->cursor->selection;

    self->is_sought = !scene || app_presenter_get_shown(self->presenter, APP_PANEL_MAIN)->step !=
                                    self->cursor->position;
    if (self->is_sought || !value)
        return;
    select_value(self, value, scene_find_definition(scene, value), TRUE);
    reveal(self);
}

static void stop_seeking(AppCaret *self)
{
    self->is_sought = FALSE;
}

static void on_shown(AppCaret *self)
{
    if (self->is_sought)
        seek_selection(self);
    else if (self->is_hidden)
        reveal(self);
}

void app_caret_go_to(AppCaret *self, SceneLocation location, PhistepId value)
{
    SceneHit hit;

    if (!location.row)
        return;
    scene_visit(app_canvas_get_scene(self->canvas), location, &hit);
    select_value(self, value ?: hit.value ?: location.row, location, TRUE);
    reveal(self);
}

static void follow_selection(AppCaret *self)
{
    PhistepId value = self->cursor->selection;
    Scene *scene = app_presenter_get_scene(self->presenter);

    if (value == app_canvas_get_selection(self->canvas))
        return;
    select_value(self, value,
                 scene && value ? scene_find_definition(scene, value) : (SceneLocation){0}, FALSE);
    reveal(self);
}

static void on_click(gpointer self, const SceneHit *hit)
{
    select_value(self, hit->value, hit->location, FALSE);
}

static void on_double_click(gpointer self, const SceneHit *hit)
{
    if (hit->loop)
        app_presenter_toggle_fold(APP_CARET(self)->presenter, hit->loop);
}

/* ---- Actions -------------------------------------------------------------------------------- */

/* Without a caret, the change in focus stands in for it. */
static gboolean visit(AppCaret *self, SceneHit *hit)
{
    Scene *scene = app_canvas_get_scene(self->canvas);

    return scene &&
           (scene_visit(scene, app_canvas_get_caret(self->canvas), hit) ||
            scene_visit(scene, scene_move(scene, (SceneLocation){0}, SCENE_UNIT_ROW, TRUE), hit));
}

static void on_move(GSimpleAction *action, GVariant *parameter, gpointer caret)
{
    AppCaret *self = caret;
    Scene *scene = app_canvas_get_scene(self->canvas);
    const char *name = g_action_get_name(G_ACTION(action));
    SceneUnit unit = g_str_has_suffix(name, "row")     ? SCENE_UNIT_ROW
                     : g_str_has_suffix(name, "block") ? SCENE_UNIT_BLOCK
                                                       : SCENE_UNIT_OPERAND;

    if (scene)
        app_caret_go_to(self,
                        scene_move(scene, app_canvas_get_caret(self->canvas), unit,
                                   g_str_has_prefix(name, "next")),
                        0);
}

static void on_definition(GSimpleAction *action, GVariant *parameter, gpointer caret)
{
    AppCaret *self = caret;
    SceneHit hit;

    if (visit(self, &hit))
        app_caret_go_to(self, scene_find_definition(app_canvas_get_scene(self->canvas), hit.value),
                        0);
}

static void on_fold(GSimpleAction *action, GVariant *parameter, gpointer caret)
{
    AppCaret *self = caret;
    SceneHit hit;

    if (!visit(self, &hit) || !hit.loop) {
        gtk_widget_error_bell(GTK_WIDGET(self->canvas));
        return;
    }
    select_value(self, hit.loop, (SceneLocation){hit.loop, hit.loop}, TRUE);
    app_presenter_toggle_fold(self->presenter, hit.loop);
}

AppCaret *app_caret_new(AppPresenter *presenter, AppCanvas *canvas, AppCursor *cursor,
                        GActionMap *actions)
{
    static const GActionEntry entries[] = {
        {"next-row", on_move},         {"previous-row", on_move}, {"next-block", on_move},
        {"previous-block", on_move},   {"next-operand", on_move}, {"previous-operand", on_move},
        {"definition", on_definition}, {"fold", on_fold},
    };
    AppCaret *self = g_object_new(APP_TYPE_CARET, NULL);

    self->presenter = presenter;
    self->canvas = canvas;
    self->cursor = cursor;
    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), self);
    app_canvas_add_input(canvas, on_click, on_double_click, self);
    app_follow(cursor, "selection", follow_selection, self);
    app_follow(cursor, "position", stop_seeking, self);
    g_signal_connect_object(cursor, "reveal", G_CALLBACK(seek_selection), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(presenter, "shown", G_CALLBACK(on_shown), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return self;
}

static void app_caret_class_init(AppCaretClass *class)
{
}

static void app_caret_init(AppCaret *self)
{
}
