// The host's colliders: their shapes, motion, filters, impulses and handles.
#include "props.h"

#include <stdlib.h>

static const float SHEET[][3] = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}};
static const uint32_t HALVES[][3] = {{0, 1, 2}, {0, 2, 3}};

static rigsim_world *empty_world(double gravity) {
    return new_world(gravity, RIGSIM_WORLD_NO_GROUND);
}

// Each is at most 2 cm thick, with its top at y = 0 over the origin.
static void add_thin_thing(rigsim_world *world, int kind) {
    rigsim_collider_options round =
        shape_at(kind == 1 ? RIGSIM_SHAPE_SPHERE : RIGSIM_SHAPE_CAPSULE, 0, -0.01, 0);
    round.radius = 0.01;
    round.rotation[0] = round.rotation[3] = kind == 2 ? 1 : 0;
    round.rotation[3] = 1;
    if (kind == 0)
        add_box(world, XYZ(0, -0.005, 0), XYZ(1, 0.005, 1));
    else if (kind == 3)
        add_geometry(world, mesh_of(SHEET, 4, HALVES, 2), 0, 0, 0);
    else
        add_collider(world, round);
}

static void fast_nodes_do_not_pass_thin_things(void) {
    for (int kind = 0; kind < 4; kind++)
        for (int trial = 0; trial < 20; trial++) {
            rigsim_world *world = empty_world(0);
            add_thin_thing(world, kind);
            double speed = trial % 2 ? 100 : 1000;
            rigsim_actor node = launch(world, lone_node(5), XYZ(0, 3 + 0.023 * trial, 0), XYZ(0, -speed, 0));
            run_for(world, 0.1);
            CHECK_THAT(node_of(world, node, 0).position[1] > -0.003, "through shape %d at %g m/s", kind,
                       speed);
            CHECK_NEAR(speed_of(world, node), 0, 1.01);
            rigsim_world_destroy(world);
        }
}

static void a_node_rests_on_each_shape(void) {
    for (int kind = 0; kind < 4; kind++) {
        rigsim_world *world = empty_world(GRAVITY);
        add_thin_thing(world, kind);
        rigsim_actor node = place(world, lone_node(5), 0, 0.5, 0);
        run_for(world, 2);
        CHECK_NEAR(distance_between(node_of(world, node, 0).position, XYZ(0, 0, 0)), 0, 0.001);
        rigsim_world_destroy(world);
    }
}

static void the_seam_of_two_boxes_trips_nothing(void) {
    double speeds[2];
    for (int seams = 0; seams < 2; seams++) {
        rigsim_world *world = empty_world(GRAVITY);
        for (int i = 0; i < (seams ? 60 : 1); i++)
            add_box(world, XYZ(i, -0.5, 0), XYZ(seams ? 0.5 : 100, 0.5, 5));
        rigsim_actor block = launch(world, block_desc(2, 0.2, 2, 400), XYZ(2, 0, 0), XYZ(20, 0, 0));
        run_for(world, 1);
        speeds[seams] = speed_of(world, block);
        rigsim_world_destroy(world);
    }
    CHECK(speeds[0] > 5);
    CHECK_NEAR(speeds[1], speeds[0], 0.1);
}

static void a_mesh_holds_in_a_crease_and_lets_go_past_a_corner(void) {
    const float valley[][3] = {{-1, 2, -1}, {-1, 2, 1}, {0, 0, 1}, {0, 0, -1},
                               {1, 2, 1},   {1, 2, -1}, {1, 0, 1}, {1, 0, -1}};
    const uint32_t sides[][3] = {{0, 1, 2}, {0, 2, 3}, {3, 2, 4}, {3, 4, 5}, {5, 4, 6}, {5, 6, 7}};
    rigsim_world *world = empty_world(GRAVITY);
    add_geometry(world, mesh_of(valley, 8, sides, 6), 0, 0, 0);
    rigsim_actor inside = place(world, lone_node(5), 0, 3, 0),
                 beside = place(world, lone_node(5), 1.03, 2.1, 0);
    run_for(world, 3);
    CHECK_NEAR(node_of(world, inside, 0).position[1], 0, 0.005);
    CHECK_NEAR(node_of(world, beside, 0).velocity[1], -3 * GRAVITY, 0.02);
    rigsim_world_destroy(world);
}

static void each_cell_has_its_surface(void) {
    rigsim_world *world = empty_world(GRAVITY);
    rigsim_heightfield_data data;
    rigsim_geometry *field;
    rigsim_heightfield_data_init(&data, sizeof data);
    data.columns = 2, data.rows = 3, data.spacing[0] = 100;
    data.heights = (float[]){0, -50, 0, -50, 0, -50};
    data.surfaces = (uint8_t[]){RIGSIM_SURFACE_ICE, 200};
    CHECK_OK(rigsim_geometry_create_heightfield(&data, NULL, &field));
    add_geometry(world, field, 0, 0, 0);
    // One rig, so that both surfaces share a batch.
    rigsim_desc *desc = new_desc();
    add_node(desc, 2, -1, 0.5, 10);
    add_node(desc, 2, -1, 1.5, 10);
    add_node(desc, 2, -1, 2.5, 10);
    rigsim_actor nodes = place(world, desc, 0, 0, 0);
    run_for(world, 2);
    CHECK(node_of(world, nodes, 0).position[0] > 5);
    CHECK_NEAR(node_of(world, nodes, 0).position[1], -0.5 * node_of(world, nodes, 0).position[0], 0.002);
    CHECK(node_of(world, nodes, 1).position[0] < 2.2);
    CHECK_NEAR(node_of(world, nodes, 2).velocity[1], -2 * GRAVITY, 0.02);
    rigsim_world_destroy(world);
}

static void a_collider_is_told_the_weight_and_its_moment(void) {
    for (int is_plane = 0; is_plane < 2; is_plane++) {
        rigsim_world *world = empty_world(GRAVITY);
        rigsim_collider under =
            is_plane ? add_slope(world, 0, 0) : add_box(world, XYZ(0, -1, 0), XYZ(9, 1, 9));
        place(world, block_desc(1, 1, 1, 400), 3, 0, -2);
        double impulse[3], moment[3], weight = 400 * GRAVITY;
        run_for(world, 2);
        CHECK_OK(rigsim_collider_take_impulse(world, under, NULL, NULL));
        run_for(world, 1);
        CHECK_OK(rigsim_collider_take_impulse(world, under, impulse, moment));
        CHECK_NEAR(distance_between(impulse, XYZ(0, -weight, 0)), 0, 0.005 * weight);
        CHECK_NEAR(distance_between(moment, XYZ(-2 * weight, 0, -3 * weight)), 0, 0.02 * weight);
        rigsim_world_destroy(world);
    }
}

static void a_moving_box_pushes_and_pays_for_it(void) {
    rigsim_world *world = empty_world(0);
    rigsim_actor block = place(world, block_desc(1, 1, 1, 400), 0, 0, 0);
    run_for(world, 11);
    CHECK(state_of(world, block).flags & RIGSIM_ACTOR_ASLEEP);
    rigsim_collider_options ram = shape_at(RIGSIM_SHAPE_BOX, -10, 0, 0);
    ram.half_extents[1] = ram.half_extents[2] = 3, ram.velocity[0] = 5;
    rigsim_collider handle = add_collider(world, ram);
    run_for(world, 3);
    double impulse[3];
    CHECK_OK(rigsim_collider_take_impulse(world, handle, impulse, NULL));
    CHECK_OK(rigsim_collider_get(world, handle, &ram, sizeof ram));
    CHECK_NEAR(ram.position[0], 5, 1e-9);
    CHECK(state_of(world, block).velocity[0] >= 5);
    CHECK_NEAR(impulse[0], -400 * state_of(world, block).velocity[0], 1);
    rigsim_world_destroy(world);
}

static void belts_and_turntables_carry_a_block(void) {
    rigsim_world *world = empty_world(GRAVITY);
    rigsim_collider_options belt = shape_at(RIGSIM_SHAPE_BOX, 0, -0.5, 50),
                            table = shape_at(RIGSIM_SHAPE_BOX, 0, -0.5, 0);
    belt.half_extents[0] = belt.half_extents[2] = table.half_extents[0] = table.half_extents[2] = 20;
    belt.flags = RIGSIM_COLLIDER_CONVEYOR, belt.velocity[0] = 2;
    table.angular_velocity[1] = 18 * DEGREES;
    rigsim_collider handles[] = {add_collider(world, belt), add_collider(world, table)};
    rigsim_actor carried = place(world, block_desc(1, 0.2, 1, 400), 0, 0, 50);
    rigsim_actor turned = place(world, block_desc(1, 0.2, 1, 400), 2, 0, 0);
    run_for(world, 5);
    CHECK_NEAR(state_of(world, carried).velocity[0], 2, 0.01);
    CHECK_NEAR(distance_between(state_of(world, turned).position, XYZ(0, 0.1, -2)), 0, 0.3);
    CHECK_OK(rigsim_collider_get(world, handles[0], &belt, sizeof belt));
    CHECK_OK(rigsim_collider_get(world, handles[1], &table, sizeof table));
    CHECK_NEAR(belt.position[0], 0, 0);
    CHECK_NEAR(table.rotation[1], sqrt(0.5), 1e-9);
    rigsim_world_destroy(world);
}

static void edits_wake_only_what_is_near(void) {
    rigsim_world *world = empty_world(GRAVITY);
    rigsim_collider shelf = add_box(world, XYZ(0, -1, 0), XYZ(2, 1, 2)),
                    far = add_box(world, XYZ(50, 0, 0), XYZ(1, 1, 1));
    rigsim_actor block = place(world, block_desc(1, 1, 1, 400), 0, 0, 0);
    run_for(world, 11);
    CHECK_OK(rigsim_collider_move(world, far, XYZ(60, 0, 0), NULL, NULL, NULL));
    CHECK_OK(rigsim_collider_move(world, shelf, XYZ(0, -1, 0), NULL, XYZ(0, 0, 0), NULL));
    CHECK(state_of(world, block).flags & RIGSIM_ACTOR_ASLEEP);
    CHECK_OK(rigsim_collider_move(world, shelf, XYZ(0, -2, 0), NULL, NULL, NULL));
    run_for(world, 14);
    CHECK_NEAR(state_of(world, block).bounds_min[1], -1, 0.002);
    CHECK(state_of(world, block).flags & RIGSIM_ACTOR_ASLEEP);
    CHECK_OK(rigsim_collider_remove(world, shelf));
    run_for(world, 1);
    CHECK(state_of(world, block).bounds_min[1] < -5);
    rigsim_world_destroy(world);
}

static void layers_choose_what_meets(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_collider_options shelf = shape_at(RIGSIM_SHAPE_BOX, 0, 1.5, 0);
    shelf.layers = 2, shelf.ignored_layers = 4;
    add_collider(world, shelf);
    rigsim_actor nodes[4];
    for (int i = 0; i < 4; i++)
        nodes[i] = place(world, lone_node(5), 0, 2.5, 0);
    set_control(world, nodes[1], RIGSIM_CONTROL_IGNORED_LAYERS, 0, 2);
    set_control(world, nodes[2], RIGSIM_CONTROL_COLLISION_LAYERS, 0, 4);
    set_control(world, nodes[3], RIGSIM_CONTROL_IGNORED_LAYERS, 0, RIGSIM_ALL_LAYERS);
    run_for(world, 3);
    CHECK_NEAR(node_of(world, nodes[0], 0).position[1], 2, 0.001);
    CHECK_NEAR(node_of(world, nodes[1], 0).position[1], 0, 0.001);
    CHECK_NEAR(node_of(world, nodes[2], 0).position[1], 0, 0.001);
    CHECK(node_of(world, nodes[3], 0).position[1] < -10);
    rigsim_world_destroy(world);
}

static void repair_lifts_an_actor_out_of_each_ground(void) {
    for (int kind = 0; kind < 3; kind++) {
        rigsim_world *world = empty_world(GRAVITY);
        if (kind == 2)
            add_box(world, XYZ(0, -1, 0), XYZ(9, 1.6, 9));
        else
            add_geometry(world, land(kind, 40, 0.5, rolling_hills), -11, 0, 0);
        rigsim_actor block = place(world, block_desc(0.2, 2, 0.2, 400), 0, -0.5, 0.2);
        CHECK_OK(rigsim_actor_repair(world, block));
        CHECK_NEAR(state_of(world, block).bounds_min[1], 0.58, 0.06);
        rigsim_world_destroy(world);
    }
}

static void handles_go_stale_and_are_listed(void) {
    rigsim_world *world = new_world(0, 0);
    rigsim_collider first = add_box(world, XYZ(0, 0, 0), XYZ(1, 1, 1)), listed[3];
    CHECK_OK(rigsim_collider_remove(world, first));
    rigsim_collider_options options = shape_at(RIGSIM_SHAPE_SPHERE, 0, 0, 0);
    options.user = 77;
    rigsim_collider second = add_collider(world, options);
    rigsim_actor actor = place(world, lone_node(1), 0, 9, 0);
    const rigsim_collider stale[] = {first, 0, actor, ~(uint64_t)0};
    for (int i = 0; i < 4; i++) {
        CHECK_EQUAL(rigsim_collider_remove(world, stale[i]), RIGSIM_ERROR_STALE_HANDLE);
        CHECK_EQUAL(rigsim_collider_set(world, stale[i], &options), RIGSIM_ERROR_STALE_HANDLE);
        CHECK_EQUAL(rigsim_collider_take_impulse(world, stale[i], NULL, NULL), RIGSIM_ERROR_STALE_HANDLE);
    }
    uint32_t count;
    CHECK_OK(rigsim_world_list_colliders(world, listed, 3, &count));
    CHECK(count == 2 && listed[1] == second);
    options.user = 0;
    CHECK_OK(rigsim_collider_get(world, second, &options, sizeof options));
    CHECK_EQUAL(options.user, 77);
    rigsim_world_destroy(world);
}

static void bad_colliders_are_refused(void) {
    rigsim_world *world = new_world(0, 0);
    rigsim_collider good = add_box(world, XYZ(1, 2, 3), XYZ(1, 1, 1));
    rigsim_collider_options bad[8], kept;
    for (int i = 0; i < 8; i++)
        bad[i] = shape_at(RIGSIM_SHAPE_BOX, 0, 0, 0);
    bad[0].position[1] = NAN, bad[1].rotation[3] = 0, bad[2].velocity[0] = INFINITY,
    bad[3].half_extents[2] = 0;
    bad[4].shape = RIGSIM_SHAPE_GEOMETRY, bad[5].shape = 99, bad[6].surface = 99, bad[7].layers = 1 << 16;
    for (int i = 0; i < 8; i++) {
        CHECK_EQUAL(rigsim_collider_add(world, &bad[i], NULL), RIGSIM_ERROR_ARGUMENT);
        CHECK_EQUAL(rigsim_collider_set(world, good, &bad[i]), RIGSIM_ERROR_ARGUMENT);
    }
    CHECK_OK(rigsim_collider_get(world, good, &kept, sizeof kept));
    CHECK_NEAR(distance_between(kept.position, XYZ(1, 2, 3)), 0, 0);
    rigsim_world_destroy(world);
}

static void bad_geometry_is_refused_or_left_out(void) {
    rigsim_geometry *geometry = NULL;
    rigsim_heightfield_data field;
    rigsim_heightfield_data_init(&field, sizeof field);
    field.columns = field.rows = 2, field.heights = (float[]){0, 0, NAN, 0};
    CHECK_EQUAL(rigsim_geometry_create_heightfield(&field, NULL, &geometry), RIGSIM_ERROR_ARGUMENT);
    field.rows = RIGSIM_MAX_HEIGHTFIELD_SIDE + 1;
    CHECK_EQUAL(rigsim_geometry_create_heightfield(&field, NULL, &geometry), RIGSIM_ERROR_LIMIT);
    rigsim_mesh_data mesh;
    rigsim_mesh_data_init(&mesh, sizeof mesh);
    mesh.vertices = SHEET, mesh.vertex_count = 3, mesh.indices = *HALVES, mesh.triangle_count = 2;
    CHECK_EQUAL(rigsim_geometry_create_mesh(&mesh, NULL, &geometry), RIGSIM_ERROR_ARGUMENT);
    mesh.vertices = (float[9]){INFINITY}, mesh.triangle_count = 1;
    CHECK_EQUAL(rigsim_geometry_create_mesh(&mesh, NULL, &geometry), RIGSIM_ERROR_ARGUMENT);
    CHECK(!geometry);

    const uint32_t collapsed[][3] = {{0, 0, 0}, {0, 2, 2}};
    rigsim_world *world = empty_world(GRAVITY);
    add_geometry(world, mesh_of(SHEET, 4, collapsed, 2), 0, 0, 0);
    rigsim_actor node = place(world, lone_node(5), 0, 0.1, 0);
    run_for(world, 1);
    CHECK_NEAR(node_of(world, node, 0).velocity[1], -GRAVITY, 0.01);
    rigsim_world_destroy(world);
}

// An allocator that fails after so many blocks, and counts those still out.
typedef struct ration {
    int left, out;
} ration;

static void *take(void *user, uint64_t size, uint32_t alignment) {
    ration *blocks = user;
    if (blocks->left-- <= 0)
        return NULL;
    blocks->out++;
    return aligned_alloc(alignment, (size_t)(size + alignment - 1) / alignment * alignment);
}

static void give_back(void *user, void *block, uint64_t size) {
    (void)size;
    ((ration *)user)->out--;
    free(block);
}

static rigsim_status furnish(const rigsim_allocator *allocator) {
    static const float heights[64 * 64];
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.allocator = *allocator;
    rigsim_mesh_data mesh = {sizeof mesh, 4, 2, .vertices = SHEET, .indices = *HALVES};
    rigsim_heightfield_data field = {sizeof field, 0, 64, 64, {1, 1}, .heights = heights};
    rigsim_world *world = NULL;
    rigsim_geometry *shapes[2] = {NULL, NULL};
    rigsim_status status = rigsim_world_create(&options, &world);
    status = status ? status : rigsim_surface_set(world, "new", NULL, NULL);
    status = status ? status : rigsim_geometry_create_mesh(&mesh, allocator, &shapes[0]);
    status = status ? status : rigsim_geometry_create_heightfield(&field, allocator, &shapes[1]);
    for (int i = 0; i < 20 && !status; i++) {
        rigsim_collider_options collider = shape_at(RIGSIM_SHAPE_GEOMETRY, i, 0, 0);
        collider.geometry = shapes[i % 2];
        status = rigsim_collider_add(world, &collider, NULL);
        CHECK_OK(rigsim_world_step(world, 1));
    }
    rigsim_geometry_release(shapes[0]);
    rigsim_world_destroy(world);
    rigsim_geometry_release(shapes[1]);
    return status;
}

static void running_out_of_memory_leaks_nothing(void) {
    rigsim_status status = RIGSIM_ERROR_MEMORY;
    for (int allowed = 0; status != RIGSIM_OK; allowed++) {
        ration blocks = {allowed, 0};
        status = furnish(&(rigsim_allocator){take, give_back, &blocks});
        CHECK(status == RIGSIM_OK || status == RIGSIM_ERROR_MEMORY);
        CHECK_EQUAL(blocks.out, 0);
    }
}

// Its step is too long for a float, so it reaches every box of the index, and the holes between them.
static void a_node_that_blows_up_meets_no_removed_collider(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider boxes[32];
    for (int i = 0; i < 32; i++)
        boxes[i] = add_box(world, XYZ(3 * i, -5, 0), XYZ(1, 1, 1));
    CHECK_OK(rigsim_world_step(world, 1));
    CHECK_OK(rigsim_collider_remove(world, boxes[7]));
    rigsim_desc *desc = lone_node(1);
    add_beam(desc, 0, add_fixed_node(desc, 1, 0, 0), 1e28, 0);
    rigsim_actor actor = launch(world, desc, XYZ(0, 0, 0), XYZ(0, 0, 0));
    CHECK_OK(rigsim_actor_apply_impulse(world, actor, 0, XYZ(10, 0, 0)));
    CHECK_OK(rigsim_world_step(world, 5));
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_BLOW_UP, NULL), 1);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(fast_nodes_do_not_pass_thin_things), CASE(a_node_rests_on_each_shape),
          CASE(the_seam_of_two_boxes_trips_nothing), CASE(a_mesh_holds_in_a_crease_and_lets_go_past_a_corner),
          CASE(each_cell_has_its_surface), CASE(a_collider_is_told_the_weight_and_its_moment),
          CASE(a_moving_box_pushes_and_pays_for_it), CASE(belts_and_turntables_carry_a_block),
          CASE(edits_wake_only_what_is_near), CASE(layers_choose_what_meets),
          CASE(repair_lifts_an_actor_out_of_each_ground), CASE(handles_go_stale_and_are_listed),
          CASE(bad_colliders_are_refused), CASE(bad_geometry_is_refused_or_left_out),
          CASE(running_out_of_memory_leaks_nothing), CASE(a_node_that_blows_up_meets_no_removed_collider))
