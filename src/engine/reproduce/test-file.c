/* The file is for LLVM's test suite, so its comments are in English. */
#include "engine/reproduce/test-file.h"

#include "engine/opt-command.h"
#include "ir/compare/pair.h"
#include "trace/request.h"

static char *dup_text(GBytes *bytes)
{
    return g_strndup(g_bytes_get_data(bytes, NULL) ?: "", g_bytes_get_size(bytes));
}

/* ---- @src and @tgt ---- */

/* The module as LLVM prints it, if its @tgt is refuted as a replacement for its @src. */
static GBytes *confirm_pair(const Symptom *symptom, const PhistepRequest *request, const char *text)
{
    PhistepRequest reading = *request;
    g_autoptr(GBytes) contents = reading.contents = g_bytes_new(text, strlen(text));
    g_autofree char *invalid = NULL;

    reading.pipeline = NULL;
    g_autoptr(PhistepTrace) trace = phistep_run(&reading, NULL, NULL, symptom->cancellable, NULL);
    if (!trace || phistep_trace_get_fault(trace))
        return NULL;

    PhistepProof proof = {phistep_trace_find_function(trace, "src", NULL),
                          phistep_trace_find_function(trace, "tgt", NULL)};
    g_autoptr(PhistepJudgement) refutation =
        proof.function && proof.replacement ? symptom_find_refutation(symptom, trace, &proof, FALSE)
                                            : NULL;
    return refutation ? phistep_trace_emit(trace, 0, &invalid, symptom->cancellable, NULL) : NULL;
}

/* The shortest file has @src in the function's place. But a pass may go by the name. */
static Sighting *add_pair(const Symptom *symptom, const PhistepRequest *request,
                          const Sighting *sighting)
{
    g_autofree char *invalid = NULL;
    g_autoptr(GBytes) later =
        phistep_trace_emit(sighting->trace, sighting->refutation->witness->later_step, &invalid,
                           symptom->cancellable, NULL);
    g_autofree char *before = dup_text(sighting->module);
    g_autofree char *after = later ? dup_text(later) : NULL;
    const char *function =
        phistep_trace_get_function_name(sighting->trace, sighting->refutation->function);
    Sighting *paired = NULL;

    for (guint keeps = 0; after && function && !paired && keeps < 2; keeps++) {
        g_autofree char *text = ir_dup_pair_module(before, after, function, keeps);
        g_autoptr(GBytes) module = text ? confirm_pair(symptom, request, text) : NULL;
        Symptom renamed = *symptom;

        renamed.function = keeps ? function : "src";
        paired = module ? symptom_seek(&renamed, request, module) : NULL;
    }
    return paired;
}

/* ---- Comments ---- */

G_GNUC_PRINTF(2, 3) static void add_comment(GString *test, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append_printf(test, "; %s\n", g_strdelimit(text, "\r\n", ' '));
}

/* lit would take "RUN:" in a name or a message for a command. */
static void add_story(GString *test, const Sighting *sighting, gboolean is_alone)
{
    static const char *const symptoms[] = {"leaves invalid IR", "never ends", "crashes",
                                           "runs out of time or memory"};
    const char *version = phistep_trace_get_llvm_version(sighting->trace);
    const char *condition = is_alone ? "" : ", but only after the passes before it";
    const PhistepFault *fault = phistep_trace_get_fault(sighting->trace);
    const PhistepStep *step = sighting->step;
    g_autoptr(GString) story = g_string_new(NULL);

    if (!step) {
        add_comment(story, "In LLVM %s, %s %s%s.", version, fault->pass->name,
                    symptoms[fault->kind], condition);
    } else {
        const char *function = phistep_trace_get_function_name(sighting->trace, step->function);
        g_autoptr(PhistepExplanation) explanation = phistep_step_explain(step);
        add_comment(story, "In LLVM %s, %s %s %s%s%s.", version, step->pass->name,
                    sighting->refutation ? "miscompiles" : "rewrites", function ? "@" : "",
                    function ?: "the module", condition);
        add_comment(story, "Step %u, by %s: %s", step->number, step->rule, explanation->title);
    }
    if (sighting->refutation) {
        g_autofree char *memory = g_strjoinv(", ", sighting->refutation->witness->memory);
        add_comment(story, "Witness: %s%s%s", sighting->refutation->reason,
                    *memory ? " Memory: " : "", memory);
    }
    g_string_replace(story, "RUN:", "RUN :", 0);
    g_string_append(test, story->str);
}

static void respell_for_machine_ir(GString *comments)
{
    for (char *line = comments->str; *line; line = strchr(line, '\n') + 1)
        *line = '#';
}

static void add_module(GString *test, GBytes *module, gboolean is_reduced)
{
    g_autofree char *text = dup_text(module);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (GStrv line = lines; *line; line++) {
        gboolean is_clutter = g_str_has_prefix(*line, "source_filename = ") ||
                              g_str_has_prefix(*line, "; Function Attrs:") ||
                              (!**line && g_str_has_suffix(test->str + test->len - 2, "\n\n"));
        if (!(line == lines && g_str_has_prefix(*line, "; ModuleID")) &&
            !(is_reduced && is_clutter))
            g_string_append(g_string_append(test, *line), line[1] ? "\n" : "");
    }
}

/* lit takes its keywords from anywhere in a file, also from a string constant, up to "END.". */
static void end_script(GString *test)
{
    const char *rest = strchr(test->str, '\n') + 1;

    if (g_regex_match_simple("(RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE):", rest,
                             G_REGEX_RAW, 0))
        g_string_insert(test, rest - test->str, *test->str == '#' ? "# END.\n" : "; END.\n");
}

GBytes *test_file_write(const Symptom *symptom, const PhistepRequest *request,
                        const Sighting *sighting, TestKind kind)
{
    g_autoptr(Sighting) paired = sighting->refutation ? add_pair(symptom, request, sighting) : NULL;
    g_autofree char *command =
        opt_command_for_test(sighting->trace, symptom->fault && !kind.is_alone);
    GString *test = g_string_new(NULL);

    add_comment(test, "RUN: %s", command);
    add_story(test, paired ?: sighting, kind.is_alone);
    if (paired)
        add_comment(test,
                    "@src is the function before the passes, and @tgt what that step leaves.");
    if (request_is_mir(sighting->module)) /* it is YAML */
        respell_for_machine_ir(test);
    add_module(g_string_append_c(test, '\n'), (paired ?: sighting)->module, kind.is_reduced);
    end_script(test);
    return g_string_free_to_bytes(test);
}
