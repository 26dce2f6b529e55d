// Trees, scattered by a density image. The game draws them afresh at each load; here the seed is fixed, so
// that every host has the same wood.
#include "terrain/objects.h"

#include "text/number.h"

#define DEFAULT_CELL 10     // m
#define ORCHARD_DENSITY 0.8 // from which a cell of a regular grid has its tree
#define ORCHARD_TRUNK 0.1   // the scale of such a tree's collision mesh, over its own
#define MOST_CELLS 50000000 // that all of a map's lines may look at
#define MOST_SCALE 1e4

enum {
    // Solid trees come in this many sizes, since each size needs a mesh of its own.
    SIZES = 8,
};

enum {
    LEAST_YAW,
    MOST_YAW,
    LEAST_SCALE,
    LARGEST_SCALE,
    DENSITY,
    NEAR,
    FAR,
    NUMBERS
};
enum {
    MESH,
    COLOUR_IMAGE,
    DENSITY_IMAGE,
    GRID,
    COLLISION_MESH,
    WORDS
};

typedef struct wood {
    rs_map_reader *reader;
    rs_place place;
    double numbers[NUMBERS];
    rs_slice words[WORDS];
    double cell; // m
    bool is_orchard;
    uint64_t seed;
    rs_png density;
    rs_definition sizes[SIZES];
} wood;

static bool parse_line(const rs_scanner *scanner, wood *trees) {
    rs_slice rest = rs_slice_after(rs_slice_trim(scanner->line), sizeof "trees" - 1);
    double grid = 0;
    bool is_read = rs_take_numbers(&rest, trees->numbers, NUMBERS) == NUMBERS &&
                   rs_all_within(trees->numbers, DENSITY + 1, MOST_SCALE) &&
                   rs_split(rs_bare_value(rest), " \t,", trees->words, WORDS) > DENSITY_IMAGE &&
                   !rs_is_real(trees->words[MESH], &grid) &&
                   (!trees->words[GRID].length || rs_is_real(trees->words[GRID], &grid));
    trees->is_orchard = grid > 0;
    trees->cell =
        grid != 0 ? rs_clamp_double(fabs(grid), 1 / RS_TERRAIN_REACH, RS_TERRAIN_REACH) : DEFAULT_CELL;
    return is_read;
}

static bool is_solid(const wood *trees) {
    return trees->words[COLLISION_MESH].length && !rs_slice_is_any_case(trees->words[COLLISION_MESH], "none");
}

static double between(double low, double high, uint64_t *seed) {
    return low + (high - low) * rs_random_fraction(seed);
}

static uint32_t count_in_cell(const wood *trees, double x, double z, uint64_t *seed) {
    uint32_t rgba[4] = {0};
    rs_map_pixel(trees->reader, &trees->density, x, z, rgba);
    double share = rgba[0] / (double)RS_PNG_FULL, most = trees->numbers[DENSITY];
    if (trees->is_orchard)
        return share >= ORCHARD_DENSITY;
    return (uint32_t)(share * (most < 0 ? between(0, -most, seed) : most));
}

static void plant(const wood *trees, double x, double z, uint64_t *seed) {
    x += trees->cell * (trees->is_orchard ? 0.5 : rs_random_fraction(seed));
    z += trees->cell * (trees->is_orchard ? 0.5 : rs_random_fraction(seed));
    double yaw = between(trees->numbers[LEAST_YAW], trees->numbers[MOST_YAW], seed);
    rs_point foot = {x, rs_terrain_height(&trees->reader->terrain->info, x, z), z};
    rs_place_object(trees->reader, &trees->sizes[rs_random(seed) % SIZES],
                    &(rs_placement){{foot, rs_quaternion_about(1, yaw)}, "", trees->place});
}

// Counts the trees, and plants them if asked to. The count is drawn apart from the places, so both walks
// agree.
static uint64_t walk_cells(const wood *trees, bool plants) {
    const rs_map_reader *reader = trees->reader;
    uint64_t total = 0, count_seed = trees->seed, place_seed = ~trees->seed;
    for (uint32_t j = 0;
         j * trees->cell < reader->size[1] && total <= RIGSIM_MAX_MAP_ITEMS && !reader->status; j++) {
        for (uint32_t i = 0; i * trees->cell < reader->size[0]; i++) {
            uint32_t count = count_in_cell(trees, i * trees->cell, j * trees->cell, &count_seed);
            total += count;
            for (; plants && count; count--)
                plant(trees, i * trees->cell, j * trees->cell, &place_seed);
        }
    }
    return total;
}

static void define_sizes(wood *trees, uint32_t count) {
    rs_map_reader *reader = trees->reader;
    const char *mesh = rs_map_keep(reader, trees->words[MESH]);
    const char *path =
        is_solid(trees) ? rs_map_find(reader, trees->place, trees->words[COLLISION_MESH]) : NULL;
    uint32_t missing = is_solid(trees) && !path
                           ? rs_note_missing(reader, trees->place, trees->words[COLLISION_MESH])
                           : RIGSIM_NONE;
    if (missing != RIGSIM_NONE)
        RS_MAP_ITEMS(reader->terrain, RIGSIM_MAP_MISSING, rigsim_map_missing)[missing].count += count;
    for (uint32_t i = 0; i < SIZES; i++) {
        double least = trees->numbers[LEAST_SCALE];
        double scale = least + (trees->numbers[LARGEST_SCALE] - least) * (i + 0.5) / SIZES;
        double trunk = trees->is_orchard ? ORCHARD_TRUNK * scale : scale;
        trees->sizes[i] =
            (rs_definition){mesh, mesh, "", {scale, scale, scale}, RIGSIM_MAP_TREE, .is_y_up = true};
        uint32_t solid = path ? rs_collision_mesh(reader, trees->place, path, (double[]){trunk, trunk, trunk})
                              : RIGSIM_NONE;
        if (solid != RIGSIM_NONE)
            rs_add_shape(reader, &trees->sizes[i], solid);
    }
}

// Too many solid trees fail the load, but those that are only seen can be done without.
static void refuse(wood *trees) {
    static const char TEXT[] =
        "%sa map may have %d objects and trees, chosen from %d cells; lower the density or widen the grid";
    rs_log *log = &trees->reader->loader->log;
    if (is_solid(trees)) {
        rs_log_error(log, trees->place, "map-too-large", TEXT, "", RIGSIM_MAX_MAP_ITEMS, MOST_CELLS);
        rs_map_check(trees->reader, RIGSIM_ERROR_LIMIT);
    } else {
        rs_log_warning(log, trees->place, "trees-skipped", TEXT, "these are skipped: ", RIGSIM_MAX_MAP_ITEMS,
                       MOST_CELLS);
    }
}

static void scatter(wood *trees, double *cells_seen) {
    rs_map_reader *reader = trees->reader;
    if (rs_slice_is_any_case(trees->words[DENSITY_IMAGE], "none") ||
        !rs_map_read_image(reader, trees->place, trees->words[DENSITY_IMAGE], &trees->density))
        return;
    double cells = ceil(reader->size[0] / trees->cell) * ceil(reader->size[1] / trees->cell);
    if (*cells_seen + cells > MOST_CELLS) {
        refuse(trees);
        return;
    }
    *cells_seen += cells;
    uint64_t count = walk_cells(trees, false);
    if (reader->terrain->lists[RIGSIM_MAP_OBJECTS].count + count > RIGSIM_MAX_MAP_ITEMS) {
        refuse(trees);
    } else if (count) {
        define_sizes(trees, (uint32_t)count);
        walk_cells(trees, true);
    }
}

// The solid ones go first, so that the others cannot crowd them out.
void rs_plant_trees(rs_map_reader *reader) {
    const rs_scanner *lines = reader->tree_lines.items;
    double cells_seen = 0;
    for (int wants_solid = 1; wants_solid >= 0; wants_solid--) {
        for (uint32_t i = 0; i < reader->tree_lines.count && !reader->status; i++) {
            wood trees = {reader, {lines[i].file, lines[i].line_number, 0}, .seed = (uint64_t)(i + 1) << 40};
            bool is_read = parse_line(&lines[i], &trees);
            if (is_read && is_solid(&trees) == wants_solid)
                scatter(&trees, &cells_seen);
            else if (!is_read && wants_solid)
                rs_log_warning(
                    &reader->loader->log, trees.place, "bad-line",
                    "this is skipped: it needs seven numbers, with a comma right after each and a point for "
                    "decimals, and then a mesh and two images");
        }
    }
}
