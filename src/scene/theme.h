/* Colours by what they mean, and the sizes that all parts of a picture share. */
#pragma once

#include "analysis/marks.h"
#include "ir/row.h"

typedef enum {
    SCENE_THEME_LIGHT,
    SCENE_THEME_DARK,
    SCENE_THEME_PRINT,
} SceneTheme;

enum { THEME_N_INPUTS = 12 };

typedef enum {
    INK_NONE,
    INK_PAGE,
    INK_PANEL,
    INK_RULE,
    INK_LOOP,
    INK_STRAY_LOOP, /* opaque, for a shade that is made of overlapping parts */
    INK_BLOCK,
    INK_TITLE_BAR,
    INK_BORDER,
    INK_TEXT,
    INK_DIM,
    INK_CONSTANT,
    INK_GLOBAL,
    INK_EDGE,
    INK_ACCENT,
    INK_ACCENT_FILL,
    INK_PHI_FILL,
    INK_INSERTED,
    INK_INSERTED_FILL,
    INK_DELETED,
    INK_DELETED_FILL,
    INK_CHANGED,
    INK_CHANGED_FILL,
    INK_CHANGED_WORD,
    INK_MOVED,
    INK_MOVED_FILL,
    INK_FRAME,
    INK_FRAME_FILL,
    INK_POINT,
    INK_HALO,
    INK_FOUND,
    INK_LIVE,
    INK_LIVE_HALO,
    INK_PATH,
    INK_PATH_FILL,
    INK_INPUT, /* the first of those that tie a PHI's inputs to their edges */
    N_INKS = INK_INPUT + THEME_N_INPUTS,
} Ink;

/* 0xRRGGBB. */
guint32 theme_get_colour(SceneTheme theme, Ink ink);
double ink_get_opacity(Ink ink);

Ink ink_of_token(const IrToken *token);

/* The colour of a mark's sign, and that of the row's background. */
Ink ink_of_mark(Mark mark);
Ink fill_of_mark(Mark mark);

/* Pixels at zoom 1. IR is set on a grid, so it is measured without loading a font. */
enum {
    COLUMN_WIDTH = 8,
    LINE_HEIGHT = 20,
    BASELINE = 15,
    TITLE_HEIGHT = 26,
    BLOCK_PADDING = 10,
    BLOCK_FOOT = 4,
    GUTTER_WIDTH = 26,
    NOTE_SIZE = 11,
};

/* At which the usual monospaced fonts advance by COLUMN_WIDTH. */
#define CODE_SIZE 13.288
