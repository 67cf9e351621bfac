/* The window's actions, each enabled while the workspace has what it needs. */
#pragma once

#include "app/commands/host.h"

typedef enum {
    APP_NEEDS_NOTHING = 0,
    APP_NEEDS_SOURCE = 1 << 0,
    APP_NEEDS_UNSAVED = 1 << 1, /* edits, or text without a file */
    APP_NEEDS_PENDING = 1 << 2,
    APP_NEEDS_TRACE = 1 << 3,
    APP_NEEDS_FAULT = 1 << 4,
    APP_NEEDS_LESSON = 1 << 5,
    APP_NEEDS_FUNCTION = 1 << 6,
    APP_NEEDS_STEPS = 1 << 7, /* or the prospect of some */
    APP_NEEDS_EARLIER_STEP = 1 << 8,
    APP_NEEDS_LATER_STEP = 1 << 9,
    APP_NEEDS_REFUTATION = 1 << 10,
} AppNeeds;

typedef struct {
    const char *name;
    AppNeeds needs;
    GCallback activate; /* gets the target, and `argument` or else the GVariant parameter */
    int argument;
    const char *parameter_type;
    gboolean is_switch; /* it has a boolean state, which `activate` must set */
} AppCommand;

/* The list ends with {0}. */
void app_commands_add(const AppHost *host, const AppCommand *commands, gpointer target);

/* Enables those whose needs are met, and disables the rest. */
void app_commands_update(const AppHost *host);
