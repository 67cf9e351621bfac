#include "phistep.h"

PhistepExplanation *phistep_step_explain(const PhistepStep *step)
{
    PhistepExplanation *explanation = g_new0(PhistepExplanation, 1);

    explanation->title = phistep_phrase_dup_text(step->summary);
    explanation->reason = phistep_phrase_dup_text(step->why);
    explanation->definitions = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    return explanation;
}

void phistep_explanation_free(PhistepExplanation *explanation)
{
    g_free(explanation->title);
    g_free(explanation->reason);
    g_free(explanation->pattern);
    g_free(explanation->overview);
    g_free(explanation->entry);
    g_array_unref(explanation->definitions);
    g_free(explanation);
}

const char *phistep_describe_pass(const char *name)
{
    return NULL;
}
