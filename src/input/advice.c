#include "input/advice.h"

#include "input/defaults.h"
#include "input/kinds.h"
#include "input/limits.h"
#include "input/text.h"
#include "pipeline/pattern.h"
#include "trace/words.h"

enum { WIDEST_QUOTE = 160 };

/* ---- Refusals ---- */

static guint find_number(GBytes *text, const char *pattern)
{
    g_autofree char *digits = text_find(text, pattern);

    return digits ? g_ascii_strtoull(digits, NULL, 10) : 0;
}

/* The major version of the LLVM that wrote the input, if it says; else 0. */
static guint find_writer(GBytes *input, GBytes *complaint)
{
    if (request_is_bitcode(input))
        return find_number(complaint, "Producer: 'LLVM ?(\\d\\d)\\.");
    return find_number(input, "!\\{!\"(?!Apple)[\\w ]*clang version (\\d\\d?)\\.");
}

static char *advise(const PhistepRequest *request, guint other_llvm, GBytes *complaint)
{
    guint reader = input_get_llvm_version(request);
    guint writer = find_writer(request->contents, complaint);
    g_autofree char *removed = text_find(complaint, ": (\\w+) constexprs are no longer supported$");

    if (removed && other_llvm)
        return g_strdup_printf(_("LLVM %u has no constant expression “%s”. Write it as an "
                                 "instruction, or open the file with --llvm %u."),
                               reader, removed, other_llvm);
    if (removed)
        return g_strdup_printf(
            _("LLVM %u has no constant expression “%s”. Write it as an instruction. Or make "
              "bitcode of the file with the llvm-as of its own LLVM, and open that: in bitcode, "
              "LLVM replaces those that stand in functions."),
            reader, removed);
    if (other_llvm)
        return g_strdup_printf(_("LLVM %u reads this IR. Open it with --llvm %u."), other_llvm,
                               other_llvm);
    if (writer > reader)
        return g_strdup_printf(_("LLVM %u wrote this, and it may be too new for LLVM %u. Make it "
                                 "again with LLVM %u or older."),
                               writer, reader, reader);
    if (request_is_bitcode(request->contents))
        return g_strdup_printf(_("This is bitcode, but damaged, cut short or too new for LLVM %u."),
                               reader);
    if (text_matches(complaint, "\\A.*\\bSegmentation fault\\z") &&
        limits_has_long_metadata_chain(request->contents))
        return g_strdup(_("Its metadata nodes refer to each other in a chain of over 10,000, which "
                          "can overflow the stack of LLVM's reader."));
    if (text_matches(request->contents, "^;--- .*\\.ll$(?:\\n.*+)*?\\n;--- .*\\.ll$") &&
        text_matches(request->contents, "split-file"))
        return g_strdup(_("This test holds several files. Take them apart with split-file, and "
                          "open one."));
    if (text_matches(complaint, ": expected '\\('\\n.*\\b(byval|sret|inalloca)(?![\\w(])"))
        return g_strdup(_("Since LLVM 13, byval, sret and inalloca name the type that is pointed "
                          "to, as in byval(i32)."));
    return NULL;
}

/* Keeps what is near the caret of a line that would fill the screen. */
static char *shorten_quote(const char *message)
{
    g_auto(GStrv) lines = g_strsplit(message, "\n", 4);

    if (g_strv_length(lines) != 3 || strlen(lines[1]) <= WIDEST_QUOTE || !strchr(lines[2], '^'))
        return g_strdup(message);

    gsize length = strlen(lines[1]);
    gsize caret = MIN(strcspn(lines[2], "^"), length);
    gsize start = caret - MIN(caret, WIDEST_QUOTE / 2);
    g_autofree char *quote = g_utf8_make_valid(lines[1] + start, MIN(length - start, WIDEST_QUOTE));
    return g_strdup_printf("%s\n%s%s%s\n%*s^", lines[0], start ? "…" : "", quote,
                           start + WIDEST_QUOTE < length ? "…" : "",
                           (int)(caret - start) + (start > 0), "");
}

gboolean advice_applies_to(const GError *refusal)
{
    return g_error_matches(refusal, PHISTEP_ERROR, PHISTEP_ERROR_INPUT) &&
           !pattern_is_in("\\A\\N*--(timeout|memory-limit)", refusal->message);
}

void advice_explain_refusal(const PhistepRequest *request, guint other_llvm, GError *refusal)
{
    g_autofree char *said = refusal->message;
    g_autoptr(GBytes) complaint = g_bytes_new_static(said, strlen(said));
    const char *kind = other_llvm || request_is_bitcode(request->contents)
                           ? NULL
                           : kinds_describe_text(request->contents);

    if (kind) {
        g_autofree char *name = g_filename_display_name(request->path);
        refusal->message = g_strdup_printf("%s: %s", name, kind);
    } else {
        g_autofree char *shortened = shorten_quote(said);
        g_autofree char *advice = advise(request, other_llvm, complaint);
        refusal->message = g_strjoin("\n", shortened, advice, NULL);
    }
}

/* ---- Notes ---- */

void advice_add_note(PhistepTrace *trace, const char *text, const char *first, const char *second)
{
    PhistepPhrase *note = arena_new(&trace->arena, PhistepPhrase, 1);
    const char **words = arena_new(&trace->arena, const char *, 3);

    words[0] = first ? arena_adopt(&trace->arena, g_utf8_make_valid(first, -1)) : NULL;
    words[1] = second ? arena_adopt(&trace->arena, g_utf8_make_valid(second, -1)) : NULL;
    *note = (PhistepPhrase){text, words};
    trace_add_note(trace, note);
}

void advice_note_lack_of_bodies(PhistepTrace *trace)
{
    if (trace->only_function || trace_input_has_body(trace))
        return;
    if (trace->input->n_edits > 0)
        advice_add_note(
            trace,
            N_("The input has only declarations and data. No function has a body for passes "
               "to work on."),
            NULL, NULL);
    else if (text_matches(trace->asked.request.contents, "\\A" TEXT_BLANKS "\\z"))
        advice_add_note(trace, N_("The input has only comments and blank lines."), NULL, NULL);
    else if (!trace->input_command || !g_str_has_prefix(*trace->input_command, "clang"))
        advice_add_note(trace, N_("The input has no functions or globals."), NULL, NULL);
    else
        advice_add_note(trace,
                        N_("The input has no functions or globals. Of C and C++, clang leaves out "
                           "templates and static or inline functions that nothing uses."),
                        NULL, NULL);
}

void advice_note_other_llvm(PhistepTrace *trace, guint other_llvm)
{
    g_autofree char *version = g_strdup_printf("%u", other_llvm);

    if (other_llvm)
        advice_add_note(trace, N_("This IR is valid in LLVM {0}. Open it with --llvm {0}."),
                        version, NULL);
}
