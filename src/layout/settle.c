/* Turns a left-to-right order into positions.
 *
 * Items that share a rank push each other apart, and the ends of an edge pull together. Both are
 * graphs over the items, and every pass here is one sweep over them.
 */
#include "layout/level.h"

#include <math.h>

enum { SPREAD_ROUNDS = 12, STRAIGHTEN_ROUNDS = 6, SIDE_MARGIN = 20 };

/* One end of an edge's stretch between two items. Reaches are relative to each item's x. */
typedef struct {
    const Item *other;
    Reach own;
    Reach others;
} Pull;

typedef struct {
    Level *level;
    CfgGraph *beside; /* from each item to those directly on its right */
    GArray *pulls;
    CfgGraph *pulled; /* from each item to its pulls */
    GPtrArray *by_rank;
    GArray *values;
    Reach walls; /* that all but the upward lanes stay between */
} Settling;

static Item *item_at(const Settling *settling, guint index)
{
    return settling->level->items->pdata[index];
}

static int compare_lengths(gconstpointer first, gconstpointer second)
{
    const Item *a = *(Item *const *)first;
    const Item *b = *(Item *const *)second;

    return (int)(a->last_rank - a->first_rank) - (int)(b->last_rank - b->first_rank);
}

static int compare_ranks(gconstpointer first, gconstpointer second)
{
    return (int)(*(Item *const *)first)->first_rank - (int)(*(Item *const *)second)->first_rank;
}

static int compare_doubles(gconstpointer first, gconstpointer second)
{
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

/* They go on the far right, the longer outside the shorter. */
static void order_upward_lanes(Level *level)
{
    GPtrArray *lanes = g_ptr_array_new();

    for (guint i = 0; i < level->items->len; i++) {
        Item *item = level->items->pdata[i];
        if (item->upward)
            g_ptr_array_add(lanes, item);
    }
    g_ptr_array_sort(lanes, compare_lengths);
    g_ptr_array_extend_and_steal(level->order, lanes);
}

static CfgGraph *find_neighbours(const Level *level)
{
    g_autofree const Item **rightmost = g_new0(const Item *, level->n_ranks);
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(CfgEdge));

    for (guint i = 0; i < level->order->len; i++) {
        const Item *item = level->order->pdata[i];
        const Item *left = NULL;
        for (guint rank = item->first_rank; rank <= item->last_rank; rank++) {
            if (rightmost[rank] && rightmost[rank] != left) {
                left = rightmost[rank];
                g_array_append_val(pairs, ((CfgEdge){left->index, item->index}));
            }
            rightmost[rank] = item;
        }
    }
    return cfg_graph_new(level->items->len, (CfgEdge *)pairs->data, pairs->len);
}

static void add_pulls(GArray *pulls, GArray *owners, const Item *upper, Reach out,
                      const Item *lower, Reach in)
{
    out = (Reach){out.low - upper->x, out.high - upper->x};
    in = (Reach){in.low - lower->x, in.high - lower->x};
    g_array_append_val(owners, ((CfgEdge){upper->index, pulls->len}));
    g_array_append_val(pulls, ((Pull){lower, out, in}));
    g_array_append_val(owners, ((CfgEdge){lower->index, pulls->len}));
    g_array_append_val(pulls, ((Pull){upper, in, out}));
}

static CfgGraph *find_pulls(const Level *level, GArray *pulls)
{
    g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(CfgEdge));

    for (guint i = 0; i < level->links->len; i++) {
        const Link *link = level->links->pdata[i];
        if (link->upward)
            continue;
        if (!link->lane) {
            add_pulls(pulls, owners, link->source, link_source_reach(link), link->target,
                      link_target_reach(link));
            continue;
        }
        Reach line = {link->lane->x, link->lane->x};
        if (link->source)
            add_pulls(pulls, owners, link->source, link_source_reach(link), link->lane, line);
        if (link->target)
            add_pulls(pulls, owners, link->lane, line, link->target, link_target_reach(link));
    }
    return cfg_graph_new(MAX(level->items->len, pulls->len), (CfgEdge *)owners->data, owners->len);
}

static double least_distance(const Item *left, const Item *right)
{
    if (left->kind != ITEM_LANE && right->kind != ITEM_LANE)
        return left->width + LEVEL_BOX_GAP;
    return left->width + LEVEL_LANE_GAP + (right->upward && left->kind != ITEM_LANE ? 8 : 0);
}

static double leftmost(const Settling *settling, const Item *item)
{
    CfgNodes lefts = cfg_graph_predecessors(settling->beside, item->index);
    double x = settling->walls.low;

    for (guint i = 0; i < lefts.count; i++) {
        const Item *left = item_at(settling, lefts.nodes[i]);
        x = fmax(x, left->x + least_distance(left, item));
    }
    return x;
}

/* Upward lanes give way: they are placed last. */
static double rightmost(const Settling *settling, const Item *item)
{
    CfgNodes rights = cfg_graph_successors(settling->beside, item->index);
    double x = settling->walls.high - item->width;

    for (guint i = 0; i < rights.count; i++) {
        const Item *right = item_at(settling, rights.nodes[i]);
        if (!right->upward)
            x = fmin(x, right->x - least_distance(item, right));
    }
    return x;
}

static void push_right(const Settling *settling)
{
    for (guint i = 0; i < settling->level->order->len; i++) {
        Item *item = settling->level->order->pdata[i];
        item->x = item->upward ? leftmost(settling, item) : fmax(item->x, leftmost(settling, item));
    }
}

/* Pushing right and pushing left each remove every overlap, and so does their average. */
static void push_apart(const Settling *settling)
{
    GPtrArray *order = settling->level->order;
    g_autofree double *other = g_new(double, order->len + 1);

    for (guint i = 0; i < order->len; i++)
        other[i] = ((Item *)order->pdata[i])->x;
    push_right(settling);
    for (guint i = order->len; i-- > 0;) {
        Item *item = order->pdata[i];
        double pushed = item->x;
        item->x = fmin(other[i], rightmost(settling, item));
        other[i] = pushed;
    }
    for (guint i = 0; i < order->len; i++) {
        Item *item = order->pdata[i];
        item->x = (item->x + other[i]) / 2;
    }
}

/* The room that the items need when they are packed to the left. */
static double measure_packed(const Settling *settling)
{
    GPtrArray *order = settling->level->order;
    g_autofree double *packed = g_new0(double, settling->level->items->len + 1);
    double width = 0;

    for (guint i = 0; i < order->len; i++) {
        const Item *item = order->pdata[i];
        CfgNodes lefts = cfg_graph_predecessors(settling->beside, item->index);
        double *x = &packed[item->index];
        for (guint j = 0; j < lefts.count; j++)
            *x = fmax(*x, packed[lefts.nodes[j]] +
                              least_distance(item_at(settling, lefts.nodes[j]), item));
        width = fmax(width, item->upward ? 0 : *x + item->width);
    }
    return width;
}

/* Lining each box up with the one above makes a long function drift sideways like a staircase. */
static void squeeze(Settling *settling)
{
    double slack = settling->level->layout->is_tight ? 0 : 120;
    GPtrArray *order = settling->level->order;
    Reach used = {INFINITY, -INFINITY};

    for (guint i = 0; i < settling->by_rank->len; i++) {
        const Item *item = settling->by_rank->pdata[i];
        used = (Reach){fmin(used.low, item->x), fmax(used.high, item->x + item->width)};
    }

    double excess = used.high - used.low - measure_packed(settling) - slack;
    if (excess <= 0)
        return;
    settling->walls = (Reach){used.low + excess / 2, used.high - excess / 2};
    push_right(settling);
    for (guint i = order->len; i-- > 0;) {
        Item *item = order->pdata[i];
        item->x = fmin(item->x, rightmost(settling, item));
    }
}

static const Pull *pull_at(const Settling *settling, guint index)
{
    return &g_array_index(settling->pulls, Pull, index);
}

/* The two middle values of those collected, which are an even number. */
static Reach take_median(GArray *values)
{
    if (values->len > 2) /* one neighbour gives two, in order */
        g_array_sort(values, compare_doubles);
    Reach median = {g_array_index(values, double, values->len / 2 - 1),
                    g_array_index(values, double, values->len / 2)};
    g_array_set_size(values, 0);
    return median;
}

/* Where the item lines up with the middle of its neighbours above, or below. A box follows boxes
 * only, since a lane can meet it anywhere along its width. */
static double centred(const Settling *settling, const Item *item, gboolean above)
{
    CfgNodes pulls = cfg_graph_successors(settling->pulled, item->index);

    for (guint i = 0; i < pulls.count; i++) {
        const Pull *pull = pull_at(settling, pulls.nodes[i]);
        if (pull->other->kind == ITEM_LANE || (pull->other->first_rank < item->last_rank) != above)
            continue;
        double x = pull->other->x +
                   (pull->others.low + pull->others.high - pull->own.low - pull->own.high) / 2;
        g_array_append_vals(settling->values, (double[]){x, x}, 2);
    }
    if (settling->values->len == 0)
        return item->x;
    Reach median = take_median(settling->values);
    return (median.low + median.high) / 2;
}

/* The place nearest to `wish` among those where the item's edges run least far sideways. */
static double straightest(const Settling *settling, const Item *item, double wish)
{
    CfgNodes pulls = cfg_graph_successors(settling->pulled, item->index);

    if (pulls.count == 0)
        return wish;
    for (guint i = 0; i < pulls.count; i++) {
        const Pull *pull = pull_at(settling, pulls.nodes[i]);
        double ends[] = {pull->other->x + pull->others.low - pull->own.high,
                         pull->other->x + pull->others.high - pull->own.low};
        g_array_append_vals(settling->values, ends, 2);
    }
    Reach best = take_median(settling->values);
    return CLAMP(wish, best.low, best.high);
}

static Item *in_sweep(const Settling *settling, guint i, gboolean downwards)
{
    return settling->by_rank->pdata[downwards ? i : settling->by_rank->len - 1 - i];
}

static void spread_once(const Settling *settling, gboolean downwards)
{
    static const double gravity = 0.15; /* towards x = 0, or all the pushing would add up */
    for (guint i = 0; i < settling->by_rank->len; i++) {
        Item *item = in_sweep(settling, i, downwards);
        item->x = straightest(settling, item, (item->x + centred(settling, item, downwards)) / 2);
    }
    for (guint i = 0; i < settling->by_rank->len; i++) {
        Item *item = settling->by_rank->pdata[i];
        item->x -= (item->x + item->width / 2) * gravity;
    }
    push_apart(settling);
}

/* Whether it is the only way on from the box above, and so belongs right under it. */
static gboolean continues_chain(const Item *item)
{
    const Link *link = item->ins && item->ins->len == 1 ? item->ins->pdata[0] : NULL;
    return link && link->source && link->source->outs->len == 1;
}

/* Likewise for a box with nothing above it, and the one below. */
static gboolean starts_chain(const Item *item)
{
    return item->ins && item->ins->len == 0 && item->outs->len == 1;
}

static void straighten_once(const Settling *settling, gboolean downwards)
{
    for (guint i = 0; i < settling->by_rank->len; i++) {
        Item *item = in_sweep(settling, i, downwards);
        double wish = item->x;
        if (item->kind == ITEM_LANE || continues_chain(item))
            wish = centred(settling, item, item->first_rank > 0);
        else if (starts_chain(item))
            wish = centred(settling, item, FALSE);
        wish = straightest(settling, item, wish);
        item->x = fmax(leftmost(settling, item), fmin(wish, rightmost(settling, item)));
    }
}

static int compare_left_sides(gconstpointer first, gconstpointer second)
{
    return compare_doubles(&(*(Item *const *)first)->x, &(*(Item *const *)second)->x);
}

/* Items move one at a time, so a clump can be left far from the rest. This closes every strip that
 * is empty from top to bottom, the one on the left included. */
static void close_gaps(Level *level)
{
    double shift = 0;

    g_ptr_array_sort(level->order, compare_left_sides);
    for (guint i = 0; i < level->order->len; i++) {
        Item *item = level->order->pdata[i];
        double limit = level->width + (i == 0 ? SIDE_MARGIN : LEVEL_BOX_GAP - SIDE_MARGIN);
        if (i == 0 || item->x + shift > limit)
            shift = limit - item->x;
        item->x = round(item->x + shift);
        level->width = fmax(level->width, item->x + item->width + SIDE_MARGIN);
    }
}

void level_settle(Level *level, gboolean spread)
{
    g_autoptr(GPtrArray) by_rank = g_ptr_array_copy(level->order, NULL, NULL);
    g_ptr_array_sort(by_rank, compare_ranks);
    order_upward_lanes(level);

    g_autoptr(GArray) pulls = g_array_new(FALSE, FALSE, sizeof(Pull));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(CfgGraph) beside = find_neighbours(level);
    g_autoptr(CfgGraph) pulled = find_pulls(level, pulls);
    Settling settling = {level, beside, pulls, pulled, by_rank, values, {-INFINITY, INFINITY}};

    push_apart(&settling);
    for (guint round = 1; spread && round <= SPREAD_ROUNDS; round++)
        spread_once(&settling, round % 2 == 0);
    squeeze(&settling);
    for (guint round = 1; round <= STRAIGHTEN_ROUNDS; round++)
        straighten_once(&settling, round % 2 == 0);
    push_right(&settling);
    close_gaps(level);
}
