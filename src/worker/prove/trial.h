/* Runs two whole functions on the same inputs. Only this can refute a rewrite. */
#pragma once

#include "worker/meaning/run/run.h"

/* A function after a step. */
typedef struct {
    Node *function;
    guint step;
    bool is_alone; /* it was changed with no regard to the rest of the module */
} Version;

/* Values that are worth trying on one function. */
typedef struct Hints Hints;

Hints *hints_new(void);
void hints_free(Hints *hints);

/* A ModelFunc, whose data is the Hints. */
void hints_take_model(const Node *node, const Type *type, const Lane *value, gpointer data);

/* A recipe is a whole input as text: the seeds, the favourite numbers and any fixed arguments. This
 * makes its world and fills in the request, for the function at the present step.
 */
World *recipe_cook(const char *recipe, const Node *function, RunRequest *request);

typedef struct {
    Agreement agreement;
    const char *obstacle; /* of RUNS_UNFINISHED: what is not supported; NULL for a limit */
    GStrv arguments;      /* these four are of RUNS_DIFFER */
    GStrv memory;
    char *before;
    char *after;
} Trial;

void trial_clear(Trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

/* These two seek. */
Trial trial_run(Version earlier, Version later, const char *recipe);

typedef struct {
    guint counts[RUNS_UNFINISHED + 1];
    const char *obstacle;
    char *witness; /* the recipe on which they differ, or NULL */
} Survey;

/* Tries inputs until one tells the two apart. */
Survey trial_survey(Version earlier, Version later, Hints *hints, guint64 most_work,
                    guint fewest_inputs);
