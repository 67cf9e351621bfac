/* Each function ends otherwise under some level or flag of clang's. */
double sin(double);
void *memcpy(void *, const void *, __SIZE_TYPE__);
void report(int *);

int totals[64];

const char *weekday(unsigned day)
{
    static const char *const names[] = {"Monday", "Tuesday", "Wednesday", "Thursday", "Friday"};
    return names[day % 5];
}

static int clamp(int value)
{
    return value > 255 ? 255 : value;
}

void brighten(int *restrict out, const int *in, int count)
{
    for (int i = 0; i < count; i++)
        out[i] = clamp(in[i] + 16);
}

void add_four(float *restrict sum, const float *part)
{
    sum[0] += part[0];
    sum[1] += part[1];
    sum[2] += part[2];
    sum[3] += part[3];
}

double add_sines(const double *angles)
{
    double sum = 0;
    for (int i = 0; i < 64; i++)
        sum += sin(angles[i]);
    return sum;
}

int pick(const int *from, int index, void (*done)(int *))
{
    int copy[4];
    memcpy(copy, from, sizeof copy);
    for (int i = 0; i < 3; i++)
        report(&copy[i]);
    done(copy);
    return totals[index] + copy[index];
}
