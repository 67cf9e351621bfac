#include "scene/export/export.h"

#include "config.h"

#include "files/save.h"
#include "scene/export/formats.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const struct {
    const char *extension;
    FigureWriter *write_figure; /* NULL if the format is always a series */
    SeriesWriter *write_series; /* NULL if a series is numbered files */
    guint max_rows; /* summed over a series: about a minute's work, or a page that browsers open */
} formats[] = {
    [EXPORT_FORMAT_SVG] = {".svg", figure_to_svg, NULL, 2500000},
    [EXPORT_FORMAT_PDF] = {".pdf", figure_to_pdf, series_to_pdf, 1000000},
    [EXPORT_FORMAT_PNG] = {".png", figure_to_png, NULL, 100000},
    [EXPORT_FORMAT_DOT] = {".dot", figure_to_dot, NULL, 2500000},
    [EXPORT_FORMAT_JSON] = {".json", figure_to_json, NULL, 2500000},
    [EXPORT_FORMAT_HTML] = {".html", NULL, series_to_html, 2500000},
};

gboolean export_format_from_path(const char *path, ExportFormat *format, GError **error)
{
    const char *extension = strrchr(path, '.');
    g_autoptr(GString) known = g_string_new(NULL);

    for (*format = 0; *format < G_N_ELEMENTS(formats); (*format)++) {
        if (extension && g_ascii_strcasecmp(extension, formats[*format].extension) == 0)
            return TRUE;
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", formats[*format].extension);
    }

    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                _("%s: the name of a figure must end in one of %s"), name, known->str);
    return FALSE;
}

static gboolean is_series(const ExportRequest *request, ExportFormat format)
{
    return request->series || !formats[format].write_figure;
}

/* How many of the series' figures stay within `max_rows`. It only counts edits, so it is quick. */
static guint count_fitting_figures(const ExportRequest *request, gint64 max_rows)
{
    /* With `near` few rows are drawn, but each figure still reads the whole function. */
    enum { NEAR_ROWS = 100, ROWS_READ_FOR_ONE_DRAWN = 40 };
    g_autoptr(PhistepState) state = phistep_state_new(request->trace, request->function);
    gint64 n_rows = 0;

    phistep_state_seek(state, request->walks[0] ? request->to : request->from);
    for (const PhistepNode *node = phistep_state_lookup(state, request->function); node;
         node = ir_next_node(node))
        n_rows++;
    if (request->walks[0]) /* a page's own lines cost as much as some rows */
        return max_rows / (NEAR_ROWS + n_rows * (request->walks[1] ? 2 : 1));
    for (guint number = request->from + 1; number <= request->to; number++) {
        const PhistepStep *step = phistep_trace_get_step(request->trace, request->function, number);
        for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++)
            n_rows += edit->function == request->function ? !edit->old_row - !edit->new_row : 0;
        max_rows -= request->options.near
                        ? MIN(n_rows, NEAR_ROWS + n_rows / ROWS_READ_FOR_ONE_DRAWN)
                        : n_rows;
        if (max_rows < 0)
            return number - request->from;
    }
    return request->to - request->from + 1;
}

static void clear_walks(ExportRequest *request)
{
    for (guint i = 0; i < G_N_ELEMENTS(request->walks); i++)
        g_clear_pointer(&request->walks[i], walk_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExportRequest, clear_walks)

static gboolean make_walks(ExportRequest *request, GCancellable *cancellable, GError **error)
{
    Rival own = {request->trace, request->function, request->to};
    Rival earlier = {request->trace, request->function, request->from};
    Rival panels[] = {request->rival.trace ? request->rival : earlier, own};
    guint n_panels = request->rival.trace || request->from < request->to ? 2 : 1;

    request->options.value_columns = 0;
    for (guint i = 0; request->arguments && i < n_panels; i++) {
        request->walks[i] = walk_new(panels[i].trace, panels[i].function, panels[i].step,
                                     request->arguments, request->recipe, cancellable, error);
        if (!request->walks[i])
            return FALSE;
        request->options.value_columns =
            MAX(request->options.value_columns, scene_count_value_columns(request->walks[i]));
    }
    return TRUE;
}

/* Checks the range, and makes the walks. */
static gboolean prepare(ExportRequest *request, ExportFormat format, GCancellable *cancellable,
                        GError **error)
{
    guint n_steps = phistep_trace_count_steps(request->trace, request->function);

    if (request->from > request->to || request->to > n_steps) {
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                    _("There is no range from step %u to step %u: the last step is %u"),
                    request->from, request->to, n_steps);
        return FALSE;
    }
    if (!make_walks(request, cancellable, error))
        return FALSE;
    return !is_series(request, format) ||
           series_check_length(request, count_fitting_figures(request, formats[format].max_rows),
                               error);
}

GBytes *export_to_bytes(const ExportRequest *request, ExportFormat format,
                        GCancellable *cancellable, GError **error)
{
    g_auto(ExportRequest) prepared = *request;
    GString *out = NULL;

    if (!prepare(&prepared, format, cancellable, error))
        return NULL;
    if (is_series(request, format) && formats[format].write_series) {
        out = formats[format].write_series(&prepared, cancellable, error);
    } else {
        g_autoptr(Figure) figure = figure_new(&prepared, cancellable, error);
        out = figure ? formats[format].write_figure(figure, request->theme, error) : NULL;
    }
    return out ? g_string_free_to_bytes(out) : NULL;
}

typedef struct {
    const ExportRequest *request;
    const char *path;
    ExportFormat format;
} Series;

static char *numbered_path(const Series *series, guint index)
{
    const char *extension = strrchr(series->path, '.');
    int n_digits = MAX(2, (int)log10(export_request_get_last_index(series->request) + 0.5) + 1);

    return g_strdup_printf("%.*s-%0*u%s", (int)(extension - series->path), series->path, n_digits,
                           index, extension);
}

static gboolean check_numbered_paths(const Series *series, GError **error)
{
    for (guint index = 0; index <= export_request_get_last_index(series->request); index++) {
        g_autofree char *path = numbered_path(series, index);
        if (!save_check_path(path, series->request->source, error))
            return FALSE;
        if (series->request->keeps_numbered_files && g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_autofree char *name = g_filename_display_basename(path);
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                        _("The series would replace %s. Choose another name."), name);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean save_numbered(const Figure *figure, guint index, gpointer user_data, GError **error)
{
    const Series *series = user_data;
    g_autofree char *path = numbered_path(series, index);
    g_autoptr(GString) out =
        formats[series->format].write_figure(figure, series->request->theme, error);

    return out && save_file(path, out->str, out->len, error);
}

gboolean export_to_file(const ExportRequest *request, const char *path, GCancellable *cancellable,
                        GError **error)
{
    ExportFormat format;
    if (!export_format_from_path(path, &format, error))
        return FALSE;
    if (is_series(request, format) && !formats[format].write_series) {
        g_auto(ExportRequest) prepared = *request;
        Series series = {&prepared, path, format};
        return prepare(&prepared, format, cancellable, error) &&
               check_numbered_paths(&series, error) &&
               figure_foreach(&prepared, save_numbered, &series, cancellable, error);
    }

    g_autoptr(GBytes) bytes = save_check_path(path, request->source, error)
                                  ? export_to_bytes(request, format, cancellable, error)
                                  : NULL;
    return bytes && save_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
