#include "app/model/document.h"

#define SETTLE_MS 150 /* some programs write a file in several goes */

G_DEFINE_FINAL_TYPE(AppDocument, app_document, G_TYPE_OBJECT)

static void set_conflict(AppDocument *self, gboolean conflict)
{
    self->conflict = conflict;
    g_object_notify(G_OBJECT(self), "conflict");
}

static void on_settled(gpointer data)
{
    AppDocument *self = data;
    gboolean outdated = app_source_is_outdated(self->source);

    self->settle_timer = 0;
    if (self->modified)
        set_conflict(self, outdated);
    else if (outdated || !self->saved_here)
        g_signal_emit_by_name(self, "outdated");
}

static void check_file_soon(AppDocument *self)
{
    g_clear_handle_id(&self->settle_timer, g_source_remove);
    self->settle_timer = g_timeout_add_once(SETTLE_MS, on_settled, self);
}

static void on_file_changed(AppDocument *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        check_file_soon(self);
}

static void stop_watching(AppDocument *self)
{
    g_clear_object(&self->monitor);
    g_clear_handle_id(&self->settle_timer, g_source_remove);
}

/* Watches the target of a symbolic link, since the link itself does not change. */
static void watch(AppDocument *self, const AppSource *source)
{
    g_autofree char *target = realpath(source->path, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(target ?: source->path);

    stop_watching(self);
    if (source->has_file && (self->monitor = g_file_monitor_file(file, 0, NULL, NULL)))
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_file_changed), self,
                                G_CONNECT_SWAPPED);
}

/* Takes the source. */
static void set_source(AppDocument *self, AppSource *source)
{
    g_autoptr(AppSource) old = self->source;

    self->source = source;
    if (!app_source_is_same_file(old, source))
        watch(self, source);
    g_object_notify(G_OBJECT(self), "source");
}

static void set_unmodified_source(AppDocument *self, AppSource *source, gboolean saved_here)
{
    self->saved_here = saved_here;
    set_source(self, source);
    set_conflict(self, FALSE);
    app_document_set_modified(self, FALSE);
}

void app_document_load(AppDocument *self, AppSource *source)
{
    if (source == self->source)
        return;
    set_unmodified_source(self, app_source_ref(source), FALSE);
    g_signal_emit_by_name(self, "loaded");
}

void app_document_take_edits(AppDocument *self, GBytes *text)
{
    set_source(self, app_source_new_edited(self->source, text));
}

void app_document_take_saved(AppDocument *self, const char *path)
{
    set_unmodified_source(self, app_source_new_for_file(path), TRUE);
}

void app_document_set_modified(AppDocument *self, gboolean modified)
{
    g_autofree char *name = app_source_dup_name(self->source);
    g_autofree char *title = g_strconcat(name, modified ? " •" : NULL, NULL);

    /* Undoing every edit ends a conflict: the file can then be read again. */
    if (self->conflict && !modified)
        check_file_soon(self);
    self->modified = modified;
    app_update_string(self, "title", &self->title, title);
    g_object_notify(G_OBJECT(self), "modified");
}

static void app_document_dispose(GObject *object)
{
    stop_watching(APP_DOCUMENT(object));
    G_OBJECT_CLASS(app_document_parent_class)->dispose(object);
}

static void app_document_finalize(GObject *object)
{
    g_clear_pointer(&APP_DOCUMENT(object)->source, app_source_unref);
    g_free(APP_DOCUMENT(object)->title);
    G_OBJECT_CLASS(app_document_parent_class)->finalize(object);
}

static void app_document_class_init(AppDocumentClass *class)
{
    const AppProperty properties[] = {
        {"source", G_TYPE_POINTER, offsetof(AppDocument, source)},
        {"title", G_TYPE_STRING, offsetof(AppDocument, title)},
        {"modified", G_TYPE_BOOLEAN, offsetof(AppDocument, modified)},
        {"conflict", G_TYPE_BOOLEAN, offsetof(AppDocument, conflict)},
        {0},
    };

    G_OBJECT_CLASS(class)->dispose = app_document_dispose;
    G_OBJECT_CLASS(class)->finalize = app_document_finalize;
    app_install_properties(class, properties);
    app_install_signal(class, "loaded", G_TYPE_NONE);
    app_install_signal(class, "outdated", G_TYPE_NONE);
}

static void app_document_init(AppDocument *self)
{
}
