// What a scenery means in a world.
#include "shelf.h"

#include <math.h>

// Any mesh is one triangle, a metre up.
static uint32_t give_mesh(void *user, const rigsim_scenery_object *object, rigsim_mesh_data *mesh) {
    static const float CORNERS[] = {-1, 1, -1, 0, 1, 2, 2, 1, -1};
    static const uint32_t INDICES[] = {0, 1, 2};
    (void)user, (void)object;
    mesh->vertices = CORNERS, mesh->indices = INDICES;
    mesh->vertex_count = 3, mesh->triangle_count = 1;
    return 1;
}

static rigsim_site *lay(rigsim_world *world, const char *text) {
    rigsim_site_options options;
    rigsim_site_options_init(&options, sizeof options);
    options.meshes = give_mesh;
    rigsim_scenery *scenery = parse_scenery(text);
    rigsim_site *site = NULL;
    CHECK_OK(rigsim_world_add_scenery(world, scenery, &options, &site));
    rigsim_scenery_destroy(scenery);
    return site;
}

static rigsim_ray_hit top_at(const rigsim_world *world, double east, double north) {
    rigsim_ray ray;
    rigsim_ray_init(&ray, sizeof ray);
    ray.origin[0] = east, ray.origin[1] = 100, ray.origin[2] = -north;
    rigsim_ray_hit hit;
    CHECK_OK(rigsim_world_cast_ray(world, &ray, &hit, sizeof hit));
    return hit;
}

static void paving_follows_the_ground_and_decks_bend(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider_options slope;
    rigsim_collider_options_init(&slope, sizeof slope);
    slope.shape = RIGSIM_SHAPE_PLANE, slope.surface = RIGSIM_SURFACE_GRASS;
    slope.rotation[2] = sin(atan(0.1) / 2), slope.rotation[3] = cos(atan(0.1) / 2);
    CHECK_OK(rigsim_collider_add(world, &slope, NULL));
    rigsim_site_destroy(lay(world, "runway.bmp 0 0 0 1.5707963 200 20 1\ntrack.bmp 100 0 5 0 8 157.0796 "
                                   "1.5707963\npatch.bmp 30 0 0 0 9 9 1"));
    CHECK_EQUAL(top_at(world, 9, 99).surface, RIGSIM_SURFACE_ASPHALT);
    CHECK_NEAR(top_at(world, 9, 99).position[1], 0.93, 1e-3);
    CHECK_EQUAL(top_at(world, 11, 0).surface, RIGSIM_SURFACE_GRASS);
    CHECK_EQUAL(top_at(world, 30, 0).surface, RIGSIM_SURFACE_GRASS);
    CHECK_NEAR(top_at(world, 200, 99.9).position[1], 25, 0.02); // a quarter turn of radius 100 m, to the left
    CHECK_NEAR(top_at(world, 205, 99).position[1], 20.5, 1e-3);
    rigsim_world_destroy(world);
}

static void thermals_join_the_hosts_own(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_updraught own = {0, 0, 9000, 500, 500, 1};
    CHECK_OK(rigsim_world_set_updraughts(world, &own, sizeof own, 1));
    rigsim_site_destroy(lay(world, "[Thermal] 0 100 0 0 50 150 4"));
    const double places[][3] = {{0, 10, -100}, {0, 10, 0}, {0, 1600, -100}}, speeds[] = {5, 3, 1};
    for (int i = 0; i < 3; i++) {
        rigsim_air_sample air;
        CHECK_OK(rigsim_world_sample_air(world, places[i], &air, sizeof air));
        CHECK_NEAR(air.velocity[1], speeds[i], 1e-3);
    }
    rigsim_world_destroy(world);
}

static void meshes_collide_floats_ride_and_socks_turn(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_site *site = lay(
        world,
        "shed.x 0 0 0 0 -1 1 3\nfloat.x 20 0 0 0 1 1 1\nwindsock.x 40 0 0 0 1 1 1\nsurface.x 60 0 0 0 1 1 1");
    CHECK_NEAR(top_at(world, 0, 0).position[1], 3, 1e-3);
    CHECK_NEAR(top_at(world, 60, 0).position[1], 0.03, 1e-3);
    CHECK_OK(rigsim_world_set_still_water(world, 6));
    CHECK_OK(rigsim_site_update(world, site));
    CHECK_NEAR(top_at(world, 20, 0).position[1], 7, 1e-3);
    double position[3], rotation[4];
    CHECK_OK(rigsim_world_set_wind(world, (double[]){0, 0, -5}));
    CHECK_OK(rigsim_site_get_pose(world, site, 2, position, rotation));
    CHECK_NEAR(rotation[1] / rotation[3], 1, 1e-5); // a quarter turn, to the north
    CHECK_EQUAL(rigsim_site_get_pose(world, site, 4, position, rotation), RIGSIM_ERROR_ARGUMENT);
    rigsim_site_destroy(site);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(paving_follows_the_ground_and_decks_bend), CASE(thermals_join_the_hosts_own),
          CASE(meshes_collide_floats_ride_and_socks_turn))
