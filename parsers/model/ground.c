// The land, in square tiles that a host can leave out when they are out of sight.
#include "model/map.h"

enum {
    TILE_CELLS = 64,
    MOST_CELLS = 2048,     // along a side; a finer heightmap is drawn from every second or fourth sample
    MOST_FLAT_CELLS = 512, // the same, where only the land use is to be shown
};

static const rs_vec UNSCALED = {1, 1, 1};
static const float WATER[4] = {0.02f, 0.12f, 0.22f, 0.75f};

typedef struct grid {
    const rigsim_terrain_info *info;
    uint32_t cells, stride; // along a side, and samples to a cell
    float spacing;          // m
} grid;

static grid grid_of(const rigsim_terrain_info *info) {
    uint32_t all = info->samples ? info->samples - 1 : 0, stride = (all + MOST_CELLS - 1) / MOST_CELLS;
    if (all)
        return (grid){info, all / stride, stride, (float)(info->spacing * stride)};
    uint32_t cells = !info->cells ? 1 : info->cells < MOST_FLAT_CELLS ? info->cells : MOST_FLAT_CELLS;
    return (grid){info, cells, 0, (float)(info->size / cells)};
}

// Past the border it is the border's.
static float height_at(const grid *g, int64_t i, int64_t j) {
    i = i < 0 ? 0 : i > g->cells ? g->cells : i;
    j = j < 0 ? 0 : j > g->cells ? g->cells : j;
    return g->stride ? g->info->heights[(size_t)(j * g->info->samples + i) * g->stride] : 0;
}

static uint8_t surface_at(const grid *g, uint32_t i, uint32_t j) {
    const rigsim_terrain_info *info = g->info;
    uint64_t column = (2 * (uint64_t)i + 1) * info->cells / (2 * (uint64_t)g->cells);
    uint64_t row = (2 * (uint64_t)j + 1) * info->cells / (2 * (uint64_t)g->cells);
    return info->cells && info->cell_surfaces ? info->cell_surfaces[row * info->cells + column] : 0;
}

// A tile's cells run from `first` for `count`, along x and along z.
typedef struct tile {
    uint32_t first[2], count[2];
} tile;

static void add_vertices(model_builder *b, const grid *g, const tile *t) {
    for (uint32_t row = 0; row <= t->count[1]; row++) {
        for (uint32_t column = 0; column <= t->count[0]; column++) {
            int64_t i = t->first[0] + column, j = t->first[1] + row;
            rs_vec normal = {height_at(g, i - 1, j) - height_at(g, i + 1, j), 2 * g->spacing,
                             height_at(g, i, j - 1) - height_at(g, i, j + 1)};
            rs_model_add_vertex(
                b, (rs_vec){(float)column * g->spacing, height_at(g, i, j), (float)row * g->spacing},
                rs_unit(normal), (float)i * g->spacing / GRAIN_SIZE, (float)j * g->spacing / GRAIN_SIZE);
        }
    }
}

// Split as the collider's are, so that a wheel is drawn on the ground that it rolls on.
static void add_cells(model_builder *b, const grid *g, const tile *t, uint32_t surface) {
    for (uint32_t row = 0; row < t->count[1]; row++) {
        for (uint32_t column = 0; column < t->count[0]; column++) {
            uint32_t at = row * (t->count[0] + 1) + column, next = at + t->count[0] + 1;
            const uint32_t corners[5] = {at, next, next + 1, at + 1, at};
            if (surface_at(g, t->first[0] + column, t->first[1] + row) == surface)
                rs_model_add_quad(b, corners + (t->first[1] + row) % 2, false);
        }
    }
}

static void add_tile(model_map *m, const grid *g, const tile *t) {
    model_builder *b = m->b;
    bool is_used[MAP_SURFACES] = {false};
    for (uint32_t cell = 0; cell < t->count[0] * t->count[1]; cell++)
        is_used[surface_at(g, t->first[0] + cell % t->count[0], t->first[1] + cell / t->count[0])] = true;
    uint32_t first = rs_model_count(b, RIGSIM_MODEL_MESHES);
    rs_model_open_mesh(b, false);
    add_vertices(b, g, t);
    for (uint32_t surface = 0; surface < MAP_SURFACES; surface++) {
        if (is_used[surface]) {
            add_cells(b, g, t, surface);
            rs_model_finish_mesh(b, "ground", rs_model_surface(m, surface, USE_GROUND));
        }
    }
    const double corner[3] = {m->info.corner[0] + (double)t->first[0] * g->spacing, 0,
                              m->info.corner[1] + (double)t->first[1] * g->spacing};
    rs_model_put(m, rs_model_meshes_since(b, first), corner, NULL, UNSCALED);
}

// Level squares of the map's size: the eight round it, and the one that covers it too if `is_whole`.
static void add_level(model_map *m, const char *name, double height, bool is_whole, uint32_t material) {
    model_builder *b = m->b;
    uint32_t first = rs_model_count(b, RIGSIM_MODEL_MESHES);
    float size = (float)m->info.size;
    rs_model_open_mesh(b, false);
    for (uint32_t i = 0; i < 4; i++) {
        rs_vec at = {i % 2 ? size : 0, 0, i / 2 ? size : 0};
        rs_model_add_vertex(b, at, (rs_vec){0, 1, 0}, at.x / GRAIN_SIZE, at.z / GRAIN_SIZE);
    }
    rs_model_add_quad(b, (const uint32_t[4]){0, 2, 3, 1}, false);
    rs_model_finish_mesh(b, name, material);
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            const double corner[3] = {m->info.corner[0] + column * m->info.size, height,
                                      m->info.corner[1] + row * m->info.size};
            if (row || column || is_whole)
                rs_model_put(m, rs_model_meshes_since(b, first), corner, NULL, UNSCALED);
        }
    }
}

void rs_model_add_ground(model_map *m) {
    grid g = grid_of(&m->info);
    for (uint32_t j = 0; j < g.cells; j += TILE_CELLS)
        for (uint32_t i = 0; i < g.cells && !rs_model_failed(m->b); i += TILE_CELLS)
            add_tile(m, &g,
                     &(tile){{i, j},
                             {g.cells - i < TILE_CELLS ? g.cells - i : TILE_CELLS,
                              g.cells - j < TILE_CELLS ? g.cells - j : TILE_CELLS}});
    add_level(m, "outside", m->info.outside_height, false,
              rs_model_surface(m, m->info.outside_surface, USE_OUTSIDE));
    if (!m->info.has_water)
        return;
    model_finish water = rs_model_plain_finish(m->b->place);
    water.material = (rigsim_model_material){.flags = RIGSIM_SHADING_TWO_SIDED,
                                             .blending = RIGSIM_BLENDING_MIX,
                                             .colour = {WATER[0], WATER[1], WATER[2], WATER[3]},
                                             .roughness = 0.3f};
    add_level(m, "water", m->info.water_level, true,
              rs_model_add_material(m->b, rs_slice_of("water"), &water));
}
