/* The worker's side of passes/narration.h. */
#pragma once

/* Frees the pass's words, and takes its frame away. */
void narration_end_pass(void);
