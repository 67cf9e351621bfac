/* Wording that several parts of the window share. */
#pragma once

#include "app/session.h"

G_BEGIN_DECLS

/* "phistep 0.1.0 (LLVM 22, 19)". */
char *app_words_versions(void);

/* "1 rewrite", "6 rewrites". */
char *app_words_rewrites(guint count);

/* "Rewrite 12 of 25". */
char *app_words_position(AppSession *session);

/* "Rewrite 12 of 25: Spill %sum to field 3", for a screen reader. */
char *app_words_spoken_step(AppSession *session);

/* "@countdown", or the demangled name. */
char *app_words_function(PhistepTrace *trace, PhistepId function);

/* A function a line, each with its "file:line" where that is known. Both may be NULL. */
char *app_words_stack(const char *const *stack, const char *const *places);

/* Valid UTF-8 that is short enough to lay out: a global's initializer can take megabytes. */
char *app_words_shorten(const char *text);

/* "pick.ll", or "Standard input". */
char *app_words_file(AppSession *session);

/* A file name with this ending in place of the extension. */
char *app_words_file_with(AppSession *session, const char *ending);

/* app_words_file(), with a dot after it while there are unsaved edits. */
char *app_words_edited_file(AppSession *session);

G_END_DECLS
