/* In old tests -loop-unroll is a pass and -unroll-runtime an option, and only LLVM can tell. */
#include "lessons/run-lines.h"

#include "pipeline/syntax.h"

static gboolean is_refused(const char *pipeline, guint llvm_version, GCancellable *cancellable)
{
    static const char module[] = "declare void @f()\n";
    g_autoptr(GBytes) contents = g_bytes_new_static(module, sizeof module - 1);
    g_autoptr(GError) error = NULL;
    PhistepRequest request = {"RUN", contents, pipeline, .llvm_version = llvm_version};

    g_autoptr(PhistepTrace) trace = phistep_run(&request, NULL, NULL, cancellable, &error);
    return !trace && g_error_matches(error, PHISTEP_ERROR, PHISTEP_ERROR_PIPELINE);
}

void opt_run_fit(OptRun *run, guint llvm_version, GCancellable *cancellable)
{
    if (!run->is_legacy || !is_refused(run->pipeline, llvm_version, cancellable))
        return;

    g_auto(GStrv) flags = pipeline_split(run->pipeline);
    g_autoptr(GPtrArray) passes = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (GStrv flag = flags; *flag; flag++) {
        /* A nest or a parameter is from the -passes of another opt in the pipe. */
        if (strpbrk(*flag, "(<") || !is_refused(*flag, llvm_version, cancellable))
            g_ptr_array_add(passes, *flag);
        else /* an option of one opt must not reach the passes of another */
            g_ptr_array_add(run->is_joined ? run->left_out : run->options,
                            g_strconcat("-", *flag, NULL));
    }
    g_free(run->pipeline);
    run->pipeline = g_strjoinv(",", (GStrv)passes->pdata);
}
