// Frames that coro-elide can put on the caller's stack, or into the frame of another coroutine.
#include "support.h"

static Generator<long> multiples(long factor, int count)
{
    Noisy local("local of multiples");
    for (int i = 1; i <= count; i++)
        co_yield factor *i;
}

static Generator<long> sums(int count)
{
    long sum = 0;
    for (Generator<long> inner = multiples(3, count); inner.next();)
        co_yield sum += inner.value();
}

int main()
{
    for (Generator<long> whole = multiples(5, 3); whole.next();)
        std::printf("%ld\n", whole.value());
    for (Generator<long> early = sums(9); early.next() && early.value() < 20;)
        std::printf("%ld\n", early.value());
}
