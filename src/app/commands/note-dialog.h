/* The dialog that writes a note on the step in view, or a lesson's introduction. */
#pragma once

#include "app/commands/host.h"
#include "app/views/editor/editor.h"

/* The note becomes an edit in `editor`, which need not be in sight. */
void app_note_dialog_show(const AppHost *host, AppEditor *editor);
