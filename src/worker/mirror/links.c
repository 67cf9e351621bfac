#include "worker/mirror/links.h"

#include "worker/events.h"
#include "worker/mirror/templates.h"

typedef struct {
    Entity *replaced;
    Entity *replacement; /* NULL for a constant */
    char *constant;
} Replacement;

static GArray *replacements;

static gboolean is_known(const Entity *entity)
{
    return entity->is_recorded || entity->level == LEVEL_ARGUMENT;
}

void event_clone(LLVMValueRef original, LLVMValueRef copy)
{
    Entity *entity = entity_find(original);

    if (entity)
        entity_get(copy)->origin = entity->is_recorded ? entity_id(entity) : entity->origin;
}

static void aim_at(Replacement *link, LLVMValueRef replacement)
{
    link->replacement = value_has_identity(replacement) ? entity_get(replacement) : NULL;
    if (!link->replacement) {
        GString *text = g_string_new(NULL);
        print_operand(replacement, text);
        link->constant = g_string_free(text, FALSE);
    }
}

static void clear_replacement(gpointer link)
{
    g_free(((Replacement *)link)->constant);
}

void links_note_replacement(Entity *entity, LLVMValueRef replacement)
{
    enum { MOST_LOOKED_BACK = 8 };

    if (!replacements) {
        replacements = g_array_new(FALSE, FALSE, sizeof(Replacement));
        g_array_set_clear_func(replacements, clear_replacement);
    }
    if (is_known(entity)) {
        Replacement link = {entity};
        aim_at(&link, replacement);
        g_array_append_val(replacements, link);
        return;
    }
    /* A stand-in that is replaced in its turn never appears in the trace. */
    for (guint back = 1; back <= MIN(replacements->len, MOST_LOOKED_BACK); back++) {
        Replacement *link = &g_array_index(replacements, Replacement, replacements->len - back);
        if (link->replacement == entity)
            aim_at(link, replacement);
    }
}

void links_send_replacements(void)
{
    for (guint i = 0; replacements && i < replacements->len; i++) {
        const Replacement *link = &g_array_index(replacements, Replacement, i);
        if (link->constant || link->replacement->id)
            encode_link(worker.out, &(PhistepLink){
                                        .kind = PHISTEP_LINK_REPLACED,
                                        .value = entity_id(link->replaced),
                                        .other = entity_id(link->replacement),
                                        .constant = link->constant,
                                    });
    }
}

void links_drop_replacements(void)
{
    if (replacements)
        g_array_set_size(replacements, 0);
}
