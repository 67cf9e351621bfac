/* phistep: reads the command line, starts recording, and opens the window while that goes on. */
#include "app/application.h"
#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#define EXIT_USAGE 2

static struct {
    char **inputs;
    char *pipeline;
    char *function;
    int step;
    int llvm_version;
    int timeout;
    gboolean version;
    PhistepRequest request;
} given;

static const GOptionEntry entries[] = {
    {"pipeline", 'p', 0, G_OPTION_ARG_STRING, &given.pipeline,
     N_("Passes to run, as for opt -passes=, or O1, O2, O3"), N_("PIPELINE")},
    {"function", 'f', 0, G_OPTION_ARG_STRING, &given.function, N_("The function to show"),
     N_("FUNCTION")},
    {"step", 0, 0, G_OPTION_ARG_INT, &given.step, N_("The step to start at; 0 is the input"), "N"},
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
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return FALSE;
    if (given.inputs && given.inputs[1])
        return refuse(error, _("give one input at a time"));
    if (given.step < 0 || given.timeout < 0 || given.llvm_version < 0)
        return refuse(error, _("--step, --timeout and --llvm cannot be negative"));
    given.request.llvm_version = given.llvm_version;
    given.request.timeout = given.timeout;
    return TRUE;
}

/* Standard input is kept, since each new pipeline reads it again. */
static gboolean open_input(AppSession *session, const char *path, GError **error)
{
    g_autoptr(GBytes) contents = NULL;

    if (g_str_equal(path, "-")) {
        g_autoptr(GIOChannel) input = g_io_channel_unix_new(STDIN_FILENO);
        char *text;
        gsize length;
        g_io_channel_set_encoding(input, NULL, NULL);
        if (g_io_channel_read_to_end(input, &text, &length, error) != G_IO_STATUS_NORMAL)
            return FALSE;
        contents = g_bytes_new_take(text, length);
    }
    app_session_open(session, path, contents, given.pipeline, given.function, given.step);
    return TRUE;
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
    bindtextdomain(GETTEXT_PACKAGE, PHISTEP_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    if (!parse_command_line(argc, argv, &error))
        return fail(error);
    if (given.version) {
        g_print("phistep %s\n", PHISTEP_VERSION);
        return EXIT_SUCCESS;
    }

    g_autoptr(AppSession) session = app_session_new(&given.request);
    if (!given.inputs)
        app_session_set_pipeline(session, given.pipeline ? given.pipeline : "");
    else if (!open_input(session, given.inputs[0], &error))
        return fail(error);

    g_autoptr(AppApplication) application = app_application_new(session);
    g_set_application_name("Phistep");
    return g_application_run(G_APPLICATION(application), 1, argv);
}
