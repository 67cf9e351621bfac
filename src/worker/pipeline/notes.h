/* Tells the user what would otherwise look like a fault of Phistep's. */
#pragma once

void notes_send_before_passes(void);
void notes_send_why_nothing_changed(void);
