#include "text.h"

#include "painter.h"

#include <fontconfig/fontconfig.h>

#define SHADE 0.65 // of the box behind text

enum {
    FONT_SIZE = 14, // pixels
    PADDING = 4,
};

TTF_Font *open_font(void) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)"monospace");
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *found = FcFontMatch(NULL, wanted, &result);
    FcChar8 *path = NULL;
    TTF_Font *font = NULL;
    if (!found || FcPatternGetString(found, FC_FILE, 0, &path) != FcResultMatch)
        SDL_SetError("no font is installed");
    else if (TTF_WasInit() || TTF_Init() == 0)
        font = TTF_OpenFont((const char *)path, FONT_SIZE);
    FcPatternDestroy(wanted);
    if (found)
        FcPatternDestroy(found);
    FcFini();
    return font;
}

void set_colour(colour ink, double opacity) {
    glColor4ub((GLubyte)(ink >> 16), (GLubyte)(ink >> 8), (GLubyte)ink, (GLubyte)(UINT8_MAX * opacity));
}

void begin_overlay(int width, int height) {
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, width, height, 0, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_FOG);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void draw_box(int x, int y, int width, int height, colour ink, double opacity) {
    set_colour(ink, opacity);
    glBegin(GL_TRIANGLE_STRIP);
    for (int corner = 0; corner < 4; corner++) {
        glTexCoord2i(corner % 2, corner / 2);
        glVertex2i(x + corner % 2 * width, y + corner / 2 * height);
    }
    glEnd();
}

// The letters are white, so the order of red, green and blue in SDL's pixels does not matter.
int draw_text(TTF_Font *font, int x, int y, int width, const char *text, colour ink) {
    const SDL_Color white = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    SDL_Surface *letters = TTF_RenderUTF8_Blended_Wrapped(font, text, white, width > 0 ? (uint32_t)width : 1);
    if (!letters)
        return y;
    const image picture = {(size_t)letters->pitch / sizeof *picture.pixels, (size_t)letters->h,
                           letters->pixels};
    draw_box(x - PADDING, y, letters->w + 2 * PADDING, letters->h, 0, SHADE);
    GLuint texture = upload_image(&picture, false);
    glEnable(GL_TEXTURE_2D);
    draw_box(x, y, (int)picture.width, letters->h, ink, 1);
    glDisable(GL_TEXTURE_2D);
    glDeleteTextures(1, &texture);
    y += letters->h;
    SDL_FreeSurface(letters);
    return y;
}
