/* Keeps the canvas's findings up to date: the overlays, the selected value's uses, and the matches
 * of a search.
 *
 * Properties: "dominators", "frontier", "live" and "phi-origin", which switch the overlays;
 *             "legend", in Pango markup; "match-count", such as "2 of 5"; "no-match" */
#pragma once

#include "app/views/graph/caret.h"

#define APP_TYPE_FINDER (app_finder_get_type())
G_DECLARE_FINAL_TYPE(AppFinder, app_finder, APP, FINDER, GObject)

/* Adds the actions that switch overlays and that go to the next use or match. */
AppFinder *app_finder_new(AppPresenter *presenter, AppCanvas *canvas, AppCaret *caret,
                          AppCursor *cursor, GActionMap *actions);

SceneOverlays app_finder_get_overlays(AppFinder *self);

/* The overlays, for exporting any step. A selection counts only if one of them is about it. */
SceneQuestion app_finder_describe(AppFinder *self);

/* Marks the matches of `text`; "" for none. */
void app_finder_search(AppFinder *self, const char *text);

/* Goes that many matches on or back. With 0, to the first unless the caret is on one. */
void app_finder_go_to_match(AppFinder *self, int distance);
