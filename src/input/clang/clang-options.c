/* clang builds the same default<O2> as opt, but tunes it, gives it another target machine, and adds
 * passes at its extension points. The printed pipeline cannot simply be run: it leaves out the
 * inliner's thresholds and much else. So the added passes are lifted from it, the rest comes from
 * the flags, and the engine compares the two printed pipelines to catch what was missed. */
#include "input/clang/clang-options.h"

#include "pipeline/pattern.h"
#include "pipeline/syntax.h"

#define SANITIZER "([a-z]{1,3}san|sancov|memprof)(-module)?"

/* From cc1's flags to options. The first that matches counts, and NULL refuses the flag. Other
 * flags leave their effect in the IR, or in the back end. */
static const Rewrite rules[] = {
    {"-mllvm=-print-pipeline-passes", ""},
    {"-mllvm=(.*)", "\\1"},

    {"-mrelocation-model=(.*)", "-relocation-model=\\1"},
    {"-mcmodel=(?!default)(.*)", "-code-model=\\1"},
    {"-target-abi=.+", "\\0"},
    {"-mfloat-abi=(soft|hard).*", "-float-abi=\\1"},
    {"-mthread-model=single", "-thread-model=single"},
    {"-ffp-contract=fast", "-fp-contract=fast"},
    {"-femulated-tls", "-emulated-tls"},
    {"-fveclib=libmvec", ""},
    {"-fveclib=SLEEF", "-vector-library=sleefgnuabi"},
    {"-fveclib=(.*)", "-vector-library=\\1"},

    {"-debug-info-kind=(constructor|limited|standalone|unused-types)",
     "-disable-debug-info-type-map"},
    {"-fmerge-functions", "-enable-merge-functions"},
    {"-floop-interchange", "-enable-loopinterchange"},
    {"-fexperimental-loop-fusion", "-enable-loopfusion"},
    {"-fdevirtualize-speculatively", "-enable-devirtualize-speculatively"},
    {"-no-integrated-as", "-clang-no-cg-profile"},
    {"-flto=thin", "-clang-pipeline=thinlto-pre-link"},
    {"-flto(=full)?", "-clang-pipeline=lto-pre-link"},
    {"-funified-lto", "-unified-lto"},

    {"-fprofile-update=atomic", "-instrprof-atomic-counter-update-all"},
    {"-fprofile-remapping-file=(.*)", "-profile-remapping-file=\\1"},
    {"-fmemory-profile-use=(.*)", "-memory-profile-file=\\1"},
    {"-f(debug-info|pseudo-probe)-for-profiling", "-\\1-for-profiling"},

    {"-fsanitize-address-use-after-scope", "-asan-use-after-scope"},
    {"-fsanitize-address-use-after-return=(.*)", "-asan-use-after-return=\\1"},
    {"-fsanitize-address-destructor=(.*)", "-asan-destructor-kind=\\1"},
    {"-fsanitize-recover=(.*,)?(kernel-)?address(,.*)?", "-asan-recover"},
    {"-fsanitize-coverage-type=(.*)", "-sanitizer-coverage-level=\\1"},
    {"-fsanitize-coverage-indirect-calls", "-sanitizer-coverage-level=4"},
    {"-fsanitize-coverage-trace-cmp", "-sanitizer-coverage-trace-compares"},
    {"-fsanitize-coverage-trace-(div|gep)", "-sanitizer-coverage-trace-\\1s"},
    {"-fsanitize-coverage-no-prune", "-sanitizer-coverage-prune-blocks=false"},
    {"-fsanitize-coverage-(allow|ignore)list=.*", NULL},
    {"-fsanitize-coverage-(.*)", "-sanitizer-coverage-\\1"},

    {"-f(pass-plugin|thinlto-index)=.*|-fprofile-continuous|-fverify-debuginfo-preserve", NULL},
    {"-fembed-bitcode=(all|bitcode)", NULL},
};

/* The driver's flags that only write a file beside the output: dependencies, reports and drafts. */
#define WRITES_NEXT_WORD "-M[FJQT]|--?serialize-diagnostics|-gen-cdb-fragment-path"
#define WRITES_FILE                                                                                \
    "-M(M?D|[GPV]|[FJQT].+)|-Wp,-MM?D,[^,]*|--write-(user-)?dependencies|"                         \
    "--?save-(temps|stats)(=.*)?|-f(time-trace|proc-stat-report).*"

/* ---- Flags ---- */

GStrv clang_options_drop_outputs(const char *const *flags)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();

    for (; flags && *flags; flags++) {
        if (pattern_is("-X[a-z]+|-mllvm", *flags) && flags[1]) {
            g_strv_builder_add_many(kept, flags[0], flags[1], NULL);
            flags++;
        } else if (pattern_is(WRITES_NEXT_WORD, *flags) && flags[1]) {
            flags++;
        } else if (pattern_is("-f(save-optimization-record|optimization-record-).*", *flags)) {
            /* It also makes clang put source lines in the IR. */
            g_strv_builder_add(kept, "-foptimization-record-file=/dev/null");
        } else if (!pattern_is(WRITES_FILE, *flags)) {
            g_strv_builder_add(kept, *flags);
        }
    }
    return g_strv_builder_end(kept);
}

const char *clang_options_find_value(GStrv cc1, const char *flag)
{
    const char *value = NULL;

    for (; *cc1; cc1++)
        value = g_str_equal(*cc1, flag) ? cc1[1] : value;
    return value;
}

/* What follows the prefix in the last flag that has it, or NULL. */
static const char *find_suffix(GStrv cc1, const char *prefix)
{
    const char *suffix = NULL;

    for (; *cc1; cc1++)
        suffix = g_str_has_prefix(*cc1, prefix) ? *cc1 + strlen(prefix) : suffix;
    return suffix;
}

static gboolean has(const ClangPlan *plan, const char *flag)
{
    return g_strv_contains((const char *const *)plan->cc1, flag);
}

/* It counts the passes that run, even those that do nothing. */
static gboolean has_bisect_limit(const ClangPlan *plan)
{
    return find_suffix(plan->cc1, "-opt-bisect") || find_suffix(plan->cc1, "--opt-bisect");
}

const char *clang_options_find_level(GStrv cc1)
{
    static const char *const levels[][2] = {{"0", "O0"}, {"1", "O1"}, {"g", "O1"}, {"", "O1"},
                                            {"2", "O2"}, {"s", "Os"}, {"z", "Oz"}};
    const char *given = find_suffix(cc1, "-O") ?: "0";

    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++) {
        if (g_str_equal(given, levels[i][0]))
            return levels[i][1];
    }
    return "O3";
}

static void add_joined(GStrvBuilder *options, const char *start, const char *end)
{
    g_autofree char *option = g_strconcat(start, end, NULL);

    g_strv_builder_add(options, option);
}

static char *follow_rules(GStrv cc1, GStrvBuilder *options)
{
    static const char *const pairs[] = {"-mllvm",      "-mrelocation-model", "-target-abi",
                                        "-mfloat-abi", "-mthread-model",     NULL};
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);

    for (const Rewrite *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++) {
        g_autofree char *whole = g_strdup_printf("\\A(?:%s)\\z", rule->pattern);
        g_ptr_array_add(patterns, g_regex_new(whole, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL));
    }
    for (; *cc1; cc1++) {
        gboolean is_pair = g_strv_contains(pairs, *cc1) && cc1[1];
        g_autofree char *flag = g_strjoin("=", *cc1, is_pair ? cc1[1] : NULL, NULL);
        guint index = 0;
        cc1 += is_pair;
        while (index < patterns->len && !g_regex_match(patterns->pdata[index], flag, 0, NULL))
            index++;
        if (index == patterns->len)
            continue;
        if (!rules[index].replacement)
            return g_steal_pointer(&flag);

        g_autofree char *option =
            g_regex_replace(patterns->pdata[index], flag, -1, 0, rules[index].replacement, 0, NULL);
        if (*option)
            g_strv_builder_add(options, option);
    }
    return NULL;
}

/* Only where clang's choice is not opt's, so that the opt command stays short. */
static void add_tuning(const ClangPlan *plan, GStrvBuilder *options)
{
    char level = plan->level[1];
    gboolean is_high = strchr("23sz", level) != NULL;
    gboolean opt_vectorizes = is_high && level != 'z';
    gboolean unrolls = has(plan, "-funroll-loops") || (is_high && !has(plan, "-fno-unroll-loops"));

    if (level == '0')
        return;
    add_joined(options, "-codegen-opt-level=", strchr("sz", level) ? "2" : plan->level + 1);
    if (!unrolls)
        g_strv_builder_add_many(options, "-disable-loop-unrolling", "-interleave-loops=false",
                                NULL);
    if (has(plan, "-vectorize-loops") != opt_vectorizes)
        g_strv_builder_add(options,
                           opt_vectorizes ? "-vectorize-loops=false" : "-clang-vectorize-loops");
    if (has(plan, "-vectorize-slp") && !opt_vectorizes)
        g_strv_builder_add(options, "-clang-vectorize-slp");
    if (!has(plan, "-vectorize-slp") && opt_vectorizes)
        g_strv_builder_add(options, has_bisect_limit(plan) ? "-clang-no-vectorize-slp"
                                                           : "-vectorize-slp=false");
}

static void add_profile(const ClangPlan *plan, GStrvBuilder *options)
{
    const char *output = find_suffix(plan->cc1, "-fprofile-instrument-path=");
    const char *samples = find_suffix(plan->cc1, "-fprofile-sample-use=");

    if (has(plan, "-fprofile-instrument=llvm")) {
        g_strv_builder_add(options, "-pgo-kind=pgo-instr-gen-pipeline");
        add_joined(options, "-profile-file=", output ?: "default_%m.profraw");
    } else if (pipeline_has_pass(plan->passes, "pgo-instr-use")) {
        g_strv_builder_add(options, "-pgo-kind=pgo-instr-use-pipeline");
        add_joined(options,
                   "-profile-file=", find_suffix(plan->cc1, "-fprofile-instrument-use-path="));
    } else if (samples) {
        g_strv_builder_add(options, "-pgo-kind=pgo-sample-use-pipeline");
        add_joined(options, "-profile-file=", samples);
    }
    if (has(plan, "-fprofile-instrument=csllvm")) {
        g_strv_builder_add(options, "-cspgo-kind=cspgo-instr-gen-pipeline");
        add_joined(options, "-cs-profilegen-file=", output ?: "default_%m.profraw");
    }
}

/* What the sanitizers' passes are told but do not print. */
static void add_sanitizer_settings(const ClangPlan *plan, GStrvBuilder *options)
{
    if (pipeline_has_pass(plan->passes, "asan") &&
        (!has(plan, "-fsanitize-address-globals-dead-stripping") || has(plan, "-no-integrated-as")))
        g_strv_builder_add(options, "-asan-globals-live-support=false");
    if (pipeline_has_pass(plan->passes, "asan") &&
        has(plan, "-fno-sanitize-address-use-odr-indicator"))
        g_strv_builder_add_many(options, "-asan-use-odr-indicator=false",
                                "-asan-use-private-alias=false", NULL);
    if (pipeline_has_pass(plan->passes, "hwasan") && plan->level[1] == '0')
        g_strv_builder_add(options, "-hwasan-use-stack-safety=false");
    for (GStrv flag = plan->cc1; *flag && pipeline_has_pass(plan->passes, "dfsan"); flag++) {
        if (pattern_is_in("^-fsanitize-(system-)?ignorelist=", *flag))
            add_joined(options, "-dfsan-abilist", strchr(*flag, '='));
    }
}

/* ---- Passes ---- */

gboolean clang_options_has_sanitizer(const char *passes)
{
    return pattern_is_in("[,(]" SANITIZER "[<,)]", passes);
}

/* Adds the outermost elements of clang's pipeline that have one of these names. */
static void lift_outer(const ClangPlan *plan, const char *names, const char *option,
                       GStrvBuilder *options)
{
    g_autofree char *pattern = g_strdup_printf("^(function\\()?(%s)(<[^,]*>)?\\)?$", names);
    g_auto(GStrv) parts = pipeline_split(plan->passes);
    g_autoptr(GString) lifted = g_string_new(NULL);
    guint n_followers = 0;

    for (GStrv part = parts; *part; part++) {
        if (n_followers > 0)
            n_followers--;
        else if (!pattern_is_in(pattern, *part))
            continue;
        /* An analysis and a nest of ordinary passes clean up after it. */
        if (g_str_has_prefix(*part, "msan") && plan->level[1] != '0')
            n_followers = 2;
        g_string_append_printf(lifted, ",%s", *part);
    }
    if (lifted->len > 0)
        add_joined(options, option, lifted->str + 1);
}

/* Adds the first pass of this name, at any depth. */
static void lift_inner(const ClangPlan *plan, const char *name, const char *option,
                       GStrvBuilder *options)
{
    g_autoptr(GArray) elements = pipeline_read(plan->passes);

    for (guint i = 0; i < elements->len; i++) {
        const PipelineElement *element = &g_array_index(elements, PipelineElement, i);
        if (g_str_equal(element->name, name)) {
            add_joined(options, option, element->text);
            return;
        }
    }
}

static void add_passes(const ClangPlan *plan, GStrvBuilder *options)
{
    gboolean tracks = pipeline_has_pass(plan->passes, "declare-to-assign");
    /* Without debug info the first does nothing, and LLVM adds the second for its own profiles. */
    gboolean has_debug_info = find_suffix(plan->cc1, "-debug-info-kind=") != NULL;
    g_autofree char *first =
        g_strconcat(has_debug_info && !has_bisect_limit(plan) ? "declare-to-assign" : "", "|",
                    has(plan, "-fprofile-instrument=clang") ? "instrprof" : "", NULL);

    /* opt can only run it once for each function, and clang runs it once in all. */
    if (tracks && has_bisect_limit(plan))
        g_strv_builder_add(options, "-clang-declare-to-assign");
    lift_outer(plan, first, "-passes-ep-pipeline-start=", options);
    lift_inner(plan, "bounds-checking", "-passes-ep-scalar-optimizer-late=", options);
    if (plan->level[1] != '0')
        lift_inner(plan, "kcfi", "-passes-ep-peephole=", options);
    lift_outer(plan, "lower-allow-check", "-passes-ep-optimizer-early=", options);
    lift_outer(plan, SANITIZER "|kcfi", "-passes-ep-optimizer-last=", options);
}

char *clang_options_add(const ClangPlan *plan, GStrvBuilder *options)
{
    const char *coverage = find_suffix(plan->cc1, "-fsanitize-coverage-type=");
    const char *output = find_suffix(plan->cc1, "-fprofile-instrument-path=");

    if (output && has(plan, "-fprofile-instrument=clang"))
        return g_strconcat("-fprofile-instr-generate=", output, NULL);
    if (has(plan, "-fsanitize-coverage-indirect-calls") && g_strcmp0(coverage, "3") != 0)
        return g_strdup("-fsanitize-coverage=indirect-calls");
    if (has(plan, "-fveclib=libmvec"))
        add_joined(options, "-vector-library=LIBMVEC", plan->llvm_version < 21 ? "-X86" : "");
    if (has(plan, "-discard-value-names") && plan->is_asked)
        g_strv_builder_add(options, "-clang-discard-value-names");
    add_tuning(plan, options);
    add_profile(plan, options);
    add_sanitizer_settings(plan, options);
    add_passes(plan, options);
    return follow_rules(plan->cc1, options);
}

/* ---- Comparing ---- */

/* Returns NULL at the end. The last two are left in, or out, only where they do nothing. */
static const PipelineElement *take_pass(const GArray *elements, guint *index)
{
    static const char *const idle[] = {"verify", "print", "declare-to-assign", "slp-vectorizer",
                                       NULL};

    while (*index < elements->len) {
        const PipelineElement *element = &g_array_index(elements, PipelineElement, (*index)++);
        if (!element->is_nest && !g_strv_contains(idle, element->name))
            return element;
    }
    return NULL;
}

char *clang_options_find_difference(const char *clangs, const char *workers)
{
    g_autoptr(GArray) wanted = pipeline_read(clangs);
    g_autoptr(GArray) built = pipeline_read(workers);

    for (guint i = 0, j = 0;;) {
        const PipelineElement *first = take_pass(wanted, &i);
        const PipelineElement *second = take_pass(built, &j);
        if (!first || !second)
            return first || second ? g_strdup((first ?: second)->name) : NULL;
        if (!g_str_equal(first->text, second->text))
            return g_strdup(pipeline_has_pass(clangs, second->name) ? first->name : second->name);
    }
}
