#include "scene/export/slides/excerpt.h"

#include <math.h>

enum {
    MAX_PARTS = 6,
    MAX_BLOCKS = 10,     /* more never fit */
    MAX_NEIGHBOURS = 4,  /* more than this on one side of a block are left out */
    BLOCK_OVERHEAD = 58, /* a block's title, and the least gap below it */
    SIDE_ROOM = 40,
    NARROW_BLOCK = 240,
    FEWEST_COLUMNS = 40, /* that rows are wrapped to, in a block by itself */
    WHOLE = G_MAXINT / 2,
};

typedef enum {
    REACH_OWN,
    REACH_TARGETS,  /* and the far ends of the edges and inputs that change */
    REACH_FOUND,    /* or those that the overlays point out */
    REACH_ITERATED, /* with the iterated frontier of a PHI's definitions */
    REACH_PREDECESSORS,
    REACH_NEIGHBOURS,
    REACH_ALL,
} Reach;

typedef enum { OTHERS_NAMED, OTHERS_OUTLINED, OTHERS_WHOLE } Others;

typedef struct {
    Reach reach;
    Others others; /* how the blocks in which nothing matters are shown */
    guint context; /* rows on each side of one that matters */
} Recipe;

/* Each list goes from the most to the least. */
static const Recipe recipes_of_blocks[] = {
    {REACH_ALL, OTHERS_WHOLE, WHOLE},
    {REACH_ALL, OTHERS_OUTLINED, WHOLE},
    {REACH_NEIGHBOURS, OTHERS_WHOLE, WHOLE},
    {REACH_NEIGHBOURS, OTHERS_OUTLINED, WHOLE},
    {REACH_NEIGHBOURS, OTHERS_NAMED, WHOLE},
    {REACH_PREDECESSORS, OTHERS_WHOLE, WHOLE},
    {REACH_PREDECESSORS, OTHERS_OUTLINED, WHOLE},
    {REACH_TARGETS, OTHERS_NAMED, WHOLE},
};

static const Recipe recipes_of_rows[] = {
    {REACH_TARGETS, OTHERS_NAMED, 8}, {REACH_TARGETS, OTHERS_NAMED, 4},
    {REACH_TARGETS, OTHERS_NAMED, 2}, {REACH_TARGETS, OTHERS_NAMED, 0},
    {REACH_OWN, OTHERS_NAMED, 1},     {REACH_OWN, OTHERS_NAMED, 0},
};

static const Recipe recipes_of_shape[] = {
    {REACH_ALL, OTHERS_WHOLE, WHOLE},      {REACH_ALL, OTHERS_OUTLINED, WHOLE},
    {REACH_ALL, OTHERS_NAMED, 2},          {REACH_ALL, OTHERS_NAMED, 0},
    {REACH_ITERATED, OTHERS_WHOLE, WHOLE}, {REACH_ITERATED, OTHERS_NAMED, WHOLE},
    {REACH_ITERATED, OTHERS_NAMED, 0},     {REACH_FOUND, OTHERS_NAMED, WHOLE},
    {REACH_FOUND, OTHERS_NAMED, 1},
};

/* A row that matters, or a block's title. */
typedef struct {
    guint block;
    const View *view;
    Entry *entry; /* NULL for the title */
} Spot;

typedef struct {
    Scene *scene;
    GHashTable *ids;
    const SceneFindings *findings; /* or NULL */
    guint n_blocks;
    guint n_lines; /* of the longest block */
} Choice;

static gboolean matters(const Scene *scene, const Entry *entry)
{
    if (!entry->row)
        return FALSE;
    if (scene->trail)
        return trail_get_row(scene->trail, entry->row->id).is_current;
    return entry->mark != MARK_NONE || scene_is_at_fault(scene, entry->row->id);
}

static void list_block(Scene *scene, guint index, gboolean all, GArray *spots)
{
    guint n_earlier = spots->len;
    ShownBlock shown;
    Entry *entry;

    if (!scene_show_block(scene, index, &shown))
        return;
    for (guint i = 0; (entry = shown_block_get_entry(&shown, i)); i++) {
        if (all ? entry->row != NULL : matters(scene, entry))
            g_array_append_val(spots, ((Spot){index, shown.view, entry}));
    }
    if (spots->len == n_earlier && (all || (!scene->trail && scene->touched[shown.block->node])))
        g_array_append_val(spots, ((Spot){index, shown.view}));
}

/* In reading order: the Spots of the change or of the walk's moment, or with `all` every one. */
static GArray *list_spots(Scene *scene, gboolean all)
{
    const ScenePlan *plan = scene->plan;
    GArray *spots = g_array_new(FALSE, FALSE, sizeof(Spot));

    for (guint i = 0; i < plan->reading_order->len; i++) {
        guint index = g_array_index(plan->reading_order, guint, i);
        const PlanBlock *block = plan_block(plan, index);
        if (all ||
            (scene->trail ? trail_has_block(scene->trail, block->id) : scene->touched[block->node]))
            list_block(scene, index, all, spots);
    }
    return spots;
}

static gboolean choose(Choice *choice, PhistepId id)
{
    return g_hash_table_add(choice->ids, GUINT_TO_POINTER(id));
}

static void choose_spots(Choice *choice, const Spot *spots, guint n_spots, guint context)
{
    guint n_lines = 0;

    for (const Spot *spot = spots; spot < spots + n_spots; spot++) {
        const Entry *entries = (const Entry *)spot->view->entries->data;
        guint at = spot->entry ? spot->entry - entries : 0;

        if (choose(choice, spot->view->label->id)) {
            choice->n_blocks++;
            n_lines = 0;
        }
        for (guint i = at - MIN(at, context); i < MIN(at + context + 1, spot->view->entries->len);
             i++)
            n_lines += entries[i].row && choose(choice, entries[i].row->id);
        choice->n_lines = MAX(choice->n_lines, n_lines);
    }
}

static gboolean is_lit(const Choice *choice, PhistepId row)
{
    return choice->findings &&
           (choice->findings->subject == row ||
            g_hash_table_contains(choice->findings->lit, GUINT_TO_POINTER(row)));
}

/* An outline has the PHIs and the terminator: what ties a block to the others. */
static void choose_other(Choice *choice, guint index, Others others)
{
    static const guint outline = PHISTEP_ROW_PHI | PHISTEP_ROW_TERMINATOR;
    ShownBlock shown;
    const Entry *entry;

    if (!scene_show_block(choice->scene, index, &shown) || !choose(choice, shown.block->id))
        return;
    choice->n_blocks++;
    for (guint i = 0; (entry = shown_block_get_entry(&shown, i)); i++) {
        if (entry->row && (others == OTHERS_WHOLE || is_lit(choice, entry->row->id) ||
                           (others == OTHERS_OUTLINED && (entry->row->flags & outline))))
            choose(choice, entry->row->id);
    }
}

/* The blocks at the other end of the edges that are added or removed, and of a PHI's new inputs. */
static void choose_far_ends(Choice *choice, const Spot *spot, Others others)
{
    const ScenePlan *plan = choice->scene->plan;
    const GArray *exits = spot->view->exits;
    const Listing *listing =
        spot->entry ? view_get_listing(&choice->scene->viewpoint, spot->entry) : NULL;

    for (guint i = 0; i < exits->len; i++) {
        const Exit *exit = &g_array_index(exits, Exit, i);
        if (exit->mark != MARK_NONE)
            choose_other(choice, plan_find_block(plan, exit->target), others);
    }
    for (guint i = 0; listing && i < listing->n_lines; i++) {
        const Line *line = &listing->lines[i];
        for (const Span *span = line->spans; span < line->spans + line->n_spans; span++) {
            if ((span->flags & TEXT_INCOMING) && (span->flags & TEXT_CHANGED))
                choose_other(choice, plan_find_block(plan, span->id), others);
        }
    }
}

static gboolean is_found(const Choice *choice, PhistepId block, Reach reach)
{
    return (reach == REACH_FOUND || reach == REACH_ITERATED) &&
           (scene_findings_get_block(choice->findings, block).flags &
            (SCENE_BLOCK_ITSELF | SCENE_BLOCK_IMMEDIATE | SCENE_BLOCK_FRONTIER | SCENE_BLOCK_USES |
             SCENE_BLOCK_DEFINES | (reach == REACH_ITERATED ? SCENE_BLOCK_ITERATED : 0)));
}

static void choose_others(Choice *choice, const GArray *spots, const Recipe *recipe)
{
    const ScenePlan *plan = choice->scene->plan;
    g_autoptr(CfgGraph) graph = plan_join_blocks(plan);
    guint n_sides = recipe->reach == REACH_NEIGHBOURS ? 2 : recipe->reach == REACH_PREDECESSORS;

    for (guint i = 0; i < plan->blocks->len; i++) {
        if (recipe->reach == REACH_ALL || is_found(choice, plan_block(plan, i)->id, recipe->reach))
            choose_other(choice, i, recipe->others);
    }
    for (guint i = 0; recipe->reach != REACH_OWN && i < spots->len; i++)
        choose_far_ends(choice, &g_array_index(spots, Spot, i), recipe->others);
    for (guint i = 0; n_sides > 0 && i < spots->len; i++) {
        guint block = g_array_index(spots, Spot, i).block;
        CfgNodes sides[] = {cfg_graph_predecessors(graph, block),
                            cfg_graph_successors(graph, block)};
        for (const CfgNodes *side = sides; side < sides + n_sides; side++) {
            for (guint j = 0; j < side->count && side->count <= MAX_NEIGHBOURS; j++)
                choose_other(choice, side->nodes[j], recipe->others);
        }
    }
}

static gboolean is_chosen(const Choice *choice, const ShownBlock *shown, guint index)
{
    const Entry *entry = shown_block_get_entry(shown, index);
    return !entry || !entry->row ||
           g_hash_table_contains(choice->ids, GUINT_TO_POINTER(entry->row->id));
}

/* One row takes no more room than the line that would stand in for it, unless it is a wide one. */
static void fill_gaps(Choice *choice, const ShownBlock *shown)
{
    const Viewpoint *viewpoint = &choice->scene->viewpoint;
    double width = NARROW_BLOCK;
    Entry *entry;

    for (guint i = 0; (entry = shown_block_get_entry(shown, i)); i++) {
        if (is_chosen(choice, shown, i))
            width = fmax(width, view_measure_entry(viewpoint, entry));
    }
    for (guint i = 0; (entry = shown_block_get_entry(shown, i)); i++) {
        if (entry->row && entry->mark == MARK_NONE && entry->n_lines == 1 &&
            is_chosen(choice, shown, i - 1) && is_chosen(choice, shown, i + 1) &&
            view_measure_entry(viewpoint, entry) <= width)
            choose(choice, entry->row->id);
    }
}

static gboolean is_low_enough(const ScenePlan *plan, LayoutPoint room)
{
    return plan->bounds.height <= room.y;
}

/* With its blocks in one column, if that is what it takes. It may still not fit. */
static ScenePlan *lay_out(Choice *choice, SceneOptions options, LayoutPoint room)
{
    Scene *scene = choice->scene;
    guint entry = g_array_index(scene->plan->headers, guint, 0);
    ShownBlock shown;

    for (guint i = 0; i < scene->plan->blocks->len; i++) {
        if (g_hash_table_contains(choice->ids, GUINT_TO_POINTER(plan_block(scene->plan, i)->id)) &&
            scene_show_block(scene, i, &shown))
            fill_gaps(choice, &shown);
    }
    if (scene->diff->signature.mark != MARK_NONE ||
        (entry != CFG_NONE && scene->plan->signature_width + SIDE_ROOM <= room.x &&
         g_hash_table_contains(choice->ids, GUINT_TO_POINTER(plan_block(scene->plan, entry)->id))))
        g_hash_table_add(choice->ids, GUINT_TO_POINTER(scene->plan->function));

    ScenePlan *plan = scene_plan_new_excerpt(scene->plan, scene->diff, choice->ids, SCENE_SIDES_ALL,
                                             FALSE, &options);
    if (plan->bounds.width <= room.x || !is_low_enough(plan, room) || choice->n_blocks < 2)
        return plan;
    scene_plan_unref(plan);
    return scene_plan_new_excerpt(scene->plan, scene->diff, choice->ids, SCENE_SIDES_ALL, TRUE,
                                  &options);
}

/* Likewise, but rows are wrapped as far as it takes to make it narrow enough, within reason. */
static ScenePlan *lay_out_wrapped(Choice *choice, SceneOptions options, LayoutPoint room)
{
    guint fewest = choice->n_blocks > 1 ? LISTING_WRAP_COLUMNS : FEWEST_COLUMNS;

    for (;;) {
        ScenePlan *plan = lay_out(choice, options, room);
        double excess = ceil((plan->bounds.width - room.x) / COLUMN_WIDTH);
        if (excess <= 0 || (choice->n_blocks > 1 && !is_low_enough(plan, room)) ||
            options.wrap_columns <= fewest)
            return plan;
        scene_plan_unref(plan);
        options.wrap_columns = (guint)fmax(options.wrap_columns - excess, fewest);
    }
}

static ScenePlan *try_recipe(Scene *scene, const SceneFindings *findings, const GArray *spots,
                             const Recipe *recipe, const SceneOptions *options, LayoutPoint room)
{
    if ((recipe->reach == REACH_ALL && scene->plan->layout.n_nodes > MAX_BLOCKS) ||
        ((recipe->reach == REACH_FOUND || recipe->reach == REACH_ITERATED) && !findings))
        return NULL;

    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    Choice choice = {scene, ids, findings};
    choose_spots(&choice, (const Spot *)spots->data, spots->len, recipe->context);
    choose_others(&choice, spots, recipe);
    if (choice.n_blocks == 0 || choice.n_blocks > MAX_BLOCKS ||
        choice.n_lines * LINE_HEIGHT + BLOCK_OVERHEAD > room.y)
        return NULL;

    g_autoptr(ScenePlan) plan = lay_out(&choice, *options, room);
    return plan->bounds.width <= room.x && is_low_enough(plan, room) ? g_steal_pointer(&plan)
                                                                     : NULL;
}

ScenePlan *excerpt_find(Scene *scene, const SceneFindings *findings, ExcerptKind kind,
                        const SceneOptions *options, LayoutPoint room)
{
    static const struct {
        const Recipe *recipes;
        guint count;
    } kinds[] = {
        [EXCERPT_OF_SHAPE] = {recipes_of_shape, G_N_ELEMENTS(recipes_of_shape)},
        [EXCERPT_OF_BLOCKS] = {recipes_of_blocks, G_N_ELEMENTS(recipes_of_blocks)},
        [EXCERPT_OF_ROWS] = {recipes_of_rows, G_N_ELEMENTS(recipes_of_rows)},
    };
    g_autoptr(GArray) spots = list_spots(scene, FALSE);
    guint entry = g_array_index(scene->plan->headers, guint, 0);
    ScenePlan *plan = NULL;
    ShownBlock shown;

    /* A step that changes no row, and a call that has yet to begin, are shown at the entry. */
    if (spots->len == 0 && (scene->diff->step || scene->trail) &&
        scene_show_block(scene, entry, &shown))
        g_array_append_val(spots, ((Spot){entry, shown.view}));
    if ((spots->len == 0 && kind != EXCERPT_OF_SHAPE) || spots->len * LINE_HEIGHT > 2 * room.y)
        return NULL;
    for (guint i = 0; !plan && i < kinds[kind].count; i++)
        plan = try_recipe(scene, findings, spots, &kinds[kind].recipes[i], options, room);
    if (!plan && findings && kind == EXCERPT_OF_SHAPE) /* the rows that are lit give way */
        return excerpt_find(scene, NULL, kind, options, room);
    return plan;
}

static gboolean try_sides(Scene *scene, const GArray *spots, const Recipe *recipe,
                          const SceneOptions *options, LayoutPoint room, ScenePlan *sides[2])
{
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    Choice choice = {scene, ids};

    for (guint i = 0; i < spots->len; i++)
        choose_other(&choice, g_array_index(spots, Spot, i).block, recipe->others);
    choose_others(&choice, spots, recipe);
    if (choice.n_blocks > 2 * MAX_BLOCKS)
        return FALSE;

    g_autoptr(ScenePlan) before =
        scene_plan_new_excerpt(scene->plan, scene->diff, ids, SCENE_SIDES_BEFORE, FALSE, options);
    g_autoptr(ScenePlan) after =
        scene_plan_new_excerpt(scene->plan, scene->diff, ids, SCENE_SIDES_AFTER, FALSE, options);
    if (before->bounds.width + after->bounds.width > room.x || !is_low_enough(before, room) ||
        !is_low_enough(after, room) || before->layout.n_nodes == 0 || after->layout.n_nodes == 0)
        return FALSE;
    sides[0] = g_steal_pointer(&before);
    sides[1] = g_steal_pointer(&after);
    return TRUE;
}

gboolean excerpt_find_sides(Scene *scene, const SceneOptions *options, LayoutPoint room,
                            ScenePlan *sides[2])
{
    static const Recipe recipes[] = {{REACH_NEIGHBOURS, OTHERS_OUTLINED},
                                     {REACH_NEIGHBOURS, OTHERS_NAMED},
                                     {REACH_TARGETS, OTHERS_NAMED}};
    g_autoptr(GArray) spots = list_spots(scene, FALSE);

    for (guint i = 0; i < G_N_ELEMENTS(recipes); i++) {
        if (try_sides(scene, spots, &recipes[i], options, room, sides))
            return TRUE;
    }
    return FALSE;
}

static GArray *list_spots_or_all(Scene *scene)
{
    g_autoptr(GArray) spots = list_spots(scene, FALSE);

    return spots->len > 0 ? g_steal_pointer(&spots) : list_spots(scene, TRUE);
}

/* How many of the spots to try next, when `count` did not fit. A block is split only if it could
 * hardly have a sheet to itself. */
static guint shorten(const Spot *spots, guint n_spots, guint count)
{
    enum { LONGEST_WHOLE = 16, SHORTEST_PIECE = 4 };
    guint start = count - 1, end = count;

    while (start > 0 && spots[start - 1].block == spots[count - 1].block)
        start--;
    while (end < n_spots && spots[end].block == spots[count - 1].block)
        end++;
    return start > 0 && (end - start <= LONGEST_WHOLE || count - start <= SHORTEST_PIECE)
               ? start
               : count - 1;
}

/* As many of the spots as would fit if no edge needed room. */
static guint count_plausible(const Spot *spots, guint n_spots, double height)
{
    guint count = 0;

    for (; count < n_spots; count++) {
        height -= count == 0 || spots[count].block != spots[count - 1].block ? BLOCK_OVERHEAD : 0;
        height -= spots[count].entry ? spots[count].entry->n_lines * LINE_HEIGHT : 0;
        if (height < 0)
            return count > 0 ? shorten(spots, n_spots, count + 1) : 1;
    }
    return count;
}

/* The plan of as many of the spots as fit, from the first on. */
static ScenePlan *take_part(Scene *scene, const Spot *spots, guint n_spots,
                            const SceneOptions *options, LayoutPoint room, guint *n_taken)
{
    for (guint count = count_plausible(spots, n_spots, room.y);;
         count = shorten(spots, n_spots, count)) {
        g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
        Choice choice = {scene, ids};
        choose_spots(&choice, spots, count, 0);

        g_autoptr(ScenePlan) plan = lay_out_wrapped(&choice, *options, room);
        if (count == 1 ||
            (is_low_enough(plan, room) && (plan->bounds.width <= room.x || choice.n_blocks == 1))) {
            *n_taken = count;
            return g_steal_pointer(&plan);
        }
    }
}

/* If the last plan is nearly empty, the one before hands some rows on. `spots` are those of both.
 */
static void even_out(Scene *scene, const Spot *spots, guint n_spots, const SceneOptions *options,
                     LayoutPoint room, ScenePlan *pair[2])
{
    double least_height = 0.4 * room.y;
    LayoutPoint less = room;

    while (pair[1]->bounds.height < least_height &&
           (less.y = fmin(less.y, pair[0]->bounds.height) - LINE_HEIGHT) > least_height) {
        guint n_first = 0, n_second = 0;
        g_autoptr(ScenePlan) first = take_part(scene, spots, n_spots, options, less, &n_first);
        if (n_first == n_spots)
            return;
        g_autoptr(ScenePlan) second =
            take_part(scene, spots + n_first, n_spots - n_first, options, room, &n_second);
        if (n_first + n_second < n_spots || first->bounds.height < pair[1]->bounds.height)
            return;
        scene_plan_unref(pair[0]);
        scene_plan_unref(pair[1]);
        pair[0] = g_steal_pointer(&first);
        pair[1] = g_steal_pointer(&second);
    }
}

GPtrArray *excerpt_split(Scene *scene, const SceneOptions *options, LayoutPoint room,
                         guint *n_unshown)
{
    g_autoptr(GArray) all = list_spots_or_all(scene);
    const Spot *spots = (const Spot *)all->data;
    GPtrArray *plans = g_ptr_array_new_with_free_func((GDestroyNotify)scene_plan_unref);
    guint starts[MAX_PARTS];
    guint end = 0;

    for (guint n_taken = 0; end < all->len && plans->len < MAX_PARTS; end += n_taken) {
        starts[plans->len] = end;
        g_ptr_array_add(plans,
                        take_part(scene, spots + end, all->len - end, options, room, &n_taken));
    }
    *n_unshown = all->len - end;
    if (plans->len > 1 && end == all->len) {
        guint start = starts[plans->len - 2];
        even_out(scene, spots + start, end - start, options, room,
                 (ScenePlan **)plans->pdata + plans->len - 2);
    }
    return plans;
}
