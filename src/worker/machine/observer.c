#include "worker/machine/observer.h"

#include "worker/llvm-ir/observer.h"
#include "worker/llvm-ir/values.h"
#include "worker/machine/bridge/llc.h"
#include "worker/machine/dag/selection.h"
#include "worker/machine/dialect.h"
#include "worker/machine/rewrite.h"
#include "worker/machine/text/registers.h"
#include "worker/machine/text/rows.h"
#include "worker/machine/verify.h"
#include "worker/mirror/links.h"
#include "worker/mirror/scan.h"
#include "worker/steps/boundaries.h"
#include "worker/steps/progress.h"
#include "worker/steps/running-pass.h"

static const KnownFunction known_functions[] = {
#define BULK(name, traits, title) {name, FRAME_RULE, traits, title},
#define FUNCTION(name, kind, traits) {name, FRAME_##kind, traits},
#include "worker/machine/dag/llvm-names.def"
#include "worker/machine/llvm-names.def"
    {NULL},
};

typedef struct {
    Entity *value;
    MirRegister reg;
} LoweredValue;

static GPtrArray *legacy_passes; /* those that are running */
static GArray *lowered_values;

/* ---- From IR to machine IR ---- */

static void note_lowered(LLVMValueRef value, MirRegister reg)
{
    Entity *entity = value_find_entity(value);

    if (entity && entity->id && entity->level != PHISTEP_LEVEL_FUNCTION && mir_is_virtual(reg))
        g_array_append_val(lowered_values, ((LoweredValue){entity, reg}));
}

void machine_event_lowered(gpointer lowering, gpointer second, gpointer third)
{
    selection_finish();
    mir_visit_lowered_values(lowering, note_lowered);
}

static int compare_lowered(gconstpointer first, gconstpointer second)
{
    return (int)(((LoweredValue *)first)->value->id - ((LoweredValue *)second)->value->id);
}

static MachineBody *adopt(Entity *function)
{
    MirFunction *code = function->dialect == function_root.dialect && function->object
                            ? llc_find_function(function->object)
                            : NULL;

    if (!code || !mir_function_first_block(code))
        return NULL;
    if (worker.is_recording)
        step_close();
    return machine_body_new(function, code, &machine_dialect);
}

/* Whichever pass first leaves machine code behind has selected the function's instructions. */
static void show_selection(Entity *function)
{
    MachineBody *body = adopt(function);

    if (!body)
        return;
    g_array_sort(lowered_values, compare_lowered);
    for (guint i = 0; i < lowered_values->len; i++) {
        const LoweredValue *lowered = &g_array_index(lowered_values, LoweredValue, i);
        links_note_replacement(lowered->value, register_entity(body, lowered->reg), NULL);
    }
    scan_within(function, FALSE);
    step_close();
}

void machine_adopt_input(void)
{
    for (LLVMValueRef at = LLVMGetFirstFunction(worker.module); at; at = LLVMGetNextFunction(at))
        adopt(value_entity(at));
}

/* ---- Passes ---- */

/* A pass that is not registered has only a title, such as "X86 Assembly Printer". */
static const char *name_pass(const LegacyPass *pass)
{
    g_autofree char *title = NULL;

    if (pass->prints_assembly)
        return "asm-printer";
    if (pass->name)
        return pass->name;
    title = g_strcanon(g_ascii_strdown(pass->title, -1), G_CSET_a_2_z G_CSET_DIGITS, '-');
    return g_intern_string(title);
}

/* These analyses keep some of their results in the code. */
static gboolean may_change_code(const LegacyPass *pass)
{
    static const char *const writers[] = {"livevars", "liveintervals", "livedebugvars", NULL};

    return !pass->holds_passes && !pass->frees_function &&
           (!pass->is_analysis || g_strv_contains(writers, pass->name));
}

/* Those that a pass works on, one after the other: `only`, or else all. Start with NULL. */
static Entity *next_function(Entity *only, const Entity *function)
{
    if (only)
        return function ? NULL : only;
    return function ? function->next : function_root.first_child;
}

void machine_before_pass(gconstpointer legacy, LLVMValueRef unit)
{
    const LegacyPass *pass = llc_describe_pass(legacy);
    LLVMValueRef function = unit ? value_function(unit) : NULL;
    PassUnit kind = !unit ? UNIT_MODULE : unit == function ? UNIT_FUNCTION : UNIT_LOOP;

    g_ptr_array_add(legacy_passes, (gpointer)pass);
    pass_observer.before(name_pass(pass), !may_change_code(pass), kind, &function, unit != NULL);
    bridge_hooks_enabled = false;
    if (!pass->holds_passes)
        running_pass()->name = name_pass(pass);

    MachineBody *body = machine_body_of_function(running_pass_function());
    if (body && pass->frees_function)
        machine_body_finish(body);
    if (body || (!unit && machine_body_count() > 0))
        rewrite_begin_pass();
    bridge_hooks_enabled = true;
}

static void close_last_step(const LegacyPass *pass, Entity *function)
{
    MachineBody *body = machine_body_of_function(function);

    if (!body) {
        show_selection(function);
    } else if (pass->prints_assembly) {
        step_close();
        machine_show_assembly(body);
    } else if (rewrite_get_pass_title()) {
        scan_within(function, FALSE);
    }
}

void machine_after_pass(void)
{
    const LegacyPass *pass = g_ptr_array_steal_index(legacy_passes, legacy_passes->len - 1);
    Entity *only = running_pass_function();

    bridge_hooks_enabled = false;
    for (Entity *at = NULL; may_change_code(pass) && (at = next_function(only, at));)
        close_last_step(pass, at);
    g_array_set_size(lowered_values, 0);
    pass_observer.after(may_change_code(pass));
    bridge_hooks_enabled = false;
    for (Entity *at = NULL; pass->is_verified && (at = next_function(only, at));)
        machine_verify(machine_body_of_function(at));
    bridge_hooks_enabled = true;
}

static void note_assembly(MirInstr *instr, const char *text, gsize length)
{
    bridge_hooks_enabled = false;
    machine_note_assembly(instr, text, length);
    bridge_hooks_enabled = true;
}

void machine_record_llc(void)
{
    legacy_passes = g_ptr_array_new();
    lowered_values = g_array_new(FALSE, FALSE, sizeof(LoweredValue));
    llvm_names_put_first(known_functions);
    progress_reach_back_end();
    pass_observer.before("llc", true, UNIT_MODULE, NULL, 0);
    running_pass()->name = "llc";
    running_pass_announce(); /* so that a reader can tell where it starts */
    llc_run(worker.module, note_assembly);
    pass_observer.after(false);
    bridge_hooks_enabled = false;
}
