/* What the editor and the source view share in showing a GtkSourceView. */
#pragma once

#include <gtksourceview/gtksource.h>

/* Starts GtkSourceView, with the language of LLVM IR. It may be called again. */
void app_text_init(void);

/* The view may change its scroll range while it is painted. GTK 4.8 warns if the scrollbars are
 * painted after that, so they go first. */
void app_text_paint_last(GtkTextView *view);

/* Colours the buffer in the light or dark style from now on. */
void app_text_follow_style(GtkTextBuffer *buffer);

/* Puts `start` near the top of the view. */
void app_text_select_and_reveal(GtkTextView *view, const GtkTextIter *start,
                                const GtkTextIter *end);
