/* Records a module, and the pipeline that LLVM's pass manager runs on it. */
#pragma once

#include "worker/bridge/passes.h"

extern const PassObserver pass_observer;

/* Call it before step_send_input(). */
void observer_start(void);

/* Runs the parsed pipeline, recording it. */
void observer_record_pipeline(void);
