/* Turns what clang says that it would do into options for a worker; see trace/request.h. */
#pragma once

#include <glib.h>

typedef struct {
    GStrv cc1;          /* the flags that clang's driver makes of the user's, at `level` */
    const char *passes; /* the pipeline that clang prints for them, or "" */
    const char *level;  /* "O2" */
    gboolean is_asked;  /* the request's pipeline has that level */
    guint llvm_version;
} ClangPlan;

/* Returns the flag whose effect no option has, or NULL. */
char *clang_options_add(const ClangPlan *plan, GStrvBuilder *options);

/* The user's flags, which may be NULL, without those that would leave files behind. */
GStrv clang_options_drop_outputs(const char *const *flags);

/* The level that these flags compile at. */
const char *clang_options_find_level(GStrv cc1);

/* The word after the last `flag`, or NULL. */
const char *clang_options_find_value(GStrv cc1, const char *flag);

gboolean clang_options_has_sanitizer(const char *passes);

/* The first pass in which two printed pipelines differ, or NULL. */
char *clang_options_find_difference(const char *clangs, const char *workers);
