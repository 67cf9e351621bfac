/* Wording that several parts of the window share. */
#pragma once

#include "app/session.h"

G_BEGIN_DECLS

/* "1 rewrite", "6 rewrites". */
char *app_words_rewrites(guint count);

/* "Rewrite 12 of 25". */
char *app_words_position(AppSession *session);

/* "@countdown", or the demangled name. */
char *app_words_function(PhistepTrace *trace, PhistepId function);

/* Valid UTF-8 that is short enough to lay out: a global's initializer can take megabytes. */
char *app_words_shorten(const char *text);

/* "pick.ll", or "Standard input". */
char *app_words_file(AppSession *session);

G_END_DECLS
