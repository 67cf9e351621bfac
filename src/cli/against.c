#include "cli/against.h"

#include "files/shell.h"

static char *pipeline;
static int llvm_version = -1;
static char **llvm_options;
static char **plugins;
static char **compiler_flags;

const GOptionEntry against_options[] = {
    {"against", 0, 0, G_OPTION_ARG_FILENAME, &pipeline, N_("The other run's pipeline"),
     N_("PIPELINE")},
    {"against-llvm", 0, 0, G_OPTION_ARG_INT, &llvm_version, N_("The other run's LLVM"),
     N_("VERSION")},
    {"against-llvm-option", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &llvm_options,
     N_("In the other run, in place of each --llvm-option; '' for none"), N_("-FLAG")},
    {"against-load-pass-plugin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &plugins,
     N_("In the other run, in place of each --load-pass-plugin; '' for none"), N_("FILE")},
    {"against-cflag", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &compiler_flags,
     N_("In the other run, in place of each --cflag; '' for none"), N_("-FLAG")},
    G_OPTION_ENTRY_NULL,
};

gboolean against_is_asked(void)
{
    return pipeline || llvm_version != -1 || llvm_options || plugins || compiler_flags;
}

static const char *const *choose_list(char **given, const char *const *otherwise)
{
    if (!given)
        return otherwise;
    return (const char *const *)given + (**given == '\0');
}

gboolean against_make_request(const char *path, PhistepRequest *request)
{
    g_autoptr(GError) error = NULL;

    if (llvm_version != -1 && llvm_version <= 0) {
        cli_note(_("--against-llvm takes a number above 0."));
        return FALSE;
    }
    *request = cli_request;
    request->pipeline = pipeline ?: request->pipeline;
    request->llvm_version = llvm_version > 0 ? (guint)llvm_version : request->llvm_version;
    request->llvm_options = choose_list(llvm_options, request->llvm_options);
    request->plugins = choose_list(plugins, request->plugins);
    request->compiler_flags = choose_list(compiler_flags, request->compiler_flags);
    if (path && !g_str_equal(path, "-")) {
        request->path = path;
        request->contents = NULL;
    } else if (path && !request->contents) {
        static GBytes *contents; /* like the first input's, it lasts as long as the program */
        request->path = "<stdin>";
        request->contents = contents = phistep_read_standard_input(&error);
    }
    if (error)
        cli_note("%s", error->message);
    return !error;
}

static void add_list(GString *name, const char *const *list)
{
    for (; list && *list; list++)
        shell_append_argument(name, "", *list);
}

void against_name_sides(PhistepTrace *const traces[2], const PhistepRequest *other, char *names[2])
{
    for (guint side = 0; side < 2; side++) {
        const PhistepRequest *request = side ? other : &cli_request;
        const char *version = phistep_trace_get_llvm_version(traces[side]);
        const char *passes = phistep_trace_get_pipeline(traces[side]);
        g_autoptr(GString) name = g_string_new(NULL);

        if (!g_str_equal(cli_request.path, other->path))
            g_string_append_printf(name, " %s", request->path);
        if (!g_str_equal(version, phistep_trace_get_llvm_version(traces[!side])))
            g_string_append_printf(name, " LLVM %s", version);
        if (!g_str_equal(passes, phistep_trace_get_pipeline(traces[!side])) || !name->len)
            g_string_append_printf(name, " %s", *passes ? passes : _("no passes"));
        add_list(name, llvm_options ? request->llvm_options : NULL);
        add_list(name, plugins ? request->plugins : NULL);
        add_list(name, compiler_flags ? request->compiler_flags : NULL);
        names[side] = g_utf8_make_valid(name->str + 1, -1);
    }
}

/* ---- Figures. The second run is on the left. ---- */

static gboolean place_at_parting(ExportRequest *request, PhistepAlignment *alignment)
{
    Rival *rival = &request->rival;
    g_autoptr(GPtrArray) differences = phistep_alignment_list_differences(
        alignment, PHISTEP_RIGHT, cli_function_name ? request->function : PHISTEP_WHOLE_MODULE,
        NULL, NULL);

    for (guint i = 0; i < differences->len; i++) {
        const PhistepDifference *difference = differences->pdata[i];
        const PhistepParting *parting = (PhistepParting *)difference->partings->data;
        if (!parting->functions[PHISTEP_LEFT] || !parting->functions[PHISTEP_RIGHT])
            continue;
        rival->function = parting->functions[PHISTEP_LEFT];
        rival->step = phistep_trace_locate_step(rival->trace, rival->function,
                                                parting->numbers[PHISTEP_LEFT]);
        rival->from = rival->step - (rival->step > 0 && parting->steps[PHISTEP_LEFT]);
        request->function = parting->functions[PHISTEP_RIGHT];
        request->to = phistep_trace_locate_step(request->trace, request->function,
                                                parting->numbers[PHISTEP_RIGHT]);
        request->from = request->to - (request->to > 0 && parting->steps[PHISTEP_RIGHT]);
        return TRUE;
    }
    cli_note(_("The runs do not part, so there is no such figure."));
    return FALSE;
}

static guint locate_rival(const ExportRequest *request, const GArray *pairs, guint position)
{
    const PhistepStep *step = phistep_trace_get_step(request->trace, request->function, position);

    return phistep_trace_locate_step(
        request->rival.trace, request->rival.function,
        phistep_step_pairs_locate(pairs, PHISTEP_RIGHT, step ? step->number : 0));
}

static gboolean place_beside(ExportRequest *request, PhistepAlignment *alignment)
{
    g_autoptr(GArray) pairs =
        phistep_alignment_pair_steps(alignment, PHISTEP_RIGHT, request->function);
    Rival *rival = &request->rival;

    rival->function =
        phistep_alignment_find_counterpart(alignment, PHISTEP_RIGHT, request->function);
    if (!rival->function) {
        cli_note(_("The other run does not have @%s."),
                 phistep_trace_get_function_name(request->trace, request->function));
        return FALSE;
    }
    rival->step = locate_rival(request, pairs, request->to);
    rival->from = request->from ? locate_rival(request, pairs, request->from) : 0;
    return TRUE;
}

gboolean against_add_rival(ExportRequest *request, gboolean at_parting, Selection *other)
{
    g_autoptr(GError) error = NULL;
    PhistepRequest asked;
    char *names[2];

    if (!against_make_request(NULL, &asked))
        return FALSE;
    other->trace =
        phistep_run(&asked, &(PhistepCallbacks){.progress = progress_show_run}, NULL, NULL, &error);
    if (error) {
        cli_note("%s", error->message);
        return FALSE;
    }
    against_name_sides((PhistepTrace *[]){request->trace, other->trace}, &asked, names);
    request->rival =
        (Rival){phistep_trace_ref(other->trace), .title = names[1], .own_title = names[0]};

    progress_show(_("Comparing the runs…"));

    g_autoptr(PhistepAlignment) alignment = phistep_alignment_new(other->trace, request->trace);
    return at_parting ? place_at_parting(request, alignment) : place_beside(request, alignment);
}
