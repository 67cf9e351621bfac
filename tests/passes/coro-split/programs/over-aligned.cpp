#include "support.h"

struct alignas(64) Line {
    long number;
};

[[gnu::noinline]] long misalignment(const void *address, long alignment)
{
    return reinterpret_cast<long>(address) % alignment;
}

Generator<Line> lines(char small)
{
    alignas(128) char buffer[3] = {small, 2, 3};
    alignas(32) short number = 7;
    co_yield {misalignment(buffer, 128)};
    co_yield {misalignment(&number, 32)};
    co_yield {buffer[0] + buffer[2] + number};
}

int main()
{
    Generator<Line> generator = lines(40);
    while (generator.next())
        std::printf("%ld %ld\n", generator.value().number, misalignment(&generator.value(), 64));
}
