/* Runs a function of the program at its present step. Nothing outside the worker is touched. */
#pragma once

#include "worker/meaning/semantics/semantics.h"

/* All that a function is given besides its arguments: what memory holds, and what outside calls
 * return. Memory is made up from the seed when it is first read, to suit the type that reads it,
 * and then stays. So two runs in one world have the same input. */
typedef struct World World;

/* Made-up integers are often taken from `favourites`, which is copied. With `starts_program`,
 * variables hold their initializers; else only constants do, and those of local linkage. */
World *world_new(guint64 seed, bool starts_program, const guint64 *favourites, guint n_favourites);

/* Counts what is left in variables of local linkage as a result. That is right unless a pass has
 * looked at the whole module. */
void world_watch_local_variables(World *world);

/* Also frees its runs, and the wide terms made since world_new(). One world exists at a time. */
void world_free(World *world);

/* Makes up a value, which keeps the promises where that is easy; they may be NULL. A pointer is
 * mostly to a fresh object, and at times null or into an earlier one. The world owns the result. */
Lane *world_make_up(World *world, const Type *type, const Promises *promises);

/* Reads a value as in IR, with or without its type. NULL with LLVM's complaint if it is none.
 * `fresh` stands for a pointer to made-up memory. The world owns the result. */
Lane *world_parse(World *world, const char *text, const Type *type, char **error);

/* As in IR, with its type. A pointer is named for its object. */
char *world_print(World *world, const Type *type, const Lane *value);

/* The made-up memory that was read, as lines such as "i32 7 at fresh1+4", and what an outside call
 * did out of the ordinary. */
GStrv world_describe_memory(World *world);

typedef enum {
    OUTCOME_RETURNED,
    OUTCOME_UNDEFINED,
    OUTCOME_LIMIT,
    OUTCOME_UNSUPPORTED,
    OUTCOME_EXITED, /* by exit(), abort(), a trap or an outside call that does not return */
    OUTCOME_THROWN,
} Outcome;

typedef struct {
    const Node *function;
    const Lane *const *arguments;
    guint64 fuel;      /* rows to execute, callees' too */
    guint64 choices;   /* 0 chooses zeros, 1 ones, and any other seeds random choices */
    guint most_walked; /* rows of the function itself to log in `walk` */
} RunRequest;

/* The bytes that an argument of an outside call points to. */
typedef struct {
    bool is_open; /* the callee may read them */
    bool is_zeroed;
    guint64 offset;
    guint size;
    gconstpointer cells; /* NULL if the run has touched none */
} Sight;

/* An outside call, or a volatile access. */
typedef struct {
    const char *name;
    guint n_arguments;
    const Type **types;
    Lane **arguments;
    Sight *sights; /* NULL, or one for each argument */
} RunEvent;

/* What the calls of one outside function say of it at their sites, as hashes. A made-up callee
 * keeps to that, so it would do more for a run whose calls say less. */
typedef struct {
    guint64 first;
    guint64 all; /* in their order */
    bool is_mixed;
} Restraint;

/* A row that the outermost call executed. A block's PHIs come together, each with `from`. */
typedef struct {
    const Node *node;
    const Node *from;         /* for a PHI, the block that control came from */
    const Node *to;           /* for a terminator, the block that it went to */
    const Lane *value;        /* NULL if it has none */
    const char *poison_cause; /* why poison was born here; else NULL */
    int poison_origin; /* the entry that bore the poison which it got or was harmed by; else -1 */
} WalkEntry;

typedef struct {
    Outcome outcome;
    const char *reason;  /* a translatable sentence; for OUTCOME_UNSUPPORTED, a noun phrase */
    const Node *culprit; /* the row at which it ended */
    const Type *type;
    const Lane *value; /* what was returned, or given to exit(); else NULL */
    GString *output;
    GArray *events;         /* of RunEvent */
    GHashTable *restraints; /* by name */
    GArray *walk;           /* of WalkEntry */
    bool walk_is_cut;
    guint64 fuel_used;
    guint n_choices;
    /* Other choices might have led along another path, or to undefined behaviour. Values carry
     * their own taint. */
    bool path_is_chosen;
    /* An Annotation that was ignored, or an outside function whose meaning LLVM knows, by which the
     * run might really be undefined or different; else NULL. */
    const char *doubt;
    struct Memory *memory;
} Run;

/* The world owns the result. */
const Run *run_function(World *world, const RunRequest *request);

typedef enum {
    RUNS_AGREE,      /* the later run did what the earlier one allows */
    RUNS_VACUOUS,    /* the earlier one is undefined, which allows anything */
    RUNS_DIFFER,     /* no choice of the earlier side explains what the later one did */
    RUNS_MAY_DIFFER, /* they differ, but a choice or a doubt may explain it */
    RUNS_UNFINISHED, /* one met a limit, or something unsupported */
} Agreement;

/* Compares outcomes, results, output, events and the memory that the caller can see. For the two
 * kinds of difference, it describes each side, as in "i32 32" or "i8 1 at fresh1+4". */
Agreement runs_compare(World *world, const Run *earlier, const Run *later, char **before,
                       char **after);

/* "i32 6", "void", "undefined behaviour (…)" and so on. */
char *run_describe(World *world, const Run *run);
