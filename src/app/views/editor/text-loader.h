/* Gets a source's text into a buffer without holding up the window. */
#pragma once

#include "app/model/source.h"
#include "app/views/editor/text-format.h"

#include <gtk/gtk.h>

/* Replaces the buffer's text, a piece at a time. After a cancel, the buffer is left alone. */
void app_text_load_async(GtkTextBuffer *buffer, AppSource *source, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer data);

/* A file that is not text gives G_IO_ERROR_INVALID_DATA. */
gboolean app_text_load_finish(GAsyncResult *result, AppTextFormat *format, GError **error);
