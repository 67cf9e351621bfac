/* Two runs, sorted by function. */
#pragma once

#include "ir/compare/form.h"

typedef struct Course Course;

typedef struct {
    PhistepTrace *trace;
    IrForms *forms;
    GPtrArray *courses;
    GHashTable *by_id; /* the Course of each function with a body */
    GHashTable *keys;  /* by the id of a function or global: a hash that its counterpart has too */
} Run;

/* What one run does to one function. A pass that changes a signature makes a new function of the
 * same name, which goes on with the same course. */
struct Course {
    Run *run;
    Course *counterpart; /* where the other run lacks the function, an empty course */
    PhistepId function;  /* the latest; 0 in an empty course */
    GPtrArray *input;    /* the PhistepEdits that build it */
    GPtrArray *steps;
    GPtrArray *passes; /* those that may have looked at it */
};

/* Fills in both. The first run's courses come with all their counterparts. */
void runs_init(Run runs[2], PhistepTrace *left, PhistepTrace *right);
void runs_clear(Run runs[2]);

/* NULL unless it is a function with a body. */
Course *run_find_course(const Run *run, PhistepId function);
guint64 run_get_key(const Run *run, PhistepId global);

static inline gboolean course_has_edit(const Course *course, const PhistepEdit *edit)
{
    return edit->function == course->function ||
           run_find_course(course->run, edit->function) == course;
}
