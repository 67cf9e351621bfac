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
    guint max_rows;             /* summed over a series: about a minute's work */
} formats[] = {
    [EXPORT_FORMAT_SVG] = {".svg", figure_to_svg, NULL, 2500000},
    [EXPORT_FORMAT_PDF] = {".pdf", figure_to_pdf, series_to_pdf, 1000000},
    [EXPORT_FORMAT_PNG] = {".png", figure_to_png, NULL, 100000},
    [EXPORT_FORMAT_DOT] = {".dot", figure_to_dot, NULL, 2500000},
    [EXPORT_FORMAT_JSON] = {".json", figure_to_json, NULL, 2500000},
    [EXPORT_FORMAT_HTML] = {".html", NULL, series_to_html, 30000000},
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
    return request->series || request->slides || !formats[format].write_figure;
}

static void clear_prepared(ExportRequest *request)
{
    for (guint i = 0; i < G_N_ELEMENTS(request->walks); i++)
        g_clear_pointer(&request->walks[i], walk_unref);
    g_clear_pointer(&request->notes, g_array_unref);
    g_clear_pointer(&request->stops, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExportRequest, clear_prepared)

gboolean export_format_is_drawn(ExportFormat format)
{
    return format != EXPORT_FORMAT_DOT && format != EXPORT_FORMAT_JSON;
}

const char *export_find_conflict(const ExportRequest *request, ExportFormat format)
{
    gboolean chooses = request->match || request->only_noted;

    if (request->slides && !export_format_is_drawn(format))
        return _("Slides are written as .pdf, .html, .svg or .png.");
    if (request->slides && request->rival.trace)
        return _("A slide has one graph, so it cannot show two runs side by side.");
    if (chooses && !is_series(request, format))
        return _("Steps are chosen by a filter or by their notes only for slides, a series or a "
                 "web page.");
    if (chooses && request->arguments)
        return _("A series of a running function has its moments, so it cannot choose steps.");
    return NULL;
}

static guint number_in_module(const ExportRequest *request, guint step)
{
    return step ? phistep_trace_get_step(request->trace, request->function, step)->number : 0;
}

/* A range that starts at the input or ends with the function's last step is open at that end. */
static void find_span(ExportRequest *request, guint n_steps)
{
    gboolean is_one_step = request->is_one_step;

    request->span.first = is_one_step ? number_in_module(request, request->to)
                                      : number_in_module(request, request->from) + 1;
    request->span.last =
        request->to == n_steps && !is_one_step && (request->from < request->to || n_steps == 0)
            ? G_MAXUINT
            : number_in_module(request, request->to);
}

static gboolean check_stops(const ExportRequest *request, GError **error)
{
    if (request->stops->len == 0)
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                            request->only_noted ? _("None of these rewrites has a lesson's note.")
                                                : _("None of these rewrites matches the filter."));
    return request->stops->len > 0;
}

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

/* Checks the request, and fills in what follows from it. */
static gboolean prepare(ExportRequest *request, ExportFormat format, GCancellable *cancellable,
                        GError **error)
{
    guint n_steps = phistep_trace_count_steps(request->trace, request->function);
    const char *conflict = export_find_conflict(request, format);

    if (request->from > request->to || request->to > n_steps) {
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                    _("There is no range from step %u to step %u: the last step is %u"),
                    request->from, request->to, n_steps);
        return FALSE;
    }
    if (conflict) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, conflict);
        return FALSE;
    }
    if (!export_format_is_drawn(format)) /* or the caption would explain signs that are not there */
        request->question = (SceneQuestion){.overlays = 0};
    request->is_one_step &= request->from + 1 == request->to;
    /* Overlays and calls are about the whole graph, and so are the formats that programs read. */
    request->fits_page &= request->is_one_step && export_format_is_drawn(format) &&
                          !request->arguments && !request->question.overlays &&
                          !request->question.subject && !request->question.source_line;
    if (request->span.first == 0)
        find_span(request, n_steps);
    if (request->slides && request->arguments) /* a slide has room for one panel */
        request->from = request->to;
    request->notes = request->lesson ? lesson_tie_notes(request->lesson, request->trace) : NULL;
    if (!make_walks(request, cancellable, error))
        return FALSE;
    if (!is_series(request, format))
        return TRUE;
    request->stops = series_list_stops(request, request->slides || format == EXPORT_FORMAT_HTML);
    return check_stops(request, error) &&
           series_check_rows(request, formats[format].max_rows, error);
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

/* The later sheets of a slide have a letter, which keeps the names in order. */
static char *numbered_path(const Series *series, guint index, guint sheet)
{
    const char *extension = strrchr(series->path, '.');
    int n_digits = MAX(2, (int)log10(series_count_figures(series->request) - 0.5) + 1);
    g_autoptr(GString) letters = g_string_new(NULL);

    for (; sheet > 'z' - 'a'; sheet -= 'z' - 'a')
        g_string_append_c(letters, 'z');
    if (sheet > 0)
        g_string_append_c(letters, (char)('a' + sheet));
    return g_strdup_printf("%.*s-%0*u%s%s", (int)(extension - series->path), series->path, n_digits,
                           index, letters->str, extension);
}

static gboolean check_numbered_path(const Series *series, const char *path, GError **error)
{
    if (!save_check_path(path, series->request->source, error))
        return FALSE;
    if (!series->request->keeps_numbered_files || !g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;

    g_autofree char *name = g_filename_display_basename(path);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                _("The series would replace %s. Choose another name."), name);
    return FALSE;
}

static gboolean check_numbered_paths(const Series *series, GError **error)
{
    for (guint index = 0; index < series_count_figures(series->request); index++) {
        g_autofree char *path = numbered_path(series, index, 0);
        if (!check_numbered_path(series, path, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean save_numbered(const Figure *figure, guint index, gpointer user_data, GError **error)
{
    const Series *series = user_data;
    g_autofree char *path = numbered_path(series, index, figure->sheet);
    if (figure->sheet > 0 && !check_numbered_path(series, path, error))
        return FALSE;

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
               series_foreach(&prepared, save_numbered, &series, cancellable, error);
    }

    g_autoptr(GBytes) bytes = save_check_path(path, request->source, error)
                                  ? export_to_bytes(request, format, cancellable, error)
                                  : NULL;
    return bytes && save_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
