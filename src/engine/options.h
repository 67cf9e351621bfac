/* Puts together the options that a worker gets: clang's, a file's and the user's. */
#pragma once

#include "input/clang/compile.h"

/* Asks the request's LLVM which of `options` are harmless. Those go to `taken` and the rest to
 * `left_out`, neither of which copies them. Blocks, unless there are none. */
gboolean options_screen(const PhistepRequest *request, const char *const *options, GPtrArray *taken,
                        GPtrArray *left_out, GCancellable *cancellable, GError **error);

/* Refuses flags with which a worker would run other passes than clang. */
gboolean options_check_against_clang(const PhistepRequest *request, const Compilation *compilation,
                                     GCancellable *cancellable, GError **error);

/* The options that follow clang's, if it has any among these. */
const char *const *options_skip_clangs(const char *const *options);

/* The level that clang compiled at, or NULL. */
const char *options_get_clang_level(const char *const *options);

/* Whether nothing that the user asked for could need to write a file or start a program. Of
 * the request's options, `n_screened` came from a file. */
gboolean options_allow_confinement(const PhistepRequest *request, guint n_screened);

/* Adds a note for each option, flag and level that does not have the effect that it seems to. */
void options_note_unused(PhistepTrace *trace, const PhistepRequest *request,
                         const Compilation *compilation, const GPtrArray *left_out);
