/* Joins RUN lines as lit does, splits them into commands as a shell does, and reads opt's flags. */
#include "lessons/run-lines.h"

#include "lessons/comments.h"
#include "lessons/outside.h"

/* Far above any real test. Lines past them are not read. */
enum { LONGEST_LINE = 4096, MOST_BYTES = 32 * 1024 };

#define TOKEN                                                                                      \
    "(?<redirect>&>|\\d?(?:>>|>&|>|<))|(?<end>\\|\\|?|&&?|;)|"                                     \
    "(?:[^\\s|&;<>'\"\\\\]++|\\\\.|'[^']*+'|\"(?:[^\"\\\\]|\\\\.)*+\")++"

/* They only say what opt prints, and Phistep shows the steps in place of that. */
#define OUTPUT_FLAG                                                                                \
    "S|f|o|disable-output|verify-each|stats|analyze|debug|debug-only|debug-pass(-manager)?|"       \
    "pass-remarks(-missed|-analysis|-with-hotness)?|enable-new-pm|(force-)?opaque-pointers"

typedef struct {
    GPtrArray *runs;
    OptRun *piped; /* the run whose module comes down the pipe, or NULL */
    guint line;
} Reader;

static gboolean is(const char *pattern, const char *word)
{
    g_autofree char *whole = g_strdup_printf("^(?:%s)\\z", pattern);

    return g_regex_match_simple(whole, word, 0, 0);
}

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

static gboolean opt_run_equal(gconstpointer first, gconstpointer second)
{
    const OptRun *a = first;
    const OptRun *b = second;

    return g_str_equal(a->pipeline, b->pipeline) && g_strcmp0(a->triple, b->triple) == 0 &&
           g_strv_equal((gconstpointer)a->options->pdata, (gconstpointer)b->options->pdata) &&
           g_strv_equal((gconstpointer)a->left_out->pdata, (gconstpointer)b->left_out->pdata);
}

/* ---- opt's flags ---- */

static void add_passes(OptRun *run, const char *passes)
{
    g_autofree char *kept = pipeline_keep_inside(passes, run->left_out);
    g_autofree char *before = run->pipeline;

    run->pipeline = g_strconcat(before, *before && *kept ? "," : "", kept, NULL);
}

static void read_flag(OptRun *run, const char *name, const char *value, gboolean is_legacy)
{
    g_autofree char *option = g_strconcat("-", name, value ? "=" : NULL, value, NULL);

    if (is(OUTPUT_FLAG, name))
        return;
    if (value && is("p|passes", name)) {
        add_passes(run, value);
    } else if (!value && is("O[0-3sz]", name)) {
        g_autofree char *level = g_strdup_printf("default<%s>", name);
        add_passes(run, level);
    } else if (option_reaches_outside(option)) {
        g_ptr_array_add(run->left_out, g_steal_pointer(&option));
    } else if (value && g_str_equal(name, "mtriple")) {
        g_free(run->triple);
        run->triple = g_strdup(value);
    } else if (!value && is_legacy && !is("(enable|disable|verify)-.*", name)) {
        add_passes(run, g_str_equal(name, "lowerswitch") ? "lower-switch" : name);
        run->is_legacy = TRUE;
    } else if (!g_ptr_array_find_with_equal_func(run->options, option, g_str_equal, NULL)) {
        g_ptr_array_add(run->options, g_steal_pointer(&option));
    }
}

/* Whether `next` is the value of a flag that has no "=". */
static gboolean is_value_of(const char *flag, const char *next)
{
    if (!next || is("--?(S|f|disable-output|O[0-3sz])", flag))
        return FALSE;
    if (is("--?(o|p|passes)", flag))
        return TRUE;
    return !is("-.*|%s|%}", next) && (option_reaches_outside(flag) || *next != '%');
}

static void read_arguments(OptRun *run, char **words)
{
    gboolean is_legacy = TRUE;

    for (char **word = words; *word; word++)
        is_legacy &= !is("--?(p|passes)(=.*)?", *word);
    for (; *words; words++) {
        if (is("%s|-|%}", *words))
            continue;
        if (**words != '-') { /* another input, or a substitution that only lit knows */
            g_ptr_array_add(run->left_out, g_strdup(*words));
            continue;
        }
        g_auto(GStrv) flag = g_strsplit(*words + strspn(*words, "-"), "=", 2);
        if (!flag[0])
            continue;
        const char *value = flag[1];
        if (!value && is_value_of(words[0], words[1]))
            value = *++words;
        read_flag(run, flag[0], value, is_legacy);
    }
}

/* ---- Commands ---- */

/* The arguments, if the command runs opt. */
static char **find_opt(char **words)
{
    for (; *words; words++) {
        if (is("(.*/|%)?opt(-\\d+|\\.exe)?", *words))
            return words + 1;
        if (g_str_equal(*words, "%if") && words[1])
            words++;
        else if (!is("not|--crash|env|\\w+=.*|%\\{", *words))
            break;
    }
    return NULL;
}

static void finish_run(Reader *reader)
{
    OptRun *run = g_steal_pointer(&reader->piped);

    if (!run)
        return;
    if ((*run->pipeline || run->left_out->len) &&
        !g_ptr_array_find_with_equal_func(reader->runs, run, opt_run_equal, NULL))
        g_ptr_array_add(reader->runs, run);
    else
        opt_run_free(run);
}

/* One opt that is piped into another makes one run with it. */
static void read_command(Reader *reader, GStrvBuilder *builder, gboolean is_piped_on)
{
    g_auto(GStrv) words = g_strv_builder_end(builder);
    char **arguments = find_opt(words);

    if (arguments) {
        reader->piped = reader->piped ?: opt_run_new(reader->line);
        read_arguments(reader->piped, arguments);
    }
    if (!is_piped_on)
        finish_run(reader);
}

static gboolean has_group(const GMatchInfo *match, const char *name)
{
    int start = -1;

    return g_match_info_fetch_named_pos(match, name, &start, NULL) && start >= 0;
}

static void read_line(Reader *reader, const char *line)
{
    g_autoptr(GRegex) tokens = g_regex_new(TOKEN, 0, 0, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    gboolean is_redirected = FALSE;

    for (g_regex_match(tokens, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *token = g_match_info_fetch(match, 0);
        g_autofree char *word = g_shell_unquote(token, NULL);
        if (has_group(match, "end"))
            read_command(reader, words, g_str_equal(token, "|"));
        else if (word && !is_redirected && !has_group(match, "redirect"))
            g_strv_builder_add(words, word);
        is_redirected = has_group(match, "redirect");
    }
    read_command(reader, words, FALSE);
}

GPtrArray *run_lines_read(GBytes *file)
{
    g_autoptr(GArray) comments = comments_read(file, "RUN:");
    g_autoptr(GString) line = g_string_new(NULL);
    Reader reader = {g_ptr_array_new_with_free_func(opt_run_free)};
    gsize n_bytes = 0;

    for (guint i = 0; i < comments->len && n_bytes < MOST_BYTES; i++) {
        const Comment *comment = &g_array_index(comments, Comment, i);
        const char *text = comment->text + strspn(comment->text, " \t");
        if (!g_str_has_prefix(text, "RUN:"))
            continue;
        if (line->len == 0)
            reader.line = comment->line;
        g_string_append(line, text + strlen("RUN:"));
        if (g_str_has_suffix(text, "\\")) {
            line->str[line->len - 1] = ' ';
            continue;
        }
        if (line->len <= LONGEST_LINE)
            read_line(&reader, line->str);
        n_bytes += strlen("RUN:") + line->len;
        g_string_truncate(line, 0);
    }
    return reader.runs;
}
