/* Sinking GEPs through a PHI. Both rules here rest on one identity:
 *
 *     phi [gep a, i], [gep b, i]   =   gep (phi [a], [b]), i
 *
 * If nothing else uses the GEPs, they die and the new one replaces them all. If something does, the
 * rewrite may still pay for a GEP of the PHI, which can then merge with the new one.
 */
#include "passes/common/insertion.h"
#include "passes/common/ir-extras.h"
#include "passes/common/values.h"
#include "passes/gep-phi/gep-phi.h"

enum { NO_OPERAND = -1 };

/* How the GEPs that enter a PHI compare. */
typedef struct {
    LLVMValueRef phi;
    LLVMValueRef first;
    int differing;            /* the one operand in which they differ, or NO_OPERAND */
    LLVMGEPNoWrapFlags flags; /* those that all of them have */
    bool flags_differ;
    const char *mismatch; /* why one GEP cannot stand for them all, or NULL; {1} is the PHI */
} Inputs;

static bool is_phi_of_geps(LLVMValueRef value)
{
    if (!LLVMIsAPHINode(value))
        return false;
    for (guint i = 0; i < LLVMCountIncoming(value); i++)
        if (!LLVMIsAGetElementPtrInst(LLVMGetIncomingValue(value, i)))
            return false;
    return true;
}

static const char *compare_with_first(Inputs *inputs, LLVMValueRef gep)
{
    if (LLVMGetGEPSourceElementType(gep) != LLVMGetGEPSourceElementType(inputs->first) ||
        LLVMGetNumOperands(gep) != LLVMGetNumOperands(inputs->first))
        return N_("The GEPs that enter {1} step through different types or to different depths, "
                  "so no one GEP can stand for them all.");

    for (int i = 0; i < LLVMGetNumOperands(gep); i++) {
        LLVMValueRef ours = LLVMGetOperand(gep, i);
        LLVMValueRef theirs = LLVMGetOperand(inputs->first, i);
        if (ours == theirs)
            continue;
        if (inputs->differing != NO_OPERAND && inputs->differing != i)
            return N_("The GEPs that enter {1} differ in more than one operand. Each would need a "
                      "PHI, and so a register, of its own.");
        if (LLVMTypeOf(ours) != LLVMTypeOf(theirs))
            return N_("The GEPs that enter {1} have operands of different types, which cannot meet "
                      "in one PHI.");
        if (ir_gep_selects_field(gep, i))
            return N_("The GEPs that enter {1} select different fields of a struct. A field's "
                      "number must be a constant, so it cannot come from a PHI.");
        inputs->differing = i;
    }
    return NULL;
}

static Inputs compare_inputs(LLVMValueRef phi)
{
    LLVMValueRef first = LLVMGetIncomingValue(phi, 0);
    Inputs inputs = {phi, first, NO_OPERAND, LLVMGEPGetNoWrapFlags(first)};

    for (guint i = 1; i < LLVMCountIncoming(phi) && !inputs.mismatch; i++) {
        LLVMValueRef gep = LLVMGetIncomingValue(phi, i);
        inputs.mismatch = compare_with_first(&inputs, gep);
        inputs.flags_differ |= LLVMGEPGetNoWrapFlags(gep) != inputs.flags;
        inputs.flags &= LLVMGEPGetNoWrapFlags(gep);
    }
    return inputs;
}

static bool is_input_of(LLVMValueRef phi, LLVMValueRef value)
{
    for (guint i = 0; i < LLVMCountIncoming(phi); i++)
        if (LLVMGetIncomingValue(phi, i) == value)
            return true;
    return false;
}

/* ---- The rewrite ---- */

/* Returns the PHI of the differing operand, or NULL if none differs. In `why`, {0} is the new PHI,
 * {1} the old one and {2} `cause`. */
static LLVMValueRef create_operand_phi(const Inputs *inputs, LLVMValueRef cause, const char *why)
{
    if (inputs->differing == NO_OPERAND)
        return NULL;

    InsertionPoint point = insertion_before(inputs->phi);
    g_autoptr(IrBuilder) builder = insertion_builder(point, inputs->phi);
    bool of_bases = inputs->differing == 0;
    g_autofree char *name = value_derive_name(inputs->phi, of_bases ? "base" : "index");
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(inputs->first, inputs->differing));
    LLVMValueRef phi = LLVMBuildPhi(builder, type, name);

    for (guint i = 0; i < LLVMCountIncoming(inputs->phi); i++) {
        LLVMValueRef value =
            LLVMGetOperand(LLVMGetIncomingValue(inputs->phi, i), inputs->differing);
        LLVMBasicBlockRef block = LLVMGetIncomingBlock(inputs->phi, i);
        LLVMAddIncoming(phi, &value, &block, 1);
    }
    narrate(&(Narration){
        .rule = "create-operand-phi",
        .summary = of_bases ? N_("Create {0} for the bases of the GEPs that enter {1}")
                            : N_("Create {0} for the indices of the GEPs that enter {1}"),
        .why = why,
        .point = point.phrase,
        .words = {say(phi), say(inputs->phi), say(cause)},
        .subjects = (LLVMValueRef[]){inputs->phi, cause},
        .n_subjects = inputs->phi == cause ? 1 : 2,
    });
    return phi;
}

/* One GEP with the value of the PHI. The operands that all inputs share dominate every edge into
 * the PHI's block, so they are available below it. */
static LLVMValueRef build_sunk_gep(const Inputs *inputs, LLVMValueRef operand_phi,
                                   InsertionPoint point)
{
    g_autoptr(IrBuilder) builder = insertion_builder(point, inputs->first);
    g_autofree char *name = value_derive_name(inputs->phi, "sunk");
    LLVMValueRef gep = LLVMInstructionClone(inputs->first);

    if (operand_phi)
        LLVMSetOperand(gep, inputs->differing, operand_phi);
    LLVMGEPSetNoWrapFlags(gep, inputs->flags);
    LLVMInsertIntoBuilderWithName(builder, gep, name);
    for (guint i = 1; i < LLVMCountIncoming(inputs->phi); i++)
        ir_merge_location(gep, LLVMGetIncomingValue(inputs->phi, i));
    return gep;
}

/* ---- A PHI of GEPs ---- */

/* Sets `culprit` to the input that a reason calls {2}. */
static const char *find_phi_obstacle(const Inputs *inputs, LLVMValueRef *culprit)
{
    if (inputs->mismatch)
        return inputs->mismatch;

    for (guint i = 0; i < LLVMCountIncoming(inputs->phi); i++) {
        *culprit = LLVMGetIncomingValue(inputs->phi, i);
        if (!value_only_user(*culprit))
            return N_("{2} has other uses, so it would stay. A GEP below {1} would then be one "
                      "more GEP, not a replacement.");
        if (inputs->differing > 0 && LLVMIsAConstant(LLVMGetOperand(*culprit, inputs->differing)))
            return N_("{2} has a constant index, which usually costs nothing in an address. Coming "
                      "from a PHI, it would be a variable.");
    }
    if (insertion_after_definition(inputs->phi, AFTER_ALL_PHIS).state != INSERTION_READY)
        return N_("{1} stands above a catchswitch, so its block cannot hold a GEP.");
    return NULL;
}

bool fold_phi_of_geps(Combiner *combiner, LLVMValueRef phi)
{
    if (!is_phi_of_geps(phi))
        return false;

    Inputs inputs = compare_inputs(phi);
    LLVMValueRef culprit = inputs.first;
    const char *obstacle = find_phi_obstacle(&inputs, &culprit);
    if (obstacle)
        return combiner_decline(combiner, &(Narration){
                                              .rule = "decline-phi-of-geps",
                                              .summary = N_("Leave {1} as a PHI of GEPs"),
                                              .why = obstacle,
                                              .words = {"", say(phi), say(culprit)},
                                              .subjects = (LLVMValueRef[]){phi, culprit},
                                              .n_subjects = 2,
                                          });

    LLVMValueRef operand_phi = create_operand_phi(
        &inputs, phi,
        N_("Every input of {1} is a GEP that nothing else uses, and they differ in one operand. "
           "Once {0} chooses that operand, a single GEP can do the work of them all."));
    InsertionPoint point = insertion_after_definition(phi, AFTER_ALL_PHIS);
    LLVMValueRef gep = build_sunk_gep(&inputs, operand_phi, point);
    const char *name = say(phi);

    ir_take_name(gep, phi);
    combiner_push(combiner, operand_phi);
    combiner_replace(combiner, phi, gep);
    narrate(&(Narration){
        .rule = "fold-phi-of-geps",
        .summary = N_("Turn {0} from a PHI of GEPs into one GEP"),
        .why = inputs.flags_differ
                   ? N_("One GEP below the PHIs computes what each path computed for itself. It "
                        "keeps only the flags that every path promised.")
                   : N_("One GEP below the PHIs computes what each path computed for itself. That "
                        "leaves the GEPs on the paths dead."),
        .point = point.phrase,
        .words = {name},
    });
    return true;
}

/* ---- A GEP of a PHI of GEPs ---- */

static bool decline_gep_of_phi(Combiner *combiner, LLVMValueRef gep, Narration narration)
{
    LLVMValueRef subjects[] = {gep, LLVMGetOperand(gep, 0)};
    narration.words[0] = say(subjects[0]);
    narration.words[1] = say(subjects[1]);
    narration.subjects = subjects;
    narration.n_subjects = G_N_ELEMENTS(subjects);
    return combiner_decline(combiner, &narration);
}

static const char *find_gep_obstacle(const Inputs *inputs)
{
    if (inputs->mismatch)
        return inputs->mismatch;
    if (inputs->differing != NO_OPERAND && !value_only_user(inputs->phi))
        return N_("{1} has other uses, so it would stay. The new PHI would be one more value to "
                  "keep in a register.");
    return NULL;
}

bool fold_gep_of_phi(Combiner *combiner, LLVMValueRef gep)
{
    if (!LLVMIsAGetElementPtrInst(gep) || !is_phi_of_geps(LLVMGetOperand(gep, 0)))
        return false;

    LLVMValueRef phi = LLVMGetOperand(gep, 0);
    bool into_itself = is_input_of(phi, gep);
    if (into_itself && !combiner->before_fix) /* the fix */
        return decline_gep_of_phi(
            combiner, gep,
            (Narration){
                .rule = "decline-fold-into-itself",
                .summary = N_("Do not fold {0} into itself"),
                .why =
                    N_("{0} comes back into {1} along the loop's back edge. Folding it would still "
                       "leave a GEP in every lap, and that GEP would start from the lap before "
                       "last, so one more pointer would have to stay live."),
            });

    Inputs inputs = compare_inputs(phi);
    const char *obstacle = find_gep_obstacle(&inputs);
    if (obstacle)
        return decline_gep_of_phi(combiner, gep,
                                  (Narration){
                                      .rule = "decline-gep-of-phi",
                                      .summary = N_("Do not fold {0} through {1}"),
                                      .why = obstacle,
                                  });

    LLVMValueRef operand_phi = create_operand_phi(
        &inputs, gep,
        into_itself ? N_("{2} is itself one of the GEPs that enter {1}, along the back edge. The "
                         "fix stops here. Without it, {0} is a second value carried round the "
                         "loop, a lap behind {1}.")
                    : N_("{2} adds to {1}, whose inputs are GEPs that differ in one operand. Once "
                         "{0} chooses that operand, their step can be redone next to {2}."));
    InsertionPoint point = insertion_before(gep);
    LLVMValueRef sunk = build_sunk_gep(&inputs, operand_phi, point);

    LLVMSetOperand(gep, 0, sunk);
    combiner_push(combiner, operand_phi);
    combiner_push_released(combiner, phi);
    combiner_push(combiner, sunk);
    combiner_push(combiner, gep);
    narrate(&(Narration){
        .rule = into_itself ? "fold-gep-into-itself" : "fold-gep-of-phi",
        .summary = N_("Base {0} on {1} in place of {2}"),
        .why = inputs.flags_differ
                   ? N_("{1} has the value of {2}, but as a GEP it may merge with {0}. It keeps "
                        "only the flags that every input of {2} promised.")
                   : N_("{1} has the value of {2}, but as a GEP it may merge with {0}."),
        .point = point.phrase,
        .words = {say(gep), say(sunk), say(phi)},
    });
    return true;
}
