#include "worker/stacks.h"

#include "worker/symbols.h"
#include "worker/worker.h"

#define UNW_LOCAL_ONLY
#include <libunwind.h>

enum { DEEPEST = 28 };

typedef enum {
    FRAME_HIDDEN, /* the recorder's own */
    FRAME_HELPER, /* does what it is told */
    FRAME_CHORE,  /* a rule only where no rule called it */
    FRAME_RULE,
    FRAME_DRIVER,  /* the pass's main loop */
    FRAME_MANAGER, /* above the pass */
} FrameKind;

typedef struct {
    const char *name;
    const char *rule;
    const Bulk *bulk;
    FrameKind kind;
    gboolean paces_steps;
} Frame;

/* Patterns match names without namespaces or template arguments. */

static const char *const managers[] = {"PassModel::*", "PassManager::*", "Explained::*", "main",
                                       NULL};

static const char *const helpers[] = {
    "Value::*",
    "User::*",
    "Use::*",
    "Instruction::*",
    "*Inst::*",
    "*Instruction::*",
    "PHINode::*",
    "*Operator::*",
    "CallBase::*",
    "BasicBlock::*",
    "Function::*",
    "Global*::Global*",
    "GlobalVariable::*",
    "GlobalValue::*",
    "Module::*",
    "IRBuilder*",
    "*Inserter::*",
    "SymbolTableListTraits::*",
    "iplist_impl::*",
    "ilist_*",
    "function_ref::*",
    "_Function_handler::*",
    "ValueHandleBase::*",
    "SmallVector*",
    "InstVisitor::*",
    "Mapper::*",
    "ValueMapper::*",
    "*::replaceInstUsesWith",
    "*::replaceOperand",
    "*::replaceUse",
    "*::InsertNewInst*",
    "DomTreeUpdater::*",
    "GenericDomTreeUpdater::*",
    "patchReplacementInstruction",
    "patchAndReplaceAllUsesWith",
    "combineMetadata*",
    "copyMetadataForLoad",
    "copy*Metadata",
    "replaceDominatedUsesWith*",
    "ReplaceInstWith*",
    "setBranchWeights",
    "setProfMetadata",
    "*::salvageAndRemoveInstruction",
    "*::removeInstruction",
    "eraseInstruction",
    "moveInstructionBefore",
    "hoistAllInstructionsInto",
    "combineIRFlags",
    "VPBuilder::*",
    "getOrInsert*",
    "getOrInsertDeclaration*",
    "LLVM*",
    NULL,
};

static const char *const chores[] = {
    "*::eraseInstFromFunction",
    "RecursivelyDelete*",
    "DeleteDeadPHIs",
    "SCEVExpander::*",
    "SSAUpdater*",
    "*::deleteDeadInstruction*",
    "eraseTerminatorAndDCECond",
    "CloneBasicBlock",
    "*::combineLoadToNewType",
    "combineStoreToNewValue",
    "getAdjustedPtr",
    "convertValue",
    "addPredecessorToBlock",
    "*::forceFlushDeletedBB",
    "*::freelyInvertAllUsersOf",
    "emitGEPOffset",
    "*::EmitGEPOffset*",
    NULL,
};

static const char *const drivers[] = {
    "run",
    "*::run",
    "*Pass::run*",
    "SROA::runSROA",
    "combineInstructionsOverFunction",
    "runImpl",
    "simplifyCFG",
    "SimplifyCFGOpt::simplifyOnce",
    "iterativelySimplifyCFG",
    "simplifyFunctionCFG*",
    "*::iterateOnFunction",
    NULL,
};

static const char *const pacers[] = {"InstCombinerImpl::run", "InstCombinerImpl::prepareWorklist",
                                     "EarlyCSE::processNode", "EarlyCSE::run", NULL};

static const Bulk bulk_rewrites[] = {
    {"JumpThreadingPass::threadEdge", N_("Thread a jump past a branch whose outcome is known"),
     TRUE},
    {"JumpThreadingPass::duplicateCond*", N_("Copy a block's branch into its predecessor"), TRUE},
    {"LoopVectorizationPlanner::executePlan", N_("Vectorize a loop")},
    {"unswitchNontrivialInvariants", N_("Unswitch a loop by cloning it")},
    {"unswitchTrivial*", N_("Move an invariant exit out of its loop")},
    {"BoUpSLP::vectorizeTree", N_("Combine scalar operations into vector ones")},
    {"PredicateInfoBuilder::*", N_("Insert copies that stand for what a branch has shown")},
    {"*removeSSACopies", N_("Remove the copies that stood for branch conditions")},
    {"*::forceFlushDeletedBB", N_("Delete the blocks that were emptied above")},
    {"*Cloner::create", N_("Clone the coroutine for one of its parts"), TRUE},
    {"CodeExtractor::extractCodeRegion", N_("Extract a region into a function")},
};

/* A rule that the compiler inlined has no frame. These can be told from the first thing it called.
 */
static const struct {
    const char *driver;
    const char *callee;
    const char *rule;
    Bulk bulk;
} inlined_rules[] = {
    {"SROA::runSROA",
     "*",
     "deleteDeadInstructions",
     {.summary = N_("Delete what rewriting the alloca left unused")}},
    {"PromoteMem2Reg::run", "PHINode::*", "QueuePhiNode"},

    {"EarlyCSE::run", "*", "processNode"},
    {"IndVarSimplify::run", "Instruction::moveBefore*", "sinkUnusedInvariants"},
};

static gboolean matches_any(const char *const *patterns, const char *name)
{
    for (; *patterns; patterns++) {
        if (g_pattern_match_simple(*patterns, name))
            return TRUE;
    }
    return FALSE;
}

/* ---- Frames ---- */

/* "llvm::A<int>::f(int)::{lambda()#1}::operator()" gives the parts "llvm", "A", "f". */
static GStrv split_scope(const char *scope)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    int depth = 0;

    for (const char *at = scope; *at; at++) {
        depth += *at == '<' || *at == '(' || *at == '{' || *at == '[';
        if (depth == 0 && *at == ' ')
            g_string_truncate(plain, 0); /* a return type */
        else if (depth == 0)
            g_string_append_c(plain, *at);
        depth -= *at == '>' || *at == ')' || *at == '}' || *at == ']';
    }
    return g_strsplit(plain->str, "::", -1);
}

/* Sets the function's name, and its class if it has one. A lambda counts as its owner. */
static void name_symbol(const char *symbol, const char **class, const char **function)
{
    g_autofree char *scope = NULL;
    g_autofree char *base = NULL;

    *class = NULL;
    if (!bridge_split_symbol(symbol, &scope, &base)) {
        *function = g_intern_string(base = g_strndup(symbol, strcspn(symbol, ".")));
        return;
    }
    if (scope && strstr(scope, " const::"))
        *strstr(scope, " const::") = '\0';

    g_auto(GStrv) parts = split_scope(scope ?: "");
    gboolean in_lambda = g_str_has_prefix(symbol, "_ZZ");
    *function = in_lambda ? NULL : g_intern_string(base);
    for (guint i = g_strv_length(parts); i-- > 0 && !*class;) {
        const char *part = parts[i];
        if (!g_ascii_isalpha(part[0]) && part[0] != '_')
            continue;
        if (!*function && !g_str_has_prefix(part, "operator"))
            *function = g_intern_string(part);
        else if (*function && !g_ascii_islower(part[0]))
            *class = g_intern_string(part);
    }
    *function = *function ?: g_intern_string(base);
}

static FrameKind classify(const char *symbol, const char *name)
{
    if (g_str_has_prefix(symbol, "__wrap_"))
        return FRAME_HIDDEN;
    if (matches_any(managers, name))
        return FRAME_MANAGER;
    if (matches_any(drivers, name))
        return FRAME_DRIVER;
    if (matches_any(chores, name))
        return FRAME_CHORE;
    return matches_any(helpers, name) || g_str_has_prefix(symbol, "_ZNSt") ? FRAME_HELPER
                                                                           : FRAME_RULE;
}

static Frame *describe_frame(const char *symbol)
{
    static const char *const vague[] = {"run*",   "operator*", "execute", "visit",
                                        "create", "process",   NULL};
    Frame *frame = g_new0(Frame, 1);
    const char *class = NULL;
    const char *function = NULL;

    name_symbol(symbol, &class, &function);
    frame->name =
        class ? g_intern_static_string(g_strconcat(class, "::", function, NULL)) : function;
    frame->rule = matches_any(vague, function) ? frame->name : function;
    frame->kind = classify(symbol, frame->name);
    frame->paces_steps = matches_any(pacers, frame->name);
    for (gsize i = 0; i < G_N_ELEMENTS(bulk_rewrites); i++) {
        if (g_pattern_match_simple(bulk_rewrites[i].pattern, frame->name))
            frame->bulk = &bulk_rewrites[i];
    }
    return frame;
}

static const Frame *frame_at(gconstpointer return_address)
{
    static const Frame unnamed = {"?", "?", .kind = FRAME_HELPER};
    static GHashTable *frames; /* by return address, and by symbol */

    frames = frames ?: g_hash_table_new(NULL, NULL);

    const Frame *frame = g_hash_table_lookup(frames, return_address);
    if (frame)
        return frame;
    const char *symbol = symbol_at((const char *)return_address - 1);
    frame = symbol ? g_hash_table_lookup(frames, symbol) ?: describe_frame(symbol) : &unnamed;
    g_hash_table_insert(frames, (gpointer)symbol, (gpointer)frame);
    g_hash_table_insert(frames, (gpointer)return_address, (gpointer)frame);
    return frame;
}

gboolean stack_caller_paces_steps(gconstpointer return_address)
{
    return frame_at(return_address)->paces_steps;
}

/* ---- Stacks ---- */

static void name_inlined_rule(Stack *stack, const Frame *driver)
{
    guint depth = 0;

    while (stack->frames[depth] != driver->name)
        depth++;
    for (gsize i = 0; i < G_N_ELEMENTS(inlined_rules); i++) {
        if (g_str_equal(inlined_rules[i].driver, driver->name) &&
            g_pattern_match_simple(inlined_rules[i].callee,
                                   depth ? stack->frames[depth - 1] : "")) {
            stack->rule = inlined_rules[i].rule;
            stack->is_exact = TRUE;
            stack->bulk = inlined_rules[i].bulk.summary ? &inlined_rules[i].bulk : NULL;
            return;
        }
    }
}

static Stack *describe_stack(void *const *addresses, int depth)
{
    Stack *stack = g_new0(Stack, 1);
    const Frame *innermost[FRAME_MANAGER] = {NULL};
    const Frame *first_busy = NULL;
    const Frame *bulk = NULL;

    stack->frames = g_new(const char *, depth);
    for (int i = 0; i < depth; i++) {
        const Frame *frame = frame_at(addresses[i]);
        if (frame->kind == FRAME_MANAGER)
            break;
        if (frame->kind != FRAME_HIDDEN)
            stack->frames[stack->depth++] = frame->name;
        innermost[frame->kind] = innermost[frame->kind] ?: frame;
        first_busy = first_busy || frame->kind <= FRAME_HELPER ? first_busy : frame;
        bulk = frame->bulk ? frame : bulk;
        stack->builds_frame |= strstr(frame->name, "buildCoroutineFrame") != NULL;
    }

    const Frame *exact = bulk ?: innermost[FRAME_RULE] ?: innermost[FRAME_CHORE];
    stack->is_exact = bulk || innermost[FRAME_RULE];
    stack->bulk = bulk ? bulk->bulk : NULL;
    if (exact || innermost[FRAME_DRIVER])
        stack->rule = (exact ?: innermost[FRAME_DRIVER])->rule;
    if (first_busy && !bulk)
        name_inlined_rule(stack, first_busy);
    return stack;
}

/* Everything up to the hook is the recorder's. Returns 0 without a hook. */
static int find_hook(void *const *addresses, int depth)
{
    for (int i = 0; i < depth; i++) {
        if (frame_at(addresses[i])->kind == FRAME_HIDDEN)
            return i;
    }
    return 0;
}

Stack *stack_capture(void)
{
    static GHashTable *stacks;
    void *addresses[DEEPEST];
    int depth = unw_backtrace(addresses, DEEPEST);
    guint64 hash = 1;

    stacks = stacks ?: g_hash_table_new(g_int64_hash, g_int64_equal);
    for (int i = 0; i < depth; i++)
        hash = hash_mix(hash, (guint64)addresses[i]);

    Stack *stack = g_hash_table_lookup(stacks, &hash);
    if (!stack) {
        int start = find_hook(addresses, depth);
        stack = describe_stack(addresses + start, depth - start);
        g_hash_table_insert(stacks, g_memdup2(&hash, sizeof hash), stack);
    }
    return stack;
}

Stack *stack_capture_from(gconstpointer return_address, gboolean skips_recorder)
{
    void *addresses[2 * DEEPEST];
    int depth = unw_backtrace(addresses, G_N_ELEMENTS(addresses));
    int start = 0;

    while (start < depth && addresses[start] != return_address)
        start++;
    /* The C library's frames only raise and deliver the signal. */
    int interrupted = start + 1;
    while (start < depth && symbol_is_in_c_library(addresses[start]))
        start++;
    /* Unlike a return address, that of a fault can be a function's very first. */
    if (start == interrupted && start < depth)
        addresses[start] = (char *)addresses[start] + 1;
    start += skips_recorder ? find_hook(addresses + start, depth - start) : 0;
    return describe_stack(addresses + start, depth - start);
}

guint stack_number(Stack *stack)
{
    if (stack && !stack->number)
        stack->number = encode_stack(worker.out, stack->frames, stack->depth);
    return stack ? stack->number : 0;
}
