/* What only a caller of the library can do with an input: cancel it, or give text for a file. */
#include "phistep.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <sys/wait.h>

typedef struct {
    char *path;
    char *header; /* a FIFO, where a test wants its reader to wait */
    GCancellable *cancellable;
    int writer;
} Folder;

static void make_folder(Folder *folder, gconstpointer unused)
{
    folder->path = g_dir_make_tmp(NULL, NULL);
    folder->header = g_build_filename(folder->path, "header.h", NULL);
    folder->cancellable = g_cancellable_new();
}

static void remove_folder(Folder *folder, gconstpointer unused)
{
    g_assert_no_errno(g_remove(folder->header));
    g_assert_no_errno(g_remove(folder->path));
    g_object_unref(folder->cancellable);
    g_free(folder->header);
    g_free(folder->path);
}

/* Opening returns once the FIFO has a reader, who then waits for bytes. */
static gpointer cancel_the_reader(gpointer data)
{
    Folder *folder = data;

    folder->writer = open(folder->header, O_WRONLY | O_CLOEXEC);
    g_cancellable_cancel(folder->cancellable);
    return NULL;
}

static void assert_cancels(Folder *folder, PhistepRequest *request)
{
    g_autoptr(GError) error = NULL;

    g_assert_no_errno(mkfifo(folder->header, 0600));
    request->timeout = 3600;

    GThread *thread = g_thread_new("cancel", cancel_the_reader, folder);
    g_assert_null(phistep_run(request, NULL, NULL, folder->cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpint(waitpid(-1, NULL, WNOHANG), ==, -1); /* no child is left */
    g_thread_join(thread);
    close(folder->writer);
}

static void test_cancel_fifo(Folder *folder, gconstpointer unused)
{
    assert_cancels(folder, &(PhistepRequest){folder->header});
}

static const char source[] = "#include \"header.h\"\nint NAME(void) { return 0; }";

static void test_cancel_clang(Folder *folder, gconstpointer unused)
{
    g_autofree char *path = g_build_filename(folder->path, "unsaved.c", NULL);
    g_autoptr(GBytes) contents = g_bytes_new_static(source, strlen(source));

    assert_cancels(folder, &(PhistepRequest){path, contents});
}

static void test_unsaved_source(Folder *folder, gconstpointer unused)
{
    g_autofree char *path = g_build_filename(folder->path, "unsaved.c", NULL);
    g_autoptr(GBytes) contents = g_bytes_new_static(source, strlen(source));
    g_autoptr(GError) error = NULL;

    g_file_set_contents(folder->header, "#define NAME from_header", -1, NULL);

    g_autoptr(PhistepTrace) trace =
        phistep_run(&(PhistepRequest){path, contents}, NULL, NULL, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(phistep_trace_find_function(trace, "from_header", NULL), !=, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/input/cancel-fifo", Folder, NULL, make_folder, test_cancel_fifo, remove_folder);
    g_test_add("/input/cancel-clang", Folder, NULL, make_folder, test_cancel_clang, remove_folder);
    g_test_add("/input/unsaved-source", Folder, NULL, make_folder, test_unsaved_source,
               remove_folder);
    return g_test_run();
}
