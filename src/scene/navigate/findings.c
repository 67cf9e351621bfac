#include "scene/navigate/findings.h"

#include "scene/arrange/phases.h"
#include "scene/text/listing.h"

typedef struct {
    SceneFindings *findings;
    Spelling spelling;
    const IrCfg *cfg;
} Inquiry;

static SceneBlockFinding *note(const Inquiry *inquiry, guint block, SceneBlockFlags flags)
{
    gpointer key = GUINT_TO_POINTER(ir_cfg_get_label(inquiry->cfg, block)->id);
    SceneBlockFinding *finding = g_hash_table_lookup(inquiry->findings->blocks, key);

    if (!finding)
        g_hash_table_insert(inquiry->findings->blocks, key, finding = g_new0(SceneBlockFinding, 1));
    finding->flags |= flags;
    return finding;
}

/* ---- Uses ----------------------------------------------------------------------------------- */

static void note_occurrence(const Inquiry *inquiry, const IrOccurrence *occurrence)
{
    SceneFindings *findings = inquiry->findings;
    const IrOperand *operand = &occurrence->operand;
    SceneLocation location = {ir_cfg_get_label(inquiry->cfg, occurrence->node)->id,
                              operand->row->id};
    SceneEdge input = {ir_get_incoming_block(*operand), location.block};
    GArray *uses = findings->uses;

    if (!findings->name)
        findings->name = spelling_dup_name(&inquiry->spelling, operand->text, operand->length);
    note(inquiry, occurrence->node, SCENE_BLOCK_USES);
    if (operand->role == IR_ROLE_DEFINITION) {
        findings->is_value |=
            operand->row->level == PHISTEP_LEVEL_INSTRUCTION || operand->id != location.row;
        return;
    }
    if (input.from)
        g_array_append_val(findings->inputs, input);
    if (occurrence->node > 0 &&
        (uses->len == 0 || g_array_index(uses, SceneLocation, uses->len - 1).row != location.row))
        g_array_append_val(uses, location);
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
    return spelling_may_alter(row) && listing_has(&spelling, row, sought);
}

static void search_row(const Inquiry *inquiry, const PhistepNode *node)
{
    SceneFindings *findings = inquiry->findings;
    const PhistepNode *block = node->row->level == PHISTEP_LEVEL_BLOCK ? node : node->parent;

    if (row_has(inquiry->spelling, node->row, findings->sought)) {
        g_array_append_val(findings->matches, ((SceneLocation){block->row->id, node->row->id}));
        g_hash_table_add(findings->matched, GUINT_TO_POINTER(node->row->id));
        note(inquiry, ir_cfg_find_block(inquiry->cfg, block->row->id), SCENE_BLOCK_MATCHES);
    }
}

/* ---- Dominance and liveness ----------------------------------------------------------------- */

static SceneBlockFlags relate(const IrCfg *cfg, guint block, guint other, SceneOverlays overlays)
{
    const CfgDominators *tree = cfg->dominators;
    SceneBlockFlags flags = other == block ? SCENE_BLOCK_ITSELF : 0;

    if ((overlays & SCENE_OVERLAY_DOMINATORS) && other != block) {
        flags |= cfg_dominates(tree, other, block) ? SCENE_BLOCK_DOMINATES : 0;
        flags |= cfg_dominates(tree, block, other) ? SCENE_BLOCK_DOMINATED : 0;
        flags |= cfg_dominators_parent(tree, block) == other ? SCENE_BLOCK_IMMEDIATE : 0;
    }
    if ((overlays & SCENE_OVERLAY_FRONTIER) && cfg_is_in_frontier(cfg->graph, tree, block, other))
        flags |= SCENE_BLOCK_FRONTIER;
    return flags;
}

static void find_dominance(const Inquiry *inquiry, guint block, SceneOverlays overlays)
{
    SceneFindings *findings = inquiry->findings;
    const char *name = ir_cfg_get_label(inquiry->cfg, block)->text;

    findings->block_name = spelling_dup_name(&inquiry->spelling, name, strlen(name));
    findings->is_reachable = cfg_dominators_contain(inquiry->cfg->dominators, block);
    for (guint other = 1; other < inquiry->cfg->blocks->len; other++) {
        SceneBlockFlags flags = relate(inquiry->cfg, block, other, overlays);
        findings->n_frontier += (flags & SCENE_BLOCK_FRONTIER) != 0;
        if (flags)
            note(inquiry, other, flags);
    }
}

static void find_liveness(const Inquiry *inquiry, const GArray *occurrences)
{
    GArray *ranges = inquiry->findings->live_ranges =
        ir_cfg_find_live_ranges(inquiry->cfg, occurrences);

    for (guint i = 0; i < ranges->len; i++) {
        const IrLiveRange *range = &g_array_index(ranges, IrLiveRange, i);
        SceneBlockFinding *finding =
            note(inquiry, range->node,
                 SCENE_BLOCK_LIVE | (range->from ? 0 : SCENE_BLOCK_LIVE_IN) |
                     (range->to ? 0 : SCENE_BLOCK_LIVE_OUT));
        if (finding->n_ranges++ == 0)
            finding->ranges = range;
    }
}

/* The block of the subject's first definition, else the one asked about, else the entry. */
static guint choose_block(const IrCfg *cfg, const PhistepState *state, const GArray *occurrences,
                          const SceneQuestion *question)
{
    const PhistepNode *row = phistep_state_lookup(state, question->subject);

    for (guint i = 0; i < occurrences->len; i++) {
        const IrOccurrence *occurrence = &g_array_index(occurrences, IrOccurrence, i);
        if (occurrence->operand.role == IR_ROLE_DEFINITION)
            return MAX(occurrence->node, 1);
    }
    return MAX(ir_cfg_find_block(cfg, row && row->parent ? row->parent->row->id : question->block),
               1);
}

/* ---- Where a PHI and a row come from -------------------------------------------------------- */

static void light(const Inquiry *inquiry, PhistepId row, Ink ink)
{
    g_hash_table_insert(inquiry->findings->lit, GUINT_TO_POINTER(row), GUINT_TO_POINTER(ink));
}

/* The step may have deleted the row. An argument counts as defined in the entry block. */
static guint find_defining_block(const IrCfg *cfg, const PhistepState *state,
                                 const PhistepStep *step, PhistepId id)
{
    const PhistepNode *node = phistep_state_lookup(state, id);

    if (node && node->parent)
        return ir_cfg_find_block(cfg, node->parent->row->id);
    for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++) {
        if (edit->old_row && edit->old_row->id == id && edit->from.parent)
            return ir_cfg_find_block(cfg, edit->from.parent->id);
    }
    return ir_defines(((const PhistepNode *)cfg->blocks->pdata[0])->row, id) ? 1 : 0;
}

static void find_phi_origin(const Inquiry *inquiry, const PhistepState *state,
                            const PhistepStep *step)
{
    g_autoptr(PhistepExplanation) explanation = phistep_step_explain(step);
    const PhistepNode *phi = phistep_state_lookup(state, explanation->phi);
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) definitions = g_array_new(FALSE, FALSE, sizeof(PhistepId));
    SceneFindings *findings = inquiry->findings;

    for (guint i = 0; phi && i < explanation->definitions->len; i++) {
        PhistepId id = g_array_index(explanation->definitions, PhistepId, i);
        guint block = find_defining_block(inquiry->cfg, state, step, id);
        if (block) {
            g_array_append_val(blocks, block);
            g_array_append_val(definitions, id);
        }
    }
    if (blocks->len == 0)
        return;

    g_autoptr(CfgGraph) frontiers =
        cfg_frontiers_new(inquiry->cfg->graph, inquiry->cfg->dominators);
    g_autoptr(GArray) iterated =
        cfg_find_iterated_frontier(frontiers, (CfgNodes){(guint *)blocks->data, blocks->len});
    guint home = find_defining_block(inquiry->cfg, state, step, explanation->phi);
    gboolean explains = FALSE; /* not, for one, the PHI at a loop's exit */

    for (guint i = 0; i < iterated->len; i++)
        explains |= g_array_index(iterated, guint, i) == home;
    if (!explains)
        return;
    for (guint i = 0; i < blocks->len; i++) {
        note(inquiry, g_array_index(blocks, guint, i), SCENE_BLOCK_DEFINES);
        light(inquiry, g_array_index(definitions, PhistepId, i), INK_FRAME);
    }
    for (guint i = 0; i < iterated->len; i++)
        note(inquiry, g_array_index(iterated, guint, i), SCENE_BLOCK_ITERATED);
    findings->phi_name = spelling_dup_name(
        &inquiry->spelling, phi->row->text + phi->row->name_start, phi->row->name_length);
    findings->n_definitions = blocks->len;
    findings->n_iterated = iterated->len;
}

static void find_line(const Inquiry *inquiry, const char *file, guint line)
{
    for (const PhistepNode *node = inquiry->cfg->blocks->pdata[1]; node;
         node = ir_next_node(node)) {
        if (node->row->source_line != line || g_strcmp0(node->row->source_file, file) != 0)
            continue;
        SceneLocation location = {node->parent->row->id, node->row->id};
        g_array_append_val(inquiry->findings->line_rows, location);
        note(inquiry, ir_cfg_find_block(inquiry->cfg, location.block), SCENE_BLOCK_USES);
        light(inquiry, location.row, INK_ACCENT);
    }
}

/* ---- The whole ------------------------------------------------------------------------------ */

static SceneFindings *allocate(const SceneQuestion *question)
{
    SceneFindings findings = {
        .question = *question,
        .subject = question->subject,
        .sought = question->sought && *question->sought ? g_strdup(question->sought) : NULL,
        .uses = g_array_new(FALSE, FALSE, sizeof(SceneLocation)),
        .matches = g_array_new(FALSE, FALSE, sizeof(SceneLocation)),
        .matched = g_hash_table_new(NULL, NULL),
        .blocks = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .inputs = g_array_new(FALSE, FALSE, sizeof(SceneEdge)),
        .line_rows = g_array_new(FALSE, FALSE, sizeof(SceneLocation)),
        .lit = g_hash_table_new(NULL, NULL),
    };

    findings.question.sought = NULL;
    return g_memdup2(&findings, sizeof findings);
}

SceneFindings *scene_findings_new(PhistepTrace *trace, PhistepId function, PhistepState *state,
                                  const SceneQuestion *question)
{
    phistep_state_seek(state, question->step);

    g_autoptr(IrCfg) cfg = ir_cfg_new(phistep_state_lookup(state, function), NULL);
    g_autoptr(GArray) occurrences = ir_cfg_find_occurrences(cfg, question->subject);
    SceneFindings *findings = allocate(question);
    Inquiry inquiry = {findings, {trace, .mangled = question->mangled}, cfg};
    if (cfg->blocks->len == 1)
        return findings;

    for (guint i = 0; i < occurrences->len; i++)
        note_occurrence(&inquiry, &g_array_index(occurrences, IrOccurrence, i));
    for (const PhistepNode *node = cfg->blocks->pdata[1]; node && findings->sought;
         node = ir_next_node(node))
        search_row(&inquiry, node);
    if (question->overlays & ~SCENE_OVERLAY_LIVE)
        find_dominance(&inquiry, choose_block(cfg, state, occurrences, question),
                       question->overlays);
    if ((question->overlays & SCENE_OVERLAY_LIVE) && findings->is_value)
        find_liveness(&inquiry, occurrences);

    /* Where edges change as well, they are the reason for the PHI. */
    const PhistepStep *step = question->phi_origin && question->step > 0
                                  ? phistep_trace_get_step(trace, function, question->step)
                                  : NULL;
    if (step && step_count_cfg_edits(step, function) == 0)
        find_phi_origin(&inquiry, state, step);
    if (question->source_line)
        find_line(&inquiry, question->source_file, question->source_line);
    return findings;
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
    g_clear_pointer(&findings->live_ranges, g_array_unref);
    g_array_unref(findings->line_rows);
    g_hash_table_unref(findings->lit);
    g_free(findings->phi_name);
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
