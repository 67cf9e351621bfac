int largest(const short *samples, int count, int gain, int bias)
{
    int best = 0;
    for (int at = 0; at < count; at++) {
        int level = samples[at] * 16 + gain * bias;
        if (level > best)
            best = level;
    }
    return best;
}

unsigned twice(unsigned x)
{
    return x + x;
}

unsigned evens(unsigned count)
{
    unsigned total = 0;
    for (unsigned k = 0; k < count; k++)
        total += twice(k);
    return total;
}
