// One rig with every part, wrecked: the same bits on every back end, through snapshots and after a reset.
#include "bench.h"

enum {
    BLOCK_BEAMS = 28,
};

static void add_members(rigsim_desc *desc) {
    NEW_ROW(rigsim_strut, strut, RIGSIM_TABLE_STRUTS);
    NEW_ROW(rigsim_gas_spring, gas, RIGSIM_TABLE_GAS_SPRINGS);
    NEW_ROW(rigsim_elbow, elbow, RIGSIM_TABLE_ELBOWS);
    strut.short_travel = strut.long_travel = 0.01f;
    strut.compression = strut.rebound = (rigsim_damper){300, 100, 500};
    for (uint32_t i = 0; i < BLOCK_BEAMS; i++) {
        rigsim_beam beam;
        GET_ROW(desc, RIGSIM_TABLE_BEAMS, i, beam);
        beam.flags |= RIGSIM_BEAM_YIELDS | RIGSIM_BEAM_PLASTIC;
        beam.spring = 2e5f, beam.damping = 100, beam.stop_spring = 1e6f, beam.yield_force = 3000,
        beam.strength = 4500;
        beam.damping_cutoff = i % 3 ? 0 : 200;
        beam.rest_length = i == 0 ? 1.01f : -1, beam.settle_time = 0.5f;
        SET_ROW(desc, RIGSIM_TABLE_BEAMS, i, beam);
        strut.beam = gas.beam = elbow.beam = i;
        elbow.corner = beam.a == 0 ? 1 + beam.b % 7 : 0;
        if (i % 7 == 1)
            ADD_ROW(desc, RIGSIM_TABLE_STRUTS, strut);
        if (i % 7 == 2)
            ADD_ROW(desc, RIGSIM_TABLE_GAS_SPRINGS, gas);
        if (i % 7 == 3)
            ADD_ROW(desc, RIGSIM_TABLE_ELBOWS, elbow);
    }
}

static rigsim_desc *new_contraption(void) {
    rigsim_desc *desc = new_desc();
    add_balloon(desc, add_block(desc, 1, 1, 1, 160), 2e3);
    add_members(desc);
    NEW_ROW(rigsim_face, face, RIGSIM_TABLE_FACES);
    NEW_ROW(rigsim_torsion_bar, bar, RIGSIM_TABLE_TORSION_BARS);
    NEW_ROW(rigsim_servo, servo, RIGSIM_TABLE_SERVOS);
    NEW_ROW(rigsim_thruster, thruster, RIGSIM_TABLE_THRUSTERS);
    NEW_ROW(rigsim_latch, latch, RIGSIM_TABLE_LATCHES);
    face.flags = RIGSIM_FACE_TEARS;
    bar.spring = 2000, bar.damping = 10, bar.yield_torque = 100;
    for (uint32_t i = 0; i < 9; i++) {
        for (uint32_t corner = 0; corner < 4; corner++)
            bar.nodes[corner] = face.nodes[corner % 3] = (i + corner) % 8;
        ADD_ROW(desc, RIGSIM_TABLE_FACES, face);
        ADD_ROW(desc, RIGSIM_TABLE_TORSION_BARS, bar);
    }
    servo.beam = 4, servo.torsion_bar = 8, servo.at_max = 0.02f, servo.rise_rate = 0.04f;
    ADD_ROW(desc, RIGSIM_TABLE_SERVOS, servo);
    thruster.towards = 1, thruster.gain = 500;
    ADD_ROW(desc, RIGSIM_TABLE_THRUSTERS, thruster);
    latch.a = 7, latch.b = add_node(desc, 0.5, 1.1, 0.5, 1);
    ADD_ROW(desc, RIGSIM_TABLE_LATCHES, latch);
    return desc;
}

static void drive(bench at) {
    set_control(at.world, at.actor, RIGSIM_CONTROL_STEER, 0, 1);
    set_control(at.world, at.actor, RIGSIM_CONTROL_THROTTLE, 0, 1);
    take_steps(at, 200);
    set_velocity(at, 0, -40, 25, 10);
    take_steps(at, 203);
    CHECK(read_signal(at, RIGSIM_SIGNAL_BROKEN_BEAMS, 0) > 0);
    CHECK_EQUAL(state_of(at.world, at.actor).flags, 0);
}

static bench open_on(uint32_t backend) {
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.backend = backend;
    bench at;
    CHECK_OK(rigsim_world_create(&options, &at.world));
    at.actor = place(at.world, new_contraption(), 0, 0.2, 0);
    return at;
}

static uint64_t final_hash(bench at) {
    uint64_t hash;
    take_steps(at, 1000);
    CHECK_OK(rigsim_actor_hash(at.world, at.actor, &hash));
    close_bench(at);
    return hash;
}

static uint64_t hash_on(uint32_t backend) {
    bench at = open_on(backend);
    drive(at);
    return final_hash(at);
}

static void every_back_end_gives_the_same_bits(void) {
    uint64_t plain = hash_on(RIGSIM_BACKEND_PLAIN);
    for (uint32_t backend = 0; rigsim_backend_name(backend); backend++)
        if (rigsim_backend_available(backend))
            CHECK_THAT(hash_on(backend) == plain, "%s differs", rigsim_backend_name(backend));
}

static void a_snapshot_carries_on_with_the_same_bits(void) {
    static unsigned char bytes[1 << 16];
    uint64_t size;
    bench at = open_on(RIGSIM_BACKEND_BEST);
    drive(at);
    CHECK_OK(rigsim_world_save(at.world, bytes, sizeof bytes, &size));
    set_velocity(at, 5, 60, 60, 0);
    take_steps(at, 501);
    CHECK_OK(rigsim_world_restore(at.world, bytes, size, NULL, 0, NULL));
    CHECK(final_hash(at) == hash_on(RIGSIM_BACKEND_BEST));
}

static void a_reset_gives_a_fresh_actor(void) {
    bench at = open_on(RIGSIM_BACKEND_BEST);
    drive(at);
    take_steps(at, 17);
    CHECK_OK(rigsim_actor_reset(at.world, at.actor, NULL));
    drive(at);
    CHECK(final_hash(at) == hash_on(RIGSIM_BACKEND_BEST));
}

TEST_MAIN(CASE(every_back_end_gives_the_same_bits), CASE(a_snapshot_carries_on_with_the_same_bits),
          CASE(a_reset_gives_a_fresh_actor))
