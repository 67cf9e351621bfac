#include "files/save.h"

#include "config.h"
#include "files/source-names.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* These return 0 or an errno. */
static int check(int result)
{
    return result < 0 ? errno : 0;
}

static int write_piece(const void *bytes, gsize size, gpointer fd)
{
    for (gsize done = 0; done < size;) {
        gssize count = write(*(int *)fd, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return errno;
        done += MAX(count, 0);
    }
    return 0;
}

int fill_file(int fd, const void *bytes, gsize size)
{
    return is_within_file_limit(size) ? write_piece(bytes, size, &fd) : EFBIG;
}

static int write_into(const char *path, const Spool *spool)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0)
        return errno;

    int code = spool_read(spool, write_piece, &fd);
    close(fd);
    return code;
}

static int link_as(int fd, const char *path)
{
    g_autofree char *handle = g_strdup_printf("/proc/self/fd/%d", fd);

    return check(linkat(AT_FDCWD, handle, AT_FDCWD, path, AT_SYMLINK_FOLLOW));
}

/* rename() needs the draft to have a name. Signals wait meanwhile, so that none leaves it behind.
 */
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
static int replace(const char *path, const struct stat *old, const Spool *spool)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *draft = g_strconcat(folder, "/.phistep-", unique, NULL);
    mode_t mode = old ? old->st_mode & 0777 : 0666;
    int unnamed = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
    int fd = unnamed >= 0 ? unnamed : open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return errno;
    if (old)
        fchmod(fd, mode);

    int code =
        is_within_file_limit(spool_get_size(spool)) ? spool_read(spool, write_piece, &fd) : EFBIG;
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

static gboolean is_same_file(const struct stat *first, const struct stat *second)
{
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

/* What stands at a path, after following links. */
typedef struct {
    char *path;
    struct stat info;
    gboolean exists;
    gboolean is_replaced; /* rather than written into */
} Target;

static void target_clear(Target *target)
{
    g_free(target->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, target_clear)

/* A link to nothing yet leads to where the file will be. */
static char *follow_links(const char *path)
{
    enum { MOST_LINKS = 40 };
    char *end = g_strdup(path);

    for (int i = 0; i < MOST_LINKS; i++) {
        g_autofree char *next = g_file_read_link(end, NULL);
        g_autofree char *folder = g_path_get_dirname(end);
        if (!next)
            break;
        g_free(end);
        end = g_build_filename(g_path_is_absolute(next) ? "" : folder, next, NULL);
    }
    return end;
}

/* Returns the errno that writing would give, as far as that can be told without writing. */
static int find_target(const char *path, Target *target)
{
    struct stat output;
    int code = check(stat(path, &target->info));

    if (code && (code != ENOENT || !*path))
        return code;
    target->exists = !code;
    /* Whoever redirected standard output holds that file, and would not see its replacement. */
    target->is_replaced =
        !target->exists ||
        (S_ISREG(target->info.st_mode) &&
         !(fstat(STDOUT_FILENO, &output) == 0 && is_same_file(&output, &target->info)));
    target->path = follow_links(path);
    if (target->exists && S_ISDIR(target->info.st_mode))
        return EISDIR;

    g_autofree char *folder = g_path_get_dirname(target->path);
    return (target->exists ? check(access(path, W_OK)) : 0)
               ?: (target->is_replaced ? check(access(folder, W_OK | X_OK)) : 0);
}

static gboolean report(const char *path, int code, GError **error)
{
    if (code) {
        g_autofree char *name = g_filename_display_name(path);
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("Cannot write %s: %s"),
                    name, g_strerror(code));
    }
    return !code;
}

gboolean save_spool(const char *path, const Spool *spool, GError **error)
{
    g_auto(Target) target = {0};
    int code = find_target(path, &target);

    if (!code && target.is_replaced)
        code = replace(target.path, target.exists ? &target.info : NULL, spool);
    else if (!code)
        code = write_into(path, spool);
    return report(path, code, error);
}

gboolean save_file(const char *path, const void *bytes, gsize size, GError **error)
{
    return save_spool(path, &(Spool){.rest = &(GString){(char *)bytes, size}}, error);
}

/* ---- Inputs ---- */

static gboolean names_file(const char *path, const struct stat *file)
{
    struct stat info;

    return path && stat(path, &info) == 0 && is_same_file(&info, file);
}

/* A flag names a file in a word of its own, or after "=", as in -sample-profile-file=a.prof. */
static gboolean any_names_file(const char *const *words, const struct stat *file)
{
    for (; words && *words; words++) {
        const char *equals = strchr(*words, '=');
        if (names_file(*words, file) || (equals && names_file(equals + 1, file)))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_read_by(const PhistepRequest *request, const struct stat *file)
{
    g_auto(GStrv) parameters = g_strsplit_set(request->pipeline ?: "", "<;>", -1);

    for (GStrv parameter = parameters; *parameter; parameter++) {
        if (strchr(*parameter, '=') && names_file(strchr(*parameter, '=') + 1, file))
            return TRUE;
    }
    return names_file(g_strcmp0(request->path, "<stdin>") ? request->path : "/dev/stdin", file) ||
           any_names_file(request->plugins, file) || any_names_file(request->llvm_options, file) ||
           any_names_file(request->compiler_flags, file);
}

gboolean save_check_path(const char *path, const PhistepRequest *request, GError **error)
{
    g_auto(Target) target = {0};
    int code = find_target(path, &target);
    gboolean is_file = target.exists && S_ISREG(target.info.st_mode);
    gboolean is_input = is_file && request && is_read_by(request, &target.info);

    /* Any source may be included by the input, and no result is C. */
    if (!is_input && !(is_file && source_name_find_language(target.path)))
        return report(path, code, error);

    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT,
                is_input
                    ? _("%s: the result would be written over its own input. Choose another name.")
                    : _("%s: the result would be written over C or C++. Choose another name."),
                name);
    return FALSE;
}
