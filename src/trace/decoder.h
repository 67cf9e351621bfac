/* Turns a worker's stream, or a saved file, into a trace. It trusts none of the bytes. */
#pragma once

#include "trace/decode/excerpt.h"
#include "trace/format.h"
#include "trace/judge.h"
#include "trace/trace.h"

typedef struct Decoder Decoder;

/* Takes `judge`. */
Decoder *decoder_new(Judge *judge);
void decoder_free(Decoder *decoder);

/* Takes the stream in pieces of any size. Fails with PHISTEP_ERROR_INPUT on damage,
 * and with the worker's error if it sent one. */
gboolean decoder_feed(Decoder *decoder, const void *bytes, gsize size, GError **error);

/* Calls `func` with each reply as it arrives. The bytes live as long as the trace. */
typedef void (*ReplyFunc)(ReplyKind kind, const char *bytes, gsize size, gpointer data);
void decoder_on_reply(Decoder *decoder, ReplyFunc func, gpointer data);

/* Asks `is_due` after each step whether to read no more. */
typedef gboolean (*StopFunc)(PhistepTrace *trace, gpointer data);
void decoder_stop_when(Decoder *decoder, StopFunc is_due, gpointer data);

/* Forgets the bytes at the stream's end that are not a whole chunk. */
void decoder_drop_pending(Decoder *decoder);

/* NULL until the input has arrived. */
PhistepTrace *decoder_get_trace(const Decoder *decoder);

/* Whether the pipeline's end, a fault or a stop was reached. Only annotations are read after that.
 */
gboolean decoder_is_finished(const Decoder *decoder);

double decoder_get_fraction(const Decoder *decoder);

/* NULL if the worker has not sent it. It lives as long as the decoder, and ends in a NUL. */
const char *decoder_get_reply(const Decoder *decoder, ReplyKind kind, gsize *length);

/* ---- Keeping less than all: call one of the first two before feeding ---- */

/* Steps of earlier passes can then be forgotten. The judge finds cycles as ever. */
void decoder_keep_latest(Decoder *decoder);

/* For a worker's stream, whose input is `contents`. Steps are only counted, and `func` gets each
 * chunk that belongs in a file. */
typedef void (*SkimFunc)(const guint8 *records, gsize size, gpointer data);
void decoder_skim(Decoder *decoder, GBytes *contents, SkimFunc func, gpointer data);

/* Forgetting also frees the trace's chunks, so let a packer catch up first. */
gboolean decoder_can_forget(const Decoder *decoder);
void decoder_forget(Decoder *decoder);

/* Whether it has finished at a fault, which only a decoder that keeps all can judge. */
gboolean decoder_needs_past(const Decoder *decoder);

/* To go on in another's place, after reading the same chunks. */
void decoder_take_pending(Decoder *decoder, const Decoder *from);

/* ---- In place of decoder_feed(): parts of a file, first those without steps ---- */

/* Returns the trace, still empty. `excerpt` must last while spans are read. */
PhistepTrace *decoder_start_excerpt(Decoder *decoder, const Excerpt *excerpt, guint version);

void decoder_declare_function(Decoder *decoder, PhistepId id, const char *const *names,
                              gboolean is_defined);

/* Reads records, which must live as long as the trace, as if `n_passes` passes and the steps before
 * `first_step` came before them. Returns whether they are sound, and hold `n_steps` steps. */
gboolean decoder_read_span(Decoder *decoder, const guint8 *records, gsize size, guint first_step,
                           guint n_steps, guint n_passes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decoder, decoder_free)
