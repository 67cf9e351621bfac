/* The paragraphs and code blocks of a note or an introduction. */
#include "lessons/lesson.h"

#include <string.h>

gboolean lesson_is_fence(const char *line)
{
    return g_regex_match_simple("^\\s*```[\\w+]*\\s*$", line, 0, 0);
}

static void clear_line(gpointer data)
{
    g_free(((LessonLine *)data)->text);
}

GArray *lesson_split_text(const char *text)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(LessonLine));
    g_auto(GStrv) pieces = g_strsplit(text ?: "", "\n", -1);
    LessonLine line = {.opens = TRUE};

    g_array_set_clear_func(lines, clear_line);
    for (GStrv piece = pieces; *piece; piece++) {
        if (lesson_is_fence(*piece)) {
            line = (LessonLine){.is_code = !line.is_code, .opens = TRUE};
        } else if (**piece || line.is_code) {
            line.text = g_strdup(*piece);
            g_array_append_val(lines, line);
            line.opens = !line.is_code;
        }
    }
    return lines;
}
