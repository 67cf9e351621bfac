#include "files/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PIECE_SIZE = 1024 * 1024 };

gboolean is_within_file_limit(gsize size)
{
    struct rlimit limit;

    getrlimit(RLIMIT_FSIZE, &limit);
    return size <= limit.rlim_cur;
}

void spool_init(Spool *spool)
{
    *spool = (Spool){-1, 0, g_string_new(NULL)};
}

void spool_clear(Spool *spool)
{
    if (spool->fd >= 0)
        close(spool->fd);
    g_string_free(spool->rest, TRUE);
}

void spool_append(Spool *spool, const void *bytes, gsize size)
{
    gsize n_due = g_string_append_len(spool->rest, bytes, size)->len / PIECE_SIZE * PIECE_SIZE;

    if (n_due == 0 || spool->cannot_spill)
        return;
    if (spool->fd < 0)
        spool->fd = open(g_get_tmp_dir(), O_RDWR | O_TMPFILE | O_EXCL | O_CLOEXEC, 0600);
    spool->cannot_spill = !is_within_file_limit(spool->n_spilled + n_due) ||
                          write(spool->fd, spool->rest->str, n_due) != (gssize)n_due;
    if (!spool->cannot_spill) {
        spool->n_spilled += n_due;
        g_string_erase(spool->rest, 0, n_due);
    }
}

gsize spool_get_size(const Spool *spool)
{
    return spool->n_spilled + spool->rest->len;
}

int spool_read(const Spool *spool, PieceFunc func, gpointer data)
{
    g_autofree char *piece = spool->n_spilled ? g_malloc(PIECE_SIZE) : NULL;
    int code = 0;

    for (gsize at = 0; !code && at < spool->n_spilled; at += PIECE_SIZE)
        code = pread(spool->fd, piece, PIECE_SIZE, at) == PIECE_SIZE ? func(piece, PIECE_SIZE, data)
                                                                     : EIO;
    return code ?: func(spool->rest->str, spool->rest->len, data);
}
