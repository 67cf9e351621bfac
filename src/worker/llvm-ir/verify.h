/* LLVM's verifier, and the fault for what it refuses. */
#pragma once

#include "worker/mirror/entities.h"

/* Sends the fault and exits if the function is invalid. */
void verify_function(Entity *function);

/* Sends the fault for a module that the verifier refuses, and exits. */
G_NORETURN void verify_report_module(const char *complaint);

/* After a pass, only functions that have had this in their name are verified. That includes all
 * that phistep_trace_find_function() could take it for. Others wait for the end of the pipeline. */
void verify_narrow_to(const char *part_of_name);
void verify_note_name(Entity *function, const char *name);
void verify_after_pass(Entity *function);
