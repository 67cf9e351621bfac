/* The function's source, beside the graph. It lights the lines of the step and of the selection,
 * and a click or Enter picks a line.
 *
 * Properties: "has-text"  the source is at hand */
#pragma once

#include "app/widgets/pane.h"

#define APP_TYPE_SOURCE_VIEW (app_source_view_get_type())
G_DECLARE_FINAL_TYPE(AppSourceView, app_source_view, APP, SOURCE_VIEW, AppPane)

void app_source_view_focus(AppSourceView *self);
