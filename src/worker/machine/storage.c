#include "worker/machine/storage.h"

#include "ir/machine-notes.h"
#include "worker/machine/bridge/storage.h"
#include "worker/machine/text/registers.h"
#include "worker/steps/open-step.h"
#include "worker/steps/running-pass.h"

/* What the trace knows of the function that had the latest step. */
static struct {
    PhistepId function;
    guint pass;
    GHashTable *classes;
    GArray *slots; /* MirSlots, from `first_slot` on */
    int first_slot;
    bool is_laid_out;
} told;

static void annotate(const char *key, const char *const *values)
{
    encode_annotation(worker.out,
                      &(PhistepAnnotation){key, values, step_count() + 1, told.function});
}

static void turn_to(MachineBody *body)
{
    if (told.function == entity_id(body->function))
        return;
    told.function = entity_id(body->function);
    told.pass = 0;
    told.classes = told.classes ?: g_hash_table_new(NULL, NULL);
    told.slots = told.slots ?: g_array_new(FALSE, TRUE, sizeof(MirSlot));
    told.is_laid_out = false;
    g_hash_table_remove_all(told.classes);
    g_array_set_size(told.slots, 0);
}

void storage_annotate_class(MachineBody *body, MirRegister reg)
{
    const MirClass *of = mir_register_get_class(body->code, reg);

    turn_to(body);
    if (!of || !g_hash_table_add(told.classes, (gpointer)of))
        return;

    g_autofree char *name = g_ascii_strdown(mir_class_get_name(body->code, of), -1);
    g_autofree char *set = g_strdup_printf("%d", mir_class_get_pressure_set(body->code, of));
    g_autofree char *count = g_strdup_printf("%u", mir_class_count_allocatable(body->code, of));
    annotate(MACHINE_NOTE_CLASS, (const char *[]){name, set, count, NULL});
}

char *storage_dup_slot_name(MachineBody *body, int number)
{
    if (number < 0)
        return g_strdup_printf("%%fixed-stack.%d", number - mir_frame_first_slot(body->code));

    const char *variable = mir_frame_get_slot(body->code, number).variable;
    g_autofree char *name =
        g_strdup_printf("%%stack.%d%s%s", number, variable ? "." : "", variable ?: "");
    return g_utf8_make_valid(name, -1);
}

static void annotate_slot(MachineBody *body, int number, const MirSlot *slot)
{
    g_autofree char *key = g_strdup_printf("%d", number);
    g_autofree char *name = storage_dup_slot_name(body, number);
    g_autofree char *size = g_strdup_printf("%" G_GINT64_FORMAT, slot->size);
    g_autofree char *offset = slot->offset || (number < 0 && slot->size > 0)
                                  ? g_strdup_printf("%" G_GINT64_FORMAT, slot->offset)
                                  : g_strdup("");
    const char *use = slot->saved           ? register_get_name(body, slot->saved)
                      : slot->is_for_spills ? MACHINE_SLOT_SPILL
                      : number < 0          ? MACHINE_SLOT_FIXED
                                            : MACHINE_SLOT_LOCAL;

    annotate(MACHINE_NOTE_SLOT, (const char *[]){key, name, size, offset, use, NULL});
}

static gboolean slots_equal(const MirSlot *one, const MirSlot *other)
{
    return one->size == other->size && one->offset == other->offset && one->saved == other->saved &&
           one->alignment == other->alignment;
}

/* From the slot at this index of `told.slots` on. */
static void annotate_slots(MachineBody *body, guint from)
{
    g_array_set_size(told.slots, mir_frame_end_slot(body->code) - told.first_slot);
    for (guint i = from; i < told.slots->len; i++) {
        int number = told.first_slot + (int)i;
        MirSlot slot = mir_frame_get_slot(body->code, number);
        MirSlot *known = &g_array_index(told.slots, MirSlot, i);
        if (!slots_equal(&slot, known))
            annotate_slot(body, number, &slot);
        *known = slot;
        told.is_laid_out |= number >= 0 && slot.offset != 0;
    }
}

void storage_annotate(MachineBody *body)
{
    turn_to(body);

    gboolean is_new_pass = told.pass != running_pass()->serial;
    guint n_registers = is_new_pass ? mir_function_count_virtual_registers(body->code) : 0;
    told.pass = running_pass()->serial;
    for (guint i = 0; i < n_registers; i++)
        storage_annotate_class(body, MIR_VIRTUAL_BIT | i);

    /* A new fixed slot renames the others. */
    if (told.first_slot != mir_frame_first_slot(body->code))
        g_array_set_size(told.slots, 0);
    told.first_slot = mir_frame_first_slot(body->code);

    /* Within a pass slots are only added, but for the moment when they get their offsets. */
    gboolean may_lay_out = !told.is_laid_out && g_str_equal(running_pass()->name, "prologepilog");
    annotate_slots(body, is_new_pass || may_lay_out ? 0 : told.slots->len);
}
