/* Reads and edits the text of a pipeline. Whether it is valid is for LLVM to say. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A pass, or a nest of passes such as "function" in "function(sroa)". */
typedef struct {
    char *name;   /* "instcombine" */
    char *text;   /* with its parameters: "instcombine<max-iterations=2>" */
    gsize offset; /* of `text` in the pipeline */
    guint depth;  /* the number of nests around it */
    gboolean is_nest;
} PipelineElement;

/* Every PipelineElement in order, a nest before what it holds. Takes any text. */
GArray *pipeline_read(const char *pipeline);

/* The outermost elements, each with what it holds. */
GStrv pipeline_split(const char *pipeline);

/* Turns what people type or paste, such as `-passes="sroa, gvn"`, `-sroa -gvn` or `O2`, into
 * LLVM's syntax. */
char *pipeline_tidy(const char *typed);

/* "O2" for a tidy pipeline that has `default<O2>`; NULL if it has no such element. */
char *pipeline_find_level(const char *pipeline);

/* What comes before the llc that ends a tidy pipeline, or else all of it. `llc` gets that element
 * with its level, as "llc<O2>", or NULL. */
char *pipeline_take_llc(const char *pipeline, char **llc);

gboolean pipeline_has_pass(const char *pipeline, const char *name);

/* The bytes of the pass name that `cursor` is in or just after. FALSE inside <parameters>. */
gboolean pipeline_find_name(const char *pipeline, gsize cursor, gsize *start, gsize *end);

/* Whether a pass reads or writes other files, or starts a viewer. */
gboolean pipeline_reaches_outside(const char *pipeline);

/* The pipeline without such passes, which are added to `left_out` as strings. */
char *pipeline_keep_inside(const char *pipeline, GPtrArray *left_out);

gboolean pipeline_has_explained_pass(const char *pipeline);
gboolean pipeline_is_before_fix(const char *pipeline);

/* Gives every explained pass the parameter before-fix, or takes it away. */
char *pipeline_set_before_fix(const char *pipeline, gboolean before_fix);

G_END_DECLS
