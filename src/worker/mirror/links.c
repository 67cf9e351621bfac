#include "worker/mirror/links.h"

#include "worker/worker.h"

typedef struct {
    Entity *replaced;
    Entity *replacement; /* NULL for a constant */
    char *constant;
} Replacement;

static GArray *replacements;

static void clear_replacement(gpointer link)
{
    g_free(((Replacement *)link)->constant);
}

void links_note_replacement(Entity *entity, Entity *replacement, char *constant)
{
    enum { MOST_LOOKED_BACK = 8 };

    if (!replacements) {
        replacements = g_array_new(FALSE, FALSE, sizeof(Replacement));
        g_array_set_clear_func(replacements, clear_replacement);
    }
    if (entity->is_recorded || entity->level == LEVEL_ARGUMENT) {
        g_array_append_val(replacements, ((Replacement){entity, replacement, constant}));
        return;
    }
    /* A stand-in that is replaced in its turn never appears in the trace. */
    for (guint back = 1; back <= MIN(replacements->len, MOST_LOOKED_BACK); back++) {
        Replacement *link = &g_array_index(replacements, Replacement, replacements->len - back);
        if (link->replacement == entity)
            *link = (Replacement){link->replaced, replacement, g_strdup(constant)};
    }
    g_free(constant);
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
