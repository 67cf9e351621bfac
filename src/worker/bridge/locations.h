/* Debug locations: where in the source an instruction comes from. */
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

G_BEGIN_DECLS

/* Set by bridge_keep_only_locations(). Fingerprints then leave locations out. */
extern bool bridge_hides_locations;

/* Whether the module has locations that are not meant to become debug info, as for -Rpass. */
bool bridge_only_tracks_locations(LLVMModuleRef module);

/* Makes the module what it would be without debug info, but for each instruction's location. */
void bridge_keep_only_locations(LLVMModuleRef wrapped);

/* These take a DILocation, and give a DIFile. */
LLVMMetadataRef bridge_location_file(LLVMMetadataRef location);
LLVMMetadataRef bridge_location_main_file(LLVMMetadataRef location);

G_END_DECLS
