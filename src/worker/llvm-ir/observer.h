/* Records a module, and the pipeline that LLVM's pass manager runs on it. */
#pragma once

#include "worker/bridge/passes.h"

extern const PassObserver pass_observer;

/* Sends the module as step 0. */
void observer_send_input(void);

/* Runs the parsed pipeline, recording it. */
void observer_record_pipeline(void);
