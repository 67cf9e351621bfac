/* A figure for each step, or for each moment of a call. */
#pragma once

#include "scene/export/figure.h"

/* The Stops that the request asks for, in order. With `ends_in_result`, the last one is clean. */
GArray *series_list_stops(const ExportRequest *request, gboolean ends_in_result);

/* How many figures the series has. A slide of several sheets counts as one. */
guint series_count_figures(const ExportRequest *request);

/* Fails, with a message that says what to choose, if its figures have more rows in all. */
gboolean series_check_rows(const ExportRequest *request, gint64 max_rows, GError **error);

/* Likewise, if it has more figures than fit. */
gboolean series_check_length(const ExportRequest *request, guint n_fitting, GError **error);

typedef gboolean (*FigureFunc)(const Figure *figure, guint index, gpointer user_data,
                               GError **error);

/* Calls `func` with each figure, or each sheet of each slide. Stops at the first failure. */
gboolean series_foreach(const ExportRequest *request, FigureFunc func, gpointer user_data,
                        GCancellable *cancellable, GError **error);
