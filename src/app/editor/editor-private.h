/* Shared by the parts of the editor. */
#pragma once

#include "app/editor/editor.h"
#include "app/editor/text-format.h"
#include "app/job.h"

#include <gtksourceview/gtksource.h>

struct _AppEditor {
    AppPane parent_instance;

    GtkLabel *name;
    GtkStack *pages;
    GtkTextView *view;
    GtkTextBuffer *buffer;
    AdwStatusPage *refusal;
    GtkWidget *copy_button;
    GtkWidget *error_bar;
    GtkLabel *error;
    GtkEditable *find;

    AppJobs *loads;
    gboolean is_stale; /* the text is not yet being loaded from the session's source */
    char *unloaded;    /* the text, while it goes into the buffer piece by piece */
    gsize n_loaded;
    guint load_source;
    char *loaded_path;
    int line_to_keep; /* of the cursor, while the same file is read again; or -1 */
    AppTextFormat format;
    guint run_source;
    guint n_jumps; /* made towards the cursor so far */
    char *marked_error;
    GtkSourceSearchContext *search;
};

/* find.c */
void app_editor_init_find(AppEditor *self);

/* loading.c */
void app_editor_init_loading(AppEditor *self);
void app_editor_forget_text(AppEditor *self);

/* places.c */
void app_editor_init_places(AppEditor *self);
void app_editor_mark_error(AppEditor *self);
void app_editor_reveal_cursor(AppEditor *self);
void app_editor_go_to_line(AppEditor *self, int line);
void app_editor_go_to_function(AppEditor *self);
char *app_editor_dup_function_at_cursor(AppEditor *self);
