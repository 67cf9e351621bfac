/* Writes a trace's records to a file descriptor, in chunks of whole records. */
#pragma once

#include "phistep.h"
#include "trace/format.h"

typedef struct Encoder Encoder;

/* A sentence in English, in which {0}, {1} and so on stand for the words. `text` may be NULL. */
typedef struct {
    const char *text;
    const char *const *words;
    guint n_words;
} Phrase;

#define PHRASE(text, ...)                                                                          \
    ((Phrase){(text), (const char *const[]){__VA_ARGS__},                                          \
              sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *)})

typedef struct {
    const char *type;
    Phrase content;
    guint64 offset;
    guint64 size;
    guint64 alignment;
    PhistepId value;
} EncodedField;

typedef struct {
    const char *name;
    PhistepId function;
    guint permille;         /* how far the run is */
    guint parent;           /* from encode_pass(), or 0 */
    const char *parameters; /* or NULL */
} EncodedPass;

/* A step, less its edits. */
typedef struct {
    PhistepId function;
    const char *rule;
    gboolean rule_is_inferred;
    gboolean rule_may_be_inlined;
    guint stack; /* from encode_stack(), or 0 */
    Phrase summary;
    Phrase why;
    Phrase point;
    guint frame; /* from encode_frame(), or 0 */
    guint field_number;
    const char *source_file;
    guint source_line;
    const char *const *remarks;
    guint n_remarks;
    const PhistepId *subjects;
    guint n_subjects;
    const Phrase *facts;
    guint n_facts;
} EncodedStep;

typedef struct {
    PhistepFaultKind kind;
    PhistepId function;
    PhistepId row;
    const char *rule;
    Phrase message;
    const char *details;
    const char *const *stack;
    const char *const *places; /* as for encode_stack() */
    guint stack_depth;
} EncodedFault;

/* With `fd` -1, what is written collects in memory for encoder_steal_bytes(). */
Encoder *encoder_new(int fd);
void encoder_free(Encoder *encoder);
GBytes *encoder_steal_bytes(Encoder *encoder);

/* Writes out the whole records, and drops a half-written one. Safe in a signal handler. */
void encoder_flush(Encoder *encoder);

/* Shows a sign of life if nothing was written since the last call. Safe in a signal handler. */
void encoder_send_heartbeat(Encoder *encoder);

void encode_preamble(Encoder *encoder);
void encode_header(Encoder *encoder, GVariant *request, const char *llvm_version,
                   const char *opt_pipeline);
void encode_demangled(Encoder *encoder, const char *name, const char *demangled, const char *brief);
void encode_note(Encoder *encoder, Phrase note);
/* Returns its number. */
guint encode_pass(Encoder *encoder, const EncodedPass *pass);
/* `places` has "file:line" or NULL for each frame, or is NULL. */
guint encode_stack(Encoder *encoder, const char *const *frames, const char *const *places,
                   guint depth);
guint encode_frame(Encoder *encoder, const char *name, const EncodedField *fields, guint n_fields);
void encode_fault(Encoder *encoder, const EncodedFault *fault);
void encode_reply(Encoder *encoder, ReplyKind kind, guint code, const char *text, gsize length);
void encode_refusal(Encoder *encoder, PhistepError code, Phrase reason);
void encode_end(Encoder *encoder);

/* From now on, it takes in each edit; see trace/copies.h. */
void encoder_keep_digest(Encoder *encoder, guint64 *digest);

/* Edits gather until encode_step() takes them. The first step is the input. */
void encode_insert(Encoder *encoder, const PhistepRow *row, PhistepId parent, PhistepId previous,
                   PhistepRole role);
void encode_change(Encoder *encoder, const PhistepRow *row);
void encode_move(Encoder *encoder, PhistepId id, PhistepId parent, PhistepId previous);
void encode_erase(Encoder *encoder, PhistepId id);
void encode_debug_edit(Encoder *encoder, PhistepId id, PhistepId function, const char *text);
void encode_link(Encoder *encoder, const PhistepLink *link);
void encode_step(Encoder *encoder, const EncodedStep *step);

/* The annotation's `step` may be this: the step that was encoded last. */
#define LATEST_STEP G_MAXUINT

void encode_annotation(Encoder *encoder, const PhistepAnnotation *annotation);

/* Appends the same record to `out`. */
void put_annotation(GString *out, const PhistepAnnotation *annotation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Encoder, encoder_free)
