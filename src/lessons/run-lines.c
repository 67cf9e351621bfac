/* Splits lit's commands into words as a shell does, and reads flags as opt and llc do. */
#include "lessons/run-lines.h"

#include "lessons/lit-script.h"
#include "pipeline/pattern.h"
#include "pipeline/syntax.h"

#define TOKEN                                                                                      \
    "(?<redirect>&>|\\d?(?:>>|>&|>|<))|(?<end>\\|\\|?|&&?|;)|"                                     \
    "(?:[^\\s|&;<>'\"\\\\]++|\\\\.|'[^']*+'|\"(?:[^\"\\\\]|\\\\.)*+\")++"

/* They only say what opt prints, and Phistep shows the steps in place of that. */
#define OUTPUT_FLAG                                                                                \
    "S|f|o|disable-output|verify-each|stats|analyze|debug|debug-only|debug-pass(-manager)?|"       \
    "pass-remarks(-missed|-analysis|-with-hotness)?|enable-new-pm|(force-)?opaque-pointers"

/* Likewise for llc, whose assembly is shown, and whose code Phistep verifies anyway. */
#define LLC_OUTPUT_FLAG "filetype|x|verify-machineinstrs|print-(after|before).*"

/* In a pipe, they hand the module on as it is. */
#define PLAIN_FILTER "(.*/|%)?(llvm-as|llvm-dis|cat|tee)(-\\d+|\\.exe)?"

/* One program's part of a RUN line. */
typedef struct {
    GPtrArray *words; /* char *, NULL-terminated */
    char *input;      /* the word after "<"; or NULL */
    gboolean is_piped_into;
} Command;

typedef struct {
    GPtrArray *runs;
    OptRun *piped;   /* the run whose module comes down the pipe; or NULL */
    char *source;    /* without one, the program that the module comes from; NULL for the file */
    gboolean is_cut; /* `piped` can take no more passes */
    guint line;
} Reader;

static void opt_run_free(gpointer data)
{
    OptRun *run = data;

    g_free(run->pipeline);
    g_free(run->triple);
    g_ptr_array_unref(run->options);
    g_ptr_array_unref(run->left_out);
    g_free(run);
}

static OptRun *opt_run_new(guint line)
{
    OptRun run = {.line = line,
                  .pipeline = g_strdup(""),
                  .options = g_ptr_array_new_null_terminated(1, g_free, TRUE),
                  .left_out = g_ptr_array_new_null_terminated(1, g_free, TRUE)};

    return g_memdup2(&run, sizeof run);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OptRun, opt_run_free)

static gboolean same_words(const GPtrArray *first, const GPtrArray *second)
{
    return g_strv_equal((gconstpointer)first->pdata, (gconstpointer)second->pdata);
}

static gboolean opt_run_equal(gconstpointer first, gconstpointer second)
{
    const OptRun *a = first;
    const OptRun *b = second;

    return g_str_equal(a->pipeline, b->pipeline) && g_strcmp0(a->triple, b->triple) == 0 &&
           same_words(a->options, b->options) && same_words(a->left_out, b->left_out);
}

/* ---- opt's flags ---- */

static void add_passes(OptRun *run, const char *passes)
{
    g_autofree char *kept = pipeline_keep_inside(passes, run->left_out);
    g_autofree char *before = run->pipeline;

    run->pipeline = g_strconcat(before, *before && *kept ? "," : "", kept, NULL);
}

static void read_flag(OptRun *run, const char *name, const char *value, gboolean has_passes)
{
    g_autofree char *option = g_strconcat("-", name, value ? "=" : NULL, value, NULL);
    gboolean is_level = !value && pattern_is("O[0-3sz]", name);
    gboolean is_triple = value && g_str_equal(name, "mtriple");

    if (pattern_is(OUTPUT_FLAG "|p|passes", name))
        return;
    if ((is_level && has_passes) || (is_triple && !pattern_is("[\\w.-]*", value))) {
        g_ptr_array_add(run->left_out, g_steal_pointer(&option));
    } else if (is_level) {
        g_autofree char *level = g_strdup_printf("default<%s>", name);
        add_passes(run, level);
    } else if (is_triple) {
        g_free(run->triple);
        run->triple = g_strdup(value);
    } else if (!value && !has_passes && pattern_is("(?!(enable|disable|verify)-)[\\w-]+", name)) {
        add_passes(run, g_str_equal(name, "lowerswitch") ? "lower-switch" : name);
        run->is_legacy = TRUE;
    } else {
        g_ptr_array_add(run->options, g_steal_pointer(&option));
    }
}

/* Whether `next` is the value of a flag that has no "=". opt takes one input, so a path such as
 * %t.bc is a value if there is an input without it. */
static gboolean is_value_of(const char *flag, const char *next, gboolean has_input)
{
    if (!next || pattern_is("--?(S|f|disable-output|O[0-3sz])", flag))
        return FALSE;
    if (pattern_is("--?(o|p|passes)", flag))
        return TRUE;
    return !pattern_is("-.*|%s", next) && (has_input || *next != '%');
}

static OptRun *read_arguments(char **words, const Command *command, guint line)
{
    OptRun *run = opt_run_new(line);
    g_autofree char *passes = NULL;
    gboolean has_passes = FALSE;
    gboolean has_input =
        command->input || command->is_piped_into || g_strv_contains((gconstpointer)words, "%s");

    if (command->input && !g_str_equal(command->input, "%s"))
        g_ptr_array_add(run->left_out, g_strdup(command->input));
    for (char **word = words; *word; word++)
        has_passes |= pattern_is("--?(p|passes)(=.*)?", *word);
    for (; *words; words++) {
        if (pattern_is("%s|-*", *words))
            continue;
        if (**words != '-') { /* another input, or a substitution that only lit knows */
            g_ptr_array_add(run->left_out, g_strdup(*words));
            continue;
        }
        g_auto(GStrv) flag = g_strsplit(*words + strspn(*words, "-"), "=", 2);
        const char *value = flag[1];
        if (!value && is_value_of(words[0], words[1], has_input))
            value = *++words;
        if (pattern_is("p|passes", flag[0])) { /* the last one counts */
            g_free(passes);
            passes = g_strdup(value);
        }
        read_flag(run, flag[0], value, has_passes);
    }
    add_passes(run, passes ?: "");
    return run;
}

/* ---- llc's flags ---- */

/* Returns its level, if it is that. */
static char read_llc_flag(OptRun *run, const char *name, const char *value)
{
    g_autofree char *flag = g_strconcat(name, value, NULL);

    if (pattern_is("O[0-3]", flag))
        return flag[1];
    if (pattern_is("p|passes|enable-new-pm|O.*", name))
        g_ptr_array_add(run->left_out, g_strconcat("-", name, value ? "=" : NULL, value, NULL));
    else if (!pattern_is(LLC_OUTPUT_FLAG, name) ||
             (g_str_equal(name, "verify-machineinstrs") && value))
        read_flag(run, name, value, TRUE);
    return '\0';
}

static OptRun *read_llc_arguments(char **words, const Command *command, guint line)
{
    OptRun *run = opt_run_new(line);
    g_autofree char *llc = g_strdup("llc");

    if (command->input && !g_str_equal(command->input, "%s"))
        g_ptr_array_add(run->left_out, g_strdup(command->input));
    for (; *words; words++) {
        if (**words != '-' && !g_str_equal(*words, "%s"))
            g_ptr_array_add(run->left_out, g_strdup(*words));
        if (**words != '-' || !(*words)[strspn(*words, "-")])
            continue;
        g_auto(GStrv) flag = g_strsplit(*words + strspn(*words, "-"), "=", 2);
        const char *value = flag[1];
        if (!value && is_value_of(words[0], words[1], FALSE))
            value = *++words;

        char level = read_llc_flag(run, flag[0], value);
        if (level) {
            g_free(llc);
            llc = g_strdup_printf("llc<O%c>", level);
        }
        /* The new pass manager's pipeline is not the one that Phistep would run. */
        if (pattern_is("p|passes|enable-new-pm", flag[0]))
            return run;
    }
    add_passes(run, llc);
    return run;
}

/* ---- Commands ---- */

static char **skip_wrappers(char **words)
{
    while (*words && pattern_is("not|--crash|env|\\w+=.*", *words))
        words++;
    return words;
}

static void finish_pipe(Reader *reader)
{
    g_autoptr(OptRun) run = g_steal_pointer(&reader->piped);

    g_clear_pointer(&reader->source, g_free);
    reader->is_cut = FALSE;
    if (run && (*run->pipeline || run->left_out->len) &&
        !g_ptr_array_find_with_equal_func(reader->runs, run, opt_run_equal, NULL))
        g_ptr_array_add(reader->runs, g_steal_pointer(&run));
}

/* A run has one triple and one set of options, so it can go on only with an opt that shares them. A
 * triple stays in the module. */
static gboolean can_continue(const OptRun *run, const OptRun *next)
{
    if (!*run->pipeline && run->options->len == 0)
        return TRUE;
    return same_words(run->options, next->options) &&
           (!next->triple || g_strcmp0(run->triple, next->triple) == 0);
}

static void continue_run(OptRun *run, OptRun *next)
{
    run->is_joined |= *run->pipeline && *next->pipeline;
    add_passes(run, next->pipeline);
    if (next->triple) {
        g_free(run->triple);
        run->triple = g_steal_pointer(&next->triple);
    }
    run->is_legacy |= next->is_legacy;
    g_ptr_array_unref(run->options);
    run->options = g_ptr_array_ref(next->options);
    for (guint i = 0; i < next->left_out->len; i++)
        g_ptr_array_add(run->left_out, g_strdup(next->left_out->pdata[i]));
}

static void read_tool(Reader *reader, const Command *command, char **words, gboolean is_llc)
{
    g_autoptr(OptRun) run =
        (is_llc ? read_llc_arguments : read_arguments)(words + 1, command, reader->line);

    if (command->input || g_strv_contains((gconstpointer)words, "%s"))
        finish_pipe(reader);
    if (!reader->piped) {
        if (reader->source && *run->pipeline)
            g_ptr_array_add(run->left_out, g_steal_pointer(&reader->source));
        reader->piped = g_steal_pointer(&run);
    } else if (!reader->is_cut && can_continue(reader->piped, run)) {
        continue_run(reader->piped, run);
    } else if (*run->pipeline) {
        g_autofree char *spelt = g_strjoinv(" ", words);
        g_ptr_array_add(reader->piped->left_out, g_strconcat("| ", spelt, NULL));
        reader->is_cut = TRUE;
    }
    reader->is_cut |= is_llc;
}

static void read_command(Reader *reader, const Command *command)
{
    char **words = skip_wrappers((char **)command->words->pdata);

    if (!command->is_piped_into)
        finish_pipe(reader);
    if (!*words || pattern_is(PLAIN_FILTER, *words))
        return;
    if (pattern_is("(.*/|%)?(opt|llc)(-\\d+|\\.exe)?", *words))
        read_tool(reader, command, words, pattern_is("(.*/|%)?llc[^/]*", *words));
    else if (reader->piped)
        reader->is_cut = TRUE;
    else if (!reader->source)
        reader->source = g_strconcat(*words, " |", NULL);
}

static gboolean has_group(const GMatchInfo *match, const char *name)
{
    int start = -1;

    return g_match_info_fetch_named_pos(match, name, &start, NULL) && start >= 0;
}

static void read_line(Reader *reader, const char *line)
{
    g_autoptr(GRegex) tokens = g_regex_new(TOKEN, 0, 0, NULL);
    g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(8, g_free, TRUE);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *redirection = NULL; /* the token before, if it is one */
    Command command = {words};

    for (g_regex_match(tokens, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *token = g_match_info_fetch(match, 0);
        g_autofree char *word = g_shell_unquote(token, NULL);
        g_autofree char *before = g_steal_pointer(&redirection);
        if (*token == '#') /* the rest is a comment */
            break;
        if (has_group(match, "end")) {
            read_command(reader, &command);
            g_ptr_array_set_size(words, 0);
            g_clear_pointer(&command.input, g_free);
            command.is_piped_into = g_str_equal(token, "|");
        } else if (has_group(match, "redirect")) {
            redirection = g_steal_pointer(&token);
        } else if (word && !before) {
            g_ptr_array_add(words, g_steal_pointer(&word));
        } else if (g_strcmp0(before, "<") == 0 && !command.input) {
            command.input = g_steal_pointer(&word);
        }
    }
    read_command(reader, &command);
    g_free(command.input);
    finish_pipe(reader);
}

GPtrArray *run_lines_read(GBytes *file)
{
    g_autoptr(GArray) script = lit_script_read(file);
    Reader reader = {g_ptr_array_new_with_free_func(opt_run_free)};

    for (guint i = 0; i < script->len; i++) {
        const char *text = g_array_index(script, LitCommand, i).text;
        reader.line = g_array_index(script, LitCommand, i).line;
        if (g_shell_parse_argv(text, NULL, NULL, NULL)) /* its quotes are closed */
            read_line(&reader, text);
    }
    return reader.runs;
}
