/* The worker has some 150,000 symbols, and a small run asks for a hundred. So they are sorted only
 * as far as their page, which takes one pass over the table. */
#include "worker/stack/symbols.h"

#include <dlfcn.h>
#include <link.h>

enum { PAGE_BITS = 12 };

typedef struct {
    const ElfW(Sym) * symbols;
    const char *names;
    gsize n_pages;
    guint *first;  /* by page: its first symbol, or 0 */
    guint *others; /* by symbol: the next in its page, or 0 */
    gpointer debug_info;
} SymbolTable;

static gboolean is_function(const ElfW(Sym) * symbol)
{
    return ELF64_ST_TYPE(symbol->st_info) == STT_FUNC && symbol->st_size > 0;
}

static void index_symbols(SymbolTable *table, gsize n_symbols, gsize code_end)
{
    table->n_pages = (code_end >> PAGE_BITS) + 1;
    table->first = g_new0(guint, table->n_pages);
    table->others = g_new(guint, n_symbols);
    for (guint i = 1; i < n_symbols; i++) {
        gsize page = table->symbols[i].st_value >> PAGE_BITS;
        if (is_function(&table->symbols[i]) && page < table->n_pages) {
            table->others[i] = table->first[page];
            table->first[page] = i;
        }
    }
}

/* The loader has accepted this file, and its code is running, so its headers are trusted. */
static SymbolTable *read_table(const char *path)
{
    SymbolTable *table = g_new0(SymbolTable, 1);
    GMappedFile *file = g_mapped_file_new(path, FALSE, NULL);

    if (!file)
        return table;

    const char *bytes = g_mapped_file_get_contents(file);
    const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)bytes;
    const ElfW(Shdr) *sections = (const ElfW(Shdr) *)(bytes + header->e_shoff);
    const char *section_names =
        header->e_shnum ? bytes + sections[header->e_shstrndx].sh_offset : "";
    const ElfW(Shdr) *best = NULL;
    gsize code_end = 0;
    for (const ElfW(Shdr) *section = sections; section < sections + header->e_shnum; section++) {
        if (section->sh_type == SHT_SYMTAB || (section->sh_type == SHT_DYNSYM && !best))
            best = section;
        if (g_str_equal(section_names + section->sh_name, ".debug_line"))
            table->debug_info = bridge_open_debug_info(path);
        if (section->sh_flags & SHF_EXECINSTR)
            code_end = MAX(code_end, section->sh_addr + section->sh_size);
    }
    if (best) {
        table->symbols = (const ElfW(Sym) *)(bytes + best->sh_offset);
        table->names = bytes + sections[best->sh_link].sh_offset;
        index_symbols(table, best->sh_size / sizeof(ElfW(Sym)), code_end);
    }
    return table;
}

static const char *look_up(const SymbolTable *table, gsize address)
{
    gboolean passed_start = FALSE;

    if (address >> PAGE_BITS >= table->n_pages)
        return NULL;
    for (gsize page = (address >> PAGE_BITS) + 1; page-- > 0 && !passed_start;) {
        for (guint i = table->first[page]; i; i = table->others[i]) {
            const ElfW(Sym) *symbol = &table->symbols[i];
            if (address - symbol->st_value < symbol->st_size)
                return table->names + symbol->st_name;
            passed_start |= symbol->st_value <= address;
        }
    }
    return NULL;
}

/* Also gives the address as the file has it. */
static const SymbolTable *find_table(gconstpointer address, gsize *in_file)
{
    static GHashTable *tables;
    struct dl_find_object object;

    if (_dl_find_object((gpointer)address, &object) != 0)
        return NULL;
    tables = tables ?: g_hash_table_new(NULL, NULL);

    struct link_map *map = object.dlfo_link_map;
    SymbolTable *table = g_hash_table_lookup(tables, map);
    if (!table) {
        table = read_table(*map->l_name ? map->l_name : "/proc/self/exe");
        g_hash_table_insert(tables, map, table);
    }
    *in_file = GPOINTER_TO_SIZE(address) - map->l_addr;
    return table;
}

const char *symbol_at(gconstpointer address)
{
    gsize in_file = 0;
    const SymbolTable *table = find_table(address, &in_file);

    return table ? look_up(table, in_file) : NULL;
}

gconstpointer symbol_find_callee(gconstpointer return_address)
{
    const guint8 *after = return_address;
    const guint8 *callee = NULL;
    gint32 word = 0;

    if (!symbol_at(after - 1 - sizeof word))
        return NULL;
    memcpy(&word, after - sizeof word, sizeof word);
#if defined(__x86_64__)
    callee = after[-5] == 0xe8 ? after + word : NULL;
#elif defined(__aarch64__)
    callee = (guint32)word >> 26 == 0x25 ? after - 4 + ((gint32)((guint32)word << 6) >> 4) : NULL;
#endif
    /* The bytes of another instruction may look like a call, but hardly like one of a function. */
    return callee && symbol_at(callee) && symbol_at(callee) != symbol_at(callee - 1) ? callee
                                                                                     : NULL;
}

void symbol_visit_lines(gconstpointer address, LineVisitor visit, gpointer data)
{
    gsize in_file = 0;
    const SymbolTable *table = find_table(address, &in_file);

    if (table && table->debug_info)
        bridge_visit_lines(table->debug_info, in_file, visit, data);
}

gboolean symbol_is_in_c_library(gconstpointer address)
{
    struct dl_find_object object;

    return _dl_find_object((gpointer)address, &object) == 0 &&
           (strstr(object.dlfo_link_map->l_name, "/libc.so") ||
            strstr(object.dlfo_link_map->l_name, "/libstdc++.so"));
}
