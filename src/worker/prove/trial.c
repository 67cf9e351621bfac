#include "worker/prove/trial.h"

#include "worker/prove/proof.h"
#include "worker/prove/rows.h"
#include "worker/prove/work.h"

/* The seed of the world, that of the choices, the favourites, and the arguments or "". */
#define RECIPE_TYPE "(ttatas)"

enum {
    MOST_INPUTS = 400,
    INPUTS_BEFORE_POISON = 40,
    MOST_MODELS = 24,
    MOST_FAVOURITES = 96,
    FUEL = 20000,
    FUEL_WITHOUT_ARGUMENTS = 2000000, /* such a function is often a whole program */
    INPUTS_WITHOUT_ARGUMENTS = 24,
    WORK_OF_A_TRIAL = 400,
    WORK_OF_A_RULING = 50000,
};

struct Hints {
    GArray *favourites;
    GPtrArray *models; /* each has an argument's text, or NULL, by its position */
};

/* ---- Hints ---- */

Hints *hints_new(void)
{
    Hints *hints = g_new0(Hints, 1);

    hints->favourites = g_array_new(FALSE, FALSE, sizeof(guint64));
    hints->models = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    return hints;
}

void hints_free(Hints *hints)
{
    g_array_unref(hints->favourites);
    g_ptr_array_unref(hints->models);
    g_free(hints);
}

static void add_favourite(Hints *hints, Term number)
{
    guint64 bits = term_words(&number)[0];

    for (guint i = 0; i < hints->favourites->len; i++) {
        if (g_array_index(hints->favourites, guint64, i) == bits)
            return;
    }
    if (hints->favourites->len < MOST_FAVOURITES)
        g_array_append_val(hints->favourites, bits);
}

static bool has_pointer(const Type *type)
{
    for (guint i = 0; i < type->n_lanes; i++) {
        if (type->lanes[i].type->kind == TYPE_POINTER)
            return true;
    }
    return false;
}

void hints_take_model(const Node *node, const Type *type, const Lane *value, gpointer data)
{
    Hints *hints = data;
    GPtrArray *models = hints->models;

    if (!node) {
        /* The latest models saw the most of their context. */
        if (models->len == MOST_MODELS)
            g_ptr_array_remove_index(models, 0);
        if (!models->len || ((GPtrArray *)models->pdata[models->len - 1])->len)
            g_ptr_array_add(models, g_ptr_array_new_with_free_func(g_free));
        return;
    }
    if (has_pointer(type))
        return;
    for (guint i = 0; i < type->n_lanes && hints->favourites->len < MOST_FAVOURITES / 2; i++)
        add_favourite(hints, value[i].bits);
    if (node->row->op != OP_ARGUMENT)
        return;

    GPtrArray *model = models->pdata[models->len - 1];
    World *world = world_new(0, false, NULL, 0);
    g_ptr_array_set_size(model, (int)MAX(model->len, node->row->predicate + 1));
    g_free(model->pdata[node->row->predicate]);
    model->pdata[node->row->predicate] = world_print(world, type, value);
    world_free(world);
}

static void add_constants(Hints *hints, Version version)
{
    program_seek(version.step);
    for (const Node *block = version.function->first_child; block; block = block->next) {
        for (const Node *node = block->first_child; node; node = node->next) {
            work_done++;
            for (guint i = 0; i < node->row->n_operands && hints->favourites->len < MOST_FAVOURITES;
                 i++) {
                const Row *operand = node->row->operands[i]->row;
                if (operand->op == OP_NUMBER && operand->type->scalar->kind == TYPE_INTEGER)
                    add_favourite(hints, term_resize(operand->number, 64, true));
            }
        }
    }
}

/* ---- Recipes ---- */

static char *write_recipe(const Hints *hints, const Row *header, guint number)
{
    const GPtrArray *model = number % 2 && number < 8 * hints->models->len
                                 ? hints->models->pdata[number / 2 % hints->models->len]
                                 : NULL;
    GVariantBuilder arguments;

    g_variant_builder_init(&arguments, G_VARIANT_TYPE_STRING_ARRAY);
    for (guint i = 0; i < header->n_operands; i++) {
        /* Poison comes late, so that a witness has it only if it must. */
        bool is_poison = number >= INPUTS_BEFORE_POISON && number % 4 == 0 &&
                         number / 4 % header->n_operands == i &&
                         !row_promises(header, (int)i)->noundef;
        const char *text = model && i < model->len ? model->pdata[i] : NULL;
        g_variant_builder_add(&arguments, "s", is_poison ? "poison" : text ?: "");
    }

    g_autoptr(GVariant) recipe = g_variant_ref_sink(
        g_variant_new("(tt@atas)", (guint64)number + 1, (guint64)number % 5,
                      g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, hints->favourites->data,
                                                hints->favourites->len, sizeof(guint64)),
                      &arguments));
    return g_base64_encode(g_variant_get_data(recipe), g_variant_get_size(recipe));
}

World *recipe_cook(const char *recipe, const Node *function, RunRequest *request)
{
    static GPtrArray *arguments;
    gsize size = 0;
    guchar *bytes = g_base64_decode(recipe, &size);
    g_autoptr(GVariant) parts = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(RECIPE_TYPE), bytes, size, FALSE, g_free, bytes));
    g_autoptr(GVariant) favourites = NULL;
    g_autofree const char **texts = NULL;
    const Row *header = function->row;
    guint64 seed = 0;

    *request = (RunRequest){function, .fuel = header->n_operands ? FUEL : FUEL_WITHOUT_ARGUMENTS};
    g_variant_get(parts, "(tt@at^a&s)", &seed, &request->choices, &favourites, &texts);

    const guint64 *numbers = g_variant_get_fixed_array(favourites, &size, sizeof(guint64));
    World *world = world_new(seed, seed == 1, numbers, size);
    arguments = arguments ?: g_ptr_array_new();
    g_ptr_array_set_size(arguments, 0);
    for (guint i = 0; i < header->n_operands; i++) {
        const Type *type = header->operands[i]->row->type;
        g_autofree char *complaint = NULL;
        Lane *given = i < g_strv_length((GStrv)texts) && *texts[i]
                          ? world_parse(world, texts[i], type, &complaint)
                          : NULL;
        g_ptr_array_add(arguments,
                        given ?: world_make_up(world, type, row_promises(header, (int)i)));
    }
    request->arguments = (const Lane *const *)arguments->pdata;
    return world;
}

/* ---- Trials ---- */

void trial_clear(Trial *trial)
{
    g_strfreev(trial->arguments);
    g_strfreev(trial->memory);
    g_free(trial->before);
    g_free(trial->after);
}

static void seek(guint step)
{
    work_done += 8 * (guint64)ABS((gint64)step - program_step());
    program_seek(step);
}

static const Run *run_version(World *world, RunRequest *request, Version version)
{
    seek(version.step);
    request->function = version.function;

    const Run *run = run_function(world, request);
    work_done += 2 * run->fuel_used;
    return run;
}

Trial trial_run(Version earlier, Version later, const char *recipe)
{
    RunRequest request;
    Trial trial = {RUNS_UNFINISHED};

    seek(earlier.step);
    work_done += WORK_OF_A_TRIAL;

    const Row *header = earlier.function->row;
    for (guint i = 0; i < header->n_operands; i++)
        trial.obstacle = trial.obstacle ?: header->operands[i]->row->unsupported;
    if (trial.obstacle)
        return trial;

    World *world = recipe_cook(recipe, earlier.function, &request);
    if (later.is_alone)
        world_watch_local_variables(world);

    const Run *first = run_version(world, &request, earlier);
    bool has_ended = first->outcome != OUTCOME_LIMIT && first->outcome != OUTCOME_UNSUPPORTED;
    request.fuel *= 2;

    const Run *second = has_ended ? run_version(world, &request, later) : first;
    if (has_ended)
        trial.agreement = runs_compare(world, first, second, &trial.before, &trial.after);
    if (trial.agreement == RUNS_MAY_DIFFER && !first->doubt && !second->doubt &&
        second->outcome == OUTCOME_RETURNED && second->value) {
        seek(earlier.step);
        work_deadline = work_done + WORK_OF_A_RULING;
        if (proof_of_impossible_result(earlier.function, request.arguments, second->value))
            trial.agreement = RUNS_DIFFER;
    }
    if (second->outcome == OUTCOME_UNSUPPORTED)
        trial.obstacle = second->reason;
    if (trial.agreement == RUNS_DIFFER) {
        trial.arguments = g_new0(char *, header->n_operands + 1);
        for (guint i = 0; i < header->n_operands; i++)
            trial.arguments[i] =
                world_print(world, header->operands[i]->row->type, request.arguments[i]);
        trial.memory = world_describe_memory(world);
    }
    world_free(world);
    return trial;
}

Survey trial_survey(Version earlier, Version later, Hints *hints, guint64 most_work,
                    guint fewest_inputs)
{
    guint64 deadline = work_done + most_work;
    Survey survey = {0};

    add_constants(hints, later);
    add_constants(hints, earlier);

    const Row *header = earlier.function->row;
    guint n_inputs = header->n_operands ? MOST_INPUTS : INPUTS_WITHOUT_ARGUMENTS;
    for (guint i = 0; i < n_inputs && !survey.witness &&
                      (work_done < deadline || (i < fewest_inputs && n_inputs == MOST_INPUTS));
         i++) {
        g_autofree char *recipe = write_recipe(hints, header, i);
        g_auto(Trial) trial = trial_run(earlier, later, recipe);
        survey.counts[trial.agreement]++;
        survey.obstacle = survey.obstacle ?: trial.obstacle;
        if (trial.agreement == RUNS_DIFFER)
            survey.witness = g_steal_pointer(&recipe);
    }
    return survey;
}
