// Ray casts against closed forms, and against each other.
#include "props.h"

static rigsim_ray ray_from(const double origin[3], const double direction[3]) {
    rigsim_ray ray;
    rigsim_ray_init(&ray, sizeof ray);
    memcpy(ray.origin, origin, sizeof ray.origin);
    memcpy(ray.direction, direction, sizeof ray.direction);
    return ray;
}

// Its distance is -1 for a miss.
static rigsim_ray_hit cast(const rigsim_world *world, rigsim_ray ray) {
    rigsim_ray_hit hit = {.distance = -1};
    rigsim_status status = rigsim_world_cast_ray(world, &ray, &hit, sizeof hit);
    CHECK(status == RIGSIM_OK || status == RIGSIM_ERROR_NOT_FOUND);
    return hit;
}

static void check_hit(rigsim_ray_hit hit, double distance, const double normal[3]) {
    CHECK_NEAR(hit.distance, distance, 1e-5);
    CHECK_NEAR(distance_between(hit.normal, normal), 0, 1e-5);
}

static void rays_meet_each_shape(void) {
    rigsim_world *world = new_world(0, 0);
    rigsim_collider_options box = shape_at(RIGSIM_SHAPE_BOX, 10, 2, 0);
    box.rotation[1] = sin(22.5 * DEGREES), box.rotation[3] = cos(22.5 * DEGREES),
    box.surface = RIGSIM_SURFACE_METAL;
    rigsim_collider turned = add_collider(world, box);
    add_collider(world, shape_at(RIGSIM_SHAPE_SPHERE, 20, 2, 0));
    add_collider(world, shape_at(RIGSIM_SHAPE_CAPSULE, 30, 2, 0));
    // Before and after a step has built the tree.
    for (int pass = 0; pass < 2; pass++) {
        check_hit(cast(world, ray_from(XYZ(0, 3, 0), XYZ(-4, -3, 0))), 5, XYZ(0, 1, 0));
        rigsim_ray_hit hit = cast(world, ray_from(XYZ(0, 2, 0.1), XYZ(1, 0, 0)));
        check_hit(hit, 10.1 - sqrt(0.5), XYZ(-sqrt(0.5), 0, sqrt(0.5)));
        CHECK(hit.collider == turned && !hit.actor && hit.surface == RIGSIM_SURFACE_METAL &&
              hit.index == RIGSIM_NONE);
        check_hit(cast(world, ray_from(XYZ(20.3, 9, 0), XYZ(0, -1, 0))), 6.6, XYZ(0.6, 0.8, 0));
        check_hit(cast(world, ray_from(XYZ(30.3, 9, 0), XYZ(0, -1, 0))), 6.1, XYZ(0.6, 0.8, 0));
        check_hit(cast(world, ray_from(XYZ(30.3, 2.4, 5), XYZ(0, 0, -1))), 4.6, XYZ(0.6, 0, 0.8));
        CHECK(cast(world, ray_from(XYZ(20, 2, 0), XYZ(0, 1, 0))).distance < 0);
        CHECK_OK(rigsim_world_step(world, 1));
    }
    rigsim_world_destroy(world);
}

static void a_heightfield_and_its_mesh_agree(void) {
    rigsim_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = new_world(0, RIGSIM_WORLD_NO_GROUND);
        add_geometry(worlds[i], land(i, 64, 1, rolling_hills), 0, 0, 0);
    }
    uint64_t seed = 5;
    int hits = 0;
    for (int i = 0; i < 2000; i++) {
        double r[6];
        for (int k = 0; k < 6; k++)
            r[k] = random_between(&seed, -1, 1);
        rigsim_ray ray =
            ray_from(XYZ(32 + 40 * r[0], 4 + r[1], 32 + 40 * r[2]), XYZ(r[3], r[4] / 4 - 0.5, r[5]));
        rigsim_ray_hit field = cast(worlds[0], ray), mesh = cast(worlds[1], ray);
        CHECK_NEAR(field.distance, mesh.distance, 1e-3);
        if (field.distance >= 0) {
            CHECK_NEAR(field.position[1], rolling_hills(field.position[0], field.position[2]), 0.06);
            hits++;
        }
    }
    CHECK(hits > 1000 && hits < 2000);
    rigsim_world_destroy(worlds[0]);
    rigsim_world_destroy(worlds[1]);
}

static void odd_rows_can_split_the_other_way(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_heightfield_data data = {sizeof data, RIGSIM_HEIGHTFIELD_ALTERNATE,          2, 3,
                                    {1, 1},      .heights = (float[]){0, 0, 0, 1, 0, 0}};
    rigsim_geometry *field;
    CHECK_OK(rigsim_geometry_create_heightfield(&data, NULL, &field));
    add_geometry(world, field, 0, 0, 0);
    // Both diagonals run to the one high sample.
    const double points[][3] = {
        {0.5, 0.5, 0.5}, {0.5, 0.5, 1.5}, {0.2, 0.2, 1.3}, {0.9, 0.2, 1.8}, {0.9, 0.3, 0.3}};
    for (int i = 0; i < 5; i++) {
        rigsim_ray_hit hit = cast(world, ray_from(XYZ(points[i][0], 5, points[i][2]), XYZ(0, -1, 0)));
        CHECK_NEAR(hit.position[1], points[i][1], 1e-6);
        CHECK_EQUAL(hit.index, points[i][2] > 1);
    }
    rigsim_world_destroy(world);
}

static void rays_meet_actors_unless_told_not_to(void) {
    rigsim_world *world = new_world(0, 0);
    rigsim_actor crate = place(world, crate_desc(2, 1, 2, 400), 1e5, 3, 0);
    rigsim_ray ray = ray_from(XYZ(1e5 + 0.5, 10, -0.2), XYZ(0, -2, 0));
    rigsim_ray_hit hit = cast(world, ray);
    check_hit(hit, 6, XYZ(0, 1, 0));
    CHECK(hit.actor == crate && !hit.collider && hit.index == 6);
    ray.ignored = crate;
    CHECK_NEAR(cast(world, ray).distance, 10, 1e-6);
    ray.ignored = 0, ray.flags = RIGSIM_RAY_NO_ACTORS;
    CHECK_NEAR(cast(world, ray).distance, 10, 1e-6);
    ray.flags = 0, ray.ignored_layers = 1;
    CHECK(cast(world, ray).distance < 0);
    ray.ignored_layers = 0, ray.length = 5.9;
    CHECK(cast(world, ray).distance < 0);
    ray.direction[1] = 0;
    CHECK_EQUAL(rigsim_world_cast_ray(world, &ray, &hit, sizeof hit), RIGSIM_ERROR_ARGUMENT);
    ray.direction[1] = 1, ray.origin[0] = NAN;
    CHECK_EQUAL(rigsim_world_cast_ray(world, &ray, &hit, sizeof hit), RIGSIM_ERROR_ARGUMENT);
    rigsim_world_destroy(world);
}

static void a_hull_wraps_a_lattice(void) {
    rigsim_desc *desc = new_desc();
    for (int x = 0; x < 3; x++)
        for (int z = 0; z < 3; z++)
            add_node(desc, x, 0, z, 1);
    CHECK_EQUAL(rigsim_desc_add_convex_hull(desc), RIGSIM_ERROR_INPUT);
    CHECK_EQUAL(rigsim_desc_count(desc, RIGSIM_TABLE_TRIANGLES), 0);
    for (int x = 0; x < 3; x++)
        for (int i = 0; i < 3; i++)
            add_node(desc, x, 1, i, 1), add_node(desc, x, 2, i, 1);
    CHECK_OK(rigsim_desc_add_convex_hull(desc));
    CHECK(rigsim_desc_count(desc, RIGSIM_TABLE_TRIANGLES) <= 16);
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    place(world, desc, -1, -1, -1);
    uint64_t seed = 9;
    for (int i = 0; i < 200; i++) {
        double d[3];
        for (int k = 0; k < 3; k++)
            d[k] = random_between(&seed, -1, 1);
        const double *at = (rigsim_ray_hit[]) {
            cast(world, ray_from(XYZ(0, 0, 0), d))
            } -> position;
        CHECK_NEAR(fmax(fmax(fabs(at[0]), fabs(at[1])), fabs(at[2])), 1, 1e-5);
    }
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(rays_meet_each_shape), CASE(a_heightfield_and_its_mesh_agree),
          CASE(odd_rows_can_split_the_other_way), CASE(rays_meet_actors_unless_told_not_to),
          CASE(a_hull_wraps_a_lattice))
