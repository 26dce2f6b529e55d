// Text and boxes over the picture, in pixels from its top left. The letters are the system's, through
// SDL_ttf.
#ifndef VIEWER_TEXT_H
#define VIEWER_TEXT_H

#include <SDL_ttf.h>
#include <stdint.h>

typedef uint32_t colour; // 0xRRGGBB

// The system's font of even width. NULL, with SDL's error, if there is none.
TTF_Font *open_font(void);

void set_colour(colour ink, double opacity);

// Call this before the other two.
void begin_overlay(int width, int height);
void draw_box(int x, int y, int width, int height, colour ink, double opacity);

// On a shaded box, and wrapped at `width`. Gives the y below it.
int draw_text(TTF_Font *font, int x, int y, int width, const char *text, colour ink);

#endif
