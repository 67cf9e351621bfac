void scale(float *restrict out, const float *factor, int count)
{
    for (int i = 0; i < count; i++)
        out[i] *= *factor;
}
