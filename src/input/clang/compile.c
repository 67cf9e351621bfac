#include "input/clang/compile.h"

#include "files/source-names.h"
#include "input/clang/clang-options.h"
#include "input/clang/clang.h"
#include "input/clang/source-text.h"
#include "input/defaults.h"
#include "input/kinds.h"
#include "input/read.h"
#include "input/refusal.h"
#include "input/text.h"
#include "pipeline/pattern.h"
#include "pipeline/syntax.h"
#include "trace/request.h"
#include "trace/words.h"

typedef struct {
    const PhistepRequest *request; /* its compiler_flags are not NULL */
    const char *program;
    gboolean is_own; /* it is of the LLVM that the request runs on */
    const char *level_flag;
    gboolean is_level_asked;
    GCancellable *cancellable;
} Compiler;

/* ---- Commands ---- */

/* As -x takes it; NULL for a name that is not of a source file. */
static const char *find_language(const PhistepRequest *request)
{
    const char *language = source_name_find_language(request->path);

    for (const char *const *flag = request->compiler_flags; flag && *flag; flag++) {
        if (g_str_has_prefix(*flag, "-x"))
            language = (*flag)[2] ? *flag + 2 : flag[1];
    }
    return language;
}

gboolean compile_names_source(const PhistepRequest *request)
{
    return find_language(request) != NULL;
}

static GStrvBuilder *start_command(const Compiler *compiler, gboolean runs_passes)
{
    const PhistepRequest *request = compiler->request;
    GStrvBuilder *command = g_strv_builder_new();
    const char *language = find_language(request);

    g_strv_builder_add_many(command, compiler->program, compiler->level_flag, NULL);
    if (!runs_passes)
        g_strv_builder_add_many(command, "-Xclang", "-disable-llvm-passes", NULL);
    /* Passes walk a value's uses in the order in which clang made them. */
    if (!runs_passes && compiler->is_own)
        g_strv_builder_add_many(command, "-Xclang", "-emit-llvm-uselists", NULL);
    /* IR made with -O0 for other passes is no use if they skip it. */
    if (!g_str_equal(compiler->level_flag, "-O0") &&
        g_strv_contains(request->compiler_flags, "-O0"))
        g_strv_builder_add_many(command, "-Xclang", "-disable-O0-optnone", NULL);
    g_strv_builder_add_many(command, "-fno-discard-value-names", "-x", language, NULL);
    if (g_str_equal(language, "c++"))
        g_strv_builder_add(command, "-std=gnu++20");
    if (request->triple && *request->triple && *request->triple != '@')
        g_strv_builder_add_many(command, "-target", request->triple, NULL);
    g_strv_builder_addv(command, (const char **)request->compiler_flags);
    return command;
}

static GStrv end_command(GStrvBuilder *command, const char *form, const char *path)
{
    g_strv_builder_add_many(command, form, "-emit-llvm", "-o", "-", path, NULL);
    return g_strv_builder_end(command);
}

static GBytes *run_command(const Compiler *compiler, GStrvBuilder *builder, const char *path,
                           const GString *input, GStrv *cc1, GError **error)
{
    /* One process, which leaves no files and prints only errors. */
    g_strv_builder_add_many(builder, "-fintegrated-cc1", "-fno-crash-diagnostics", "-w", NULL);

    g_auto(GStrv) command = end_command(builder, "-S", path);
    return clang_run(compiler->request, command, input, cc1, compiler->cancellable, error);
}

/* The command for people to paste. */
static GStrv describe(const Compiler *compiler, GBytes *ir, GStrv options)
{
    const PhistepRequest *request = compiler->request;
    gboolean runs_passes = !request_suits_opt((const char *const *)options);
    g_autoptr(GStrvBuilder) command = start_command(compiler, runs_passes);
    g_autofree char *path =
        g_strconcat(strchr("-@", *request->path) ? "./" : "", request->path, NULL);

    /* opt can read this only as bitcode; see drop_unreadable_orders(). */
    gboolean needs_bitcode =
        !runs_passes && text_matches(ir, "^uselistorder .*dso_local_equivalent @");
    return end_command(command, needs_bitcode ? "-c" : "-S",
                       g_str_equal(path, "<stdin>") ? "-" : path);
}

/* ---- The IR ---- */

/* Then clang opens the file itself, which names the module and such things as its constructor.
 * It cannot read UTF-16, and would take some names for options or for files of more arguments. */
static gboolean is_as_on_disk(const PhistepRequest *request)
{
    gboolean is_odd = pattern_is_in("(^|/)[-@]|^/(dev|proc)/", request->path);
    g_autoptr(GBytes) saved = is_odd ? NULL : read_if_regular(request->path);

    return saved && g_bytes_equal(saved, request->contents) &&
           !text_matches(saved, "\\A(\\xff\\xfe|\\xfe\\xff)");
}

/* Other text goes through standard input, under a #line that gives it its name back. */
static void pipe_source(const char *path, GBytes *text, GStrvBuilder *command, GString *input)
{
    g_autofree char *escaped = g_strescape(path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *headers = g_strconcat(*folder == '@' ? "./" : "", folder, NULL);
    g_autofree char *debug_name =
        g_strconcat("-fdebug-prefix-map=" CLANG_INPUT_PATH "=", path, NULL);

    g_strv_builder_add_many(command, "-iquote", headers, debug_name, NULL);
    g_string_printf(input, "#line 1 \"%s\"\n", escaped);
    g_string_append_len(input, g_bytes_get_data(text, NULL), g_bytes_get_size(text));
}

/* Without a name of its own, a module takes that of the input. */
static GBytes *drop_source_name(GBytes *ir)
{
    g_autofree char *names = text_find(ir, "\\A; ModuleID.*\\nsource_filename.*\\n");
    gsize length = names ? strlen(names) : 0;

    return g_bytes_new_from_bytes(ir, length, g_bytes_get_size(ir) - length);
}

/* With some flags, clang tracks locations anyway, or writes them into the program if it has any. */
static gboolean can_hide_lines(const PhistepRequest *request)
{
    for (const char *const *flag = request->compiler_flags; *flag; flag++) {
        if (pattern_is_in("^@|^-Rpass|^-Reverything|openmp|sample|auto-profile|for-profiling|"
                          "opt(imization)?-record|stack-usage|misexpect|memory-profile-use|track-"
                          "origins|cuda|^-?hip$",
                          *flag))
            return FALSE;
    }
    return TRUE;
}

/* Of `text`, or with NULL of the file. */
static GBytes *make_ir(const Compiler *compiler, GBytes *text, GStrv *cc1, GError **error)
{
    const char *path = compiler->request->path;
    g_autoptr(GStrvBuilder) command = start_command(compiler, FALSE);
    g_autoptr(GString) input = g_string_new(NULL);

    /* Asking for remarks, here of no pass, is the way to get locations without debug info. */
    if (can_hide_lines(compiler->request))
        g_strv_builder_add(command, "-Rpass=^$");
    if (text)
        pipe_source(path, text, command, input);

    g_autoptr(GBytes) ir =
        run_command(compiler, command, input->len ? CLANG_INPUT_PATH : path, input, cc1, error);
    if (ir && !kinds_starts_as_ir(ir))
        input_refuse(error, path, _("clang made no IR with these flags"));
    else if (ir)
        return drop_source_name(ir);
    return NULL;
}

/* ---- The passes ---- */

/* A flag for another level changes only the IR. */
static GStrv drop_other_level(const Compiler *compiler, GStrv cc1)
{
    gboolean is_other = !g_str_equal(clang_options_find_level(cc1), compiler->level_flag + 1);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();

    for (const char *const *flag = compiler->request->compiler_flags; *flag; flag++) {
        if (!is_other || !g_str_has_prefix(*flag, "-O"))
            g_strv_builder_add(kept, *flag);
    }
    return g_strv_builder_end(kept);
}

/* Returns the flags that clang's driver makes for the pipeline's level, or NULL. */
static GStrv ask_for_passes(Compiler compiler, GStrv cc1, Compilation *compilation)
{
    PhistepRequest request = *compiler.request;
    g_auto(GStrv) flags = drop_other_level(&compiler, cc1);
    g_autoptr(GString) nothing = g_string_new(NULL);
    GStrv at_level = NULL;

    request.compiler_flags = (const char *const *)flags;
    compiler.request = &request;

    g_autoptr(GStrvBuilder) command = start_command(&compiler, TRUE);
    g_strv_builder_add_many(command, "-mllvm", "-print-pipeline-passes", NULL);

    g_autoptr(GBytes) printed =
        run_command(&compiler, command, CLANG_INPUT_PATH, nothing, &at_level, NULL);
    if (printed && !g_strv_contains((const char *const *)at_level, "-disable-llvm-passes"))
        compilation->passes = text_find(printed, "\\A.*,.*");
    return at_level;
}

/* Adds each "#7" that stands in a line which starts so and has `word`. "" stands for none. */
static void collect_groups(GBytes *ir, const char *start, const char *word, GHashTable *groups)
{
    gsize size = 0;
    const char *at = g_bytes_get_data(ir, &size);
    const char *end = at + size;

    while ((at = memmem(at, end - at, start, strlen(start)))) {
        const char *line_end = memchr(at + 1, '\n', end - at - 1) ?: end;
        g_autofree char *line = g_strndup(at, line_end - at);
        const char *group = strchr(line, '#') ?: "";
        if (strstr(line, word))
            g_hash_table_add(groups, g_strndup(group, strcspn(group, " ")));
        at = line_end;
    }
}

/* Some functions, such as a coroutine's helpers, go by the target machine's processor. */
static gboolean has_function_without_target(GBytes *ir)
{
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) targeted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter iterator;

    collect_groups(ir, "\ndefine ", "", used);
    collect_groups(ir, "\nattributes ", "\"target-", targeted);
    g_hash_table_iter_init(&iterator, used);
    for (gpointer group = NULL; g_hash_table_iter_next(&iterator, &group, NULL);) {
        if (!g_hash_table_contains(targeted, group))
            return g_hash_table_size(targeted) > 0;
    }
    return FALSE;
}

/* clang gives such functions, and those that sanitizers add, the processor and the features of any
 * other. opt cannot do that without marking every declaration. */
static void add_default_target(const Compiler *compiler, GStrvBuilder *options)
{
    static const char source[] = "void function(void) {}\n";
    static const char *const attributes[] = {"target-cpu", "target-features"};
    g_autoptr(GBytes) text = g_bytes_new_static(source, sizeof source - 1);
    g_auto(GStrv) cc1 = NULL;
    g_autoptr(GBytes) ir = make_ir(compiler, text, &cc1, NULL);

    for (gsize i = 0; ir && i < G_N_ELEMENTS(attributes); i++) {
        g_autofree char *pattern = g_strdup_printf("\"%s\"=\"([^\"]*)\"", attributes[i]);
        g_autofree char *value = text_find(ir, pattern);
        g_autofree char *option = g_strconcat(CLANG_OPTION_PREFIX, attributes[i], "=", value, NULL);
        g_strv_builder_add(options, option);
    }
}

static gboolean choose_options(const Compiler *compiler, GBytes *ir, GStrv cc1,
                               Compilation *compilation, GError **error)
{
    const PhistepRequest *request = compiler->request;
    gboolean has_flags = *request->compiler_flags || (request->triple && *request->triple);
    g_auto(GStrv) at_level =
        has_flags && compiler->is_own ? ask_for_passes(*compiler, cc1, compilation) : NULL;

    if (!compiler->is_own || (has_flags && !compilation->passes))
        compilation->other_clang = g_strdup(compiler->program);

    ClangPlan plan = {at_level ?: cc1, compilation->passes ?: "", compilation->level,
                      compiler->is_level_asked, input_get_llvm_version(request)};
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    g_autofree char *refused = *cc1 ? clang_options_add(&plan, options) : NULL;
    g_autofree char *level = g_strconcat(CLANG_LEVEL_OPTION, clang_options_find_level(cc1), NULL);

    if (refused)
        return input_refuse(error, request->path,
                            _("Phistep cannot run the passes as clang does with %s"), refused);
    if (compiler->is_level_asked &&
        (clang_options_has_sanitizer(plan.passes) || has_function_without_target(ir)))
        add_default_target(compiler, options);
    if (can_hide_lines(request))
        g_strv_builder_add(options, CLANG_LINES_OPTION);
    g_strv_builder_add(options, level);
    compilation->options = g_strv_builder_end(options);
    compilation->triple = g_strdup(clang_options_find_value(cc1, "-triple"));
    compilation->command = describe(compiler, ir, compilation->options);
    return TRUE;
}

GBytes *compile_source(const PhistepRequest *request, GBytes *text, Compilation *compilation,
                       GCancellable *cancellable, GError **error)
{
    g_autofree char *pipeline = pipeline_tidy(request->pipeline ?: "");
    char *level = pipeline_find_level(pipeline);
    g_autofree char *level_flag = g_strconcat("-", level ?: "O2", NULL);
    gboolean is_own = FALSE;
    g_autofree char *program = clang_find(request, &is_own);
    g_auto(GStrv) flags = clang_options_drop_outputs(request->compiler_flags);
    PhistepRequest tidy = *request;
    Compiler compiler = {&tidy, program, is_own, level_flag, level != NULL, cancellable};
    g_auto(GStrv) cc1 = NULL;

    tidy.compiler_flags = (const char *const *)flags;
    compilation->level = level ?: g_strdup("O2");
    for (GStrv flag = flags; *flag; flag++) {
        /* clang would take "-Wall -O1" for one warning that it lacks, and say nothing. */
        if (pattern_is_in("^-[\\w-]+ +-\\w", *flag)) {
            input_refuse(error, request->path,
                         _("“%s” is several flags; give each its own --cflag"), *flag);
            return NULL;
        }
    }
    if (!program) {
        input_refuse(error, request->path,
                     _("C and C++ need clang, which is not installed; install clang-%u"),
                     input_get_llvm_version(request));
        return NULL;
    }

    g_autoptr(GBytes) ir = make_ir(&compiler, is_as_on_disk(request) ? NULL : text, &cc1, error);
    if (!ir || !choose_options(&compiler, ir, cc1, compilation, error))
        return NULL;
    return source_text_attach(ir, text);
}

void compilation_clear(Compilation *compilation)
{
    g_strfreev(compilation->options);
    g_free(compilation->level);
    g_free(compilation->triple);
    g_free(compilation->passes);
    g_free(compilation->other_clang);
    g_strfreev(compilation->command);
}
