/* Gets LLVM's remark on a rewrite to the step of that rewrite. */
#pragma once

void remarks_add(const char *text);

/* After each event. */
void remarks_follow_event(void);

void remarks_start_pass(void);
