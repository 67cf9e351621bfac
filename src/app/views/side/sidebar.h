/* The column left of the graph: the source above, and below it one of three lists.
 *
 * Properties: "step-list" and "source", writable: whether the lists and the source are wanted;
 *             "list", writable: "steps", "dominators" or "declined"; "has-source"; "shows-source"
 */
#pragma once

#include "app/views/steps/step-list.h"

#define APP_TYPE_SIDEBAR (app_sidebar_get_type())
G_DECLARE_FINAL_TYPE(AppSidebar, app_sidebar, APP, SIDEBAR, AppPane)

AppStepList *app_sidebar_get_step_list(AppSidebar *self);

/* A narrow window has settings of its own for what is wanted, and starts with neither. */
void app_sidebar_set_narrow(AppSidebar *self, gboolean narrow);

/* Hides the parts whose room is needed for something else, and shows the others if wanted. */
void app_sidebar_allow(AppSidebar *self, gboolean lists, gboolean source);

/* The width that suits what it shows. */
int app_sidebar_get_width(AppSidebar *self);

/* These show a part, and give it the focus. */
void app_sidebar_focus_list(AppSidebar *self, const char *list);
gboolean app_sidebar_focus_source(AppSidebar *self); /* FALSE if there is none */
