// Real maps, against figures from an independent reading of their files.
#include "desc/terrain.h"
#include "expected.h"
#include "shelf.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The rows of one map come together, so the latest is kept.
static struct {
    char name[128];
    rigsim_terrain *terrain;
    rigsim_report *report;
    rigsim_world *world;
} latest;

static void drop_latest(void) {
    rigsim_world_destroy(latest.world);
    rigsim_terrain_destroy(latest.terrain);
    rigsim_report_destroy(latest.report);
    memset(&latest, 0, sizeof latest);
}

static const rigsim_terrain *map_named(const char *name) {
    if (strcmp(name, latest.name) != 0) {
        drop_latest();
        CHECK_OK(rigsim_terrain_load(corpus_path("maps", name), NULL, &latest.terrain, &latest.report));
        snprintf(latest.name, sizeof latest.name, "%s", name);
    }
    return latest.terrain;
}

// The figures leave out trees and stand-ins.
typedef struct counts {
    long lines, placed, missing, rigs, boxes, virtual_boxes, meshes, triangles, degenerate;
    long road_objects, roads, spans, pillars, road_triangles;
} counts;

static long count_degenerate(const rigsim_map_mesh *mesh) {
    long count = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        double u[3], v[3], square = 0;
        for (size_t i = 0; i < 3; i++) {
            double first = mesh->vertices[(size_t)3 * mesh->indices[3 * t] + i];
            u[i] = mesh->vertices[(size_t)3 * mesh->indices[3 * t + 1] + i] - first;
            v[i] = mesh->vertices[(size_t)3 * mesh->indices[3 * t + 2] + i] - first;
        }
        for (int i = 0; i < 3; i++)
            square += pow(u[i] * v[(i + 1) % 3] - u[(i + 1) % 3] * v[i], 2);
        count += sqrt(square) < 1e-9;
    }
    return count;
}

static void count_solids(const rigsim_terrain *terrain, counts *sum) {
    for (uint32_t i = 0; i < rigsim_map_count(terrain, RIGSIM_MAP_SOLIDS); i++) {
        MAP_ITEM(rigsim_map_solid, solid, terrain, RIGSIM_MAP_SOLIDS, i);
        if (solid.flags & (RIGSIM_MAP_STAND_IN | RIGSIM_MAP_TREE))
            continue;
        sum->boxes += solid.mesh == RIGSIM_NONE;
        if (solid.mesh == RIGSIM_NONE)
            continue;
        MAP_ITEM(rigsim_map_mesh, mesh, terrain, RIGSIM_MAP_MESHES, solid.mesh);
        if (solid.flags & RIGSIM_MAP_ROAD) {
            sum->road_triangles += mesh.triangle_count;
            continue;
        }
        sum->meshes++;
        sum->triangles += mesh.triangle_count;
        sum->degenerate += count_degenerate(&mesh);
    }
}

// Each road object begins one span, but for those that are dropped. The only block here is a monorail.
static void count_roads(const rigsim_terrain *terrain, counts *sum) {
    rigsim_diagnostic dropped;
    if (find_diagnostic(latest.report, "road-dropped", &dropped))
        sum->road_objects = strtol(dropped.message, NULL, 10);
    for (; sum->roads < (long)rigsim_map_count(terrain, RIGSIM_MAP_ROADS); sum->roads++) {
        MAP_ITEM(rigsim_map_road, road, terrain, RIGSIM_MAP_ROADS, (uint32_t)sum->roads);
        MAP_ITEM(rigsim_map_road_point, first, terrain, RIGSIM_MAP_ROAD_POINTS, road.first_point);
        sum->spans += road.point_count - 1;
        sum->road_objects += first.flags & RIGSIM_MAP_RAIL ? 0 : road.point_count - 1;
        sum->pillars += road.pillar_count;
    }
}

static counts count_all(const rigsim_terrain *terrain) {
    counts sum = {.rigs = rigsim_map_count(terrain, RIGSIM_MAP_RIGS)};
    rigsim_map_object object;
    for (uint32_t i = 0; !rigsim_map_get(terrain, RIGSIM_MAP_OBJECTS, i, &object, sizeof object); i++)
        sum.placed += !object.flags;
    rigsim_map_missing missing;
    for (uint32_t i = 0; !rigsim_map_get(terrain, RIGSIM_MAP_MISSING, i, &missing, sizeof missing); i++)
        sum.missing += strstr(missing.name, ".mesh") ? 0 : missing.count;
    rigsim_map_event_box box;
    for (uint32_t i = 0; !rigsim_map_get(terrain, RIGSIM_MAP_EVENT_BOXES, i, &box, sizeof box); i++)
        sum.virtual_boxes += box.flags == RIGSIM_MAP_GHOST;
    sum.lines = sum.placed + sum.missing;
    count_solids(terrain, &sum);
    count_roads(terrain, &sum);
    return sum;
}

static void check_count(const char *map, const char *what, long want) {
    counts sum = count_all(map_named(map));
    const struct {
        const char *what;
        long count;
    } rows[] = {{"object lines", sum.lines},
                {"objects placed", sum.placed},
                {"objects missing", sum.missing},
                {"rigs", sum.rigs},
                {"solid boxes", sum.boxes},
                {"virtual boxes", sum.virtual_boxes},
                {"collision meshes", sum.meshes},
                {"mesh triangles", sum.triangles},
                {"degenerate mesh triangles", sum.degenerate},
                {"road objects", sum.road_objects},
                {"roads", sum.roads},
                {"road spans", sum.spans},
                {"pillars", sum.pillars},
                {"road triangles", sum.road_triangles}};
    long got = -1;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        got = strcmp(rows[i].what, what) == 0 ? rows[i].count : got;
    CHECK_THAT(got == want, "%s has %ld %s, not %ld", map, got, what, want);
}

static void check_count_row(const char *corpus, char **cells) {
    (void)corpus;
    check_count(cells[1], cells[2], strtol(cells[3], NULL, 10));
}

static void check_converted_row(const char *corpus, char **cells) {
    (void)corpus;
    if (strstr(cells[1], "nhelens"))
        check_count("nhelens-2009/converted.terrn2", cells[2], strtol(cells[3], NULL, 10));
}

static void counts_match(void) {
    CHECK(each_expected("maps", "count", check_count_row) > 0);
    each_expected("maps", "count", check_converted_row);
    drop_latest();
}

static void check_missing(const char *corpus, char **cells) {
    (void)corpus;
    const rigsim_terrain *terrain = map_named(cells[1]);
    rigsim_map_missing missing = {.name = ""};
    for (uint32_t i = 0; strcmp(missing.name, cells[2]) != 0; i++)
        CHECK_THAT(!rigsim_map_get(terrain, RIGSIM_MAP_MISSING, i, &missing, sizeof missing), "%s", cells[2]);
    CHECK_EQUAL(missing.count, strtol(cells[3], NULL, 10));
    CHECK_THAT((missing.flags == RIGSIM_MAP_STAND_IN) == (strcmp(cells[4], "yes") == 0), "%s", cells[2]);
}

static void missing_objects_match(void) {
    CHECK(each_expected("maps", "missing", check_missing) > 0);
    drop_latest();
}

static void check_probe(const char *corpus, char **cells) {
    (void)corpus;
    rigsim_terrain_info info = terrain_info(map_named(cells[1]));
    latest.world = latest.world ? latest.world : world_with(latest.terrain);
    double x = strtod(cells[2], NULL), z = strtod(cells[3], NULL);
    CHECK_NEAR(top_at(latest.world, x, z), strtod(cells[4], NULL), 0.005);
    CHECK_THAT(surface_is(latest.world, x, z, cells[6]), "%s is not %s", cells[5], cells[6]);
    CHECK_NEAR(rs_terrain_height(&info, x, z), strtod(cells[7], NULL), 0.005);
}

static void probes_match(void) {
    CHECK(each_expected("maps", "probe", check_probe) > 0);
    drop_latest();
}

static void a_png_gives_the_heights_of_its_raw_twin(void) {
    rigsim_terrain_info info = terrain_info(map_named("baker-ranch/BakerRanchV2.terrn2"));
    size_t size;
    unsigned char *raw =
        (unsigned char *)read_whole(corpus_path("maps", "baker-ranch/BakerRanchV2.raw"), &size);
    CHECK_EQUAL(size, 2 * info.samples * info.samples);
    for (size_t i = 0; i < size / 2; i++)
        CHECK_NEAR(info.heights[i], 92 * (raw[2 * i] | raw[2 * i + 1] << 8) / 65535.0, 1e-5);
    free(raw);
    drop_latest();
}

TEST_MAIN(CASE(counts_match), CASE(missing_objects_match), CASE(probes_match),
          CASE(a_png_gives_the_heights_of_its_raw_twin))
