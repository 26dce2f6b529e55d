// Maps from files in memory, and short ways to look at them.
#ifndef TESTS_MAPS_SHELF_H
#define TESTS_MAPS_SHELF_H

#include "../hardening/ledger.h"
#include "../support/workshop.h"

#define SAMPLE_MAP "examples/rigs/proving-ground/proving-ground.terrn2"

// Declares an item of a list, and reads it.
#define MAP_ITEM(type, name, terrain, list, index)                                                           \
    type name;                                                                                               \
    CHECK_OK(rigsim_map_get((terrain), (list), (index), &(name), sizeof(name)))

// What the latest load said, and its memory.
extern rigsim_report *shelf_report;
extern ledger shelf_ledger;

// Leaves only "map.terrn2", which is flat, 100 m wide, and names "map.tobj".
void clear_shelf(void);

// These add or replace a file. The first two do not copy it.
void shelve(const char *path, const char *text);
void shelve_bytes(const char *path, const void *bytes, size_t size);
void shelve_sample(const char *name); // one of the sample map's
// Of 8-bit samples, with 1 or 3 to a pixel.
void shelve_png(const char *path, uint32_t width, uint32_t height, uint32_t channels, const uint8_t *samples);

// "common" is a common folder.
rigsim_load_options shelf_options(void);
rigsim_status try_shelved(const char *path, rigsim_terrain **terrain);
rigsim_terrain *load_shelved(const char *path);
rigsim_terrain *load_objects(const char *tobj); // as "map.tobj"

void check_said(const char *code, const char *file, uint32_t line);
void check_refused(const char *path, const char *code, const char *file, uint32_t line);

rigsim_terrain_info terrain_info(const rigsim_terrain *terrain);
rigsim_world *world_with(const rigsim_terrain *terrain);

// The first collider straight below a place, which there must be.
rigsim_ray_hit hit_below(const rigsim_world *world, double x, double y, double z);
double top_at(const rigsim_world *world, double x, double z);
bool surface_is(const rigsim_world *world, double x, double z, const char *name);
uint32_t count_colliders(const rigsim_world *world);

#endif
