// What `rigsim info` says of a map.
#include "maps.h"

#include <math.h>
#include <stdlib.h>

#define DEGREES_PER_RADIAN 57.29577951308232

// Steps `item` through one of a map's lists, with `i` as its index.
#define EACH_ITEM(terrain, list, item)                                                                       \
    for (uint32_t i = 0; rigsim_map_get((terrain), (list), i, &(item), sizeof(item)) == RIGSIM_OK; i++)

typedef struct tally {
    unsigned objects, stand_ins, trees, triangles;
    double road_length; // m
} tally;

static double length_of(const rigsim_terrain *terrain, const rigsim_map_road *road) {
    double length = 0;
    rigsim_map_road_point point = {0};
    for (uint32_t i = 0; i < road->point_count; i++) {
        const double *at = point.position, x = at[0], y = at[1], z = at[2];
        rigsim_map_get(terrain, RIGSIM_MAP_ROAD_POINTS, road->first_point + i, &point, sizeof point);
        length += i ? hypot(hypot(at[0] - x, at[2] - z), at[1] - y) : 0;
    }
    return length;
}

static tally tally_of(const rigsim_terrain *terrain) {
    tally sum = {0};
    rigsim_map_object object;
    EACH_ITEM(terrain, RIGSIM_MAP_OBJECTS, object) {
        sum.trees += (object.flags & RIGSIM_MAP_TREE) != 0;
        sum.objects += !(object.flags & RIGSIM_MAP_TREE);
        sum.stand_ins += (object.flags & RIGSIM_MAP_STAND_IN) != 0;
    }
    rigsim_map_mesh mesh;
    EACH_ITEM(terrain, RIGSIM_MAP_MESHES, mesh) {
        sum.triangles += mesh.triangle_count;
    }
    rigsim_map_road road;
    EACH_ITEM(terrain, RIGSIM_MAP_ROADS, road) {
        sum.road_length += length_of(terrain, &road);
    }
    return sum;
}

// Begins the object for item `i` of a list.
static void put_named(uint32_t i, const char *name) {
    fputs(i ? ", {\"name\": " : "{\"name\": ", stdout);
    put_json(stdout, name);
}

static void put_position(const double at[3]) {
    printf(", \"position\": [%.3f, %.3f, %.3f]", at[0], at[1], at[2]);
}

static void put_lists_json(const rigsim_terrain *terrain) {
    rigsim_map_place place;
    fputs(", \"places\": [", stdout);
    EACH_ITEM(terrain, RIGSIM_MAP_PLACES, place) {
        put_named(i, place.name);
        put_position(place.position);
        putchar('}');
    }
    rigsim_map_rig rig;
    fputs("], \"rigs\": [", stdout);
    EACH_ITEM(terrain, RIGSIM_MAP_RIGS, rig) {
        put_named(i, rig.name);
        put_position(rig.position);
        printf(", \"found\": %s}", *rig.path ? "true" : "false");
    }
    rigsim_map_missing missing;
    fputs("], \"missing\": [", stdout);
    EACH_ITEM(terrain, RIGSIM_MAP_MISSING, missing) {
        put_named(i, missing.name);
        printf(", \"count\": %u, \"stand_in\": %s}", (unsigned)missing.count,
               missing.flags & RIGSIM_MAP_STAND_IN ? "true" : "false");
    }
    putchar(']');
}

static void put_map_json(const rigsim_terrain *terrain, const rigsim_terrain_info *info, const tally *sum) {
    put_named(0, info->name);
    printf(", \"kind\": \"terrain\", \"size\": %.9g, \"samples\": %u, \"gravity\": %.9g", info->size,
           (unsigned)info->samples, -info->gravity);
    if (info->has_water)
        printf(", \"water\": %.9g", info->water_level);
    printf(", \"start\": [%.3f, %.3f, %.3f], \"heading\": %.9g", info->start[0], info->start[1],
           info->start[2], info->start_heading * DEGREES_PER_RADIAN);
    printf(", \"objects\": %u, \"stand_ins\": %u, \"trees\": %u, \"solids\": %u, \"triangles\": %u",
           sum->objects, sum->stand_ins, sum->trees, (unsigned)rigsim_map_count(terrain, RIGSIM_MAP_SOLIDS),
           sum->triangles);
    printf(", \"roads\": %u, \"road_length\": %.1f, \"event_boxes\": %u",
           (unsigned)rigsim_map_count(terrain, RIGSIM_MAP_ROADS), sum->road_length,
           (unsigned)rigsim_map_count(terrain, RIGSIM_MAP_EVENT_BOXES));
    put_lists_json(terrain);
    puts("}");
}

static void put_spot(const double at[3], const char *name, const char *remark) {
    char place[3 * sizeof "-1000000.00,"];
    snprintf(place, sizeof place, "%.2f,%.2f,%.2f", at[0], at[1], at[2]);
    printf("  %-26s", place);
    put_plain(stdout, name);
    puts(remark);
}

static void put_map_text(const rigsim_terrain *terrain, const rigsim_terrain_info *info, const tally *sum) {
    put_plain(stdout, info->name);
    printf("\n  %-11s%.9g m a side, ", "terrain", info->size);
    if (info->samples)
        printf("in %u samples%s\n", (unsigned)info->samples, info->cells ? ", with land use" : "");
    else
        puts(info->cells ? "flat, with land use" : "flat");
    printf("  %-11s%.9g m/s^2\n", "gravity", -info->gravity);
    if (info->has_water)
        printf("  %-11sat %.9g m\n", "water", info->water_level);
    printf("  %-11s%.2f,%.2f,%.2f, heading %.9g\n", "start", info->start[0], info->start[1], info->start[2],
           info->start_heading * DEGREES_PER_RADIAN);
    printf("  %-11s%u, of which %u are stand-ins\n  %-11s%u\n", "objects", sum->objects, sum->stand_ins,
           "trees", sum->trees);
    printf("  %-11s%u, %.1f km in all\n", "roads", (unsigned)rigsim_map_count(terrain, RIGSIM_MAP_ROADS),
           sum->road_length / 1000);
    printf("  %-11s%u, which share %u triangles\n", "solids",
           (unsigned)rigsim_map_count(terrain, RIGSIM_MAP_SOLIDS), sum->triangles);
    rigsim_map_place place;
    EACH_ITEM(terrain, RIGSIM_MAP_PLACES, place) {
        fputs(i ? "" : "Places, for --place:\n", stdout);
        put_spot(place.position, place.name, "");
    }
    rigsim_map_rig rig;
    EACH_ITEM(terrain, RIGSIM_MAP_RIGS, rig) {
        fputs(i ? "" : "Rigs that it places:\n", stdout);
        put_spot(rig.position, rig.name, *rig.path ? "" : " (not found; give its mod with --common)");
    }
}

int describe_map(const request *asked) {
    rigsim_terrain *terrain = open_map(asked->files, asked->files->path);
    if (!terrain)
        return EXIT_UNUSABLE;
    rigsim_terrain_info info = map_info(terrain);
    tally sum = tally_of(terrain);
    (asked->json ? put_map_json : put_map_text)(terrain, &info, &sum);
    rigsim_terrain_destroy(terrain);
    return EXIT_SUCCESS;
}
