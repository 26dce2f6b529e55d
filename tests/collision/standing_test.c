// Standing vehicles on uneven ground, and streaming that ground across a rollback.
#include "props.h"

static const double NOTHING = 2e-3; // m

static rigsim_spawn_options on_ground(double x, double y, double z) {
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.flags = RIGSIM_SPAWN_ON_GROUND;
    memcpy(options.position, XYZ(x, y, z), sizeof options.position);
    return options;
}

static rigsim_actor spawn_truck(rigsim_world *world, rigsim_spawn_options options) {
    rigsim_rig *rig = compile(load_desc(SAMPLE_TRUCK));
    rigsim_actor actor;
    CHECK_OK(rigsim_actor_spawn(world, rig, &options, &actor));
    rigsim_rig_release(rig);
    return actor;
}

// Of its lowest node over the ground beneath, which is looked for from 2 m above each.
static double clearance_of(const rigsim_world *world, rigsim_actor actor) {
    double least = INFINITY;
    rigsim_node_state node;
    for (uint32_t i = 0; !rigsim_actor_get_node(world, actor, i, &node, sizeof node); i++) {
        rigsim_ray ray;
        rigsim_ray_hit hit;
        rigsim_ray_init(&ray, sizeof ray);
        ray.flags = RIGSIM_RAY_NO_ACTORS;
        memcpy(ray.origin, XYZ(node.position[0], node.position[1] + 2, node.position[2]), sizeof ray.origin);
        if (!rigsim_world_cast_ray(world, &ray, &hit, sizeof hit))
            least = fmin(least, hit.distance - 2);
    }
    return least;
}

static void it_leans_with_a_slope_from_above_or_below(void) {
    const double slopes[] = {-30, -10, 0, 10, 30}, heights[] = {-50, 0, 500};
    for (int i = 0; i < 15; i++) {
        rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
        add_slope(world, slopes[i / 3], RIGSIM_SURFACE_CONCRETE);
        rigsim_actor truck = spawn_truck(world, on_ground(4, heights[i % 3], 9));
        rigsim_actor_state state = state_of(world, truck);
        CHECK_NEAR(clearance_of(world, truck), 0, NOTHING);
        CHECK_NEAR(2 * atan2(state.rotation[2], state.rotation[3]), slopes[i / 3] * DEGREES, 1e-3);
        CHECK_NEAR(hypot(state.origin[0] - 4, state.origin[2] - 9), 0, NOTHING);
        rigsim_world_destroy(world);
    }
}

static void it_stands_on_its_own_ground_however_far_its_origin_is(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    add_geometry(world, land(false, 64, 1, rolling_hills), 0, 20, 0);
    rigsim_desc *desc = load_desc(SAMPLE_TRUCK);
    rigsim_node node;
    for (uint32_t i = 0; !rigsim_desc_get(desc, RIGSIM_TABLE_NODES, i, &node, sizeof node); i++) {
        node.position[0] += 100;
        CHECK_OK(rigsim_desc_set(desc, RIGSIM_TABLE_NODES, i, &node, sizeof node));
    }
    rigsim_rig *rig = compile(desc);
    rigsim_spawn_options options = on_ground(-75, 100, 30);
    rigsim_actor offset;
    CHECK_OK(rigsim_actor_spawn(world, rig, &options, &offset));
    rigsim_actor usual = spawn_truck(world, on_ground(25, 100, 30));
    for (int axis = 0; axis < 3; axis++)
        CHECK_NEAR(state_of(world, offset).position[axis], state_of(world, usual).position[axis], NOTHING);
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
}

static void it_lands_softly_on_hills_of_either_kind(void) {
    for (int as_mesh = 0; as_mesh < 2; as_mesh++) {
        rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
        add_geometry(world, land(as_mesh, 64, 1, rolling_hills), 0, 20, 0);
        rigsim_spawn_options options = on_ground(25, 100, 30);
        options.rotation[1] = 0.5;
        rigsim_actor truck = spawn_truck(world, options);
        CHECK_NEAR(clearance_of(world, truck), 0, NOTHING);
        double height = state_of(world, truck).position[1];
        set_control(world, truck, RIGSIM_CONTROL_PARKING_BRAKE, 0, 1);
        run_for(world, 1);
        CHECK_NEAR(state_of(world, truck).position[1], height - 0.1, 0.1);
        CHECK_EQUAL(signal_of(world, truck, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 0);

        options = on_ground(40, 100, 20);
        CHECK_OK(rigsim_actor_teleport(world, truck, &options));
        CHECK_NEAR(clearance_of(world, truck), 0, NOTHING);
        options = on_ground(15, 100, 45);
        CHECK_OK(rigsim_actor_reset(world, truck, &options));
        CHECK_NEAR(clearance_of(world, truck), 0, NOTHING);
        rigsim_world_destroy(world);
    }
}

static void it_stands_on_a_bridge_or_under_it_and_else_where_it_is_put(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    add_box(world, XYZ(0, -1, 0), XYZ(50, 1, 50));
    add_box(world, XYZ(0, 6, 0), XYZ(50, 0.5, 50));
    CHECK_NEAR(state_of(world, spawn_truck(world, on_ground(0, 1, 0))).bounds_min[1], 0, NOTHING);
    CHECK_NEAR(state_of(world, spawn_truck(world, on_ground(0, 9, 0))).bounds_min[1], 6.5, NOTHING);
    CHECK_NEAR(state_of(world, spawn_truck(world, on_ground(90, 9, 0))).bounds_min[1], 9, NOTHING);
    rigsim_world_destroy(world);
}

// Two overlapping slabs, so that each tyre meets several colliders at once.
static void lay_ground(rigsim_world *world, bool reversed) {
    rigsim_collider old[3];
    uint32_t count;
    CHECK_OK(rigsim_world_list_colliders(world, old, 3, &count));
    for (uint32_t i = 0; i < count; i++)
        CHECK_OK(rigsim_collider_remove(world, old[i]));
    for (int i = 0; i < 2; i++) {
        rigsim_collider_options slab = shape_at(RIGSIM_SHAPE_BOX, (i != reversed) * 3, -1, 0);
        memcpy(slab.half_extents, XYZ(50, 1, 50), sizeof slab.half_extents);
        slab.surface = i != reversed ? RIGSIM_SURFACE_ICE : RIGSIM_SURFACE_GRAVEL;
        add_collider(world, slab);
    }
}

static void the_bits_do_not_depend_on_how_the_ground_was_streamed(void) {
    static char bytes[1 << 16];
    uint64_t size, hashes[2];
    rigsim_world *world = new_world(GRAVITY, 0);
    lay_ground(world, false);
    rigsim_spawn_options rolling = on_ground(0, 0, 0);
    rolling.velocity[2] = 3;
    spawn_truck(world, rolling);
    CHECK_OK(rigsim_world_step(world, 400));
    CHECK_OK(rigsim_world_save(world, bytes, sizeof bytes, &size));
    for (int reversed = 0; reversed < 2; reversed++) {
        lay_ground(world, reversed);
        CHECK_OK(rigsim_world_restore(world, bytes, size, NULL, 0, NULL));
        CHECK_OK(rigsim_world_step(world, 133)); // it ends within a tick
        hashes[reversed] = hash_of(world);
    }
    CHECK(hashes[0] == hashes[1]);
    rigsim_world_destroy(world);
}

static void a_rollback_does_not_count_an_impulse_twice(void) {
    static char bytes[1 << 16];
    uint64_t size;
    double impulse[3];
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider ground = add_collider(world, shape_at(RIGSIM_SHAPE_PLANE, 0, 0, 0));
    stand(world, block_desc(1, 1, 1, 400), 0, 0, 0);
    run_for(world, 1);
    CHECK_OK(rigsim_world_save(world, bytes, sizeof bytes, &size));
    run_for(world, 1);
    CHECK_OK(rigsim_world_restore(world, bytes, size, NULL, 0, NULL));
    run_for(world, 1);
    CHECK_OK(rigsim_collider_take_impulse(world, ground, impulse, NULL));
    CHECK_NEAR(impulse[1], -400 * GRAVITY, 40);
    rigsim_world_destroy(world);
}

static void events_and_hits_lead_back_to_the_hosts_objects(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider_options plane = shape_at(RIGSIM_SHAPE_PLANE, 0, 0, 0);
    plane.user = 7;
    rigsim_collider ground = add_collider(world, plane);
    rigsim_spawn_options falling = on_ground(0, 0, 0);
    falling.user = 11;
    falling.velocity[1] = -3;
    spawn_truck(world, falling);
    run_for(world, 0.1);

    rigsim_ray ray;
    rigsim_ray_hit hit;
    rigsim_ray_init(&ray, sizeof ray);
    memcpy(ray.origin, XYZ(50, 1, 0), sizeof ray.origin);
    CHECK_OK(rigsim_world_cast_ray(world, &ray, &hit, sizeof hit));
    CHECK_EQUAL(hit.user, 7);
    CHECK_OK(rigsim_collider_remove(world, ground));
    rigsim_event impact;
    CHECK(count_events(world, RIGSIM_EVENT_IMPACT, &impact) && impact.user == 11 && impact.other_user == 7);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(it_leans_with_a_slope_from_above_or_below), CASE(it_lands_softly_on_hills_of_either_kind),
          CASE(it_stands_on_its_own_ground_however_far_its_origin_is),
          CASE(it_stands_on_a_bridge_or_under_it_and_else_where_it_is_put),
          CASE(the_bits_do_not_depend_on_how_the_ground_was_streamed),
          CASE(a_rollback_does_not_count_an_impulse_twice),
          CASE(events_and_hits_lead_back_to_the_hosts_objects))
