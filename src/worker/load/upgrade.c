/* Up to LLVM 21, llvm.coro.end returned whether it ran outside the ramp. Now it returns nothing,
 * and llvm.coro.is_in_ramp tells the opposite. Each LLVM's reader rejects the other form, or drops
 * its result while it still has a name. So the text hides the intrinsic under another name, and the
 * calls are rewritten once the module is read.
 */
#include "worker/load/upgrade.h"

#include "ir/names.h"

#include <llvm/Config/llvm-config.h>
#include <stdbool.h>
#include <string.h>

#define END_RETURNS_NOTHING (LLVM_VERSION_MAJOR >= 22)
#if END_RETURNS_NOTHING
#define OTHER_RESULT "i1"
#else
#define OTHER_RESULT "void"
#endif
#define OLD_MARK "coroutine.presplit"

/* ---- Text ---- */

static bool starts_with_name(const char *text, const char *name)
{
    return strncmp(text, name, strlen(name)) == 0 && !ir_is_name_char(text[strlen(name)]);
}

/* The first character from `at` on that is in no string or comment; NULL at the end. */
static char *skip_to_code(char *at, const char *end)
{
    while (at < end && (*at == '"' || *at == ';')) {
        at = memchr(at + 1, *at == '"' ? '"' : '\n', end - at - 1);
        if (!at++)
            return NULL;
    }
    return at < end ? at : NULL;
}

/* The first place from `at` on where code has `part`, or NULL. */
static char *find_code(char *at, const char *end, const char *part)
{
    if (!memmem(at, end - at, part, strlen(part)))
        return NULL;
    while ((at = skip_to_code(at, end)) && (*at != *part || strncmp(at, part, strlen(part)) != 0))
        at++;
    return at;
}

/* Returns whether there is a use but no declaration, which LLVM allows only for an intrinsic. */
static bool hide_name(char *text, const char *end, const char *name)
{
    bool in_declaration = false;
    bool declared = false;
    bool found = false;

    for (char *at = text; (at = skip_to_code(at, end)); at++) {
        if (*at == '@') {
            if (starts_with_name(at, name)) {
                at[strlen("@llvm")] = '_';
                found = true;
                declared |= in_declaration;
            }
            in_declaration = false;
        } else if (*at == 'd' && starts_with_name(at, "declare")) {
            in_declaration = at == text || g_ascii_isspace(at[-1]);
        }
    }
    return found && !declared;
}

/* Up to LLVM 18 it stood before an index into each vtable. It is only a hint, which LLVM drops from
 * bitcode too. */
static void drop_inrange(char *text, const char *end)
{
    for (char *at = text; (at = find_code(at, end, ", inrange i"));)
        memset(at + strlen(", "), ' ', strlen("inrange"));
}

/* LLVM prints the order of uses for constants made of dso_local_equivalent, as in relative vtables,
 * but its reader makes those constants too late to take it. */
static void drop_unreadable_orders(char *text, const char *end)
{
    static const char directive[] = "\nuselistorder ";
    static const char constant[] = "dso_local_equivalent @";

    for (char *at = text; (at = memmem(at, end - at, directive, strlen(directive)));) {
        at++;

        gsize length = (const char *)(memchr(at, '\n', end - at) ?: end) - at;
        if (memmem(at, length, constant, strlen(constant)))
            memset(at, ' ', length);
    }
}

gsize upgrade_text(char *text, gsize size)
{
    char *end = text + size;

    drop_inrange(text, end);
    drop_unreadable_orders(text, end);
    if (!find_code(text, end, OTHER_RESULT " @llvm.coro.end"))
        return size;
    if (hide_name(text, end, "@llvm.coro.end"))
        end = stpcpy(end, "\ndeclare " OTHER_RESULT " @llvm_coro.end(ptr, i1, token)\n");
    if (hide_name(text, end, "@llvm.coro.end.async"))
        end = stpcpy(end, "\ndeclare " OTHER_RESULT " @llvm_coro.end.async(ptr, i1, ...)\n");
    return end - text;
}

/* ---- Coroutines ---- */

static LLVMValueRef declare_intrinsic(LLVMModuleRef module, const char *name)
{
    return LLVMGetIntrinsicDeclaration(module, LLVMLookupIntrinsicID(name, strlen(name)), NULL, 0);
}

/* Takes the call's name and its uses. */
static void replace_result(LLVMValueRef call)
{
    size_t length;
    g_autofree char *name = g_strdup(LLVMGetValueName2(call, &length));

    LLVMSetValueName2(call, "", 0);
    if (!LLVMGetFirstUse(call))
        return;

    LLVMModuleRef module = LLVMGetGlobalParent(LLVMGetCalledValue(call));
    LLVMValueRef question = declare_intrinsic(module, "llvm.coro.is_in_ramp");
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));

    LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(call));
    LLVMValueRef in_ramp =
        LLVMBuildCall2(builder, LLVMGlobalGetValueType(question), question, NULL, 0, "in.ramp");
    LLVMReplaceAllUsesWith(call, LLVMBuildNot(builder, in_ramp, name));
    LLVMDisposeBuilder(builder);
}

static void upgrade_call(LLVMValueRef old_call, LLVMValueRef intrinsic)
{
    LLVMContextRef context = LLVMGetModuleContext(LLVMGetGlobalParent(intrinsic));
    LLVMTypeRef type = LLVMGlobalGetValueType(intrinsic);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_autoptr(GPtrArray) bundles =
        g_ptr_array_new_with_free_func((GDestroyNotify)LLVMDisposeOperandBundle);

    for (guint i = 0; i < LLVMGetNumArgOperands(old_call); i++)
        g_ptr_array_add(arguments, LLVMGetOperand(old_call, i));
    if (arguments->len + 1 == LLVMCountParamTypes(type)) /* the token came with LLVM 18 */
        g_ptr_array_add(arguments, LLVMConstNull(LLVMTokenTypeInContext(context)));
    for (guint i = 0; i < LLVMGetNumOperandBundles(old_call); i++)
        g_ptr_array_add(bundles, LLVMGetOperandBundleAtIndex(old_call, i));

    LLVMPositionBuilderBefore(builder, old_call);
    LLVMBuildCallWithOperandBundles(builder, type, intrinsic, (LLVMValueRef *)arguments->pdata,
                                    arguments->len, (LLVMOperandBundleRef *)bundles->pdata,
                                    bundles->len, "");
    replace_result(old_call);
    LLVMInstructionEraseFromParent(old_call);
    LLVMDisposeBuilder(builder);
}

static bool returns_flag(LLVMValueRef function)
{
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    return result == LLVMInt1TypeInContext(LLVMGetTypeContext(result));
}

static bool is_only_called(LLVMValueRef function)
{
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
        if (!call || LLVMGetCalledValue(call) != function ||
            LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(function))
            return false;
    }
    return true;
}

/* Bitcode has the other form under its own name. What is neither is left for the verifier. */
static void upgrade_end(LLVMModuleRef module, const char *name, const char *hidden_name)
{
    LLVMValueRef hidden = LLVMGetNamedFunction(module, hidden_name);
    LLVMValueRef old = hidden ? hidden : LLVMGetNamedFunction(module, name);

    if (!old)
        return;
    LLVMSetValueName2(old, name, strlen(name));
    /* Before LLVM 22 there is nothing to turn llvm.coro.is_in_ramp into. */
    LLVMValueRef question = LLVMGetNamedFunction(module, "llvm.coro.is_in_ramp");
    if (!is_only_called(old) || (!END_RETURNS_NOTHING && question && LLVMGetFirstUse(question)))
        return;
    if (returns_flag(old) != END_RETURNS_NOTHING) {
        /* The bitcode reader may have made the calls void, and left it at that. */
        for (LLVMUseRef use = LLVMGetFirstUse(old); use; use = LLVMGetNextUse(use))
            if (LLVMGetTypeKind(LLVMTypeOf(LLVMGetUser(use))) == LLVMVoidTypeKind)
                replace_result(LLVMGetUser(use));
        return;
    }

    LLVMSetValueName2(old, hidden_name, strlen(hidden_name));
    LLVMValueRef intrinsic = declare_intrinsic(module, name);
    while (LLVMGetFirstUse(old))
        upgrade_call(LLVMGetUser(LLVMGetFirstUse(old)), intrinsic);
    LLVMDeleteFunction(old);
}

/* Up to LLVM 14 the mark was a string, which LLVM now ignores. */
static void upgrade_mark(LLVMValueRef function)
{
    static const char mark[] = "presplitcoroutine";
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));

    if (!LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, OLD_MARK,
                                       strlen(OLD_MARK)))
        return;
    LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, OLD_MARK,
                                     strlen(OLD_MARK));
    LLVMAddAttributeAtIndex(
        function, LLVMAttributeFunctionIndex,
        LLVMCreateEnumAttribute(context, LLVMGetEnumAttributeKindForName(mark, strlen(mark)), 0));
}

void upgrade_module(LLVMModuleRef module)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        upgrade_mark(function);
        upgrade_asm_gotos(function);
    }
    upgrade_end(module, "llvm.coro.end", "llvm_coro.end");
    upgrade_end(module, "llvm.coro.end.async", "llvm_coro.end.async");
}
