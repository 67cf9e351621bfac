#include "worker/meaning/program/annotations.h"

#include "worker/worker.h"

/* These bear on speed, size or code generation, but not on what a row computes. */
static const char hints[] =
    " alwaysinline cold hot disable_sanitizer_instrumentation fn_ret_thunk_extern hybrid_patchable"
    " immarg inlinehint jumptable minsize nocf_check noduplicate noimplicitfloat noinline nomerge"
    " nonlazybind noprofile noredzone nosanitize_bounds nosanitize_coverage optdebug optforfuzzing"
    " optnone optsize safestack shadowcallstack skipprofile speculative_load_hardening ssp sspreq"
    " sspstrong uwtable alignstack !prof !nontemporal !unpredictable !make.implicit !irr_loop"
    " !annotation !nosanitize !memprof !callsite !pcsections !DIAssignID !srcloc !heapallocsite ";

static const char restrictions[] =
    " noalias captures nocapture noreturn readnone readonly writeonly returned speculatable"
    " initializes writable dead_on_unwind dead_on_return nocreateundeforpoison !tbaa.struct"
    " !invariant.group !callees !noalias.addrspace !nofree !captures ";

static const char *const names_by_bearing[] = {
    [BEARING_RESTRICTS] = restrictions,
    [BEARING_LOCATION] = " !tbaa !invariant.load ",
    [BEARING_SCOPE] = " !alias.scope !noalias !llvm.access.group !llvm.mem.parallel_loop_access ",
    [BEARING_EFFECTS] =
        " memory nofree nosync nounwind willreturn mustprogress norecurse nocallback !llvm.loop ",
};

static bool is_listed(const char *list, const char *name)
{
    gsize length = strlen(name);

    for (const char *at = list; length && (at = strstr(at + 1, name));) {
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    }
    return false;
}

void annotate(Annotator *annotator, const char *name, int place, guint64 identity, Bearing bearing)
{
    Annotation annotation = {g_intern_string(name), place, identity, bearing};

    annotator->annotations = annotator->annotations ?: g_array_new(FALSE, FALSE, sizeof annotation);
    g_array_append_val(annotator->annotations, annotation);
}

bool row_is_annotated(const Row *row, const char *name)
{
    for (guint i = 0; row && i < row->n_annotations; i++) {
        if (g_str_equal(row->annotations[i].name, name))
            return true;
    }
    return false;
}

static void annotate_unless_hint(Annotator *annotator, const char *name, int place,
                                 gconstpointer identity)
{
    Bearing bearing = G_N_ELEMENTS(names_by_bearing) - 1;

    while (bearing != BEARING_UNKNOWN && !is_listed(names_by_bearing[bearing], name))
        bearing--;
    if (!is_listed(hints, name))
        annotate(annotator, name, place, GPOINTER_TO_SIZE(identity), bearing);
}

static Promises *promises_at(Row *row, int place)
{
    if (place >= 0 && !row->argument_promises)
        row->argument_promises = g_new0(const Promises *, row->n_operands);

    const Promises **slot = place < 0 ? &row->result_promises : &row->argument_promises[place];
    *slot = *slot ?: g_new0(Promises, 1);
    return (Promises *)*slot;
}

static Term term_of(Number number)
{
    return number.width > 64 ? (Term){number.width, .words = number.words}
                             : term_number(number.width, number.words[0]);
}

Term read_number(LLVMValueRef constant)
{
    const Type *type = type_of(LLVMTypeOf(constant))->scalar;
    guint64 narrow = 0;
    guint64 *words = type->width > 64 ? g_new(guint64, type->width / 64 + 1) : &narrow;

    return term_of((Number){bridge_read_number(constant, words), words});
}

/* Attributes and metadata share these names. Returns whether it is one of them. */
static bool add_promise(Row *row, int place, const char *name, guint64 number)
{
    if (g_str_equal(name, "noundef"))
        promises_at(row, place)->noundef = true;
    else if (g_str_equal(name, "nonnull"))
        promises_at(row, place)->nonnull = true;
    else if (g_str_equal(name, "nofpclass"))
        promises_at(row, place)->nofpclass = number;
    else if (g_str_equal(name, "align"))
        promises_at(row, place)->alignment = number;
    else if (g_str_equal(name, "dereferenceable"))
        promises_at(row, place)->dereferenceable = number;
    else if (g_str_equal(name, "dereferenceable_or_null"))
        promises_at(row, place)->dereferenceable_or_null = number;
    else
        return false;
    return true;
}

static void take_value_attribute(Annotator *annotator, const AttributeView *view)
{
    if (add_promise(annotator->row, view->place, view->name, view->number))
        return;

    Promises *promises = promises_at(annotator->row, view->place);
    if (g_str_equal(view->name, "range")) {
        Term ends[] = {term_of(view->range[0]), term_of(view->range[1])};
        promises->ranges = g_memdup2(ends, sizeof ends);
        promises->n_ranges = 1;
        return;
    }
    if (g_str_equal(view->name, "byval"))
        promises->byval = type_of(view->type);
    promises->is_returned |= g_str_equal(view->name, "returned");
    promises->noalias |= g_str_equal(view->name, "noalias");
    promises->no_reads |= is_listed(" readnone writeonly ", view->name);
    promises->no_writes |= is_listed(" readnone readonly ", view->name);
    promises->is_dead_on_return |= g_str_equal(view->name, "dead_on_return");
    annotate_unless_hint(annotator, view->name, view->place, view->identity);
}

static void take_attribute(const AttributeView *view, gpointer data)
{
    static const struct {
        const char *name;
        Flags flag;
    } flags[] = {{"null_pointer_is_valid", FLAG_NULL_IS_VALID},
                 {"willreturn", FLAG_WILLRETURN},
                 {"nounwind", FLAG_NOUNWIND},
                 {"noreturn", FLAG_NORETURN},
                 {"nobuiltin", FLAG_NOBUILTIN}};
    Annotator *annotator = data;

    if (view->text) {
        bool is_default = is_listed(" false ieee ieee,ieee ", view->text);
        if ((strstr(view->name, "fp-math") && !is_default) ||
            g_str_has_prefix(view->name, "alloc") ||
            g_str_has_prefix(view->name, "vector-function"))
            annotate_unless_hint(annotator, view->name, view->place, view->identity);
    } else if (view->place == PLACE_WHOLE) {
        annotator->row->flags |= view->flags;
        for (guint i = 0; i < G_N_ELEMENTS(flags); i++)
            annotator->row->flags |= g_str_equal(view->name, flags[i].name) ? flags[i].flag : 0;
        annotate_unless_hint(annotator, view->name, view->place, view->identity);
    } else if (view->place < (int)annotator->row->n_operands) {
        take_value_attribute(annotator, view);
    }
}

void annotate_from_description(Annotator *annotator, const Description *description)
{
    static const char *const approximations[] = {"reassoc", "arcp", "contract", "afn"};
    Row *row = annotator->row;

    for (guint i = 0; i < G_N_ELEMENTS(approximations); i++) {
        if (description->approximations & 1 << i)
            annotate(annotator, approximations[i], PLACE_WHOLE, i, BEARING_ROUNDING);
    }
    if (row->flags & FLAG_VOLATILE)
        annotate(annotator, "volatile", PLACE_WHOLE, 0, BEARING_UNKNOWN);
    if (row->flags & FLAG_ATOMIC)
        annotate(annotator, "atomic", PLACE_WHOLE, description->ordering, BEARING_UNKNOWN);
    if (description->ordering >> 24)
        annotate(annotator, "weak", PLACE_WHOLE, 0, BEARING_UNKNOWN);
    if (description->inrange)
        annotate(annotator, "inrange", PLACE_WHOLE, description->inrange, BEARING_RESTRICTS);
    if (description->is_tail && (row->op == OP_CALL || row->op >= OP_MEMCPY))
        annotate(annotator, "tail", PLACE_WHOLE, 0, BEARING_RESTRICTS);
    if (description->calling_convention)
        annotate(annotator, "cc", PLACE_WHOLE, description->calling_convention, BEARING_UNKNOWN);
    if (description->attributes)
        bridge_visit_attributes(description->attributes, take_attribute, annotator);
}

static const char *name_attachment(guint kind)
{
    static GPtrArray *names;

    names = names ?: g_ptr_array_new();
    while (names->len <= kind) {
        g_autofree char *name =
            bridge_attachment_name(LLVMGetModuleContext(worker.module), names->len);
        g_ptr_array_add(names, g_strconcat("!", name, NULL));
    }
    return names->pdata[kind];
}

static void take_ranges(Promises *promises, LLVMMetadataRef node)
{
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(Term));

    for (LLVMValueRef end = NULL; (end = bridge_metadata_constant(node, ends->len));) {
        Term term = read_number(end);
        g_array_append_val(ends, term);
    }
    promises->n_ranges = ends->len / 2;
    promises->ranges = (Term *)g_array_free(ends, FALSE);
}

void annotate_from_metadata(Annotator *annotator, guint kind, LLVMMetadataRef node)
{
    Row *row = annotator->row;
    const char *name = name_attachment(kind);

    if (g_str_equal(name, "!range")) {
        if (row->result_promises && row->result_promises->n_ranges)
            row->unsupported = N_("a call with two kinds of range");
        take_ranges(promises_at(row, PLACE_RESULT), node);
        return;
    }
    /* Other nodes may have been temporary. */
    bool has_number = is_listed(" !align !dereferenceable !dereferenceable_or_null ", name);
    LLVMValueRef number = has_number ? bridge_metadata_constant(node, 0) : NULL;
    if ((number || is_listed(" !nonnull !noundef ", name)) &&
        add_promise(row, PLACE_RESULT, name + 1, number ? LLVMConstIntGetZExtValue(number) : 0))
        return;
    LLVMValueRef is_immutable =
        g_str_equal(name, "!tbaa") ? bridge_metadata_constant(node, 3) : NULL;
    if (is_immutable && !LLVMIsNull(is_immutable))
        annotate(annotator, "!invariant.load", PLACE_WHOLE, 0, BEARING_LOCATION);
    if (is_listed(" !tbaa !alias.scope !noalias ", name))
        row->alias_tag = hash_mix(row->alias_tag + kind, GPOINTER_TO_SIZE(node)) | 1;
    annotate_unless_hint(annotator, name, PLACE_WHOLE, node);
}
