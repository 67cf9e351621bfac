#include "passes/structurizecfg/region.h"

#include "cfg/regions.h"

typedef struct {
    const Flow *flow;
    CfgRegions *found;
    Region *whole;
    Region **started; /* by node: the region that starts there */
    guint *index;     /* by node: its place among the members of the region around it */
} Builder;

static Region *region_new(LLVMBasicBlockRef entry, LLVMBasicBlockRef exit)
{
    Region *region = g_new(Region, 1);

    *region = (Region){entry, exit, g_array_new(FALSE, FALSE, sizeof(Member)),
                       .leaving = g_ptr_array_new()};
    return region;
}

static void region_free(gpointer data)
{
    Region *region = data;

    g_array_unref(region->members);
    cfg_graph_free(region->graph);
    g_ptr_array_unref(region->leaving);
    g_free(region);
}

const Member *region_member(const Region *region, guint index)
{
    return &g_array_index(region->members, Member, index);
}

static void add_node(Builder *builder, guint node)
{
    LLVMBasicBlockRef block = builder->flow->blocks[node];
    guint exit = cfg_regions_exit(builder->found, node);
    guint around = cfg_regions_around(builder->found, node);
    Region *outer = around == CFG_NONE ? builder->whole : builder->started[around];

    if (exit != CFG_NONE) {
        builder->started[node] = region_new(block, builder->flow->blocks[exit]);
        g_array_append_vals(builder->started[node]->members, &(Member){block}, 1);
    }
    builder->index[node] = outer->members->len;
    g_array_append_vals(outer->members, &(Member){block, builder->started[node]}, 1);
}

static guint index_of(const Builder *builder, const Region *region, LLVMBasicBlockRef block)
{
    if (block == region->exit)
        return region->members->len;
    return block == region->entry ? 0 : builder->index[flow_node(builder->flow, block)];
}

static void connect_members(const Builder *builder, Region *region)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CfgEdge));

    for (guint from = 0; from < region->members->len; from++) {
        const Member *member = region_member(region, from);
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(member->block);
        guint n_successors = member->inner ? 1 : LLVMGetNumSuccessors(terminator);
        for (guint i = 0; i < n_successors; i++) {
            LLVMBasicBlockRef to =
                member->inner ? member->inner->exit : LLVMGetSuccessor(terminator, i);
            g_array_append_vals(edges, &(CfgEdge){from, index_of(builder, region, to)}, 1);
        }
    }
    region->graph = cfg_graph_new(region->members->len + 1, (CfgEdge *)edges->data, edges->len);
}

static GPtrArray *list_inner_first(const Builder *builder)
{
    GPtrArray *regions = g_ptr_array_new_with_free_func(region_free);
    g_autoptr(GSList) pending = g_slist_prepend(NULL, builder->whole);
    g_autoptr(GSList) listed = NULL;

    while (pending) {
        Region *region = pending->data;
        pending = g_slist_delete_link(pending, pending);
        listed = g_slist_prepend(listed, region);
        for (guint i = 0; i < region->members->len; i++) {
            const Region *inner = region_member(region, i)->inner;
            if (inner)
                pending = g_slist_prepend(pending, (Region *)inner);
        }
    }
    for (GSList *link = listed; link; link = link->next)
        g_ptr_array_add(regions, link->data);
    return regions;
}

GPtrArray *find_regions(const Flow *flow, const CfgLoops *loops)
{
    g_autoptr(CfgRegions) found = cfg_regions_new(flow->graph, flow->dominators, loops);
    g_autoptr(GArray) order = cfg_graph_reverse_post_order(flow->graph, 0);
    g_autofree Region **started = g_new0(Region *, flow->n_blocks);
    g_autofree guint *index = g_new(guint, flow->n_blocks);
    Builder builder = {flow, found, region_new(flow->blocks[0], NULL), started, index};

    for (guint rank = 0; rank < order->len; rank++)
        add_node(&builder, g_array_index(order, guint, rank));

    GPtrArray *regions = list_inner_first(&builder);
    for (guint i = 0; i < regions->len; i++)
        connect_members(&builder, regions->pdata[i]);
    return regions;
}

gboolean region_is_straight(const Region *region)
{
    for (guint from = 0; from < region->members->len; from++) {
        CfgNodes successors = cfg_graph_successors(region->graph, from);
        for (guint i = 0; i < successors.count; i++) {
            if (successors.nodes[i] != from + 1)
                return FALSE;
        }
    }
    return TRUE;
}

void region_keep(Region *region)
{
    CfgNodes last = cfg_graph_predecessors(region->graph, region->members->len);

    for (guint i = 0; i < last.count; i++) {
        const Member *member = region_member(region, last.nodes[i]);
        if (member->inner)
            g_ptr_array_extend(region->leaving, member->inner->leaving, NULL, NULL);
        else if (i == 0 || last.nodes[i - 1] != last.nodes[i])
            g_ptr_array_add(region->leaving, member->block);
    }
}
