#include "support.h"

struct Task {
    struct promise_type {
        std::coroutine_handle<> parent = std::noop_coroutine();
        long result;

        struct ToParent : std::suspend_always {
            std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> self) noexcept
            {
                return self.promise().parent;
            }
        };
        Task get_return_object()
        {
            return {Handle::from_promise(*this)};
        }
        std::suspend_always initial_suspend()
        {
            return {};
        }
        ToParent final_suspend() noexcept
        {
            return {};
        }
        void return_value(long value)
        {
            result = value;
        }
        void unhandled_exception()
        {
            std::abort();
        }
    };
    using Handle = std::coroutine_handle<promise_type>;

    Handle handle;
    ~Task()
    {
        handle.destroy();
    }
    bool await_ready()
    {
        return false;
    }
    Handle await_suspend(std::coroutine_handle<> parent)
    {
        handle.promise().parent = parent;
        return handle;
    }
    long await_resume()
    {
        return handle.promise().result;
    }
};

Task twice(long value)
{
    co_return 2 * value;
}

// Without tail calls this overflows the stack.
Task add_up(long count)
{
    long sum = 0;
    for (long i = 0; i < count; i++)
        sum += co_await twice(i);
    co_return sum;
}

int main()
{
    Task task = add_up(500000);
    task.handle.resume();
    std::printf("%ld\n", task.await_resume());
}
