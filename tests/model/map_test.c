// A map's model lies where its colliders do.
#include "gallery.h"

#include <string.h>

static rigsim_terrain *terrain;

static void show_map(const char *path, const rigsim_load_options *options) {
    clear_exhibit();
    rigsim_terrain_destroy(terrain);
    terrain = NULL;
    CHECK_OK(rigsim_terrain_load(path, options, &terrain, NULL));
    CHECK_OK(rigsim_model_load_terrain(terrain, options, &shown.model, &shown.report));
    CHECK_OK(rigsim_model_get_info(shown.model, &shown.info, sizeof shown.info));
    shown.world = new_world(0, RIGSIM_WORLD_NO_GROUND);
}

// A ray from just outside the middle of some triangles of each such piece must meet a collider there. Gives
// how many it tried.
static uint32_t probe(const char *name, uint32_t every) {
    uint32_t count = 0;
    for (uint32_t piece = 0; piece < shown.info.piece_count; piece++) {
        for (uint32_t i = 0; !strcmp(mesh_of(piece).name, name) && i < mesh_of(piece).index_count;
             i += 3 * every) {
            rs_vec a = corner_of(piece, i), b = corner_of(piece, i + 1), c = corner_of(piece, i + 2);
            rs_vec across = rs_cross(rs_sub(b, a), rs_sub(c, a)), normal = rs_unit(across);
            if (rs_length(across) < 0.1f)
                continue;
            rigsim_ray ray;
            rigsim_ray_init(&ray, sizeof ray);
            rs_vec_store_doubles(ray.origin,
                                 rs_add_scaled(rs_scale(rs_add(a, rs_add(b, c)), 1.0f / 3), normal, 0.01f));
            rs_vec_store_doubles(ray.direction, rs_negate(normal));
            rigsim_ray_hit hit = {.distance = 1};
            rigsim_world_cast_ray(shown.world, &ray, &hit, sizeof hit);
            CHECK_THAT(fabs(hit.distance - 0.01) < 0.004, "the %s at %g, %g, %g is %g m out", name, a.x, a.y,
                       a.z, hit.distance - 0.01);
            count++;
        }
    }
    return count;
}

static uint32_t probe_part(uint32_t part, const char *name, uint32_t every) {
    rigsim_terrain_options options;
    rigsim_terrain_options_init(&options, sizeof options);
    options.parts = part;
    rigsim_collider land;
    CHECK_OK(rigsim_world_use_terrain(shown.world, terrain, &options, &land));
    uint32_t count = probe(name, every);
    CHECK_OK(rigsim_collider_remove(shown.world, land));
    return count;
}

static void the_sample_is_drawn_where_it_is_solid(void) {
    show_map(source_path("examples/rigs/proving-ground/proving-ground.terrn2"), NULL);
    CHECK(!rigsim_report_count(shown.report) && !shown.info.bending_count && !shown.info.placement_count);
    CHECK(probe_part(RIGSIM_TERRAIN_GROUND, "ground", 37) > 500);
    CHECK(probe_part(RIGSIM_TERRAIN_ROADS, "road", 7) > 50);
    CHECK(count_named("box") > 10 && volume_of(piece_named("box", 0)) > 0 && count_named("centre line"));
    // Its picture covers it once, with the first row at z = 0.
    rigsim_terrain_info info;
    CHECK_OK(rigsim_terrain_get_info(terrain, &info, sizeof info));
    uint32_t tile = piece_named("ground", count_named("ground") / 2);
    const float *texture =
        shown.info.vertices[mesh_of(tile).first_vertex + shown.info.indices[mesh_of(tile).first_index]]
            .texture;
    CHECK_NEAR(texture[0], (corner_of(tile, 0).x - info.corner[0]) / info.size, 1e-5);
    CHECK_NEAR(texture[1], (corner_of(tile, 0).z - info.corner[1]) / info.size, 1e-5);
    CHECK(!strcmp(texture_name(material_of(piece_named("outside", 0)).texture), "grain.png"));
}

static void real_maps_have_their_ground_and_every_object(void) {
    show_map(shared_path("corpus/maps/baker-ranch/BakerRanchV2.terrn2"), NULL);
    CHECK(probe_part(RIGSIM_TERRAIN_GROUND, "ground", 1009) > 1000);
    rigsim_map_object object;
    uint32_t barns = 0;
    for (uint32_t i = 0; !rigsim_map_get(terrain, RIGSIM_MAP_OBJECTS, i, &object, sizeof object); i++) {
        if (strcmp(object.mesh, "Farmbarn.mesh") != 0)
            continue;
        bool is_placed = false;
        for (uint32_t n = 0; n < count_named(object.mesh) && !is_placed; n++) {
            rigsim_model_piece piece = piece_at(piece_named(object.mesh, n));
            is_placed = rs_distance((rs_vec){piece.matrix[3], piece.matrix[7], piece.matrix[11]},
                                    rs_vec_of_doubles(object.position)) < 1e-3;
        }
        CHECK(is_placed);
        barns++;
    }
    CHECK(barns > 0);
}

static void an_object_without_its_mesh_is_drawn_as_its_solids(void) {
    static const char *const FILES[] = {
        "a.terrn2", "[General]\nName=a\nGeometryConfig=a.otc\nWater=1\nWaterLine=-2\n[Objects]\na.tobj=\n",
        "a.otc",    "Flat=1\nWorldSizeX=100\nWorldSizeZ=100\n",
        "a.tobj",   "\n10, 0, 20, 0, 0, 0, hut\n",
        "hut.odef", "gone.mesh\n1, 1, 1\nbeginbox\nboxcoords -1, 1, 0, 4, -3, 3\nendbox\nend\n",
        NULL};
    rigsim_load_options options = options_for(FILES);
    show_map(FILES[0], &options);
    rigsim_diagnostic missing;
    CHECK(find_diagnostic(shown.report, "missing-mesh", &missing) && missing.line == 2 &&
          !strcmp(missing.file, "a.tobj"));
    CHECK_NEAR(volume_of(piece_named("box", 0)), 48, 1e-2);
    CHECK_EQUAL(probe_part(RIGSIM_TERRAIN_OBJECTS, "box", 1), 12);
    CHECK_NEAR(area_of(piece_named("ground", 0)), 1e4, 1);
    CHECK_NEAR(corner_of(piece_named("water", 0), 0).y, -2, 0);
}

TEST_MAIN(CASE(the_sample_is_drawn_where_it_is_solid), CASE(real_maps_have_their_ground_and_every_object),
          CASE(an_object_without_its_mesh_is_drawn_as_its_solids))
