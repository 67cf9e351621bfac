#include "app/views/side/sidebar.h"

#include "app/settings.h"
#include "app/views/side/declined-list.h"
#include "app/views/side/dominator-tree.h"
#include "app/views/side/source-view.h"

#define WIDTH 290
#define NARROW_WIDTH 240
#define SOURCE_EXTRA_WIDTH 50

struct _AppSidebar {
    AppPane parent_instance;

    AppSourceView *source_view;
    GtkWidget *lists;
    GtkStack *pages;
    AppStepList *step_list;

    char *list;
    gboolean wants_lists;
    gboolean wants_source;
    gboolean has_source;
    gboolean allows_lists;
    gboolean allows_source;
    gboolean narrow;
    gboolean shows_source;
};

G_DEFINE_FINAL_TYPE(AppSidebar, app_sidebar, APP_TYPE_PANE)

static void arrange(AppSidebar *self)
{
    gboolean lists = self->wants_lists && self->allows_lists;
    gboolean source = self->wants_source && self->allows_source && self->has_source;

    gtk_widget_set_visible(self->lists, lists);
    gtk_widget_set_visible(GTK_WIDGET(self->source_view), source);
    gtk_widget_set_visible(GTK_WIDGET(self), lists || source);
    if (source != self->shows_source) {
        self->shows_source = source;
        g_object_notify(G_OBJECT(self), "shows-source");
    }
}

static void follow_source(AppSidebar *self)
{
    g_object_get(self->source_view, "has-text", &self->has_source, NULL);
    g_object_notify(G_OBJECT(self), "has-source");
    arrange(self);
}

static void on_list_set(AppSidebar *self)
{
    if (gtk_stack_get_child_by_name(self->pages, self->list))
        gtk_stack_set_visible_child_name(self->pages, self->list);
}

AppStepList *app_sidebar_get_step_list(AppSidebar *self)
{
    return self->step_list;
}

void app_sidebar_set_narrow(AppSidebar *self, gboolean narrow)
{
    self->narrow = narrow;
    g_settings_unbind(self, "step-list");
    g_settings_unbind(self, "source");
    app_settings_keep(narrow ? "narrow-step-list" : "step-list", self, "step-list");
    app_settings_keep(narrow ? "narrow-source" : "source", self, "source");
}

void app_sidebar_allow(AppSidebar *self, gboolean lists, gboolean source)
{
    self->allows_lists = lists;
    self->allows_source = source;
    arrange(self);
}

int app_sidebar_get_width(AppSidebar *self)
{
    return (self->narrow ? NARROW_WIDTH : WIDTH) + (self->shows_source ? SOURCE_EXTRA_WIDTH : 0);
}

void app_sidebar_focus_list(AppSidebar *self, const char *list)
{
    g_object_set(self, "list", list, "step-list", TRUE, NULL);
    gtk_widget_grab_focus(gtk_stack_get_visible_child(self->pages));
}

gboolean app_sidebar_focus_source(AppSidebar *self)
{
    if (!self->has_source)
        return FALSE;
    g_object_set(self, "source", TRUE, NULL);
    app_source_view_focus(self->source_view);
    return TRUE;
}

static void app_sidebar_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    app_follow(APP_SIDEBAR(pane)->source_view, "has-text", follow_source, pane);
}

static void app_sidebar_finalize(GObject *object)
{
    g_free(APP_SIDEBAR(object)->list);
    G_OBJECT_CLASS(app_sidebar_parent_class)->finalize(object);
}

static void app_sidebar_class_init(AppSidebarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    const AppProperty properties[] = {
        {"step-list", G_TYPE_BOOLEAN, offsetof(AppSidebar, wants_lists), APP_WRITABLE(arrange)},
        {"source", G_TYPE_BOOLEAN, offsetof(AppSidebar, wants_source), APP_WRITABLE(arrange)},
        {"list", G_TYPE_STRING, offsetof(AppSidebar, list), APP_WRITABLE(on_list_set)},
        {"has-source", G_TYPE_BOOLEAN, offsetof(AppSidebar, has_source)},
        {"shows-source", G_TYPE_BOOLEAN, offsetof(AppSidebar, shows_source)},
        {0},
    };

    app_install_properties(class, properties);
    G_OBJECT_CLASS(class)->finalize = app_sidebar_finalize;
    APP_PANE_CLASS(class)->attach = app_sidebar_attach;
    g_type_ensure(APP_TYPE_DECLINED_LIST);
    g_type_ensure(APP_TYPE_DOMINATOR_TREE);
    g_type_ensure(APP_TYPE_SOURCE_VIEW);
    g_type_ensure(APP_TYPE_STEP_LIST);
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("sidebar"));
    gtk_widget_class_bind_template_child(widget_class, AppSidebar, source_view);
    gtk_widget_class_bind_template_child(widget_class, AppSidebar, lists);
    gtk_widget_class_bind_template_child(widget_class, AppSidebar, pages);
    gtk_widget_class_bind_template_child(widget_class, AppSidebar, step_list);
}

static void app_sidebar_init(AppSidebar *self)
{
    self->list = g_strdup("steps");
    gtk_widget_init_template(GTK_WIDGET(self));
}
