// Simple solids in place of the game's own objects, which maps name but do not ship. Its towns are paved with
// these tiles, so without them the streets would be missing.
#include "terrain/objects.h"

#include "text/number.h"

#include <string.h>

#define TILE_DEPTH (-3) // m: where paving ends, below its origin
#define SLAB_DEPTH (-5) // m, for an airfield's

// One box, by its bounds along x, y and z in m. It belongs to each of the objects named.
static const struct {
    const char *names;
    double bounds[6];
} BOXES[] = {
    {"road-slab", {-5.01, 5.01, TILE_DEPTH, 0.3, -5.01, 5.01}},
    {"road-park", {-5, 5, TILE_DEPTH, 0.3, -5, 5}},
    {"road-street road-tee road-turn road-crossing", {-5, 5, TILE_DEPTH, 0.1, -5, 5}},
    {"road-street road-tee road-turn", {-5, 5, TILE_DEPTH, 0.3, -5, -4}},
    {"road-street", {-5, 5, TILE_DEPTH, 0.3, 4, 5}},
    {"road-turn", {4, 5, TILE_DEPTH, 0.3, -5, 5}},
    {"road-tee road-turn road-crossing", {-5, -4, TILE_DEPTH, 0.3, 4, 5}},
    {"road-tee road-crossing", {4, 5, TILE_DEPTH, 0.3, 4, 5}},
    {"road-crossing", {-5, -4, TILE_DEPTH, 0.3, -5, -4}},
    {"road-crossing", {4, 5, TILE_DEPTH, 0.3, -5, -4}},
    {"road-slab1", {-0.5, 0.5, 0, 0.25, -0.5, 0.5}},
    {"road-slab2", {-1, 1, 0, 0.5, -1, 1}},
    {"road-slab5", {-2.5, 2.5, 0, 0.5, -2.5, 2.5}},
    {"road-block1", {-0.5, 0.5, 0, 1, -0.5, 0.5}},
    {"road-block2", {-1, 1, 0, 2, -1, 1}},
    {"road-block5", {-2.5, 2.5, 0, 5, -2.5, 2.5}},
    {"roadquay", {0, 10, -10, 0, -8, 8}},
    {"roadquay", {0, 10, -1, 0.1, 7.5, 8}},
    {"roadquay", {0, 10, -1, 0.1, -8, -7.5}},
    {"chp-start chp-checkpoint", {5, 6, -4, 7, -0.5, 0.5}},
    {"chp-start chp-checkpoint", {-6, -5, -4, 7, -0.5, 0.5}},
    {"chp-start chp-checkpoint", {-5, 5, 5.2, 6.9, -0.1, 0.1}},
    {"load-spawner opentruckshop openhangar beam-remover", {-12, 12, TILE_DEPTH, 0.08, -7, 12}},
    {"truckshop myhangar2", {-13, 12.5, TILE_DEPTH, -0.5, -11.2, 8.2}},
    {"hangar", {-40.5, 36.8, TILE_DEPTH, -0.12, -31.4, 30}},
    {"marina", {-25.6, -10.3, TILE_DEPTH, 0.84, -17.7, 15.6}},
    {"largedockasphalt largedockstraight", {-25, 25, -20, 0, -15, 15}},
    {"floatdockstraight", {-1.5, 1.5, -0.6, 0.6, -4, 4}},
    {"taxiwaystraight 20mtaxiwaystraight", {-10, 10, SLAB_DEPTH, 0, -10, 10}},
};

// Paving at y = 0 whose two sides slope away. All in m.
typedef struct strip {
    double start, end;      // along x
    double half_top;        // along z
    double half_foot, fall; // where the sides end
} strip;

static const struct {
    const char *names;
    strip shape;
} STRIPS[] = {
    {"road-taxiway", {0, 50, 6.67, 10, 0.25}},
    {"road-runway-band road-runway-end road-runway-middle", {0, 120, 13.33, 20, 1}},
};

enum {
    LONGEST_NAME = 64,
    STRIP_CORNERS = 6, // round its cross-section
};

static void add_box(rs_map_reader *reader, rs_definition *definition, const double bounds[6]) {
    rs_object_shape *shape = rs_add_shape(reader, definition, RIGSIM_NONE);
    if (shape)
        rs_shape_box(shape, bounds, definition->scale);
}

static void put_triangle(uint32_t **indices, uint32_t a, uint32_t b, uint32_t c) {
    memcpy(*indices, (uint32_t[]){a, b, c}, 3 * sizeof a);
    *indices += 3;
}

// A prism, whose first vertices are those of its start.
static void add_strip(rs_map_reader *reader, rs_place place, rs_definition *definition, strip of) {
    const uint32_t n = STRIP_CORNERS;
    const double y[] = {SLAB_DEPTH, -of.fall, 0}, z[] = {of.half_foot, of.half_foot, of.half_top};
    rs_new_mesh mesh;
    if (!rs_add_map_mesh(reader, place, (uint64_t)2 * n, (uint64_t)4 * n - 4, false, &mesh))
        return;
    for (uint32_t i = 0; i < 2 * n; i++) {
        bool is_mirrored = i % n >= n / 2;
        uint32_t corner = is_mirrored ? n - 1 - i % n : i % n;
        rs_vec_store(mesh.vertices + (size_t)3 * i,
                     (rs_vec){(float)(i < n ? of.start : of.end), (float)y[corner],
                              (float)(is_mirrored ? -z[corner] : z[corner])});
    }
    for (uint32_t i = 0; i < n; i++) {
        uint32_t next = (i + 1) % n;
        put_triangle(&mesh.indices, n + next, next, i);
        put_triangle(&mesh.indices, n + next, i, n + i);
        if (i > 1) {
            put_triangle(&mesh.indices, 0, i - 1, i);
            put_triangle(&mesh.indices, n, n + i, n + i - 1);
        }
    }
    rs_add_shape(reader, definition, mesh.index);
}

// Pieces of an airfield are named by their size, as in 60mrunway.
static void add_airfield_piece(rs_map_reader *reader, rs_place place, rs_definition *definition,
                               rs_slice name) {
    static const char *const RUNWAY_WORDS[] = {"runway",  "threshold", "touchdown",
                                               "heading", "aimpoint",  "centerline"};
    int32_t size;
    rs_slice kind = rs_slice_after(name, rs_parse_integer(name, &size));
    if ((size != 20 && size != 40 && size != 60 && size != 80) || !rs_slice_starts(kind, "m"))
        return;
    double half = size / 2.0;
    if (rs_slice_is(kind, "mtaxiwayconcrete"))
        add_box(reader, definition, (double[]){-half, half, SLAB_DEPTH, 0, -half, half});
    for (uint32_t i = 0; i < RS_COUNT_OF(RUNWAY_WORDS) && !definition->shape_count; i++)
        if (rs_slice_has_word(kind, RUNWAY_WORDS[i]))
            add_strip(reader, place, definition, (strip){-half, half, 0.6 * size, size, size / 40.0});
}

static bool is_never_solid(rs_slice name) {
    return rs_slice_starts(name, "sign-") || rs_slice_starts(name, "bigsign_") ||
           rs_slice_starts(name, "localizer-") || rs_slice_ends_any_case(name, "trigger");
}

bool rs_define_stand_in(rs_map_reader *reader, rs_place place, rs_definition *definition) {
    char lower[LONGEST_NAME];
    rs_slice name = {lower, 0};
    for (; name.length < sizeof lower && definition->name[name.length]; name.length++)
        lower[name.length] = rs_lower(definition->name[name.length]);
    definition->flags = RIGSIM_MAP_STAND_IN;
    definition->is_y_up = true;
    for (uint32_t i = 0; i < RS_COUNT_OF(BOXES); i++)
        if (rs_is_among(name, BOXES[i].names))
            add_box(reader, definition, BOXES[i].bounds);
    for (uint32_t i = 0; i < RS_COUNT_OF(STRIPS); i++)
        if (rs_is_among(name, STRIPS[i].names))
            add_strip(reader, place, definition, STRIPS[i].shape);
    add_airfield_piece(reader, place, definition, name);
    return definition->shape_count || is_never_solid(name);
}
