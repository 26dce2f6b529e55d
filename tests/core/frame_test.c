// The body's frame, however a description names its nodes.
#include "scenes.h"

#include <math.h>

#define PI 3.14159265358979323846

// Of a block's nodes: bit 0 is set at the back, bit 1 at the top and bit 2 on the left.
static const struct {
    uint32_t centre, back, left;
    float heading_offset;
} FRAMES[] = {
    {0, 1, 4, 0},                               // as it should be
    {4, 5, 0, 0},                               // mirrored
    {RIGSIM_NONE, RIGSIM_NONE, RIGSIM_NONE, 0}, // left open
    {7, RIGSIM_NONE, RIGSIM_NONE, 0},           // with no node behind the centre, or left of it
    {4, RIGSIM_NONE, 0, 0},                     // mirrored, and half open
    {0, 0, 0, 0},                               // at one point
    {0, 3, 0, 0},                               // on one line, which rises
    {0, 7, 0, 0.46364761f},                     // a truck file without cameras
    {0, 7, 4, 0.46364761f},                     // one whose back node has been replaced
};

static rigsim_rig *framed_block(size_t frame) {
    rigsim_desc *desc = new_desc();
    add_block(desc, 4, 1, 2, 800);
    rigsim_vehicle vehicle;
    GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    vehicle.centre_node = FRAMES[frame].centre, vehicle.back_node = FRAMES[frame].back;
    vehicle.left_node = FRAMES[frame].left, vehicle.heading_offset = FRAMES[frame].heading_offset;
    SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    NEW_ROW(rigsim_camera, camera, RIGSIM_TABLE_CAMERAS);
    ADD_ROW(desc, RIGSIM_TABLE_CAMERAS, camera);
    return compile(desc);
}

// Turned about one of the world's axes, and moving.
static rigsim_actor spawn_turned(rigsim_world *world, rigsim_rig *rig, int axis, double angle) {
    rigsim_spawn_options options;
    rigsim_actor actor;
    rigsim_spawn_options_init(&options, sizeof options);
    options.rotation[axis] = sin(angle / 2), options.rotation[3] = cos(angle / 2);
    options.velocity[0] = -3;
    options.angular_velocity[1] = 0.5;
    CHECK_OK(rigsim_actor_spawn(world, rig, &options, &actor));
    return actor;
}

static void check_axes(const rigsim_world *world, rigsim_actor actor, uint32_t key, double forward, double up,
                       double right, double tolerance) {
    const double wanted[] = {forward, up, right};
    for (uint32_t axis = 0; axis < 3; axis++)
        CHECK_NEAR(signal_of(world, actor, key, axis), wanted[axis], tolerance);
}

static void every_naming_gives_the_same_signals(void) {
    const double angle = 0.3, c = cos(angle), s = sin(angle);
    for (size_t frame = 0; frame < sizeof FRAMES / sizeof *FRAMES; frame++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_rig *rig = framed_block(frame);
        rigsim_actor rolled = spawn_turned(world, rig, 0, angle), yawed = spawn_turned(world, rig, 1, angle);
        rigsim_actor pitched = spawn_turned(world, rig, 2, -angle);
        CHECK_NEAR(signal_of(world, rolled, RIGSIM_SIGNAL_ROLL, 0), angle, 1e-5);
        CHECK_NEAR(signal_of(world, rolled, RIGSIM_SIGNAL_PITCH, 0), 0, 1e-5);
        CHECK_NEAR(signal_of(world, rolled, RIGSIM_SIGNAL_HEADING, 0), -PI / 2, 1e-5);
        check_axes(world, rolled, RIGSIM_SIGNAL_SPECIFIC_FORCE, 0, c * GRAVITY, s * GRAVITY, 1e-4);
        check_axes(world, rolled, RIGSIM_SIGNAL_ANGULAR_VELOCITY, 0, c / 2, s / 2, 1e-4);
        CHECK_NEAR(signal_of(world, yawed, RIGSIM_SIGNAL_HEADING, 0), -PI / 2 - angle, 1e-5);
        CHECK_NEAR(signal_of(world, yawed, RIGSIM_SIGNAL_FORWARD_SPEED, 0), 3 * c, 1e-4);
        CHECK_NEAR(signal_of(world, pitched, RIGSIM_SIGNAL_PITCH, 0), angle, 1e-5);
        check_axes(world, pitched, RIGSIM_SIGNAL_SPECIFIC_FORCE, s * GRAVITY, c * GRAVITY, 0, 1e-4);

        // A camera has y up and z to the back.
        rigsim_placement camera;
        CHECK_OK(rigsim_actor_read_placements(world, rolled, RIGSIM_PLACE_CAMERAS, NULL, &camera,
                                              sizeof camera, 1));
        CHECK_NEAR(camera.matrix[5], c, 1e-5);
        CHECK_NEAR(camera.matrix[9], s, 1e-5);
        CHECK_NEAR(camera.matrix[2], 1, 1e-5);
        rigsim_rig_release(rig);
        rigsim_world_destroy(world);
    }
}

// By about 7 degrees, as real files have them.
static void nodes_that_are_a_little_askew_give_a_square_and_level_frame(void) {
    const double backs[][2] = {{0.25, 0}, {0, 0.25}, {0, 0}, {0.2, -0.2}},
                 lefts[][2] = {{0, 0}, {0, 0}, {0.1, 0.1}, {0, -0.1}};
    for (int i = 0; i < 8; i++) {
        rigsim_desc *desc = new_desc();
        rigsim_vehicle vehicle;
        GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
        vehicle.centre_node = add_node(desc, 0, 0, 0, 1);
        vehicle.back_node = add_node(desc, 2, backs[i / 2][0], backs[i / 2][1], 1);
        vehicle.left_node = add_node(desc, lefts[i / 2][0], lefts[i / 2][1], i % 2 ? -1 : 1, 1);
        SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_actor actor = place(world, desc, 0, 0, 0);
        check_axes(world, actor, RIGSIM_SIGNAL_SPECIFIC_FORCE, 0, GRAVITY, 0, 1e-4);
        CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_HEADING, 0), -PI / 2, 1e-5);
        rigsim_world_destroy(world);
    }
}

static void too_few_nodes_are_taken_to_be_level(void) {
    for (int axis = -1; axis < 3; axis++) {
        rigsim_desc *desc = new_desc();
        add_node(desc, 0, 0, 0, 1);
        if (axis >= 0)
            add_node(desc, axis == 0, axis == 1, axis == 2, 1);
        rigsim_world *world = new_world(GRAVITY, 0);
        check_axes(world, place(world, desc, 0, 0, 0), RIGSIM_SIGNAL_SPECIFIC_FORCE, 0, GRAVITY, 0, 1e-4);
        rigsim_world_destroy(world);
    }
}

static void check_upright(const char *path) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = stand(world, load_desc(path), 0, 0, 0);
    check_axes(world, actor, RIGSIM_SIGNAL_SPECIFIC_FORCE, 0, GRAVITY, 0, 1e-3);
    double bank = 0;
    rigsim_actor_get(world, actor, RIGSIM_SIGNAL_BANK, 0, &bank);
    CHECK_NEAR(bank, 0, 1e-4);
    rigsim_world_destroy(world);
}

static void samples_without_cameras_stand_upright(void) {
    check_upright(source_path("examples/rigs/crate.load"));
    check_upright(source_path("examples/rigs/jib-crane.fixed"));
}

static void real_files_stand_upright(void) {
    check_upright(shared_path("corpus/mods/nsx/NSX.truck"));
    check_upright(shared_path("corpus/truck/official/b6b0UID-semi.trailer"));
}

TEST_MAIN(CASE(every_naming_gives_the_same_signals),
          CASE(nodes_that_are_a_little_askew_give_a_square_and_level_frame),
          CASE(too_few_nodes_are_taken_to_be_level), CASE(samples_without_cameras_stand_upright),
          CASE(real_files_stand_upright))
