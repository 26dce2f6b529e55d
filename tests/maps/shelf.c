#include "shelf.h"

#include "expected.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SKY 2000 // m

enum {
    MOST_FILES = 32,
};

static struct shelved {
    const char *path;
    const void *bytes;
    size_t size;
    void *owned;
} shelf[MOST_FILES];

rigsim_report *shelf_report;
ledger shelf_ledger;

static void forget_report(void) {
    rigsim_report_destroy(shelf_report);
    shelf_report = NULL;
}

void clear_shelf(void) {
    for (int i = 0; i < MOST_FILES; i++)
        free(shelf[i].owned);
    memset(shelf, 0, sizeof shelf);
    forget_report();
    shelve("map.terrn2", "[General]\nGeometryConfig = map.otc\n[Objects]\nmap.tobj =\n");
    shelve("map.otc", "Flat = 1\nWorldSizeX = 100\nWorldSizeZ = 100\n");
    shelve("map.tobj", "");
}

static void put_on_shelf(struct shelved file) {
    struct shelved *slot = shelf;
    while (slot->path && strcmp(slot->path, file.path) != 0)
        slot++;
    CHECK(slot < shelf + MOST_FILES - 1);
    free(slot->owned);
    *slot = file;
}

void shelve_bytes(const char *path, const void *bytes, size_t size) {
    put_on_shelf((struct shelved){path, bytes, size, NULL});
}

void shelve(const char *path, const char *text) {
    shelve_bytes(path, text, strlen(text));
}

void shelve_sample(const char *name) {
    char path[256];
    size_t size;
    snprintf(path, sizeof path, "examples/rigs/proving-ground/%s", name);
    char *bytes = read_whole(source_path(path), &size);
    put_on_shelf((struct shelved){name, bytes, size, bytes});
}

static uint8_t *put_word(uint8_t *out, uint32_t word) {
    for (int shift = 24; shift >= 0; shift -= 8)
        *out++ = (uint8_t)(word >> shift);
    return out;
}

// Fills in the length, the type and the CRC round the data that ends at `end`.
static uint8_t *close_chunk(uint8_t *chunk, const char type[4], uint8_t *end) {
    memcpy(put_word(chunk, (uint32_t)(end - chunk - 8)), type, 4);
    uint32_t crc = UINT32_MAX;
    for (const uint8_t *byte = chunk + 4; byte < end; byte++) {
        crc ^= *byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320u : 0);
    }
    return put_word(end, ~crc);
}

// As one stored block.
void shelve_png(const char *path, uint32_t width, uint32_t height, uint32_t channels,
                const uint8_t *samples) {
    uint32_t stride = width * channels + 1, size = stride * height, low = 1, high = 0;
    uint8_t *file = calloc(size + 100, 1);
    CHECK(file && size <= UINT16_MAX);
    memcpy(file, (uint8_t[]){0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'}, 8);
    uint8_t *out = put_word(put_word(file + 16, width), height);
    out[0] = 8, out[1] = channels == 3 ? 2 : 0;
    uint8_t *chunk = close_chunk(file + 8, "IHDR", out + 5);
    memcpy(chunk + 8, (uint8_t[]){0x78, 1, 1, size & 255, size >> 8 & 255, ~size & 255, ~size >> 8 & 255}, 7);
    out = chunk + 15;
    for (uint32_t i = 0; i < size; i++) {
        *out = i % stride ? *samples++ : 0;
        low = (low + *out++) % 65521;
        high = (high + low) % 65521;
    }
    chunk = close_chunk(chunk, "IDAT", put_word(out, high << 16 | low));
    put_on_shelf((struct shelved){path, file, (size_t)(close_chunk(chunk, "IEND", chunk + 8) - file), file});
}

static rigsim_status lend(void *user, const char *path, const void **bytes, uint64_t *size) {
    (void)user;
    for (const struct shelved *file = shelf; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            *bytes = file->bytes, *size = file->size;
            return RIGSIM_OK;
        }
    }
    return RIGSIM_ERROR_NOT_FOUND;
}

// A subfolder is visited once for each of its files.
static rigsim_status list(void *user, const char *folder, rigsim_entry_visitor visit, void *context) {
    (void)user;
    size_t length = strlen(folder);
    for (const struct shelved *file = shelf; file->path; file++) {
        if (length && (strncmp(file->path, folder, length) != 0 || file->path[length] != '/'))
            continue;
        const char *rest = file->path + length + (length > 0);
        char name[64] = "";
        for (size_t i = 0; i + 1 < sizeof name && rest[i] && rest[i] != '/'; i++)
            name[i] = rest[i];
        visit(context, name, strchr(rest, '/') != NULL);
    }
    return RIGSIM_OK;
}

rigsim_load_options shelf_options(void) {
    static const char *const COMMON[] = {"common"};
    forget_report();
    return (rigsim_load_options){.size = sizeof(rigsim_load_options),
                                 .allocator = ledger_allocator(&shelf_ledger),
                                 .files = {.read = lend, .list = list},
                                 .common_folders = COMMON,
                                 .common_folder_count = 1};
}

rigsim_status try_shelved(const char *path, rigsim_terrain **terrain) {
    rigsim_load_options options = shelf_options();
    return rigsim_terrain_load(path, &options, terrain, &shelf_report);
}

rigsim_terrain *load_shelved(const char *path) {
    rigsim_terrain *terrain;
    CHECK_OK(try_shelved(path, &terrain));
    return terrain;
}

rigsim_terrain *load_objects(const char *tobj) {
    shelve("map.tobj", tobj);
    return load_shelved("map.terrn2");
}

void check_said(const char *code, const char *file, uint32_t line) {
    rigsim_diagnostic said;
    for (uint32_t i = 0; rigsim_report_get(shelf_report, i, &said, sizeof said) == RIGSIM_OK; i++)
        if (strcmp(said.code, code) == 0 && strcmp(said.file, file) == 0 && said.line == line)
            return;
    CHECK_THAT(false, "nothing says %s at %s:%u", code, file, (unsigned)line);
}

void check_refused(const char *path, const char *code, const char *file, uint32_t line) {
    rigsim_terrain *terrain = NULL;
    CHECK_THAT(try_shelved(path, &terrain) != RIGSIM_OK && !terrain, "%s is not refused", code);
    check_said(code, file, line);
}

rigsim_terrain_info terrain_info(const rigsim_terrain *terrain) {
    rigsim_terrain_info info;
    CHECK_OK(rigsim_terrain_get_info(terrain, &info, sizeof info));
    return info;
}

rigsim_world *world_with(const rigsim_terrain *terrain) {
    rigsim_world *world;
    CHECK_OK(rigsim_world_create(NULL, &world));
    CHECK_OK(rigsim_world_use_terrain(world, terrain, NULL, NULL));
    return world;
}

rigsim_ray_hit hit_below(const rigsim_world *world, double x, double y, double z) {
    rigsim_ray ray = {sizeof ray, RIGSIM_RAY_NO_ACTORS, .origin = {x, y, z}, .direction = {0, -1, 0},
                      .length = 2 * SKY};
    rigsim_ray_hit hit;
    CHECK_OK(rigsim_world_cast_ray(world, &ray, &hit, sizeof hit));
    return hit;
}

double top_at(const rigsim_world *world, double x, double z) {
    return hit_below(world, x, SKY, z).position[1];
}

bool surface_is(const rigsim_world *world, double x, double z, const char *name) {
    const char *found;
    CHECK_OK(rigsim_surface_get(world, hit_below(world, x, SKY, z).surface, NULL, 0, &found));
    return strcmp(found, name) == 0;
}

uint32_t count_colliders(const rigsim_world *world) {
    uint32_t count;
    CHECK_OK(rigsim_world_list_colliders(world, NULL, 0, &count));
    return count;
}
