/* How the cursor's recording lines up with another, worked out in the background. The other is the
 * left side, as in the Compare view. Emits "changed" when more is known. */
#pragma once

#include "app/model/cursor.h"
#include "app/model/job.h"

#define APP_TYPE_ALIGNMENT (app_alignment_get_type())
G_DECLARE_FINAL_TYPE(AppAlignment, app_alignment, APP, ALIGNMENT, GObject)

struct _AppAlignment {
    GObject parent_instance;

    AppRecording *other;
    PhistepId counterpart; /* of the cursor's function; 0 if there is none */
    GArray *pairs;         /* its PhistepStepPairs; NULL until they are known */
    GArray *partings; /* PhistepPartings, each once, by the size of their function's difference;
                         likewise */

    /* Private */
    AppCursor *cursor;
    AppJobs *pairing;
    AppJobs *comparing;
    gboolean is_comparing;
};

/* It holds for the cursor's present recording only. Its end cancels `other`. */
AppAlignment *app_alignment_new(AppCursor *cursor, AppRecording *other);

/* The other side's position in the counterpart for one of the cursor's. Needs `pairs`. */
guint app_alignment_locate(AppAlignment *self, guint position);
