/* Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". */
#include "cfg/dominators.h"

typedef struct {
    guint parent;
    guint rank;  /* in reverse post-order; CFG_NONE if unreachable */
    guint first; /* its subtree takes the pre-order numbers [first, first + size) */
    guint size;
    guint climbed_in; /* the latest join that climbed through it */
} TreeNode;

struct CfgDominators {
    TreeNode *nodes;
    guint n_joins;
};

guint cfg_dominators_common(const CfgDominators *tree, guint first, guint second)
{
    while (first != second) {
        if (tree->nodes[first].rank > tree->nodes[second].rank)
            first = tree->nodes[first].parent;
        else
            second = tree->nodes[second].parent;
    }
    return first;
}

/* The same, for one predecessor after another. A node that this join has climbed through is below
 * `common`, so a block with many predecessors costs no more than the paths to them. */
static guint join(CfgDominators *tree, guint common, guint from)
{
    while (from != common && tree->nodes[from].climbed_in != tree->n_joins) {
        if (tree->nodes[from].rank > tree->nodes[common].rank) {
            tree->nodes[from].climbed_in = tree->n_joins;
            from = tree->nodes[from].parent;
        } else {
            common = tree->nodes[common].parent;
        }
    }
    return common;
}

static gboolean refine_parents(CfgDominators *tree, const CfgGraph *graph, const GArray *order)
{
    gboolean changed = FALSE;

    for (guint rank = 1; rank < order->len; rank++) {
        guint node = g_array_index(order, guint, rank);
        CfgNodes predecessors = cfg_graph_predecessors(graph, node);
        guint parent = CFG_NONE;
        tree->n_joins++;
        for (guint i = 0; i < predecessors.count; i++) {
            guint from = predecessors.nodes[i];
            if (tree->nodes[from].rank == 0 || tree->nodes[from].parent != CFG_NONE)
                parent = parent == CFG_NONE ? from : join(tree, parent, from);
        }
        changed |= tree->nodes[node].parent != parent;
        tree->nodes[node].parent = parent;
    }
    return changed;
}

/* A parent precedes its children in reverse post-order, so no tree walk is needed. */
static void number_subtrees(CfgDominators *tree, const GArray *order)
{
    g_autofree guint *taken = g_new0(guint, order->len);

    for (guint rank = order->len; rank-- > 1;) {
        const TreeNode *node = &tree->nodes[g_array_index(order, guint, rank)];
        tree->nodes[node->parent].size += node->size;
    }
    for (guint rank = 1; rank < order->len; rank++) {
        TreeNode *node = &tree->nodes[g_array_index(order, guint, rank)];
        const TreeNode *parent = &tree->nodes[node->parent];
        node->first = parent->first + 1 + taken[parent->rank];
        taken[parent->rank] += node->size;
    }
}

static CfgDominators *build_tree(const CfgGraph *graph, guint root)
{
    guint n_nodes = cfg_graph_count_nodes(graph);
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(graph, root);
    CfgDominators *tree = g_new0(CfgDominators, 1);

    tree->nodes = g_new0(TreeNode, n_nodes);
    for (guint node = 0; node < n_nodes; node++)
        tree->nodes[node] = (TreeNode){.parent = CFG_NONE, .rank = CFG_NONE, .size = 1};
    for (guint rank = 0; rank < order->len; rank++)
        tree->nodes[g_array_index(order, guint, rank)].rank = rank;
    while (refine_parents(tree, graph, order))
        continue;
    number_subtrees(tree, order);
    return tree;
}

CfgDominators *cfg_dominators_new(const CfgGraph *graph)
{
    return build_tree(graph, 0);
}

CfgDominators *cfg_post_dominators_new(const CfgGraph *graph)
{
    guint exit = cfg_graph_count_nodes(graph);
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CfgEdge));

    for (guint node = 0; node < exit; node++) {
        CfgNodes successors = cfg_graph_successors(graph, node);
        if (successors.count == 0)
            g_array_append_vals(edges, &(CfgEdge){exit, node}, 1);
        for (guint i = 0; i < successors.count; i++)
            g_array_append_vals(edges, &(CfgEdge){successors.nodes[i], node}, 1);
    }
    g_autoptr(CfgGraph) reversed = cfg_graph_new(exit + 1, (CfgEdge *)edges->data, edges->len);
    return build_tree(reversed, exit);
}

void cfg_dominators_free(CfgDominators *tree)
{
    g_free(tree->nodes);
    g_free(tree);
}

gboolean cfg_dominators_contain(const CfgDominators *tree, guint node)
{
    return tree->nodes[node].rank != CFG_NONE;
}

guint cfg_dominators_parent(const CfgDominators *tree, guint node)
{
    return tree->nodes[node].parent;
}

gboolean cfg_dominates(const CfgDominators *tree, guint dominator, guint node)
{
    const TreeNode *above = &tree->nodes[dominator];
    const TreeNode *below = &tree->nodes[node];

    return above->rank != CFG_NONE && below->rank != CFG_NONE && below->first >= above->first &&
           below->first < above->first + above->size;
}

gboolean cfg_is_in_frontier(const CfgGraph *graph, const CfgDominators *tree, guint dominator,
                            guint node)
{
    CfgNodes sources = cfg_graph_predecessors(graph, node);

    if (node != dominator && cfg_dominates(tree, dominator, node))
        return FALSE;
    for (guint i = 0; i < sources.count; i++) {
        if (cfg_dominates(tree, dominator, sources.nodes[i]))
            return TRUE;
    }
    return FALSE;
}

CfgGraph *cfg_frontiers_new(const CfgGraph *graph, const CfgDominators *tree)
{
    guint n_nodes = cfg_graph_count_nodes(graph);
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CfgEdge));
    g_autofree guint *latest = g_new0(guint, n_nodes); /* 1 + the last node put in its frontier */

    for (guint node = 0; node < n_nodes; node++) {
        CfgNodes sources = cfg_graph_predecessors(graph, node);
        for (guint i = 0; i < sources.count; i++) {
            guint at = sources.nodes[i];
            if (!cfg_dominators_contain(tree, at))
                continue;
            for (; at != tree->nodes[node].parent && latest[at] != node + 1;
                 at = tree->nodes[at].parent) {
                latest[at] = node + 1;
                g_array_append_vals(edges, &(CfgEdge){at, node}, 1);
            }
        }
    }
    return cfg_graph_new(n_nodes, (CfgEdge *)edges->data, edges->len);
}

GArray *cfg_find_iterated_frontier(const CfgGraph *frontiers, CfgNodes nodes)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree guint8 *is_found = g_new0(guint8, cfg_graph_count_nodes(frontiers));

    for (guint i = 0; i < nodes.count + found->len; i++) {
        CfgNodes frontier = cfg_graph_successors(
            frontiers,
            i < nodes.count ? nodes.nodes[i] : g_array_index(found, guint, i - nodes.count));
        for (const guint *node = frontier.nodes; node < frontier.nodes + frontier.count; node++) {
            if (!is_found[*node])
                g_array_append_vals(found, node, 1);
            is_found[*node] = TRUE;
        }
    }
    return found;
}
