#include "trace/opt-command.h"

#include "trace/trace.h"

/* How a program spells each part of a request. */
typedef struct {
    const char *start;
    const char *plugin;
    const char *option;
    const char *triple;
    const char *passes;
} Spelling;

static const Spelling opt = {"opt -S", "-load-pass-plugin=", "", "-mtriple=", "-passes="};
static const Spelling cli = {"phistep-cli check",
                             "--load-pass-plugin=", "--llvm-option=", "--triple=", "--passes="};

static void append_argument(GString *command, const char *prefix, const char *value)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_=.,/+";
    g_autofree char *quoted = value[strspn(value, plain)] ? g_shell_quote(value) : NULL;

    g_string_append_printf(command, " %s%s", prefix, quoted ?: value);
}

static GString *spell_request(PhistepTrace *trace, const Spelling *spelling)
{
    const PhistepRequest *request = &trace->asked.request;
    GString *command = g_string_new(spelling->start);

    for (const char *const *plugin = request->plugins; *plugin; plugin++)
        append_argument(command, spelling->plugin, *plugin);
    for (const char *const *option = request->llvm_options; *option; option++)
        append_argument(command, spelling->option, *option);
    if (*request->triple)
        append_argument(command, spelling->triple, request->triple);
    if (request->ignore_optnone)
        append_argument(command, spelling->option, "-force-remove-attribute=optnone");
    if (*trace->opt_pipeline)
        append_argument(command, spelling->passes, trace->opt_pipeline);
    return command;
}

static gboolean has_explained_pass(const PhistepTrace *trace)
{
    return g_regex_match_simple("(^|[,(])explain-", trace->opt_pipeline, G_REGEX_RAW, 0);
}

char *phistep_trace_dup_opt_command(PhistepTrace *trace)
{
    const char *path = phistep_trace_get_input_name(trace);

    if (has_explained_pass(trace))
        return NULL;

    g_autoptr(GString) command = spell_request(trace, &opt);
    append_argument(command, "", trace->input_command || g_str_equal(path, "<stdin>") ? "-" : path);
    if (trace->input_command) {
        g_autoptr(GString) source = g_string_new(*trace->input_command);
        for (GStrv word = trace->input_command + 1; *word; word++)
            append_argument(source, "", *word);
        g_string_prepend(command, g_string_append(source, " | ")->str);
    }
    return g_utf8_make_valid(command->str, command->len);
}

char *trace_dup_test_command(PhistepTrace *trace, gboolean verifies_each_pass)
{
    gboolean is_opt = !has_explained_pass(trace);
    g_autoptr(GString) command = spell_request(trace, is_opt ? &opt : &cli);

    g_string_replace(command, "%", "%%", 0);
    g_string_append(command, is_opt && verifies_each_pass ? " -verify-each %s" : " %s");
    return g_utf8_make_valid(command->str, command->len);
}
