#include "trace/trace.h"

static void append_argument(GString *command, const char *prefix, const char *value)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_=.,/+";
    g_autofree char *quoted = value[strspn(value, plain)] ? g_shell_quote(value) : NULL;

    g_string_append_printf(command, " %s%s", prefix, quoted ?: value);
}

char *phistep_trace_dup_opt_command(PhistepTrace *trace)
{
    const PhistepRequest *request = &trace->asked.request;
    g_autoptr(GString) command = g_string_new("opt -S");

    if (g_regex_match_simple("(^|[,(])explain-", trace->opt_pipeline, G_REGEX_RAW, 0))
        return NULL;

    for (const char *const *plugin = request->plugins; *plugin; plugin++)
        append_argument(command, "-load-pass-plugin=", *plugin);
    for (const char *const *option = request->llvm_options; *option; option++)
        append_argument(command, "", *option);
    if (*request->triple)
        append_argument(command, "-mtriple=", request->triple);
    if (request->ignore_optnone)
        append_argument(command, "", "-force-remove-attribute=optnone");
    if (*trace->opt_pipeline)
        append_argument(command, "-passes=", trace->opt_pipeline);
    append_argument(command, "", g_str_equal(request->path, "<stdin>") ? "-" : request->path);
    return g_utf8_make_valid(command->str, command->len);
}
