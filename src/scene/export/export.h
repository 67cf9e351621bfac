/* Figures: scenes with a title and a legend, as files. These calls block, and work on any thread.
 */
#pragma once

#include "scene/scene.h"
#include "scene/theme.h"

G_BEGIN_DECLS

typedef enum {
    EXPORT_FORMAT_SVG,
    EXPORT_FORMAT_PDF,
    EXPORT_FORMAT_PNG,
    EXPORT_FORMAT_DOT,
    EXPORT_FORMAT_JSON, /* the geometry of the SVG */
    EXPORT_FORMAT_HTML, /* a page that steps through the range */
} ExportFormat;

/* A step of any trace, to stand beside another. */
typedef struct {
    PhistepTrace *trace; /* NULL for none */
    PhistepId function;
    guint step;
    const char *title;
    const char *own_title; /* for the other */
} Rival;

/* A copy that owns its trace and titles until it is cleared. */
Rival rival_copy(const Rival *rival);
void rival_clear(Rival *rival);

/* The options, less those that name rows of `trace` if the rival's is another. */
SceneOptions rival_adapt_options(const Rival *rival, PhistepTrace *trace, SceneOptions options);

/* The function after step `from` beside the function after step `to`; one graph if they are the
 * same. Step N alone is from N - 1 to N. Steps are numbered within the function. */
typedef struct {
    PhistepTrace *trace;
    PhistepId function;
    guint from;
    guint to;
    SceneOptions options;
    SceneTheme theme;
    gboolean series;       /* a figure for each step: pages of a PDF, else NAME-00.svg and so on */
    gboolean module_steps; /* captions number the steps within the module, not the function */
    gboolean keeps_numbered_files; /* a series fails rather than replace any */
    Rival
        rival; /* takes the left panel, and each shows its own change; not in a series or a page */
} ExportRequest;

/* By the file's extension. Fails with a message that lists the known ones. */
gboolean export_format_from_path(const char *path, ExportFormat *format, GError **error);

/* The figure in memory, as for the clipboard. Only a PDF can hold a series. */
GBytes *export_to_bytes(const ExportRequest *request, ExportFormat format,
                        GCancellable *cancellable, GError **error);

/* Takes the format from the extension. A failed write leaves the old file whole. */
gboolean export_to_file(const ExportRequest *request, const char *path, GCancellable *cancellable,
                        GError **error);

G_END_DECLS
