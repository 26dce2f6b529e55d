// A map with a town on it, written into memory and read as any other is.
#include "scene.h"

#include <stdlib.h>
#include <string.h>

#define SAMPLES 257
#define BLOCKS 20      // of the town, along each side
#define BLOCK_TILES 4  // from one street to the next
#define TILE 10.01     // m from one to the next, as in real towns
#define CORNER 100.0   // m: x and z of the first
#define TILE_LEVEL 0.1 // m above the ground
#define LINE_BYTES 64

typedef struct town {
    char *objects;
    size_t length;
    char *heights;
} town;

static void put_object(town *files, double x, double y, double z, int yaw, const char *name) {
    files->length += (size_t)snprintf(files->objects + files->length, LINE_BYTES,
                                      "%.2f, %.2f, %.2f, 0, %d, 0, %s\n", x, y, z, yaw, name);
}

// Streets run both ways between paved blocks, each with a house. One road passes by to the south.
static void write_objects(town *files) {
    const int side = BLOCKS * BLOCK_TILES;
    files->objects = new_array((size_t)2 * side * side, LINE_BYTES);
    for (int n = 0; n < side * side; n++) {
        int i = n % side, j = n / side;
        bool along_x = j % BLOCK_TILES == 0, along_z = i % BLOCK_TILES == 0;
        const char *name = along_x && along_z   ? "road-crossing"
                           : along_x || along_z ? "road-street"
                                                : "road-slab";
        put_object(files, CORNER + TILE * i, TILE_LEVEL, CORNER + TILE * j, along_x ? 0 : 90, name);
        if (i % BLOCK_TILES == 2 && j % BLOCK_TILES == 1)
            put_object(files, CORNER + TILE * i, TILE_LEVEL, CORNER + TILE * j, 0, "road-block5");
    }
    for (int i = 0; i < side; i++)
        put_object(files, CORNER + TILE * i, 2 * TILE_LEVEL, CORNER - 2 * TILE, 0, "road");
}

static rigsim_status lend(void *user, const char *path, const void **bytes, uint64_t *size) {
    const town *files = user;
    const char *const TEXTS[][2] = {
        {"town.terrn2", "[General]\nGeometryConfig = town.otc\n[Objects]\ntown.tobj =\n"},
        {"town.otc", "PageSize = 257\nHeightmap.0.0.raw.size = 257\nHeightmap.0.0.raw.bpp = 1\n"},
        {"town-page-0-0.otc", "town.raw\n"},
        {"town.tobj", files->objects},
        {"town.raw", files->heights},
    };
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        if (!strcmp(path, TEXTS[i][0])) {
            *bytes = TEXTS[i][1];
            *size = *bytes == files->heights ? (size_t)SAMPLES * SAMPLES : strlen(*bytes);
            return RIGSIM_OK;
        }
    }
    return RIGSIM_ERROR_NOT_FOUND;
}

void add_town(rigsim_world *world, ground form, double start[3]) {
    town files = {.heights = new_array(SAMPLES, SAMPLES)};
    write_objects(&files);
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.files = (rigsim_files){.read = lend, .user = &files};
    rigsim_terrain *terrain;
    require(rigsim_terrain_load("town.terrn2", &options, &terrain, NULL), "read the town");
    require(rigsim_world_use_terrain(world, terrain, NULL, NULL), "add the town");
    rigsim_terrain_destroy(terrain);
    free(files.objects);
    free(files.heights);
    start[0] = CORNER + TILE * BLOCK_TILES * (BLOCKS - 1);
    start[1] = 2 * TILE_LEVEL; // the top of both
    start[2] = CORNER + TILE * (form == GROUND_STREET ? BLOCK_TILES * BLOCKS / 2.0 : -2);
}
