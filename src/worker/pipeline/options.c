#include "worker/pipeline/options.h"

#include "pipeline/pattern.h"
#include "pipeline/syntax.h"
#include "worker/worker.h"

#include <sys/wait.h>
#include <unistd.h>

/* What LLVM prints is not shown, so these would seem to do nothing. */
#define PRINTING_OPTION                                                                            \
    "h|help.*|version|print-.*|filter-(print-funcs|passes)|stats(-json)?|time-passes.*|"           \
    "debug(-only|-pass.*)?|pass-remarks.*"

GStrv options_get_all(const char *name)
{
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();

    for (const char *const *option = worker.request.llvm_options; *option; option++) {
        const char *value = NULL;
        g_autofree char *given = option_split(*option, &value);
        if (g_str_equal(given, name))
            g_strv_builder_add(values, value ?: "true");
    }
    return g_strv_builder_end(values);
}

const char *options_get(const char *name)
{
    g_auto(GStrv) values = options_get_all(name);

    return *values ? g_intern_string(values[g_strv_length(values) - 1]) : NULL;
}

gboolean options_is_on(const char *name)
{
    return strchr("tT1", *(options_get(name) ?: "false")) != NULL;
}

guint options_get_choice(const char *name)
{
    g_auto(GStrv) choices = g_strsplit_set(own_option_find_values(name) + strlen("=("), "|)", -1);
    const char *value = options_get(name);
    guint index = 0;

    while (value && !g_str_equal(choices[index], value))
        index++;
    return index;
}

OptionVerdict options_try(const char *option)
{
    const char *values = own_option_find_values(option);
    int status = 0;

    if (values)
        return pattern_is(values, option + strcspn(option, "=")) ? OPTION_TAKEN : OPTION_WRONG;

    /* In a copy of the process, because some parsers, such as that of -opt-bisect, exit. */
    pid_t child = fork();
    if (child == 0) {
        close(WORKER_STREAM_FD);
        _exit(bridge_set_options(2, (const char *[]){"LLVM", option}) ? OPTION_REFUSED
                                                                      : OPTION_TAKEN);
    }
    if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        return OPTION_REFUSED;
    return WEXITSTATUS(status) >= OPTION_TAKEN ? WEXITSTATUS(status) : OPTION_WRONG;
}

static void check_form(const char *option)
{
    const char *value = NULL;
    g_autofree char *name = option_split(option, &value);

    /* "@file" would have LLVM read more options from that file. */
    if (*option != '-')
        worker_refuse(PHISTEP_ERROR_PIPELINE,
                      PHRASE(N_("An LLVM option starts with “-”, unlike “{0}”."), option));
    if (pattern_is("p|passes|O[0-3sz]|mtriple|load-pass-plugin", name))
        worker_refuse(PHISTEP_ERROR_PIPELINE,
                      PHRASE(N_("“{0}” is not given as an LLVM option. Use --passes, --triple or "
                                "--load-pass-plugin."),
                             option));
    if (pattern_is(PRINTING_OPTION, name))
        worker_refuse(PHISTEP_ERROR_PIPELINE,
                      PHRASE(N_("“{0}” only makes LLVM print, and Phistep does not show that. "
                                "Give it to {1} itself."),
                             option,
                             pipeline_has_pass(worker.request.pipeline, "llc") ? "llc" : "opt"));
}

static void check_value(const char *option)
{
    OptionVerdict verdict = options_try(option);
    char *complaint =
        verdict == OPTION_REFUSED ? bridge_set_options(2, (const char *[]){"LLVM", option}) : NULL;

    if (verdict == OPTION_WRONG || (complaint && !*complaint))
        worker_refuse(
            PHISTEP_ERROR_PIPELINE,
            PHRASE(N_("The value of the LLVM option “{0}” is wrong or missing."), option));
    if (complaint) {
        complaint = pattern_rewrite(g_utf8_make_valid(complaint, -1),
                                    (Rewrite[]){{" +Try: '.*'|\\s+\\z", ""}, {NULL}});
        worker_refuse(PHISTEP_ERROR_PIPELINE, PHRASE("{0}", complaint));
    }
}

void options_apply(void)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    /* Otherwise the reader aborts on invalid IR with debug info. load_module() does its work. */
    g_strv_builder_add_many(builder, "LLVM", "-disable-auto-upgrade-debug-info", NULL);
    if (worker.request.ignore_optnone)
        g_strv_builder_add(builder, "-force-remove-attribute=optnone");
    for (const char *const *option = worker.request.llvm_options; *option; option++) {
        check_form(*option);
        check_value(*option);
        if (!own_option_find_values(*option))
            g_strv_builder_add(builder, *option);
    }

    /* All at once, because some passes ask which came last. */
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *complaint = bridge_set_options(g_strv_length(argv), (const char **)argv);
    if (complaint)
        worker_refuse(PHISTEP_ERROR_PIPELINE, PHRASE("{0}", complaint));
}
