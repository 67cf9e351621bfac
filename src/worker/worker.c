#include "worker/worker.h"

#include <unistd.h>

Worker worker;

void worker_refuse(PhistepError code, Phrase reason)
{
    encode_refusal(worker.out, code, reason);
    _exit(0);
}

void worker_finish(const EncodedFault *fault)
{
    if (fault) {
        encode_fault(worker.out, fault);
        encoder_flush(worker.out);
    } else {
        encode_end(worker.out);
    }
    _exit(0);
}
