#include "analysis/marks.h"

#include <glib/gi18n.h>

static const MarkStyle styles[N_MARKS] = {
    [MARK_PHI] = {"phi", "φ", ' ', N_("PHI")},
    [MARK_INSERTED] = {"inserted", "+", '+', N_("inserted")},
    [MARK_DELETED] = {"deleted", "−", '-', N_("deleted")},
    [MARK_CHANGED] = {"changed", "~", '~', N_("changed")},
    [MARK_MOVED_AWAY] = {"moved", "«", '<', N_("moved from here")},
    [MARK_MOVED_HERE] = {"moved", "»", '>', N_("moved to here")},
    [MARK_SPILL] = {"inserted spill", "↓", '+', N_("spill")},
    [MARK_RELOAD] = {"inserted reload", "↑", '+', N_("reload")},
    [MARK_SUBJECT] = {"subject", "•", '*', N_("in question")},
    [MARK_POINT] = {"insertion-point", "▶", '^', N_("insertion point")},
    [MARK_FAULT] = {"fault", "!", '!', N_("fault")},
    [MARK_PATH] = {"path", "▸", '>', N_("path taken")},
    [MARK_POISON] = {"poison", "☠", '!', N_("poison is born")},
    [MARK_UNDEFINED] = {"undefined", "✗", '!', N_("undefined behaviour")},
};

const MarkStyle *mark_get_style(Mark mark)
{
    return &styles[mark];
}

Mark mark_of_insertion(PhistepRole role)
{
    static const Mark by_role[] = {MARK_INSERTED, MARK_SPILL, MARK_RELOAD};
    return by_role[role];
}

Mark mark_of_edit(const PhistepEdit *edit)
{
    static const Mark by_action[] = {MARK_INSERTED, MARK_DELETED, MARK_CHANGED, MARK_MOVED_HERE};
    return edit->role ? mark_of_insertion(edit->role) : by_action[edit->action];
}

Mark mark_of_step(const PhistepStep *step)
{
    /* A timeline asks for hundreds of steps a frame, and a step can have thousands of edits. */
    static const guint max_edits = 32;
    Mark mark = MARK_NONE;

    for (guint i = 0; i < MIN(step->n_edits, max_edits); i++) {
        Mark own = mark_of_edit(&step->edits[i]);
        if (step->edits[i].role)
            return own;
        /* Most rewrites change some users on the way, which says nothing about the rewrite. */
        if (own != MARK_CHANGED)
            mark = mark == MARK_NONE || mark == own ? own : MARK_CHANGED;
    }
    if (mark == MARK_NONE)
        return step->n_edits + step->n_debug_edits > 0 ? MARK_CHANGED : MARK_SUBJECT;
    return mark;
}
