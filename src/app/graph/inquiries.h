/* Gets the findings for one panel on another thread, replaying only the steps since the last. */
#pragma once

#include "scene/navigate/findings.h"

G_BEGIN_DECLS

typedef struct AppInquiries AppInquiries;

/* Calls `ready` when the findings have changed, though not from within app_inquiries_ask(). */
AppInquiries *app_inquiries_new(void (*ready)(gpointer owner), gpointer owner);
void app_inquiries_free(AppInquiries *self);

/* Without a trace, or with nothing in the question, there are no findings. */
void app_inquiries_ask(AppInquiries *self, PhistepTrace *trace, PhistepId function,
                       const SceneQuestion *question);

/* The latest, or NULL. They last until `ready` is called or the next question is asked. */
const SceneFindings *app_inquiries_get(AppInquiries *self);

/* Whether those are for an earlier question. */
gboolean app_inquiries_are_late(AppInquiries *self);

G_END_DECLS
