#include "support.h"

Generator<long> fibonacci(int count)
{
    long a = 0, b = 1;
    while (count-- > 0) {
        co_yield a;
        a = std::exchange(b, a + b);
    }
}

Generator<long> odd_times(Generator<long> source, double factor)
{
    while (source.next())
        if (source.value() % 2)
            co_yield long(source.value() * factor);
}

int main()
{
    print_all(odd_times(fibonacci(12), 2.5));
}
