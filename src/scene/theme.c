#include "scene/theme.h"

#include "ir/names.h"

/* Light, dark, print. */
static const guint32 colours[N_INKS][3] = {
    [INK_PAGE] = {0xffffff, 0x1b1b1e, 0xffffff},
    [INK_PANEL] = {0xfafafa, 0x242427, 0xffffff},
    [INK_RULE] = {0xe1e1e4, 0x3a3a3f, 0xb0b0b0},
    [INK_LOOP] = {0x2a2a50, 0xc8c8ff, 0x000000},
    [INK_STRAY_LOOP] = {0xefeff1, 0x2c2c32, 0xf2f2f2},
    [INK_BLOCK] = {0xffffff, 0x1b1b1e, 0xffffff},
    [INK_TITLE_BAR] = {0xeeeef1, 0x35353b, 0xe8e8e8},
    [INK_BORDER] = {0x9c9ca6, 0x6e6e79, 0x000000},
    [INK_TEXT] = {0x24292e, 0xeeeeec, 0x000000},
    [INK_DIM] = {0x6c6c74, 0xa2a2ab, 0x484848},
    [INK_CONSTANT] = {0x0b7285, 0x62cfdc, 0x000000},
    [INK_GLOBAL] = {0x1a5fb4, 0x8fbcf5, 0x000000},
    [INK_EDGE] = {0x626168, 0x9a9aa2, 0x000000},
    [INK_ACCENT] = {0x1c71d8, 0x78aeed, 0x000000},
    [INK_ACCENT_FILL] = {0xd2e4fb, 0x23405f, 0xe4e4e4},
    [INK_PHI_FILL] = {0xedf3fd, 0x212a38, 0xf5f5f5},
    [INK_INSERTED] = {0x1a7f37, 0x6fdc8c, 0x000000},
    [INK_INSERTED_FILL] = {0xdaf5e1, 0x1c3b27, 0xe0e0e0},
    [INK_DELETED] = {0xc01c28, 0xff8a80, 0x000000},
    [INK_DELETED_FILL] = {0xfde3e3, 0x482326, 0xf0f0f0},
    [INK_CHANGED] = {0x946300, 0xf5ce5a, 0x000000},
    [INK_CHANGED_FILL] = {0xfff4d2, 0x3a3219, 0xececec},
    [INK_CHANGED_WORD] = {0xffdd7e, 0x66531a, 0xcccccc},
    [INK_MOVED] = {0x0b7285, 0x62cfdc, 0x000000},
    [INK_MOVED_FILL] = {0xd7f2f5, 0x17393f, 0xececec},
    [INK_FRAME] = {0x6f2dbd, 0xd0a6ff, 0x000000},
    [INK_FRAME_FILL] = {0xecdffb, 0x382a4e, 0xe0e0e0},
    [INK_POINT] = {0xcc5200, 0xffa348, 0x000000},
    [INK_HALO] = {0xb3d1f7, 0x31598a, 0xcccccc},
    [INK_FOUND] = {0xf9f06b, 0x6b6212, 0xcccccc},
    [INK_LIVE] = {0x26a269, 0x57e389, 0x000000},
    [INK_LIVE_HALO] = {0xa3e4be, 0x24603f, 0xcccccc},
    [INK_PATH] = {0xf5b81f, 0xa87f14, 0x999999},
    [INK_PATH_FILL] = {0xffe9a0, 0x5a4a17, 0xdcdcdc},
    [INK_INPUT] = {0x1c71d8, 0x78aeed, 0x000000},
    {0xcc5200, 0xffa348, 0x000000},
    {0x9141ac, 0xdc8add, 0x000000},
    {0x00857a, 0x4fd6c6, 0x000000},
    {0xc2257e, 0xff8fc7, 0x000000},
    {0x865e3c, 0xcdab8f, 0x000000},
    {0x6b7a00, 0xc5d65a, 0x000000},
    {0x3d3d99, 0xa9a9ff, 0x000000},
    {0x9c7a00, 0xf6d32d, 0x000000},
    {0x007fa8, 0x5ad0ff, 0x000000},
    {0x8a1c3c, 0xf08a9b, 0x000000},
    {0x2f6b4f, 0x9fd8b4, 0x000000},
};

static const struct {
    Ink ink;
    Ink fill;
} mark_inks[N_MARKS] = {
    [MARK_PHI] = {INK_ACCENT, INK_PHI_FILL},
    [MARK_INSERTED] = {INK_INSERTED, INK_INSERTED_FILL},
    [MARK_DELETED] = {INK_DELETED, INK_DELETED_FILL},
    [MARK_CHANGED] = {INK_CHANGED, INK_CHANGED_FILL},
    [MARK_MOVED_AWAY] = {INK_MOVED, INK_MOVED_FILL},
    [MARK_MOVED_HERE] = {INK_MOVED, INK_MOVED_FILL},
    [MARK_SPILL] = {INK_FRAME, INK_FRAME_FILL},
    [MARK_RELOAD] = {INK_FRAME, INK_FRAME_FILL},
    [MARK_SUBJECT] = {INK_ACCENT, INK_ACCENT_FILL},
    [MARK_POINT] = {INK_POINT, INK_NONE},
    [MARK_FAULT] = {INK_PAGE, INK_DELETED},
    [MARK_PATH] = {INK_TEXT, INK_PATH_FILL},
    [MARK_POISON] = {INK_PAGE, INK_FRAME},
    [MARK_UNDEFINED] = {INK_PAGE, INK_DELETED},
};

guint32 theme_get_colour(SceneTheme theme, Ink ink)
{
    return colours[ink][theme];
}

double ink_get_opacity(Ink ink)
{
    return ink == INK_LOOP ? 0.05 : 1; /* so that an inner loop is darker */
}

Ink ink_of_token(const IrToken *token)
{
    if (token->role == IR_ROLE_CONSTANT || token->role == IR_ROLE_CASE)
        return INK_CONSTANT;
    if (token->role == IR_ROLE_KEYWORD || token->role == IR_ROLE_TYPE)
        return INK_DIM;
    return *token->text == IR_GLOBAL_SIGIL ? INK_GLOBAL : INK_TEXT;
}

Ink ink_of_mark(Mark mark)
{
    return mark_inks[mark].ink;
}

Ink fill_of_mark(Mark mark)
{
    return mark_inks[mark].fill;
}
