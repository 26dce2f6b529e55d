#include "canvas.h"

#include "host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FOCAL_PER_HEIGHT 1.1 // a field of view of 49 degrees
#define LINE_BIAS 1.002      // so that a beam shows on the panel that it edges

void size_canvas(canvas *c, int width, int height) {
    size_t count = (size_t)width * (size_t)height;
    if (width != c->width || height != c->height) {
        free_canvas(c);
        c->width = width, c->height = height, c->focal = FOCAL_PER_HEIGHT * height;
        c->pixels = new_array(count, sizeof *c->pixels);
        c->nearness = new_array(count, sizeof *c->nearness);
    }
    memset(c->pixels, 0, count * sizeof *c->pixels);
    memset(c->nearness, 0, count * sizeof *c->nearness);
}

void free_canvas(canvas *c) {
    free(c->pixels);
    free(c->nearness);
}

colour mix(colour a, colour b, double share) {
    uint32_t some = share > 0 ? share < 1 ? (uint32_t)(share * 256) : 256 : 0, rest = 256 - some;
    return (((a & 0xff00ff) * rest + (b & 0xff00ff) * some) >> 8 & 0xff00ff) |
           (((a & 0xff00) * rest + (b & 0xff00) * some) >> 8 & 0xff00);
}

bool project(const canvas *c, point p, double out[3]) {
    out[2] = 1 / fmax(-p.z, NEAR_CLIP);
    out[0] = c->width / 2.0 + (double)p.x * out[2] * c->focal;
    out[1] = c->height / 2.0 - (double)p.y * out[2] * c->focal;
    return (double)-p.z >= NEAR_CLIP;
}

static point on_near_plane(point a, point b) {
    float t = ((float)-NEAR_CLIP - a.z) / (b.z - a.z);
    return (point){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), (float)-NEAR_CLIP};
}

// The first pixel whose centre is not before `at`.
static int pixel_from(double at, int limit) {
    return (int)fmin(fmax(ceil(at - 0.5), 0), limit);
}

static void plot(canvas *c, int x, int y, double nearness, colour ink, bool solid) {
    size_t at = (size_t)y * (size_t)c->width + (size_t)x;
    if (solid && (float)nearness <= c->nearness[at])
        return;
    c->pixels[at] = ink;
    c->nearness[at] = solid ? (float)nearness : c->nearness[at];
}

// One row of a convex polygon of projected corners.
static void fill_row(canvas *c, double corners[4][3], int count, int y, colour ink, bool solid) {
    double left[2] = {INFINITY, 0}, right[2] = {-INFINITY, 0}, middle = y + 0.5;
    for (int i = 0; i < count; i++) {
        const double *a = corners[i], *b = corners[(i + 1) % count];
        if ((a[1] <= middle) == (b[1] <= middle))
            continue;
        double t = (middle - a[1]) / (b[1] - a[1]),
               crossing[2] = {a[0] + t * (b[0] - a[0]), a[2] + t * (b[2] - a[2])};
        if (crossing[0] < left[0])
            memcpy(left, crossing, sizeof left);
        if (crossing[0] > right[0])
            memcpy(right, crossing, sizeof right);
    }
    double slope = (right[1] - left[1]) / (right[0] - left[0]);
    for (int x = pixel_from(left[0], c->width), end = pixel_from(right[0], c->width); x < end; x++)
        plot(c, x, y, left[1] + (x + 0.5 - left[0]) * slope, ink, solid);
}

void draw_triangle(canvas *c, const point corners[3], colour ink, bool solid) {
    double seen[4][3], here[3], next[3], top = INFINITY, bottom = -INFINITY;
    int count = 0;
    for (int i = 0; i < 3; i++) {
        bool in_front = project(c, corners[i], here);
        if (in_front)
            memcpy(seen[count++], here, sizeof here);
        if (in_front != project(c, corners[(i + 1) % 3], next))
            project(c, on_near_plane(corners[i], corners[(i + 1) % 3]), seen[count++]);
    }
    for (int i = 0; i < count; i++)
        top = fmin(top, seen[i][1]), bottom = fmax(bottom, seen[i][1]);
    for (int y = pixel_from(top, c->height), end = pixel_from(bottom, c->height); y < end; y++)
        fill_row(c, seen, count, y, ink, solid);
}

void draw_line(canvas *c, point a, point b, colour ink, bool solid) {
    double from[3], to[3];
    bool sees_a = project(c, a, from), sees_b = project(c, b, to);
    if (!sees_a && !sees_b)
        return;
    if (sees_a != sees_b)
        project(c, on_near_plane(a, b), sees_a ? to : from);
    const int size[2] = {c->width, c->height};
    int along = fabs(to[1] - from[1]) > fabs(to[0] - from[0]), across = !along;
    int end = pixel_from(fmax(from[along], to[along]), size[along]);
    for (int i = pixel_from(fmin(from[along], to[along]), size[along]); i < end; i++) {
        double t = (i + 0.5 - from[along]) / (to[along] - from[along]),
               j = from[across] + t * (to[across] - from[across]);
        if (j >= 0 && j < size[across])
            plot(c, along ? (int)j : i, along ? i : (int)j, LINE_BIAS * (from[2] + t * (to[2] - from[2])),
                 ink, solid);
    }
}

void draw_box(canvas *c, int x, int y, int width, int height, colour ink, double opacity) {
    for (int row = y < 0 ? 0 : y; row < y + height && row < c->height; row++) {
        colour *pixels = c->pixels + (size_t)row * (size_t)c->width;
        for (int column = x < 0 ? 0 : x; column < x + width && column < c->width; column++)
            pixels[column] = mix(pixels[column], ink, opacity);
    }
}
