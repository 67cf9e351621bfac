/* Compares src/cfg with the definitions, worked out by brute force on small random graphs. */
#include "cfg/regions.h"

enum { N_GRAPHS = 20000, MAX_NODES = 14, MAX_SUCCESSORS = 3 };

typedef guint32 Set;

#define ONLY(node) ((Set)1 << (node))
#define HAS(set, node) (((set) & ONLY(node)) != 0)

typedef struct {
    guint n_nodes;
    guint n_edges;
    CfgEdge edges[MAX_NODES * MAX_SUCCESSORS];
    Set reachable;
    Set ends; /* nodes without successors */
    CfgGraph *graph;
    CfgDominators *dominators;
    CfgLoops *loops;
} Sample;

typedef void (*Check)(const Sample *sample);

/* What `from` reaches without entering `avoided`. */
static Set reach(const Sample *sample, guint from, Set avoided)
{
    Set reached = ONLY(from) & ~avoided;

    for (Set before = 0; before != reached;) {
        before = reached;
        for (guint i = 0; i < sample->n_edges; i++) {
            if (HAS(reached, sample->edges[i].from))
                reached |= ONLY(sample->edges[i].to) & ~avoided;
        }
    }
    return reached;
}

static gboolean dominates(const Sample *sample, guint dominator, guint node)
{
    return HAS(sample->reachable, node) && !HAS(reach(sample, 0, ONLY(dominator)), node);
}

static gboolean can_end(const Sample *sample, guint node, Set avoided)
{
    return (reach(sample, node, avoided) & sample->ends) != 0;
}

static gboolean post_dominates(const Sample *sample, guint dominator, guint node)
{
    return can_end(sample, node, 0) &&
           (dominator == sample->n_nodes || !can_end(sample, node, ONLY(dominator)));
}

/* Of the sets that hold the node, the index of the smallest, leaving out `skipped`. */
static guint smallest_around(const Set *sets, guint node, guint skipped)
{
    guint best = CFG_NONE;

    for (guint i = 0; i < MAX_NODES; i++) {
        if (i != skipped && HAS(sets[i], node) && (best == CFG_NONE || !(sets[i] & ~sets[best])))
            best = i;
    }
    return best;
}

static void check_neighbours(const Sample *sample)
{
    guint n_out[MAX_NODES] = {0};
    guint n_in[MAX_NODES] = {0};

    for (guint i = 0; i < sample->n_edges; i++) {
        CfgEdge edge = sample->edges[i];
        CfgNodes successors = cfg_graph_successors(sample->graph, edge.from);
        CfgNodes predecessors = cfg_graph_predecessors(sample->graph, edge.to);
        g_assert_cmpuint(successors.nodes[n_out[edge.from]++], ==, edge.to);
        g_assert_cmpuint(predecessors.nodes[n_in[edge.to]++], ==, edge.from);
    }
    for (guint node = 0; node < sample->n_nodes; node++) {
        g_assert_cmpuint(cfg_graph_successors(sample->graph, node).count, ==, n_out[node]);
        g_assert_cmpuint(cfg_graph_predecessors(sample->graph, node).count, ==, n_in[node]);
    }
}

static void check_order(const Sample *sample)
{
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(sample->graph, 0);
    guint rank[MAX_NODES] = {0};
    Set listed = 0;

    for (guint i = 0; i < order->len; i++) {
        guint node = g_array_index(order, guint, i);
        g_assert_false(HAS(listed, node));
        listed |= ONLY(node);
        rank[node] = i;
    }
    g_assert_cmphex(listed, ==, sample->reachable);
    g_assert_cmpuint(rank[0], ==, 0);
    for (guint i = 0; i < sample->n_edges; i++) {
        CfgEdge edge = sample->edges[i];
        if (HAS(listed, edge.from) && rank[edge.to] <= rank[edge.from])
            g_assert_true(HAS(reach(sample, edge.to, 0), edge.from));
    }
}

static void check_dominators(const Sample *sample)
{
    Set dominated[MAX_NODES] = {0};

    for (guint a = 0; a < sample->n_nodes; a++) {
        g_assert_cmpint(cfg_dominators_contain(sample->dominators, a), ==,
                        HAS(sample->reachable, a));
        for (guint b = 0; b < sample->n_nodes; b++) {
            dominated[a] |= dominates(sample, a, b) ? ONLY(b) : 0;
            g_assert_cmpint(cfg_dominates(sample->dominators, a, b), ==, HAS(dominated[a], b));
        }
    }
    for (guint a = 0; a < sample->n_nodes; a++) {
        g_assert_cmpuint(cfg_dominators_parent(sample->dominators, a), ==,
                         smallest_around(dominated, a, a));
        for (guint b = 0; b < sample->n_nodes && HAS(sample->reachable, a); b++) {
            if (!HAS(sample->reachable, b))
                continue;
            Set shared[MAX_NODES] = {0};
            for (guint c = 0; c < sample->n_nodes; c++)
                shared[c] = HAS(dominated[c], b) ? dominated[c] : 0;
            g_assert_cmpuint(cfg_dominators_common(sample->dominators, a, b), ==,
                             smallest_around(shared, a, CFG_NONE));
        }
    }
}

static void check_post_dominators(const Sample *sample)
{
    g_autoptr(CfgDominators) tree = cfg_post_dominators_new(sample->graph);

    for (guint node = 0; node < sample->n_nodes; node++) {
        g_assert_cmpint(cfg_dominators_contain(tree, node), ==, can_end(sample, node, 0));
        for (guint above = 0; above <= sample->n_nodes; above++)
            g_assert_cmpint(cfg_dominates(tree, above, node), ==,
                            post_dominates(sample, above, node));
    }
}

static Set loop_of(const Sample *sample, guint header)
{
    Set loop = 0;

    for (guint i = 0; i < sample->n_edges; i++) {
        guint latch = sample->edges[i].from;
        if (sample->edges[i].to != header || !dominates(sample, header, latch))
            continue;
        loop |= ONLY(header);
        for (guint node = 0; node < sample->n_nodes; node++)
            loop |= HAS(reach(sample, node, ONLY(header)), latch) ? ONLY(node) : 0;
    }
    return loop & sample->reachable;
}

static void check_loops(const Sample *sample)
{
    Set loops[MAX_NODES] = {0};

    for (guint node = 0; node < sample->n_nodes; node++)
        loops[node] = loop_of(sample, node);
    for (guint node = 0; node < sample->n_nodes; node++) {
        g_assert_cmpuint(cfg_loops_innermost(sample->loops, node), ==,
                         smallest_around(loops, node, CFG_NONE));
        if (loops[node])
            g_assert_cmpuint(cfg_loops_parent(sample->loops, node), ==,
                             smallest_around(loops, node, node));
        for (guint header = 0; header < sample->n_nodes; header++)
            g_assert_cmpint(cfg_loop_contains(sample->loops, header, node), ==,
                            HAS(loops[header], node));
    }
}

/* The nodes of the region from `entry` to `exit`; none if that is not a region. */
static Set region_of(const Sample *sample, guint entry, guint exit)
{
    Set region = reach(sample, entry, ONLY(exit));

    if (!HAS(sample->reachable, entry) || (region & sample->ends) || (region & ~ONLY(entry) & 1) ||
        (loop_of(sample, entry) & ~region))
        return 0;
    for (guint i = 0; i < sample->n_edges; i++) {
        CfgEdge edge = sample->edges[i];
        gboolean enters = HAS(sample->reachable & ~region, edge.from) && HAS(region, edge.to);
        if ((enters && edge.to != entry) ||
            (HAS(region, edge.from) && !can_end(sample, edge.from, 0)))
            return 0;
    }
    return region;
}

static void check_regions(const Sample *sample)
{
    g_autoptr(CfgRegions) found = cfg_regions_new(sample->graph, sample->dominators, sample->loops);
    Set regions[MAX_NODES] = {0};

    for (guint entry = 0; entry < sample->n_nodes; entry++) {
        Set candidates[MAX_NODES] = {0};
        if (cfg_graph_successors(sample->graph, entry).count > 1 || loop_of(sample, entry)) {
            for (guint exit = 0; exit < sample->n_nodes; exit++)
                candidates[exit] = region_of(sample, entry, exit);
        }
        guint exit = smallest_around(candidates, entry, CFG_NONE);
        g_assert_cmpuint(cfg_regions_exit(found, entry), ==, exit);
        regions[entry] = exit == CFG_NONE ? 0 : candidates[exit];
    }
    for (guint a = 0; a < sample->n_nodes; a++) {
        g_assert_cmpuint(cfg_regions_around(found, a), ==, smallest_around(regions, a, a));
        for (guint b = 0; b < a; b++) {
            Set shared = regions[a] & regions[b];
            g_assert_true(shared == 0 || shared == regions[a] || shared == regions[b]);
        }
    }
}

/* Most edges go a short way forwards, as in a program. The rest go anywhere. */
static void add_random_edges(Sample *sample, GRand *random)
{
    static const guint degrees[] = {0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, MAX_SUCCESSORS};
    double disorder = g_rand_double_range(random, 0, 0.6);

    for (guint from = 0; from < sample->n_nodes; from++) {
        guint degree = degrees[g_rand_int_range(random, 0, G_N_ELEMENTS(degrees))];
        guint first_edge = sample->n_edges;
        for (guint i = 0; i < degree; i++) {
            guint to = g_rand_double(random) < disorder
                           ? (guint)g_rand_int_range(random, 0, sample->n_nodes)
                           : from + g_rand_int_range(random, 1, 4);
            if (to < sample->n_nodes)
                sample->edges[sample->n_edges++] = (CfgEdge){from, to};
        }
        sample->ends |= sample->n_edges == first_edge ? ONLY(from) : 0;
    }
}

static void check_random_graphs(gconstpointer check)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (guint i = 0; i < N_GRAPHS; i++) {
        Sample sample = {.n_nodes = g_rand_int_range(random, 1, MAX_NODES + 1)};
        add_random_edges(&sample, random);
        sample.reachable = reach(&sample, 0, 0);

        g_autoptr(CfgGraph) graph = cfg_graph_new(sample.n_nodes, sample.edges, sample.n_edges);
        g_autoptr(CfgDominators) dominators = cfg_dominators_new(graph);
        g_autoptr(CfgLoops) loops = cfg_loops_new(graph, dominators);
        sample.graph = graph;
        sample.dominators = dominators;
        sample.loops = loops;
        ((Check)check)(&sample);
    }
}

/* Deep enough to overflow the stack of a recursive walk. */
static Set find_frontier(const Sample *sample, Set nodes)
{
    Set frontier = 0;

    for (guint node = 0; node < sample->n_nodes; node++) {
        for (const CfgEdge *edge = sample->edges; edge < sample->edges + sample->n_edges; edge++) {
            if (HAS(nodes, node) && dominates(sample, node, edge->from) &&
                (node == edge->to || !dominates(sample, node, edge->to)))
                frontier |= ONLY(edge->to);
        }
    }
    return frontier;
}

static void check_iterated_frontier(const Sample *sample)
{
    guint nodes[] = {sample->n_nodes / 2, sample->n_nodes - 1};
    g_autoptr(CfgGraph) frontiers = cfg_frontiers_new(sample->graph, sample->dominators);
    g_autoptr(GArray) found = cfg_find_iterated_frontier(frontiers, (CfgNodes){nodes, 2});
    Set expected = 0;

    for (Set before = ~expected; before != expected;) {
        before = expected;
        expected = find_frontier(sample, ONLY(nodes[0]) | ONLY(nodes[1]) | before);
    }
    for (guint i = 0; i < found->len; i++)
        expected ^= ONLY(g_array_index(found, guint, i));
    g_assert_cmpuint(expected, ==, 0);
}

static void test_long_chain_of_loops(void)
{
    const guint n_loops = 300000;
    g_autofree CfgEdge *edges = g_new(CfgEdge, 2 * n_loops);

    for (guint node = 0; node < n_loops; node++) {
        edges[2 * node] = (CfgEdge){node, node};
        edges[2 * node + 1] = (CfgEdge){node, node + 1};
    }
    g_autoptr(CfgGraph) graph = cfg_graph_new(n_loops + 1, edges, 2 * n_loops);
    g_autoptr(CfgDominators) dominators = cfg_dominators_new(graph);
    g_autoptr(CfgLoops) loops = cfg_loops_new(graph, dominators);
    g_autoptr(CfgRegions) regions = cfg_regions_new(graph, dominators, loops);

    for (guint node = 0; node < n_loops; node++) {
        g_assert_cmpuint(cfg_dominators_parent(dominators, node + 1), ==, node);
        g_assert_cmpuint(cfg_loops_innermost(loops, node), ==, node);
        g_assert_cmpuint(cfg_regions_exit(regions, node), ==, node + 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/cfg/neighbours", check_neighbours, check_random_graphs);
    g_test_add_data_func("/cfg/reverse-post-order", check_order, check_random_graphs);
    g_test_add_data_func("/cfg/dominators", check_dominators, check_random_graphs);
    g_test_add_data_func("/cfg/post-dominators", check_post_dominators, check_random_graphs);
    g_test_add_data_func("/cfg/iterated-frontier", check_iterated_frontier, check_random_graphs);
    g_test_add_data_func("/cfg/loops", check_loops, check_random_graphs);
    g_test_add_data_func("/cfg/regions", check_regions, check_random_graphs);
    g_test_add_func("/cfg/long-chain-of-loops", test_long_chain_of_loops);
    return g_test_run();
}
