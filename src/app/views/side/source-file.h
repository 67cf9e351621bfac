/* The source that a function was compiled from, and which function each of its lines is in. */
#pragma once

#include "app/model/source.h"

typedef struct {
    PhistepTrace *trace;
    const char *name;   /* as the trace's rows have it */
    AppSource *text;    /* NULL if the file is not at hand */
    GHashTable *owners; /* by line: the first function of the input with a row from it */
} AppSourceFile;

/* The file of the function's first row that has one; else NULL. */
const char *app_source_file_name_of(const PhistepNode *function);

/* The text is the one that the trace holds, or else that of the file, which is sought beside the
 * input if its name is relative. Blocks. */
AppSourceFile *app_source_file_new(PhistepTrace *trace, const char *name);
void app_source_file_free(AppSourceFile *file);

/* The row's line; 0 if it is from another file, or if either is NULL. */
guint app_source_file_get_line(const AppSourceFile *file, const PhistepRow *row);
