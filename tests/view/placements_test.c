// Smooth positions, panels, frames and animations, against figures worked out by hand.
#include "studio.h"

static void positions_follow_the_clock_between_steps(void) {
    rigsim_desc *desc = new_desc();
    add_block(desc, 1, 1, 1, 80);
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    float before[8][3], after[8][3], drawn[8][3];
    run_for(world, 0.5);
    CHECK_OK(rigsim_actor_read_positions(world, actor, NULL, before, 0, 8));
    CHECK_OK(rigsim_world_advance(world, 0.0005));
    CHECK_OK(rigsim_actor_read_positions(world, actor, NULL, after, 0, 8));
    CHECK(before[0][1] - after[0][1] > 0.002f);
    for (int fifth = 0; fifth < 5; fifth++) {
        CHECK_OK(rigsim_actor_read_smooth_positions(world, actor, NULL, drawn, 0, 8));
        CHECK_NEAR(drawn[0][1], before[0][1] + (after[0][1] - before[0][1]) * (float)fifth / 5, 1e-6);
        CHECK_OK(rigsim_world_advance(world, 0.0001));
    }
    CHECK_EQUAL(rigsim_actor_read_smooth_positions(world, actor, NULL, drawn, 0, 7), RIGSIM_ERROR_CAPACITY);
    CHECK_EQUAL(rigsim_actor_read_smooth_positions(world, actor, NULL, drawn, 4, 8), RIGSIM_ERROR_ARGUMENT);
    rigsim_world_destroy(world);
}

static void panels_of_a_group_share_normals(void) {
    rigsim_desc *desc = new_frame();
    const uint32_t corners[3][3] = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}}; // facing +y, +z and +x
    for (uint32_t i = 0; i < 3; i++) {
        NEW_ROW(rigsim_panel, panel, RIGSIM_TABLE_PANELS);
        memcpy(panel.nodes, corners[i], sizeof panel.nodes);
        panel.group = i / 2, panel.texture[3] = 0.25f;
        ADD_ROW(desc, RIGSIM_TABLE_PANELS, panel);
    }
    studio at = open_studio(desc);
    rigsim_vertex vertices[9];
    const double mirror[12] = {-3, 0, 0, 10, 0, 3, 0, 0, 0, 0, 3, 0};
    CHECK_OK(rigsim_actor_read_panels(at.world, at.actor, mirror, vertices, 0, 9));
    CHECK_VECTOR(vertices[2].position, 4, 0, 0);
    CHECK_VECTOR(vertices[1].normal, 0, 1, 0);
    CHECK_VECTOR(vertices[0].normal, 0, sqrt(0.5), sqrt(0.5));
    CHECK_VECTOR(vertices[4].normal, 0, sqrt(0.5), sqrt(0.5));
    CHECK_VECTOR(vertices[6].normal, -1, 0, 0);
    CHECK_NEAR(vertices[4].texture[1], 0.25, 0);
    CHECK_EQUAL(rigsim_actor_read_panels(at.world, at.actor, NULL, vertices, 0, 8), RIGSIM_ERROR_CAPACITY);
    rigsim_world_destroy(at.world);
}

static void props_stand_in_their_frame(void) {
    rigsim_desc *desc = new_frame();
    NEW_ROW(rigsim_prop, prop, RIGSIM_TABLE_PROPS);
    ON_FRAME(prop);
    prop.offset[0] = prop.offset[1] = 0.5f, prop.offset[2] = 0.1f;
    ADD_ROW(desc, RIGSIM_TABLE_PROPS, prop);
    prop.rotation[0] = prop.rotation[1] = (float)(PI / 2);
    prop.role = RIGSIM_PROP_DASHBOARD, prop.wheel_offset[0] = 1, prop.wheel_tilt = (float)(-PI / 2);
    ADD_ROW(desc, RIGSIM_TABLE_PROPS, prop);
    prop.nodes[2] = 1;
    ADD_ROW(desc, RIGSIM_TABLE_PROPS, prop);
    studio at = open_studio(desc);
    rigsim_placement plain = placement_of(at, RIGSIM_PLACE_PROPS, 0),
                     turned = placement_of(at, RIGSIM_PLACE_PROPS, 1);
    CHECK_COLUMN(plain, 0, 1, 0, 0), CHECK_COLUMN(plain, 1, 0, 1, 0), CHECK_COLUMN(plain, 2, 0, 0, 1);
    CHECK_COLUMN(plain, 3, 1, 0.1, 0.5);
    CHECK_COLUMN(turned, 0, 0, 0, -1), CHECK_COLUMN(turned, 1, 1, 0, 0); // about x first, then y
    rigsim_placement wheel = placement_of(at, RIGSIM_PLACE_STEERING_WHEELS, 1);
    CHECK_COLUMN(wheel, 3, 1, 0.1, -0.5), CHECK_COLUMN(wheel, 1, 0, 1, 0);
    CHECK(plain.level == 1 && wheel.level == 1 &&
          placement_of(at, RIGSIM_PLACE_STEERING_WHEELS, 0).level == 0);
    CHECK_NEAR(placement_of(at, RIGSIM_PLACE_PROPS, 2).level, 0, 0);
    CHECK_EQUAL(rigsim_actor_read_placements(at.world, at.actor, 99, NULL, &plain, sizeof plain, 1),
                RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(
        rigsim_actor_read_placements(at.world, at.actor, RIGSIM_PLACE_PROPS, NULL, &plain, sizeof plain, 1),
        RIGSIM_ERROR_CAPACITY);
    rigsim_world_destroy(at.world);
}

static void wheels_and_cameras_of_a_truck(void) {
    rigsim_desc *desc = load_desc(source_path("examples/rigs/runabout.truck"));
    rigsim_wheel wheel;
    GET_ROW(desc, RIGSIM_TABLE_WHEELS, 0, wheel);
    uint32_t mark = rigsim_desc_indices(desc, &wheel.ring)[0];
    NEW_ROW(rigsim_camera, camera, RIGSIM_TABLE_CAMERAS);
    CHECK_OK(rigsim_desc_add_indices(desc, &mark, 1, &camera.nodes));
    camera.offset[0] = -2;
    uint32_t row = ADD_ROW(desc, RIGSIM_TABLE_CAMERAS, camera);
    studio at = open_studio(desc);
    rigsim_node_state a = node_of(at.world, at.actor, wheel.axle_a),
                      b = node_of(at.world, at.actor, wheel.axle_b);
    rigsim_node_state tread = node_of(at.world, at.actor, mark);
    rigsim_placement placed = placement_of(at, RIGSIM_PLACE_WHEELS, 0),
                     seat = placement_of(at, RIGSIM_PLACE_CAMERAS, row);
    CHECK_COLUMN(placed, 3, a.position[0], a.position[1], (a.position[2] + b.position[2]) / 2);
    CHECK_COLUMN(placed, 1, (tread.position[0] - a.position[0]) / (double)wheel.radius,
                 (tread.position[1] - a.position[1]) / (double)wheel.radius, 0);
    CHECK_COLUMN(seat, 3, tread.position[0] - 2, tread.position[1], tread.position[2]);
    CHECK_COLUMN(seat, 1, 0, 1, 0), CHECK_COLUMN(seat, 2, 1, 0, 0);
    rigsim_world_destroy(at.world);
}

// A prop that the brake slides along y, by 2 m or at 2 m/s, between 0 and 1 if it is continuous.
static studio animated(uint32_t flags, float travel_time) {
    rigsim_desc *desc = new_frame();
    NEW_ROW(rigsim_prop, prop, RIGSIM_TABLE_PROPS);
    ON_FRAME(prop);
    ADD_ROW(desc, RIGSIM_TABLE_PROPS, prop);
    NEW_ROW(rigsim_term, term, RIGSIM_TABLE_PROP_TERMS);
    term.key = RIGSIM_CONTROL_BRAKE;
    uint32_t index = ADD_ROW(desc, RIGSIM_TABLE_PROP_TERMS, term);
    NEW_ROW(rigsim_prop_animation, animation, RIGSIM_TABLE_PROP_ANIMATIONS);
    animation.channel = 5, animation.gain = 2, animation.max = 1;
    animation.flags = flags, animation.travel_time = travel_time;
    CHECK_OK(rigsim_desc_add_indices(desc, &index, 1, &animation.terms));
    CHECK_OK(rigsim_desc_add_text(desc, "door", &animation.input));
    CHECK_OK(rigsim_desc_add_text(desc, "custom_light3", &animation.gauge));
    ADD_ROW(desc, RIGSIM_TABLE_PROP_ANIMATIONS, animation);
    studio at = open_studio(desc);
    run_for(at.world, 0.01);
    return at;
}

static double height_after(studio at, uint32_t key, uint32_t index, double value, double seconds) {
    hold(at, key, index, value, seconds);
    return placement_of(at, RIGSIM_PLACE_PROPS, 0).matrix[7];
}

static void animations_add_their_sources(void) {
    studio at = animated(0, 0);
    CHECK_NEAR(height_after(at, RIGSIM_CONTROL_BRAKE, 0, 0.75, 0.01), 1.5, 1e-6);
    CHECK_NEAR(height_after(at, RIGSIM_CONTROL_PROP_INPUT, 0, 1, 0.01), 3.5, 1e-6);
    CHECK_NEAR(height_after(at, RIGSIM_CONTROL_LIGHT_SWITCH, 3, 1, 0.01), 5.5, 1e-6);
    rigsim_world_destroy(at.world);
}

static void levers_travel_and_buttons_latch(void) {
    studio at = animated(RIGSIM_ANIMATION_TOGGLES, 0.4f);
    CHECK_NEAR(height_after(at, RIGSIM_CONTROL_PROP_INPUT, 0, 1, 0.1), 0.5, 1e-5);
    CHECK_NEAR(height_after(at, RIGSIM_CONTROL_PROP_INPUT, 0, 0, 0.5), 2, 1e-5);
    CHECK_NEAR(height_after(at, RIGSIM_CONTROL_PROP_INPUT, 0, 1, 0.3), 0.5, 1e-5);
    rigsim_world_destroy(at.world);
}

static void continuous_animations_wrap_stop_or_bounce(void) {
    const uint32_t flags[] = {0, RIGSIM_ANIMATION_STOPS, RIGSIM_ANIMATION_STOPS | RIGSIM_ANIMATION_BOUNCES};
    const double expected[] = {0.4, 1, 0.6}, tolerance[] = {1e-4, 0, 0.021}; // a bounce may lose a tick
    for (int i = 0; i < 3; i++) {
        studio at = animated(RIGSIM_ANIMATION_CONTINUOUS | flags[i], 0);
        CHECK_NEAR(height_after(at, RIGSIM_CONTROL_BRAKE, 0, 1, 0.7), expected[i], tolerance[i]);
        CHECK_OK(rigsim_actor_reset(at.world, at.actor, NULL));
        CHECK_COLUMN(placement_of(at, RIGSIM_PLACE_PROPS, 0), 3, 0, 0, 0);
        rigsim_world_destroy(at.world);
    }
}

static void the_body_is_placed_between_steps_and_in_the_hosts_axes(void) {
    // Left-handed, with z up, in centimetres.
    static const double TO_HOST[12] = {-100, 0, 0, 5, 0, 0, -100, 6, 0, 100, 0, 7}, FLAT[12] = {1};
    rigsim_desc *desc = new_desc();
    add_block(desc, 2, 1, 1, 400);
    rigsim_rig *rig = compile(desc);
    rigsim_spawn_options thrown;
    rigsim_spawn_options_init(&thrown, sizeof thrown);
    thrown.rotation[0] = 0.3, thrown.velocity[0] = 40, thrown.angular_velocity[1] = 1;
    studio at = {new_world(0, RIGSIM_WORLD_NO_GROUND), 0};
    CHECK_OK(rigsim_actor_spawn(at.world, rig, &thrown, &at.actor));
    CHECK_OK(rigsim_world_advance(at.world, 0.0101));
    CHECK(rigsim_rig_placement_count(rig, RIGSIM_PLACE_BODY) == 1 && !rigsim_rig_placement_count(rig, 99));

    const uint32_t kind = RIGSIM_PLACE_BODY | RIGSIM_PLACE_HOST_AXES;
    rigsim_placement body;
    float drawn[8][3];
    CHECK_OK(rigsim_actor_read_placements(at.world, at.actor, kind, TO_HOST, &body, sizeof body, 1));
    CHECK_OK(rigsim_actor_read_smooth_positions(at.world, at.actor, TO_HOST, drawn, 0, 8));
    for (uint32_t i = 0; i < 8; i++) {
        rigsim_node node;
        GET_ROW(rigsim_rig_desc(rig), RIGSIM_TABLE_NODES, i, node);
        const float vertex[3] = {-100 * node.position[0], -100 * node.position[2], 100 * node.position[1]};
        for (size_t axis = 0; axis < 3; axis++) {
            const float *row = body.matrix + 4 * axis;
            CHECK_NEAR(row[0] * vertex[0] + row[1] * vertex[1] + row[2] * vertex[2] + row[3], drawn[i][axis],
                       0.01);
        }
    }
    CHECK_EQUAL(rigsim_actor_read_placements(at.world, at.actor, kind, FLAT, &body, sizeof body, 1),
                RIGSIM_ERROR_ARGUMENT);
    rigsim_rig_release(rig);
    rigsim_world_destroy(at.world);
}

TEST_MAIN(CASE(the_body_is_placed_between_steps_and_in_the_hosts_axes),
          CASE(positions_follow_the_clock_between_steps), CASE(panels_of_a_group_share_normals),
          CASE(props_stand_in_their_frame), CASE(wheels_and_cameras_of_a_truck),
          CASE(animations_add_their_sources), CASE(levers_travel_and_buttons_latch),
          CASE(continuous_animations_wrap_stop_or_bounce))
