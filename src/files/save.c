#include "files/save.h"

#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* These return 0 or an errno. */
static int check(int result)
{
    return result < 0 ? errno : 0;
}

static int write_all(int fd, const char *bytes, gsize size)
{
    for (gsize done = 0; done < size;) {
        gssize count = write(fd, bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return errno;
        done += MAX(count, 0);
    }
    return 0;
}

int fill_file(int fd, const void *bytes, gsize size)
{
    struct rlimit limit;

    getrlimit(RLIMIT_FSIZE, &limit);
    return size > limit.rlim_cur ? EFBIG : write_all(fd, bytes, size);
}

static int write_into(const char *path, const void *bytes, gsize size)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0)
        return errno;

    int code = write_all(fd, bytes, size);
    close(fd);
    return code;
}

static int link_as(int fd, const char *path)
{
    g_autofree char *handle = g_strdup_printf("/proc/self/fd/%d", fd);

    return check(linkat(AT_FDCWD, handle, AT_FDCWD, path, AT_SYMLINK_FOLLOW));
}

/* Only a file with a name can take another's place, so signals wait while the draft has one. */
static int put_in_place(int fd, const char *draft, const char *path)
{
    sigset_t all;
    sigset_t before;
    int code = link_as(fd, path);

    if (code != EEXIST)
        return code;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    code = link_as(fd, draft) ?: check(rename(draft, path));
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return code;
}

/* The draft has no name until it is whole, so a process that is killed leaves nothing behind.
 * Where the file system cannot do that, as over NFS, it has one from the start. */
static int replace(const char *path, const struct stat *old, const void *bytes, gsize size)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *draft = g_strconcat(folder, "/.phistep-", unique, NULL);
    mode_t mode = old ? old->st_mode & 0777 : 0666;

    if (old && access(path, W_OK) != 0)
        return errno;

    int unnamed = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
    int fd = unnamed >= 0 ? unnamed : open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return errno;
    if (old)
        fchmod(fd, mode);

    int code = fill_file(fd, bytes, size);
    /* The old file must survive a power cut, and NFS tells of a full disk only now. */
    if (!code && (old || unnamed < 0))
        code = check(fsync(fd));
    if (!code)
        code = unnamed >= 0 ? put_in_place(fd, draft, path) : check(rename(draft, path));
    close(fd);
    if (code)
        unlink(draft);
    return code;
}

/* Whoever redirected it holds that file, and would not see another that took its name. */
static gboolean is_standard_output(const struct stat *file)
{
    struct stat output;

    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev &&
           output.st_ino == file->st_ino;
}

gboolean save_file(const char *path, const void *bytes, gsize size, GError **error)
{
    struct stat info;
    g_autofree char *target = realpath(path, NULL);
    gboolean exists = lstat(target ?: path, &info) == 0;
    /* What is no regular file here is a device, a pipe, or a link such as /dev/stdout to one. */
    int code = exists && (!S_ISREG(info.st_mode) || is_standard_output(&info))
                   ? write_into(path, bytes, size)
                   : replace(target ?: path, exists ? &info : NULL, bytes, size);

    if (code) {
        g_autofree char *name = g_filename_display_name(path);
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("Cannot write %s: %s"),
                    name, g_strerror(code));
    }
    return !code;
}
