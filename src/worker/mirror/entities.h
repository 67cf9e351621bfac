/* The recorder's mirror of the module: an entity for each of LLVM's objects that has a row, holding
 * what the trace last said of it. An entity that may be out of date is stale. The mirror does not
 * know what the objects are; it asks their Dialect. */
#pragma once

#include "trace/encoder.h"

#include <stdbool.h>

/* It has a name and an id, but no row of its own. */
enum { LEVEL_ARGUMENT = PHISTEP_LEVEL_GLOBAL + 1 };

typedef enum {
    STALE_MAYBE = 1 << 0, /* compare its fingerprint */
    STALE_TEXT = 1 << 1,  /* print it again, whatever the fingerprint says */
    STALE_PLACE = 1 << 2, /* it was inserted, moved or removed */
} Staleness;

typedef struct Entity Entity;
typedef struct Changes Changes;

/* All that the mirror and the steps need of one kind of IR. */
typedef struct {
    Entity *(*entity_of)(gpointer object); /* makes one if need be */

    /* LLVM's own tree. The parent of a function or a global is the module. */
    gpointer (*parent)(const Entity *entity);
    gpointer (*first_child)(const Entity *parent);
    gpointer (*previous)(gpointer object, PhistepLevel level);
    gpointer (*next)(gpointer object, PhistepLevel level);

    /* Changes whenever the object's row would. */
    guint64 (*fingerprint)(gpointer object);
    /* Optional. The same for all of a block's rows and their order, in one go. */
    guint64 (*fingerprint_rows)(gpointer block, guint *n_rows);
    /* Scans pass over the fingerprints of blocks unless this is set. */
    bool renames_blocks_unseen;
    /* LLVM has begun to take this instruction or global apart, in order to destroy it. */
    gboolean (*is_dismantled)(const Entity *entity);
    /* LLVM is halfway through changing it, as when a block has lost its terminator. */
    gboolean (*is_half_changed)(const Entity *entity);
    guint (*count_edges)(gpointer terminator, gpointer target);
    /* Marks the other rows in which a stale entity's change may show. */
    void (*spread_staleness)(Entity *entity);

    /* Numbers a new entity if it has no name. */
    void (*give_label)(Entity *entity);
    /* These results are valid until the next call. */
    const PhistepRow *(*render_row)(Entity *entity);
    const char *(*render_debug_records)(gpointer instruction);
    guint64 (*hash_debug_records)(gpointer instruction); /* 0 without any */

    PhistepRole (*role_of)(gpointer new_instruction);
    /* One line that says what the open step did. */
    Phrase (*title)(const Changes *changes);
    /* Optional. Follows that, to fill in more of the step and to send links. */
    void (*explain)(const Changes *changes, EncodedStep *step);

    /* Ends the run with a fault if the function is invalid. */
    void (*verify)(Entity *function);
} Dialect;

/* See scan.h. */
typedef struct {
    gsize scans;        /* in instructions */
    gssize while_fresh; /* what may yet be scanned before the input counts as large */
    gssize edits_owed;  /* see open-step.c */
} Budget;

/* What only a function has. */
typedef struct {
    guint largest_size;
    guint n_passes;        /* that have run on it */
    guint edited_in;       /* see changes_take_edited_functions() */
    guint debug_edited_in; /* likewise */
    guint reached_in;      /* the latest stage of the pipeline that ran on it */
    bool has_budget;
    Budget budget;
} Tally;

struct Entity {
    gpointer object; /* NULL once it is destroyed */
    guint64 fingerprint;
    Entity *parent; /* where the trace has it */
    Entity *previous;
    Entity *next;
    Entity *first_child;
    guint8 level;
    guint8 stale;
    guint8 spread : 3;    /* the staleness that has been passed on to other rows */
    bool is_recorded : 1; /* it exists in the trace's present state */
    bool is_terminator : 1;
    bool got_poison : 1;      /* by a replacement, and so not in order to be destroyed */
    bool is_leaving : 1;      /* the step being collected erases it */
    bool is_deferred : 1;     /* its change belongs to a later step than the one being collected */
    bool is_condemned : 1;    /* LLVM has queued it for destruction; the trace counts it as gone */
    bool is_dismantled : 1;   /* see Dialect; the trace counts it as gone */
    bool is_final : 1;        /* LLVM has let go of its object, and its row stays as it is */
    bool is_unscanned : 1;    /* a scan for changes in place was put off */
    bool is_unverified : 1;   /* verifying this function was put off */
    bool is_wanted : 1;       /* it may be the function that the user will look at */
    PhistepId id;             /* use entity_id() */
    guint64 rows_fingerprint; /* of a block that a scan found the mirror to match; else 0 */
    const Dialect *dialect;
    char *text;
    PhistepId *mentions; /* those that its row names; 0 ends them */
    guint64 records_hash;
    guint acted_in;   /* the latest step that created, replaced, moved or changed it */
    guint freed_in;   /* the latest step that erased its last user */
    PhistepId origin; /* what it is a copy of, until the trace has been told */
    guint size;       /* of a function */

    /* The dialect's own. */
    guint hole;
    guint inserted_in; /* the step that first showed it */
    char *label;
    gconstpointer type;    /* as last seen; NULL before that */
    PhistepId numbered_in; /* the function whose numbering gave the label; else 0 */
    guint next_number;     /* of a function */

    Tally *tally; /* of a function */
};

/* The parents of all functions and of all globals. The object of both is the module. */
extern Entity function_root;
extern Entity global_root;

/* In the order that they became stale. */
extern GPtrArray *stale_entities;

void entities_init(const Dialect *dialect, gpointer module);

Entity *entity_new(const Dialect *dialect, gpointer object, guint level);
PhistepId entity_id(Entity *entity);

/* The function in which the trace has it; itself for a function; NULL for a global. */
Entity *entity_function(Entity *entity);

PhistepLevel entity_child_level(const Entity *parent);

/* It is still in LLVM's tree, but only to be destroyed. */
static inline gboolean entity_is_hidden(const Entity *entity)
{
    return entity->is_condemned || entity->is_dismantled;
}

/* Where the object really is. NULL if it is detached or hidden, or is within something that is. */
Entity *entity_real_parent(const Entity *entity);

/* Its real neighbours and first child, passing over what is hidden. */
Entity *entity_real_previous(const Entity *entity);
Entity *entity_real_next(const Entity *entity);
Entity *entity_real_first_child(const Entity *parent);

void entity_link(Entity *entity, Entity *parent, Entity *previous);
void entity_unlink(Entity *entity);

void entity_mark(Entity *entity, Staleness staleness);

void entity_condemn(Entity *entity);

/* Shows again the functions that were condemned and have survived. */
void entities_pardon(void);

/* Leaves only the deferred entities stale, and frees those of destroyed objects. */
void entities_settle(void);
