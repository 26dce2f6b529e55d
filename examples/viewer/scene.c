// The vehicle and its surroundings. The library is asked for everything in the camera's axes.
#include "viewer.h"

#include <math.h>

#define TILE 4.0           // m, from near the ground
#define TILES_BELOW 6      // widths of a tile from the eye to the ground, past which tiles grow fourfold
#define HAZE_DISTANCE 90.0 // m at which half of the contrast is gone, from near the ground

enum {
    SHADOW = 1, // marks a pixel until the ground is drawn
    PAINT = 0xe0a030,
    HULL = 0xf0f2f4,
    RUBBER = 0x38383c,
    STEEL = 0xb4bac0,
    COMPRESSED = 0xff2010,
    STRETCHED = 0x1060ff,
    HORIZON = 0xc4d6e6,
    ZENITH = 0x5088d0,
};

#define FOR_ROWS(m, table, row)                                                                              \
    for (uint32_t i = 0; rigsim_desc_get((m)->desc, (table), i, &(row), sizeof(row)) == RIGSIM_OK; i++)

static point up_of(const viewer *v) {
    const double *m = v->camera.transform;
    return (point){(float)m[1], (float)m[5], (float)m[9]};
}

static point shadow_of(const viewer *v, point p) {
    point up = up_of(v);
    float height =
        fmaxf(0, (float)(v->camera.eye[1] - v->model.level) + p.x * up.x + p.y * up.y + p.z * up.z);
    return (point){p.x - height * up.x, p.y - height * up.y, p.z - height * up.z};
}

// Lit from above and from the camera, alike on both sides.
static colour shaded(const viewer *v, colour paint, point n) {
    point up = up_of(v);
    float length = sqrtf(n.x * n.x + n.y * n.y + n.z * n.z);
    return mix(0, paint,
               0.4f + (0.4f * fabsf(n.x * up.x + n.y * up.y + n.z * up.z) + 0.3f * fabsf(n.z)) / length);
}

static void draw_face(viewer *v, const point p[3], colour ink, bool as_shadow) {
    if (as_shadow)
        draw_triangle(&v->canvas,
                      (const point[3]){shadow_of(v, p[0]), shadow_of(v, p[1]), shadow_of(v, p[2])}, SHADOW,
                      false);
    else
        draw_triangle(&v->canvas, p, ink, true);
}

static void draw_between(viewer *v, const uint32_t nodes[3], colour paint, bool as_shadow) {
    const point *all = v->model.nodes, p[3] = {all[nodes[0]], all[nodes[1]], all[nodes[2]]};
    point a = {p[1].x - p[0].x, p[1].y - p[0].y, p[1].z - p[0].z},
          b = {p[2].x - p[0].x, p[2].y - p[0].y, p[2].z - p[0].z};
    point normal = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    draw_face(v, p, shaded(v, paint, normal), as_shadow);
}

// The nodes of a ring lie on alternate sides.
static void draw_ring(viewer *v, const rigsim_wheel *wheel, const rigsim_list *list, bool as_shadow) {
    const uint32_t *ring = rigsim_desc_indices(v->model.desc, list), count = list->count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = ring[(i + 2) % count], axle = i % 2 ? wheel->axle_b : wheel->axle_a;
        draw_between(v, (const uint32_t[3]){ring[i], ring[(i + 1) % count], next}, RUBBER, as_shadow);
        draw_between(v, (const uint32_t[3]){ring[i], next, axle}, RUBBER, as_shadow);
    }
}

static void draw_panels(viewer *v, bool as_shadow) {
    const model *m = &v->model;
    for (size_t i = 0; i < rigsim_desc_count(m->desc, RIGSIM_TABLE_PANELS); i++) {
        point p[3], normal = {0, 0, 0};
        for (size_t j = 0; j < 3; j++) {
            const rigsim_vertex *corner = &m->corners[3 * i + j];
            p[j] = (point){corner->position[0], corner->position[1], corner->position[2]};
            normal = (point){normal.x + corner->normal[0], normal.y + corner->normal[1],
                             normal.z + corner->normal[2]};
        }
        draw_face(v, p, shaded(v, PAINT, normal), as_shadow);
    }
}

// Where two coincide, the first that is drawn stays.
static void draw_surfaces(viewer *v, bool as_shadow) {
    const model *m = &v->model;
    rigsim_wheel wheel;
    rigsim_wing wing;
    rigsim_triangle triangle;
    rigsim_hull_triangle hull;
    draw_panels(v, as_shadow);
    FOR_ROWS(m, RIGSIM_TABLE_WHEELS, wheel) {
        draw_ring(v, &wheel, &wheel.ring, as_shadow);
        draw_ring(v, &wheel, &wheel.other_ring, as_shadow);
    }
    FOR_ROWS(m, RIGSIM_TABLE_WINGS, wing) {
        for (const uint32_t *n = wing.nodes; n <= wing.nodes + 2; n += 2) {
            draw_between(v, (const uint32_t[3]){n[0], n[1], n[4]}, HULL, as_shadow);
            draw_between(v, (const uint32_t[3]){n[1], n[5], n[4]}, HULL, as_shadow);
        }
    }
    FOR_ROWS(m, RIGSIM_TABLE_HULL_TRIANGLES, hull) {
        draw_between(v, hull.nodes, HULL, as_shadow);
    }
    FOR_ROWS(m, RIGSIM_TABLE_TRIANGLES, triangle) {
        draw_between(v, triangle.nodes, PAINT, as_shadow);
    }
}

// By the root of its share of the force that would harm it, so that everyday loads show too.
static void draw_beams(viewer *v, bool as_shadow) {
    const model *m = &v->model;
    rigsim_beam beam;
    FOR_ROWS(m, RIGSIM_TABLE_BEAMS, beam) {
        const rigsim_beam_state *state = &m->beams[i];
        if (state->flags & (RIGSIM_BEAM_STATE_BROKEN | RIGSIM_BEAM_STATE_IDLE) ||
            (beam.flags & RIGSIM_BEAM_HIDDEN && !v->hides_panels))
            continue;
        float share = fabsf(state->stress) / fminf(beam.yield_force, state->strength);
        point a = m->nodes[beam.a], b = m->nodes[beam.b];
        if (as_shadow)
            draw_line(&v->canvas, shadow_of(v, a), shadow_of(v, b), SHADOW, false);
        else
            draw_line(&v->canvas, a, b,
                      mix(STEEL, state->stress > 0 ? COMPRESSED : STRETCHED, 2 * sqrtf(share)), true);
    }
}

static void draw_spot(canvas *c, point at, int radius, colour ink, double opacity) {
    double seen[3];
    if (project(c, at, seen) && fabs(seen[0]) < 2 * c->width && fabs(seen[1]) < 2 * c->height)
        draw_box(c, (int)seen[0] - radius, (int)seen[1] - radius, 2 * radius, 2 * radius, ink, opacity);
}

static void draw_flares(viewer *v) {
    static const colour LIGHT[RIGSIM_LAMP_GAUGE + 1] = {[RIGSIM_LAMP_TAIL] = 0xc01010,
                                                        [RIGSIM_LAMP_BRAKE] = 0xff2020,
                                                        [RIGSIM_LAMP_LEFT_INDICATOR] = 0xffa000,
                                                        [RIGSIM_LAMP_RIGHT_INDICATOR] = 0xffa000};
    rigsim_flare flare;
    FOR_ROWS(&v->model, RIGSIM_TABLE_FLARES, flare) {
        const float *m = v->model.flares[i].matrix;
        colour ink = flare.lamp < COUNT_OF(LIGHT) && LIGHT[flare.lamp] ? LIGHT[flare.lamp] : 0xfffce0;
        if (flare.flags & RIGSIM_FLARE_ALL_ROUND || m[1] * m[3] + m[5] * m[7] + m[9] * m[11] > 0)
            draw_spot(&v->canvas, (point){m[3], m[7], m[11]}, 5, ink, v->model.flares[i].level);
    }
}

// Goes over what is drawn already: the ground hides what is under it, and water tints it.
static colour backdrop(const viewer *v, double tile, const double ray[3], colour drawn, float nearness) {
    static const colour TILES[2][2] = {{0x5c7050, 0x52664a}, {0x28608c, 0x245884}};
    const double *eye = v->camera.eye;
    double height = eye[1] - v->model.level, depth = -height / ray[1];
    if (!(depth > 0 && depth < 1e6) || (double)nearness * depth > 1)
        return nearness > 0 ? drawn : mix(HORIZON, ZENITH, 2 * ray[1]);
    bool wet = v->model.vehicle.kind == RIGSIM_KIND_BOAT;
    // Shifted to be positive, so that conversion rounds down.
    int64_t column = (int64_t)((eye[0] + depth * ray[0]) / tile + 1e10),
            row = (int64_t)((eye[2] + depth * ray[2]) / tile + 1e10);
    double haze = depth / (depth + HAZE_DISTANCE + 4 * fabs(height));
    colour ink = mix(TILES[wet][(column + row) & 1], HORIZON, haze * haze);
    if (nearness > 0 && wet)
        return mix(drawn, ink, 0.7);
    return drawn && !wet ? mix(ink, 0, 0.3) : ink;
}

static void draw_backdrop(viewer *v) {
    canvas *c = &v->canvas;
    // From high up, small tiles would shimmer.
    double above = fabs(v->camera.eye[1] - v->model.level) / (TILES_BELOW * TILE);
    double tile = TILE * pow(4, ceil(log2(fmax(above, 1)) / 2));
    size_t at = 0;
    for (int y = 0; y < c->height; y++) {
        double ray[3], next[3];
        ray_through(v, 0.5, y + 0.5, ray);
        ray_through(v, 1.5, y + 0.5, next);
        const double step[3] = {next[0] - ray[0], next[1] - ray[1], next[2] - ray[2]};
        for (int x = 0; x < c->width; x++, at++) {
            c->pixels[at] = backdrop(v, tile, ray, c->pixels[at], c->nearness[at]);
            ray[0] += step[0], ray[1] += step[1], ray[2] += step[2];
        }
    }
}

void draw_scene(viewer *v) {
    const model *m = &v->model;
    const double *view = v->camera.transform;
    require(rigsim_actor_read_smooth_positions(m->world, m->actor, view, m->nodes, 0, m->info.node_count),
            "read the nodes");
    require(rigsim_actor_read_beams(m->world, m->actor, m->beams, sizeof *m->beams, m->info.beam_count),
            "read the beams");
    require(rigsim_actor_read_panels(m->world, m->actor, view, m->corners, 0,
                                     3 * rigsim_desc_count(m->desc, RIGSIM_TABLE_PANELS)),
            "read the panels");
    require(rigsim_actor_read_placements(m->world, m->actor, RIGSIM_PLACE_FLARES, view, m->flares,
                                         sizeof *m->flares, rigsim_desc_count(m->desc, RIGSIM_TABLE_FLARES)),
            "place the flares");
    for (int pass = 0; pass < 2; pass++) {
        if (!v->hides_panels && v->camera.mode != CAMERA_SEAT)
            draw_surfaces(v, pass == 0);
        draw_beams(v, pass == 0);
    }
    draw_backdrop(v);
    draw_flares(v);
    if (v->driver.grabbed != RIGSIM_NONE)
        draw_spot(&v->canvas, m->nodes[v->driver.grabbed], 4, 0xffff00, 1);
}
