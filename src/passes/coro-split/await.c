/* Lowers llvm.coro.await.suspend.*(awaiter, frame, wrapper), which stand for C++'s call of
 * await_suspend(). They only keep the wrapper from being inlined before the frame is laid out. */
#include "passes/coro-split/phases.h"

#include <string.h>

enum { WRAPPER_OPERAND = 2 };

/* A call in a funclet must name it. */
static GPtrArray *copy_bundles(LLVMValueRef call)
{
    GPtrArray *bundles = g_ptr_array_new_with_free_func((GDestroyNotify)LLVMDisposeOperandBundle);

    for (guint i = 0; i < LLVMGetNumOperandBundles(call); i++)
        g_ptr_array_add(bundles, LLVMGetOperandBundleAtIndex(call, i));
    return bundles;
}

static LLVMValueRef call_wrapper(LLVMValueRef await, LLVMTypeRef result)
{
    g_autoptr(IrBuilder) builder = insertion_builder(insertion_before(await), await);
    g_autoptr(GPtrArray) bundles = copy_bundles(await);
    LLVMOperandBundleRef *bundle_list = (LLVMOperandBundleRef *)bundles->pdata;
    LLVMValueRef wrapper = LLVMGetOperand(await, WRAPPER_OPERAND);
    LLVMValueRef arguments[] = {LLVMGetOperand(await, 0), LLVMGetOperand(await, 1)};
    LLVMTypeRef parameters[] = {LLVMTypeOf(arguments[0]), LLVMTypeOf(arguments[1])};
    LLVMTypeRef type = LLVMFunctionType(result, parameters, 2, false);
    LLVMValueRef call = LLVMIsAInvokeInst(await)
                            ? LLVMBuildInvokeWithOperandBundles(
                                  builder, type, wrapper, arguments, 2, LLVMGetNormalDest(await),
                                  LLVMGetUnwindDest(await), bundle_list, bundles->len, "")
                            : LLVMBuildCallWithOperandBundles(builder, type, wrapper, arguments, 2,
                                                              bundle_list, bundles->len, "");

    if (LLVMIsAFunction(wrapper))
        LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(wrapper));
    if (LLVMGetFirstUse(await)) {
        ir_take_name(call, await);
        LLVMReplaceAllUsesWith(await, call);
    }
    LLVMInstructionEraseFromParent(await);
    return call;
}

static void lower_plain_await(LLVMValueRef await)
{
    LLVMValueRef call = call_wrapper(await, LLVMTypeOf(await));

    narrate(&(Narration){
        .rule = "await-suspend",
        .summary = N_("Call the awaiter's await_suspend"),
        .why = N_("The intrinsic only kept {0} from being inlined before the split. It becomes an "
                  "ordinary call."),
        .words = {say(LLVMGetCalledValue(call))},
    });
}

static LLVMValueRef build_resume(const Coroutine *coroutine, IrBuilder *builder,
                                 LLVMValueRef handle)
{
    static const char name[] = "llvm.coro.subfn.addr";
    LLVMValueRef read_field =
        LLVMGetIntrinsicDeclaration(LLVMGetGlobalParent(coroutine->function),
                                    LLVMLookupIntrinsicID(name, strlen(name)), NULL, 0);
    LLVMValueRef arguments[] = {
        handle, LLVMConstInt(LLVMInt8TypeInContext(coroutine->context), RESUME_FIELD, false)};
    LLVMValueRef part = LLVMBuildCall2(builder, LLVMGlobalGetValueType(read_field), read_field,
                                       arguments, G_N_ELEMENTS(arguments), "next.resume");
    LLVMValueRef call = LLVMBuildCall2(builder, part_type(coroutine), part, &handle, 1, "");

    LLVMSetInstructionCallConv(call, LLVMFastCallConv);
    return call;
}

static void lower_transfer(Coroutine *coroutine, LLVMValueRef await)
{
    LLVMValueRef handle = call_wrapper(await, LLVMTypeOf(coroutine->begin));
    InsertionPoint point = insertion_after_definition(handle, AFTER_ALL_PHIS);

    LLVMSetValueName2(handle, "next", strlen("next"));
    insertion_split(&point);

    g_autoptr(IrBuilder) builder = insertion_builder(point, handle);
    g_ptr_array_add(coroutine->transfers, build_resume(coroutine, builder, handle));
    narrate(&(Narration){
        .rule = "await-transfer",
        .summary = N_("Resume the coroutine that await_suspend returns"),
        .why = N_("{0} returns the handle {1} of the coroutine to run next. Its resume function "
                  "is the first field of its frame."),
        .point = point.phrase,
        .words = {say(LLVMGetCalledValue(handle)), say(handle)},
    });
}

void lower_awaits(Coroutine *coroutine)
{
    g_autoptr(GPtrArray) instructions = list_instructions(coroutine->flow);

    for (guint i = 0; i < instructions->len; i++) {
        LLVMValueRef instruction = instructions->pdata[i];

        if (is_intrinsic(instruction, "coro.await.suspend.handle"))
            lower_transfer(coroutine, instruction);
        else if (is_intrinsic(instruction, "coro.await.suspend.void") ||
                 is_intrinsic(instruction, "coro.await.suspend.bool"))
            lower_plain_await(instruction);
    }
}
