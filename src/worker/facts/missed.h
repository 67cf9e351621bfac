/* What passes decline to do, for JOB_MISSED. */
#pragma once

#include "worker/facts/bridge/remarks.h"

/* Has each missed or analysis remark sent to the engine. */
void missed_ask_for(void);
