/* A plugin whose passes each make one rewrite, and then go wrong in their own way. */
#undef NDEBUG
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <llvm/Passes/PassBuilder.h>
#include <thread>
#include <unistd.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using namespace llvm;

namespace {

/* The compiler cannot tell that it stays true. */
volatile bool always = true;

void fail_assertion()
{
    assert(!always && "the worklist is empty");
}

void call_abort()
{
    if (always)
        abort();
}

void call_exit()
{
    fputs("giving up on this function\n", stderr);
    exit(3);
}

void raise_fatal_error()
{
    report_fatal_error("no register is left");
}

void throw_exception()
{
    throw std::runtime_error("nobody catches this");
}

void call_null()
{
    void (*volatile missing)() = nullptr;

    missing();
    always = true;
}

void overflow_stack()
{
    if (always)
        overflow_stack();
    always = true;
}

void free_twice()
{
    void *volatile block = malloc(100);

    free(block);
    free(block);
    always = true;
}

void ask_too_much()
{
    void *volatile block = operator new(SIZE_MAX / 2);

    always = block;
}

/* Each thread's memory must be free for the next. */
void start_threads()
{
    for (int i = 0; i < 2000; i++)
        std::thread([] {
            void *volatile block = malloc(100);
            free(block);
        }).join();
    usleep(100000); /* for the limit to be looked at */
}

void eat_memory()
{
    for (void *volatile list = nullptr; always;)
        list = new std::array<void *, 16>{list};
}

void print_forever()
{
    for (const std::string line(100000, '.'); always; usleep(1000))
        puts(line.c_str());
}

struct Mishap : PassInfoMixin<Mishap> {
    void (*go_wrong)();

    PreservedAnalyses run(Function &function, FunctionAnalysisManager &)
    {
        function.getEntryBlock().front().eraseFromParent();
        go_wrong();
        return PreservedAnalyses::none();
    }
};

bool add_pass(StringRef name, FunctionPassManager &manager, ArrayRef<PassBuilder::PipelineElement>)
{
    static const StringMap<void (*)()> mishaps = {
        {"fail_assertion", fail_assertion},
        {"call_abort", call_abort},
        {"call_exit", call_exit},
        {"raise_fatal_error", raise_fatal_error},
        {"throw_exception", throw_exception},
        {"call_null", call_null},
        {"overflow_stack", overflow_stack},
        {"free_twice", free_twice},
        {"ask_too_much", ask_too_much},
        {"start_threads", start_threads},
        {"eat_memory", eat_memory},
        {"print_forever", print_forever},
    };

    if (mishaps.contains(name))
        manager.addPass(Mishap{{}, mishaps.lookup(name)});
    return mishaps.contains(name);
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "mishaps", "1",
            [](PassBuilder &builder) { builder.registerPipelineParsingCallback(add_pass); }};
}
