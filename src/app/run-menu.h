/* The menu beside the pipeline: the source's RUN lines, and the versions of LLVM. */
#pragma once

#include "app/session.h"

G_BEGIN_DECLS

GMenuModel *app_run_menu_new(AppSession *session);

G_END_DECLS
