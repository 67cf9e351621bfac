#include "worker/stack/frames.h"

#include "worker/stack/symbols.h"
#include "worker/worker.h"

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
    "*::handleDiagnostics",
    "report_fatal_error",
    "reportFatal*",
    "report_bad_alloc_error",
    "llvm_unreachable_internal",
    "terminate",
    "__terminate",
    "__cxa_*",
    NULL,
};

static const char *const chores[] = {
    "*::eraseInstFromFunction",
    "RecursivelyDelete*",
    "DeleteDeadPHIs",
    "SCEVExpander::*",
    "SSAUpdater*",
    "*::deleteDeadInstruction*",
    "?raseTerminatorAndDCECond",
    "CloneBasicBlock",
    "*::combineLoadToNewType",
    "combineStoreToNewValue",
    "getAdjustedPtr",
    "convertValue",
    "?ddPredecessorToBlock",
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

static gboolean matches_any(const char *const *patterns, const char *name)
{
    for (; *patterns; patterns++) {
        if (g_pattern_match_simple(*patterns, name))
            return TRUE;
    }
    return FALSE;
}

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

/* What was inlined from a header is an accessor or a container, and a lambda counts as its owner.
 */
static void add_line(const char *function, const char *file, guint line, gpointer data)
{
    const Frame **innermost = data;
    const Frame *outer = *innermost;
    Frame *frame = NULL;

    if (!outer->place)
        frame = g_memdup2(outer, sizeof(Frame));
    else if (g_regex_match_simple("\\.(c|cc|cpp|cxx)$", file, G_REGEX_RAW, 0) &&
             !g_str_has_prefix(function, "operator()"))
        frame = describe_frame(function);
    else
        return;
    frame->inlined_into = outer->place ? outer : NULL;
    frame->paces_steps |= outer->paces_steps;
    g_autofree char *path =
        g_path_is_absolute(file) ? g_canonicalize_filename(file, NULL) : g_strdup(file);
    frame->place = line ? g_strdup_printf("%s:%u", path, line) : "";
    *innermost = frame;
}

const Frame *frame_at(gconstpointer return_address)
{
    static const Frame unnamed = {"?", "?", .kind = FRAME_HELPER};
    static GHashTable *frames; /* by return address, and by symbol */

    frames = frames ?: g_hash_table_new(NULL, NULL);

    const Frame *frame = g_hash_table_lookup(frames, return_address);
    if (frame)
        return frame;
    const char *call = (const char *)return_address - 1;
    const char *symbol = symbol_at(call);
    frame = symbol ? g_hash_table_lookup(frames, symbol) ?: describe_frame(symbol) : &unnamed;
    g_hash_table_insert(frames, (gpointer)symbol, (gpointer)frame);
    if (frame->kind != FRAME_HIDDEN)
        symbol_visit_lines(call, add_line, (gpointer)&frame);
    g_hash_table_insert(frames, (gpointer)return_address, (gpointer)frame);
    return frame;
}
