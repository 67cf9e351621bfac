#include "worker/prove/symbolic/encoding.h"
#include "worker/prove/symbolic/memory.h"

enum { PICK_WIDTH = 3 };

/* ---- Keeping ---- */

static guint hash_key(gconstpointer data)
{
    const Key *key = data;

    return key->kind +
           31 * (GPOINTER_TO_SIZE(key->what) + 31 * (GPOINTER_TO_SIZE(key->scope) + key->detail));
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Key)) == 0;
}

Query *query_new(const Rewrite *rewrite, GHashTable *opened, bool minds_undef)
{
    if (!solver_begin())
        return NULL;

    Query *query = g_new(Query, 1);
    *query = (Query){
        {TERM_TRUE, .touched = g_hash_table_new(NULL, NULL)},
        rewrite,
        opened,
        minds_undef,
        .memos = g_hash_table_new_full(hash_key, keys_equal, g_free, NULL),
        .leaves = g_ptr_array_new(),
        .garbage = g_ptr_array_new_with_free_func(g_free),
        .choices = {g_array_new(FALSE, FALSE, sizeof(Choice)),
                    g_array_new(FALSE, FALSE, sizeof(Choice))},
        .n_names = FIRST_FREE_NAME,
        .mark = terms_mark(),
    };
    return query;
}

void query_free(Query *query)
{
    terms_release(query->mark);
    g_hash_table_unref(query->state.touched);
    g_hash_table_unref(query->memos);
    g_ptr_array_unref(query->leaves);
    g_ptr_array_unref(query->garbage);
    g_array_unref(query->choices[OLD]);
    g_array_unref(query->choices[NEW]);
    g_free(query);
}

const QueryState *query_state(const Query *query)
{
    return &query->state;
}

void query_begin_use(Query *query)
{
    for (guint i = 0; i < query->leaves->len; i++) {
        Memo *leaf = query->leaves->pdata[i];
        leaf->n_picks = leaf->n_taken = 0;
    }
}

Memo *query_recall(Query *query, Key key)
{
    Memo *memo = g_hash_table_lookup(query->memos, &key);

    if (!memo) {
        memo = g_new0(Memo, 1);
        memo->key = key;
        g_hash_table_add(query->memos, memo);
    }
    return memo;
}

void query_assume(Query *query, Term axiom)
{
    query->state.axioms = term_and(query->state.axioms, axiom);
}

Lane *query_new_lanes(Query *query, guint n_lanes, const Lane *from)
{
    Lane *lanes = g_new0(Lane, n_lanes + 1);

    g_ptr_array_add(query->garbage, lanes);
    return from ? memcpy(lanes, from, n_lanes * sizeof *lanes) : lanes;
}

Lane *query_unknown(Query *query, const Type *type)
{
    Lane *value = query_new_lanes(query, type->n_lanes, NULL);

    query->state.is_stuck |= type->unsupported || type->n_lanes > MOST_LANES;
    for (guint i = 0; i < type->n_lanes; i++) {
        value[i] = (Lane){solver_variable(type->lanes[i].type->width), solver_variable(1)};
        if (type->lanes[i].type->kind == TYPE_POINTER) {
            value[i].object = solver_variable(OBJECT_WIDTH);
            query_assume(query, term_not(term_is(value[i].object, ANY_OBJECT)));
        }
    }
    return value;
}

Lane *query_give_up(Query *query, const Type *type)
{
    query->state.is_stuck = true;
    return query_unknown(query, type);
}

const Scope *query_scope_of(const Query *query, Side side, guint block, const Scope *scope)
{
    const Body *body = body_of(query, side);

    for (; scope; scope = scope->outer) {
        guint entered = body_find_block(body, scope->block);
        if (block == entered || !cfg_dominates(body->dominators, block, entered))
            break;
    }
    return scope;
}

/* ---- Choices and picks ---- */

static Term make_choice(Query *query, Side side, const Entry *entry, ChoiceKind kind, guint width)
{
    Choice choice = {{solver_variable(width)}, entry, kind};

    g_array_append_val(query->choices[side], choice);
    return choice.freedom.variable;
}

Term frame_choose(Machine *machine, ChoiceKind kind, guint width)
{
    Frame *frame = (Frame *)machine;
    Query *query = frame->query;
    const Entry *entry = frame->entry;

    query->fact_is_spoilt = true;
    if (kind == CHOICE_UNDEF || !entry) {
        query->n_varying++;
        return make_choice(query, query->states_fact ? NEW : frame->side, NULL, CHOICE_UNDEF,
                           width);
    }

    /* The other users of an unchanged row see what the new side chose. */
    bool is_shared = entry->twin && entry->twin->row == entry->row;
    Memo *memo =
        query_recall(query, (Key){KEY_CHOICE, is_shared ? eldest(frame->side, entry) : entry,
                                  frame->scope, (gsize)frame->n_choices++ << 32 | width});
    if (!memo->term.width)
        memo->term = make_choice(query, is_shared ? NEW : frame->side, entry, kind, width);
    return memo->term;
}

guint leaf_count_use(Query *query, Side side, Memo *leaf)
{
    if (!leaf->may_be_undef)
        return 0;
    query->n_varying++;
    if (query->states_fact)
        return 0;
    if (side == OLD) {
        leaf->n_taken++;
        return query->minds_undef && leaf->n_picks > 1 ? MOST_PICKS : 0;
    }
    query->state.has_repeated_use |= leaf->n_picks > 0;
    if (!query->minds_undef) {
        leaf->n_picks = 1;
        return 0;
    }
    query->state.is_stuck |= leaf->n_picks == MOST_PICKS;
    return leaf->n_picks == MOST_PICKS ? 0 : leaf->n_picks++;
}

Lane leaf_take_any_pick(Query *query, const Memo *leaf, const Lane *picks)
{
    Term which = make_choice(query, OLD, NULL, CHOICE_UNDEF, PICK_WIDTH);
    Freedom *freedom =
        &g_array_index(query->choices[OLD], Choice, query->choices[OLD]->len - 1).freedom;
    Lane lane = picks[0];

    freedom->guesses[0] = term_number(PICK_WIDTH, MIN(leaf->n_taken, leaf->n_picks) - 1);
    freedom->guesses[1] =
        term_number(PICK_WIDTH, leaf->n_picks - MIN(leaf->n_taken, leaf->n_picks));
    for (guint i = 1; i < leaf->n_picks; i++)
        lane = lane_ite(term_is(which, i), picks[i], lane);
    return lane;
}

/* ---- Solving ---- */

/* A choice can follow only from what is settled by the end of its block. */
static bool may_choose(const Query *query, const Entry *chooser, GHashTable *chosen)
{
    const Body *body = body_of(query, OLD);

    if (!chosen || g_hash_table_contains(chosen, chooser) || query->has_scopes)
        return false;
    for (guint i = 0; i < query->leaves->len; i++) {
        const Entry *entry = ((Memo *)query->leaves->pdata[i])->entry;
        if (entry && !cfg_dominates(body->dominators, entry->block, chooser->block))
            return false;
    }
    for (guint i = 0; !query->rewrite->is_whole && i < query->choices[NEW]->len; i++) {
        const Entry *entry = g_array_index(query->choices[NEW], Choice, i).entry;
        const Entry *new = entry ? body_find(body_of(query, NEW), entry->node) : NULL;
        if (new &&
            !cfg_dominates(body->dominators,
                           body_find_block(body, body_block(body_of(query, NEW), new->block)->node),
                           chooser->block))
            return false;
    }
    return true;
}

/* The new side's choice that comes at the same turn, or its last. */
static Term find_counterpart(const Query *query, guint index)
{
    const Choice *old = &g_array_index(query->choices[OLD], Choice, index);
    Term found = term_number(old->freedom.variable.width, 0);
    guint turn = 0;

    for (Side side = OLD; side <= NEW; side++) {
        for (guint i = 0; i < (side == OLD ? index : query->choices[NEW]->len); i++) {
            const Choice *other = &g_array_index(query->choices[side], Choice, i);
            if (other->kind != old->kind || other->freedom.variable.width != found.width)
                continue;
            if (side == OLD) {
                turn++;
                continue;
            }
            found = other->freedom.variable;
            if (turn-- == 0)
                return found;
        }
    }
    return found;
}

Answer query_prove(Query *query, Term claim, const Lane *guess, const Entry *subject,
                   GHashTable *chosen)
{
    const GArray *choices = query->choices[OLD];
    g_autoptr(GArray) freedoms = g_array_new(FALSE, FALSE, sizeof(Freedom));

    if (query->state.is_stuck)
        return ANSWER_TOO_HARD;
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = &g_array_index(choices, Choice, i);
        Freedom freedom = choice->freedom;
        if (choice->entry && ((choice->entry->twin && choice->entry != subject) ||
                              !may_choose(query, choice->entry, chosen))) {
            if (choice->entry->row->op == OP_FREEZE)
                return ANSWER_TOO_HARD;
            continue;
        }
        if (!freedom.guesses[0].width) {
            freedom.guesses[0] = find_counterpart(query, i);
            freedom.guesses[1] = guess && choice->kind < CHOICE_ROUNDING &&
                                         guess->bits.width >= freedom.variable.width
                                     ? term_resize(guess->bits, freedom.variable.width, false)
                                     : term_number(freedom.variable.width, 0);
        }
        g_array_append_val(freedoms, freedom);
    }

    Answer answer = solver_prove(term_or(term_not(query->state.axioms), claim),
                                 (Freedom *)freedoms->data, freedoms->len);
    for (guint i = 0; answer == ANSWER_HOLDS && chosen &&
                      (query->minds_undef || !query->state.has_repeated_use) && i < choices->len;
         i++)
        g_hash_table_add(chosen, (gpointer)g_array_index(choices, Choice, i).entry);
    return answer;
}

Answer query_prove_for_all(Query *query, Term claim)
{
    return query->state.is_stuck ? ANSWER_TOO_HARD : solver_prove(claim, NULL, 0);
}

void query_read_model(Query *query, ModelFunc func, gpointer data)
{
    func(NULL, NULL, NULL, data);
    for (guint i = 0; i < query->leaves->len; i++) {
        const Memo *leaf = query->leaves->pdata[i];
        if (!leaf->type)
            continue;

        Lane *value = query_new_lanes(query, leaf->type->n_lanes, NULL);
        for (guint j = 0; j < leaf->type->n_lanes; j++) {
            if (!solver_read_model(leaf->picks[0][j].bits, &value[j].bits) ||
                !solver_read_model(leaf->picks[0][j].poison, &value[j].poison))
                return;
        }
        func(leaf->node, leaf->type, value, data);
    }
}
