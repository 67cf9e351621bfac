/* The one program that links LLVM. The engine starts it for each run; see trace/request.h. */
#include "worker/facts/missed.h"
#include "worker/guard.h"
#include "worker/llvm-ir/emit.h"
#include "worker/llvm-ir/focus.h"
#include "worker/llvm-ir/observer.h"
#include "worker/llvm-ir/source-lines.h"
#include "worker/llvm-ir/verify.h"
#include "worker/load/load.h"
#include "worker/load/plugins.h"
#include "worker/machine/llc/emit.h"
#include "worker/machine/llc/setup.h"
#include "worker/machine/observer.h"
#include "worker/pipeline/builder.h"
#include "worker/pipeline/options.h"
#include "worker/pipeline/pass-list.h"
#include "worker/pipeline/pipeline.h"
#include "worker/pipeline/screen.h"
#include "worker/prove/question.h"
#include "worker/steps/copies.h"
#include "worker/steps/open-step.h"
#include "worker/steps/progress.h"
#include "worker/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <llvm-c/TargetMachine.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *request_bytes;

/* It is mapped far from all else, so that its size shifts no other address. */
static void read_request(void)
{
    static UnpackedRequest unpacked;
    gsize size = lseek(STDIN_FILENO, 0, SEEK_END);

    request_bytes = mmap(GSIZE_TO_POINTER(G_GUINT64_CONSTANT(1) << 45), size, PROT_READ,
                         MAP_PRIVATE, STDIN_FILENO, 0);

    if (request_bytes == MAP_FAILED)
        worker_refuse(PHISTEP_ERROR_WORKER, PHRASE("{0}", g_strerror(errno)));
    request_unpack(request_from_bytes(g_bytes_new_static(request_bytes, size)), &unpacked);
    worker.request = unpacked.request;
}

/* They are in a file in memory, which only the worker still has open. */
static void release_contents(void)
{
    gsize size = 0;
    const char *contents = g_bytes_get_data(worker.request.contents, &size);

    if (size > 0)
        fallocate(STDIN_FILENO, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                  contents - request_bytes, size);
}

static G_NORETURN void answer(ReplyKind kind, const char *text)
{
    encode_reply(worker.out, kind, 0, text, strlen(text));
    worker_finish(NULL);
}

static G_NORETURN void list_passes(void)
{
    builder_prepare(&pass_observer);
    answer(REPLY_PASS_LIST, pass_list_describe());
}

static G_NORETURN void print_pipeline(void)
{
    load_module();
    builder_prepare(&pass_observer);
    pipeline_parse(worker.request.pipeline);
    answer(REPLY_PIPELINE, bridge_print_pipeline());
}

static void send_header(const char *ir_passes)
{
    g_autoptr(GVariant) request = request_pack(&worker.request);
    g_autofree char *pipeline =
        g_strconcat(ir_passes, *ir_passes && llc_plan.element ? "," : "", llc_plan.element, NULL);

    encode_header(worker.out, request, LLVM_VERSION_STRING, pipeline);
    release_contents();
}

static void record_passes(const char *ir_passes)
{
    if (llc_plan.element)
        progress_expect_back_end();
    if (*ir_passes)
        observer_record_pipeline();
    if (llc_plan.element) {
        llc_take_over();
        machine_record_llc();
    }
    emit_at_end(llc_plan.element ? llc_emit_output : NULL);
}

static G_NORETURN void record(void)
{
    llc_make_plan();

    char *complaint = load_module();
    gboolean borrows_target =
        pipeline_needs_target(worker.request.pipeline) && !*LLVMGetTarget(worker.module);

    if (borrows_target) {
        worker.request.triple = LLVMGetDefaultTargetTriple();
        complaint = load_module();
    }
    if (!complaint)
        source_lines_hide();
    builder_prepare(&pass_observer);

    char *pipeline = pipeline_parse(llc_plan.ir_passes);
    llc_prepare();
    send_header(pipeline);
    if (borrows_target)
        encode_note(worker.out, PHRASE(N_("The pipeline needs a target triple and the module has "
                                          "none, so {0} is used. Choose another with --triple."),
                                       worker.request.triple));
    observer_start();
    if (llc_plan.reads_mir)
        machine_adopt_input();
    emit_instead = llc_plan.element || llc_plan.reads_mir ? llc_emit_step : NULL;
    step_send_input();
    if (complaint)
        verify_report_module(complaint);
    record_passes(pipeline);
    copies_reach_end();
    worker_finish(NULL);
}

static void take_job(Job job, guint step, int question)
{
    if (job == JOB_CALL || job == JOB_PROVE)
        question_await(job, step, question);
    else if (job == JOB_MISSED)
        missed_ask_for();
    else if (job == JOB_EMIT || job == JOB_REPRODUCE)
        emit_ask_for(step, job == JOB_REPRODUCE);
}

static guint read_number(const char *argument)
{
    return g_ascii_strtoull(argument, NULL, 10);
}

int main(int argc, char **argv)
{
    if (argc != 7) {
        fputs("This program is started by Phistep, and is of no use on its own.\n", stderr);
        return 2;
    }
    Job job = read_number(argv[1]);

    /* A program that a pass starts must not keep the stream open. */
    fcntl(WORKER_STREAM_FD, F_SETFD, FD_CLOEXEC);
    if (copies_offer(take_job, job, read_number(argv[2])))
        question_prepare();
    worker.out = encoder_new(WORKER_STREAM_FD);
    encode_preamble(worker.out);
    read_request();
    guard_install(read_number(argv[3]), read_number(argv[4]));
    focus_on(g_strchomp(argv[6]));
    plugins_load();
    if (read_number(argv[5]))
        screen_confine_worker();
    if (job == JOB_SCREEN_OPTIONS)
        answer(REPLY_VERDICT, screen_options());
    options_apply();
    if (job == JOB_PRINT_PIPELINE)
        print_pipeline();
    if (job == JOB_LIST_PASSES)
        list_passes();
    take_job(job, read_number(argv[2]), WORKER_QUESTION_FD);
    record();
}
