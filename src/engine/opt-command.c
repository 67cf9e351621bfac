#include "engine/opt-command.h"

#include "engine/options.h"
#include "files/shell.h"
#include "input/kinds.h"
#include "input/read.h"
#include "input/text.h"
#include "pipeline/own-options.h"
#include "pipeline/syntax.h"
#include "trace/saved/index.h"

/* How a program spells each part of a request. */
typedef struct {
    const char *plugin;
    const char *option;
    const char *triple;
    const char *passes;
} Spelling;

static const Spelling opt = {"-load-pass-plugin=", "", "-mtriple=", "-passes="};
static const Spelling cli = {"--load-pass-plugin=", "--llvm-option=", "--triple=", "--passes="};

char *opt_command_find_tool(guint major, const char *tool)
{
    static const struct {
        guint major;
        const char *path;
    } built[] = {OPT_PROGRAMS};

    for (gsize i = 0; i < G_N_ELEMENTS(built); i++) {
        g_autofree char *folder = g_path_get_dirname(built[i].path);
        g_autofree char *path = g_build_filename(folder, tool, NULL);
        if (built[i].major == major && g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return g_steal_pointer(&path);
    }
    return g_strdup_printf("%s-%u", tool, major);
}

/* Plain "opt" is often another version. Of an LLVM that is not on the PATH, it is the full path. */
static GString *start_tool(const char *tool, guint major)
{
    g_autofree char *name = g_strdup_printf("%s-%u", tool, major);
    g_autofree char *found = g_find_program_in_path(name);
    g_autofree char *real_found = found ? realpath(found, NULL) : NULL;
    g_autofree char *built = opt_command_find_tool(major, tool);
    g_autofree char *real = g_path_is_absolute(built) ? realpath(built, NULL) : NULL;
    GString *command = g_string_new(NULL);

    shell_append_argument(command, "", real && g_strcmp0(real, real_found) != 0 ? built : name);
    return g_string_erase(command, 0, 1);
}

static void spell_request(GString *command, PhistepTrace *trace, const Spelling *spelling,
                          const char *passes)
{
    const PhistepRequest *request = &trace->asked.request;

    for (const char *const *plugin = request->plugins; *plugin; plugin++)
        shell_append_argument(command, spelling->plugin, *plugin);
    for (const char *const *option = request->llvm_options; *option; option++) {
        if (spelling == &cli ? !g_str_equal(*option, CLANG_LINES_OPTION)
                             : !g_str_has_prefix(*option, CLANG_OPTION_PREFIX) &&
                                   own_option_find_owner(*option) != OPTION_OF_LLC)
            shell_append_argument(command, spelling->option, *option);
    }
    if (*request->triple)
        shell_append_argument(command, spelling->triple, request->triple);
    if (request->ignore_optnone)
        shell_append_argument(command, spelling->option, "-force-remove-attribute=optnone");
    if (*passes)
        shell_append_argument(command, spelling->passes, passes);
}

/* `element` is as "llc<O2>". */
static void spell_llc(GString *command, PhistepTrace *trace, const char *element)
{
    const PhistepRequest *request = &trace->asked.request;
    g_autoptr(GString) llc = start_tool("llc", trace_get_llvm_major(trace));

    g_string_append_printf(command, "%s -%.2s", llc->str, element + strlen("llc<"));
    for (const char *const *option = request->llvm_options; *option; option++) {
        if (own_option_find_owner(*option) != OPTION_OF_OPT &&
            !g_str_has_prefix(*option, CLANG_OPTION_PREFIX))
            shell_append_argument(command, "", *option);
    }
    if (*request->triple)
        shell_append_argument(command, opt.triple, request->triple);
    if (request_is_mir(request->contents) && !g_str_has_suffix(request->path, ".mir"))
        g_string_append(command, " -x mir");
}

/* opt, llc, or one piped into the other. `input` is quoted, with a space before it. Between the two
 * goes bitcode, which keeps the order of uses. */
static GString *spell_tools(PhistepTrace *trace, const char *input, gboolean verifies_each_pass,
                            gboolean verifies_machine_code)
{
    g_autofree char *llc = NULL;
    g_autofree char *passes = pipeline_take_llc(trace->opt_pipeline, &llc);
    gboolean has_opt = *passes || !llc;
    GString *command =
        has_opt ? start_tool("opt", trace_get_llvm_major(trace)) : g_string_new(NULL);

    if (has_opt) {
        spell_request(g_string_append(command, llc ? "" : " -S"), trace, &opt, passes);
        g_string_append_printf(command, "%s%s%s", verifies_each_pass ? " -verify-each" : "", input,
                               llc ? " | " : "");
    }
    if (llc) {
        spell_llc(command, trace, llc);
        g_string_append_printf(command, "%s%s -o -",
                               verifies_machine_code ? " -verify-machineinstrs" : "",
                               has_opt ? "" : input);
    }
    return command;
}

static gboolean suits_opt(PhistepTrace *trace)
{
    return !pipeline_has_explained_pass(trace->opt_pipeline) &&
           request_suits_opt(trace->asked.request.llvm_options);
}

/* Where opt cannot run clang's passes, the input's command is clang running those of its level. */
static gboolean spell_for_clang(GString *command, PhistepTrace *trace)
{
    const PhistepRequest *request = &trace->asked.request;
    const char *level = options_get_clang_level(request->llvm_options);
    g_autofree char *clangs = g_strconcat("default<", level, ">", NULL);
    g_autofree char *asked = pipeline_tidy(request->pipeline);

    for (const char *const *option = options_skip_clangs(request->llvm_options); *option;
         option++) {
        if (own_option_find_values(*option))
            return FALSE;
        shell_append_argument(command, "-mllvm ", *option);
    }
    return g_str_has_prefix(command->str, " clang") && g_str_equal(asked, clangs) &&
           !*request->plugins && !request->ignore_optnone;
}

static gboolean is_input(const PhistepTrace *trace, GBytes *text)
{
    GBytes *recorded = trace->asked.request.contents;
    g_autoptr(GBytes) abridged = trace->only_function ? index_abridge_input(text) : NULL;

    return g_bytes_equal(text, recorded) || (abridged && g_bytes_equal(abridged, recorded));
}

/* opt reads no byte-order mark and no test of several files, and a trace can outlive its input. */
static gboolean can_opt_read(const PhistepTrace *trace, gboolean is_from_trace)
{
    const PhistepRequest *recorded = &trace->asked.request;
    g_autoptr(GBytes) saved = read_if_regular(recorded->path);

    if (!saved || is_input(trace, saved))
        return saved || !is_from_trace;
    if (text_matches(saved, "\\A[\\xef\\xfe\\xff]|^;--- "))
        return FALSE;

    g_autoptr(GBytes) clean = text_clean(recorded->path, saved, NULL);
    return !is_from_trace || (clean && is_input(trace, clean));
}

GStrv opt_command_for_input(const PhistepRequest *request, const Compilation *compilation,
                            PhistepTrace *trace)
{
    g_autofree char *path = g_strconcat(*request->path == '-' ? "./" : "", request->path, NULL);
    g_autofree char *llvm = g_strdup_printf("--llvm=%u", request->llvm_version);

    if (compilation->command ||
        (!trace->only_function && can_opt_read(trace, kinds_is_trace(request->contents))))
        return g_strdupv(compilation->command);
    return g_strdupv((char *[]){"phistep-cli", "emit", g_str_equal(path, "<stdin>") ? "-" : path,
                                "--step", "0", request->llvm_version ? llvm : NULL, NULL});
}

char *phistep_trace_dup_opt_command(PhistepTrace *trace)
{
    const char *path = phistep_trace_get_input_name(trace);
    g_autoptr(GString) command = g_string_new(NULL);
    /* A reader of one function looks at the input's file only now. */
    GStrv input_command =
        trace->only_function && can_opt_read(trace, TRUE) ? NULL : trace->input_command;

    for (GStrv word = input_command; word && *word; word++)
        shell_append_argument(command, "", *word);
    if (!*trace->opt_pipeline && request_is_mir(trace->asked.request.contents))
        return NULL;
    if (suits_opt(trace)) {
        g_autoptr(GString) input = g_string_new(NULL);
        if (input_command || g_str_equal(path, "<stdin>"))
            path = "-";
        shell_append_argument(input, strchr("-@", *path) && path[*path != '\0'] ? "./" : "", path);

        g_autoptr(GString) run = spell_tools(trace, input->str, FALSE, FALSE);
        g_string_append_printf(command, "%s %s", command->len ? " |" : "", run->str);
    } else if (!spell_for_clang(command, trace)) {
        return NULL;
    }
    return g_utf8_make_valid(command->str + 1, -1);
}

char *opt_command_for_test(PhistepTrace *trace, gboolean verifies_each_pass)
{
    const PhistepFault *fault = phistep_trace_get_fault(trace);
    g_autoptr(GString) command = NULL;

    /* A byte that no option holds stands for the input while percent signs are doubled. */
    if (suits_opt(trace)) {
        command = spell_tools(trace, " \1", verifies_each_pass,
                              fault && fault->kind == PHISTEP_FAULT_MALFORMED);
    } else {
        command = g_string_new(NULL);
        g_string_printf(command, "phistep-cli check --llvm=%u", trace_get_llvm_major(trace));
        spell_request(command, trace, &cli, trace->opt_pipeline);
        g_string_append(command, " \1");
    }
    g_string_replace(command, "%", "%%", 0);
    g_string_replace(command, " \1", " %s", 0);
    return g_utf8_make_valid(command->str, command->len);
}
