/* LLVM's verifier, and the fault for what it refuses. */
#pragma once

#include "worker/mirror/entities.h"

/* Sends the fault and exits if the function is invalid. */
void verify_function(Entity *function);

/* Sends the fault for a module that the verifier refuses, and exits. */
G_NORETURN void verify_report_module(const char *complaint);

/* Passes over a function that is not wanted; see focus.h. */
void verify_after_pass(Entity *function);
