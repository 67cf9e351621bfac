#include "engine/session/news.h"

#include "engine/opt-command.h"
#include "engine/options.h"
#include "input/advice.h"

void news_tell(Session *session, const Decoder *decoder)
{
    PhistepTrace *trace = decoder_get_trace(decoder);

    if (!trace)
        return;
    if (session->told != trace) {
        session->told = trace;
        trace->timeout = session->request->timeout;
        trace->memory_limit = session->request->memory_limit;
        trace->input_command =
            opt_command_for_input(session->request, &session->compilation, trace);
        if (session->screened->len > 0)
            trace->unscreened_options = g_strdupv((GStrv)session->screened->pdata);
        options_note_unused(trace, session->request, &session->compilation, session->left_out);
        if (trace->keep != PHISTEP_KEEP_NONE)
            advice_note_lack_of_bodies(trace);
    }
    session->listener(trace, decoder_get_fraction(decoder), session->data);
}
