/* Reads any file as a lesson. */
#include "lessons/lesson.h"

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Lesson) lesson = lesson_read(file, "any.ll", &error);

    if (!lesson) {
        assert_text(error ? error->message : NULL);
        return 0;
    }
    g_assert_no_error(error);
    g_assert_true(lesson->title && lesson->introduction && lesson->pipeline);
    assert_text(lesson->title);
    assert_text(lesson->introduction);
    for (guint i = 0; i < lesson->notes->len; i++) {
        const LessonNote *note = &g_array_index(lesson->notes, LessonNote, i);
        assert_text(note->text);
        take_text(lesson_describe_lost_note(lesson, note));
    }
    return 0;
}
