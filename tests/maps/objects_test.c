// Objects, stand-ins, trees and rigs on a map.
#include "shelf.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BOX "none\n1, 1, 1\nbeginbox\nboxcoords -1, 1, 0, 2, -1, 1\nendbox\n"

static rigsim_world *world_of(const char *tobj) {
    rigsim_terrain *terrain = load_objects(tobj);
    rigsim_world *world = world_with(terrain);
    rigsim_terrain_destroy(terrain);
    return world;
}

static void a_box_is_scaled_turned_about_its_centre_and_placed(void) {
    clear_shelf();
    shelve("objects/Hut.ODEF",
           "\nLOD\nhut.mesh\n2, 3, 1\n; remark\n  beginbox\nboxcoords 1, 5, 0, 1, -0.5, 0.5\n"
           "rotate 0, 90, 0\nstdfriction ice\nendbox\nsetMeshMaterial red\nend\nbeginbox\n");
    // It lies along x about (6, 1.5, 0), is turned to lie along z, and then all of that is turned again.
    rigsim_terrain *terrain = load_objects("50, 1, 50, 0, 90, 0, hut shop Mine\n");
    rigsim_world *world = world_with(terrain);
    CHECK_NEAR(top_at(world, 53.9, 44.4), 4, 1e-3);
    CHECK_NEAR(top_at(world, 46.1, 43.6), 4, 1e-3);
    CHECK_NEAR(top_at(world, 50, 44.6), 0, 1e-3);
    CHECK(surface_is(world, 50, 44, "ice") && !rigsim_report_count(shelf_report));
    MAP_ITEM(rigsim_map_object, hut, terrain, RIGSIM_MAP_OBJECTS, 0);
    CHECK(!strcmp(hut.mesh, "hut.mesh") && !strcmp(hut.material, "red") && !strcmp(hut.instance, "Mine"));
    CHECK(hut.scale[1] == 3 && hut.solid_count == 1 && hut.line == 1 && !strcmp(hut.file, "map.tobj"));
    rigsim_world_destroy(world);
    rigsim_terrain_destroy(terrain);
}

// The ramp is 12 m along x and 6 m along z, and rises from y = -0.1 to 1.5 towards -x.
static void meshes_have_z_up_unless_they_are_standard(void) {
    clear_shelf();
    shelve_sample("ramp.mesh"), shelve_sample("ramp.odef");
    shelve("tipped.odef", "none\n1, 1, 2\nbeginmesh\nmesh ramp.mesh\nendmesh\n");
    rigsim_world *world = world_of("20, 0, 20, 0, 0, 0, ramp\n50, 0, 50, 0, 0, 0, tipped\n");
    CHECK_NEAR(top_at(world, 17, 22), 1.1, 1e-3);
    CHECK_NEAR(top_at(world, 47, 49), 6, 1e-3);
    CHECK_NEAR(top_at(world, 47, 51), 0, 1e-3);
    CHECK(surface_is(world, 17, 22, "asphalt") && surface_is(world, 47, 49, "concrete"));
    rigsim_world_destroy(world);
}

static void placements_share_geometry(void) {
    clear_shelf();
    shelve_sample("ramp.mesh"), shelve_sample("ramp.odef");
    shelve("twin.odef", "none\n1, 1, 1\nbeginmesh\nmesh RAMP.mesh\nendmesh\n");
    rigsim_terrain *terrain = load_objects("0, 0, 0, 0, 0, 0, ramp grid\n-50, 0, 0, 0, 0, 0, twin\n");
    CHECK(rigsim_map_count(terrain, RIGSIM_MAP_SOLIDS) == 101 &&
          rigsim_map_count(terrain, RIGSIM_MAP_MESHES) == 1);
    rigsim_world *world = world_with(terrain);
    rigsim_collider_options last, twin;
    CHECK_OK(rigsim_collider_get(world, hit_below(world, 450, 9, 450).collider, &last, sizeof last));
    CHECK_OK(rigsim_collider_get(world, hit_below(world, -50, 9, 0).collider, &twin, sizeof twin));
    CHECK(last.geometry && last.geometry == twin.geometry);
    rigsim_world_destroy(world);
    rigsim_terrain_destroy(terrain);
}

static void an_event_box_is_solid_unless_it_is_virtual(void) {
    clear_shelf();
    shelve("gate.odef", "none\n1, 1, 1\nbeginbox\nboxcoords 0, 2, 0, 1, 0, 2\nevent bump\nendbox\n"
                        "beginbox\nboxcoords 0, 2, 4, 8, 0, 2\nvirtual\nevent lap boat\nendbox\n");
    rigsim_terrain *terrain = load_objects("10, 0, 10, 0, 0, 0, gate\n");
    rigsim_world *world = world_with(terrain);
    CHECK_NEAR(top_at(world, 11, 11), 1, 1e-3);
    MAP_ITEM(rigsim_map_event_box, bump, terrain, RIGSIM_MAP_EVENT_BOXES, 0);
    MAP_ITEM(rigsim_map_event_box, lap, terrain, RIGSIM_MAP_EVENT_BOXES, 1);
    CHECK(!bump.flags && !*bump.filter && lap.flags == RIGSIM_MAP_GHOST && !strcmp(lap.event, "lap"));
    CHECK(!strcmp(lap.filter, "boat") && lap.position[1] == 6 && lap.half_extents[1] == 2);
    rigsim_world_destroy(world);
    rigsim_terrain_destroy(terrain);
}

static void stand_ins_pave_unless_the_map_has_its_own(void) {
    clear_shelf();
    shelve("common/road-park.odef", BOX);
    rigsim_world *world = world_of("0, 5, 0, 0, 0, 0, road-turn\n30, 5, 0, 0, 0, 0, road-park\n"
                                   "100, 5, 0, 0, 0, 0, Road-Runway-End\n0, 5, 200, 0, 0, 0, 40mrunway\n"
                                   "0, 9, 0, 0, 0, 0, sign-bump\n");
    const double PROBES[][3] = {{0, 0, 5.1},    {4.5, 0, 5.3}, {0, -4.5, 5.3}, {0, 4.5, 5.1},
                                {30, 0, 7},     {219, 13, 5},  {221, 0, 0},    {150, -16.665, 4.5},
                                {19, 232, 4.5}, {0, 241, 0}};
    for (size_t i = 0; i < sizeof PROBES / sizeof *PROBES; i++)
        CHECK_NEAR(top_at(world, PROBES[i][0], PROBES[i][1]), PROBES[i][2], 1e-3);
    for (int side = -1; side <= 1; side += 2) { // a strip's ends face outwards
        rigsim_ray ray = {sizeof ray, .origin = {160 + 70 * side, 3, 0}, .direction = {-side}, .length = 20};
        rigsim_ray_hit hit;
        CHECK(!rigsim_world_cast_ray(world, &ray, &hit, sizeof hit) && fabs(hit.distance - 10) < 1e-3);
    }
    check_said("stand-ins", "map.tobj", 1);
    CHECK_EQUAL(rigsim_report_count(shelf_report), 1);
    rigsim_world_destroy(world);
}

static void a_missing_object_is_one_warning_with_a_count(void) {
    clear_shelf();
    shelve("hut.odef", "none\n1, 1, 1\nbeginmesh\nmesh lost.mesh\nendmesh\n");
    shelve("../barn.odef", BOX);
    rigsim_terrain *terrain =
        load_objects("1, 1, 1, 0, 0, 0, barn\n1, 1, 1, 0, 0, 0, hut\n1, 1, 1, 0, 0, 0, Barn\n"
                     "1, 1, 1, 0, 0, 0, barn\n1, 1, 1, 0, 0, 0, hut\n1, 1, 1, 0, 0, 0, ../barn\n");
    rigsim_diagnostic said;
    CHECK(find_diagnostic(shelf_report, "missing-object", &said) && strstr(said.message, " 3 places") &&
          said.line == 1);
    check_said("missing-object", "hut.odef", 4);
    MAP_ITEM(rigsim_map_missing, mesh, terrain, RIGSIM_MAP_MISSING, 1);
    CHECK(mesh.count == 2 && rigsim_report_count(shelf_report) == 3 &&
          !rigsim_map_count(terrain, RIGSIM_MAP_SOLIDS));
    rigsim_terrain_destroy(terrain);
    shelve("lost.mesh", "not a mesh");
    check_refused("map.terrn2", "damaged-mesh", "lost.mesh", 0);
}

static void lines_that_are_not_understood_are_named(void) {
    clear_shelf();
    shelve("box.odef",
           "// by me\nnone\n1,5 1,0 1,0\nBeginBox\nBoxCoords -1,0, 1,0, 0, 2,5, -1, 1 // roof\nEndBox\n"
           "beginbox\nboxcoords 1, 2, 3\nendbox\nbeginbox\nboxcoords 2, 1, 0, 9, 0, 1\nendbox\nbeginbox\n");
    rigsim_world *world = world_of(
        "stray text\n  // 1, 2, 3\n  10,0,10,0,0,0,\"box\" // mine\n10,5, 0, 10, 0, 0, 0, box\n"
        "10 0 10 0 0 0 box\n10, 0, 10, 0, 0, 0\n1e9, 0, 0, 0, 0, 0, box\nend\n20, 0, 20, 0, 0, 0, box\n");
    CHECK_NEAR(top_at(world, 11.4, 10), 2.5, 1e-3);
    CHECK_EQUAL(count_colliders(world), 2);
    for (uint32_t line = 4; line <= 7; line++)
        check_said("bad-line", "map.tobj", line);
    check_said("bad-value", "box.odef", 8);
    check_said("bad-shape", "box.odef", 10);
    check_said("bad-shape", "box.odef", 13);
    CHECK_EQUAL(rigsim_report_count(shelf_report), 7);
    rigsim_world_destroy(world);
}

static double start_height(const char *terrn2) {
    shelve("map.terrn2", terrn2);
    rigsim_terrain *terrain = load_shelved("map.terrn2");
    double height = terrain_info(terrain).start[1];
    rigsim_terrain_destroy(terrain);
    return height;
}

#define START_AT(place) "[General]\nGeometryConfig=map.otc\nStartPosition=" place "\n[Objects]\nmap.tobj=\n"

static void the_start_is_on_the_floor_beneath_it(void) {
    clear_shelf();
    shelve_sample("ramp.mesh"), shelve_sample("ramp.odef");
    shelve("map.tobj",
           "10, 1, 10, 0, 30, 0, road-park\n5, 8, 10, 0, 0, 0, roadbridge\n50, 0, 50, 0, 180, 0, ramp\n");
    CHECK_NEAR(start_height(START_AT("10 0 10")), 1.3, 1e-6);
    CHECK_NEAR(start_height(START_AT("10 6 10")), 1.3, 1e-6);
    CHECK_NEAR(start_height(START_AT("10 6.3 10")), 8, 1e-6);
    CHECK_NEAR(start_height(START_AT("53 -40 50")), 1.1, 1e-6);
    CHECK_NEAR(start_height(START_AT("90 40 50")), 0, 0);
}

#define WOOD(density, grid) "trees 0, 360, 1, 2, " density ", 0, 0, pine.mesh none wood.psd " grid "\n"

static void trees_follow_their_image_and_a_fixed_seed(void) {
    clear_shelf();
    shelve_sample("trunk.mesh");
    shelve_png("wood.png", 2, 2, 1, (uint8_t[]){0, 255, 128, 0});
    rigsim_terrain *terrain = load_objects(WOOD("2", "-10 trunk.mesh")), *again = load_shelved("map.terrn2");
    CHECK_EQUAL(rigsim_map_count(terrain, RIGSIM_MAP_SOLIDS), 2 * 25 + 25);
    CHECK(rigsim_map_count(terrain, RIGSIM_MAP_MESHES) <= 8);
    rigsim_world *world = world_with(terrain);
    for (uint32_t i = 0; i < 75; i++) {
        MAP_ITEM(rigsim_map_object, tree, terrain, RIGSIM_MAP_OBJECTS, i);
        MAP_ITEM(rigsim_map_object, same, again, RIGSIM_MAP_OBJECTS, i);
        const double *at = tree.position;
        CHECK(distance_between(at, same.position) == 0 && (at[0] >= 50) == (i < 50) &&
              (at[2] >= 50) == (i >= 50));
        CHECK(tree.flags == RIGSIM_MAP_TREE && tree.scale[1] > 1 && tree.scale[1] < 2 &&
              !strcmp(tree.mesh, "pine.mesh"));
        rigsim_ray ray = {sizeof ray, .origin = {at[0] - 0.6, 1, at[2]}, .direction = {1}, .length = 0.6};
        CHECK_OK(rigsim_world_cast_ray(world, &ray, &(rigsim_ray_hit){0}, sizeof(rigsim_ray_hit)));
    }
    rigsim_world_destroy(world);
    rigsim_terrain_destroy(terrain), rigsim_terrain_destroy(again);

    terrain = load_objects(WOOD("9", "25"));
    MAP_ITEM(rigsim_map_object, first, terrain, RIGSIM_MAP_OBJECTS, 0);
    CHECK(rigsim_map_count(terrain, RIGSIM_MAP_OBJECTS) == 4 && first.position[0] == 62.5 &&
          !first.solid_count);
    rigsim_terrain_destroy(terrain);
}

static void limits_are_refused_before_the_work_is_done(void) {
    clear_shelf();
    shelve_sample("trunk.mesh");
    shelve_png("wood.png", 1, 1, 1, (uint8_t[]){255});
    shelf_ledger.byte_limit = 1 << 20;
    shelve("map.tobj", WOOD("9000", "-1 trunk.mesh"));
    check_refused("map.terrn2", "map-too-large", "map.tobj", 1);
    shelve("map.tobj", WOOD("0", "-0.001 trunk.mesh"));
    check_refused("map.terrn2", "map-too-large", "map.tobj", 1);
    rigsim_terrain_destroy(load_objects(WOOD("9000", "-1")));
    check_said("trees-skipped", "map.tobj", 1);
    shelf_ledger.byte_limit = 0;

    static const char LINE[] = "0, 0, 0, 0, 0, 0, sign-x grid\n";
    const size_t lines = RIGSIM_MAX_MAP_ITEMS / 100 + 1, length = sizeof LINE - 1;
    char *many = calloc(lines + 1, length);
    CHECK(many);
    for (size_t i = 0; i < lines; i++)
        memcpy(many + i * length, LINE, length);
    shelve("map.tobj", many);
    check_refused("map.terrn2", "map-too-large", "map.tobj", (uint32_t)lines);
    free(many);
}

static void a_host_chooses_parts_and_can_remove_a_map(void) {
    rigsim_terrain *terrain;
    CHECK_OK(rigsim_terrain_load(source_path(SAMPLE_MAP), NULL, &terrain, NULL));
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider own, land, five[RIGSIM_TERRAIN_COLLIDERS];
    CHECK_OK(rigsim_collider_add(world, NULL, &own));
    CHECK_OK(rigsim_world_add_terrain(world, terrain, 0, five));
    CHECK_EQUAL(count_colliders(world), 6 + rigsim_map_count(terrain, RIGSIM_MAP_SOLIDS));
    for (int i = 0; i < RIGSIM_TERRAIN_COLLIDERS; i++)
        CHECK_OK(rigsim_collider_remove(world, five[i]));
    CHECK_EQUAL(count_colliders(world), 1);

    rigsim_terrain_options options;
    rigsim_terrain_options_init(&options, sizeof options);
    options.parts = RIGSIM_TERRAIN_GROUND | RIGSIM_TERRAIN_ROADS;
    options.first_user = 100;
    CHECK_OK(rigsim_world_use_terrain(world, terrain, &options, &land));
    MAP_ITEM(rigsim_map_road, road, terrain, RIGSIM_MAP_ROADS, 0);
    CHECK(count_colliders(world) == 7 && hit_below(world, 256, 50, 156).user == 100 + road.solid);
    CHECK(surface_is(world, 220, 300, "gravel"));
    CHECK_OK(rigsim_collider_remove(world, land));
    CHECK(count_colliders(world) == 1 && hit_below(world, 256, 50, 156).collider == own);
    rigsim_world_destroy(world);
    rigsim_terrain_destroy(terrain);
}

static double friction_of(const rigsim_world *world, const char *name) {
    uint32_t number;
    rigsim_surface surface;
    if (rigsim_surface_find(world, name, &number))
        return -1;
    CHECK_OK(rigsim_surface_get(world, number, &surface, sizeof surface, NULL));
    return surface.static_friction;
}

static rigsim_collider use_map_with(rigsim_world *world, const char *ground_models) {
    rigsim_collider land;
    clear_shelf();
    shelve("a.odef", "a.mesh\n1,1,1\nfrictionconfig a.cfg\nend\n");
    shelve("a.cfg", ground_models);
    rigsim_terrain *terrain = load_objects("0, 0, 0, 0, 0, 0, a\n");
    CHECK_OK(rigsim_world_use_terrain(world, terrain, NULL, &land));
    rigsim_terrain_destroy(terrain);
    return land;
}

#define MODEL(name, friction) "[" name "]\nstatic friction coefficient = " #friction "\n"

static void a_map_takes_its_surfaces_away_with_it(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    const double asphalt = friction_of(world, "asphalt");
    for (int i = 0; i < RIGSIM_MAX_SURFACES; i++) {
        char models[128];
        snprintf(models, sizeof models, MODEL("asphalt", 0.5) MODEL("bog%d", 0.25), i);
        rigsim_collider land = use_map_with(world, models);
        CHECK(friction_of(world, "asphalt") == 0.5);
        CHECK_OK(rigsim_collider_remove(world, land));
        CHECK(friction_of(world, "asphalt") == asphalt && friction_of(world, "bog0") < 0);
    }
    rigsim_world_destroy(world);
}

// The name of what a block lands on, when it is dropped on the origin.
static const char *surface_hit(rigsim_world *world) {
    rigsim_desc *desc = new_desc();
    add_block(desc, 1, 1, 1, 80);
    rigsim_actor block = place(world, desc, 0, 500.5, 0);
    run_for(world, 0.4);
    rigsim_event impact;
    rigsim_surface surface;
    const char *name = NULL;
    CHECK(count_events(world, RIGSIM_EVENT_IMPACT, &impact));
    CHECK_OK(rigsim_surface_get(world, impact.surface, &surface, sizeof surface, &name));
    CHECK_OK(rigsim_actor_destroy(world, block));
    return name;
}

static void a_skin_does_not_take_the_next_maps_surface_for_its_own(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_desc *deck = new_desc();
    NEW_ROW(rigsim_triangle, triangle, RIGSIM_TABLE_TRIANGLES);
    for (int i = 0; i < 3; i++)
        triangle.nodes[i] = add_fixed_node(deck, 9 * (i - 1), 0, i == 1 ? 9 : -9);
    CHECK_OK(rigsim_desc_add_text(deck, "bog", &triangle.surface));
    ADD_ROW(deck, RIGSIM_TABLE_TRIANGLES, triangle);
    place(world, deck, 0, 500, 0);
    rigsim_collider land = use_map_with(world, MODEL("bog", 0.25));
    CHECK(strcmp(surface_hit(world), "bog") == 0);
    CHECK_OK(rigsim_collider_remove(world, land));
    use_map_with(world, MODEL("slick", 0.125));
    CHECK(strcmp(surface_hit(world), "concrete") == 0);
    rigsim_world_destroy(world);
}

static void surfaces_stay_while_a_map_or_the_host_needs_them(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    const double asphalt = friction_of(world, "asphalt");
    rigsim_collider first = use_map_with(world, MODEL("asphalt", 0.5) MODEL("ice", 0.5) MODEL("bog", 0.25));
    rigsim_collider second = use_map_with(world, MODEL("asphalt", 0.75) MODEL("fen", 0.25));
    rigsim_surface ice;
    rigsim_surface_init(&ice, sizeof ice);
    ice.static_friction = 0.125f;
    CHECK_OK(rigsim_surface_set(world, "ice", &ice, NULL));
    rigsim_collider_options own;
    rigsim_collider_options_init(&own, sizeof own);
    CHECK_OK(rigsim_surface_find(world, "bog", &own.surface));
    CHECK_OK(rigsim_collider_add(world, &own, NULL));
    CHECK_OK(rigsim_collider_remove(world, first));
    CHECK(friction_of(world, "asphalt") == 0.75 && friction_of(world, "fen") == 0.25);
    CHECK_OK(rigsim_collider_remove(world, second));
    CHECK(friction_of(world, "asphalt") == asphalt && friction_of(world, "fen") < 0);
    CHECK(friction_of(world, "ice") == 0.125 && friction_of(world, "bog") == 0.25);
    rigsim_world_destroy(world);
}

// Where node 0 starts, of a block 4 m long, 1 m high and 2 m wide whose node 0 is at (5, 3, 5) in its own
// axes.
static void check_rig_starts(const rigsim_terrain *terrain, uint32_t index, bool is_fixed,
                             const double want[3]) {
    rigsim_desc *desc = new_desc();
    add_block(desc, 4, 1, 2, 800);
    for (uint32_t i = 0; i < 8; i++) {
        rigsim_node node;
        GET_ROW(desc, RIGSIM_TABLE_NODES, i, node);
        node.position[0] += 7, node.position[1] += 3, node.position[2] += 6;
        node.flags |= is_fixed && i == 7 ? RIGSIM_NODE_FIXED : 0;
        SET_ROW(desc, RIGSIM_TABLE_NODES, i, node);
    }
    rigsim_rig *rig = compile(desc);
    rigsim_world *world = world_with(terrain);
    rigsim_actor actor;
    CHECK_OK(rigsim_actor_spawn_on_map(world, rig, terrain, index, 42, &actor));
    CHECK_NEAR(distance_between(node_of(world, actor, 0).position, want), 0, 1e-3);
    CHECK_EQUAL(state_of(world, actor).user, 42);
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
}

static void rigs_start_as_the_game_places_them(void) {
    clear_shelf();
    shelve("loads/b6b0UID-Crate.load", "Crate");
    rigsim_terrain *terrain =
        load_objects("20, 9, 20, 0, 90, 0, load crate.load\n50, 9, 50, 0, 0, 0, truck2 lost.truck\n"
                     "0, 0, 0, 0, 0, 0, boat dry.boat\n20, 0, 20, 0, 0, 0, road-park\n");
    MAP_ITEM(rigsim_map_rig, crate, terrain, RIGSIM_MAP_RIGS, 0);
    MAP_ITEM(rigsim_map_rig, lost, terrain, RIGSIM_MAP_RIGS, 1);
    CHECK(!strcmp(crate.path, "loads/b6b0UID-Crate.load") && !*lost.path && !strcmp(lost.name, "lost.truck"));
    CHECK_EQUAL(rigsim_map_count(terrain, RIGSIM_MAP_RIGS), 2);
    check_rig_starts(terrain, 0, false, (double[]){19, 0.3, 22});
    check_rig_starts(terrain, 0, true, (double[]){20, 9, 20});
    check_rig_starts(terrain, 1, false, (double[]){48, 9, 49});
    rigsim_terrain_destroy(terrain);

    // A line anywhere changes the order of the turns for all of a file's rigs.
    terrain = load_objects("20, 9, 20, 90, 90, 0, truck2 a.truck\nrot_yxz\n");
    check_rig_starts(terrain, 0, false, (double[]){19.5, 9, 22});
    rigsim_terrain_destroy(terrain);
}

TEST_MAIN(CASE(a_box_is_scaled_turned_about_its_centre_and_placed),
          CASE(meshes_have_z_up_unless_they_are_standard), CASE(placements_share_geometry),
          CASE(an_event_box_is_solid_unless_it_is_virtual), CASE(stand_ins_pave_unless_the_map_has_its_own),
          CASE(a_missing_object_is_one_warning_with_a_count), CASE(lines_that_are_not_understood_are_named),
          CASE(the_start_is_on_the_floor_beneath_it), CASE(trees_follow_their_image_and_a_fixed_seed),
          CASE(limits_are_refused_before_the_work_is_done), CASE(a_host_chooses_parts_and_can_remove_a_map),
          CASE(a_map_takes_its_surfaces_away_with_it),
          CASE(a_skin_does_not_take_the_next_maps_surface_for_its_own),
          CASE(surfaces_stay_while_a_map_or_the_host_needs_them), CASE(rigs_start_as_the_game_places_them))
