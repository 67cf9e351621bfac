#include "input/read.h"

#include "input/kinds.h"
#include "input/limits.h"
#include "input/refusal.h"
#include "trace/words.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 64 * 1024, LARGEST_READ = 16 * 1024 * 1024 };

typedef struct {
    int fd;
    const char *path;
    gint64 deadline;
    GCancellable *cancellable;
    char *bytes;
    gsize size;
    gsize capacity;
} Reading;

static gboolean refuse_for(int code, const char *path, GError **error)
{
    return input_refuse(error, path, "%s", g_strerror(code));
}

/* There is always room for one byte more, so that the end can be told from a full buffer. */
static gboolean reserve(Reading *reading, gsize size, GError **error)
{
    gsize capacity = MIN(size, LARGEST_INPUT) + 1;
    char *bytes = g_try_realloc(reading->bytes, capacity);

    if (!bytes)
        return refuse_for(ENOMEM, reading->path, error);
    reading->bytes = bytes;
    reading->capacity = capacity;
    return TRUE;
}

/* A stream that starts as no input does, such as /dev/zero, is not followed to the limit. */
static gboolean grow(Reading *reading, GError **error)
{
    g_autoptr(GBytes) start = g_bytes_new_static(reading->bytes, reading->size);

    return kinds_check_start(reading->path, start, error) &&
           limits_check_size(reading->path, reading->size, error) &&
           reserve(reading, 2 * reading->size, error);
}

static gboolean wait_for_bytes(const Reading *reading, GError **error)
{
    GPollFD fds[2] = {{reading->fd, G_IO_IN}};
    guint n_fds = 1 + g_cancellable_make_pollfd(reading->cancellable, &fds[1]);
    gint64 milliseconds = 0;

    do
        milliseconds = (reading->deadline - g_get_monotonic_time()) / 1000;
    while (g_poll(fds, n_fds, CLAMP(milliseconds, 0, G_MAXINT)) <= 0 && milliseconds > 0);
    if (n_fds > 1)
        g_cancellable_release_fd(reading->cancellable);
    if (g_cancellable_set_error_if_cancelled(reading->cancellable, error))
        return FALSE;
    if (!fds[0].revents)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, g_strerror(ETIMEDOUT));
    return fds[0].revents != 0;
}

static gboolean read_all(Reading *reading, GError **error)
{
    struct stat info;

    if (fstat(reading->fd, &info) != 0)
        return refuse_for(errno, reading->path, error);
    if (!limits_check_size(reading->path, info.st_size, error) ||
        !reserve(reading, info.st_size ?: FIRST_CAPACITY, error))
        return FALSE;
    while (wait_for_bytes(reading, error)) {
        gssize count = read(reading->fd, reading->bytes + reading->size,
                            MIN(reading->capacity - reading->size, LARGEST_READ));
        if (count == 0)
            return TRUE;
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return refuse_for(errno, reading->path, error);
        reading->size += MAX(count, 0);
        if (reading->size == reading->capacity && !grow(reading, error))
            break;
    }
    return FALSE;
}

GBytes *read_to_end(int fd, const char *path, guint seconds, GCancellable *cancellable,
                    GError **error)
{
    gint64 deadline = seconds ? g_get_monotonic_time() + seconds * G_TIME_SPAN_SECOND : G_MAXINT64;
    Reading reading = {fd, path, deadline, cancellable};

    if (read_all(&reading, error))
        return g_bytes_new_take(reading.bytes, reading.size);
    g_free(reading.bytes);
    return NULL;
}

GBytes *read_file(const char *path, guint seconds, GCancellable *cancellable, GError **error)
{
    /* Otherwise opening a FIFO waits for a writer, and cannot be cancelled. */
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    GError *cause = NULL;

    if (fd < 0) {
        refuse_for(errno, path, error);
        return NULL;
    }
    GBytes *contents = read_to_end(fd, path, seconds, cancellable, &cause);
    close(fd);
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)) {
        g_error_free(cause);
        input_refuse(error, path,
                     _("this pipe or device did not end within the time limit of %u s"), seconds);
    } else if (cause) {
        g_propagate_error(error, cause);
    }
    return contents;
}

GBytes *read_if_regular(const char *path)
{
    struct stat info;

    /* Those in /proc have no size, and reading one can wait for ever. */
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0)
        return NULL;
    return read_file(path, 0, NULL, NULL);
}

GBytes *phistep_read_standard_input(GError **error)
{
    return read_to_end(STDIN_FILENO, "<stdin>", 0, NULL, error);
}
