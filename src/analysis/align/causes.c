#include "analysis/align/causes.h"

#include "analysis/align/effects.h"
#include "analysis/align/match.h"
#include "trace/trace.h"

enum {
    MOST_DEPTH = 100,
    MOST_SMALL_EFFECTS = 12,
    /* A match reads the whole function. Each edit pays for this many rows of that. */
    ROWS_FOR_AN_EDIT = 8,
    FREE_MATCHES = 8,
    SHAPE_WEIGHT = 4, /* of a row that differs in shape, where one that differs in detail has 1 */
};

typedef enum {
    STRENGTH_INPUT, /* the inputs differ */
    STRENGTH_MINOR, /* see Deed */
    STRENGTH_FULL,
} Strength;

typedef struct {
    PhistepParting parting;
    Strength strength;
    gboolean adds_block;
    gboolean is_of_other_input; /* its function was not the same to begin with */
} Cause;

/* The replay of one function. Its tables hold Causes by identity. */
typedef struct {
    Tracer *tracer;
    Body bodies[2];
    Effects effects;
    GHashTable *causes;   /* why a row differs, or may */
    GHashTable *nearby;   /* why one of its users does */
    GHashTable *subjects; /* the new cause in this visit that is mainly about it */
    GHashTable *lone_rules[2];
    GPtrArray *living; /* the causes of the last match and those since, each once, oldest first */
    GHashTable *ranks; /* by cause: when it came into this function, from 1 */
    const VisitPair *visit;
    gboolean has_same_input;
    guint64 next_identity;
    gint64 credit;
} Replay;

static Cause *explain_function(Tracer *tracer, const Course *left, const guint ends[2],
                               PhistepDifference *difference);

static Cause *look_up(GHashTable *table, const Item *item)
{
    return item ? g_hash_table_lookup(table, GSIZE_TO_POINTER(item->identity)) : NULL;
}

static guint get_rank(const Replay *replay, const Cause *cause)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(replay->ranks, cause));
}

/* The stronger, or else the older. Either may be NULL. */
static Cause *prefer(const Replay *replay, Cause *first, Cause *second)
{
    if (!first || !second || first == second)
        return first ?: second;
    if (first->strength != second->strength)
        return first->strength > second->strength ? first : second;
    return get_rank(replay, first) < get_rank(replay, second) ? first : second;
}

static void mark(GHashTable *table, const Item *item, Cause *cause)
{
    const Cause *old = look_up(table, item);

    if (item->identity && (!old || old->strength < cause->strength))
        g_hash_table_insert(table, GSIZE_TO_POINTER(item->identity), cause);
}

static Cause *admit(Replay *replay, Cause *cause)
{
    gboolean is_new = !get_rank(replay, cause);

    replay->has_same_input &= !cause->is_of_other_input;
    if (is_new)
        g_hash_table_insert(replay->ranks, cause,
                            GUINT_TO_POINTER(g_hash_table_size(replay->ranks) + 1));
    if (is_new || !g_ptr_array_find(replay->living, cause, NULL))
        g_ptr_array_add(replay->living, cause);
    return cause;
}

/* ---- New causes ---- */

static guint get_number(const Course *course, guint position)
{
    return position ? ((const PhistepStep *)course->steps->pdata[position - 1])->number : 0;
}

static void place_step(Cause *cause, guint side, const PhistepStep *step)
{
    cause->parting.steps[side] = step;
    cause->parting.numbers[side] = step->number;
}

/* The other side stands after its last step that both have made, of those that came before. */
static guint find_other_position(const Replay *replay, guint side, const Deed *deed)
{
    const GArray *others = replay->effects.deeds[!side];
    guint n_common = 0;
    guint number = get_number(replay->bodies[!side].course, replay->visit->sides[!side].first);

    for (const Deed *earlier = (Deed *)replay->effects.deeds[side]->data; earlier < deed; earlier++)
        n_common += !earlier->is_lone;
    for (guint i = 0; n_common > 0 && i < others->len; i++) {
        n_common -= !g_array_index(others, Deed, i).is_lone;
        number = g_array_index(others, Deed, i).step->number;
    }
    return number;
}

/* Without a deed, the cause is the input. */
static Cause *add_cause(Replay *replay, guint side, const Deed *deed)
{
    Cause *cause = arena_new(&replay->tracer->causes, Cause, 1);

    for (guint i = 0; i < 2; i++) {
        cause->parting.functions[i] = replay->bodies[i].course->function;
        cause->parting.passes[i] = deed ? replay->visit->sides[i].pass : NULL;
    }
    cause->is_of_other_input = !replay->has_same_input;
    if (deed) {
        cause->strength = deed->is_minor ? STRENGTH_MINOR : STRENGTH_FULL;
        cause->parting.numbers[!side] = find_other_position(replay, side, deed);
        place_step(cause, side, deed->step);
    }
    return admit(replay, cause);
}

/* ---- What a step follows from ---- */

typedef struct {
    guint side;
    const Deed *deed;
    const Effect *first;
    const Effect *end;
} Act;

/* A user that merely gets the replacement of what is erased says nothing of why. */
static gboolean is_subject(const Act *act, const Effect *effect)
{
    return effect->old.row && (effect->action != PHISTEP_ACTION_CHANGE || !act->deed->erases);
}

static Cause *find_among_operands(const Replay *replay, const Operand *operands, guint n_operands)
{
    Cause *found = NULL;

    for (guint i = 0; i < n_operands; i++)
        found = prefer(replay, found, look_up(replay->causes, operands[i].item));
    return found;
}

/* Whether all that differs must go back to something that one side did. */
static gboolean starts_alike(const Replay *replay)
{
    return replay->tracer->is_same_llvm && replay->has_same_input;
}

/* A large step meets some row that differs by chance. It follows from the difference only if that
 * is most of what it works on, or is in the control flow. Where the runs differ from the start, to
 * unroll, inline or vectorize on one side alone is always news. */
static Cause *find_cause_at_hand(const Replay *replay, const Act *act)
{
    Cause *found = NULL;
    gboolean is_in_flow = FALSE;
    int balance = 0;
    int growth = 0;

    for (const Effect *effect = act->first; effect < act->end; effect++) {
        const Item *item = effect->item;
        Cause *cause = NULL;

        if (!effect->old.row) {
            cause = find_among_operands(replay, effect->operands, effect->n_operands);
        } else if (is_subject(act, effect) || item->row->flags & PHISTEP_ROW_TERMINATOR) {
            cause = prefer(replay, look_up(replay->causes, item), look_up(replay->nearby, item));
            is_in_flow |= cause && cause->strength == STRENGTH_FULL &&
                          (item_is_block(item) || item->row->flags & PHISTEP_ROW_TERMINATOR);
            balance += cause ? 1 : -1;
            cause =
                prefer(replay, cause,
                       find_among_operands(replay, effect->old.operands, effect->old.n_operands));
        }
        found = prefer(replay, found, cause);
        growth += !effect->old.row - (effect->action == PHISTEP_ACTION_ERASE);
    }
    if (act->end - act->first <= MOST_SMALL_EFFECTS || act->deed->is_shared)
        return found;
    return (is_in_flow || balance >= 0) && (growth <= 0 || starts_alike(replay)) ? found : NULL;
}

static gboolean copies(const PhistepStep *step)
{
    for (guint i = 0; i < step->n_links; i++) {
        if (step->links[i].kind == PHISTEP_LINK_COPIED)
            return TRUE;
    }
    return FALSE;
}

static guint count_steps_before(const Course *course, const PhistepPass *pass)
{
    guint position = course->steps->len;

    while (position > 0 && get_number(course, position) >= pass->first_step)
        position--;
    return position;
}

/* Why the callee differed when this visit began. */
static Cause *explain_callee(const Replay *replay, const Course *left)
{
    Tracer *tracer = replay->tracer;
    guint ends[] = {count_steps_before(left, replay->visit->sides[0].pass),
                    count_steps_before(left->counterpart, replay->visit->sides[1].pass)};
    gpointer key = GSIZE_TO_POINTER(
        ir_hash_mix(ir_hash_mix(GPOINTER_TO_SIZE(left) + ((guint64)ends[0] << 32)) + ends[1]));
    gpointer cause = NULL;

    if (g_hash_table_lookup_extended(tracer->callees, key, NULL, &cause) ||
        tracer->depth == MOST_DEPTH)
        return cause;
    g_hash_table_insert(tracer->callees, key, NULL); /* for functions that call each other */
    tracer->depth++;
    cause = explain_function(tracer, left, ends, NULL);
    tracer->depth--;
    g_hash_table_insert(tracer->callees, key, cause);
    return cause;
}

static Cause *find_cause_in_callees(Replay *replay, const Act *act)
{
    const Course *own = replay->bodies[act->side].course;

    if (!replay->visit->sides[!act->side].pass)
        return NULL;
    for (const Effect *effect = act->first; effect < act->end; effect++) {
        for (guint i = 0; is_subject(act, effect) && i < effect->old.n_operands; i++) {
            const Course *callee = run_find_course(own->run, effect->old.row->refs[i].id);
            Cause *cause = callee && callee != own
                               ? explain_callee(replay, act->side ? callee->counterpart : callee)
                               : NULL;
            if (cause)
                return admit(replay, cause);
        }
    }
    return NULL;
}

/* One pass of one LLVM does the same to the same function. If it does not, an earlier difference
 * is why, however far from it the step is. */
static gboolean is_bound_to_agree(const Replay *replay)
{
    const PhistepPass *left = replay->visit->sides[0].pass;
    const PhistepPass *right = replay->visit->sides[1].pass;

    return starts_alike(replay) && left && right && g_str_equal(left->name, right->name) &&
           g_strcmp0(left->parameters, right->parameters) == 0;
}

static Cause *find_oldest(const Replay *replay)
{
    Cause *found = NULL;

    for (guint i = 0; i < replay->living->len && !(found && found->strength == STRENGTH_FULL); i++)
        found = prefer(replay, found, replay->living->pdata[i]);
    return found;
}

/* Work on rows that only one input has is no parting: the other side never had the choice. */
static gboolean has_no_counterpart(const Act *act)
{
    for (const Effect *effect = act->first; effect < act->end; effect++) {
        if (is_subject(act, effect) && effect->old.partner)
            return FALSE;
    }
    return TRUE;
}

/* Dead rows go because of whatever took their uses, however small. */
static gboolean only_erases(const Act *act)
{
    for (const Effect *effect = act->first; effect < act->end; effect++) {
        if (effect->action != PHISTEP_ACTION_ERASE)
            return FALSE;
    }
    return TRUE;
}

static Cause *find_earlier_cause(Replay *replay, const Act *act)
{
    const Deed *deed = act->deed;
    gboolean is_bound = is_bound_to_agree(replay);
    Cause *found = (is_bound || deed->is_shared) && copies(deed->step)
                       ? find_cause_in_callees(replay, act)
                       : NULL;

    if (found)
        return found;
    found = find_cause_at_hand(replay, act);
    /* One LLVM made the same choice on both sides, so only what it had to work with differed. */
    if (deed->is_shared && replay->tracer->is_same_llvm && !replay->has_same_input)
        return found ?: (replay->living->len > 0 ? replay->living->pdata[0] : NULL);
    if (is_bound)
        return found ?: find_oldest(replay) ?: find_cause_in_callees(replay, act);
    return found && (found->strength == STRENGTH_FULL || deed->is_minor || deed->is_shared ||
                     only_erases(act) || (!replay->has_same_input && has_no_counterpart(act)))
               ? found
               : NULL;
}

/* ---- Following steps ---- */

/* A new cause of the other side, about one of the same rows. */
static Cause *find_rival(const Replay *replay, const Act *act)
{
    for (const Effect *effect = act->first; effect < act->end; effect++) {
        Cause *cause = is_subject(act, effect) ? look_up(replay->subjects, effect->item) : NULL;
        if (cause && !cause->parting.steps[act->side])
            return cause;
    }
    return NULL;
}

/* A pass splits a block only to make room for its real work, which is then the one to name. */
static gboolean prepares(const Cause *cause, const Act *act)
{
    const PhistepStep *step = cause->parting.steps[act->side];

    return cause->strength == STRENGTH_MINOR && cause->adds_block && !act->deed->is_minor && step &&
           step->pass == act->deed->step->pass;
}

static Cause *find_cause(Replay *replay, const Act *act)
{
    Cause *cause = find_rival(replay, act);

    if (cause && (cause->strength == STRENGTH_FULL || act->deed->is_minor)) {
        place_step(cause, act->side, act->deed->step);
        return cause;
    }
    cause = find_earlier_cause(replay, act);
    if (cause && prepares(cause, act)) {
        cause->strength = STRENGTH_FULL;
        place_step(cause, act->side, act->deed->step);
    }
    if (cause)
        return cause;
    cause = add_cause(replay, act->side, act->deed);
    for (const Effect *effect = act->first; effect < act->end; effect++) {
        cause->adds_block |= !effect->old.row && item_is_block(effect->item);
        if (is_subject(act, effect))
            mark(replay->subjects, effect->item, cause);
    }
    return cause;
}

static gboolean mark_copies(Replay *replay, const Act *act)
{
    Body *body = &replay->bodies[act->side];
    const PhistepStep *step = act->deed->step;
    gboolean has_marked = FALSE;

    for (const PhistepLink *link = step->links; link < step->links + step->n_links; link++) {
        Cause *cause = link->kind == PHISTEP_LINK_COPIED
                           ? look_up(replay->causes, body_find_item(body, link->other))
                           : NULL;
        if (cause)
            mark(replay->causes, body_find_item(body, link->value), cause);
        has_marked |= cause != NULL;
    }
    return has_marked;
}

static void follow_deed(Replay *replay, guint side, const Deed *deed)
{
    const Effect *first = &g_array_index(replay->effects.effects[side], Effect, deed->first);
    Act act = {side, deed, first, first + (deed->end - deed->first)};

    if (!deed->is_lone && replay->living->len == 0)
        return;
    if (deed->is_shared)
        mark_copies(replay, &act);

    Cause *cause = deed->is_lone ? find_cause(replay, &act) : find_cause_at_hand(replay, &act);
    if (deed->is_lone && !deed->is_shared)
        g_hash_table_add(replay->lone_rules[side], (gpointer)deed->step->rule);
    for (const Effect *effect = act.first; cause && effect < act.end; effect++) {
        if (!deed->is_lone && effect->action == PHISTEP_ACTION_ERASE)
            continue;
        mark(deed->is_lone ? replay->causes : replay->nearby, effect->item, cause);
        for (guint i = 0; deed->is_lone && i < effect->old.n_operands; i++) {
            const Item *lost = effect->old.operands[i].item;
            if (lost &&
                operand_is_missing(effect->old.operands, i, effect->operands, effect->n_operands))
                mark(replay->nearby, lost, cause);
        }
    }
}

/* The sides take turns, so that the first step to differ is met first. */
static void follow_visit(Replay *replay)
{
    GArray *const *deeds = replay->effects.deeds;

    g_hash_table_remove_all(replay->subjects);
    for (guint i = 0; i < MAX(deeds[0]->len, deeds[1]->len); i++) {
        for (guint side = 0; side < 2; side++) {
            if (i < deeds[side]->len)
                follow_deed(replay, side, &g_array_index(deeds[side], Deed, i));
        }
    }
}

/* ---- Matching ---- */

static Cause *find_own_cause(const Replay *replay, const Item *item)
{
    Cause *cause = prefer(replay, look_up(replay->causes, item), look_up(replay->causes, item->partner))
                       ?: look_up(replay->nearby, item) ?: look_up(replay->nearby, item->partner);

    return cause ?: find_among_operands(replay, item->operands, item->n_operands)
                 ?: look_up(replay->causes, item->block);
}

/* For when both sides made the same edits, but in an order or at places that matter. */
static Cause *blame_last_editor(Replay *replay, guint side, const Item *item)
{
    Cause *cause = add_cause(replay, side, NULL);

    cause->strength = STRENGTH_MINOR;
    cause->parting.passes[side] = item->editor->pass;
    cause->parting.numbers[!side] =
        get_number(replay->bodies[!side].course, replay->bodies[!side].position);
    place_step(cause, side, item->editor);
    return cause;
}

typedef struct {
    Item *item;
    Cause *cause;
} Finding;

static GArray *explain_rows(Replay *replay)
{
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    Cause *otherwise = replay->living->len ? replay->living->pdata[replay->living->len - 1] : NULL;

    for (guint side = 0; side < 2; side++) {
        const GPtrArray *items = replay->bodies[side].items;
        for (guint i = 0; i < items->len; i++) {
            Item *item = items->pdata[i];
            if (!item->unlikeness)
                continue;
            g_array_append_val(findings, ((Finding){item, find_own_cause(replay, item)}));
            if (!otherwise && item->editor)
                otherwise = blame_last_editor(replay, side, item);
        }
    }

    /* A row that no step explains was matched anew because of those around it. */
    Cause *previous = NULL;
    for (guint i = 0; !previous && i < findings->len; i++)
        previous = g_array_index(findings, Finding, i).cause;
    for (guint i = 0; i < findings->len; i++) {
        Finding *finding = &g_array_index(findings, Finding, i);
        previous = finding->cause = finding->cause ?: previous ?: otherwise ?: add_cause(replay, 0, NULL);
    }
    return findings;
}

static void renumber(Replay *replay)
{
    for (guint side = 0; side < 2; side++) {
        const GPtrArray *items = replay->bodies[side].items;
        for (guint i = 0; i < items->len; i++) {
            Item *item = items->pdata[i];
            item->identity = side && item->partner ? item->partner->identity
                                                   : ir_hash_mix(++replay->next_identity);
        }
        g_hash_table_remove_all(replay->effects.births[side]);
    }
}

/* Leaves only the causes of rows that differ now. */
static void match(Replay *replay)
{
    g_autoptr(GHashTable) lasting = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) findings = match_bodies(replay->bodies) ? explain_rows(replay) : NULL;
    guint n_living = 0;

    renumber(replay);
    g_hash_table_remove_all(replay->causes);
    g_hash_table_remove_all(replay->nearby);
    for (guint i = 0; findings && i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        const Item *item = finding->item;

        mark(replay->causes, item, finding->cause);
        g_hash_table_add(lasting, finding->cause);
        for (guint j = 0; item->unlikeness == UNLIKE_IN_SHAPE && j < item->n_operands; j++) {
            const Item *operand = item->operands[j].item;
            if (operand && !(item_is_block(operand) && item->row->flags & PHISTEP_ROW_PHI))
                mark(replay->nearby, operand, finding->cause);
        }
    }
    for (guint i = 0; i < replay->living->len; i++) {
        if (g_hash_table_contains(lasting, replay->living->pdata[i]))
            replay->living->pdata[n_living++] = replay->living->pdata[i];
    }
    g_ptr_array_set_size(replay->living, (int)n_living);
    replay->credit -= replay->bodies[0].items->len + replay->bodies[1].items->len;
}

static void replay_visits(Replay *replay, const guint ends[2])
{
    g_autoptr(GArray) visits = visits_pair(replay->bodies[0].course);
    VisitPair visit;

    replay->visit = &visit;
    match(replay);
    replay->has_same_input = replay->living->len == 0;
    replay->credit *= -FREE_MATCHES;
    for (guint i = 0; i < visits->len; i++) {
        visit = g_array_index(visits, VisitPair, i);
        if (g_cancellable_is_cancelled(replay->tracer->cancellable) ||
            (visit.sides[0].first >= ends[0] && visit.sides[1].first >= ends[1]))
            break;
        for (guint side = 0; side < 2; side++) {
            visit.sides[side].first = MIN(visit.sides[side].first, ends[side]);
            visit.sides[side].end = MIN(visit.sides[side].end, ends[side]);
        }
        effects_gather(&replay->effects, replay->bodies, &visit);
        follow_visit(replay);
        replay->credit += (gint64)ROWS_FOR_AN_EDIT *
                          (replay->effects.effects[0]->len + replay->effects.effects[1]->len);
        if ((replay->effects.has_lone || replay->living->len > 0) && replay->credit > 0)
            match(replay);
    }
    match(replay);
    replay->visit = NULL;
}

/* ---- The result ---- */

typedef struct {
    Cause *cause;
    guint n_rows;
    guint weight;
} Share;

/* The Share of each living cause, oldest first. */
static GArray *share_out(const Replay *replay, PhistepDifference *difference)
{
    GArray *shares = g_array_new(FALSE, FALSE, sizeof(Share));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < replay->living->len; i++) {
        g_array_append_val(shares, ((Share){replay->living->pdata[i]}));
        g_hash_table_insert(places, replay->living->pdata[i], GUINT_TO_POINTER(i));
    }
    for (guint side = 0; side < 2; side++) {
        const GPtrArray *items = replay->bodies[side].items;
        for (guint i = 0; i < items->len; i++) {
            const Item *item = items->pdata[i];
            difference->n_rows[side] += item->row != NULL;
            if (!item->unlikeness || (side && item->partner))
                continue;

            gpointer place = g_hash_table_lookup(places, look_up(replay->causes, item));
            Share *share = &g_array_index(shares, Share, GPOINTER_TO_UINT(place));
            share->n_rows++;
            share->weight += item->unlikeness == UNLIKE_IN_SHAPE ? SHAPE_WEIGHT : 1;
            difference->n_differing++;
            difference->n_only_in_detail += item->unlikeness == UNLIKE_IN_DETAIL;
        }
    }
    return shares;
}

static gboolean is_full(const Share *share)
{
    return share->cause->strength == STRENGTH_FULL;
}

/* The oldest, passing over minor ones if there are others. Other versions and other inputs differ
 * in many small ways, so there it must also explain half of what the weightiest does. */
static guint choose_main_share(const Replay *replay, const GArray *shares)
{
    const Share *first = (Share *)shares->data;
    const Share *best = first;
    const Share *chosen = first;

    for (const Share *share = first; share < first + shares->len; share++) {
        if (is_full(share) != is_full(best) ? is_full(share) : share->weight > best->weight)
            best = share;
    }
    while (is_full(chosen) != is_full(best) ||
           (!starts_alike(replay) && 2 * chosen->weight < best->weight))
        chosen++;
    return chosen - first;
}

static GStrv list_lone_rules(const Replay *replay, guint side)
{
    const GPtrArray *others = replay->bodies[!side].course->steps;
    const GPtrArray *own = replay->bodies[side].course->steps;
    g_autoptr(GStrvBuilder) rules = g_strv_builder_new();

    for (guint i = 0; i < others->len; i++)
        g_hash_table_remove(replay->lone_rules[side], ((PhistepStep *)others->pdata[i])->rule);
    for (guint i = 0; i < own->len; i++) {
        const char *rule = ((PhistepStep *)own->pdata[i])->rule;
        if (g_hash_table_remove(replay->lone_rules[side], rule))
            g_strv_builder_add(rules, rule);
    }
    return g_strv_builder_end(rules);
}

static Cause *conclude(const Replay *replay, PhistepDifference *difference)
{
    g_autoptr(GArray) shares = share_out(replay, difference ?: &(PhistepDifference){0});
    guint main = choose_main_share(replay, shares);

    if (difference) {
        difference->partings = g_array_new(FALSE, FALSE, sizeof(PhistepParting));
        for (guint i = 0; i < shares->len; i++) {
            const Share *share = &g_array_index(shares, Share, i);
            PhistepParting parting = share->cause->parting;
            parting.n_rows = share->n_rows;
            g_array_insert_val(difference->partings, i == main ? 0 : i, parting);
        }
        difference->lone_rules[0] = list_lone_rules(replay, 0);
        difference->lone_rules[1] = list_lone_rules(replay, 1);
    }
    return g_array_index(shares, Share, main).cause;
}

static guint64 take_fingerprint(const Course *course, guint end)
{
    Body body;

    body_init(&body, course);
    while (body.position < end)
        body_advance(&body);
    body_list(&body);

    guint64 fingerprint = body_fingerprint(&body);
    body_clear(&body);
    return fingerprint;
}

/* The main cause for which the function differs after so many steps; NULL if it does not. */
static Cause *explain_function(Tracer *tracer, const Course *left, const guint ends[2],
                               PhistepDifference *difference)
{
    if (take_fingerprint(left, ends[0]) == take_fingerprint(left->counterpart, ends[1]))
        return NULL;

    g_autoptr(GHashTable) causes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) nearby = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) subjects = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) left_rules = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) right_rules = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) ranks = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) living = g_ptr_array_new();
    Replay replay = {tracer,
                     .causes = causes,
                     .nearby = nearby,
                     .subjects = subjects,
                     .lone_rules = {left_rules, right_rules},
                     .living = living,
                     .ranks = ranks};

    body_init(&replay.bodies[0], left);
    body_init(&replay.bodies[1], left->counterpart);
    effects_init(&replay.effects);
    replay_visits(&replay, ends);

    Cause *cause = living->len > 0 && !g_cancellable_is_cancelled(tracer->cancellable)
                       ? conclude(&replay, difference)
                       : NULL;
    effects_clear(&replay.effects);
    body_clear(&replay.bodies[0]);
    body_clear(&replay.bodies[1]);
    return cause;
}

void tracer_init(Tracer *tracer, Run runs[2], GCancellable *cancellable)
{
    *tracer = (Tracer){trace_get_llvm_major(runs[0].trace) == trace_get_llvm_major(runs[1].trace),
                       .callees = g_hash_table_new(NULL, NULL), .cancellable = cancellable};
}

void tracer_clear(Tracer *tracer)
{
    arena_clear(&tracer->causes);
    g_hash_table_unref(tracer->callees);
}

gboolean tracer_compare(Tracer *tracer, const Course *left, PhistepDifference *difference)
{
    guint ends[] = {left->steps->len, left->counterpart->steps->len};
    return explain_function(tracer, left, ends, difference) != NULL;
}
