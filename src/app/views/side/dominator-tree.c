#include "app/views/side/dominator-tree.h"

#include "app/model/replayer.h"
#include "app/model/words.h"
#include "app/widgets/list-rows.h"
#include "ir/cfg.h"
#include "scene/navigate/findings.h"
#include "scene/text/spelling.h"

#include <glib/gi18n.h>

#define CONTEXT_LINES 3
#define MOST_LEVELS 10 /* that are indented at a time */
#define MOST_NAMED 4

/* By node of the IrCfg, so 0 is no block. */
typedef struct {
    const PhistepRow *label;
    guint parent; /* 0 for the entry, CFG_NONE if it cannot be reached */
    guint first_child;
    guint next;
    guint depth;
    guint line;
} Block;

typedef struct {
    Block *blocks;
    GArray *lines;     /* the node of each: the tree from the top, then what is not in it */
    GHashTable *homes; /* the node of each row and block, by id */
    CfgGraph *frontiers;
} Tree;

struct _AppDominatorTree {
    AppPane parent_instance;

    GtkListView *list;
    GtkSingleSelection *selection;
    GtkStringList *items;

    AppReplayer *replayer;
    Tree *tree;      /* or NULL */
    guint top_depth; /* blocks above it are not indented, so that a deep tree fits */
    gboolean is_following;
};

G_DEFINE_FINAL_TYPE(AppDominatorTree, app_dominator_tree, APP_TYPE_PANE)

/* ---- The tree, on another thread ------------------------------------------------------------ */

static void add_line(Tree *tree, guint node)
{
    tree->blocks[node].line = tree->lines->len;
    g_array_append_val(tree->lines, node);
}

static void list_lines(Tree *tree, guint n_nodes)
{
    Block *blocks = tree->blocks;

    for (guint node = blocks[0].first_child; node;) {
        add_line(tree, node);
        blocks[node].depth = blocks[node].parent ? blocks[blocks[node].parent].depth + 1 : 0;
        if (blocks[node].first_child) {
            node = blocks[node].first_child;
            continue;
        }
        while (node && !blocks[node].next)
            node = blocks[node].parent;
        node = blocks[node].next;
    }
    for (guint node = 1; node < n_nodes; node++) {
        if (blocks[node].parent == CFG_NONE)
            add_line(tree, node);
    }
}

static gpointer tree_new(const AppReplay *replay)
{
    phistep_state_seek(replay->state, replay->position);
    g_autoptr(IrCfg) cfg = ir_cfg_new(phistep_state_lookup(replay->state, replay->function), NULL);
    Tree tree = {g_new0(Block, cfg->blocks->len), g_array_new(FALSE, FALSE, sizeof(guint)),
                 g_hash_table_new(NULL, NULL), cfg_frontiers_new(cfg->graph, cfg->dominators)};

    for (guint node = cfg->blocks->len; --node > 0;) {
        const PhistepNode *own = cfg->blocks->pdata[node];
        Block *block = &tree.blocks[node];
        block->label = own->row;
        block->parent = cfg_dominators_parent(cfg->dominators, node);
        if (block->parent != CFG_NONE) {
            block->next = tree.blocks[block->parent].first_child;
            tree.blocks[block->parent].first_child = node;
        }
        g_hash_table_insert(tree.homes, GUINT_TO_POINTER(own->row->id), GUINT_TO_POINTER(node));
        for (own = own->first_child; own; own = own->next)
            g_hash_table_insert(tree.homes, GUINT_TO_POINTER(own->row->id), GUINT_TO_POINTER(node));
    }
    list_lines(&tree, cfg->blocks->len);
    return g_memdup2(&tree, sizeof tree);
}

static void tree_free(gpointer data)
{
    Tree *tree = data;

    g_free(tree->blocks);
    g_array_unref(tree->lines);
    g_hash_table_unref(tree->homes);
    cfg_graph_free(tree->frontiers);
    g_free(tree);
}

/* ---- Lines ---------------------------------------------------------------------------------- */

static char *dup_name(AppDominatorTree *self, guint node)
{
    const char *name = self->tree->blocks[node].label->text;

    return spelling_dup_name(&(Spelling){APP_PANE(self)->cursor->trace}, name, strlen(name));
}

static char *dup_branches(AppDominatorTree *self, const Block *own)
{
    const Block *blocks = self->tree->blocks;
    gboolean is_too_deep = own->depth > self->top_depth + MOST_LEVELS;
    GString *text = g_string_new(is_too_deep || own->depth < self->top_depth ? "⋯ " : "");

    for (const Block *block = own; block->depth > self->top_depth; block = &blocks[block->parent]) {
        if (block->depth <= self->top_depth + MOST_LEVELS)
            g_string_prepend(text, block == own ? (block->next ? "├ " : "└ ")
                                                : (block->next ? "│ " : "  "));
    }
    return g_string_free(text, FALSE);
}

static char *list_frontier(AppDominatorTree *self, guint node)
{
    CfgNodes frontier = cfg_graph_successors(self->tree->frontiers, node);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();

    for (guint i = 0; i < frontier.count; i++)
        g_ptr_array_add(labels, (gpointer)self->tree->blocks[frontier.nodes[i]].label);
    return app_words_names(APP_PANE(self)->cursor->trace, labels, MOST_NAMED);
}

static char *describe_block(AppDominatorTree *self, guint node, const char *frontier)
{
    guint parent = self->tree->blocks[node].parent;
    g_autofree char *name = dup_name(self, node);

    if (parent == CFG_NONE)
        return g_strdup_printf(_("%s cannot be reached"), name);
    if (parent == 0)
        return g_strdup_printf(_("%s, the root"), name);
    g_autofree char *dominator = dup_name(self, parent);
    return g_strdup_printf(*frontier ? _("%s, immediately dominated by %s; frontier: %s")
                                     : _("%s, immediately dominated by %s"),
                           name, dominator, frontier);
}

static void show_line(gpointer owner, GtkListItem *slot)
{
    AppDominatorTree *self = owner;
    guint node = g_array_index(self->tree->lines, guint, gtk_list_item_get_position(slot));
    const Block *block = &self->tree->blocks[node];
    GtkWidget *box = gtk_list_item_get_child(slot), *label = gtk_widget_get_first_child(box);
    g_autofree char *branches = dup_branches(self, block);
    g_autofree char *name = dup_name(self, node);
    g_autofree char *text = g_strconcat(branches, name, NULL);
    g_autofree char *frontier = list_frontier(self, node);
    g_autofree char *note =
        block->parent == CFG_NONE
            ? g_strdup(_("unreachable"))
            : g_strconcat(*frontier ? SCENE_SIGN_FRONTIER " " : "", frontier, NULL);
    g_autofree char *spoken = describe_block(self, node, frontier);

    gtk_label_set_text(GTK_LABEL(label), text);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)), note);
    if (g_strcmp0(spoken, gtk_widget_get_tooltip_text(box)) != 0)
        gtk_widget_set_tooltip_text(box, spoken);
    gtk_accessible_update_property(GTK_ACCESSIBLE(label), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken,
                                   -1);
}

static void on_setup(AppDominatorTree *self, GtkListItem *slot)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9));

    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "css-classes", (const char *[]){"code", NULL},
                                     "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "css-classes",
                                     (const char *[]){"caption", "dim-label", NULL}, "hexpand",
                                     TRUE, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                     "max-width-chars", 1, NULL));
    gtk_list_item_set_child(slot, GTK_WIDGET(box));
}

/* ---- The selection -------------------------------------------------------------------------- */

static void follow_selection(AppDominatorTree *self)
{
    gpointer id = GUINT_TO_POINTER(APP_PANE(self)->cursor->selection);
    guint node = self->tree ? GPOINTER_TO_UINT(g_hash_table_lookup(self->tree->homes, id)) : 0;
    guint line = node ? self->tree->blocks[node].line : GTK_INVALID_LIST_POSITION;
    guint depth = node ? self->tree->blocks[node].depth : self->top_depth;

    if (depth < self->top_depth || depth > self->top_depth + MOST_LEVELS) {
        self->top_depth = depth - MIN(depth, MOST_LEVELS / 2);
        app_rows_refresh(self->list);
    }
    self->is_following = TRUE;
    gtk_single_selection_set_selected(self->selection, line);
    self->is_following = FALSE;
    app_rows_reveal(self->list, line, CONTEXT_LINES);
}

static void on_line_selected(AppDominatorTree *self)
{
    guint line = gtk_single_selection_get_selected(self->selection);

    if (!self->is_following && line != GTK_INVALID_LIST_POSITION)
        app_cursor_reveal(
            APP_PANE(self)->cursor,
            self->tree->blocks[g_array_index(self->tree->lines, guint, line)].label->id);
}

/* ---- The widget ----------------------------------------------------------------------------- */

static void take_tree(gpointer owner, gpointer result, guint position)
{
    AppDominatorTree *self = owner;
    Tree *tree = result;
    guint count = tree ? tree->lines->len : 0;

    self->is_following = TRUE;
    app_rows_shrink(self->items, count);
    g_clear_pointer(&self->tree, tree_free);
    self->tree = tree;
    app_rows_grow(self->items, count);
    follow_selection(self);
    app_rows_refresh(self->list);
}

static void clear_tree(AppDominatorTree *self)
{
    self->top_depth = 0;
    take_tree(self, NULL, 0);
}

static void request_tree(AppDominatorTree *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        app_replayer_request(self->replayer);
}

static void app_dominator_tree_attach(AppPane *pane, AppWorkspace *workspace, AppCursor *cursor)
{
    static const AppReplayKind kind = {tree_new, take_tree, tree_free};
    AppDominatorTree *self = APP_DOMINATOR_TREE(pane);

    self->replayer = app_replayer_new(cursor, &kind, self);
    app_follow(cursor, "function", clear_tree, self);
    app_follow(cursor, "position", request_tree, self);
    app_follow(cursor, "selection", follow_selection, self);
    g_signal_connect_after(self, "map", G_CALLBACK(request_tree), NULL);
}

static gboolean app_dominator_tree_grab_focus(GtkWidget *widget)
{
    return app_rows_focus(APP_DOMINATOR_TREE(widget)->list);
}

static void app_dominator_tree_dispose(GObject *object)
{
    AppDominatorTree *self = APP_DOMINATOR_TREE(object);

    G_OBJECT_CLASS(app_dominator_tree_parent_class)->dispose(object);
    g_clear_pointer(&self->replayer, app_replayer_free);
    g_clear_pointer(&self->tree, tree_free);
}

static void app_dominator_tree_class_init(AppDominatorTreeClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = app_dominator_tree_dispose;
    widget_class->grab_focus = app_dominator_tree_grab_focus;
    APP_PANE_CLASS(class)->attach = app_dominator_tree_attach;
    gtk_widget_class_set_template_from_resource(widget_class, APP_UI("dominator-tree"));
    gtk_widget_class_bind_template_child(widget_class, AppDominatorTree, list);
    gtk_widget_class_bind_template_child(widget_class, AppDominatorTree, selection);
    gtk_widget_class_bind_template_child(widget_class, AppDominatorTree, items);
    gtk_widget_class_bind_template_callback(widget_class, on_setup);
}

static void app_dominator_tree_init(AppDominatorTree *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    app_rows_attach(self->list, show_line, self);
    app_rows_set_model(self->list, GTK_SELECTION_MODEL(self->selection));
    g_signal_connect_swapped(self->list, "activate", G_CALLBACK(gtk_single_selection_set_selected),
                             self->selection);
    g_signal_connect_object(self->selection, "selection-changed", G_CALLBACK(on_line_selected),
                            self, G_CONNECT_SWAPPED);
}
