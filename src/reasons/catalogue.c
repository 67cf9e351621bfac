#include "reasons/catalogue.h"

typedef struct {
    GKeyFile *file;
    const char *name;
} Group;

static void entry_free(gpointer data)
{
    Entry *entry = data;

    g_free(entry->name);
    g_free(entry->pass);
    g_strfreev(entry->frames);
    g_clear_pointer(&entry->when, condition_free);
    g_free(entry->title);
    g_free(entry->reason);
    g_free(entry);
}

Catalogue *catalogue_new(void)
{
    Catalogue *catalogue = g_new0(Catalogue, 1);

    catalogue->entries = g_ptr_array_new_with_free_func(entry_free);
    catalogue->names = g_hash_table_new(g_str_hash, g_str_equal);
    catalogue->purposes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    catalogue->algebraic = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    catalogue->meanings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return catalogue;
}

void catalogue_free(Catalogue *catalogue)
{
    g_hash_table_unref(catalogue->names);
    g_ptr_array_unref(catalogue->entries);
    g_hash_table_unref(catalogue->purposes);
    g_hash_table_unref(catalogue->algebraic);
    g_hash_table_unref(catalogue->meanings);
    g_free(catalogue);
}

/* ---- Reading ---- */

/* Raw, so that a backslash in a regular expression needs no second one. */
static char *dup_value(const Group *group, const char *key)
{
    return g_key_file_get_value(group->file, group->name, key, NULL);
}

static gboolean is_set(const Group *group, const char *key)
{
    return g_key_file_get_boolean(group->file, group->name, key, NULL);
}

/* Each of `needed` must be there. */
static gboolean check_keys(const Group *group, const char *const *needed, const char *optional,
                           GError **error)
{
    g_auto(GStrv) keys = g_key_file_get_keys(group->file, group->name, NULL, NULL);

    for (GStrv key = keys; *key; key++) {
        if (!g_strv_contains(needed, *key) && !glob_matches(optional, *key, strlen(*key)))
            return REFUSE(error, "there is no key “%s”", *key);
    }
    for (; *needed; needed++) {
        if (!g_strv_contains((const char *const *)keys, *needed))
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
    g_autofree char *frames = dup_value(group, "frame");
    g_autofree char *when = dup_value(group, "when");
    g_autofree char *phi = dup_value(group, "phi");
    *entry = (Entry){
        .name = g_strdup(group->name),
        .pass = dup_value(group, "pass"),
        .frames = g_strsplit(frames ?: "", " ", -1),
        .when = condition_parse(when, error),
        .title = dup_value(group, "title"),
        .reason = dup_value(group, "reason"),
        .phi = {NO_VARIABLE},
        .is_bookkeeping = is_set(group, "bookkeeping"),
    };
    const char *variable = phi && *phi == '$' ? phi + 1 : phi;
    if (!entry->when || !check_sentence(entry->when, entry->title, error) ||
        !check_sentence(entry->when, entry->reason, error) ||
        (phi && !condition_parse_placeholder(entry->when, variable, strlen(variable), &entry->phi,
                                             error)) ||
        (g_hash_table_contains(catalogue->names, entry->name) &&
         !REFUSE(error, "another file has an entry of this name"))) {
        entry_free(entry);
        return FALSE;
    }
    g_ptr_array_add(catalogue->entries, entry);
    g_hash_table_add(catalogue->names, entry->name);
    return TRUE;
}

static gboolean read_group(Catalogue *catalogue, const Group *group, GError **error)
{
    const char *subject = strchr(group->name, ' ');

    if (g_str_has_prefix(group->name, "pass ")) {
        if (!check_keys(group, (const char *const[]){"purpose", NULL}, "algebraic", error))
            return FALSE;
        g_hash_table_insert(catalogue->purposes, g_strdup(subject + 1),
                            dup_value(group, "purpose"));
        if (is_set(group, "algebraic"))
            g_hash_table_add(catalogue->algebraic, g_strdup(subject + 1));
        return TRUE;
    }
    if (g_str_has_prefix(group->name, "word ")) {
        if (!check_keys(group, (const char *const[]){"meaning", NULL}, "meaning", error))
            return FALSE;
        g_hash_table_insert(catalogue->meanings, g_strdup(subject + 1),
                            dup_value(group, "meaning"));
        return TRUE;
    }
    return read_entry(catalogue, group, error);
}

gboolean catalogue_read(Catalogue *catalogue, const char *text, gsize length, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();

    if (!g_utf8_validate_len(text, length, NULL))
        return REFUSE(error, "the file is not UTF-8");
    if (!g_key_file_load_from_data(file, text, length, G_KEY_FILE_NONE, error))
        return FALSE;

    g_auto(GStrv) names = g_key_file_get_groups(file, NULL);
    for (GStrv name = names; *name; name++) {
        if (!read_group(catalogue, &(Group){file, *name}, error)) {
            g_prefix_error(error, "[%s]: ", *name);
            return FALSE;
        }
    }
    return TRUE;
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
