/* Reads and edits a pipeline as it is typed. Whether it is valid is for the library to say. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

gboolean app_pipeline_has_explained_pass(const char *pipeline);
gboolean app_pipeline_is_before_fix(const char *pipeline);

/* Gives every explained pass the parameter before-fix, or takes it away. */
char *app_pipeline_set_before_fix(const char *pipeline, gboolean before_fix);

/* The bytes of the pass name that `cursor` is in or just after. FALSE inside <parameters>. */
gboolean app_pipeline_find_name(const char *pipeline, gsize cursor, gsize *start, gsize *end);

G_END_DECLS
