#include "scene/export/export.h"
#include "cli/against.h"
#include "cli/commands/command.h"

/* In the order of SceneTheme. */
static const char *const themes[] = {"light", "dark", "print"};

static const char *const overlay_names[] = {"dominators", "frontier", "live", "phi-origin"};

static char **overlays;
static char *selected;
static int source_line;
static char *asked_pass;
static gboolean at_parting;
static char *theme;
static char **arguments;
static gboolean runs;
static gboolean is_series;
static int moment = STEP_UNSET;
static ExportRequest request = {.fits_page = TRUE};

static gboolean choose_theme(void)
{
    for (request.theme = 0; request.theme < G_N_ELEMENTS(themes); request.theme++) {
        if (!theme || g_str_equal(theme, themes[request.theme]))
            return TRUE;
    }
    return FALSE;
}

static gboolean choose_overlay(const char *name)
{
    static const SceneOverlays flags[] = {SCENE_OVERLAY_DOMINATORS, SCENE_OVERLAY_FRONTIER,
                                          SCENE_OVERLAY_LIVE, 0};

    for (guint i = 0; i < G_N_ELEMENTS(overlay_names); i++) {
        if (g_str_equal(name, overlay_names[i])) {
            request.question.overlays |= flags[i];
            request.question.phi_origin |= !flags[i];
            return TRUE;
        }
    }
    return FALSE;
}

static Status check_overlays(ExportFormat format)
{
    request.question.phi_origin = !overlays; /* as in the window */
    for (char **name = overlays; name && *name; name++) {
        if (!g_str_equal(*name, "none") && !choose_overlay(*name))
            return cli_fail(_("There is no overlay “%s”: choose dominators, frontier, live, "
                              "phi-origin or none."),
                            *name);
    }
    if ((request.question.overlays & SCENE_OVERLAY_LIVE) && !selected)
        return cli_fail(_("Name the value that is live with --select."));
    if (!export_format_is_drawn(format) &&
        (request.question.overlays || (overlays && request.question.phi_origin) || selected ||
         source_line))
        return cli_fail(_("--overlay, --select and --line need .svg, .pdf, .png or .html."));
    return source_line < 0 ? cli_fail(_("--line takes a number from 1.")) : STATUS_DONE;
}

/* Only the start of a regular file is read: a pipe gives its content once. */
static Lesson *read_lesson(GError **error)
{
    enum { HEAD_SIZE = 1 << 20 };
    g_autoptr(GMappedFile) file =
        !cli_request.contents && g_file_test(cli_request.path, G_FILE_TEST_IS_REGULAR)
            ? g_mapped_file_new(cli_request.path, FALSE, NULL)
            : NULL;
    g_autoptr(GBytes) mapped = file ? g_mapped_file_get_bytes(file) : NULL;
    GBytes *whole = mapped ?: cli_request.contents;
    g_autoptr(GBytes) head =
        whole ? g_bytes_new_from_bytes(whole, 0, MIN(g_bytes_get_size(whole), HEAD_SIZE)) : NULL;

    return head ? lesson_read(head, cli_request.path, error) : NULL;
}

/* A series of a lesson's steps takes from it what the command line leaves open. */
static void follow_lesson(const Lesson *lesson)
{
    if (is_series && !runs && !cli_request.pipeline) {
        cli_request.pipeline = lesson->pipeline;
        cli_function_name = cli_function_name ?: lesson->function;
    }
    if (cli_request.pipeline && lesson->notes->len > 0 &&
        !g_str_equal(cli_request.pipeline, lesson->pipeline) &&
        g_strcmp0(cli_request.pipeline, lesson->bug_pipeline) != 0)
        cli_note(_("note: The lesson's notes are left out, since they are about -p '%s'."),
                 lesson->pipeline);
    request.lesson = lesson;
}

/* Called before the passes run, since they can take long. */
static Status check_options(void)
{
    gboolean has_range = cli_numbers.from != STEP_UNSET || cli_numbers.to != STEP_UNSET;
    g_autoptr(GError) error = NULL;
    ExportFormat format;

    if (!cli_output)
        return cli_fail(_("Name the figure's file with -o, such as -o figure.svg."));
    if (!export_format_from_path(cli_output, &format, &error))
        return cli_fail("%s", error->message);
    if ((cli_numbers.step != STEP_UNSET) + has_range + (asked_pass != NULL) > 1)
        return cli_fail(_("Give only one of --step, --pass, and --from with --to."));
    if (cli_numbers.to != STEP_UNSET && cli_numbers.from > cli_numbers.to)
        return cli_fail(_("--from must not be later than --to."));
    runs |= arguments != NULL;
    is_series = request.series || request.slides || format == EXPORT_FORMAT_HTML;
    request.arguments = runs ? "" : NULL;
    if (export_find_conflict(&request, format))
        return cli_fail("%s", export_find_conflict(&request, format));
    if (moment != STEP_UNSET && (moment < 0 || !runs || is_series))
        return cli_fail(
            _("--moment takes a number from 0, and needs one figure with --arg or --run."));
    if (at_parting &&
        (!against_is_asked() || cli_numbers.step != STEP_UNSET || has_range || asked_pass))
        return cli_fail(_("--parting needs an --against option, and chooses the steps by itself."));
    if (against_is_asked() && (request.slides || (!runs && is_series)))
        return cli_fail(_("--against makes one figure, not a series or a web page."));
    if (!choose_theme())
        return cli_fail(_("There is no theme “%s”: choose light, dark or print."), theme);
    if (theme && format == EXPORT_FORMAT_JSON)
        return cli_fail(_("A .json file has no colours, so it takes no --theme."));
    request.is_one_step = cli_numbers.step != STEP_UNSET || at_parting;
    return check_overlays(format);
}

static const PhistepStep *get_step(const Selection *selection, guint step)
{
    return phistep_trace_get_step(selection->trace, selection->function, step);
}

static gboolean is_asked_pass(const PhistepPass *pass)
{
    if (!pass || !g_str_has_prefix(pass->name, asked_pass))
        return FALSE;

    char next = pass->name[strlen(asked_pass)];
    return next == '\0' || next == '<';
}

/* The first run of the pass that made a step. */
static gboolean choose_pass(const Selection *selection, guint *from, guint *to)
{
    for (*from = 0; *from < selection->n_steps; (*from)++) {
        const PhistepPass *pass = get_step(selection, *from + 1)->pass;
        if (!is_asked_pass(pass))
            continue;
        for (*to = *from; *to < selection->n_steps && get_step(selection, *to + 1)->pass == pass;)
            (*to)++;
        return TRUE;
    }
    cli_note(_("No pass named “%s” made a step."), asked_pass);
    return FALSE;
}

static gboolean choose_range(const Selection *selection, guint *from, guint *to)
{
    if (asked_pass)
        return choose_pass(selection, from, to);
    if (cli_numbers.step == STEP_UNSET)
        return cli_choose_step(selection, cli_numbers.from, 0, from) &&
               cli_choose_step(selection, cli_numbers.to, selection->n_steps, to);
    if (!cli_choose_step(selection, cli_numbers.step, 0, to))
        return FALSE;
    *from = *to - (*to > 0);
    return TRUE;
}

static guint locate(const Selection *selection, PhistepId function, guint step)
{
    return step ? phistep_trace_locate_step(selection->trace, function,
                                            get_step(selection, step)->number)
                : 0;
}

/* A figure shows one function: the one at fault, else the one that the range changes most. */
static PhistepId choose_function(const Selection *selection, const GArray *functions, guint from,
                                 guint to)
{
    const PhistepFault *fault = phistep_trace_get_fault(selection->trace);
    PhistepId chosen = 0;
    gint64 most = -1;

    for (guint i = 0; i < functions->len; i++) {
        PhistepId function = g_array_index(functions, PhistepId, i);
        gint64 n_steps = locate(selection, function, to) - locate(selection, function, from);
        if (fault && fault->function == function && from <= fault->step && fault->step <= to &&
            to != from + 1)
            return function;
        if (n_steps > most ||
            (n_steps == most && to > 0 && get_step(selection, to)->function == function)) {
            chosen = function;
            most = n_steps;
        }
    }
    return chosen;
}

static gboolean fill_request(const Selection *selection, guint from, guint to)
{
    g_autoptr(GArray) functions = phistep_trace_list_functions(selection->trace);

    request.trace = selection->trace;
    request.source = &cli_request;
    request.module_steps = selection->function == PHISTEP_WHOLE_MODULE;
    request.function = request.module_steps ? choose_function(selection, functions, from, to)
                                            : selection->function;
    if (!request.function) {
        cli_note(_("%s has no function with a body to draw."),
                 phistep_trace_get_input_name(selection->trace));
        return FALSE;
    }
    if (request.module_steps && functions->len > 1 && cli_numbers.step == STEP_UNSET &&
        !request.match && !request.only_noted && !at_parting)
        cli_note(_("note: The figure shows @%s. Choose another function with -f."),
                 phistep_trace_get_function_name(selection->trace, request.function));
    request.from = locate(selection, request.function, from);
    request.to = locate(selection, request.function, to);
    if (request.module_steps) {
        request.span.first = from + 1;
        request.span.last = to;
    }
    return TRUE;
}

/* Of the values that have had the name, the latest that is there at the end of the range. */
static gboolean find_selected(void)
{
    g_autoptr(GArray) values = phistep_trace_find_values(request.trace, request.function, selected);
    g_autoptr(PhistepState) state = phistep_state_new(request.trace, request.function);

    phistep_state_seek(state, request.to);
    for (guint i = 0; i < values->len; i++) {
        PhistepId value = g_array_index(values, PhistepId, i);
        if (i == 0 || phistep_state_lookup(state, value))
            request.question.subject = value;
    }
    if (values->len == 0)
        cli_note(_("No instruction, argument or block of this function is ever named %%%s."),
                 selected + (*selected == '%'));
    return values->len > 0;
}

static gboolean fill_question(void)
{
    if (source_line && !phistep_trace_get_source_text(request.trace)) {
        cli_note(_("--line needs a C or C++ input."));
        return FALSE;
    }
    request.question.source_line = source_line;
    request.question.source_file = phistep_trace_get_input_name(request.trace);
    return !selected || find_selected();
}

static void show_progress(guint n_done, guint n_figures)
{
    progress_show(_("Drawn %u of %u figures"), n_done, n_figures);
}

static Status run(void)
{
    g_auto(Selection) selection = {0};
    g_autoptr(GError) error = NULL;
    g_auto(Selection) rival = {0};
    guint from = 0;
    guint to = 0;

    if (check_options() != STATUS_DONE)
        return STATUS_BAD_INPUT;

    g_autoptr(Lesson) lesson = read_lesson(&error);
    if (error)
        cli_note(_("note: %s"), error->message);
    g_clear_error(&error);
    if (lesson)
        follow_lesson(lesson);
    /* Notes and filters are about the steps of the whole module, and a call makes those again. */
    cli_request.only_function =
        lesson || request.match || at_parting || runs ? NULL : cli_function_name;
    cli_request.skims_others = !against_is_asked();
    /* A series is laid out for the steps to come, and a range is open if it ends with the last. */
    if (!lesson && !is_series && !against_is_asked())
        cli_stop_at(cli_numbers.to != STEP_UNSET
                        ? MIN(cli_numbers.to, G_MAXINT - 1) + (cli_numbers.to >= 0)
                        : cli_numbers.step,
                    FALSE);
    if (!cli_run(&selection, NULL) || !choose_range(&selection, &from, &to) ||
        !fill_request(&selection, from, to) || !fill_question())
        return STATUS_BAD_INPUT;
    g_autofree char *joined = arguments ? g_strjoinv(", ", arguments) : NULL;
    request.arguments = runs ? joined ?: "" : NULL;
    request.moment = moment == STEP_UNSET ? WALK_LAST_MOMENT : (guint)moment;
    if (against_is_asked() && !against_add_rival(&request, at_parting, &rival))
        return STATUS_BAD_INPUT;
    if (at_parting)
        request.span.first = 0;

    request.progress = show_progress;
    progress_show(_("Drawing…"));

    gboolean is_written = export_to_file(&request, cli_output, NULL, &error);
    progress_clear();

    Status status = is_written ? cli_finish(&selection) : cli_fail("%s", error->message);
    if (status != STATUS_BAD_INPUT && rival.trace && verdict_get_status(&rival) != STATUS_DONE) {
        cli_note(_("With --against %s:"), request.rival.title);
        status = cli_finish(&rival);
    }
    rival_clear(&request.rival);
    return status;
}

const Command export_command = {
    .name = "export",
    .example = "phistep-cli export loop.ll -p licm -f sum --step 2 -o hoist.svg",
    .takes_input = TRUE,
    .options =
        (const GOptionEntry[]){
            {"output", 'o', 0, G_OPTION_ARG_FILENAME, &cli_output,
             N_("Write to FILE: .svg, .pdf, .png, .dot, .html or .json"), N_("FILE")},
            {"step", 0, 0, G_OPTION_ARG_CALLBACK, cli_parse_number, N_("Before and after step N"),
             "N"},
            {"from", 0, 0, G_OPTION_ARG_CALLBACK, cli_parse_number,
             N_("On the left, the state after step A (default: 0, the input)"), "A"},
            {"to", 0, 0, G_OPTION_ARG_CALLBACK, cli_parse_number,
             N_("On the right, the state after step B (default: the last)"), "B"},
            {"pass", 0, 0, G_OPTION_ARG_FILENAME, &asked_pass,
             N_("Before and after the first run of this pass that made a step"), N_("NAME")},
            {"parting", 0, 0, G_OPTION_ARG_NONE, &at_parting,
             N_("Show the rewrite at which the two runs part")},
            {"arg", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments,
             N_("Show the function running with this argument; repeatable"), N_("VALUE")},
            {"run", 0, 0, G_OPTION_ARG_NONE, &runs,
             N_("The same for a function without arguments")},
            {"moment", 0, 0, G_OPTION_ARG_INT, &moment,
             N_("Stop the call at moment N (default: its end)"), "N"},
            {"series", 0, 0, G_OPTION_ARG_NONE, &request.series,
             N_("A figure for each step: pages of a PDF, or numbered files")},
            {"slides", 0, 0, G_OPTION_ARG_NONE, &request.slides,
             N_("A 16:9 slide for each step: .pdf, .html, or numbered .svg or .png")},
            {"match", 'm', 0, G_OPTION_ARG_FILENAME, &request.match,
             N_("Only steps that match, as in “op:load edit:erase”"), N_("WORDS")},
            {"notes", 0, 0, G_OPTION_ARG_NONE, &request.only_noted,
             N_("Only the steps that the lesson has a note on")},
            {"overlay", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &overlays,
             N_("dominators, frontier, live, phi-origin (default) or none; repeatable"),
             N_("NAME")},
            {"select", 0, 0, G_OPTION_ARG_FILENAME, &selected,
             N_("Outline this value or block, and make the overlays about it"), N_("NAME")},
            {"line", 0, 0, G_OPTION_ARG_INT, &source_line,
             N_("Outline the rows that come from line N of the source"), "N"},
            {"near", 0, 0, G_OPTION_ARG_NONE, &request.options.near,
             N_("Only the neighbourhood of the change")},
            {"whole", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &request.fits_page,
             N_("With --step, the whole function even if it is too large for a page")},
            {"details", 0, 0, G_OPTION_ARG_NONE, &request.options.details,
             N_("Show alignment, attributes and metadata, and shorten nothing")},
            {"mangled", 0, 0, G_OPTION_ARG_NONE, &request.options.mangled,
             N_("Leave C++ and Rust names mangled")},
            {"theme", 0, 0, G_OPTION_ARG_FILENAME, &theme, N_("light (default), dark or print"),
             N_("THEME")},
            G_OPTION_ENTRY_NULL,
        },
    .more_options = against_options,
    .run = run,
};
