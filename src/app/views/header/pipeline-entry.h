/* The pipeline's entry, which completes pass names, and the "Before the fix" switch. */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_PIPELINE_ENTRY (app_pipeline_entry_get_type())
G_DECLARE_FINAL_TYPE(AppPipelineEntry, app_pipeline_entry, APP, PIPELINE_ENTRY, AppPane)

void app_pipeline_entry_focus(AppPipelineEntry *self);
