/* Fits a run to one version of LLVM. Tests outlive flags, and `opt` has flags of its own. */
#include "lessons/run-lines.h"

#include "lessons/outside.h"

static gboolean is_refused(PhistepRequest request, GCancellable *cancellable)
{
    static const char module[] = "declare void @f()\n";
    g_autoptr(GBytes) contents = g_bytes_new_static(module, sizeof module - 1);
    g_autoptr(GError) error = NULL;

    request.path = "RUN";
    request.contents = contents;

    g_autoptr(PhistepTrace) trace = phistep_run(&request, NULL, NULL, cancellable, &error);
    return !trace && g_error_matches(error, PHISTEP_ERROR, PHISTEP_ERROR_PIPELINE);
}

/* -loop-unroll is a pass and -unroll-runtime an option, and only LLVM can tell. */
static void sort_legacy_flags(OptRun *run, PhistepRequest request, GCancellable *cancellable)
{
    g_auto(GStrv) flags = g_strsplit(run->pipeline, ",", -1);
    g_autoptr(GPtrArray) passes = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    for (GStrv flag = flags; *flag; flag++) {
        g_autofree char *option = g_strconcat("-", *flag, NULL);
        request.pipeline = *flag;
        /* What is no plain flag is a piece of the -passes of another opt in the pipe. */
        if (option_reaches_outside(option) || !is_refused(request, cancellable))
            g_ptr_array_add(passes, *flag);
        else
            g_ptr_array_add(run->options, g_steal_pointer(&option));
    }
    g_free(run->pipeline);
    run->pipeline = g_strjoinv(",", (GStrv)passes->pdata);
}

/* Takes them one by one, so that of two that clash the first stays. */
static void drop_refused_options(OptRun *run, PhistepRequest request, GCancellable *cancellable)
{
    g_autoptr(GPtrArray) asked = run->options;

    run->options = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint i = 0; i < asked->len; i++) {
        g_ptr_array_add(run->options, g_strdup(asked->pdata[i]));
        request.llvm_options = (gconstpointer)run->options->pdata;
        if (is_refused(request, cancellable))
            g_ptr_array_add(run->left_out,
                            g_ptr_array_steal_index(run->options, run->options->len - 1));
    }
}

void opt_run_fit(OptRun *run, guint llvm_version, GCancellable *cancellable)
{
    PhistepRequest request = {.llvm_version = llvm_version, .pipeline = run->pipeline};

    if (run->is_legacy && is_refused(request, cancellable))
        sort_legacy_flags(run, request, cancellable);
    request.pipeline = NULL;
    request.llvm_options = (gconstpointer)run->options->pdata;
    if (run->options->len && is_refused(request, cancellable))
        drop_refused_options(run, request, cancellable);
}
