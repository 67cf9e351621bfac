/* The module at any step, decoded for running and proving. It is exactly what the trace shows, so
 * halfway through a pass it may be invalid. Call program_capture() before the input is sent, and
 * the rest only once no pass will run again: they allocate, which could change what LLVM does. */
#pragma once

#include "trace/encoder.h"
#include "worker/bridge/describe.h"
#include "worker/meaning/program/types.h"
#include "worker/meaning/semantics/term.h"

typedef enum {
    OP_UNKNOWN, /* see `unsupported` */
#define OP(name, text) OP_##name,
#include "worker/meaning/program/ops.def"
#undef OP
    /* Constants. An expression has the op of its instruction. */
    OP_NUMBER, /* an integer or a float, or a vector with that in each lane */
    OP_ZERO,
    OP_UNDEF,
    OP_POISON,
    OP_DATA,          /* an array or vector, as `bytes` */
    OP_AGGREGATE,     /* of its operands */
    OP_BLOCK_ADDRESS, /* of its operand */
    /* Other nodes. */
    OP_ARGUMENT,
    OP_BLOCK,
    OP_FUNCTION,
    OP_VARIABLE, /* its operand, if any, is the initializer */
    OP_ALIAS,    /* of its operand */
} Op;

/* What attributes or metadata say of a value. */
typedef struct {
    bool noundef;
    bool nonnull;
    guint nofpclass;
    guint64 alignment; /* 0 for none, as for the next two */
    guint64 dereferenceable;
    guint64 dereferenceable_or_null;
    guint n_ranges;
    const Term *ranges; /* pairs of a first value and an end; the value lies in one of them */
    const Type *byval;
    /* The semantics leave these out, so they are also Annotations. */
    bool is_returned;
    bool noalias;
    bool no_reads;
    bool no_writes;
    bool is_dead_on_return;
} Promises;

enum { PLACE_WHOLE = -2, PLACE_RESULT = -1 }; /* from 0 on, an argument */

/* What an Annotation may do to a row. All but the first only allow more, so they may be dropped. */
typedef enum {
    BEARING_UNKNOWN,
    BEARING_RESTRICTS, /* it can make the row undefined */
    BEARING_LOCATION,  /* likewise, by which bytes are accessed, as !tbaa does */
    BEARING_SCOPE,     /* likewise, and by when, as !noalias does */
    BEARING_EFFECTS,   /* likewise, by what a call does besides giving its result */
    BEARING_ROUNDING,  /* reassoc, arcp, contract or afn; `identity` says which, from 0 to 3 */
} Bearing;

/* Something that bears on a row's meaning and that the semantics leave out, such as !tbaa, noalias,
 * volatile or a calling convention. Mere hints, such as !prof and `cold`, are not listed. */
typedef struct {
    const char *name; /* interned: "noalias", "!tbaa", "volatile" */
    int place;
    guint64 identity; /* equal for equal content */
    Bearing bearing;
} Annotation;

typedef struct Node Node;

/* One version of a row, or a constant. It never changes, and is never freed. */
typedef struct {
    Op op;
    Flags flags;
    const Type *type;
    const char *unsupported; /* why it cannot be evaluated; else NULL */
    /* A call's are its arguments and then the callee; an intrinsic's, its arguments; a br's or a
     * switch's, the condition if any and then the values of the cases; a function's, its
     * arguments. None is NULL. */
    guint n_operands;
    Node **operands;
    /* A PHI's incoming blocks, or the successors: true before false, the default before the cases,
     * the normal one before the handler. */
    guint n_blocks;
    Node **blocks;

    /* LLVMIntPredicate, LLVMRealPredicate, LLVMAtomicRMWBinOp, an argument's position, whether a
     * landing pad cleans up, or a hash of how a function or a global is linked. */
    guint predicate;
    guint64 alignment;
    /* What a GEP indexes, an alloca or a variable holds, or a function returns. */
    const Type *inner_type;
    LLVMTypeRef signature; /* of a function or a call */
    guint calling_convention;
    guint n_indices;
    const int *indices; /* of an aggregate's member, or a shuffle's mask with -1 for poison */
    Term number;
    const guint8 *bytes;
    const char *name; /* of a function or a global, without the @ */

    /* Of a call, a load or a function. NULL for none. A call has only its own. */
    const Promises *result_promises;
    const Promises **argument_promises; /* NULL, or one for each operand */
    guint n_annotations;
    const Annotation *annotations;
    guint32 alias_tag; /* a hash of !tbaa and the alias scopes; 0 without any */
} Row;

/* Of an argument. Never NULL, though the row may be. */
static inline const Promises *promises_of_argument(const Row *row, guint index)
{
    static const Promises none;

    return row && row->argument_promises && index < row->n_operands && row->argument_promises[index]
               ? row->argument_promises[index]
               : &none;
}

/* The row may be NULL. */
bool row_is_annotated(const Row *row, const char *name);

/* What keeps its identity from step to step. Equal constants are one node. */
struct Node {
    PhistepId id;   /* the trace's; 0 for a constant */
    const Row *row; /* at the present step; else its nearest version, or one that is unsupported */
    bool is_constant; /* not so a function or a global */
    bool is_present;  /* always so for a constant and an argument */
    /* An instruction's parent is its block; a block's and an argument's, the function. */
    Node *parent;
    Node *previous;
    Node *next;
    Node *first_child;
    guint edition; /* of a function: changes whenever seeking edits it */
    gpointer user; /* the prover's */

    /* The interpreter's. */
    guint slot;
    guint prepared_edition;
    gpointer cache;
};

/* One edit of a step. A row that migrates to another function is erased and inserted. */
typedef struct {
    PhistepAction action;
    Node *node;
    Node *function;    /* that it is in, or is; NULL for a global */
    const Row *before; /* NULL for an insertion */
    const Row *after;  /* NULL for an erasure */
    Node *old_parent;
    Node *old_previous;
    Node *new_parent;
    Node *new_previous;
} ProgramEdit;

void program_capture(void);

guint program_count_steps(void);

/* Goes to the state after a step; 0 is the input. It takes time for each edit on the way. */
void program_seek(guint step);
guint program_step(void);

/* Valid for ever. This may seek, and then seeks back. */
const ProgramEdit *program_edits(guint step, guint *n_edits);

/* Their children are the functions and the globals. */
extern Node program_functions;
extern Node program_globals;

Node *program_node(PhistepId id);              /* NULL if no step so far has mentioned it */
Node *program_find_function(const char *name); /* at the present step, or NULL */
Node *program_find_global(const char *name);   /* a variable or a function */

/* Why the row cannot be evaluated at the present step, or NULL: it is unsupported, or an operand
 * is gone or has the wrong type. Ask before meaning_compute(). */
const char *program_find_problem(const Node *instruction);

/* Decodes a constant of the module's context. */
Node *program_constant(LLVMValueRef constant);

/* The constant with which a GEP picks a member of a struct. */
guint64 row_member_index(const Row *index);

const char *op_name(Op op);
