#include "worker/facts/missed.h"

#include "trace/question.h"
#include "worker/llvm-ir/source-lines.h"
#include "worker/llvm-ir/values.h"
#include "worker/steps/running-pass.h"

#include <llvm-c/DebugInfo.h>

/* Of several at one place, a remark is least likely to mean the branch. */
static LLVMValueRef find_instruction(const Remark *remark)
{
    LLVMValueRef at = LLVMIsABasicBlock(remark->region) && remark->line
                          ? LLVMGetFirstInstruction(LLVMValueAsBasicBlock(remark->region))
                          : NULL;

    while (at &&
           (LLVMGetDebugLocLine(at) != remark->line || LLVMGetDebugLocColumn(at) != remark->column))
        at = LLVMGetNextInstruction(at);
    return at;
}

static PhistepId find_id(LLVMValueRef value)
{
    const Entity *entity = value ? value_find_recorded(value) : NULL;

    return entity ? entity->id : 0;
}

static void send_remark(const Remark *remark)
{
    gboolean were_enabled = bridge_hooks_enabled;

    bridge_hooks_enabled = false;

    LLVMValueRef instruction = remark->instruction ?: find_instruction(remark);
    SourceLine source = instruction ? source_line_of(instruction) : (SourceLine){0};
    if (!source.line && remark->line)
        source = (SourceLine){source_line_name_file(remark->file), remark->line};

    PhistepId row = find_id(instruction) ?: find_id(LLVMIsABasicBlock(remark->region));
    g_autofree char *name = g_utf8_make_valid(remark->name, -1);
    g_autofree char *text = g_utf8_make_valid(remark->text, -1);
    g_autofree char *file = g_utf8_make_valid(source.file ?: "", -1);
    g_autoptr(GVariant) finding = g_variant_ref_sink(
        g_variant_new(MISSED_TYPE, find_id(remark->function), row, name, text, file, source.line));

    running_pass_announce();
    encode_reply(worker.out, REPLY_FINDING, 0, g_variant_get_data(finding),
                 g_variant_get_size(finding));
    bridge_hooks_enabled = were_enabled;
}

void missed_ask_for(void)
{
    bridge_on_missed = send_remark;
}
