#include "worker/llvm-ir/source-lines.h"

#include "pipeline/pattern.h"
#include "worker/pipeline/options.h"

#include <llvm-c/DebugInfo.h>

#define PASSES_THAT_READ_LOCATIONS "debugify|discriminators|pseudo-probe|sample-profile|memprof"

typedef struct {
    const char *name;
    gboolean is_main;
} SourceFile;

static GHashTable *files; /* by DIFile */

void source_lines_hide(void)
{
    if (!options_is_on(&CLANG_LINES_OPTION[1]) || !bridge_only_tracks_locations(worker.module))
        return;
    bridge_keep_only_locations(worker.module);
    if (pattern_is_in(PASSES_THAT_READ_LOCATIONS, worker.request.pipeline)) {
        source_lines_strip();
        bridge_hides_locations = false;
    }
}

void source_lines_strip(void)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(worker.module);
         function && bridge_hides_locations; function = LLVMGetNextFunction(function)) {
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block)) {
            for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
                 at = LLVMGetNextInstruction(at))
                LLVMInstructionSetDebugLoc(at, NULL);
        }
    }
}

/* LLVM keeps these strings for good, with a NUL. */
static const char *get_name(LLVMMetadataRef file)
{
    unsigned length = 0;
    const char *name = file ? LLVMDIFileGetFilename(file, &length) : NULL;

    return length > 0 ? name : NULL;
}

static char *dup_path(LLVMMetadataRef file)
{
    unsigned length = 0;
    const char *folder = file ? LLVMDIFileGetDirectory(file, &length) : NULL;
    g_autofree char *absolute = g_strconcat("/", length > 0 ? folder : "", NULL);

    return g_canonicalize_filename(get_name(file) ?: "", absolute + (absolute[1] == '/'));
}

/* clang respells the name of the file that it compiles, and in more than one way. */
static const SourceFile *find_file(LLVMMetadataRef location)
{
    LLVMMetadataRef key = bridge_location_file(location);

    files = files ?: g_hash_table_new(NULL, NULL);

    SourceFile *file = g_hash_table_lookup(files, key);
    if (!file) {
        g_autofree char *path = dup_path(key);
        g_autofree char *main_path = dup_path(bridge_location_main_file(location));
        file = g_new(SourceFile, 1);
        file->is_main = g_str_equal(path, main_path);
        file->name =
            file->is_main && options_get("clang-level") ? worker.request.path : get_name(key);
        g_hash_table_insert(files, key, file);
    }
    return file;
}

/* Of the calls through which it was inlined: the innermost in the main file, or else in the file of
 * the function that holds it now. */
static LLVMMetadataRef choose_location(LLVMMetadataRef innermost)
{
    LLVMMetadataRef outermost = innermost;

    for (LLVMMetadataRef at = innermost; at; at = LLVMDILocationGetInlinedAt(outermost = at)) {
        if (find_file(at)->is_main)
            return at;
    }
    while (bridge_location_file(innermost) != bridge_location_file(outermost))
        innermost = LLVMDILocationGetInlinedAt(innermost);
    return innermost;
}

const char *source_line_name_file(LLVMMetadataRef file)
{
    const SourceFile *known = files ? g_hash_table_lookup(files, file) : NULL;

    return known ? known->name : get_name(file);
}

SourceLine source_line_of(LLVMValueRef instruction)
{
    return source_line_at(LLVMInstructionGetDebugLoc(instruction));
}

static SourceLine find_line(LLVMMetadataRef location)
{
    if (location && LLVMDILocationGetInlinedAt(location))
        location = choose_location(location);
    if (!location || !LLVMDILocationGetLine(location))
        return (SourceLine){0};
    return (SourceLine){find_file(location)->name, LLVMDILocationGetLine(location)};
}

/* Neighbouring rows share their locations, and LLVM keeps those for good. */
SourceLine source_line_at(LLVMMetadataRef location)
{
    static struct {
        LLVMMetadataRef location;
        SourceLine line;
    } recent[1024];
    typeof(*recent) *known = &recent[GPOINTER_TO_SIZE(location) / 16 % G_N_ELEMENTS(recent)];

    if (known->location != location)
        *known = (typeof(*recent)){location, find_line(location)};
    return known->line;
}
