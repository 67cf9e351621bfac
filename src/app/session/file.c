/* Keeps the session's source in step with its file and with the editor. */
#include "app/session/private.h"

#define RELOAD_DELAY_MS 150

static void follow_file(gpointer data)
{
    AppSession *self = data;
    gboolean outdated = app_source_is_outdated(self->source);

    self->reload_timer = 0;
    if (self->modified) {
        self->has_conflict = outdated;
        app_session_emit(self, APP_CHANGED_STATUS);
    } else if ((outdated || !self->saved_here) && !app_session_is_opening(self)) {
        app_session_reload(self);
    }
}

static void follow_file_soon(AppSession *self)
{
    g_clear_handle_id(&self->reload_timer, g_source_remove);
    self->reload_timer = g_timeout_add_once(RELOAD_DELAY_MS, follow_file, self);
}

static void on_file_changed(AppSession *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        follow_file_soon(self);
}

void app_session_stop_watching(AppSession *self)
{
    g_clear_object(&self->monitor);
    g_clear_handle_id(&self->reload_timer, g_source_remove);
}

/* A symbolic link itself does not change when its target does. */
static void watch(AppSession *self, const char *path)
{
    g_autofree char *target = realpath(path, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(target ? target : path);

    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_file_changed), self,
                                G_CONNECT_SWAPPED);
}

static void replace_source(AppSession *self, AppSource *source)
{
    g_autoptr(AppSource) old = self->source;

    self->source = app_source_ref(source);
    if (old && old->has_file == source->has_file && g_str_equal(old->path, source->path))
        return;
    self->function_chosen = FALSE;
    app_session_stop_watching(self);
    if (source->has_file)
        watch(self, source->path);
}

AppChanges app_session_take_source(AppSession *self, AppSource *source)
{
    if (source == self->source)
        return 0;
    replace_source(self, source);
    self->modified = self->has_conflict = self->saved_here = FALSE;
    return APP_CHANGED_SOURCE;
}

/* A pipeline that came from the text's comments changes with them. */
static void follow_own_pipeline(AppSession *self, const AppSource *source)
{
    const char *old = app_source_get_pipeline(self->source, self->run_line);
    const char *new = app_source_get_pipeline(source, self->run_line);

    if (new && g_str_equal(self->pipeline, old ? old : ""))
        replace_string(&self->pipeline, new);
}

void app_session_reload(AppSession *self)
{
    if (self->source->has_file) {
        g_autoptr(AppSource) source = app_source_new_for_file(self->source->path);
        follow_own_pipeline(self, source);
        app_session_emit(self, app_session_take_source(self, source));
    }
    app_session_run_again(self, self->position);
}

static void take_new_version(AppSession *self, AppSource *source, const char *function)
{
    follow_own_pipeline(self, source);
    replace_source(self, source);
    app_session_run_for(self, function, self->position);
}

void app_session_take_edits(AppSession *self, GBytes *contents, const char *function)
{
    g_autoptr(AppSource) source = app_source_new_edited(self->source, contents);

    take_new_version(self, source, function);
}

void app_session_take_saved(AppSession *self, const char *path)
{
    g_autoptr(AppSource) source = app_source_new_for_file(path);

    self->modified = self->has_conflict = FALSE;
    self->saved_here = TRUE;
    take_new_version(self, source, NULL);
}

gboolean app_session_is_editing(AppSession *self)
{
    return self->editing;
}

void app_session_set_editing(AppSession *self, gboolean editing)
{
    self->editing = editing;
    app_session_emit(self, APP_CHANGED_STATUS);
}

gboolean app_session_is_modified(AppSession *self)
{
    return self->modified;
}

void app_session_set_modified(AppSession *self, gboolean modified)
{
    /* The other file would take the place of an edit that nobody was asked about. */
    if (modified && app_session_is_opening(self))
        app_session_cancel(self);
    if (modified == self->modified)
        return;
    if (self->has_conflict)
        follow_file_soon(self);
    self->modified = modified;
    app_session_emit(self, APP_CHANGED_STATUS);
}

gboolean app_session_has_conflict(AppSession *self)
{
    return self->has_conflict;
}

AppSource *app_session_get_source(AppSession *self)
{
    return self->source;
}

const char *app_session_get_path(AppSession *self)
{
    return self->source ? self->source->path : NULL;
}

gboolean app_session_locate_error(AppSession *self, AppErrorPlace *place)
{
    if (!self->error || !self->source)
        return FALSE;
    g_autofree char *name = g_filename_display_name(self->source->path);
    g_autofree char *quoted = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strconcat("^", quoted, ":(\\d+):(\\d+): (?!warning|note)", NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, self->error, 0, &match))
        return FALSE;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    int end;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    if (place)
        *place = (AppErrorPlace){MAX(g_ascii_strtoull(parts[1], NULL, 10), 1),
                                 MAX(g_ascii_strtoull(parts[2], NULL, 10), 1), self->error + end};
    return TRUE;
}
