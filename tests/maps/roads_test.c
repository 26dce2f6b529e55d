// Roads, from blocks of sections and from runs of road objects, over level ground at y = 0.
#include "shelf.h"

#include <math.h>

#define BLOCK(lines) "begin_procedural_roads\n" lines "end_procedural_roads\n"
#define STRAIGHT(y, kind)                                                                                    \
    BLOCK("0, " y ", 0, 0, 0, 0, 8, 1.5, 0.4, " kind "\n20, " y ", 0, 0, 0, 0, 8, 1.5, 0.4, " kind "\n")

static rigsim_terrain *terrain;
static rigsim_world *world;

static void drop_map(void) {
    rigsim_world_destroy(world);
    rigsim_terrain_destroy(terrain);
    world = NULL, terrain = NULL;
}

// Gives the first road.
static rigsim_map_road build(const char *tobj) {
    drop_map();
    clear_shelf();
    terrain = load_objects(tobj);
    world = world_with(terrain);
    MAP_ITEM(rigsim_map_road, road, terrain, RIGSIM_MAP_ROADS, 0);
    return road;
}

static rigsim_map_road_point point_at(uint32_t index) {
    MAP_ITEM(rigsim_map_road_point, point, terrain, RIGSIM_MAP_ROAD_POINTS, index);
    return point;
}

// -1 if it meets nothing within 100 m.
static double distance_along(double x, double y, double z, const double direction[3]) {
    rigsim_ray ray = {sizeof ray, .origin = {x, y, z},
                      .direction = {direction[0], direction[1], direction[2]}, .length = 100};
    rigsim_ray_hit hit;
    return rigsim_world_cast_ray(world, &ray, &hit, sizeof hit) ? -1 : hit.distance;
}

static void a_lone_road_object_is_ten_metres_of_road(void) {
    rigsim_map_road road = build("100, 5, 100, 0, 0, 0, road\n");
    MAP_ITEM(rigsim_map_mesh, mesh, terrain, RIGSIM_MAP_MESHES, 0);
    CHECK(mesh.triangle_count == 26 && road.point_count == 2 && point_at(0).width == 8);
    CHECK_NEAR(top_at(world, 105, 96.45), 5, 1e-3);
    CHECK_NEAR(top_at(world, 105, 104.45), 5, 1e-3);
    CHECK_NEAR(top_at(world, 105, 105.845), 4.8, 2e-3);
    CHECK_NEAR(top_at(world, 105, 105.86), 0, 1e-3);
    CHECK(surface_is(world, 105, 105.5, "asphalt"));
    // Its ends and its side walls face outwards.
    CHECK_NEAR(distance_along(90, 2, 100, (double[]){1, 0, 0}), 10, 1e-3);
    CHECK_NEAR(distance_along(120, 2, 100, (double[]){-1, 0, 0}), 10, 1e-3);
    CHECK_NEAR(distance_along(105, 2, 90, (double[]){0, 0, 1}), 5.05, 1e-3);
}

static void each_kind_has_its_borders(void) {
    static const struct {
        const char *tobj;
        double right, left; // the heights half a metre outside the deck
    } KINDS[] = {{STRAIGHT("2", "flat"), 1.9, 1.9},   {STRAIGHT("2", "left"), 1.9, 2.4},
                 {STRAIGHT("2", "right"), 2.4, 1.9},  {STRAIGHT("2", "both"), 2.4, 2.4},
                 {STRAIGHT("2", "bridge"), 2.4, 2.4}, {STRAIGHT("2", "auto"), 2, 2}};
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) {
        build(KINDS[i].tobj);
        CHECK_NEAR(top_at(world, 10, 4.5), KINDS[i].right, 1e-3);
        CHECK_NEAR(top_at(world, 10, -4.5), KINDS[i].left, 1e-3);
        CHECK(surface_is(world, 10, 0, "asphalt") &&
              surface_is(world, 10, 4.4, i % 5 ? "concrete" : "asphalt"));
    }
}

static void the_ground_chooses_an_automatic_kind(void) {
    build("0, 0.2, 0, 0, 0, 0, roadborderboth\n10, 1, 0, 0, 0, 0, roadborderleft\n20, 4, 0, 0, 0, 0, "
          "roadborderleft\n"
          "30, 0.5, 0, 3, 0, 0, roadbridge\n");
    CHECK_NEAR(top_at(world, 0.001, 6.39), 0, 3e-3);
    CHECK_NEAR(top_at(world, 10, 5.2), 1.5, 1e-3);
    CHECK(!point_at(1).flags && point_at(2).flags == RIGSIM_MAP_BRIDGE && point_at(2).width == 10);
    // Rolled, it is near the ground on its right and has a kerb on its left.
    CHECK(top_at(world, 30, 5.2) < 0.25 && top_at(world, 30, -5.2) > 1.2);
}

static void bridges_have_undersides_and_pillars(void) {
    CHECK_EQUAL(build(STRAIGHT("25.4", "bridge")).pillar_count, 1);
    CHECK_NEAR(distance_along(10, 1, 0, (double[]){0, 1, 0}), 24, 1e-3);
    CHECK_NEAR(distance_along(-10, 1, 0, (double[]){1, 0, 0}), 9, 1e-3); // 30 m long, so 2 m thick
    CHECK_NEAR(distance_along(0, 1, 10, (double[]){0, 0, -1}), 9, 1e-3);
    build(STRAIGHT("7.4", "bridge")); // a low one's is to one side
    CHECK_NEAR(distance_along(0, 1, -10, (double[]){0, 0, 1}), 10 - 3.3 - 0.4, 1e-3);
    CHECK_EQUAL(build(STRAIGHT("25.4", "bridge_no_pillars")).pillar_count, 0);
    CHECK_EQUAL(build("0, 9, 0, 0, 0, 0, roadbridge\n9, 9, 0, 0, 0, 0, roadbridgenopillar\n").pillar_count,
                0);
}

static void a_monorail_rises_after_its_first_section(void) {
    build(STRAIGHT("3", "monorail"));
    CHECK_NEAR(top_at(world, 10, 0), 4, 1e-3);
    CHECK(surface_is(world, 10, 0, "concrete") && point_at(1).flags == RIGSIM_MAP_RAIL &&
          point_at(1).position[1] == 5);
}

static void a_gap_parts_two_roads(void) {
    rigsim_map_road road = build("0, 1, 0, 0, 0, 0, road\n5, 0, 5, 0, 0, 0, sign-x\n20, 1, 0, 0, 0, 0, road\n"
                                 "40.1, 1, 0, 0, 0, 0, roadbridge\n");
    CHECK(road.point_count == 3 && rigsim_map_count(terrain, RIGSIM_MAP_ROADS) == 2);
    CHECK(point_at(2).width == 10 && point_at(4).width == 8);
    CHECK_NEAR(distance_between(point_at(2).position, (double[]){30, 1, 0.9}), 0, 1e-9);
}

static void smoothing_follows_a_cubic(void) {
    rigsim_map_road road =
        build(BLOCK("  smoothing_num_splits 1\n0, 1, 0, 0, 0, 0, 8, 0, 0, flat\n"
                    "16, 1, 0, 0, 0, 0, 4, 0, 0, flat\n32, 1, -16, 0, 90, 0, 4, 0, 0, bridge\n"));
    CHECK(road.point_count == 5 && point_at(1).width == 6 && point_at(3).flags == RIGSIM_MAP_BRIDGE);
    CHECK_NEAR(distance_between(point_at(1).position, (double[]){7, 1, 1}), 0, 1e-9);
    CHECK_NEAR(distance_between(point_at(3).position, (double[]){25, 1, -8}), 0, 1e-9);
    CHECK_NEAR(point_at(3).rotation[1], sin((atan(1) + acos(-1)) / 2), 1e-9);
    CHECK_NEAR(point_at(3).rotation[3], cos((atan(1) + acos(-1)) / 2), 1e-9);
}

static void a_road_can_be_only_for_show(void) {
    build(BLOCK("collision_enabled false\n0, 1, 50, 0, 0, 0\n9, 1, 50, 0, 0, 0\n") STRAIGHT("2", "flat"));
    CHECK_NEAR(top_at(world, 5, 50), 0, 1e-3);
    CHECK_NEAR(top_at(world, 5, 0), 2, 1e-3);
    drop_map();
}

TEST_MAIN(CASE(a_lone_road_object_is_ten_metres_of_road), CASE(each_kind_has_its_borders),
          CASE(the_ground_chooses_an_automatic_kind), CASE(bridges_have_undersides_and_pillars),
          CASE(a_monorail_rises_after_its_first_section), CASE(a_gap_parts_two_roads),
          CASE(smoothing_follows_a_cubic), CASE(a_road_can_be_only_for_show))
