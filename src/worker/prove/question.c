#include "worker/prove/question.h"

#include "trace/question.h"
#include "worker/guard.h"
#include "worker/mirror/entities.h"
#include "worker/prove/finding.h"
#include "worker/prove/judge.h"
#include "worker/prove/spread.h"
#include "worker/prove/trial.h"
#include "worker/steps/visits.h"
#include "worker/worker.h"

enum { FUEL = 100000000, FUEL_OF_A_WALK = 5000000 }; /* someone waits for a walk */

static guint last_step;
static int question_fd;

static GVariant *read_question(const char *type)
{
    g_autoptr(GError) error = NULL;
    GMappedFile *file = g_mapped_file_new_from_fd(question_fd, FALSE, &error);

    bridge_hooks_enabled = false;
    guard_restart_clock();
    encoder_flush(worker.out); /* if it is killed from here on, the steps were not at fault */
    if (!file)
        worker_refuse(PHISTEP_ERROR_WORKER, PHRASE("{0}", error->message));
    return g_variant_new_from_bytes(G_VARIANT_TYPE(type), g_mapped_file_get_bytes(file), TRUE);
}

static G_NORETURN void refuse_count(const Row *header)
{
    GString *types = g_string_new(NULL);

    for (guint i = 0; i < header->n_operands; i++)
        g_string_append_printf(types, "%s%s", i ? ", " : "",
                               LLVMPrintTypeToString(header->operands[i]->row->type->llvm));
    if (header->n_operands == 0)
        worker_refuse(PHISTEP_ERROR_FUNCTION, PHRASE(N_("@{0} takes no arguments."), header->name));
    worker_refuse(PHISTEP_ERROR_FUNCTION, PHRASE(N_("@{0} takes one argument for each of: {1}."),
                                                 header->name, types->str));
}

static World *parse_arguments(const char **texts, RunRequest *request)
{
    const Row *header = request->function->row;
    World *world = world_new(0, true, NULL, 0);
    const Lane **arguments = g_new(const Lane *, header->n_operands);

    if (g_strv_length((GStrv)texts) != header->n_operands)
        refuse_count(header);
    for (guint i = 0; i < header->n_operands; i++) {
        const Type *type = header->operands[i]->row->type;
        char *complaint = NULL;
        guard_note_suspect((Suspect){texts[i], N_("LLVM failed while reading the value “{1}”: {0}"),
                                     PHISTEP_ERROR_FUNCTION});
        arguments[i] = world_parse(world, texts[i], type, &complaint);
        guard_note_suspect((Suspect){0});
        if (!arguments[i])
            worker_refuse(PHISTEP_ERROR_FUNCTION,
                          PHRASE(N_("“{0}” is no value of type {1}: {2}"), texts[i],
                                 LLVMPrintTypeToString(type->llvm), complaint));
    }
    request->arguments = arguments;
    return world;
}

static G_NORETURN void answer_call(void)
{
    PhistepId id = 0;
    guint most_walked = 0;
    const char **texts = NULL;
    const char *recipe = NULL;

    g_variant_get(read_question(CALL_TYPE), "(uu^a&s&s)", &id, &most_walked, &texts, &recipe);
    program_seek(last_step);

    for (const Entity *function = function_root.first_child; function; function = function->next) {
        if (function->id == id && function->dialect != function_root.dialect) {
            finding_send_run(NULL, &(Run){OUTCOME_UNSUPPORTED, N_("machine code"),
                                          .output = g_string_new(NULL)});
            worker_finish(NULL);
        }
    }

    RunRequest request = {program_node(id)};
    if (!request.function || !request.function->is_present ||
        request.function->row->op != OP_FUNCTION || !request.function->first_child)
        worker_refuse(PHISTEP_ERROR_FUNCTION,
                      (Phrase){N_("The function has no body at this step.")});

    World *world = *recipe ? recipe_cook(recipe, request.function, &request)
                           : parse_arguments(texts, &request);
    request.fuel = most_walked ? FUEL_OF_A_WALK : FUEL;
    request.most_walked = most_walked;
    finding_send_run(world, run_function(world, &request));
    worker_finish(NULL);
}

static G_NORETURN void answer_proof(void)
{
    PhistepId function = 0;
    PhistepId replacement = 0;
    guint64 budget = 0;
    gboolean is_spread = FALSE;
    const char **pass_names = NULL;
    GVariant *packed = NULL;
    gsize n_steps = 0;

    g_variant_get(read_question(PROOF_TYPE), "(uutb^a&s@*)", &function, &replacement, &budget,
                  &is_spread, &pass_names, &packed);

    const AskedStep *asked = g_variant_get_fixed_array(packed, &n_steps, sizeof *asked);
    PlannedStep *steps = g_new0(PlannedStep, n_steps + 1);
    for (gsize number = 1; number <= n_steps; number++, asked++)
        steps[number] = (PlannedStep){asked->function,      asked->rule,
                                      asked->pass,          pass_names[asked->pass_name],
                                      asked->pass_is_local, asked->pass_has_ended,
                                      asked->is_wanted};
    if (replacement)
        judge_pair(function, replacement);
    else if (is_spread)
        spread_budget(steps, last_step, budget);
    else
        judge_steps(steps, last_step, budget);
    worker_finish(NULL);
}

void question_prepare(void)
{
    program_capture();
}

void question_await(Job job, guint step, int fd)
{
    last_step = step;
    question_fd = fd;
    question_prepare();
    visits_stop_at(step, job == JOB_CALL ? answer_call : answer_proof);
}
