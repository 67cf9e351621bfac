#pragma once

typedef enum {
    ACTION_PLAIN,
    ACTION_ALONE,     /* it is a rewrite of its own even inside a group */
    ACTION_GROUPS,    /* it tries many rules, so the rule and the title come from what it calls */
    ACTION_LINGERS,   /* its caller's remark follows it */
    ACTION_ERASES,    /* it takes its subject out of a list, where no hook may see that */
    ACTION_CLEANS_UP, /* it ends the rewrite that left its subject unused, or else stands alone */
    ACTION_DROPS_BODY,
} ActionKind;

/* A function of LLVM that makes one rewrite in each call, however many edits that takes. */
typedef struct {
    const char *name;
    ActionKind kind;
    const char *title; /* {0} is its subject; NULL if the edits decide the title */
} Action;
