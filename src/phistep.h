/* libphistep: runs LLVM passes and reports what they do, one rewrite at a time.
 *
 * Fill in a PhistepRequest and call phistep_run() or phistep_run_async(). The steps arrive through
 * PhistepCallbacks and stay in a PhistepTrace. A PhistepState replays them to any point.
 *
 * Structs that the library hands out are read-only and live as long as their trace. A trace may be
 * read from any thread, also while it is being recorded. A state belongs to one thread at a time.
 */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#pragma GCC visibility push(default)

#define PHISTEP_ERROR (phistep_error_quark())
GQuark phistep_error_quark(void);

/* Messages are ready to show. With a position they read "file:line:column: message", followed by
 * the line and a caret. Cancelling gives G_IO_ERROR_CANCELLED. A pass at fault is not an error. */
typedef enum {
    PHISTEP_ERROR_INPUT,    /* the input cannot be read, or is neither IR nor a trace */
    PHISTEP_ERROR_PIPELINE, /* the pipeline, an LLVM option or a plugin is refused */
    PHISTEP_ERROR_FUNCTION, /* no function has that name, or takes those arguments */
    PHISTEP_ERROR_STEP,     /* no such step, or its module cannot be reproduced */
    PHISTEP_ERROR_WORKER,   /* the process that runs LLVM cannot be started */
} PhistepError;

/* ---- Rows: the IR as text ------------------------------------------------------------------- */

/* Identifies an instruction, block, argument, function or global for its whole life. 0 is none. */
typedef guint32 PhistepId;

/* Where a function is asked for: all of them. */
#define PHISTEP_WHOLE_MODULE ((PhistepId)0)

typedef enum {
    PHISTEP_LEVEL_INSTRUCTION,
    PHISTEP_LEVEL_BLOCK,
    PHISTEP_LEVEL_FUNCTION,
    PHISTEP_LEVEL_GLOBAL,
} PhistepLevel;

typedef enum {
    PHISTEP_ROW_PHI = 1 << 0,
    PHISTEP_ROW_TERMINATOR = 1 << 1,
    PHISTEP_ROW_EH_PAD = 1 << 2,
    PHISTEP_ROW_INVOKE = 1 << 3,     /* its result exists only on the edge to its first successor */
    PHISTEP_ROW_DEFINITION = 1 << 4, /* a function with a body */
} PhistepRowFlags;

typedef enum {
    PHISTEP_REF_VALUE,  /* an instruction or an argument */
    PHISTEP_REF_BLOCK,  /* in a terminator a successor; in a PHI an incoming block */
    PHISTEP_REF_GLOBAL, /* a function or a global */
    PHISTEP_REF_WEAK,   /* a local that is named without being used: in metadata, in blockaddress */
} PhistepRefKind;

/* The bytes of a row's text, sigil included, that name something else. */
typedef struct {
    PhistepId id;
    guint32 start;
    guint32 length : 30;
    guint32 kind : 2; /* PhistepRefKind */
} PhistepRef;

/* One version of an instruction, block, function or global, as LLVM prints it, in ASCII:
 *   instruction  "%sum = add i32 %a, 1", unindented; switch, invoke and landingpad span lines
 *   block        "%loop"
 *   function     "define i32 @f(i32 %a) #0", without the brace; its refs include its arguments
 *   global       "@table = constant [2 x i8] c\"ab\""
 * An unnamed value keeps the number it was first given. */
typedef struct {
    const char *text;
    const PhistepRef *refs; /* in text order */
    guint32 n_refs;
    PhistepId id;
    guint32 name_start; /* its own name in text, sigil included; name_length is 0 without one */
    guint32 name_length;
    guint8 level;   /* PhistepLevel */
    guint8 flags;   /* PhistepRowFlags */
    guint8 dialect; /* 0 for LLVM IR */
    /* Where an instruction comes from; 0 and NULL if that is unknown. What was inlined from another
     * file counts as its call in the main one. */
    guint32 source_line;
    const char *source_file;
} PhistepRow;

/* The row's own name without sigil, quotes or escapes, as valid UTF-8; NULL if it has none. */
char *phistep_row_dup_name(const PhistepRow *row);

/* ---- Steps ---------------------------------------------------------------------------------- */

typedef enum {
    PHISTEP_ACTION_INSERT,
    PHISTEP_ACTION_ERASE,
    PHISTEP_ACTION_CHANGE,
    PHISTEP_ACTION_MOVE,
} PhistepAction;

typedef enum {
    PHISTEP_ROLE_NONE,
    PHISTEP_ROLE_SPILL,
    PHISTEP_ROLE_RELOAD,
} PhistepRole;

typedef struct {
    const PhistepRow *parent;   /* an instruction's block, a block's function; else NULL */
    const PhistepRow *previous; /* the sibling above; NULL at the top */
} PhistepPlace;

/* One change. Edits apply in order. A block or function is empty when it is inserted or erased:
 * each thing in it has an edit of its own. What was erased may come back with the same id. */
typedef struct {
    const PhistepRow *old_row; /* NULL for an insert */
    const PhistepRow *new_row; /* NULL for an erase; old_row again for a move */
    PhistepPlace from;         /* where it stood; for an insert, the same as `to` */
    PhistepPlace to;           /* where it stands; for an erase or a change, the same as `from` */
    PhistepId function;        /* the function that it is, or is in; 0 for a global */
    guint8 action;             /* PhistepAction */
    guint8 role;               /* PhistepRole */
} PhistepEdit;

/* The row that the edit leaves, or for an erase the one that it takes. */
const PhistepRow *phistep_edit_get_row(const PhistepEdit *edit);

/* "insert", "erase-block", "change-function" and so on. */
const char *phistep_edit_get_kind(const PhistepEdit *edit);

/* A change to the debug records above an instruction. Texts hold a record a line, or are NULL. */
typedef struct {
    const char *old_text;
    const char *new_text;
    PhistepId instruction;
    PhistepId function;
} PhistepDebugEdit;

typedef enum {
    PHISTEP_LINK_COPIED,   /* the instruction `value` is a new copy of `other` */
    PHISTEP_LINK_REPLACED, /* uses of `value` went to `other`, or to `constant` */
} PhistepLinkKind;

/* What ties one value to another. Traces of format version 1 have none. */
typedef struct {
    const char *constant; /* or NULL */
    PhistepId value;
    PhistepId other;
    PhistepLinkKind kind;
} PhistepLink;

/* A sentence that is translated when it is read. */
typedef struct PhistepPhrase PhistepPhrase;

/* Plain UTF-8 text in the user's language; NULL for NULL. */
char *phistep_phrase_dup_text(const PhistepPhrase *phrase);

typedef struct {
    const char *type;
    const PhistepPhrase *content; /* "%sum", "resume function" */
    guint64 offset;
    guint64 size;
    guint64 alignment;
    PhistepId value; /* the value that it holds, if any */
} PhistepField;

/* The layout of a coroutine's frame. */
typedef struct {
    const char *name;
    const PhistepField *fields;
    guint n_fields;
} PhistepFrame;

/* One run of a pass over one function, loop, call-graph component or module. */
typedef struct PhistepPass {
    const char *name;   /* as in a pipeline */
    guint number;       /* from 1, in running order */
    guint first_step;   /* the number that its first step has, if it makes one */
    PhistepId function; /* 0 when it runs over more than one */

    const struct PhistepPass *parent; /* the pass that runs it; NULL if none, or not recorded */
    const char *parameters;           /* what stands in <> after its name; likewise */
} PhistepPass;

/* A rewrite: the edits that a person reads as one action. Without edits it explains a decision. */
typedef struct {
    guint number;       /* from 1, within the whole module */
    PhistepId function; /* the one that it is mainly about; its edits may reach others */
    const PhistepPass *pass;
    const char *rule; /* LLVM's function that made it, or the explained pass's rule */
    const PhistepPhrase *summary;
    const PhistepPhrase *why; /* NULL when unknown */
    const PhistepPhrase
        *point; /* why the insertion point is where it is, in a few words; or NULL */
    const PhistepEdit *edits;
    const PhistepDebugEdit *debug_edits;
    const PhistepId *subjects; /* instructions and blocks that the reason is about */
    guint n_edits;
    guint n_debug_edits;
    guint n_subjects;
    int field;                  /* the field of `frame` that it is about, or -1 */
    const PhistepFrame *frame;  /* or NULL */
    const char *const *stack;   /* LLVM's functions, innermost first; NULL-terminated */
    const char *const *remarks; /* optimisation remarks; NULL-terminated */
    const char *source_file;    /* from debug info, or NULL */
    guint source_line;
    guint n_links;
    const PhistepLink *links;
    const char *const *places; /* for each of `stack`, "file:line" or ""; NULL without debug info */
    gboolean rule_is_inferred; /* `rule` is not on the stack: it was inferred from what is */
    struct PhistepTrace *trace; /* the one that holds it */
    guint n_facts;
    const PhistepPhrase *const *facts; /* what analyses told the pass about the step's values */
    /* `rule` mostly calls other rules, and the one that acted may have been inlined into it. */
    gboolean rule_may_be_inlined;
} PhistepStep;

/* Where the rule stood in its own source, as "file:line"; NULL without debug info. */
const char *phistep_step_get_rule_place(const PhistepStep *step);

/* What a step means. Texts are plain UTF-8 in the user's language. */
typedef struct {
    char *title;    /* in the field's words where they are known; else the step's summary */
    char *reason;   /* why the rewrite is allowed and what it gains; NULL when unknown */
    char *pattern;  /* of an algebraic rewrite, as "x * 8 → x << 3"; else NULL */
    char *overview; /* of a huge step: its edits summed up, a line for each block; else NULL */
    char *entry;    /* the name of the catalogue's entry that gave the reason; else NULL */
    gboolean is_bookkeeping; /* lifetime markers, renames, attributes, clean-up of dead rows */
    /* For bookkeeping, the PhistepStep.number of the rewrite that it serves: the function's latest
     * in the same run of the pass. 0 if there is none. */
    guint serves;
    PhistepId phi; /* the PHI that the step places where definitions meet; else 0 */
    /* With `phi`, the PhistepIds of those definitions as they stand before the step: stores,
     * instructions or PHIs. Never NULL. */
    GArray *definitions;
} PhistepExplanation;

/* Works it out from the trace, which takes some microseconds when steps are asked for in order.
 * Never NULL. Any thread may call it. */
PhistepExplanation *phistep_step_explain(const PhistepStep *step);
void phistep_explanation_free(PhistepExplanation *explanation);

/* One line on what the pass of this name is for, in the user's language; NULL if unknown. */
const char *phistep_describe_pass(const char *name);

/* ---- Faults --------------------------------------------------------------------------------- */

typedef enum {
    PHISTEP_FAULT_MALFORMED,
    PHISTEP_FAULT_CYCLE,
    PHISTEP_FAULT_CRASH,
    PHISTEP_FAULT_TIMEOUT,
} PhistepFaultKind;

/* What a pass did wrong. It ends the trace. */
typedef struct {
    PhistepFaultKind kind;
    guint step;      /* within the whole module: the step to blame, else the last one made, or 0 */
    guint last_step; /* the end of a cycle's first lap; otherwise the same as step */
    const PhistepPass *pass; /* or NULL */
    PhistepId function;      /* or 0 */
    PhistepId row;           /* the offending instruction or block, or 0 */
    const char *rule;        /* or NULL */
    const char *message;     /* one or two sentences; for malformed IR, the rule that is broken */
    const char *details;     /* what LLVM itself said, or NULL */
    const char *const *stack;
    const char *const *places; /* as in a step */
    gboolean rule_is_inferred; /* likewise */
    gboolean rule_may_be_inlined;
} PhistepFault;

/* "malformed", "cycle", "crash" or "timeout". */
const char *phistep_fault_kind_to_string(PhistepFaultKind kind);

/* ---- Traces --------------------------------------------------------------------------------- */

typedef struct PhistepTrace PhistepTrace;

PhistepTrace *phistep_trace_ref(PhistepTrace *trace);
void phistep_trace_unref(PhistepTrace *trace);

const char *phistep_trace_get_input_name(PhistepTrace *trace);
const char *phistep_trace_get_llvm_version(PhistepTrace *trace);

/* The C or C++ file as it was compiled, in UTF-8; NULL for IR. A `source_file` that names this file
 * equals the input's name. */
const char *phistep_trace_get_source_text(PhistepTrace *trace);

/* The pipeline as it was asked for; "" without one. */
const char *phistep_trace_get_pipeline(PhistepTrace *trace);

/* The command of LLVM's own tools that does the same, quoted for a shell. NULL if there is none, as
 * for a pipeline with an explained pass. */
char *phistep_trace_dup_opt_command(PhistepTrace *trace);

/* Things the user should know, such as why nothing changed. NULL-terminated; use g_strfreev(). */
char **phistep_trace_dup_notes(PhistepTrace *trace);

/* NULL if no pass was at fault so far. */
const PhistepFault *phistep_trace_get_fault(PhistepTrace *trace);

/* Whether the pipeline ran to its end without a fault. With neither this nor a fault, the run is
 * still going or was cut short, and says nothing of the passes that remain. */
gboolean phistep_trace_is_complete(PhistepTrace *trace);

/* Whether the run ended early because of its request's `stop`. */
gboolean phistep_trace_is_stopped(PhistepTrace *trace);

/* The PhistepId of every function that has a body at some step, in order of appearance. */
GArray *phistep_trace_list_functions(PhistepTrace *trace);

/* The function's latest name, as phistep_row_dup_name() gives it; NULL for an unknown id. */
const char *phistep_trace_get_function_name(PhistepTrace *trace, PhistepId function);

/* The function with a body that has or had this name, mangled or not, with or without "@".
 * Returns 0 and sets `error` if there is none, or more than one. */
PhistepId phistep_trace_find_function(PhistepTrace *trace, const char *name, GError **error);

/* The source-language name of a function or global in the trace; NULL if it is not mangled. */
const char *phistep_trace_demangle(PhistepTrace *trace, const char *name);

/* A name or a sentence for people: each mangled name in it becomes a brief source name, without
 * parameters. Steps and faults are worded so already. NULL for NULL. */
char *phistep_trace_dup_readable(PhistepTrace *trace, const char *text);

/* Below, steps are numbered from 1 among those that concern `function`; 0 is the input. */
guint phistep_trace_count_steps(PhistepTrace *trace, PhistepId function);

/* NULL for step 0 and past the end. */
const PhistepStep *phistep_trace_get_step(PhistepTrace *trace, PhistepId function, guint step);

/* Converts a PhistepStep.number: the last step of `function` that is not later than it. */
guint phistep_trace_locate_step(PhistepTrace *trace, PhistepId function, guint number);

guint phistep_trace_count_passes(PhistepTrace *trace);

/* By PhistepPass.number; NULL if there is none. */
const PhistepPass *phistep_trace_get_pass(PhistepTrace *trace, guint number);

/* Something known about a step, or about a row after it. A saved trace keeps it. */
typedef struct {
    const char *key;           /* says what the values mean; pass over keys that you do not know */
    const char *const *values; /* UTF-8; NULL-terminated */
    guint step;                /* a PhistepStep.number; 0 for the input */
    PhistepId row;             /* or 0 */
} PhistepAnnotation;

/* Adds a copy. */
void phistep_trace_annotate(PhistepTrace *trace, const PhistepAnnotation *annotation);

/* The PhistepAnnotations of the step with this PhistepStep.number. */
GPtrArray *phistep_trace_list_annotations(PhistepTrace *trace, guint number);

/* ---- States: the IR after a step ------------------------------------------------------------ */

/* Functions hold blocks, and blocks hold instructions. A node is valid until the next seek. */
typedef struct PhistepNode PhistepNode;
struct PhistepNode {
    const PhistepRow *row;
    const char *debug_records; /* those above an instruction, one a line; or NULL */
    PhistepNode *parent;       /* NULL for a function or a global */
    PhistepNode *previous;
    PhistepNode *next;
    PhistepNode *first_child;
};

typedef struct PhistepState PhistepState;

/* One function, or PHISTEP_WHOLE_MODULE, at step 0. */
PhistepState *phistep_state_new(PhistepTrace *trace, PhistepId function);
void phistep_state_free(PhistepState *state);

/* Goes to just after `step` of the state's function, or to its last step if there are fewer.
 * Takes time in proportion to the edits in between. */
void phistep_state_seek(PhistepState *state, guint step);
guint phistep_state_get_step(const PhistepState *state);

/* NULL if it does not exist at this step. Arguments have no node. */
const PhistepNode *phistep_state_lookup(const PhistepState *state, PhistepId id);

/* The first function in module order, declarations included; NULL if there is none. */
const PhistepNode *phistep_state_get_functions(const PhistepState *state);

/* Appends a function's node in LLVM's syntax, from "define" to the closing brace. */
void phistep_function_print(const PhistepNode *function, GString *out);

typedef enum {
    PHISTEP_SSA_PHIS_FIRST,    /* PHIs stand together at the top of their block */
    PHISTEP_SSA_PAD_FIRST,     /* an exception pad is the first instruction after the PHIs */
    PHISTEP_SSA_TERMINATOR,    /* a block ends with a terminator, and has no other */
    PHISTEP_SSA_PHI_INPUTS,    /* a PHI has one input for each edge into its block */
    PHISTEP_SSA_DEFINED,       /* what is used exists in the function */
    PHISTEP_SSA_DOMINANCE,     /* a definition dominates its uses */
    PHISTEP_SSA_ENTRY_NO_EDGE, /* nothing branches to the entry block */
} PhistepSsaRule;

typedef struct {
    PhistepSsaRule rule;
    PhistepId row; /* the offending instruction, or an empty block */
    char *message; /* names the row and states the rule */
} PhistepViolation;

/* Every PhistepViolation of SSA form in `function` at this step. Halfway through a pass some are
 * normal. Types and attributes are left to LLVM's verifier, which runs after each pass. */
GArray *phistep_state_check(const PhistepState *state, PhistepId function);

/* ---- Finding steps -------------------------------------------------------------------------- */

/* Words that a step must all match. A plain word is sought in its pass, rule, summary and edited
 * rows; "%sum" and "@f" match only that name. A word can also name what to look at:
 *   value:%sum  block:loop  rule:foldGEP  pass:gvn  op:load  edit:erase  line:42  line:a.c:42
 *   function:main
 * One and the same edit must match the words for value, block, op and edit. */
typedef struct PhistepQuery PhistepQuery;

/* Any text is a query; the empty one matches every step. */
PhistepQuery *phistep_query_new(const char *text);
void phistep_query_free(PhistepQuery *query);
gboolean phistep_query_matches(const PhistepQuery *query, const PhistepStep *step);

typedef enum {
    PHISTEP_EVENT_INPUT, /* it is in the input */
    PHISTEP_EVENT_CREATED,
    PHISTEP_EVENT_COPIED, /* it was made as a copy of `other`, as by inlining or unrolling */
    PHISTEP_EVENT_CHANGED,
    PHISTEP_EVENT_MOVED,
    PHISTEP_EVENT_MENTIONED, /* a step's reason is about it */
    PHISTEP_EVENT_REPLACED,  /* its uses went to `other`, or to a constant if that is 0 */
    PHISTEP_EVENT_DELETED,
    PHISTEP_EVENT_BYPASSED, /* the instruction `other` stopped using it */
} PhistepEventKind;

/* One thing that happened to a value, or to a copy or an original of it. */
typedef struct {
    const PhistepStep *step; /* NULL for the input */
    const PhistepRow *row;   /* the value as it last stood; for an argument, its function */
    char *text;              /* a few words in the user's language: "replaced by %x" */
    char *name;              /* "%sum", or for a row without a result "the store in %loop" */
    PhistepId value;
    PhistepId function;
    PhistepId other;
    PhistepEventKind kind;
} PhistepEvent;

/* "input", "created", "copied" and so on. */
const char *phistep_event_kind_to_string(PhistepEventKind kind);

/* The PhistepId of each instruction, argument and block of `function` that ever had this name,
 * with or without "%", oldest first. */
GArray *phistep_trace_find_values(PhistepTrace *trace, PhistepId function, const char *name);

/* The PhistepEvents of an instruction, argument or block in order, with those of what it was copied
 * from and of its copies. Reads every step, so a window calls it on another thread. */
GArray *phistep_trace_get_history(PhistepTrace *trace, PhistepId value);

/* A sentence on whether the value of this history survives; NULL if it has no event. */
char *phistep_history_dup_fate(PhistepTrace *trace, const GArray *history, PhistepId value);

/* ---- Running passes ------------------------------------------------------------------------- */

/* The last step that is of interest. The run ends a few hundred steps later, or with the pass that
 * makes the step if that is sooner. A saved trace stops only with `only_function`. */
typedef struct {
    const char *function; /* the name of the one whose steps are counted; NULL for all */
    guint step;           /* 0 for the input */
    /* Calls or proofs will follow. The pass is then finished, and copies can answer them. */
    gboolean examines;
} PhistepStop;

/* Which steps stay in memory. With less than all, memory hardly grows with their number. Such a
 * trace still has its notes, names, passes, fault, `opt` command and count of the module's steps,
 * and nothing else may be asked of it. Where a fault takes more, the run goes on with a whole
 * trace, so use the one that each callback is given. phistep_run_async() keeps all. */
typedef enum {
    PHISTEP_KEEP_ALL,
    PHISTEP_KEEP_LATEST, /* a step can be read and explained until its callback returns */
    PHISTEP_KEEP_NONE,   /* steps may not be reported at all; for `save_path`, or for a verdict */
} PhistepKeep;

/* Zero is the default for every member. The library copies what it needs. */
typedef struct {
    const char *path;     /* IR as text or bitcode, C, C++, or a saved trace */
    GBytes *contents;     /* read in place of the file, which `path` then only names */
    const char *pipeline; /* what `opt -passes=` takes, or O1, O2, O3; NULL for no steps */
    const char *triple;   /* overrides the module's target */
    const char *const *llvm_options;   /* such as "-unroll-count=4"; NULL-terminated */
    const char *const *plugins;        /* paths of pass plugins; NULL-terminated */
    guint llvm_version;                /* a major version; 0 for the newest built */
    guint timeout;                     /* seconds that one pass may run; 0 for the default */
    gboolean ignore_optnone;           /* run passes on `optnone` functions too */
    const char *save_path;             /* also write the trace here; never over an input */
    const char *const *compiler_flags; /* for clang, when the input is C or C++; NULL-terminated */
    guint memory_limit;                /* MiB that LLVM may use; 0 for half of the machine's */
    gboolean keeps_result;             /* so that emitting the last step need not run it again */
    /* Options for LLVM that a file named, as in a RUN line. Only those that LLVM knows to be
     * harmless are taken, and a note names the rest. NULL-terminated. */
    const char *const *file_options;
    /* The name of the only function that will be looked at. A saved trace may then be read in part:
     * steps keep their numbers but may lack their edits to other functions, PHISTEP_WHOLE_MODULE
     * stands for this function, and the trace cannot be emitted or saved. */
    const char *only_function;
    const PhistepStop *stop; /* or NULL to run the whole pipeline; overrides `keeps_result` */
    /* Leaves copies of LLVM's process waiting, from which emitting, calling, proving and
     * reproducing go on. They end with the trace, or with this process. */
    gboolean keeps_copies;
    PhistepKeep keep; /* all, with `keeps_result`, `stop` or `keeps_copies` */
    /* With `only_function`: the others are verified only at the end, and in a large module they get
     * fewer and larger steps, which changes ids and the numbers of new metadata. The trace is then
     * only to be read; nothing can be emitted, called or proved from it. The run may have to be
     * made again in full, and later callbacks then get a new trace. It has no effect with a `pass`
     * or `step` callback, `keep`, `stop`, `save_path`, `keeps_result`, `keeps_copies` or
     * phistep_run_async(). */
    gboolean skims_others;
    gpointer reserved[3]; /* later members take their room from here */
} PhistepRequest;

#define PHISTEP_DEFAULT_TIMEOUT 60

/* With `keeps_result`, there is a copy at each power of two from this step on. */
#define PHISTEP_FIRST_COPY 2048

/* Frees the copies that no step from `first` to `last` would go on from. */
void phistep_trace_narrow_copies(PhistepTrace *trace, guint first, guint last);

/* All of standard input, for `contents`. Refuses more than the limit of 1 GiB. Blocks. */
GBytes *phistep_read_standard_input(GError **error);

typedef struct {
    const PhistepPass *pass; /* the latest to start, or NULL */
    guint n_steps;
    double fraction; /* an estimate, from 0 to 1 */
} PhistepProgress;

/* Any member may be NULL. The order is: `loaded`, once; `pass`, `step` and `progress` as the work
 * goes; `fault`, at most once; `finished`, always and last. The trace may already hold later steps
 * than the one being reported. */
typedef struct {
    void (*loaded)(PhistepTrace *trace, gpointer user_data); /* step 0 can be shown */
    void (*pass)(PhistepTrace *trace, const PhistepPass *pass, gpointer user_data);
    void (*step)(PhistepTrace *trace, const PhistepStep *step, gpointer user_data);
    void (*progress)(PhistepTrace *trace, const PhistepProgress *progress, gpointer user_data);
    void (*fault)(PhistepTrace *trace, const PhistepFault *fault, gpointer user_data);
    /* `trace` is NULL if the input was never loaded. With an error it holds the steps so far. */
    void (*finished)(PhistepTrace *trace, const GError *error, gpointer user_data);
} PhistepCallbacks;

/* Runs the request to its end, calling back on this thread. `callbacks` may be NULL.
 * Returns a new reference, or NULL with `error` set. */
PhistepTrace *phistep_run(const PhistepRequest *request, const PhistepCallbacks *callbacks,
                          gpointer user_data, GCancellable *cancellable, GError **error);

/* Returns at once, and calls back from the thread-default main context in short slices, so that a
 * window stays responsive. Once `cancellable` is cancelled, only `finished` is called. */
void phistep_run_async(const PhistepRequest *request, const PhistepCallbacks *callbacks,
                       gpointer user_data, GCancellable *cancellable);

/* The whole module after the step with this PhistepStep.number, as LLVM prints it. Runs the
 * pipeline again, and fails rather than give a module that differs from the trace. If the module is
 * not valid IR, `invalid` receives the verifier's reason, else NULL. Blocks. */
GBytes *phistep_trace_emit(PhistepTrace *trace, guint number, char **invalid,
                           GCancellable *cancellable, GError **error);

/* A `.ll` file of the module from just before the pass at fault, with a RUN line on which plain
 * `opt` fails the same way. Runs the pipeline again. Blocks. */
GBytes *phistep_trace_reproduce(PhistepTrace *trace, GCancellable *cancellable, GError **error);

/* Something that a pass declined to do, from LLVM's missed and analysis remarks. */
typedef struct {
    const PhistepPass *pass;
    guint step; /* the PhistepStep.number of the last step before it; 0 for the input */
    PhistepId function;
    PhistepId row; /* the instruction, or else the block, as of that step; or 0 */
    char *name;    /* LLVM's for this kind of remark, such as "CantReorderFPOps" */
    char *summary;
    char *source_file; /* or NULL */
    guint source_line;
} PhistepMissed;

/* The PhistepMissed of a trace that has ended, in order, for one function or PHISTEP_WHOLE_MODULE.
 * What a pass says again of the same row is listed once. The first call runs the pipeline again,
 * and blocks. */
GArray *phistep_trace_list_missed(PhistepTrace *trace, PhistepId function,
                                  GCancellable *cancellable, GError **error);

/* Writes the trace, as far as it is recorded, to a `.phitrace` file. Blocks. */
gboolean phistep_trace_save(PhistepTrace *trace, const char *path, GError **error);

/* The major versions, as guint, that `llvm_version` may be. Newest first. */
GArray *phistep_list_llvm_versions(void);

typedef struct {
    char *name;
    char *unit;        /* "module", "cgscc", "function" or "loop" */
    char *parameters;  /* what may follow in <>, or "" */
    char *description; /* what it is for, or "" */
} PhistepPassInfo;

/* The PhistepPassInfo of every pass, explained ones first. Reads only `llvm_version`. Blocks. */
GArray *phistep_list_passes(const PhistepRequest *request, GCancellable *cancellable,
                            GError **error);

/* ---- Running functions, and proving rewrites ------------------------------------------------ */

/* Zero is the default for every member but `function`. */
typedef struct {
    PhistepId function;
    guint step; /* a PhistepStep.number; 0 for the input */
    /* As in IR, with or without their types: "17", "i1 true", "poison". "fresh" is a pointer to
     * made-up memory. NULL-terminated. */
    const char *const *arguments;
    const char *recipe; /* a PhistepWitness's, in place of the arguments */
    guint most_walked;  /* rows of the function to log in the outcome's walk */
    gpointer reserved[4];
} PhistepCall;

typedef enum {
    PHISTEP_OUTCOME_RETURNED,
    PHISTEP_OUTCOME_UNDEFINED,
    PHISTEP_OUTCOME_LIMIT,
    PHISTEP_OUTCOME_UNSUPPORTED,
} PhistepOutcomeKind;

/* A row that the function executed. A block's PHIs come together, and take their inputs at once. */
typedef struct {
    PhistepId row;
    PhistepId from;     /* for a PHI, the block that control came from */
    PhistepId to;       /* for a terminator, the block that it went to */
    int poison_origin;  /* the entry that bore the poison which it got or was harmed by; else -1 */
    char *value;        /* with its type, as "i32 6"; NULL if it has none */
    char *poison_cause; /* why poison was born here; else NULL */
} PhistepWalkEntry;

typedef struct {
    PhistepOutcomeKind kind;
    gboolean has_exited; /* it ended the program; `value` is what it gave exit(), if anything */
    char *value;         /* what it returned, as "i32 6" or "void"; else NULL */
    char *output;        /* what it printed, made valid UTF-8 */
    char *reason;        /* why it did not return; else NULL */
    PhistepId row;       /* at which it ended, maybe in a callee; or 0 */
    GArray *walk;        /* of PhistepWalkEntry */
    gboolean walk_is_cut;
} PhistepOutcome;

void phistep_outcome_free(PhistepOutcome *outcome);

/* "returned", "undefined", "limit" or "unsupported". */
const char *phistep_outcome_kind_to_string(PhistepOutcomeKind kind);

/* Interprets a function as it is after a step. It calls nothing outside the module. Arguments that
 * do not suit it give PHISTEP_ERROR_FUNCTION. Runs the pipeline again. Blocks. */
PhistepOutcome *phistep_trace_call(PhistepTrace *trace, const PhistepCall *call,
                                   GCancellable *cancellable, GError **error);

typedef enum {
    PHISTEP_VERDICT_UNKNOWN,
    PHISTEP_VERDICT_PROVED,  /* for every input, with no bound on loops or sizes */
    PHISTEP_VERDICT_TESTED,  /* the two sides agreed on every input tried */
    PHISTEP_VERDICT_REFUTED, /* on the witness, the later side does what the earlier cannot */
} PhistepVerdict;

/* "unknown", "proved", "tested" or "refuted". */
const char *phistep_verdict_to_string(PhistepVerdict verdict);

typedef struct {
    char **arguments; /* with their types; NULL-terminated */
    char **memory;    /* what was read, as "i32 7 at fresh1+4"; NULL-terminated */
    char *before;     /* where the two runs differ, as "i32 32" */
    char *after;
    char *recipe;       /* for PhistepCall: repeats the whole input, memory included */
    guint earlier_step; /* the two runs were after these steps */
    guint later_step;
} PhistepWitness;

typedef struct {
    guint step;       /* a PhistepStep.number; 0 for a pair of functions */
    guint first_step; /* the function's steps in this range were judged together */
    guint last_step;
    PhistepId function;
    PhistepVerdict verdict;
    guint n_inputs;          /* on which both sides were run to their end */
    char *reason;            /* what stood in the way, or for a refutation the witness in words */
    PhistepWitness *witness; /* of a refutation; else NULL */
} PhistepJudgement;

PhistepJudgement *phistep_judgement_copy(const PhistepJudgement *judgement);
void phistep_judgement_free(PhistepJudgement *judgement);

/* Zero is the default for every member: all steps, however long that takes. */
typedef struct {
    PhistepId function; /* only the steps that concern it */
    /* Judges no steps, but whether this function of the input may replace `function`. */
    PhistepId replacement;
    guint first_step; /* PhistepStep.numbers */
    guint last_step;
    /* In units of work, so that verdicts repeat. It is spent in order from `first_step`, or else
     * spread over the steps until one is refuted. Steps that it does not reach get no verdict. */
    guint64 budget;
    gpointer reserved[4];
} PhistepProof;

/* The budget of `phistep-cli check`: a second or two. */
#define PHISTEP_CHECK_BUDGET 10000000

/* The judgement lives only for the call. */
typedef void (*PhistepJudgementFunc)(PhistepTrace *trace, const PhistepJudgement *judgement,
                                     gpointer user_data);

/* Judges the steps of a trace that has ended, and calls back on this thread once for each, pass by
 * pass and in order. Runs the pipeline again. Blocks. */
gboolean phistep_trace_prove(PhistepTrace *trace, const PhistepProof *proof,
                             PhistepJudgementFunc callback, gpointer user_data,
                             GCancellable *cancellable, GError **error);

/* ---- Reproducers ---------------------------------------------------------------------------- */

/* Zero is the default for every member. */
typedef struct {
    guint step;       /* a PhistepStep.number; 0 for the trace's fault */
    gboolean reduces; /* shrinks the module with llvm-reduce, which can take minutes */
    /* Called on the same thread while it shrinks, with the size of the smallest module so far. */
    void (*progress)(guint n_tries, guint n_lines, gpointer user_data);
    gpointer user_data;
    gpointer reserved[4];
} PhistepReproduction;

/* Like phistep_trace_reproduce(), for a step too: its pass makes the same rewrite in the file. If
 * the step is refuted, the file keeps the wrong code, and has the witness, @src and @tgt. Blocks.
 */
GBytes *phistep_trace_make_reproducer(PhistepTrace *trace, const PhistepReproduction *reproduction,
                                      GCancellable *cancellable, GError **error);

/* ---- Comparing two runs --------------------------------------------------------------------- */

/* Indexes each array of two below. */
typedef enum { PHISTEP_LEFT, PHISTEP_RIGHT } PhistepSide;

/* Two traces that have ended, with their functions paired. It belongs to one thread at a time. */
typedef struct PhistepAlignment PhistepAlignment;

/* Reads every step, and keeps a reference to each trace. */
PhistepAlignment *phistep_alignment_new(PhistepTrace *left, PhistepTrace *right);
void phistep_alignment_free(PhistepAlignment *alignment);

/* The other side's function for one of `side`; 0 if it has none. */
PhistepId phistep_alignment_find_counterpart(PhistepAlignment *alignment, PhistepSide side,
                                             PhistepId function);

/* A place where the runs part. With neither step, it is the inputs that differ. */
typedef struct {
    const PhistepStep *steps[2];  /* NULL for a side that made no rewrite there */
    const PhistepPass *passes[2]; /* NULL for a side that did not run the pass there */
    guint numbers[2];       /* PhistepStep.numbers: of the step, else of the last one before */
    PhistepId functions[2]; /* may be a callee of the function that differs */
    guint n_rows;           /* the rows of the results that differ because of it */
} PhistepParting;

/* A function whose results differ in more than names and the order of independent rows. */
typedef struct {
    PhistepId functions[2]; /* 0 for a side that never had it */
    guint n_rows[2];        /* of each result; 0 for one that lacks the function */
    guint n_differing;
    guint n_only_in_detail; /* those of them that differ only in flags, attributes or order */
    GArray *partings;       /* PhistepPartings that last: the main one, then the rest by age */
    char **lone_rules[2];   /* rules that fired in it on this side alone; NULL-terminated */
} PhistepDifference;

/* The PhistepDifferences of one function of `side`, or of PHISTEP_WHOLE_MODULE, largest first. They
 * point into the traces. Takes up to about as long as running the passes. */
GPtrArray *phistep_alignment_list_differences(PhistepAlignment *alignment, PhistepSide side,
                                              PhistepId function, GCancellable *cancellable,
                                              GError **error);

typedef struct {
    const PhistepStep *steps[2]; /* one is NULL if the other has no counterpart */
} PhistepStepPair;

/* PhistepStepPairs that hold each step of a function of `side`, and of its counterpart, in order.
 */
GArray *phistep_alignment_pair_steps(PhistepAlignment *alignment, PhistepSide side,
                                     PhistepId function);

/* Where the other side stands when `side` is after this PhistepStep.number, as such a number. The
 * two end together. */
guint phistep_step_pairs_locate(const GArray *pairs, PhistepSide side, guint number);

#pragma GCC visibility pop

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PhistepTrace, phistep_trace_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PhistepState, phistep_state_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PhistepExplanation, phistep_explanation_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PhistepAlignment, phistep_alignment_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PhistepQuery, phistep_query_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PhistepOutcome, phistep_outcome_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PhistepJudgement, phistep_judgement_free)

G_END_DECLS
