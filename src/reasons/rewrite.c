#include "reasons/rewrite.h"

#include "trace/words.h"

enum { MOST_EDITS_SEARCHED = 32, MOST_LISTED = 4, MOST_IN_BRIEF = 3 };

void rewrite_init(Rewrite *rewrite, const PhistepStep *step, Replays *replays)
{
    *rewrite = (Rewrite){
        step,
        replays,
        .whole = {"step"},
        .memo = g_hash_table_new(NULL, NULL),
        .parts = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ir_parts_free),
        .owned = g_ptr_array_new_full(32, g_free),
        .lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
    };
}

void rewrite_clear(Rewrite *rewrite)
{
    if (rewrite->replay)
        replays_give_back(rewrite->replays, rewrite->replay);
    g_clear_pointer(&rewrite->edits, g_hash_table_unref);
    g_hash_table_unref(rewrite->memo);
    g_hash_table_unref(rewrite->parts);
    g_ptr_array_unref(rewrite->owned);
    g_ptr_array_unref(rewrite->lists);
}

static gpointer own(Rewrite *rewrite, gpointer memory)
{
    g_ptr_array_add(rewrite->owned, memory);
    return memory;
}

const IrParts *rewrite_get_parts(Rewrite *rewrite, const PhistepRow *row)
{
    IrParts *parts = g_hash_table_lookup(rewrite->parts, row);

    if (!parts) {
        parts = ir_parts_new(row);
        g_hash_table_insert(rewrite->parts, (gpointer)row, parts);
    }
    return parts;
}

/* ---- Things ---- */

static const Thing *keep(Rewrite *rewrite, Thing thing)
{
    return own(rewrite, g_memdup2(&thing, sizeof thing));
}

char *rewrite_dup_brief(Rewrite *rewrite, const PhistepRow *row)
{
    const IrParts *parts = rewrite_get_parts(rewrite, row);
    GString *brief = g_string_new(parts->opcode);
    const char *separator = g_str_equal(parts->opcode, "store") ? " to" : ",";
    guint stride = row->flags & PHISTEP_ROW_PHI ? 2 : 1;
    gboolean is_call = g_str_equal(parts->opcode, "call") || (row->flags & PHISTEP_ROW_INVOKE);

    if (parts->predicate)
        g_string_append_printf(brief, " %s", parts->predicate);
    for (guint i = 0; i < MIN(parts->values->len, is_call ? 1 : MOST_IN_BRIEF * stride);
         i += stride)
        g_string_append_printf(brief, "%s %s", i ? separator : "",
                               ir_parts_get_value(parts, i)->text);
    if (!is_call && parts->values->len > MOST_IN_BRIEF * stride)
        g_string_append(brief, ", …");
    return g_string_free(brief, FALSE);
}

const Thing *thing_of_row(Rewrite *rewrite, const PhistepRow *row, const PhistepRow *block)
{
    char *text = row->name_length ? g_strndup(row->text + row->name_start, row->name_length)
                                  : rewrite_dup_brief(rewrite, row);

    return keep(rewrite, (Thing){own(rewrite, text), .row = row, .block = block, .id = row->id});
}

const Thing *thing_of_value(Rewrite *rewrite, const IrValue *value)
{
    return keep(rewrite, (Thing){value->text, value->type, .id = value->id});
}

const Thing *thing_of_text(Rewrite *rewrite, char *text)
{
    return text ? keep(rewrite, (Thing){own(rewrite, text)}) : NULL;
}

const Thing *thing_of_list(Rewrite *rewrite, GPtrArray *items)
{
    guint n_listed = items->len > MOST_LISTED ? MOST_LISTED - 1 : items->len;

    g_ptr_array_add(rewrite->lists, items);
    if (items->len == 0)
        return NULL;

    const Thing *const *things = (const Thing *const *)items->pdata;
    g_autoptr(GString) start = g_string_new(things[0]->text);
    for (guint i = 1; i < n_listed - (n_listed == items->len); i++)
        g_string_append(g_string_append(start, ", "), things[i]->text);

    char *text = items->len == 1 ? g_strdup(start->str)
                 : n_listed < items->len
                     ? g_strdup_printf(_("%s and %u more"), start->str, items->len - n_listed)
                     : g_strdup_printf(_("%s and %s"), start->str, things[n_listed - 1]->text);
    return keep(rewrite, (Thing){own(rewrite, text), .items = items});
}

gboolean thing_equals(const Thing *one, const Thing *other)
{
    return one->id && other->id ? one->id == other->id : g_str_equal(one->text, other->text);
}

/* ---- Rows ---- */

const PhistepNode *rewrite_find_node(Rewrite *rewrite, PhistepId id)
{
    if (!id || !rewrite->step->function)
        return NULL;
    if (!rewrite->replay)
        rewrite->replay = replays_take(rewrite->replays, rewrite->step);
    return tree_lookup(&rewrite->replay->tree, id);
}

static gpointer key_of(PhistepId id, PhistepAction action)
{
    return GSIZE_TO_POINTER((gsize)id * 4 + action);
}

const PhistepEdit *rewrite_find_edit(Rewrite *rewrite, PhistepId id, PhistepAction action)
{
    const PhistepStep *step = rewrite->step;

    if (step->n_edits <= MOST_EDITS_SEARCHED) {
        for (guint i = step->n_edits; i-- > 0;) {
            if (step->edits[i].action == action && phistep_edit_get_row(&step->edits[i])->id == id)
                return &step->edits[i];
        }
        return NULL;
    }
    if (!rewrite->edits) {
        rewrite->edits = g_hash_table_new(NULL, NULL);
        for (const PhistepEdit *edit = step->edits; edit < step->edits + step->n_edits; edit++)
            g_hash_table_insert(rewrite->edits,
                                key_of(phistep_edit_get_row(edit)->id, edit->action),
                                (gpointer)edit);
    }
    return g_hash_table_lookup(rewrite->edits, key_of(id, action));
}

const Thing *rewrite_find_before(Rewrite *rewrite, PhistepId id)
{
    const PhistepNode *node = rewrite_find_node(rewrite, id);
    const PhistepEdit *erase = node ? NULL : rewrite_find_edit(rewrite, id, PHISTEP_ACTION_ERASE);

    if (erase)
        return thing_of_row(rewrite, erase->old_row, erase->from.parent);
    return node ? thing_of_row(rewrite, node->row, node->parent ? node->parent->row : NULL) : NULL;
}

const Thing *rewrite_find_after(Rewrite *rewrite, PhistepId id)
{
    const PhistepEdit *last = NULL;

    for (PhistepAction action = PHISTEP_ACTION_INSERT; action <= PHISTEP_ACTION_MOVE; action++) {
        const PhistepEdit *edit = rewrite_find_edit(rewrite, id, action);
        last = edit && (!last || edit > last) ? edit : last;
    }
    if (!last)
        return rewrite_find_before(rewrite, id);
    return last->new_row ? thing_of_row(rewrite, last->new_row, last->to.parent) : NULL;
}

const Thing *rewrite_resolve(Rewrite *rewrite, const Thing *thing)
{
    if (thing->row || !thing->id)
        return thing->row ? thing : NULL;
    return rewrite_find_before(rewrite, thing->id) ?: rewrite_find_after(rewrite, thing->id);
}

/* An argument or a global has no row in the function, but some row names it. */
static const Thing *find_mention(Rewrite *rewrite, PhistepId id)
{
    const PhistepNode *function = rewrite_find_node(rewrite, rewrite->step->function);
    IrOperand operand = ir_find_operand(function ? function->row : NULL, id);

    for (guint i = 0; !operand.text && i < rewrite->step->n_edits; i++)
        operand = ir_find_operand(phistep_edit_get_row(&rewrite->step->edits[i]), id);
    return operand.text
               ? keep(rewrite,
                      (Thing){own(rewrite, g_strndup(operand.text, operand.length)), .id = id})
               : NULL;
}

const Thing *rewrite_get_replaced(Rewrite *rewrite, const PhistepLink *link)
{
    return rewrite_find_before(rewrite, link->value) ?: find_mention(rewrite, link->value);
}

const Thing *rewrite_get_replacement(Rewrite *rewrite, const PhistepLink *link)
{
    if (link->constant)
        return keep(rewrite, (Thing){link->constant});
    return rewrite_resolve(rewrite, &(Thing){.id = link->other})
               ?: find_mention(rewrite, link->other);
}
