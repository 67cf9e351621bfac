#include "support.h"

std::coroutine_handle<> waiting;

struct Eager {
    struct promise_type : FrameAllocator {
        Eager get_return_object()
        {
            return {};
        }
        std::suspend_never initial_suspend()
        {
            return {};
        }
        std::suspend_never final_suspend() noexcept
        {
            return {};
        }
        void return_value(int result)
        {
            std::printf("result %d\n", result);
        }
        void unhandled_exception()
        {
            std::puts("unhandled");
        }
    };
};

struct Later {
    int value;
    bool await_ready()
    {
        return value % 5 == 0;
    }
    bool await_suspend(std::coroutine_handle<> handle)
    {
        if (value == 13)
            throw value;
        if (value % 2)
            waiting = handle;
        return value % 2;
    }
    int await_resume()
    {
        return value * 3;
    }
};

// The coroutine runs to its end, and is freed, before await_suspend returns.
struct AtOnce {
    bool await_ready()
    {
        return false;
    }
    void await_suspend(std::coroutine_handle<> handle)
    {
        handle.resume();
    }
    void await_resume()
    {
    }
};

Eager add_up(int limit)
{
    int sum = 0;
    for (int i = 1; i <= limit; i++)
        sum += co_await Later{i} * co_await Later{i + 1};
    co_await AtOnce{};
    co_return sum;
}

int main()
{
    for (int limit : {0, 6, 20}) {
        add_up(limit);
        while (waiting) {
            scribble_on_stack();
            std::exchange(waiting, {}).resume();
        }
    }
}
