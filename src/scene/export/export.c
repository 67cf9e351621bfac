#include "config.h"

#include "files/save.h"
#include "scene/export/figure.h"

#include <cairo-pdf.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* In the order of ExportFormat. */
static const char *const extensions[] = {".svg", ".pdf", ".png", ".dot", ".json", ".html", NULL};

gboolean export_format_from_path(const char *path, ExportFormat *format, GError **error)
{
    const char *extension = strrchr(path, '.');

    for (guint i = 0; extension && extensions[i]; i++) {
        if (g_ascii_strcasecmp(extension, extensions[i]) == 0) {
            *format = i;
            return TRUE;
        }
    }

    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *known = g_strjoinv(", ", (char **)extensions);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                _("%s: the name of a figure must end in one of %s"), name, known);
    return FALSE;
}

Rival rival_copy(const Rival *rival)
{
    if (!rival || !rival->trace)
        return (Rival){0};
    return (Rival){phistep_trace_ref(rival->trace), rival->function,
                   MIN(rival->step, phistep_trace_count_steps(rival->trace, rival->function)),
                   g_strdup(rival->title), g_strdup(rival->own_title)};
}

void rival_clear(Rival *rival)
{
    g_clear_pointer(&rival->trace, phistep_trace_unref);
    g_free((gpointer)rival->title);
    g_free((gpointer)rival->own_title);
    *rival = (Rival){0};
}

SceneOptions rival_adapt_options(const Rival *rival, PhistepTrace *trace, SceneOptions options)
{
    if (rival->trace != trace)
        options.n_folded = options.kept = 0;
    return options;
}

static cairo_status_t append_bytes(void *out, const unsigned char *data, unsigned int length)
{
    g_string_append_len(out, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

static gboolean check_cairo(cairo_status_t status, GError **error)
{
    if (status != CAIRO_STATUS_SUCCESS)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("The figure cannot be drawn: %s"),
                    cairo_status_to_string(status));
    return status == CAIRO_STATUS_SUCCESS;
}

/* `zoom` decides how much detail there is. */
static gboolean paint_figure(const Figure *figure, SceneTheme theme, cairo_surface_t *surface,
                             double scale, double zoom, GError **error)
{
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);

    Canvas *canvas = canvas_cairo_new(cr, theme);
    canvas->zoom = zoom;
    figure_draw(figure, canvas);
    canvas_cairo_free(canvas);

    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    return check_cairo(status, error);
}

/* Twice the nominal size, for a projector, as far as cairo and memory allow. */
static GString *figure_to_png(const Figure *figure, SceneTheme theme, GError **error)
{
    static const double max_side = 32000;
    static const double max_pixels = 64e6;
    double scale = fmin(fmin(2, max_side / fmax(figure->width, figure->height)),
                        sqrt(max_pixels / (figure->width * figure->height)));
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, MAX(1, (int)(figure->width * scale)),
                                   MAX(1, (int)(figure->height * scale)));
    g_autoptr(GString) out = g_string_new(NULL);
    gboolean done =
        paint_figure(figure, theme, surface, scale, scale, error) &&
        check_cairo(cairo_surface_write_to_png_stream(surface, append_bytes, out), error);

    cairo_surface_destroy(surface);
    return done ? g_steal_pointer(&out) : NULL;
}

typedef struct {
    SceneTheme theme;
    cairo_surface_t *surface;
} Document;

static gboolean add_page(const Figure *figure, guint index, gpointer user_data, GError **error)
{
    static const double points_per_pixel = 0.75;
    static const double max_side = 14400; /* the largest page that PDF readers must show */
    Document *document = user_data;
    double scale = fmin(points_per_pixel, max_side / fmax(figure->width, figure->height));

    if (index == 0)
        cairo_pdf_surface_set_metadata(document->surface, CAIRO_PDF_METADATA_TITLE, figure->title);
    cairo_pdf_surface_set_size(document->surface, figure->width * scale, figure->height * scale);

    gboolean done = paint_figure(figure, document->theme, document->surface, scale, 1, error);
    cairo_surface_show_page(document->surface);
    return done;
}

/* Either `figure`, or without one the request's series. */
static GString *make_pdf(const ExportRequest *request, const Figure *figure,
                         GCancellable *cancellable, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Document document = {request->theme,
                         cairo_pdf_surface_create_for_stream(append_bytes, out, 1, 1)};
    gboolean done = figure ? add_page(figure, 0, &document, error)
                           : figure_foreach_step(request, add_page, &document, cancellable, error);

    cairo_surface_finish(document.surface);
    done = done && check_cairo(cairo_surface_status(document.surface), error);
    cairo_surface_destroy(document.surface);
    return done ? g_steal_pointer(&out) : NULL;
}

static GString *encode(const ExportRequest *request, const Figure *figure, ExportFormat format,
                       GError **error)
{
    switch (format) {
    case EXPORT_FORMAT_PDF:
        return make_pdf(request, figure, NULL, error);
    case EXPORT_FORMAT_PNG:
        return figure_to_png(figure, request->theme, error);
    case EXPORT_FORMAT_DOT:
        return figure_to_dot(figure, request->theme);
    case EXPORT_FORMAT_JSON:
        return figure_to_json(figure);
    default:
        return figure_to_svg(figure, request->theme);
    }
}

static gboolean check_range(const ExportRequest *request, GError **error)
{
    guint n_steps = phistep_trace_count_steps(request->trace, request->function);
    gboolean valid = request->from <= request->to && request->to <= n_steps;

    if (!valid)
        g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                    _("There is no range from step %u to step %u: the last step is %u"),
                    request->from, request->to, n_steps);
    return valid;
}

static GString *make_document(const ExportRequest *request, ExportFormat format,
                              GCancellable *cancellable, GError **error)
{
    if (format == EXPORT_FORMAT_HTML)
        return figures_to_html(request, cancellable, error);
    if (format == EXPORT_FORMAT_PDF && request->series)
        return make_pdf(request, NULL, cancellable, error);

    g_autoptr(Figure) figure = figure_new(request, cancellable, error);
    return figure ? encode(request, figure, format, error) : NULL;
}

GBytes *export_to_bytes(const ExportRequest *request, ExportFormat format,
                        GCancellable *cancellable, GError **error)
{
    GString *out =
        check_range(request, error) ? make_document(request, format, cancellable, error) : NULL;
    return out ? g_string_free_to_bytes(out) : NULL;
}

static gboolean save(const char *path, GBytes *bytes, GError **error)
{
    return save_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

typedef struct {
    const ExportRequest *request;
    const char *path;
    ExportFormat format;
} Series;

static char *numbered_path(const Series *series, guint index)
{
    const char *extension = strrchr(series->path, '.');
    int n_digits = MAX(2, (int)log10(series->request->to - series->request->from + 0.5) + 1);

    return g_strdup_printf("%.*s-%0*u%s", (int)(extension - series->path), series->path, n_digits,
                           index, extension);
}

static gboolean check_names_are_free(const Series *series, GError **error)
{
    for (guint index = 0; index <= series->request->to - series->request->from; index++) {
        g_autofree char *path = numbered_path(series, index);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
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
    GString *out = encode(series->request, figure, series->format, error);
    g_autoptr(GBytes) bytes = out ? g_string_free_to_bytes(out) : NULL;

    return bytes && save(path, bytes, error);
}

gboolean export_to_file(const ExportRequest *request, const char *path, GCancellable *cancellable,
                        GError **error)
{
    ExportFormat format;
    if (!export_format_from_path(path, &format, error) || !check_range(request, error))
        return FALSE;
    if (request->series && format != EXPORT_FORMAT_PDF && format != EXPORT_FORMAT_HTML) {
        Series series = {request, path, format};
        return (!request->keeps_numbered_files || check_names_are_free(&series, error)) &&
               figure_foreach_step(request, save_numbered, &series, cancellable, error);
    }

    g_autoptr(GBytes) bytes = export_to_bytes(request, format, cancellable, error);
    return bytes && save(path, bytes, error);
}
