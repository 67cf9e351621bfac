#include "app/commands/stepping.h"

static void toggle_playing(AppCursor *cursor)
{
    app_cursor_set_playing(cursor, !cursor->playing);
}

static void go_to_note(AppCursor *cursor, int direction)
{
    const PhistepStep *step = app_cursor_find_note(cursor, direction);

    if (step)
        app_cursor_go_to(cursor, step->function ?: cursor->function, step->number);
    else if (direction < 0)
        app_cursor_seek(cursor, 0);
}

void app_stepping_add_commands(const AppHost *host)
{
    static const AppCommand commands[] = {
        {"first", APP_NEEDS_EARLIER_STEP, G_CALLBACK(app_cursor_seek), 0},
        {"previous", APP_NEEDS_EARLIER_STEP, G_CALLBACK(app_cursor_previous)},
        {"previous-pass", APP_NEEDS_EARLIER_STEP, G_CALLBACK(app_cursor_previous_pass)},
        {"next", APP_NEEDS_LATER_STEP, G_CALLBACK(app_cursor_next)},
        {"next-pass", APP_NEEDS_LATER_STEP, G_CALLBACK(app_cursor_next_pass)},
        {"last", APP_NEEDS_LATER_STEP, G_CALLBACK(app_cursor_seek), G_MAXINT},
        {"play", APP_NEEDS_STEPS, G_CALLBACK(toggle_playing)},
        {"show-fault", APP_NEEDS_FAULT, G_CALLBACK(app_cursor_go_to_fault)},
        {"next-note", APP_NEEDS_LESSON | APP_NEEDS_FUNCTION, G_CALLBACK(go_to_note), 1},
        {"previous-note", APP_NEEDS_LESSON | APP_NEEDS_FUNCTION, G_CALLBACK(go_to_note), -1},
        {0},
    };

    app_commands_add(host, commands, host->workspace->cursor);
}
