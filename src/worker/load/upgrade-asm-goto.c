/* Up to LLVM 14 a callbr took the addresses of its labels as its last arguments. Now only their
 * constraints stand for them, marked with "!". LLVM upgrades this in bitcode, but not in text. */
#include "worker/load/upgrade.h"

#include <stdbool.h>
#include <string.h>

static bool takes_its_labels(LLVMValueRef call, guint n_labels)
{
    guint n_arguments = LLVMGetNumArgOperands(call);

    for (guint i = 0; i < n_labels && n_labels <= n_arguments; i++) {
        LLVMValueRef address =
            LLVMIsABlockAddress(LLVMGetOperand(call, n_arguments - n_labels + i));
        if (!address ||
            LLVMGetBlockAddressBasicBlock(address) != LLVMGetCallBrIndirectDest(call, i))
            return false;
    }
    return n_labels <= n_arguments;
}

/* Those of the labels are the last before the clobbers. NULL if they are marked already. */
static char *mark_labels(const char *constraints, guint n_labels)
{
    g_auto(GStrv) parts = g_strsplit(constraints, ",", -1);

    for (guint i = g_strv_length(parts); i-- > 0 && n_labels > 0;) {
        if (*parts[i] != '~') {
            g_autofree char *plain = parts[i];
            parts[i] = g_strconcat("!", plain, NULL);
            n_labels--;
        }
    }
    return strchr(constraints, '!') ? NULL : g_strjoinv(",", parts);
}

static LLVMValueRef remake_asm(LLVMValueRef old, guint n_labels, const char *constraints)
{
    LLVMTypeRef old_type = LLVMGetInlineAsmFunctionType(old);
    g_autofree LLVMTypeRef *parameters = g_new(LLVMTypeRef, LLVMCountParamTypes(old_type));
    size_t length = 0;
    const char *text = LLVMGetInlineAsmAsmString(old, &length);

    LLVMGetParamTypes(old_type, parameters);
    return LLVMGetInlineAsm(LLVMFunctionType(LLVMGetReturnType(old_type), parameters,
                                             LLVMCountParamTypes(old_type) - n_labels, false),
                            text, length, constraints, strlen(constraints),
                            LLVMGetInlineAsmHasSideEffects(old),
                            LLVMGetInlineAsmNeedsAlignedStack(old), LLVMGetInlineAsmDialect(old),
                            LLVMGetInlineAsmCanUnwind(old));
}

static void copy_attributes_and_metadata(LLVMValueRef from, LLVMValueRef to)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(from));
    size_t n_nodes = 0;
    LLVMValueMetadataEntry *nodes = LLVMInstructionGetAllMetadataOtherThanDebugLoc(from, &n_nodes);

    for (guint i = 0; i < n_nodes; i++)
        LLVMSetMetadata(
            to, LLVMValueMetadataEntriesGetKind(nodes, i),
            LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(nodes, i)));
    LLVMDisposeValueMetadataEntries(nodes);

    for (int index = LLVMAttributeFunctionIndex; index <= (int)LLVMGetNumArgOperands(to); index++) {
        guint count = LLVMGetCallSiteAttributeCount(from, index);
        g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
        LLVMGetCallSiteAttributes(from, index, attributes);
        for (guint i = 0; i < count; i++)
            LLVMAddCallSiteAttribute(to, index, attributes[i]);
    }
}

static void replace_call(LLVMValueRef old, LLVMValueRef new_asm)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(old)));
    LLVMTypeRef type = LLVMGetInlineAsmFunctionType(new_asm);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    size_t length = 0;
    g_autofree char *name = g_strdup(LLVMGetValueName2(old, &length));

    for (guint i = 0; i < LLVMCountParamTypes(type); i++)
        g_ptr_array_add(arguments, LLVMGetOperand(old, i));
    for (guint i = 0; i < LLVMGetCallBrNumIndirectDests(old); i++)
        g_ptr_array_add(labels, LLVMGetCallBrIndirectDest(old, i));
    LLVMSetValueName2(old, "", 0);
    LLVMPositionBuilderBefore(builder, old);

    LLVMValueRef call = LLVMBuildCallBr(
        builder, type, new_asm, LLVMGetCallBrDefaultDest(old), (LLVMBasicBlockRef *)labels->pdata,
        labels->len, (LLVMValueRef *)arguments->pdata, arguments->len, NULL, 0, name);
    copy_attributes_and_metadata(old, call);
    LLVMReplaceAllUsesWith(old, call);
    LLVMInstructionEraseFromParent(old);
    LLVMDisposeBuilder(builder);
}

void upgrade_asm_gotos(LLVMValueRef function)
{
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        LLVMValueRef call = LLVMIsACallBrInst(LLVMGetBasicBlockTerminator(block));
        LLVMValueRef old_asm = call ? LLVMIsAInlineAsm(LLVMGetCalledValue(call)) : NULL;
        guint n_labels = old_asm ? LLVMGetCallBrNumIndirectDests(call) : 0;
        size_t length = 0;

        if (n_labels == 0 || !takes_its_labels(call, n_labels))
            continue;
        g_autofree char *constraints =
            mark_labels(LLVMGetInlineAsmConstraintString(old_asm, &length), n_labels);
        if (constraints)
            replace_call(call, remake_asm(old_asm, n_labels, constraints));
    }
}
