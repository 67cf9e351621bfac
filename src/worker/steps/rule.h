/* Which of LLVM's functions made a step. */
#pragma once

#include "worker/mirror/changes.h"
#include "worker/stack/stacks.h"
#include "worker/steps/action.h"

/* These are as in OpenStep. */
typedef struct {
    EventKind events;
    Stack *stack;
    Stack *hint;
    const char *visitor;
    const Action *action;
    const Entity *replaced;
    const Entity *new_replacement;
} RuleEvidence;

/* Sets the step's rule, its stack, and how sure the rule is. */
void rule_name(const RuleEvidence *seen, const Changes *changes, EncodedStep *step);
