#include "engine/reproduce/reduce.h"

#include "engine/opt-command.h"
#include "input/child.h"
#include "trace/words.h"

#include <glib/gstdio.h>
#include <sys/socket.h>
#include <unistd.h>

enum { QUESTION_FD = 3 };

/* The test that llvm-reduce runs on each candidate only asks us, so it holds nobody's text. */
#define ASKING_SCRIPT "echo \"${1##*/}\" >&3 && read -r status <&3 && exit \"$status\""

typedef struct {
    Symptom symptom;
    const PhistepRequest *request;
    const PhistepReproduction *reproduction;
    Sighting **best;
    char *folder;
    GHashTable *failures; /* the checksums of modules that lack the symptom */
    guint n_tries;
} Reduction;

static guint count_lines(GBytes *module)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(module, &size);
    guint n_lines = 0;

    for (gsize i = 0; i < size; i++)
        n_lines += text[i] == '\n';
    return n_lines;
}

/* Takes the text. */
static gboolean try_text(Reduction *reduction, char *text)
{
    const PhistepReproduction *reproduction = reduction->reproduction;
    g_autoptr(GBytes) module = g_bytes_new_take(text, strlen(text));
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, module);
    if (g_bytes_equal(module, (*reduction->best)->module))
        return TRUE;
    if (g_hash_table_contains(reduction->failures, checksum))
        return FALSE;

    Sighting *sighting = symptom_seek(&reduction->symptom, reduction->request, module);
    if (sighting) {
        sighting_free(*reduction->best);
        *reduction->best = sighting;
    } else {
        g_hash_table_add(reduction->failures, g_steal_pointer(&checksum));
    }
    if (reproduction->progress)
        reproduction->progress(++reduction->n_tries, count_lines((*reduction->best)->module),
                               reproduction->user_data);
    return sighting != NULL;
}

static gboolean try_file(Reduction *reduction, const char *name)
{
    g_autofree char *path = g_build_filename(reduction->folder, name, NULL);
    char *text = NULL;

    return g_file_get_contents(path, &text, NULL, NULL) && try_text(reduction, text);
}

/* llvm-reduce spells out the order of uses, which seldom matters. */
static void drop_use_order(Reduction *reduction)
{
    g_autoptr(GRegex) directives =
        g_regex_new("^(\\n; | *)uselistorder.*\\n", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    gsize size = 0;
    const char *text = g_bytes_get_data((*reduction->best)->module, &size);

    try_text(reduction, g_regex_replace_literal(directives, text, (gssize)size, 0, "", 0, NULL));
}

/* ---- LLVM's tools ---- */

/* In a group of its own, Ctrl+C does not make it look as if a test had failed. */
static void prepare_child(gpointer parent)
{
    setpgid(0, 0);
    child_end_with_parent(parent);
}

/* It reads the best module as "best.ll". Takes `question_fd`, unless that is -1. */
static GSubprocess *start_tool(const Reduction *reduction, const char *tool,
                               const char *const *arguments, int question_fd, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_autofree char *input = g_build_filename(reduction->folder, "best.ll", NULL);
    g_autofree char *program = opt_command_find_tool(reduction->request->llvm_version, tool);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    GBytes *module = (*reduction->best)->module;
    Parent parent = child_describe_parent();

    if (question_fd >= 0)
        g_subprocess_launcher_take_fd(launcher, question_fd, QUESTION_FD);
    g_subprocess_launcher_set_cwd(launcher, reduction->folder);
    g_subprocess_launcher_setenv(launcher, "TMPDIR", reduction->folder, TRUE);
    g_subprocess_launcher_set_child_setup(launcher, prepare_child, &parent, NULL);
    g_strv_builder_add(builder, program);
    g_strv_builder_addv(builder, (const char **)arguments);

    g_auto(GStrv) argv = g_strv_builder_end(builder);
    if (!g_file_set_contents(input, g_bytes_get_data(module, NULL),
                             (gssize)g_bytes_get_size(module), error))
        return NULL;
    return g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, error);
}

static void end_tool(const Reduction *reduction, GSubprocess *tool)
{
    if (!g_subprocess_wait(tool, reduction->symptom.cancellable, NULL))
        g_subprocess_force_exit(tool);
    g_subprocess_wait(tool, NULL, NULL);
}

/* The function alone, or with its callees, is most often enough. That spares llvm-reduce dozens of
 * runs on the whole program. */
static void extract_function(Reduction *reduction)
{
    g_autofree char *choice = g_strconcat("--func=", reduction->symptom.function, NULL);

    for (guint with_callees = 0; with_callees < 2; with_callees++) {
        const char *arguments[] = {choice,        "-S",      "-o",
                                   "function.ll", "best.ll", with_callees ? "--recursive" : NULL,
                                   NULL};
        g_autoptr(GSubprocess) tool = start_tool(reduction, "llvm-extract", arguments, -1, NULL);

        if (!tool)
            return;
        end_tool(reduction, tool);
        if (!g_subprocess_get_successful(tool) || try_file(reduction, "function.ll"))
            return;
    }
}

/* Returns whether it was asked anything. */
static gboolean answer_questions(Reduction *reduction, GSocket *socket)
{
    GCancellable *cancellable = reduction->symptom.cancellable;
    g_autoptr(GSocketConnection) connection = g_socket_connection_factory_create_connection(socket);
    g_autoptr(GDataInputStream) questions =
        g_data_input_stream_new(g_io_stream_get_input_stream(G_IO_STREAM(connection)));

    for (gboolean was_asked = FALSE;; was_asked = TRUE) {
        g_autofree char *name = g_data_input_stream_read_line(questions, NULL, cancellable, NULL);
        if (!name)
            return was_asked;

        /* The first is the module that it was given, printed anew. */
        const char *status = try_file(reduction, name) || !was_asked ? "0\n" : "1\n";
        g_socket_send(socket, status, strlen(status), cancellable, NULL);
    }
}

static gboolean run_llvm_reduce(Reduction *reduction, GError **error)
{
    static const char *const arguments[] = {
        "--test=/bin/sh",
        "--test-arg=-c",
        "--test-arg=" ASKING_SCRIPT, // NOLINT(*-missing-comma)
        "--test-arg=sh",
        "-o=reduced.ll",
        "best.ll",
        NULL,
    };
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(errno), g_strerror(errno));
        return FALSE;
    }

    g_autoptr(GSocket) socket = g_socket_new_from_fd(ends[0], NULL);
    g_autoptr(GSubprocess) tool = start_tool(reduction, "llvm-reduce", arguments, ends[1], error);
    if (!tool) {
        g_prefix_error(error, "%s ", _("Reducing needs llvm-reduce, from the same LLVM."));
        return FALSE;
    }

    gboolean was_asked = answer_questions(reduction, socket);
    end_tool(reduction, tool);
    if (g_cancellable_set_error_if_cancelled(reduction->symptom.cancellable, error))
        return FALSE;
    if (!was_asked)
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_STEP,
                            _("llvm-reduce does not take this module. Save it without reducing."));
    return was_asked;
}

static void remove_folder(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);

    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_unlink(file);
    }
    g_rmdir(path);
}

gboolean reduce(const Symptom *symptom, const PhistepRequest *request,
                const PhistepReproduction *reproduction, Sighting **best, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("phistep-XXXXXX", error);
    g_autoptr(GHashTable) failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reduction reduction = {*symptom, request, reproduction, best, folder, failures};

    if (!folder)
        return FALSE;
    reduction.symptom.budget = PHISTEP_CHECK_BUDGET;
    if (symptom->function)
        extract_function(&reduction);

    gboolean ok = run_llvm_reduce(&reduction, error);
    remove_folder(folder);
    if (ok)
        drop_use_order(&reduction);
    return ok;
}
