#include "cli/commands/command.h"
#include "files/installation.h"
#include "files/save.h"

#include <dlfcn.h>
#include <locale.h>
#include <math.h>

static const Command export_stub = {"export", N_("Draw a function before and after, side by side")};

static const Command *const commands[] = {
    &steps_command, &show_command,    &emit_command,   &record_command,  &export_stub,
    &check_command, &history_command, &diff_command,   &bisect_command,  &reproduce_command,
    &run_command,   &prove_command,   &passes_command, &lessons_command,
};

static char **inputs;
static double timeout = PHISTEP_DEFAULT_TIMEOUT;

/* G_OPTION_ARG_FILENAME keeps the bytes. G_OPTION_ARG_STRING refuses non-ASCII in the C locale. */
static const GOptionEntry shared_options[] = {
    {"passes", 'p', 0, G_OPTION_ARG_FILENAME, (gpointer)&cli_request.pipeline,
     N_("What opt -passes= takes, or O1, O2, O3"), N_("PIPELINE")},
    {"pipeline", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&cli_request.pipeline,
     N_("The same as --passes"), N_("PIPELINE")},
    {"function", 'f', 0, G_OPTION_ARG_FILENAME, &cli_function_name,
     N_("Only this function, by its mangled or source name"), N_("NAME")},
    {"triple", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&cli_request.triple,
     N_("Override the module's target"), N_("TRIPLE")},
    {"ignore-optnone", 0, 0, G_OPTION_ARG_NONE, &cli_request.ignore_optnone,
     N_("Run passes on optnone functions too")},
    {"llvm", 0, 0, G_OPTION_ARG_CALLBACK, cli_parse_number, N_("LLVM's major version"),
     N_("VERSION")},
    {"llvm-option", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&cli_request.llvm_options,
     N_("Pass a flag to LLVM; repeatable"), N_("-FLAG")},
    {"load-pass-plugin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&cli_request.plugins,
     N_("Load passes from a plugin; repeatable"), N_("FILE")},
    {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &timeout,
     N_("Stop a pass that runs longer (default: 60)"), N_("SECONDS")},
    {"memory-limit", 0, 0, G_OPTION_ARG_CALLBACK, cli_parse_number,
     N_("Stop a pass that needs more (default: half of the machine's)"), N_("MIB")},
    {"cflag", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&cli_request.compiler_flags,
     N_("Pass a flag to clang, for C or C++; repeatable"), N_("-FLAG")},
    {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &inputs},
    G_OPTION_ENTRY_NULL,
};

static void print_usage(FILE *out)
{
    fputs(_("Usage: phistep-cli COMMAND INPUT [-p PIPELINE] [-f FUNCTION] [options]\n\n"
            "Steps LLVM passes one rewrite at a time. INPUT is IR, C, C++, a trace, or - for "
            "standard input.\n\n"),
          out);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, _(commands[i]->summary));
    fputs(_("\n“phistep-cli COMMAND --help” gives the options and an example.\n"), out);
}

static void print_version(void)
{
    g_autoptr(GArray) versions = phistep_list_llvm_versions();
    g_autofree char *version = installation_describe("phistep-cli", versions);

    puts(version);
}

/* The output is checked first, since reading and running can take long. */
static gboolean take_files(const char *input, GError **error)
{
    cli_request.path = g_str_equal(input, "-") ? "<stdin>" : input;
    if (cli_output && !g_str_equal(cli_output, "-") &&
        !save_check_path(cli_output, &cli_request, error))
        return FALSE;
    if (cli_request.path == input)
        return TRUE;
    cli_request.contents = phistep_read_standard_input(error);
    return cli_request.contents != NULL;
}

static Status start_command(const Command *command, int argc, char **argv)
{
    g_autofree char *program = g_strconcat("phistep-cli ", command->name, NULL);
    g_autofree char *example = g_strdup_printf(_("Example:\n  %s"), command->example);
    g_autofree char *arguments = g_strjoin(" ", command->takes_input ? _("INPUT") : "",
                                           command->argument ? _(command->argument) : NULL, NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(arguments);
    g_autoptr(GError) error = NULL;

    g_set_prgname(program);
    g_option_context_set_summary(context, _(command->summary));
    g_option_context_set_description(context, example);
    if (command->options)
        g_option_context_add_main_entries(context, command->options, GETTEXT_PACKAGE);
    if (command->more_options)
        g_option_context_add_main_entries(context, command->more_options, GETTEXT_PACKAGE);
    g_option_context_add_main_entries(context, shared_options, GETTEXT_PACKAGE);
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return cli_fail("%s: %s", program, error->message);
    guint n_given = inputs ? g_strv_length(inputs) : 0;
    if (command->argument && n_given != 2 && !(command->argument_is_optional && n_given == 1))
        return cli_fail(_("%s takes %s. %s"), program, arguments, example);
    if (!command->argument && n_given != (guint)command->takes_input)
        return cli_fail(command->takes_input ? _("%s takes one input. %s")
                                             : _("%s takes no input. %s"),
                        program, example);
    cli_argument = command->argument ? inputs[1] : NULL;
    if (!(timeout > 0) || cli_numbers.llvm_version < 0 || cli_numbers.memory_limit < 0)
        return cli_fail(_("%s: --timeout, --memory-limit and --llvm take a number above 0."),
                        program);
    cli_request.timeout = ceil(MIN(timeout, G_MAXINT));
    cli_request.llvm_version = cli_numbers.llvm_version;
    cli_request.memory_limit = cli_numbers.memory_limit;
    if (command->takes_input && !take_files(inputs[0], &error))
        return cli_fail("%s", error->message);
    return command->run();
}

static Status start_module(const Command *stub, int argc, char **argv)
{
    g_autofree char *installed = g_strdup_printf(MODULES_FROM_PROGRAM "/%s.so", stub->name);
    g_autofree char *path = installation_find(installed, strrchr(installed, '/') + 1);
    g_autofree char *symbol = g_strconcat(stub->name, "_command", NULL);
    void *module = dlopen(path, RTLD_LAZY);
    const Command *found = module ? dlsym(module, symbol) : NULL;

    if (!found)
        return cli_fail(_("The installation is incomplete: %s"), dlerror());

    Command command = *found;
    command.summary = stub->summary;
    return start_command(&command, argc, argv);
}

static Status dispatch(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";

    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(name, commands[i]->name))
            return (commands[i]->run ? start_command : start_module)(commands[i], argc - 1,
                                                                     argv + 1);
    }
    if (g_str_equal(name, "--version")) {
        print_version();
    } else if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, name)) {
        print_usage(stdout);
    } else {
        if (*name)
            cli_note(_("Unknown command “%s”."), name);
        print_usage(stderr);
        return STATUS_BAD_INPUT;
    }
    return STATUS_DONE;
}

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    textdomain(GETTEXT_PACKAGE);

    Status status = dispatch(argc, argv);
    progress_clear();
    cli_flush();
    return status;
}
