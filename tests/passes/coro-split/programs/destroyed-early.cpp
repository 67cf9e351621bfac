#include "support.h"

Generator<long> nested(Noisy argument)
{
    Noisy first("first");
    co_yield 1;
    {
        Noisy second("second");
        co_yield 2;
    }
    Noisy third("third");
    co_yield 3;
}

int main()
{
    for (int resumes = 0; resumes <= 4; resumes++) {
        std::printf("after %d:\n", resumes);
        Generator<long> generator = nested(Noisy("argument"));
        for (int i = 0; i < resumes; i++)
            generator.next();
    }
}
