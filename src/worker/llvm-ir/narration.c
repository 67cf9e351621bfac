#include "worker/llvm-ir/narration.h"

#include "passes/narration.h"
#include "trace/arena.h"
#include "worker/llvm-ir/text/labels.h"
#include "worker/llvm-ir/text/templates.h"
#include "worker/llvm-ir/text/titles.h"
#include "worker/steps/open-step.h"
#include "worker/steps/running-pass.h"

G_STATIC_ASSERT((int)NARRATION_ROLE_SPILL == PHISTEP_ROLE_SPILL);
G_STATIC_ASSERT((int)NARRATION_ROLE_RELOAD == PHISTEP_ROLE_RELOAD);

static Arena words;
static guint frame;
static guint n_frame_fields;

void narration_end_pass(void)
{
    arena_clear(&words);
    frame = n_frame_fields = 0;
}

/* ---- Words ---- */

static const char *keep_word(GString *text)
{
    return arena_adopt(&words, g_string_free(text, FALSE));
}

static void append_value(GString *out, LLVMValueRef value)
{
    Entity *entity = value && value_has_identity(value) ? value_entity(value) : NULL;

    if (entity && entity->stale & (STALE_TEXT | STALE_PLACE))
        entity_follow_rename(entity);
    if (entity && !*entity_label(entity))
        append_brief(out, value);
    else
        print_operand(value, out);
}

const char *say(LLVMValueRef value)
{
    return say_list(&value, 1);
}

const char *say_block(LLVMBasicBlockRef block)
{
    return say(LLVMBasicBlockAsValue(block));
}

const char *say_type(LLVMTypeRef type)
{
    GString *text = g_string_new(NULL);

    print_type(type, text);
    return keep_word(text);
}

const char *say_number(gint64 number)
{
    return arena_adopt(&words, g_strdup_printf("%" G_GINT64_FORMAT, number));
}

const char *say_list(const LLVMValueRef *values, guint n_values)
{
    enum { MOST = 6 };
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < MIN(n_values, MOST); i++)
        append_value(g_string_append(text, i ? ", " : ""), values[i]);
    return keep_word(g_string_append(text, n_values > MOST ? ", …" : ""));
}

/* ---- Steps ---- */

void narrate_frame(const char *name, const NarrationField *fields, guint n_fields)
{
    g_autofree EncodedField *encoded = g_new(EncodedField, n_fields);
    g_autofree const char **names = g_new(const char *, n_fields);

    for (guint i = 0; i < n_fields; i++) {
        const NarrationField *field = &fields[i];
        gboolean is_value = field->value && value_has_identity(field->value);
        names[i] = field->value ? say(field->value) : "";
        encoded[i] = (EncodedField){
            .type = say_type(field->type),
            .content = {field->content, &names[i], 1},
            .offset = field->offset,
            .size = field->size,
            .alignment = field->alignment,
            .value = is_value ? entity_id(value_entity(field->value)) : 0,
        };
    }
    frame = n_fields > 0 ? encode_frame(worker.out, name, encoded, n_fields) : 0;
    n_frame_fields = n_fields;
}

static Phrase phrase_of(const char *text, const Narration *narration)
{
    guint n_words = NARRATION_MAX_WORDS;

    while (n_words > 0 && !narration->words[n_words - 1])
        n_words--;
    return (Phrase){text, narration->words, n_words};
}

static PhistepId id_of_function(LLVMValueRef value)
{
    LLVMValueRef function = value ? value_function(value) : NULL;
    return function ? entity_id(value_entity(function)) : 0;
}

void narrate(const Narration *narration)
{
    g_autofree PhistepId *subjects = g_new(PhistepId, narration->n_subjects);
    EncodedStep step = {
        .function = id_of_function(narration->function),
        .rule = narration->rule,
        .summary = phrase_of(narration->summary, narration),
        .why = phrase_of(narration->why, narration),
        .point = phrase_of(narration->point, narration),
        .frame = frame,
        .field_number = narration->field_number <= n_frame_fields ? narration->field_number : 0,
        .subjects = subjects,
    };
    PhistepId fallback = 0;

    bridge_hooks_enabled = false;
    for (guint i = 0; i < narration->n_subjects; i++) {
        LLVMValueRef subject = narration->subjects[i];
        if (subject && value_has_identity(subject)) {
            subjects[step.n_subjects++] = entity_id(value_entity(subject));
            fallback = fallback ?: id_of_function(subject);
        }
    }
    step_close_narrated(&step, (PhistepRole)narration->role,
                        fallback ?: entity_id(running_pass_function()));
    bridge_hooks_enabled = true;
}
