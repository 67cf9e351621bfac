/* clang reads the source from standard input, under a #line that gives it its name back. So unsaved
 * text compiles as its file would, and no file name can be taken for an option. */
#include "input/compile.h"

#include "files/save.h"
#include "input/input.h"
#include "input/kinds.h"
#include "input/read.h"
#include "input/text.h"
#include "trace/request.h"
#include "trace/words.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Not "-", for which clang would look for headers in the working directory first. */
#define SOURCE_PATH "/dev/fd/0"

enum { OLDEST_CLANG = 14, LONGEST_COMPLAINT = 8000 };

typedef struct {
    GPid pid;
    pid_t parent;
    rlim_t memory;
    int source;
    int complaints;
    int ir;
} Clang;

/* ---- The command ---- */

/* As -x takes it; NULL for a name that is not of a source file. */
static const char *find_language(const PhistepRequest *request)
{
    static const char *const c_suffixes[] = {".c", ".h", ".i", NULL};
    static const char *const cpp_suffixes[] = {".cpp", ".cc",  ".cxx", ".c++", ".cp", ".C",
                                               ".CPP", ".hpp", ".hh",  ".hxx", ".ii", NULL};
    const char *suffix = strrchr(request->path, '.') ?: "";
    const char *language = g_strv_contains(c_suffixes, suffix)     ? "c"
                           : g_strv_contains(cpp_suffixes, suffix) ? "c++"
                                                                   : NULL;

    for (const char *const *flag = request->compiler_flags; flag && *flag; flag++) {
        if (g_str_has_prefix(*flag, "-x"))
            language = (*flag)[2] ? *flag + 2 : flag[1];
    }
    return language;
}

gboolean compile_is_needed(const PhistepRequest *request, GBytes *text)
{
    return find_language(request) && !kinds_starts_as_ir(text);
}

/* LLVM reads the IR of its own clang and of older ones. */
static char *find_clang(const PhistepRequest *request)
{
    for (guint version = input_get_llvm_version(request); version >= OLDEST_CLANG; version--) {
        g_autofree char *name = g_strdup_printf("clang-%u", version);
        char *path = g_find_program_in_path(name);
        if (path)
            return path;
    }
    return g_find_program_in_path("clang");
}

static GStrv make_command(const char *clang, const PhistepRequest *request)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    const char *language = find_language(request);
    g_autofree char *folder = g_path_get_dirname(request->path);
    /* Any argument that starts with "@" names a file of more arguments. */
    g_autofree char *headers = g_strconcat(*folder == '@' ? "./" : "", folder, NULL);
    g_autofree char *debug_name =
        g_strconcat("-fdebug-prefix-map=" SOURCE_PATH "=", request->path, NULL);

    /* The IR that O2 starts from: without optnone or noinline, and with coroutines not split. */
    g_strv_builder_add_many(command, clang, "-O2", "-Xclang", "-disable-llvm-passes", "-Xclang",
                            "-disable-O0-optnone", "-fno-discard-value-names", NULL);
    /* One process, which leaves no files and prints only errors. */
    g_strv_builder_add_many(command, "-fintegrated-cc1", "-fno-crash-diagnostics", "-w", NULL);
    g_strv_builder_add_many(command, "-iquote", headers, debug_name, "-x", language, NULL);
    if (g_str_equal(language, "c++"))
        g_strv_builder_add(command, "-std=gnu++20");
    if (request->triple && *request->triple && *request->triple != '@')
        g_strv_builder_add_many(command, "-target", request->triple, NULL);
    if (request->compiler_flags)
        g_strv_builder_addv(command, (const char **)request->compiler_flags);
    g_strv_builder_add_many(command, "-S", "-emit-llvm", "-o", "-", SOURCE_PATH, NULL);
    return g_strv_builder_end(command);
}

GStrv compile_describe(const PhistepRequest *request, PhistepTrace *trace)
{
    PhistepRequest named = {phistep_trace_get_input_name(trace),
                            .compiler_flags = request->compiler_flags};

    if (!find_language(&named))
        return NULL;

    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_autofree char *version = g_strdup_printf("%u", request->llvm_version);
    g_autofree char *path = g_strconcat(*request->path == '-' ? "./" : "", request->path, NULL);

    g_strv_builder_add_many(command, "phistep-cli", "emit",
                            g_str_equal(path, "<stdin>") ? "-" : path, "--step", "0", NULL);
    if (request->llvm_version)
        g_strv_builder_add_many(command, "--llvm", version, NULL);
    if (request->triple && *request->triple)
        g_strv_builder_add_many(command, "--triple", request->triple, NULL);
    for (const char *const *flag = request->compiler_flags; flag && *flag; flag++)
        g_strv_builder_add_many(command, "--cflag", *flag, NULL);
    return g_strv_builder_end(command);
}

/* ---- The process ---- */

/* Returns 0 or an errno. */
static int fill_source(int fd, const char *path, GBytes *text)
{
    g_autofree char *escaped = g_strescape(path, NULL);
    g_autoptr(GString) source = g_string_new(NULL);

    g_string_printf(source, "#line 1 \"%s\"\n", escaped);
    g_string_append_len(source, g_bytes_get_data(text, NULL), g_bytes_get_size(text));
    return fill_file(fd, source->str, source->len);
}

static void confine(gpointer data)
{
    const Clang *clang = data;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != clang->parent)
        _exit(1);
    setrlimit(RLIMIT_DATA, &(struct rlimit){clang->memory, clang->memory});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static gboolean start(Clang *clang, const PhistepRequest *request, GBytes *text, GError **error)
{
    g_autofree char *program = find_clang(request);
    g_autoptr(GError) cause = NULL;

    if (!program)
        return input_refuse(error, request->path,
                            _("C and C++ need clang, which is not installed; install clang-%u"),
                            input_get_llvm_version(request));

    g_auto(GStrv) command = make_command(program, request);
    clang->parent = getpid();
    clang->memory = (rlim_t)request_choose_memory_limit(request->memory_limit) << 20;
    clang->source = memfd_create("source", MFD_CLOEXEC);
    clang->complaints = memfd_create("complaints", MFD_CLOEXEC);

    int code = clang->source < 0 || clang->complaints < 0
                   ? errno
                   : fill_source(clang->source, request->path, text);
    if (code == 0 && g_spawn_async_with_pipes_and_fds(
                         NULL, (const char *const *)command, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                         confine, clang, clang->source, -1, clang->complaints, NULL, NULL, 0,
                         &clang->pid, NULL, &clang->ir, NULL, &cause))
        return TRUE;
    return input_refuse(error, request->path, _("cannot start clang: %s"),
                        cause ? cause->message : g_strerror(code));
}

static void clear_clang(Clang *clang)
{
    const int fds[] = {clang->source, clang->complaints, clang->ir};

    for (gsize i = 0; i < G_N_ELEMENTS(fds); i++) {
        if (fds[i] >= 0)
            close(fds[i]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clang, clear_clang)

/* ---- The result ---- */

static void report_failure(const Clang *clang, const char *path, int status, GError **error)
{
    char printed[LONGEST_COMPLAINT];
    gssize length = pread(clang->complaints, printed, sizeof printed, 0);
    g_autofree char *complaint = g_strchomp(g_utf8_make_valid(printed, MAX(length, 0)));
    g_autofree char *name = g_filename_display_name(path);

    if (WIFSIGNALED(status) || strstr(complaint, "PLEASE submit a bug report"))
        input_refuse(error, path, _("clang crashed, or ran out of memory"));
    else if (g_str_has_prefix(complaint, name))
        g_set_error_literal(error, PHISTEP_ERROR, PHISTEP_ERROR_INPUT, complaint);
    else
        input_refuse(error, path, _("clang cannot compile this:\n%s"), complaint);
}

/* Without a name of its own, a module takes that of the input. */
static GBytes *drop_source_name(GBytes *ir)
{
    g_autofree char *names = text_find(ir, "\\A; ModuleID.*\\nsource_filename.*\\n");
    gsize length = names ? strlen(names) : 0;

    return g_bytes_new_from_bytes(ir, length, g_bytes_get_size(ir) - length);
}

GBytes *compile_source(const PhistepRequest *request, GBytes *text, GCancellable *cancellable,
                       GError **error)
{
    g_auto(Clang) clang = {.source = -1, .complaints = -1, .ir = -1};
    g_autoptr(GError) cause = NULL;
    guint seconds = input_get_timeout(request);
    int status = 0;

    if (!start(&clang, request, text, error))
        return NULL;

    g_autoptr(GBytes) ir = read_to_end(clang.ir, request->path, seconds, cancellable, &cause);
    if (!ir)
        kill(clang.pid, SIGKILL);
    while (waitpid(clang.pid, &status, 0) < 0 && errno == EINTR)
        continue;

    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
        input_refuse(error, request->path, _("clang was stopped at the time limit of %u s"),
                     seconds);
    else if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    else if (status != 0)
        report_failure(&clang, request->path, status, error);
    else if (!kinds_starts_as_ir(ir))
        input_refuse(error, request->path, _("clang made no IR with these flags"));
    else
        return drop_source_name(ir);
    return NULL;
}
