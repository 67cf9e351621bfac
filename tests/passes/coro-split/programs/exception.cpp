#include "support.h"

long checked(long value)
{
    if (value % 3 == 0)
        throw value;
    return value * 10;
}

Generator<long> survivor(Noisy argument)
{
    Noisy outer("outer");
    for (long i = 1; i < 5; i++) {
        long result = -1;
        try {
            Noisy inner("inner");
            result = checked(i);
            co_yield result;
            result += checked(i + 1);
        } catch (long thrown) {
            std::printf("caught %ld with %ld\n", thrown, result);
        }
        co_yield result;
    }
    co_yield checked(9);
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a long is ever thrown.
int main()
{
    Generator<long> generator = survivor(Noisy("argument"));
    try {
        while (generator.next())
            std::printf("%ld\n", generator.value());
    } catch (long thrown) {
        std::printf("escaped %ld, done %d\n", thrown, generator.handle.done());
    }
}
