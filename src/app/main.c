/* phistep: reads the command line, starts recording, and opens the window while that goes on. */
#include "app/application.h"
#include "app/settings.h"
#include "config.h"
#include "files/installation.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>
#include <sys/stat.h>

#define EXIT_USAGE 2

static struct {
    char **inputs;
    char *pipeline;
    char *function;
    int step;
    int llvm_version;
    int timeout;
    int memory_limit;
    char *lesson;
    gboolean version;
    PhistepRequest request;
} given;

static const GOptionEntry entries[] = {
    {"passes", 'p', 0, G_OPTION_ARG_STRING, &given.pipeline,
     N_("Passes to run, as for opt -passes=, or O1, O2, O3"), N_("PIPELINE")},
    {"pipeline", 0, 0, G_OPTION_ARG_STRING, &given.pipeline, N_("The same as --passes"),
     N_("PIPELINE")},
    {"function", 'f', 0, G_OPTION_ARG_STRING, &given.function, N_("The function to show"),
     N_("FUNCTION")},
    {"step", 0, 0, G_OPTION_ARG_INT, &given.step, N_("The step to start at; 0 is the input"), "N"},
    {"lesson", 0, 0, G_OPTION_ARG_FILENAME, &given.lesson,
     N_("Open a lesson that phistep-cli lessons lists"), N_("NAME")},
    {"llvm", 0, 0, G_OPTION_ARG_INT, &given.llvm_version, N_("The major version of LLVM to use"),
     "N"},
    {"llvm-option", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.request.llvm_options,
     N_("Pass a flag to LLVM"), N_("-FLAG")},
    {"triple", 0, 0, G_OPTION_ARG_STRING, &given.request.triple, N_("Override the module’s target"),
     N_("TRIPLE")},
    {"load-pass-plugin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.request.plugins,
     N_("Load passes from a plugin"), N_("FILE")},
    {"timeout", 0, 0, G_OPTION_ARG_INT, &given.timeout, N_("Stop a pass after this long"),
     N_("SECONDS")},
    {"memory-limit", 0, 0, G_OPTION_ARG_INT, &given.memory_limit,
     N_("Stop a pass that needs more memory"), N_("MIB")},
    {"cflag", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.request.compiler_flags,
     N_("Pass a flag to clang, for C or C++"), N_("-FLAG")},
    {"ignore-optnone", 0, 0, G_OPTION_ARG_NONE, &given.request.ignore_optnone,
     N_("Run passes on optnone functions too")},
    {"version", 0, 0, G_OPTION_ARG_NONE, &given.version, N_("Print the version")},
    {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.inputs, NULL, N_("[INPUT]")},
    G_OPTION_ENTRY_NULL,
};

static gboolean refuse(GError **error, const char *message)
{
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
    return FALSE;
}

static gboolean parse_command_line(int argc, char **argv, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);

    g_option_context_set_summary(context, _("Step through LLVM passes one rewrite at a time"));
    g_option_context_set_description(
        context, _("Examples:\n"
                   "  phistep --lesson mem2reg\n"
                   "  phistep program.c -p O2 -f main\n"
                   "  phistep llvm-test.ll        (takes the pipeline from its RUN line)\n"));
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return FALSE;
    if (given.inputs && (given.inputs[1] || given.lesson))
        return refuse(error, _("give one input at a time"));
    if (given.step < 0 || given.timeout < 0 || given.llvm_version < 0 || given.memory_limit < 0)
        return refuse(error, _("--step, --timeout, --memory-limit and --llvm cannot be negative"));
    return TRUE;
}

static AppWorkspace *new_workspace(void)
{
    GSettings *settings = app_get_settings();

    given.request.llvm_version = given.llvm_version;
    given.request.timeout = (guint)given.timeout ?: g_settings_get_uint(settings, "timeout");
    given.request.memory_limit =
        (guint)given.memory_limit ?: g_settings_get_uint(settings, "memory-limit");
    return app_workspace_new(&given.request);
}

static AppSource *find_lesson(const char *name, GError **error)
{
    g_autofree char *path = lessons_find(name);

    if (!path)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _("there is no lesson “%s”; phistep-cli lessons lists them"), name);
    return path ? app_source_new_for_file(path) : NULL;
}

/* What comes through a pipe is kept, since each new pipeline reads it again. */
static AppSource *read_input(const char *path, GError **error)
{
    struct stat info;
    gboolean is_pipe =
        stat(path, &info) == 0 && S_ISFIFO(info.st_mode) && freopen(path, "r", stdin);

    if (!is_pipe && !g_str_equal(path, "-"))
        return app_source_new_for_file(path);
    g_autoptr(GBytes) contents = phistep_read_standard_input(error);
    return contents ? app_source_new_for_text(path, contents) : NULL;
}

static gboolean open_input(AppWorkspace *workspace, GError **error)
{
    g_autoptr(AppSource) source =
        given.lesson ? find_lesson(given.lesson, error) : read_input(given.inputs[0], error);

    if (source)
        app_workspace_open(workspace, source, given.pipeline, given.function, given.step);
    return source != NULL;
}

static int fail(const GError *error)
{
    g_printerr("phistep: %s\n", error->message);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;

    setlocale(LC_ALL, "");
    textdomain(GETTEXT_PACKAGE);
    if (!parse_command_line(argc, argv, &error))
        return fail(error);
    if (given.version) {
        g_autoptr(GArray) versions = phistep_list_llvm_versions();
        g_autofree char *text = installation_describe("phistep", versions);
        g_print("%s\n", text);
        return EXIT_SUCCESS;
    }

    g_autoptr(AppWorkspace) workspace = new_workspace();
    if (!given.inputs && !given.lesson)
        app_workspace_set_pipeline(workspace, given.pipeline ? given.pipeline : "");
    else if (!open_input(workspace, &error))
        return fail(error);

    g_autoptr(AppApplication) application = app_application_new(workspace);
    g_set_application_name("Phistep");
    return g_application_run(G_APPLICATION(application), 1, argv);
}
