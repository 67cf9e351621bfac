/* Prints what the RUN-line reader makes of each file, as JSON. With --fit=VERSION it also runs each
 * as the window does, and adds the notes. Usage: print-runs [--fit=VERSION] FILE... */
#include "cli/report/json.h"
#include "lessons/run-lines.h"

#include <stdio.h>

static void add_notes(GString *out, const OptRun *run, GBytes *file, guint llvm_version)
{
    PhistepRequest request = {"test.ll",
                              file,
                              run->pipeline,
                              run->triple,
                              .llvm_version = llvm_version,
                              .file_options = (gconstpointer)run->options->pdata};
    g_autoptr(PhistepTrace) trace = phistep_run(&request, NULL, NULL, NULL, NULL);
    g_auto(GStrv) notes = trace ? phistep_trace_dup_notes(trace) : NULL;

    if (notes)
        json_strings(out, "notes", (gconstpointer)notes);
}

static void print_runs(GPtrArray *runs, GBytes *file, guint llvm_version)
{
    g_autoptr(GString) out = g_string_new("[");

    for (guint i = 0; i < runs->len; i++) {
        OptRun *run = runs->pdata[i];
        if (llvm_version)
            opt_run_fit(run, llvm_version, NULL);
        json_open(out, NULL, '{');
        json_number(out, "line", run->line);
        json_string(out, "pipeline", run->pipeline);
        json_string(out, "triple", run->triple);
        json_strings(out, "options", (gconstpointer)run->options->pdata);
        json_strings(out, "left_out", (gconstpointer)run->left_out->pdata);
        if (llvm_version)
            add_notes(out, run, file, llvm_version);
        g_string_append_c(out, '}');
    }
    puts(g_string_append_c(out, ']')->str);
}

int main(int argc, char **argv)
{
    int llvm_version = 0;
    const GOptionEntry options[] = {{"fit", 0, 0, G_OPTION_ARG_INT, &llvm_version},
                                    G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);

    g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL))
        return 2;
    for (int i = 1; i < argc; i++) {
        g_autoptr(GFile) file = g_file_new_for_path(argv[i]);
        g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, NULL);
        if (!bytes)
            return 2;
        g_autoptr(GPtrArray) runs = run_lines_read(bytes);
        print_runs(runs, bytes, llvm_version);
    }
    return 0;
}
