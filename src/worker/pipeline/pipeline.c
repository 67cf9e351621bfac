#include "worker/pipeline/pipeline.h"

#include "pipeline/pattern.h"
#include "worker/pipeline/options.h"
#include "worker/pipeline/pass-list.h"
#include "worker/worker.h"

#define NAME_START "(?<![^,(])"
#define NAME_END "(?![^,)])"

gboolean pipeline_needs_target(const char *typed)
{
    return pattern_is_in(
        "\\b(codegenprepare|atomic-expand|select-optimize|interleaved-|dwarf-eh-prepare|"
        "stack-protector|safe-stack|expand-(fp|memcmp|large|ir-insts)|typepromotion|"
        "complex-deinterleaving|indirectbr-expand|pre-isel-intrinsic|global-merge\\b)",
        typed);
}

static char *rewrite(const char *typed)
{
    g_autofree char *kind = g_strconcat(options_get("clang-pipeline") ?: "default", "<O", NULL);
    const Rewrite rewrites[] = {
        {"default<O", kind},
        /* Left to itself it aborts unless one round reaches a fixed point, as in LLVM's tests. */
        {NAME_START "instcombine" NAME_END, "instcombine<no-verify-fixpoint>"},
        {NAME_START "instcombine<(?![^>]*verify-fixpoint)([^>]+)>",
         "instcombine<\\1;no-verify-fixpoint>"},
        /* These were function passes up to LLVM 14. */
        {"(?<![^,])function\\((coro-early|coro-cleanup)\\)", "\\1"},
        /* It miscompiles a switch. */
        {"(?<!lower-switch,)" NAME_START "structurizecfg\\b", "lower-switch,structurizecfg"},
        {NAME_START "loop\\((?=[^()]*\\bln?icm\\b)", "loop-mssa("},
        {NULL},
    };

    return pattern_rewrite(pipeline_tidy(typed), rewrites);
}

static gboolean parses_within(const char *unit, const char *passes)
{
    g_autofree char *nested = g_strdup_printf("%s(%s)", unit, passes);
    g_autofree char *complaint = bridge_parse_pipeline(nested);

    return complaint == NULL;
}

/* They would run on machine code that nothing has made, and crash. */
static G_NORETURN void refuse_machine_pass(const char *name)
{
    worker_refuse(
        PHISTEP_ERROR_PIPELINE,
        PHRASE(N_("“{0}” is a machine pass, which runs within llc. Use the pipeline “llc”; on "
                  "machine IR, the LLVM option -run-pass={0} runs it alone."),
               name));
}

/* LLVM nests a machine pass by itself, and those of targets are in no list. */
static void check_for_machine_passes(void)
{
    g_autofree char *printed = bridge_print_pipeline();
    const char *nest = strstr(printed, "machine-function(");
    g_autoptr(GArray) elements = pipeline_read(nest ?: "");

    if (elements->len > 1)
        refuse_machine_pass(g_array_index(elements, PipelineElement, 1).name);
}

static G_NORETURN void refuse_pipeline(const char *typed, const char *complaint)
{
    g_auto(GStrv) quoted = g_strsplit(complaint, "'", 3);

    if (!g_str_has_prefix(complaint, "unknown ") || !quoted[1])
        worker_refuse(PHISTEP_ERROR_PIPELINE,
                      PHRASE(N_("LLVM cannot read the pipeline “{0}”: {1}"), typed, complaint));

    g_autofree char *name = g_strndup(quoted[1], strcspn(quoted[1], "<"));
    if (pass_list_has_machine_pass(name))
        refuse_machine_pass(name);

    g_autofree char *suggestion = pass_list_suggest(name);
    /* Older LLVMs have most of their back end only in the legacy pass manager. */
    if ((!suggestion || bridge_edit_distance(name, suggestion) > 1) && bridge_has_legacy_pass(name))
        worker_refuse(PHISTEP_ERROR_PIPELINE,
                      PHRASE(N_("“{0}” is a pass of LLVM's back end that no pipeline can name. "
                                "Use the pipeline “llc”; on machine IR, the LLVM option "
                                "-run-pass={0} runs it alone, if it is a machine pass."),
                             name));
    if (!suggestion)
        worker_refuse(
            PHISTEP_ERROR_PIPELINE,
            PHRASE(N_("Unknown pass “{0}”. “phistep-cli passes” lists them all."), quoted[1]));
    if (!g_str_equal(suggestion, name))
        worker_refuse(PHISTEP_ERROR_PIPELINE,
                      PHRASE(N_("Unknown pass “{0}”. Did you mean “{1}”?"), quoted[1], suggestion));
    worker_refuse(
        PHISTEP_ERROR_PIPELINE,
        PHRASE(N_("The pass “{0}” does not take these parameters, or cannot be nested here: {1}"),
               name, complaint));
}

static gboolean needs_memory_ssa(const char *pass)
{
    return pattern_is_in("^ln?icm\\b", pass);
}

static gboolean needs_profile_summary(const char *passes)
{
    return strstr(passes, "codegenprepare") || strstr(passes, "select-optimize");
}

/* Appends one element of a pipeline, and nests what needs MemorySSA, at any depth. */
static void append_pass(GString *pipeline, const char *pass)
{
    const char *open = strchr(pass, '(');

    if (!open || g_str_has_prefix(pass, "loop") || !g_str_has_suffix(pass, ")")) {
        g_string_append_printf(pipeline, needs_memory_ssa(pass) ? "loop-mssa(%s)" : "%s", pass);
        return;
    }
    g_autofree char *inside = g_strndup(open + 1, strlen(open) - 2);
    g_auto(GStrv) inner = pipeline_split(inside);
    g_string_append_len(pipeline, pass, open - pass + 1);
    for (GStrv at = inner; *at; at++)
        append_pass(g_string_append(pipeline, at > inner ? "," : ""), *at);
    g_string_append_c(pipeline, ')');
}

/* Gives each pass the nesting and the analyses that it needs. Neighbours share a nest. */
static char *nest(GStrv passes)
{
    GString *pipeline = g_string_new(NULL);
    gboolean in_function = FALSE;

    for (GStrv pass = passes; *pass; pass++) {
        gboolean is_function =
            !g_str_has_prefix(*pass, "function(") && parses_within("function", *pass);
        gboolean needs_profile = needs_profile_summary(*pass);
        gboolean shares_nest = in_function && is_function && !needs_profile;
        g_string_append_printf(pipeline, "%s%s%s%s", in_function && !shares_nest ? ")" : "",
                               pass > passes ? "," : "",
                               needs_profile ? "require<profile-summary>," : "",
                               is_function && !shares_nest ? "function(" : "");
        append_pass(pipeline, *pass);
        in_function = is_function;
    }
    return g_string_free(g_string_append(pipeline, in_function ? ")" : ""), FALSE);
}

/* What `opt` runs correctly is left as it is, since the nesting decides the order of the work. */
static char *complete(const char *pipeline)
{
    g_auto(GStrv) passes = pipeline_split(pipeline);
    g_autofree char *complaint = bridge_parse_pipeline(pipeline);
    gboolean lacks_analysis =
        needs_profile_summary(pipeline) && !strstr(pipeline, "profile-summary");

    for (GStrv pass = passes; *pass; pass++) {
        if (needs_memory_ssa(*pass) && parses_within("loop-mssa", pipeline))
            return g_strdup_printf("loop-mssa(%s)", pipeline);
        g_autoptr(GString) nested = g_string_new(NULL);
        append_pass(nested, *pass);
        lacks_analysis |= !g_str_equal(nested->str, *pass);
    }
    return complaint || lacks_analysis ? nest(passes) : g_strdup(pipeline);
}

char *pipeline_parse(const char *typed)
{
    g_autofree char *rewritten = rewrite(typed);

    if (!*rewritten)
        return g_strdup("");

    gboolean lacks_forceattrs =
        worker.request.ignore_optnone && !pattern_is_in("^forceattrs(,|$)", rewritten);
    g_autofree char *whole = g_strconcat(lacks_forceattrs ? "forceattrs," : "", rewritten, NULL);
    char *pipeline = complete(whole);
    g_autofree char *complaint = bridge_parse_pipeline(pipeline);
    if (complaint)
        refuse_pipeline(typed, complaint);
    check_for_machine_passes();
    return pipeline;
}
