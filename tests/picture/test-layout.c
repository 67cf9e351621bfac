/* The layout's promises, on seeded random graphs: irreducible, disconnected and grouped at will. */
#include "geometry.h"

static void make_graph(Layout *layout, guint seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);

    layout->n_nodes = g_rand_int_range(random, 1, 40);
    layout->n_groups = g_rand_int_range(random, 1, 6);
    layout->n_edges = g_rand_int_range(random, 0, 2 * (int)layout->n_nodes + 1);
    layout->nodes = g_new0(LayoutNode, layout->n_nodes);
    layout->groups = g_new0(LayoutGroup, layout->n_groups);
    layout->edges = g_new0(LayoutEdge, layout->n_edges);
    for (guint i = 1; i < layout->n_groups; i++)
        layout->groups[i] = (LayoutGroup){g_rand_int(random) % i, CFG_NONE};
    for (guint i = 0; i < layout->n_nodes; i++) {
        guint group = i == 0 ? 0 : g_rand_int(random) % layout->n_groups;
        layout->nodes[i] = (LayoutNode){{0, 0, g_rand_int_range(random, 40, 500),
                                         g_rand_int_range(random, 20, seed % 2 ? 300 : 1500)},
                                        group};
        if (layout->groups[group].head == CFG_NONE)
            layout->groups[group].head = i;
    }
    for (guint i = 0; i < layout->n_edges; i++) {
        /* Some graphs get a big switch, and some a block that nearly everything leads to. */
        guint from = seed % 3 == 0 && i % 3 == 0 ? 1 : g_rand_int(random);
        guint to = seed % 4 == 0 && i % 3 == 1 ? 2 : g_rand_int(random);
        layout->edges[i] = (LayoutEdge){from % layout->n_nodes, to % layout->n_nodes, 30 * (i % 2)};
    }
}

/* The same graph in the same order, with lower boxes and without some of its edges. */
static void check_smaller(const Layout *earlier, guint seed)
{
    Layout layout = {.placer = LAYOUT_PLACER_EARLIER};

    make_graph(&layout, seed);
    layout.n_edges -= layout.n_edges / 4;
    for (guint i = 0; i < layout.n_nodes; i++) {
        layout.nodes[i].earlier = &earlier->nodes[i].box;
        layout.nodes[i].box.height = (int)layout.nodes[i].box.height >> i % 2;
    }
    for (guint i = 0; i < layout.n_edges; i++)
        layout.edges[i].earlier = &earlier->edges[i];
    g_assert_true(layout_compute(&layout, NULL));
    assert_sound_layout(&layout);
    layout_clear(&layout);
}

static void test_random_graphs(gconstpointer placer)
{
    for (guint seed = 0; seed < (g_test_thorough() ? 20000 : 300); seed++) {
        Layout layout = {.placer = GPOINTER_TO_INT(placer)};
        make_graph(&layout, seed);
        g_assert_true(layout_compute(&layout, NULL));
        assert_sound_layout(&layout);
        check_smaller(&layout, seed);
        layout_clear(&layout);
    }
}

static void test_branch_order(gconstpointer placer)
{
    enum { N_NODES = 5 };
    LayoutEdge edges[] = {{0, 3}, {0, 1}, {0, 2}, {1, 4}, {2, 4}, {3, 4}};
    Layout layout = {g_new(LayoutNode, N_NODES), g_memdup2(edges, sizeof edges),
                     g_new0(LayoutGroup, 1),     N_NODES,
                     G_N_ELEMENTS(edges),        1,
                     GPOINTER_TO_INT(placer)};

    for (guint i = 0; i < layout.n_nodes; i++)
        layout.nodes[i] = (LayoutNode){{0, 0, 100, 40}};
    g_assert_true(layout_compute(&layout, NULL));
    g_assert_cmpfloat(layout.nodes[3].box.x, <, layout.nodes[1].box.x);
    g_assert_cmpfloat(layout.nodes[1].box.x, <, layout.nodes[2].box.x);
    g_assert_cmpfloat(layout.nodes[0].box.x, ==, layout.nodes[4].box.x);
    layout_clear(&layout);
}

/* Box 0 leads to a tall box and to a chain of short ones, which should not wait for its end. */
static void test_beside_a_tall_box(gconstpointer placer)
{
    enum { N_NODES = 6 };
    LayoutEdge edges[] = {{0, 1}, {0, 2}, {2, 3}, {3, 4}, {1, 5}, {4, 5}};
    Layout layout = {g_new(LayoutNode, N_NODES), g_memdup2(edges, sizeof edges),
                     g_new0(LayoutGroup, 1),     N_NODES,
                     G_N_ELEMENTS(edges),        1,
                     GPOINTER_TO_INT(placer)};

    for (guint i = 0; i < layout.n_nodes; i++)
        layout.nodes[i] = (LayoutNode){{0, 0, 100, i == 1 ? 2000 : 40}};
    g_assert_true(layout_compute(&layout, NULL));
    assert_sound_layout(&layout);
    g_assert_cmpfloat(layout.nodes[4].box.y, <, 400);
    layout_clear(&layout);
}

/* A loop is a chain of blocks, each of which can leave it for a dead end. */
static void test_many_exits(gconstpointer placer)
{
    enum { N = 30, WIDTH = 600 };
    Layout layout = {g_new(LayoutNode, 2 * N),
                     g_new0(LayoutEdge, 2 * N),
                     g_new0(LayoutGroup, 2),
                     2 * N,
                     2 * N,
                     2,
                     GPOINTER_TO_INT(placer)};

    for (guint i = 0; i < 2 * N; i++) {
        layout.nodes[i] = (LayoutNode){{0, 0, WIDTH, 40}, i < N};
        layout.edges[i] = i < N ? (LayoutEdge){i, (i + 1) % N} : (LayoutEdge){i - N, i};
    }
    g_assert_true(layout_compute(&layout, NULL));
    assert_sound_layout(&layout);
    g_assert_cmpfloat(layout.groups[0].box.width, <, N * WIDTH / 3.0);
    for (guint i = N; i < 2 * N; i++)
        g_assert_cmpfloat(layout.nodes[i].box.y, >,
                          layout.groups[1].box.y + layout.groups[1].box.height);
    layout_clear(&layout);
}

/* Box 0 leads to 1 and 2, and those to 3 and 4. An earlier layout had 3 and 4 on different ranks,
 * and the wrong way round. Box 5, which nothing leads to any more, was on the far left. */
static void test_order_holds(void)
{
    enum { N_NODES = 6 };
    static const LayoutBox earlier[N_NODES] = {{200, 0, 100, 40},   {150, 100, 100, 40},
                                               {300, 100, 100, 40}, {260, 200, 100, 40},
                                               {240, 300, 100, 40}, {0, 100, 100, 40}};
    LayoutEdge route = {.points = (LayoutPoint[]){{0, 0}}, 1};
    LayoutEdge edges[] = {
        {0, 1, 0, &route}, {0, 2, 0, &route}, {1, 3, 0, &route}, {2, 4, 0, &route}};
    Layout layout = {g_new(LayoutNode, N_NODES), g_memdup2(edges, sizeof edges),
                     g_new0(LayoutGroup, 1),     N_NODES,
                     G_N_ELEMENTS(edges),        1,
                     LAYOUT_PLACER_EARLIER};

    for (guint i = 0; i < N_NODES; i++)
        layout.nodes[i] = (LayoutNode){{0, 0, 100, 40}, .earlier = &earlier[i]};
    g_assert_true(layout_compute(&layout, NULL));
    assert_sound_layout(&layout);
    g_assert_cmpfloat(layout.nodes[3].box.x, <, layout.nodes[4].box.x);
    g_assert_cmpfloat(layout.nodes[5].box.x, <, layout.nodes[1].box.x);
    layout_clear(&layout);
}

int main(int argc, char **argv)
{
    gconstpointer graphviz = GINT_TO_POINTER(LAYOUT_PLACER_AUTO);
    gconstpointer linear = GINT_TO_POINTER(LAYOUT_PLACER_LINEAR);

    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/layout/graphviz/random-graphs", graphviz, test_random_graphs);
    g_test_add_data_func("/layout/graphviz/branch-order", graphviz, test_branch_order);
    g_test_add_data_func("/layout/linear/random-graphs", linear, test_random_graphs);
    g_test_add_data_func("/layout/linear/branch-order", linear, test_branch_order);
    g_test_add_data_func("/layout/graphviz/beside-a-tall-box", graphviz, test_beside_a_tall_box);
    g_test_add_data_func("/layout/graphviz/many-exits", graphviz, test_many_exits);
    g_test_add_data_func("/layout/linear/beside-a-tall-box", linear, test_beside_a_tall_box);
    g_test_add_data_func("/layout/linear/many-exits", linear, test_many_exits);
    g_test_add_func("/layout/earlier/order-holds", test_order_holds);
    return g_test_run();
}
