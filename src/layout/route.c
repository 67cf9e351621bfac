/* Chooses where edges meet their boxes, and gives each sideways stretch a track in its channel. */
#include "layout/level.h"

#include <math.h>

enum {
    LABEL_ROOM = 22, /* above a channel's first track */
    ARROW_ROOM = 18, /* below its last */
    BORDER_ROOM = 12,
    TIGHT_ARROW_ROOM = 6, /* where the arrows can stand beside the labels */
    TRACK_GAP = 8,
};

typedef struct {
    Link *link;
    double wish;
    double room; /* that it needs on its right */
    double x;
} Port;

/* Hops that share a track, because they share a line at one end. */
typedef struct {
    guint channel;
    double low;
    double high;
    guint tier; /* the lower the tier, then the priority, the higher the track */
    double priority;
    guint track;
    GSList *hops;
} Net;

static int compare_ports(gconstpointer first, gconstpointer second)
{
    double difference = ((const Port *)first)->wish - ((const Port *)second)->wish;
    return (difference > 0) - (difference < 0);
}

/* Puts ports as near to their wishes as the box and the room between them allow. */
static void place_ports(GArray *array, Reach reach)
{
    g_array_sort(array, compare_ports);

    Port *ports = (Port *)array->data;
    double limit = reach.low;
    for (guint i = 0; i < array->len; i++) {
        ports[i].x = fmax(ports[i].wish, limit);
        limit = ports[i].x + ports[i].room;
    }
    /* The last one's label stays under the box. */
    limit = reach.high - (array->len ? ports[array->len - 1].room - LEVEL_PORT_GAP : 0);
    for (guint i = array->len; i-- > 0;) {
        ports[i].x = round(fmin(ports[i].x, limit));
        if (i > 0)
            limit = ports[i].x - ports[i - 1].room;
    }
}

/* A node's stubs take its far left, or the middle of a side that they have to themselves. */
static void place_stubs(const Item *box, gboolean below, Reach *reach)
{
    LayoutStubs *stubs = box->stubs ? &box->stubs[below] : NULL;
    if (!stubs || stubs->width == 0)
        return;

    stubs->x = (below ? box->outs : box->ins)->len > 0 ? LEVEL_PORT_INSET
                                                       : round((box->width - stubs->width) / 2);
    reach->low += stubs->width;
}

static double middle(Reach reach)
{
    return (reach.low + reach.high) / 2;
}

/* The middle of what both can reach, which makes the edge straight; else a point between them. */
static double meeting_point(Reach source, Reach target)
{
    return middle((Reach){fmax(source.low, target.low), fmin(source.high, target.high)});
}

/* An edge that leads back takes the far right. The further out its lane, the further in its port,
 * so that such edges nest. */
static double lane_wish(const Link *link)
{
    static const double far_right = 1e12;
    return link->upward ? far_right - link->lane->x : link->lane->x;
}

static void place_outs(const Item *box)
{
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(Port));
    Reach reach = {0};

    for (guint i = 0; i < box->outs->len; i++) {
        Link *link = box->outs->pdata[i];
        reach = link_source_reach(link);
        link->out_x = round(reach.low);
        if (box->kind == ITEM_GROUP || link_is_on_bus(link))
            continue;
        double wish = link->lane ? lane_wish(link) : meeting_point(reach, link_target_reach(link));
        if (link->edge->bundled && box->outs->len == 1)
            wish = middle(reach);
        g_array_append_val(ports, ((Port){link, wish, LEVEL_PORT_GAP + link->edge->label_width}));
    }
    place_stubs(box, TRUE, &reach);
    place_ports(ports, reach);
    for (guint i = 0; i < ports->len; i++)
        g_array_index(ports, Port, i).link->out_x = g_array_index(ports, Port, i).x;
}

static void place_ins(const Item *box)
{
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(Port));
    Link *leaders[2] = {NULL, NULL}; /* of the bundles, downward and upward */
    Reach reach = {0};

    for (guint i = 0; i < box->ins->len; i++) {
        Link *link = box->ins->pdata[i];
        reach = link_target_reach(link);
        link->in_x = round(reach.low);
        if (box->kind == ITEM_GROUP || leaders[link->upward])
            continue;
        double wish = link->lane ? lane_wish(link) : link->out_x;
        if (link->edge->bundled)
            leaders[link->upward] = link;
        if (link->edge->bundled ? !link->upward : !link->lane && link_is_on_bus(link))
            wish = middle(reach);
        g_array_append_val(ports, ((Port){link, wish, LEVEL_PORT_GAP}));
    }
    place_stubs(box, FALSE, &reach);
    place_ports(ports, reach);
    for (guint i = 0; i < ports->len; i++)
        g_array_index(ports, Port, i).link->in_x = g_array_index(ports, Port, i).x;
    for (guint i = 0; i < box->ins->len; i++) {
        Link *link = box->ins->pdata[i];
        if (leaders[link->upward])
            link->in_x = leaders[link->upward]->in_x;
    }
}

typedef struct {
    GPtrArray *nets;
    GHashTable *shared; /* to a Net, from its channel and what its hops share */
} Wiring;

static void net_free(Net *net)
{
    g_slist_free(net->hops);
    g_free(net);
}

/* Of two hops in one direction, the one that starts further along turns first, or they would cross.
 * A U-turn stays close to the side that it returns to. */
static Net *net_new(const Link *link, const Hop *hop, guint channel)
{
    Net *net = g_new(Net, 1);

    *net = (Net){.channel = channel, .low = hop->from_x, .high = hop->from_x};
    if (link->upward) {
        net->tier = hop == &link->leaving ? 0 : 4;
        net->priority = hop == &link->leaving ? link->lane->x : -link->lane->x;
    } else if (hop == &link->leaving && link_is_on_bus(link)) {
        net->tier = 1;
    } else {
        net->tier = hop->to_x > hop->from_x ? 2 : 3;
        net->priority = hop->to_x > hop->from_x ? -hop->from_x : hop->from_x;
    }
    return net;
}

static void wire(Wiring *wiring, Link *link, Hop *hop, guint channel)
{
    gboolean on_bus = hop == &link->leaving && link_is_on_bus(link);
    if (hop->from_x == hop->to_x && !on_bus)
        return;

    guint64 shared = on_bus ? 2 * (guint64)link->source->index + 1
                            : 2 * (guint64)GPOINTER_TO_UINT(link_get_bundle(link));
    guint64 key = shared << 32 | channel;
    Net *net = shared ? g_hash_table_lookup(wiring->shared, &key) : NULL;
    if (!net) {
        net = net_new(link, hop, channel);
        g_ptr_array_add(wiring->nets, net);
        if (shared)
            g_hash_table_insert(wiring->shared, g_memdup2(&key, sizeof key), net);
    }
    net->low = fmin(net->low, fmin(hop->from_x, hop->to_x));
    net->high = fmax(net->high, fmax(hop->from_x, hop->to_x));
    net->hops = g_slist_prepend(net->hops, hop);
}

static int compare_nets(gconstpointer first, gconstpointer second)
{
    const Net *a = *(Net *const *)first;
    const Net *b = *(Net *const *)second;

    if (a->channel != b->channel)
        return a->channel < b->channel ? -1 : 1;
    if (a->tier != b->tier)
        return a->tier < b->tier ? -1 : 1;
    return (a->priority > b->priority) - (a->priority < b->priority);
}

static GPtrArray *collect_nets(const Level *level)
{
    g_autoptr(GHashTable) shared = level_new_pair_table();
    Wiring wiring = {g_ptr_array_new_with_free_func((GDestroyNotify)net_free), shared};

    for (guint i = 0; i < level->links->len; i++) {
        Link *link = level->links->pdata[i];
        if (link->source) {
            link->leaving = (Hop){link->out_x, link->lane ? link->lane->x : link->in_x};
            wire(&wiring, link, &link->leaving, link->source->last_rank);
        }
        if (link->target && link->lane) {
            link->arriving = (Hop){link->lane->x, link->in_x};
            wire(&wiring, link, &link->arriving, link->target->first_rank - 1);
        }
    }
    g_ptr_array_sort(wiring.nets, compare_nets);
    return wiring.nets;
}

/* Lays the nets of one channel, each below the earlier ones in its way. Returns the last track's y,
 * with room for the labels under a bus. */
static double lay_tracks(Net **nets, guint n_nets, double top)
{
    double bottom = top;

    for (guint i = 0; i < n_nets; i++) {
        Net *net = nets[i];
        for (guint j = 0; j < i; j++) {
            if (nets[j]->low - TRACK_GAP < net->high && net->low - TRACK_GAP < nets[j]->high)
                net->track = MAX(net->track, nets[j]->track + (nets[j]->tier == 1 ? 3 : 1));
        }
        double y = top + net->track * TRACK_GAP;
        for (GSList *hop = net->hops; hop; hop = hop->next)
            ((Hop *)hop->data)->y = y;
        bottom = fmax(bottom, y + (net->tier == 1 ? TRACK_GAP : 0));
    }
    return bottom;
}

/* The first of the nets, which are in order, that is in this channel or a later one. */
static guint find_channel(const GPtrArray *nets, guint channel)
{
    guint low = 0;

    for (guint high = nets->len; low < high;) {
        guint half = low + (high - low) / 2;
        if (((const Net *)nets->pdata[half])->channel < channel)
            low = half + 1;
        else
            high = half;
    }
    return low;
}

/* A box that takes several ranks must be over before a net runs across its column. */
static guint find_ending(const Item *item, const GPtrArray *nets)
{
    for (guint i = find_channel(nets, item->first_rank); item->kind != ITEM_LANE && i < nets->len;
         i++) {
        const Net *net = nets->pdata[i];
        if (net->channel >= item->last_rank)
            break;
        if (net->low - TRACK_GAP < item->x + item->width && item->x < net->high + TRACK_GAP)
            return net->channel;
    }
    return item->last_rank;
}

/* From each rank to the items that end in it. */
static CfgGraph *list_endings(const Level *level, const GPtrArray *nets)
{
    g_autofree CfgEdge *pairs = g_new(CfgEdge, level->items->len + 1);

    for (guint i = 0; i < level->items->len; i++)
        pairs[i] = (CfgEdge){find_ending(level->items->pdata[i], nets), i};
    return cfg_graph_new(MAX(level->n_ranks, level->items->len), pairs, level->items->len);
}

static double find_bottom(const Level *level, guint rank, CfgNodes ending)
{
    double bottom = level->rank_y[rank];

    for (guint i = 0; i < ending.count; i++) {
        const Item *item = level->items->pdata[ending.nodes[i]];
        bottom = fmax(bottom, level->rank_y[item->first_rank] + item->height);
    }
    return bottom;
}

/* Between the last track of the channel, or its labels, and the next rank. */
static double measure_arrow_room(const Level *level, guint channel, gboolean has_tracks)
{
    if (channel + 2 == level->n_ranks)
        return BORDER_ROOM;
    if (has_tracks || !level->layout->is_tight)
        return ARROW_ROOM;
    for (guint i = 0; i < level->items->len; i++) {
        const Item *item = level->items->pdata[i];
        if (item->stubs && item->stubs[0].width > 0 && item->first_rank == channel + 1)
            return ARROW_ROOM;
    }
    return channel == 0 ? ARROW_ROOM : TIGHT_ARROW_ROOM;
}

static void stack_ranks(Level *level, GPtrArray *nets)
{
    g_autoptr(CfgGraph) endings = list_endings(level, nets);
    guint first = 0;

    level->rank_y = g_new0(double, level->n_ranks);
    for (guint channel = 0; channel + 1 < level->n_ranks; channel++) {
        guint end = find_channel(nets, channel + 1);
        double top = find_bottom(level, channel, cfg_graph_successors(endings, channel));
        top += channel == 0                                  ? BORDER_ROOM
               : end > first || channel + 2 < level->n_ranks ? LABEL_ROOM
                                                             : 8;
        if (end > first)
            top = lay_tracks((Net **)nets->pdata + first, end - first, top);
        level->rank_y[channel + 1] = top + measure_arrow_room(level, channel, end > first);
        first = end;
    }
    level->height = level->rank_y[level->n_ranks - 1];
}

void level_route(Level *level)
{
    for (guint i = 0; i < level->items->len; i++) {
        if (((Item *)level->items->pdata[i])->outs)
            place_outs(level->items->pdata[i]);
    }
    for (guint i = 0; i < level->items->len; i++) {
        if (((Item *)level->items->pdata[i])->ins)
            place_ins(level->items->pdata[i]);
    }

    g_autoptr(GPtrArray) nets = collect_nets(level);
    stack_ranks(level, nets);
}
