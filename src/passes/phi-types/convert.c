/* Converting a web: build a twin of it in the new type, move the uses over, delete the old one.
 * The IR is valid after every step. web_convert(), at the end, lists the phases. */
#include "passes/common/insertion.h"
#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/narration.h"
#include "passes/phi-types/web.h"

typedef struct {
    const Web *web;
    GHashTable *twins; /* a source or a PHI → the same bits in the new type */
    const char *old_type;
    const char *new_type;
} Conversion;

/* NULL for a PHI whose twin is still to come. */
static LLVMValueRef twin_of(const Conversion *conversion, LLVMValueRef value)
{
    if (LLVMIsAConstant(value))
        return LLVMConstBitCast(value, conversion->web->new_type);
    if (LLVMIsABitCastInst(value))
        return LLVMGetOperand(value, 0);
    return g_hash_table_lookup(conversion->twins, value);
}

static void cast_source(const Conversion *conversion, LLVMValueRef source)
{
    InsertionPoint point = insertion_after_definition(source, AFTER_ALL_PHIS);
    g_autoptr(IrBuilder) builder = insertion_builder(point, source);
    g_autofree char *name = value_derive_name(source, "bc");

    g_hash_table_insert(conversion->twins, source,
                        LLVMBuildBitCast(builder, source, conversion->web->new_type, name));
    narrate(&(Narration){
        .rule = "cast-source",
        .summary = N_("Cast {0} to {1}"),
        .why = LLVMIsALoadInst(source)
                   ? N_("The new web needs {0} as {1}. This bitcast costs nothing: the code "
                        "generator can load straight into a register for {1}.")
                   : N_("The new web needs {0} as {1}. This bitcast costs nothing: the code "
                        "generator can extract the lane straight into a register for {1}."),
        .point = point.phrase,
        .words = {say(source), conversion->new_type},
    });
}

/* %x and %x.tc are each other's twins, so that names do not grow when a web is converted back. */
static char *name_twin(LLVMValueRef phi)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(phi, &length);
    return g_str_has_suffix(name, ".tc") ? g_strndup(name, length - strlen(".tc"))
                                         : value_derive_name(phi, "tc");
}

static void create_phi(const Conversion *conversion, LLVMValueRef phi)
{
    LLVMTypeRef type = conversion->web->new_type;
    InsertionPoint point = insertion_before(phi);
    g_autoptr(IrBuilder) builder = insertion_builder(point, phi);
    g_autofree char *name = name_twin(phi);
    LLVMValueRef twin = LLVMBuildPhi(builder, type, name);
    bool complete = true;

    g_hash_table_insert(conversion->twins, phi, twin);
    for (guint i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef input = twin_of(conversion, LLVMGetIncomingValue(phi, i));
        LLVMBasicBlockRef block = LLVMGetIncomingBlock(phi, i);
        if (!input) {
            input = LLVMGetPoison(type);
            complete = false;
        }
        LLVMAddIncoming(twin, &input, &block, 1);
    }
    narrate(&(Narration){
        .rule = "create-phi",
        .summary = N_("Create {0}, the {1} twin of {2}"),
        .why = complete ? N_("A PHI cannot change its type, so a new one takes the same inputs as "
                             "{1}. Where an input was a bitcast from {1}, it takes the original.")
                        : N_("A PHI cannot change its type, so a new one takes the same inputs as "
                             "{1}. Poison holds the place of each PHI that has no twin yet."),
        .point = point.phrase,
        .words = {say(twin), conversion->new_type, say(phi)},
    });
}

static void connect_phi(const Conversion *conversion, LLVMValueRef phi)
{
    LLVMValueRef twin = twin_of(conversion, phi);
    g_autoptr(GPtrArray) added = g_ptr_array_new();

    for (guint i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef input = twin_of(conversion, LLVMGetIncomingValue(phi, i));
        if (input != LLVMGetIncomingValue(twin, i)) {
            ir_phi_set_value(twin, i, input);
            g_ptr_array_add(added, input);
        }
    }
    if (added->len > 0)
        narrate(&(Narration){
            .rule = "connect-phi",
            .summary = N_("Connect {0} to {1}"),
            .why = N_("Every PHI has its twin now, so {1} can replace the poison in {0}."),
            .words = {say(twin), say_all(added)},
        });
}

static void rewire_store(const Conversion *conversion, LLVMValueRef store)
{
    LLVMValueRef value = LLVMGetOperand(store, 0);
    if (LLVMIsALoadInst(value) || LLVMIsAExtractElementInst(value))
        return; /* sources are not converted, so storing one needs no change */

    InsertionPoint point = insertion_before(store);
    g_autoptr(IrBuilder) builder = insertion_builder(point, store);
    g_autofree char *name = value_derive_name(value, "bc");
    LLVMValueRef twin = twin_of(conversion, value);
    LLVMValueRef cast = LLVMBuildBitCast(builder, twin, conversion->web->old_type, name);
    if (LLVMIsAInstruction(cast))
        narrate(&(Narration){
            .rule = "cast-for-store",
            .summary = N_("Cast {0} back to {1} for a store"),
            .why = N_("The store still writes {1}. This bitcast costs nothing: the code generator "
                      "can store straight from a register for {2}."),
            .point = point.phrase,
            .words = {say(twin), conversion->old_type, conversion->new_type},
        });

    LLVMSetOperand(store, 0, cast);
    narrate(&(Narration){
        .rule = "rewire-store",
        .summary = N_("Store {0} in place of {1}"),
        .why = N_("{0} has the same bits as {1}, and does not depend on the old web."),
        .words = {say(cast), say(value)},
    });
}

static void delete_cast(LLVMValueRef cast, const char *why)
{
    const char *name = say(cast);
    ir_erase(cast);
    narrate(&(Narration){
        .rule = "delete-bitcast",
        .summary = N_("Delete the bitcast {0}"),
        .why = why,
        .words = {name},
    });
}

static void bypass_cast_out(const Conversion *conversion, LLVMValueRef cast)
{
    LLVMValueRef twin = twin_of(conversion, LLVMGetOperand(cast, 0));
    if (twin == cast) /* in unreachable code, two bitcasts may define each other */
        twin = LLVMGetPoison(conversion->web->new_type);

    bool used = LLVMGetFirstUse(cast);
    LLVMReplaceAllUsesWith(cast, twin);
    if (used)
        narrate(&(Narration){
            .rule = "rewire-use",
            .summary = N_("Use {0} in place of {1}"),
            .why = N_("{1} only turned the web's value into {2}, and {0} already is {2}."),
            .words = {say(twin), say(cast), conversion->new_type},
        });
    delete_cast(cast, N_("Nothing uses {0}: the new web needs no cast on the way out."));
}

static void delete_old_phis(const Conversion *conversion)
{
    const GPtrArray *phis = conversion->web->phis;
    const char *names = say_all(phis);

    for (guint i = 0; i < phis->len; i++)
        ir_redirect_debug_records(phis->pdata[i], twin_of(conversion, phis->pdata[i]));
    values_erase(phis);
    narrate(&(Narration){
        .rule = "delete-phi",
        .summary = N_("Delete {0}"),
        .why = N_("Every use has moved to the {2} web, so the {1} web is dead."),
        .words = {names, conversion->old_type, conversion->new_type},
    });
}

static void delete_cast_in(const Conversion *conversion, LLVMValueRef cast)
{
    delete_cast(cast, N_("Nothing uses {0}: the new web takes its operand directly. Left here, it "
                         "would look like a reason to convert the web back."));
}

static void keep_cast_in(const Conversion *conversion, LLVMValueRef cast)
{
    narrate(&(Narration){
        .rule = "keep-dead-bitcast",
        .summary = N_("Leave the dead bitcast {0} behind"),
        .why = N_("Nothing uses {0}, and the fix deletes it. Before the fix it stayed, and a later "
                  "round could take it for a reason to convert to {1}."),
        .words = {say(cast), conversion->old_type},
        .subjects = &cast,
        .n_subjects = 1,
    });
}

static void for_each(const Conversion *conversion, const GPtrArray *list,
                     void (*phase)(const Conversion *, LLVMValueRef))
{
    for (guint i = 0; i < list->len; i++)
        phase(conversion, list->pdata[i]);
}

void web_convert(const Web *web, bool keep_dead_casts)
{
    g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);
    Conversion conversion = {web, twins, say_type(web->old_type), say_type(web->new_type)};

    for_each(&conversion, web->sources, cast_source);
    for_each(&conversion, web->phis, create_phi);
    for_each(&conversion, web->phis, connect_phi);
    for_each(&conversion, web->stores, rewire_store);
    for_each(&conversion, web->casts_out, bypass_cast_out);
    delete_old_phis(&conversion);
    for_each(&conversion, web->casts_in, keep_dead_casts ? keep_cast_in : delete_cast_in);
}
