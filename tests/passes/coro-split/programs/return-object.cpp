#include "support.h"

bool out_of_memory;

// The result is converted only after the coroutine has finished and its frame is freed.
struct Receipt {
    Noisy noisy{"receipt"};
    int number;
};

struct Result {
    int number;
    Result(int number) : number(number)
    {
    }
    Result(const Receipt &receipt) : number(receipt.number)
    {
    }

    struct promise_type : FrameAllocator {
        static void *operator new(std::size_t size) noexcept
        {
            return out_of_memory ? nullptr : FrameAllocator::operator new(size);
        }
        static Result get_return_object_on_allocation_failure()
        {
            return -1;
        }
        Receipt get_return_object()
        {
            return {.number = 42};
        }
        std::suspend_never initial_suspend()
        {
            return {};
        }
        std::suspend_never final_suspend() noexcept
        {
            return {};
        }
        void return_void()
        {
        }
        void unhandled_exception()
        {
        }
    };
};

Result work(int input)
{
    co_await std::suspend_never{};
    std::printf("working on %d\n", input);
}

int main()
{
    std::printf("%d\n", work(1).number);
    out_of_memory = true;
    std::printf("%d\n", work(2).number);
}
