#include "app/views/editor/text-format.h"
#include "app/widgets/canvas/camera.h"
#include "pipeline/syntax.h"

static const AppStage tall = {800, 600, {0, 0, 700, 9000}};

static void assert_before_fix(const char *with_fix, const char *before_fix)
{
    g_autofree char *off = pipeline_set_before_fix(before_fix, FALSE);
    g_autofree char *on = pipeline_set_before_fix(with_fix, TRUE);
    g_autofree char *again = pipeline_set_before_fix(before_fix, TRUE);

    g_assert_cmpstr(off, ==, with_fix);
    g_assert_cmpstr(on, ==, before_fix);
    g_assert_cmpstr(again, ==, before_fix);
    g_assert_false(pipeline_is_before_fix(with_fix));
    g_assert_cmpint(pipeline_is_before_fix(before_fix), ==, pipeline_has_explained_pass(with_fix));
}

static void test_before_fix(void)
{
    assert_before_fix("explain-gep-phi", "explain-gep-phi<before-fix>");
    assert_before_fix("function(sroa<modify-cfg>,explain-a),explain-b",
                      "function(sroa<modify-cfg>,explain-a<before-fix>),explain-b<before-fix>");
    assert_before_fix("explain-a<x;y>", "explain-a<before-fix;x;y>");
    assert_before_fix("my-explain-a,gvn", "my-explain-a,gvn");
}

static void test_name_at_cursor(void)
{
    const char *pipeline = "function(sroa<modify>,instcombine)";
    gsize start, end;

    g_assert_true(pipeline_find_name(pipeline, 25, &start, &end));
    g_assert_cmpmem(pipeline + start, end - start, "instcombine", 11);
    g_assert_true(pipeline_find_name(pipeline, 13, &start, &end));
    g_assert_cmpmem(pipeline + start, end - start, "sroa", 4);
    g_assert_false(pipeline_find_name(pipeline, 17, &start, &end));
}

static void test_follows_only_off_screen(void)
{
    AppCamera camera = {350, 1000, 1};
    AppCamera stays = app_camera_reveal(camera, &tall, &(cairo_rectangle_t){0, 1270, 300, 20});
    AppCamera moves = app_camera_reveal(camera, &tall, &(cairo_rectangle_t){0, 1290, 300, 20});

    g_assert_cmpmem(&stays, sizeof stays, &camera, sizeof camera);
    g_assert_cmpfloat(moves.x, ==, 350);
    g_assert_cmpfloat(moves.y, ==, 1300);
}

static void test_wide_row_shows_its_start(void)
{
    AppCamera camera =
        app_camera_reveal((AppCamera){600, 0, 4}, &tall, &(cairo_rectangle_t){100, 0, 500, 20});
    cairo_rectangle_t visible = app_camera_get_visible(camera, &tall);

    g_assert_cmpfloat(visible.x, <=, 100);
    g_assert_cmpfloat(visible.x, >, 50);
}

static void test_zooms_out_for_a_wide_row(void)
{
    AppCamera camera = {350, 1000, 1};

    g_assert_cmpfloat(app_camera_fit_width(camera, &tall, 800).zoom, ==, 1);
    g_assert_true(app_camera_can_hold(app_camera_fit_width(camera, &tall, 1000), &tall,
                                      &(cairo_rectangle_t){.width = 1000}));
    g_assert_cmpfloat(app_camera_fit_width(camera, &tall, 9000).zoom, >, APP_CAMERA_LEGIBLE);
}

static void test_zoom_holds_the_pointer(void)
{
    AppCamera before = {350, 1000, 1}, after = app_camera_zoom(before, &tall, 2, 100, 50);

    g_assert_cmpfloat(app_camera_get_visible(after, &tall).x + 100 / 2.0, ==,
                      app_camera_get_visible(before, &tall).x + 100);
    g_assert_cmpfloat(app_camera_get_visible(after, &tall).y + 50 / 2.0, ==,
                      app_camera_get_visible(before, &tall).y + 50);
}

static void test_large_picture_opens_readable(void)
{
    AppCamera camera = app_camera_fit_readably((AppCamera){-500, -500, 3}, &tall);

    camera = app_camera_confine(camera, &tall);
    g_assert_cmpfloat(camera.zoom, ==, 1);
    g_assert_cmpfloat(camera.x, ==, 350);
    g_assert_cmpfloat(camera.y, ==, 300);
    g_assert_true(app_camera_can_hold(app_camera_fit(&tall), &tall, &tall.picture));
}

static void assert_round_trip(const char *bytes, gsize size, const char *expected)
{
    g_autoptr(GBytes) file = g_bytes_new_static(bytes, size);
    AppTextFormat format;
    g_autofree char *text = app_text_decode(file, &format);

    g_assert_cmpstr(text, ==, expected);
    g_autoptr(GBytes) again = text ? app_text_encode(text, &format, NULL) : g_bytes_ref(file);
    g_assert_true(g_bytes_equal(again, file));
}

#define ROUND_TRIP(bytes, expected) assert_round_trip(bytes, sizeof(bytes) - 1, expected)

static void test_text_keeps_its_format(void)
{
    ROUND_TRIP("", "");
    ROUND_TRIP("x\r\ny\r\n", "x\ny\n");
    ROUND_TRIP("x\r\ny\nz", "x\r\ny\nz");
    ROUND_TRIP("\nx\r\n", "\nx\r\n");
    ROUND_TRIP("\xEF\xBB\xBFx\r\n", "x\n");
    ROUND_TRIP("; \xE9\n", "; é\n");
    ROUND_TRIP("\xFF\xFEx\0\r\0\n\0", "x\n");
    ROUND_TRIP("\xFE\xFF\0x", "x");
    ROUND_TRIP("BC\xC0\xDE\0", NULL);
    g_assert_null(app_text_encode("φ", &(AppTextFormat){"ISO-8859-1"}, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pipeline/before-fix", test_before_fix);
    g_test_add_func("/pipeline/name-at-cursor", test_name_at_cursor);
    g_test_add_func("/camera/follows-only-off-screen", test_follows_only_off_screen);
    g_test_add_func("/camera/wide-row-shows-its-start", test_wide_row_shows_its_start);
    g_test_add_func("/camera/zooms-out-for-a-wide-row", test_zooms_out_for_a_wide_row);
    g_test_add_func("/camera/zoom-holds-the-pointer", test_zoom_holds_the_pointer);
    g_test_add_func("/camera/large-picture-opens-readable", test_large_picture_opens_readable);
    g_test_add_func("/text/keeps-its-format", test_text_keeps_its_format);
    return g_test_run();
}
