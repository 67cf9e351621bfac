/* Writes figures to files. These calls block, and work on any thread. */
#pragma once

#include "scene/export/request.h"

typedef enum {
    EXPORT_FORMAT_SVG,
    EXPORT_FORMAT_PDF,
    EXPORT_FORMAT_PNG,
    EXPORT_FORMAT_DOT,
    EXPORT_FORMAT_JSON, /* the geometry of the SVG */
    EXPORT_FORMAT_HTML, /* a page that steps through the range */
} ExportFormat;

/* By the file's extension. Fails with a message that lists the known ones. */
gboolean export_format_from_path(const char *path, ExportFormat *format, GError **error);

/* A sentence on the options of the request that do not go together; else NULL. */
const char *export_find_conflict(const ExportRequest *request, ExportFormat format);

/* The figure in memory, as for the clipboard. Only a PDF or a web page can hold a series. */
GBytes *export_to_bytes(const ExportRequest *request, ExportFormat format,
                        GCancellable *cancellable, GError **error);

/* Takes the format from the extension. A failed write leaves the old file whole. */
gboolean export_to_file(const ExportRequest *request, const char *path, GCancellable *cancellable,
                        GError **error);

/* Whether Phistep draws it. The others describe the graph, and have no overlays. */
gboolean export_format_is_drawn(ExportFormat format);
