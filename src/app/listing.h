/* A function as text after a step. Comments say what the step did, so the text is still IR. */
#pragma once

#include "app/marks.h"
#include "app/replay.h"

G_BEGIN_DECLS

typedef struct {
    guint first_line;
    guint n_lines;
    AppMark mark;
} AppListingMark;

typedef struct {
    GString *text;
    guint n_lines;
    GArray *marks; /* AppListingMark, in text order */
} AppListing;

/* Slow. */
AppListing *app_listing_new(AppReplay *replay);
void app_listing_free(AppListing *listing);

G_END_DECLS
