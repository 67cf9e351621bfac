// Coroutines from which the optimiser deletes suspend points: the final one, dead ones, or all.
#include "support.h"

template <class Initial, class Final> struct Job {
    struct promise_type : FrameAllocator {
        Job get_return_object()
        {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        Initial initial_suspend()
        {
            return {};
        }
        Final final_suspend() noexcept
        {
            return {};
        }
        void return_void()
        {
        }
        void unhandled_exception()
        {
            throw;
        }
    };
    std::coroutine_handle<> handle;
};
using Lazy = Job<std::suspend_always, std::suspend_always>;
using Eager = Job<std::suspend_never, std::suspend_always>;
using Detached = Job<std::suspend_never, std::suspend_never>;

struct NeverWaits : std::suspend_always {
    bool await_suspend(std::coroutine_handle<>)
    {
        return false;
    }
};

struct ResumesItself : std::suspend_always {
    void await_suspend(std::coroutine_handle<> self)
    {
        self.resume();
    }
};

struct DestroysItself : std::suspend_always {
    void await_suspend(std::coroutine_handle<> self)
    {
        self.destroy();
    }
};

struct RefusesToWait : std::suspend_always {
    void await_suspend(std::coroutine_handle<>)
    {
        throw 7;
    }
};

Lazy always_throws()
{
    co_await std::suspend_always{};
    throw 1;
}

Lazy throws_out_of_a_loop(int limit)
{
    for (int lap = 0;; lap++) {
        if (lap == limit)
            throw lap;
        co_await std::suspend_always{};
    }
}

Eager throws_from_an_awaiter()
{
    co_await std::suspend_always{};
    co_await RefusesToWait{};
}

Lazy never_ends(Noisy argument)
{
    Noisy local("local of never_ends");
    for (;;)
        co_await std::suspend_always{};
}

Eager has_dead_suspends(int value)
{
    Noisy local("local of has_dead_suspends");
    co_await std::suspend_never{};
    co_await NeverWaits{};
    // NOLINTNEXTLINE(misc-redundant-expression)
    if (value != value)
        co_await std::suspend_always{};
    std::printf("value %d\n", value);
}

Detached never_suspends(int value)
{
    Noisy local("local of never_suspends");
    std::printf("value %d\n", value);
    co_return;
}

Detached drives_itself(int value)
{
    Noisy local("local of drives_itself");
    co_await ResumesItself{};
    std::printf("value %d\n", value * 3);
    co_await DestroysItself{};
    std::puts("not reached");
}

[[gnu::noinline]] void drive(const char *name, std::coroutine_handle<> handle)
{
    int n_resumes = 0;
    try {
        for (; n_resumes < 5 && !handle.done(); n_resumes++) {
            scribble_on_stack();
            handle.resume();
        }
    } catch (int thrown) {
        std::printf("caught %d\n", thrown);
    }
    std::printf("%s: done %d after %d\n", name, handle.done(), n_resumes);
    handle.destroy();
}

// NOLINTNEXTLINE(bugprone-exception-escape)
int main()
{
    drive("always_throws", always_throws().handle);
    drive("throws_out_of_a_loop", throws_out_of_a_loop(2).handle);
    drive("throws_from_an_awaiter", throws_from_an_awaiter().handle);
    drive("never_ends", never_ends(Noisy("argument")).handle);
    drive("has_dead_suspends", has_dead_suspends(4).handle);
    never_suspends(5);
    drives_itself(6);
}
