/* Follows the pass manager: which pass is running on what, and whether it left the IR sound. */
#pragma once

#include "worker/mirror/entities.h"

extern const PassObserver runs_observer;

/* Runs the parsed pipeline, recording it, and exits. */
G_NORETURN void runs_record_pipeline(void);

/* Sends the fault for a module that the verifier refuses, and exits. */
G_NORETURN void runs_report_invalid_module(const char *complaint);

const char *runs_pass_name(void);

/* NULL if the pass runs on more than one. */
Entity *runs_function(void);

/* Makes sure that the trace's latest pass is the running one, if any is. */
void runs_announce(void);
