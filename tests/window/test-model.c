/* The window's model on a real worker, without a display. */
#include "app/model/compare/comparison.h"
#include "app/model/workspace.h"

#include <glib/gstdio.h>

#define STILL "define i32 @still(i32 %x) {\n  ret i32 %x\n}\n"
#define FOLDS                                                                                      \
    "define i32 @folds(i32 %x) {\n  %p = alloca i32\n  store i32 %x, ptr %p\n"                     \
    "  %a = load i32, ptr %p\n  %b = add i32 %a, 0\n  %c = mul i32 %b, 1\n  ret i32 %c\n}\n"
#define TWO_PASSES "mem2reg,instcombine"

#define WAIT_UNTIL(condition)                                                                      \
    while (!(condition))                                                                           \
    g_main_context_iteration(NULL, TRUE)

static void open_text(AppWorkspace *workspace, const char *name, const char *text,
                      const char *pipeline)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(AppSource) source = app_source_new_for_text(name, bytes);

    app_workspace_open(workspace, source, pipeline, NULL, 0);
}

static AppWorkspace *new_recorded(const char *text, const char *pipeline)
{
    AppWorkspace *workspace = app_workspace_new(&(PhistepRequest){0});

    open_text(workspace, "a.ll", text, pipeline);
    WAIT_UNTIL(!workspace->pending);
    return workspace;
}

static const char *name_function(AppCursor *cursor)
{
    return phistep_trace_get_function_name(cursor->trace, cursor->function);
}

static void log_notification(GString *log, GParamSpec *property)
{
    g_string_append_printf(log, "%s ", property->name);
}

static void test_cursor_notifies_what_changed_in_order(void)
{
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(AppWorkspace) workspace = new_recorded(STILL FOLDS, TWO_PASSES);
    AppCursor *cursor = workspace->cursor;
    guint position;

    g_assert_cmpstr(name_function(cursor), ==, "folds");
    g_signal_connect_swapped(cursor, "notify", G_CALLBACK(log_notification), log);
    app_cursor_next(cursor);
    app_cursor_seek(cursor, 1);
    g_object_get(cursor, "position", &position, NULL);
    g_assert_cmpuint(position, ==, 1);
    g_assert_cmpstr(log->str, ==, "position ");
    g_string_truncate(log, 0);
    app_cursor_set_function(cursor, phistep_trace_find_function(cursor->trace, "still", NULL));
    g_assert_cmpstr(log->str, ==, "function n-steps position selection line complete ");
}

static void test_cursor_does_not_start_on_a_declaration(void)
{
    g_autoptr(AppWorkspace) workspace =
        new_recorded("declare i32 @puts(ptr)\n" STILL FOLDS, "inferattrs,mem2reg");

    g_assert_cmpstr(name_function(workspace->cursor), ==, "folds");
}

static void test_cursor_moves_by_passes(void)
{
    g_autoptr(AppWorkspace) workspace = new_recorded(FOLDS, TWO_PASSES);
    AppCursor *cursor = workspace->cursor;

    g_assert_cmpuint(cursor->passes->len, ==, 2);
    app_cursor_next_pass(cursor);
    guint between = cursor->position;
    g_assert_true(app_cursor_get_step(cursor, 1)->pass ==
                  app_cursor_get_step(cursor, between)->pass);
    g_assert_true(app_cursor_get_step(cursor, 1)->pass !=
                  app_cursor_get_step(cursor, between + 1)->pass);
    app_cursor_next_pass(cursor);
    app_cursor_next(cursor);
    g_assert_cmpuint(cursor->position, ==, cursor->n_steps);
    app_cursor_previous_pass(cursor);
    g_assert_cmpuint(cursor->position, ==, between);
}

static void test_moves_wait_for_their_steps(void)
{
    g_autoptr(AppWorkspace) workspace = app_workspace_new(&(PhistepRequest){0});

    open_text(workspace, "a.ll", STILL FOLDS, TWO_PASSES);
    app_cursor_next(workspace->cursor);
    app_cursor_next(workspace->cursor);
    g_assert_cmpuint(workspace->cursor->position, ==, 0);
    WAIT_UNTIL(!workspace->pending);
    g_assert_cmpstr(name_function(workspace->cursor), ==, "folds");
    g_assert_cmpuint(workspace->cursor->position, ==, 2);
}

static void test_what_is_shown_outlasts_a_bad_request(void)
{
    g_autoptr(AppWorkspace) workspace = new_recorded(FOLDS, "mem2reg");
    AppRecording *shown = workspace->cursor->recording;

    open_text(workspace, "b.ll", "define oops", "gvn");
    WAIT_UNTIL(!workspace->pending);
    g_assert_true(g_str_has_prefix(workspace->error, "b.ll:1:"));
    g_assert_cmpstr(workspace->document->title, ==, "a.ll");
    g_assert_cmpstr(workspace->pipeline, ==, "mem2reg");
    app_workspace_set_pipeline(workspace, "no-such-pass");
    g_assert_null(workspace->error);
    WAIT_UNTIL(!workspace->pending);
    g_assert_nonnull(strstr(workspace->error, "no-such-pass"));
    g_assert_cmpstr(workspace->pipeline, ==, "no-such-pass");
    g_assert_true(workspace->cursor->recording == shown);
}

static void test_file_with_a_bad_pipeline_still_opens(void)
{
    g_autoptr(AppWorkspace) workspace = new_recorded(FOLDS, "mem2reg");

    open_text(workspace, "b.ll", STILL, "no-such-pass");
    WAIT_UNTIL(!workspace->pending);
    g_assert_cmpstr(name_function(workspace->cursor), ==, "still");
    g_assert_cmpstr(workspace->pipeline, ==, "no-such-pass");
    g_assert_nonnull(strstr(workspace->error, "no-such-pass"));
}

static void test_old_run_line_is_read_before_recording(void)
{
    g_autoptr(AppWorkspace) workspace = new_recorded("; RUN: opt -mem2reg -S < %s\n" FOLDS, NULL);

    g_assert_null(workspace->error);
    g_assert_nonnull(strstr(workspace->pipeline, "mem2reg"));
    g_assert_cmpuint(workspace->cursor->n_steps, >, 0);
}

static void test_cancelled_recording_says_so(void)
{
    g_autoptr(AppWorkspace) workspace = app_workspace_new(&(PhistepRequest){0});

    open_text(workspace, "a.ll", FOLDS, TWO_PASSES);
    g_signal_connect_swapped(workspace->cursor, "notify::recording",
                             G_CALLBACK(app_workspace_cancel), workspace);
    WAIT_UNTIL(!workspace->pending);
    g_auto(GStrv) caveats = app_recording_dup_caveats(workspace->cursor->recording);
    g_assert_true(workspace->cursor->complete);
    g_assert_true(g_str_has_prefix(caveats[0], "Recording was cancelled"));
}

static void test_edit_stops_another_file_from_opening(void)
{
    g_autoptr(AppWorkspace) workspace = new_recorded(FOLDS, "mem2reg");

    open_text(workspace, "b.ll", STILL, NULL);
    app_document_set_modified(workspace->document, TRUE);
    WAIT_UNTIL(!workspace->pending);
    g_assert_cmpstr(workspace->document->title, ==, "a.ll •");
}

static void test_document_follows_its_file_unless_edited(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "a.ll", NULL);
    g_autoptr(AppWorkspace) workspace = app_workspace_new(&(PhistepRequest){0});
    AppCursor *cursor = workspace->cursor;

    g_file_set_contents(path, FOLDS, -1, NULL);
    g_autoptr(AppSource) source = app_source_new_for_file(path);
    app_workspace_open(workspace, source, TWO_PASSES, "folds", 2);
    WAIT_UNTIL(!workspace->pending);
    g_file_set_contents(path, STILL FOLDS, -1, NULL);
    WAIT_UNTIL(cursor->recording->source != source && !workspace->pending);
    g_assert_cmpuint(phistep_trace_find_function(cursor->trace, "still", NULL), !=, 0);
    g_assert_cmpstr(name_function(cursor), ==, "folds");
    g_assert_cmpuint(cursor->position, ==, 2);

    app_document_set_modified(workspace->document, TRUE);
    g_file_set_contents(path, STILL, -1, NULL);
    WAIT_UNTIL(workspace->document->conflict);
    g_assert_null(workspace->pending);
    g_assert_cmpstr(name_function(cursor), ==, "folds");
    g_unlink(path);
    g_rmdir(folder);
}

static void test_comparison_has_a_second_recording(void)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "../data/examples/pick.ll", NULL);
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autoptr(AppWorkspace) workspace = new_recorded(text, "explain-phi-types");
    g_autoptr(AppComparison) comparison = app_comparison_new(workspace->cursor);
    app_cursor_seek(workspace->cursor, 3);
    g_object_set(comparison, "baseline", APP_BASELINE_INPUT, NULL);
    g_assert_cmpuint(app_comparison_get_from(comparison), ==, 2);
    g_object_set(comparison, "active", TRUE, NULL);
    g_assert_cmpuint(app_comparison_get_from(comparison), ==, 0);

    g_object_set(comparison, "baseline", APP_BASELINE_OTHER_SIDE_OF_FIX, NULL);
    WAIT_UNTIL(comparison->rival.trace);
    g_assert_cmpstr(phistep_trace_get_pipeline(comparison->rival.trace), ==,
                    "explain-phi-types<before-fix>");
    app_cursor_previous(workspace->cursor);
    g_assert_cmpuint(comparison->rival.step, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cursor/notifies-in-order", test_cursor_notifies_what_changed_in_order);
    g_test_add_func("/cursor/no-declaration", test_cursor_does_not_start_on_a_declaration);
    g_test_add_func("/cursor/moves-by-passes", test_cursor_moves_by_passes);
    g_test_add_func("/cursor/waits-for-steps", test_moves_wait_for_their_steps);
    g_test_add_func("/workspace/bad-request", test_what_is_shown_outlasts_a_bad_request);
    g_test_add_func("/workspace/bad-pipeline", test_file_with_a_bad_pipeline_still_opens);
    g_test_add_func("/workspace/edit-stops-opening", test_edit_stops_another_file_from_opening);
    g_test_add_func("/recording/old-run-line", test_old_run_line_is_read_before_recording);
    g_test_add_func("/recording/cancelled", test_cancelled_recording_says_so);
    g_test_add_func("/document/follows-its-file", test_document_follows_its_file_unless_edited);
    g_test_add_func("/comparison/second-recording", test_comparison_has_a_second_recording);
    return g_test_run();
}
