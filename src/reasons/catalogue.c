#include "reasons/catalogue.h"

enum { MOST_KEYS = 8 };

typedef struct {
    const char *name;
    const char *keys[MOST_KEYS + 1];
    const char *values[MOST_KEYS];
} Group;

static void entry_free(gpointer data)
{
    Entry *entry = data;

    g_strfreev(entry->frames);
    g_clear_pointer(&entry->when, condition_free);
    g_free(entry);
}

Catalogue *catalogue_new(void)
{
    Catalogue *catalogue = g_new0(Catalogue, 1);

    catalogue->files = g_ptr_array_new_with_free_func(g_free);
    catalogue->entries = g_ptr_array_new_with_free_func(entry_free);
    catalogue->names = g_hash_table_new(g_str_hash, g_str_equal);
    catalogue->purposes = g_hash_table_new(g_str_hash, g_str_equal);
    catalogue->algebraic = g_hash_table_new(g_str_hash, g_str_equal);
    catalogue->meanings = g_hash_table_new(g_str_hash, g_str_equal);
    return catalogue;
}

void catalogue_free(Catalogue *catalogue)
{
    g_hash_table_unref(catalogue->names);
    g_ptr_array_unref(catalogue->entries);
    g_hash_table_unref(catalogue->purposes);
    g_hash_table_unref(catalogue->algebraic);
    g_hash_table_unref(catalogue->meanings);
    g_ptr_array_unref(catalogue->files);
    g_free(catalogue);
}

/* ---- Reading ---- */

static const char *get_value(const Group *group, const char *key)
{
    for (guint i = 0; group->keys[i]; i++) {
        if (g_str_equal(group->keys[i], key))
            return group->values[i];
    }
    return NULL;
}

static gboolean is_set(const Group *group, const char *key)
{
    return g_strcmp0(get_value(group, key), "true") == 0;
}

/* Each of `needed` must be there. */
static gboolean check_keys(const Group *group, const char *const *needed, const char *optional,
                           GError **error)
{
    for (const char *const *key = group->keys; *key; key++) {
        if (!g_strv_contains(needed, *key) && !glob_matches(optional, *key, strlen(*key)))
            return REFUSE(error, "there is no key “%s”", *key);
        if (glob_matches("bookkeeping|algebraic", *key, strlen(*key)) &&
            !g_strv_contains((const char *[]){"true", "false", NULL}, get_value(group, *key)))
            return REFUSE(error, "“%s” is either true or false", *key);
    }
    for (; *needed; needed++) {
        if (!get_value(group, *needed))
            return REFUSE(error, "the key “%s” is missing", *needed);
    }
    return TRUE;
}

static gboolean check_sentence(const Condition *condition, const char *sentence, GError **error)
{
    for (const char *open = sentence; open && (open = strchr(open, '{')); open++) {
        gsize length = strcspn(open + 1, "}");
        Term term;
        if (!open[length + 1])
            return REFUSE(error, "a “{” is not closed");
        if (!condition_parse_placeholder(condition, open + 1, length, &term, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_entry(Catalogue *catalogue, const Group *group, GError **error)
{
    if (!check_keys(group, (const char *const[]){"when", "reason", NULL},
                    "pass|frame|title|phi|bookkeeping", error))
        return FALSE;

    Entry *entry = g_new0(Entry, 1);
    const char *phi = get_value(group, "phi");
    *entry = (Entry){
        .name = group->name,
        .pass = get_value(group, "pass"),
        .frames = g_strsplit(get_value(group, "frame") ?: "", " ", -1),
        .when = condition_parse(get_value(group, "when"), error),
        .title = get_value(group, "title"),
        .reason = get_value(group, "reason"),
        .phi = {NO_VARIABLE},
        .is_bookkeeping = is_set(group, "bookkeeping"),
    };
    const char *variable = phi && *phi == '$' ? phi + 1 : phi;
    if (!entry->when || !check_sentence(entry->when, entry->title, error) ||
        !check_sentence(entry->when, entry->reason, error) ||
        (phi && !condition_parse_placeholder(entry->when, variable, strlen(variable), &entry->phi,
                                             error)) ||
        (g_hash_table_contains(catalogue->names, entry->name) &&
         !REFUSE(error, "another entry has this name"))) {
        entry_free(entry);
        return FALSE;
    }
    g_ptr_array_add(catalogue->entries, entry);
    g_hash_table_add(catalogue->names, (gpointer)entry->name);
    return TRUE;
}

static gboolean read_group(Catalogue *catalogue, const Group *group, GError **error)
{
    const char *subject = strchr(group->name, ' ');

    if (g_str_has_prefix(group->name, "pass ")) {
        if (!check_keys(group, (const char *const[]){"purpose", NULL}, "algebraic", error))
            return FALSE;
        g_hash_table_insert(catalogue->purposes, (gpointer)(subject + 1),
                            (gpointer)get_value(group, "purpose"));
        if (is_set(group, "algebraic"))
            g_hash_table_add(catalogue->algebraic, (gpointer)(subject + 1));
        return TRUE;
    }
    if (g_str_has_prefix(group->name, "word ")) {
        if (!check_keys(group, (const char *const[]){"meaning", NULL}, "meaning", error))
            return FALSE;
        g_hash_table_insert(catalogue->meanings, (gpointer)(subject + 1),
                            (gpointer)get_value(group, "meaning"));
        return TRUE;
    }
    return read_entry(catalogue, group, error);
}

static gboolean end_group(Catalogue *catalogue, const Group *group, GError **error)
{
    if (!group->name || read_group(catalogue, group, error))
        return TRUE;
    g_prefix_error(error, "[%s]: ", group->name);
    return FALSE;
}

static gboolean read_line(Catalogue *catalogue, Group *group, char *line, GError **error)
{
    char *equals = strchr(line, '=');
    guint n_keys = g_strv_length((GStrv)group->keys);

    if (!*line || *line == '#')
        return TRUE;
    if (*line == '[' && g_str_has_suffix(line, "]")) {
        gboolean ok = end_group(catalogue, group, error);
        line[strlen(line) - 1] = '\0';
        *group = (Group){line + 1};
        return ok;
    }
    if (!equals || !group->name)
        return REFUSE(error, "“%s” is no comment, no group, and no key of one", line);
    *equals = '\0';
    if (get_value(group, g_strchomp(line)))
        return REFUSE(error, "[%s]: the key “%s” is given twice", group->name, line);
    if (n_keys == MOST_KEYS)
        return REFUSE(error, "[%s]: the key “%s” is one too many", group->name, line);
    group->keys[n_keys] = line;
    group->values[n_keys] = g_strchug(equals + 1);
    return TRUE;
}

/* GKeyFile would take longer than all the rest of a small run. */
gboolean catalogue_read(Catalogue *catalogue, const char *text, gsize length, GError **error)
{
    Group group = {0};

    if (!g_utf8_validate_len(text, length, NULL))
        return REFUSE(error, "the file is not UTF-8");

    char *rest = g_strndup(text, length);
    g_ptr_array_add(catalogue->files, rest);
    while (rest) {
        if (!read_line(catalogue, &group, g_strchomp(g_strchug(strsep(&rest, "\n"))), error))
            return FALSE;
    }
    return end_group(catalogue, &group, error);
}

/* ---- Choosing ---- */

/* With its class or without. */
static gboolean function_matches(const char *glob, const char *name)
{
    const char *scope_end = strrchr(name, ':');

    return glob_matches(glob, name, strlen(name)) ||
           (scope_end && glob_matches(glob, scope_end + 1, strlen(scope_end + 1)));
}

static gboolean has_frame(const PhistepStep *step, const char *glob)
{
    for (const char *const *frame = step->stack; *frame; frame++) {
        if (function_matches(glob, *frame))
            return TRUE;
    }
    return function_matches(glob, step->rule);
}

/* Nothing can be said of why a pass that the catalogue does not know, such as a plugin's, acts. */
static gboolean is_candidate(const Catalogue *catalogue, const Entry *entry,
                             const PhistepStep *step)
{
    const char *pass = step->pass->name;

    if (entry->pass ? !glob_matches(entry->pass, pass, strlen(pass))
                    : !g_hash_table_contains(catalogue->purposes, pass))
        return FALSE;
    for (GStrv frame = entry->frames; *frame; frame++) {
        gboolean is_banned = **frame == '!';
        if (has_frame(step, *frame + is_banned) == is_banned)
            return FALSE;
    }
    return TRUE;
}

GPtrArray *catalogue_list_candidates(const Catalogue *catalogue, const PhistepStep *step)
{
    GPtrArray *candidates = g_ptr_array_new();

    for (guint i = 0; i < catalogue->entries->len; i++) {
        if (is_candidate(catalogue, catalogue->entries->pdata[i], step))
            g_ptr_array_add(candidates, catalogue->entries->pdata[i]);
    }
    return candidates;
}
