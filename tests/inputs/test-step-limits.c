/* LLVM would take minutes to reach the limits on steps, so these tests write the steps themselves.
 */
#include "trace/encoder.h"
#include "trace/request.h"

static GBytes *write_trace(guint n_passes, guint n_steps_in_each)
{
    g_autoptr(Encoder) encoder = encoder_new(-1);
    g_autoptr(GBytes) nothing = g_bytes_new("", 1);
    g_autoptr(GVariant) request = request_pack(&(PhistepRequest){.contents = nothing});

    encode_preamble(encoder);
    encode_header(encoder, request, "", "");
    encode_step(encoder, &(EncodedStep){0});
    for (guint i = 0; i < n_passes * n_steps_in_each; i++) {
        if (i % n_steps_in_each == 0)
            encode_pass(encoder, &(EncodedPass){"busy"});
        encode_step(encoder, &(EncodedStep){0});
    }
    encode_end(encoder);
    return encoder_steal_bytes(encoder);
}

static void assert_stops_at(guint limit, guint n_passes, guint n_steps_in_each)
{
    g_autoptr(GBytes) contents = write_trace(n_passes, n_steps_in_each);
    g_autoptr(PhistepTrace) trace =
        phistep_run(&(PhistepRequest){.contents = contents}, NULL, NULL, NULL, NULL);
    const PhistepFault *fault = phistep_trace_get_fault(trace);
    g_autofree char *message =
        g_strdup_printf("The pass was stopped at the limit of %u steps.", limit);

    g_assert_cmpint(fault->kind, ==, PHISTEP_FAULT_TIMEOUT);
    g_assert_cmpstr(fault->message, ==, message);
    g_assert_cmpuint(phistep_trace_count_steps(trace, PHISTEP_WHOLE_MODULE), ==, limit);
}

static void test_one_pass(void)
{
    assert_stops_at(2000000, 1, 2000100);
}

static void test_all_passes(void)
{
    assert_stops_at(10000000, 11, 910000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/step-limits/one-pass", test_one_pass);
    g_test_add_func("/step-limits/all-passes", test_all_passes);
    return g_test_run();
}
