#include "app/views/side/source-file.h"

#include "ir/cfg.h"

const char *app_source_file_name_of(const PhistepNode *function)
{
    for (const PhistepNode *node = function; node; node = ir_next_node(node)) {
        if (node->row->source_line && node->row->source_file)
            return node->row->source_file;
    }
    return NULL;
}

guint app_source_file_get_line(const AppSourceFile *file, const PhistepRow *row)
{
    return file && row && g_strcmp0(row->source_file, file->name) == 0 ? row->source_line : 0;
}

static AppSource *find_text(PhistepTrace *trace, const char *name)
{
    const char *input = phistep_trace_get_input_name(trace);
    const char *compiled = phistep_trace_get_source_text(trace);

    if (compiled && g_str_equal(name, input)) {
        g_autoptr(GBytes) bytes = g_bytes_new(compiled, strlen(compiled));
        return app_source_new_for_text(name, bytes);
    }
    /* Clang names a header from the folder that it ran in, which is ours. */
    g_autofree char *folder = compiled ? g_strdup(".") : g_path_get_dirname(input);
    g_autofree char *path =
        g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? app_source_new_for_file(path) : NULL;
}

static void find_owners(AppSourceFile *file)
{
    g_autoptr(PhistepState) state = phistep_state_new(file->trace, PHISTEP_WHOLE_MODULE);

    for (const PhistepNode *function = phistep_state_get_functions(state); function;
         function = function->next) {
        for (const PhistepNode *node = function; node; node = ir_next_node(node)) {
            gpointer line = GUINT_TO_POINTER(app_source_file_get_line(file, node->row));
            if (line && !g_hash_table_contains(file->owners, line))
                g_hash_table_insert(file->owners, line, GUINT_TO_POINTER(function->row->id));
        }
    }
}

AppSourceFile *app_source_file_new(PhistepTrace *trace, const char *name)
{
    AppSourceFile *file = g_new(AppSourceFile, 1);

    *file = (AppSourceFile){phistep_trace_ref(trace), name, find_text(trace, name),
                            g_hash_table_new(NULL, NULL)};
    if (file->text)
        find_owners(file);
    return file;
}

void app_source_file_free(AppSourceFile *file)
{
    g_clear_pointer(&file->text, app_source_unref);
    g_hash_table_unref(file->owners);
    phistep_trace_unref(file->trace);
    g_free(file);
}
