#include "support.h"

struct Large {
    long items[6];
};

long *watched;

Generator<long> running_sums(Large large)
{
    long sums[6];
    for (int i = 0; i < 6; i++)
        sums[i] = large.items[i] + (i ? sums[i - 1] : 0);
    for (long *sum = sums; sum != sums + 6; sum++)
        co_yield *sum;

    long seen_from_outside = large.items[2];
    watched = &seen_from_outside;
    co_yield -1;
    co_yield *watched;
}

int main()
{
    print_all(running_sums({{3, 1, 4, 1, 5, 9}}));
}
