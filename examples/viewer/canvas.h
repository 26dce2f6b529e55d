// A picture with a depth buffer, drawn in software so that the viewer needs no graphics driver.
#ifndef VIEWER_CANVAS_H
#define VIEWER_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

#define NEAR_CLIP 0.1 // m

enum {
    LETTER_WIDTH = 12, // pixels
    LINE_HEIGHT = 18,
};

typedef uint32_t colour; // 0xRRGGBB

// In the camera's axes: x right, y up and z back.
typedef struct point {
    float x, y, z;
} point;

typedef struct canvas {
    int width, height;
    double focal; // pixels from the eye to the picture
    colour *pixels;
    float *nearness; // 1 over the depth; 0 where nothing solid has been drawn
} canvas;

// Also clears it. Start from all zero.
void size_canvas(canvas *c, int width, int height);
void free_canvas(canvas *c);

// `share` (0 to 1) of the second.
colour mix(colour a, colour b, double share);

// Gives the pixel's x and y, and the nearness. False if the point is behind the near plane.
bool project(const canvas *c, point p, double out[3]);

// Unless it is `solid`, it ignores depth.
void draw_triangle(canvas *c, const point corners[3], colour ink, bool solid);
void draw_line(canvas *c, point a, point b, colour ink, bool solid);

// These work in pixels.
void draw_box(canvas *c, int x, int y, int width, int height, colour ink, double opacity);
// In capitals; what is not ASCII shows as '?'.
void draw_text(canvas *c, int x, int y, const char *text, colour ink);

#endif
