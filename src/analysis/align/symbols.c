/* A name that both runs have is the key. What one input defines under a name that the other lacks
 * has its content as key, and its rank among those with the same content. Constant data has only
 * its content, since such names are numbered. */
#include "analysis/align/symbols.h"

typedef struct {
    const PhistepRow *row; /* its first */
    gsize name;            /* the hash of its first; 0 while it has only a number */
    gsize content;         /* as it first was */
    gboolean is_data;
    gboolean is_in_input;
    gboolean is_declaration;
    gboolean is_function;
} Symbol;

struct Symbols {
    IrForms *forms;
    GPtrArray *all; /* in order of appearance */
    GHashTable *by_id;
    GHashTable *names;
};

Symbols *symbols_new(IrForms *forms)
{
    Symbols symbols = {forms, g_ptr_array_new_with_free_func(g_free), g_hash_table_new(NULL, NULL),
                       g_hash_table_new(NULL, NULL)};
    return g_memdup2(&symbols, sizeof symbols);
}

void symbols_free(Symbols *symbols)
{
    g_ptr_array_unref(symbols->all);
    g_hash_table_unref(symbols->by_id);
    g_hash_table_unref(symbols->names);
    g_free(symbols);
}

static Symbol *add_symbol(Symbols *symbols, const PhistepRow *row, gboolean is_input)
{
    const IrForm *form = ir_forms_get(symbols->forms, row);
    gboolean is_function = row->level == PHISTEP_LEVEL_FUNCTION;
    Symbol *symbol = g_new(Symbol, 1);

    *symbol = (Symbol){
        row,
        .content = form->shape,
        .is_data = form->kind == IR_KIND_DATA,
        .is_in_input = is_input,
        .is_declaration = is_function ? !(row->flags & PHISTEP_ROW_DEFINITION)
                                      : form->kind == IR_KIND_DECLARATION,
        .is_function = is_function,
    };
    g_ptr_array_add(symbols->all, symbol);
    g_hash_table_insert(symbols->by_id, GUINT_TO_POINTER(row->id), symbol);
    return symbol;
}

void symbols_note(Symbols *symbols, const PhistepEdit *edit, gboolean is_input)
{
    const PhistepRow *row = edit->new_row;
    gboolean is_in_body = row->level < PHISTEP_LEVEL_FUNCTION;
    Symbol *symbol = g_hash_table_lookup(symbols->by_id,
                                         GUINT_TO_POINTER(is_in_body ? edit->function : row->id));

    if (is_in_body) {
        if (symbol)
            symbol->content += ir_forms_get(symbols->forms, row)->shape;
        return;
    }
    symbol = symbol ?: add_symbol(symbols, row, is_input);
    if (!symbol->name && row->name_length && !g_ascii_isdigit(row->text[row->name_start + 1])) {
        symbol->name = ir_hash_text(row->text + row->name_start, row->name_length);
        g_hash_table_add(symbols->names, GSIZE_TO_POINTER(symbol->name));
    }
}

static gboolean has_namesake(const Symbol *symbol, const Symbols *other)
{
    return g_hash_table_contains(other->names, GSIZE_TO_POINTER(symbol->name));
}

/* A call of another declared function is a real difference, unless all was renamed wholesale. */
static gboolean is_mostly_renamed(const Symbols *own, const Symbols *other)
{
    guint n_renamed = 0;
    guint n_kept = 0;

    for (guint i = 0; i < own->all->len; i++) {
        const Symbol *symbol = own->all->pdata[i];
        if (symbol->is_function && symbol->is_in_input && !symbol->is_declaration && symbol->name)
            *(has_namesake(symbol, other) ? &n_kept : &n_renamed) += 1;
    }
    return n_renamed > MAX(n_kept, 1);
}

guint64 symbols_hash_targets(GHashTable *keys, const PhistepRow *row)
{
    g_autoptr(GArray) tokens = ir_tokenize(row);
    guint64 hash = 0;

    for (guint i = 0; i < tokens->len; i++) {
        const IrToken *token = &g_array_index(tokens, IrToken, i);
        if (token->role != IR_ROLE_GLOBAL)
            continue;

        gsize handle = token->id ?: ir_hash_text(token->text, token->length);
        hash = ir_hash_mix(hash +
                           GPOINTER_TO_SIZE(g_hash_table_lookup(keys, GSIZE_TO_POINTER(handle))));
    }
    return hash;
}

/* A table of pointers is also known by what they point to. */
static void add_targets(const Symbols *own, GHashTable *keys)
{
    for (guint i = 0; i < own->all->len; i++) {
        const Symbol *symbol = own->all->pdata[i];
        if (symbol->is_data)
            g_hash_table_insert(
                keys, GUINT_TO_POINTER(symbol->row->id),
                GSIZE_TO_POINTER(symbol->content + symbols_hash_targets(keys, symbol->row)));
    }
}

GHashTable *symbols_give_keys(const Symbols *own, const Symbols *other)
{
    GHashTable *keys = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) ranks = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL); /* for what takes over a name */
    gboolean is_wholesale = is_mostly_renamed(own, other) && is_mostly_renamed(other, own);

    for (guint i = 0; i < own->all->len; i++) {
        const Symbol *symbol = own->all->pdata[i];
        gpointer name = GSIZE_TO_POINTER(symbol->name);
        gpointer content = GSIZE_TO_POINTER(symbol->content);
        gpointer key = g_hash_table_lookup(by_name, name) ?: name;

        if (symbol->is_data) {
            key = content;
        } else if (!name || (symbol->is_in_input && !has_namesake(symbol, other) &&
                             (is_wholesale || !symbol->is_declaration))) {
            gsize rank = GPOINTER_TO_SIZE(g_hash_table_lookup(ranks, content)) + 1;
            g_hash_table_insert(ranks, content, GSIZE_TO_POINTER(rank));
            key = GSIZE_TO_POINTER(ir_hash_mix(symbol->content + rank));
            g_hash_table_insert(by_name, name, key);
        }
        g_hash_table_insert(keys, GUINT_TO_POINTER(symbol->row->id), key);
        g_hash_table_insert(keys, name, key);
    }
    add_targets(own, keys);
    return keys;
}
