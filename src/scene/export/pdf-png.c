/* The formats that cairo writes. */
#include "config.h"

#include "scene/export/formats.h"
#include "scene/export/slides/slide.h"

#include <cairo-pdf.h>
#include <glib/gi18n-lib.h>
#include <math.h>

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
static gboolean paint_figure(const Figure *figure, LayoutPoint size, SceneTheme theme,
                             cairo_surface_t *surface, double scale, double zoom, GError **error)
{
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);

    Canvas *canvas = canvas_cairo_new(cr, theme);
    canvas->zoom = zoom;
    figure_draw(figure, size, canvas);
    canvas_cairo_free(canvas);

    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    return check_cairo(status, error);
}

/* A page has twice its nominal size, as far as cairo and memory allow. */
GString *figure_to_png(const Figure *figure, SceneTheme theme, GError **error)
{
    static const double max_side = 32000;
    static const double max_pixels = 64e6;
    LayoutPoint size = figure_measure(figure);
    double scale = figure->slide ? SLIDE_SCALE
                                 : fmin(fmin(2, max_side / fmax(size.x, size.y)),
                                        sqrt(max_pixels / (size.x * size.y)));
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, MAX(1, (int)lround(size.x * scale)),
                                   MAX(1, (int)lround(size.y * scale)));
    g_autoptr(GString) out = g_string_new(NULL);
    gboolean done =
        paint_figure(figure, size, theme, surface, scale, scale, error) &&
        check_cairo(cairo_surface_write_to_png_stream(surface, append_bytes, out), error);

    cairo_surface_destroy(surface);
    return done ? g_steal_pointer(&out) : NULL;
}

typedef struct {
    SceneTheme theme;
    cairo_surface_t *surface;
} Pdf;

static gboolean add_page(const Figure *figure, guint index, gpointer user_data, GError **error)
{
    static const double points_per_pixel = 0.75;
    static const double max_side = 14400; /* the largest page that PDF readers must show */
    Pdf *pdf = user_data;
    LayoutPoint size = figure_measure(figure);
    double scale =
        figure->slide ? SLIDE_SCALE / 2 : fmin(points_per_pixel, max_side / fmax(size.x, size.y));

    if (index == 0)
        cairo_pdf_surface_set_metadata(pdf->surface, CAIRO_PDF_METADATA_TITLE, figure->title);
    cairo_pdf_surface_set_size(pdf->surface, size.x * scale, size.y * scale);

    gboolean done = paint_figure(figure, size, pdf->theme, pdf->surface, scale, 1, error);
    cairo_surface_show_page(pdf->surface);
    return done;
}

/* Either `figure`, or without one the request's series. */
static GString *make_pdf(const ExportRequest *request, const Figure *figure, SceneTheme theme,
                         GCancellable *cancellable, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Pdf pdf = {theme, cairo_pdf_surface_create_for_stream(append_bytes, out, 1, 1)};
    gboolean done = figure ? add_page(figure, 0, &pdf, error)
                           : series_foreach(request, add_page, &pdf, cancellable, error);

    cairo_surface_finish(pdf.surface);
    done = done && check_cairo(cairo_surface_status(pdf.surface), error);
    cairo_surface_destroy(pdf.surface);
    return done ? g_steal_pointer(&out) : NULL;
}

GString *figure_to_pdf(const Figure *figure, SceneTheme theme, GError **error)
{
    return make_pdf(NULL, figure, theme, NULL, error);
}

GString *series_to_pdf(const ExportRequest *request, GCancellable *cancellable, GError **error)
{
    return make_pdf(request, NULL, request->theme, cancellable, error);
}
