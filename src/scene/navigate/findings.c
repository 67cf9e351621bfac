#include "scene/navigate/findings.h"

#include "scene/flow.h"
#include "scene/text/listing.h"

/* Blocks are numbered from 1, as in a Flow. */
typedef struct {
    SceneFindings *findings;
    Spelling spelling;
    GPtrArray *blocks;
    GHashTable *numbers;
    guint home; /* where the subject is defined, or 0 */
} Inquiry;

static const PhistepRow *get_label(const Inquiry *inquiry, guint number)
{
    return ((const PhistepNode *)inquiry->blocks->pdata[number])->row;
}

static SceneBlockFinding *note(const Inquiry *inquiry, guint block, SceneBlockFlags flags)
{
    gpointer key = GUINT_TO_POINTER(get_label(inquiry, block)->id);
    SceneBlockFinding *finding = g_hash_table_lookup(inquiry->findings->blocks, key);

    if (!finding)
        g_hash_table_insert(inquiry->findings->blocks, key, finding = g_new0(SceneBlockFinding, 1));
    finding->flags |= flags;
    return finding;
}

static void name_subject(Inquiry *inquiry, const PhistepRow *row, guint start, guint length)
{
    if (!inquiry->findings->name && length > 0)
        inquiry->findings->name = spelling_dup_name(&inquiry->spelling, row->text + start, length);
}

/* ---- Uses ----------------------------------------------------------------------------------- */

/* In a PHI the value is followed by its block. */
static PhistepId find_incoming(const PhistepRow *phi, const PhistepRef *ref)
{
    while (ref < phi->refs + phi->n_refs && ref->kind != PHISTEP_REF_BLOCK)
        ref++;
    return ref < phi->refs + phi->n_refs ? ref->id : 0;
}

static void read_uses(Inquiry *inquiry, guint block, const PhistepRow *row)
{
    SceneFindings *findings = inquiry->findings;
    SceneLocation location = {get_label(inquiry, block)->id, row->id};
    gboolean used = FALSE;

    if (row->id == findings->subject) {
        inquiry->home = block;
        findings->is_value = row->level == PHISTEP_LEVEL_INSTRUCTION && row->name_length > 0;
        name_subject(inquiry, row, row->name_start, row->name_length);
        note(inquiry, block, SCENE_BLOCK_USES);
    }
    for (const PhistepRef *ref = row->refs; ref < row->refs + row->n_refs; ref++) {
        if (ref->id != findings->subject || ref->kind == PHISTEP_REF_WEAK)
            continue;
        used = TRUE;
        name_subject(inquiry, row, ref->start, ref->length);
        SceneBlockFinding *finding = note(inquiry, block, SCENE_BLOCK_USES);
        if (row->flags & PHISTEP_ROW_PHI)
            g_array_append_val(findings->inputs,
                               ((SceneEdge){find_incoming(row, ref), location.block}));
        else
            finding->last_use = row->id;
    }
    if (used)
        g_array_append_val(findings->uses, location);
}

static void read_arguments(Inquiry *inquiry, const PhistepRow *signature)
{
    for (const PhistepRef *ref = signature->refs; ref < signature->refs + signature->n_refs;
         ref++) {
        if (ref->id != inquiry->findings->subject || ref->kind != PHISTEP_REF_VALUE)
            continue;
        inquiry->findings->is_value = TRUE;
        name_subject(inquiry, signature, ref->start, ref->length);
    }
}

/* ---- Searching ------------------------------------------------------------------------------ */

const char *scene_find_text(const char *text, const char *sought)
{
    for (gsize length = strlen(sought); *text; text++) {
        if (g_ascii_tolower(*text) == g_ascii_tolower(*sought) &&
            g_ascii_strncasecmp(text, sought, length) == 0)
            return text;
    }
    return NULL;
}

static gboolean listing_has(const Spelling *spelling, const PhistepRow *row, const char *sought)
{
    g_autoptr(Listing) listing = listing_new(spelling, NULL, row, DIFF_SIDE_AFTER);

    for (guint i = 0; i < listing->n_lines; i++) {
        if (scene_find_text(listing->lines[i].text, sought))
            return TRUE;
    }
    return FALSE;
}

/* As LLVM prints it, as the picture shows it, or with its names spelt out in full. */
static gboolean row_has(Spelling spelling, const PhistepRow *row, const char *sought)
{
    if (scene_find_text(row->text, sought) ||
        (strchr(sought, ' ') && listing_has(&spelling, row, sought)))
        return TRUE;
    spelling.details = TRUE;
    return strpbrk(row->text, "@\\") && listing_has(&spelling, row, sought);
}

static void read_row(Inquiry *inquiry, guint block, const PhistepRow *row)
{
    SceneFindings *findings = inquiry->findings;

    if (findings->subject)
        read_uses(inquiry, block, row);
    if (findings->sought && row_has(inquiry->spelling, row, findings->sought)) {
        g_array_append_val(findings->matches,
                           ((SceneLocation){get_label(inquiry, block)->id, row->id}));
        g_hash_table_add(findings->matched, GUINT_TO_POINTER(row->id));
        note(inquiry, block, SCENE_BLOCK_MATCHES);
    }
}

/* ---- Dominance and liveness ----------------------------------------------------------------- */

static SceneBlockFlags relate(const Flow *flow, guint block, guint other, SceneOverlays overlays)
{
    const CfgDominators *tree = flow->dominators;
    SceneBlockFlags flags = other == block ? SCENE_BLOCK_ITSELF : 0;

    if ((overlays & SCENE_OVERLAY_DOMINATORS) && other != block) {
        flags |= cfg_dominates(tree, other, block) ? SCENE_BLOCK_DOMINATES : 0;
        flags |= cfg_dominates(tree, block, other) ? SCENE_BLOCK_DOMINATED : 0;
        flags |= cfg_dominators_parent(tree, block) == other ? SCENE_BLOCK_IMMEDIATE : 0;
    }
    if ((overlays & SCENE_OVERLAY_FRONTIER) && cfg_is_in_frontier(flow->graph, tree, block, other))
        flags |= SCENE_BLOCK_FRONTIER;
    return flags;
}

static void find_dominance(Inquiry *inquiry, const Flow *flow, guint block, SceneOverlays overlays)
{
    SceneFindings *findings = inquiry->findings;
    const char *name = get_label(inquiry, block)->text;

    findings->block_name = spelling_dup_name(&inquiry->spelling, name, strlen(name));
    findings->is_reachable = cfg_dominators_contain(flow->dominators, block);
    for (guint other = 1; other < inquiry->blocks->len; other++) {
        SceneBlockFlags flags = relate(flow, block, other, overlays);
        findings->n_frontier += (flags & SCENE_BLOCK_FRONTIER) != 0;
        if (flags)
            note(inquiry, other, flags);
    }
}

/* The value is wanted in the block, and so on entry to it unless it is defined there. */
static void want(const Inquiry *inquiry, guint block, SceneBlockFlags flags, GArray *pending)
{
    SceneBlockFinding *finding = note(inquiry, block, flags | SCENE_BLOCK_LIVE);

    if (block != inquiry->home && !(finding->flags & SCENE_BLOCK_LIVE_IN)) {
        finding->flags |= SCENE_BLOCK_LIVE_IN;
        g_array_append_val(pending, block);
    }
}

/* Walks back from each use to the definition. A PHI uses its input at the end of the edge's source.
 */
static void find_liveness(const Inquiry *inquiry, const Flow *flow)
{
    const SceneFindings *findings = inquiry->findings;
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint block = 1; block < inquiry->blocks->len; block++) {
        if (block == inquiry->home ||
            scene_findings_get_block(findings, get_label(inquiry, block)->id).last_use)
            want(inquiry, block, 0, pending);
    }
    for (guint i = 0; i < findings->inputs->len; i++) {
        guint source =
            flow_look_up(inquiry->numbers, g_array_index(findings->inputs, SceneEdge, i).from);
        if (source)
            want(inquiry, source, SCENE_BLOCK_LIVE_OUT, pending);
    }
    for (guint i = 0; i < pending->len; i++) {
        CfgNodes sources = cfg_graph_predecessors(flow->graph, g_array_index(pending, guint, i));
        for (guint j = 0; j < sources.count; j++) {
            if (sources.nodes[j])
                want(inquiry, sources.nodes[j], SCENE_BLOCK_LIVE_OUT, pending);
        }
    }
}

static void find_overlays(Inquiry *inquiry, const PhistepState *state,
                          const SceneQuestion *question)
{
    gboolean is_value = inquiry->findings->is_value;
    g_autoptr(Flow) flow = flow_new_from_blocks(
        state, inquiry->blocks->pdata[1], inquiry->blocks->len, flow_look_up, inquiry->numbers);
    guint block = inquiry->home ? inquiry->home : flow_look_up(inquiry->numbers, question->block);

    if (!block || (is_value && !inquiry->home)) /* an argument belongs to the entry */
        block = 1;
    if (question->overlays & ~SCENE_OVERLAY_LIVE)
        find_dominance(inquiry, flow, block, question->overlays);
    if ((question->overlays & SCENE_OVERLAY_LIVE) && is_value)
        find_liveness(inquiry, flow);
}

/* ---- The whole ------------------------------------------------------------------------------ */

static SceneFindings *allocate(const SceneQuestion *question)
{
    SceneFindings findings = {
        .subject = question->subject,
        .sought = question->sought && *question->sought ? g_strdup(question->sought) : NULL,
        .uses = g_array_new(FALSE, FALSE, sizeof(SceneLocation)),
        .matches = g_array_new(FALSE, FALSE, sizeof(SceneLocation)),
        .matched = g_hash_table_new(NULL, NULL),
        .blocks = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .inputs = g_array_new(FALSE, FALSE, sizeof(SceneEdge)),
    };
    return g_memdup2(&findings, sizeof findings);
}

SceneFindings *scene_findings_new(PhistepTrace *trace, PhistepId function, PhistepState *state,
                                  const SceneQuestion *question)
{
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    g_autoptr(GHashTable) numbers = NULL;
    Inquiry inquiry = {allocate(question), {trace, .mangled = question->mangled}, blocks};

    phistep_state_seek(state, question->step);

    const PhistepNode *body = phistep_state_lookup(state, function);
    if (!body || !body->first_child)
        return inquiry.findings;
    read_arguments(&inquiry, body->row);
    inquiry.numbers = numbers = flow_list_blocks(body->first_child, blocks);
    for (guint number = 1; number < blocks->len; number++) {
        const PhistepNode *block = blocks->pdata[number];
        read_row(&inquiry, number, block->row);
        for (const PhistepNode *node = block->first_child; node; node = node->next)
            read_row(&inquiry, number, node->row);
    }
    if (question->overlays)
        find_overlays(&inquiry, state, question);
    return inquiry.findings;
}

void scene_findings_free(SceneFindings *findings)
{
    g_free(findings->name);
    g_free(findings->block_name);
    g_free(findings->sought);
    g_array_unref(findings->uses);
    g_array_unref(findings->matches);
    g_hash_table_unref(findings->matched);
    g_hash_table_unref(findings->blocks);
    g_array_unref(findings->inputs);
    g_free(findings);
}

SceneBlockFinding scene_findings_get_block(const SceneFindings *findings, PhistepId block)
{
    const SceneBlockFinding *finding =
        findings ? g_hash_table_lookup(findings->blocks, GUINT_TO_POINTER(block)) : NULL;
    return finding ? *finding : (SceneBlockFinding){0};
}

gboolean scene_findings_is_live_on(const SceneFindings *findings, SceneEdge edge)
{
    if (!(scene_findings_get_block(findings, edge.from).flags & SCENE_BLOCK_LIVE_OUT))
        return FALSE;
    for (guint i = 0; i < findings->inputs->len; i++) {
        if (memcmp(&g_array_index(findings->inputs, SceneEdge, i), &edge, sizeof edge) == 0)
            return TRUE;
    }
    return (scene_findings_get_block(findings, edge.to).flags & SCENE_BLOCK_LIVE_IN) != 0;
}
