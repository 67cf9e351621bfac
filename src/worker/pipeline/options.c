#include "worker/pipeline/options.h"

#include "worker/worker.h"

/* Patterns for their names, and for what may follow. */
static const char *const own_options[][2] = {
    {"disable-loop-unrolling|disable-simplify-libcalls|strip-debug|unified-lto|enable-loopfusion|"
     "debug-info-for-profiling|pseudo-probe-for-profiling",
     "(=([Tt]rue|TRUE|[Ff]alse|FALSE|0|1))?"},
    {"aa-pipeline|data-layout|(dis|en)able-builtin|passes-ep-[a-z-]+|profile-file|"
     "cs-profilegen-file|profile-remapping-file|memory-profile-file",
     "=.*"},
    {"codegen-opt-level", "=[0-3]"},
    {"pgo-kind", "=(nopgo|pgo-(instr-gen|instr-use|sample-use)-pipeline)"},
    {"cspgo-kind", "=(nocspgo|cspgo-instr-(gen|use)-pipeline)"},
    {"pgo-cold-func-opt", "=(default|optsize|minsize|optnone)"},
    {"clang-(vectorize-loops|(no-)?vectorize-slp|no-cg-profile|discard-value-names|declare-to-"
     "assign)",
     ""},
    {"clang-target-(cpu|features)", "=.*"},
    {"clang-level", "=O[0-3sz]"},
    {"clang-pipeline", "=(thin)?lto-pre-link"},
};

/* What LLVM prints is not shown, so these would seem to do nothing. */
#define PRINTING_OPTION                                                                            \
    "h|help.*|version|print-.*|filter-(print-funcs|passes)|stats(-json)?|time-passes.*|"           \
    "debug(-only|-pass.*)?|pass-remarks.*"

static gboolean is_whole(const char *pattern, const char *text)
{
    g_autofree char *whole = g_strdup_printf("\\A(?:%s)\\z", pattern);

    return g_regex_match_simple(whole, text, G_REGEX_RAW, 0);
}

static const char *skip_dashes(const char *option)
{
    return option + MIN(strspn(option, "-"), 2);
}

char *options_split(const char *option, const char **value)
{
    const char *name = skip_dashes(option);
    gsize length = strcspn(name, "=");

    *value = name[length] ? name + length + 1 : NULL;
    return g_strndup(name, length);
}

/* The pattern for what may follow the name of an own option; NULL for any other. */
static const char *find_values(const char *option)
{
    const char *value = NULL;
    g_autofree char *name = options_split(option, &value);

    for (gsize i = 0; i < G_N_ELEMENTS(own_options); i++) {
        if (is_whole(own_options[i][0], name))
            return own_options[i][1];
    }
    return NULL;
}

gboolean options_is_own(const char *option)
{
    return find_values(option) != NULL;
}

GStrv options_get_all(const char *name)
{
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();

    for (const char *const *option = worker.request.llvm_options; *option; option++) {
        const char *value = NULL;
        g_autofree char *given = options_split(*option, &value);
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

char *options_try(const char *option)
{
    const char *values = find_values(option);

    if (values)
        return is_whole(values, option + strcspn(option, "=")) ? NULL : g_strdup("");

    g_autofree char *complaint = bridge_set_options(2, (const char *[]){"LLVM", option});
    if (!complaint)
        return NULL;

    g_autoptr(GRegex) advice = g_regex_new(" +Try: '.*'", G_REGEX_RAW, 0, NULL);
    return g_strchomp(g_regex_replace_literal(advice, complaint, -1, 0, "", 0, NULL));
}

static void check_form(const char *option)
{
    const char *value = NULL;
    g_autofree char *name = options_split(option, &value);

    /* "@file" would have LLVM read more options from that file. */
    if (*option != '-')
        worker_refuse(PHISTEP_ERROR_PIPELINE,
                      PHRASE(N_("An LLVM option starts with “-”, unlike “{0}”."), option));
    if (is_whole(PRINTING_OPTION, name))
        worker_refuse(PHISTEP_ERROR_PIPELINE,
                      PHRASE(N_("“{0}” only makes LLVM print, and Phistep does not show that. "
                                "Give it to opt itself."),
                             option));
}

static void check_value(const char *option)
{
    g_autofree char *complaint = options_try(option);

    if (complaint && !*complaint)
        worker_refuse(
            PHISTEP_ERROR_PIPELINE,
            PHRASE(N_("The value of the LLVM option “{0}” is wrong or missing."), option));
    if (complaint)
        worker_refuse(PHISTEP_ERROR_PIPELINE, PHRASE("{0}", complaint));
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
        if (options_is_own(*option))
            check_value(*option);
        else
            g_strv_builder_add(builder, *option);
    }

    /* All at once, because some passes ask which came last. Singly only to name one that fails. */
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *complaint = bridge_set_options(g_strv_length(argv), (const char **)argv);
    for (GStrv option = argv + 1; complaint && *option; option++)
        check_value(*option);
    if (complaint)
        worker_refuse(PHISTEP_ERROR_PIPELINE, PHRASE("{0}", complaint));
}
