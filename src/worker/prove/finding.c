#include "worker/prove/finding.h"

#include "trace/question.h"
#include "worker/steps/open-step.h"

static void send(GVariant *floating)
{
    g_autoptr(GVariant) finding = g_variant_ref_sink(floating);

    encode_reply(worker.out, REPLY_FINDING, 0, g_variant_get_data(finding),
                 g_variant_get_size(finding));
}

/* A name in a module may be any bytes. */
static GVariant *pack_text(const char *text)
{
    return g_variant_new_take_string(g_utf8_make_valid(text ?: "", -1));
}

static GVariant *pack_texts(const char *const *texts, guint n_texts)
{
    GVariantBuilder all;

    g_variant_builder_init(&all, G_VARIANT_TYPE_STRING_ARRAY);
    for (guint i = 0; i < n_texts && texts[i]; i++)
        g_variant_builder_add_value(&all, pack_text(texts[i]));
    return g_variant_builder_end(&all);
}

static GVariant *pack_phrase(Phrase phrase)
{
    return g_variant_new("(@s@as)", pack_text(phrase.text),
                         pack_texts(phrase.words, phrase.n_words));
}

static PhistepId id_of(const Node *node)
{
    return node ? node->id : 0;
}

static GVariant *pack_walk(World *world, const GArray *walk)
{
    GVariantBuilder all;

    g_variant_builder_init(&all, G_VARIANT_TYPE("a" WALK_ENTRY_TYPE));
    for (guint i = 0; walk && i < walk->len; i++) {
        const WalkEntry *entry = &g_array_index(walk, WalkEntry, i);
        g_autofree char *value =
            entry->value ? world_print(world, entry->node->row->type, entry->value) : NULL;
        g_variant_builder_add(&all, "(uuu@s@si)", entry->node->id, id_of(entry->from),
                              id_of(entry->to), pack_text(value), pack_text(entry->poison_cause),
                              entry->poison_origin);
    }
    return g_variant_builder_end(&all);
}

void finding_send_run(World *world, const Run *run)
{
    static const PhistepOutcomeKind kinds[] = {
        [OUTCOME_RETURNED] = PHISTEP_OUTCOME_RETURNED,
        [OUTCOME_UNDEFINED] = PHISTEP_OUTCOME_UNDEFINED,
        [OUTCOME_LIMIT] = PHISTEP_OUTCOME_LIMIT,
        [OUTCOME_UNSUPPORTED] = PHISTEP_OUTCOME_UNSUPPORTED,
        [OUTCOME_EXITED] = PHISTEP_OUTCOME_RETURNED,
        [OUTCOME_THROWN] = PHISTEP_OUTCOME_RETURNED,
    };
    g_autofree char *value = run->outcome == OUTCOME_RETURNED || run->outcome == OUTCOME_THROWN
                                 ? run_describe(world, run)
                             : run->value ? world_print(world, run->type, run->value)
                                          : NULL;
    Phrase reason = run->outcome == OUTCOME_UNSUPPORTED
                        ? PHRASE(N_("The interpreter does not support {0}."), run->reason)
                        : (Phrase){run->reason};

    send(g_variant_new(
        "(ub@s@ay@" PHRASE_TYPE "ub@a" WALK_ENTRY_TYPE ")", kinds[run->outcome],
        run->outcome >= OUTCOME_EXITED, pack_text(value),
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, run->output->str, run->output->len, 1),
        pack_phrase(reason), id_of(run->culprit), run->walk_is_cut, pack_walk(world, run->walk)));
}

void finding_send_judgement(guint step, const Judgement *judgement)
{
    /* The prover is shown no edits of such a step, and finds nothing amiss. */
    Judgement of_machine_ir = {step, step,
                               .reason = N_("Only LLVM IR is judged, and this step "
                                            "works on machine code.")};
    judgement = step_is_of_llvm_ir(step) ? judgement : &of_machine_ir;

    const Trial *trial = &judgement->trial;
    GVariant *reason = pack_phrase(PHRASE(judgement->reason, judgement->word));
    GVariant *witness =
        judgement->recipe
            ? g_variant_new("(@as@as@s@ssuu)",
                            pack_texts((const char *const *)trial->arguments, G_MAXUINT),
                            pack_texts((const char *const *)trial->memory, G_MAXUINT),
                            pack_text(trial->before), pack_text(trial->after), judgement->recipe,
                            judgement->earlier_step, judgement->last_step)
            : NULL;

    send(g_variant_new("(uuuuu@" PHRASE_TYPE "m@" WITNESS_TYPE ")", step, judgement->first_step,
                       judgement->last_step, judgement->verdict, judgement->n_inputs, reason,
                       witness));
}
