#include "analysis/align/sequences.h"

/* The best alignment is sought this far ahead, and its first half is kept. */
enum { HORIZON = 512, BEST_SCORE = 3 };

typedef struct {
    const SequenceKey *keys[2];
    int next[2];
    int end[2];
    GArray *pairs;
} Progress;

static int score(const Progress *progress, int i, int j)
{
    const SequenceKey *left = &progress->keys[0][progress->next[0] + i];
    const SequenceKey *right = &progress->keys[1][progress->next[1] + j];

    return 2 * (left->major == right->major) + (left->minor == right->minor);
}

static void take(Progress *progress, gboolean left, gboolean right)
{
    SequencePair pair = {
        {left ? progress->next[0]++ : SEQUENCE_GAP, right ? progress->next[1]++ : SEQUENCE_GAP}};
    g_array_append_val(progress->pairs, pair);
}

static void align_ahead(Progress *progress)
{
    int n_left = MIN(progress->end[0] - progress->next[0], HORIZON);
    int n_right = MIN(progress->end[1] - progress->next[1], HORIZON);
    gsize stride = n_right + 1;
    g_autofree guint16 *best = g_new0(guint16, (n_left + 1) * stride);

    for (int i = n_left; i-- > 0;) {
        for (int j = n_right; j-- > 0;) {
            guint16 *cell = &best[i * stride + j];
            int both = cell[stride + 1] + score(progress, i, j);
            *cell = MAX(both, MAX(cell[stride], cell[1]));
        }
    }
    for (int i = 0, j = 0; i < MIN(n_left, HORIZON / 2) && j < MIN(n_right, HORIZON / 2);) {
        const guint16 *cell = &best[i * stride + j];
        int gain = score(progress, 0, 0);
        gboolean is_match = gain > 0 && *cell == cell[stride + 1] + gain;
        gboolean takes_left = is_match || cell[stride] >= cell[1];
        gboolean takes_right = is_match || !takes_left;

        take(progress, takes_left, takes_right);
        i += takes_left;
        j += takes_right;
    }
}

GArray *sequences_align(const GArray *left, const GArray *right)
{
    Progress progress = {{(SequenceKey *)left->data, (SequenceKey *)right->data},
                         .end = {(int)left->len, (int)right->len},
                         .pairs = g_array_new(FALSE, FALSE, sizeof(SequencePair))};

    for (;;) {
        gboolean has_left = progress.next[0] < progress.end[0];
        gboolean has_right = progress.next[1] < progress.end[1];

        if (!has_left && !has_right)
            return progress.pairs;
        if (has_left && has_right && score(&progress, 0, 0) < BEST_SCORE)
            align_ahead(&progress);
        else
            take(&progress, has_left, has_right);
    }
}
