// Flares and their switches.
#include "studio.h"

static rigsim_flare new_flare(uint32_t lamp) {
    NEW_ROW(rigsim_flare, flare, RIGSIM_TABLE_FLARES);
    ON_FRAME(flare);
    flare.lamp = lamp, flare.number = 4;
    return flare;
}

static uint32_t lit_lamps(studio at) {
    uint32_t bits = 0;
    for (uint32_t lamp = 0; lamp <= RIGSIM_LAMP_GAUGE; lamp++)
        bits |= placement_of(at, RIGSIM_PLACE_FLARES, lamp).level > 0 ? 1u << lamp : 0;
    return bits;
}

// The sample car, with a flare of each kind and no others.
static studio lit_car(void) {
    rigsim_desc *desc = load_desc(source_path("examples/rigs/runabout.truck"));
    uint32_t own = rigsim_desc_count(desc, RIGSIM_TABLE_FLARES);
    for (uint32_t lamp = 0; lamp <= RIGSIM_LAMP_GAUGE; lamp++) {
        rigsim_flare flare = new_flare(lamp);
        CHECK_OK(rigsim_desc_add_text(desc, "signal_warning", &flare.gauge));
        if (lamp < own)
            SET_ROW(desc, RIGSIM_TABLE_FLARES, lamp, flare);
        else
            ADD_ROW(desc, RIGSIM_TABLE_FLARES, flare);
    }
    return open_studio(desc);
}

static void each_switch_lights_its_lamps(void) {
    const struct {
        uint32_t key, index, lamps;
    } switches[] = {
        {RIGSIM_CONTROL_LOW_BEAMS, 0, 1 << RIGSIM_LAMP_LOW_BEAM | 1 << RIGSIM_LAMP_TAIL},
        {RIGSIM_CONTROL_HIGH_BEAMS, 0, 1 << RIGSIM_LAMP_HIGH_BEAM},
        {RIGSIM_CONTROL_FOG_LIGHTS, 0, 1 << RIGSIM_LAMP_FOG},
        {RIGSIM_CONTROL_SIDE_LIGHTS, 0, 1 << RIGSIM_LAMP_SIDE},
        {RIGSIM_CONTROL_BRAKE, 0, 1 << RIGSIM_LAMP_BRAKE},
        {RIGSIM_CONTROL_PARKING_BRAKE, 0, 1 << RIGSIM_LAMP_PARKING_BRAKE},
        {RIGSIM_CONTROL_INDICATOR, 0, 1 << RIGSIM_LAMP_RIGHT_INDICATOR},
        {RIGSIM_CONTROL_HAZARD_LIGHTS, 0, 3 << RIGSIM_LAMP_LEFT_INDICATOR | 1 << RIGSIM_LAMP_GAUGE},
        {RIGSIM_CONTROL_LIGHT_SWITCH, 4, 1 << RIGSIM_LAMP_SWITCH},
        {RIGSIM_CONTROL_LIGHT_SWITCH, 5, 0},
    };
    studio at = lit_car();
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++) {
        hold(at, switches[i].key, switches[i].index, 1, 0.02);
        CHECK_EQUAL(lit_lamps(at), switches[i].lamps);
        hold(at, switches[i].key, switches[i].index, 0, 0.02);
    }
    hold(at, RIGSIM_CONTROL_SELECTOR, 0, RIGSIM_SELECTOR_REVERSE, 1);
    CHECK_EQUAL(lit_lamps(at), 1 << RIGSIM_LAMP_REVERSE);
    rigsim_world_destroy(at.world);
}

static void an_indicator_cancels_after_its_turn(void) {
    studio at = lit_car();
    hold(at, RIGSIM_CONTROL_INDICATOR, 0, -1, 0.01);
    const double steering[] = {1, 0, -1, 0}, expected[] = {-1, -1, -1, 0};
    for (int i = 0; i < 4; i++) {
        hold(at, RIGSIM_CONTROL_STEER, 0, steering[i], 1);
        CHECK_NEAR(signal_of(at.world, at.actor, RIGSIM_SIGNAL_INDICATING, 0), expected[i], 0);
    }
    rigsim_world_destroy(at.world);
}

static void flares_blink_and_fade(void) {
    rigsim_desc *desc = new_frame();
    rigsim_flare blinking = new_flare(RIGSIM_LAMP_FOG), fading = blinking;
    blinking.blink_time = 0.5f;
    fading.rise_time = 1, fading.fall_time = 0.2f;
    CHECK_OK(rigsim_desc_add_numbers(desc, (const float[]){0, 0.2f, 1}, 3, &fading.rise_curve));
    CHECK_OK(rigsim_desc_add_numbers(desc, (const float[]){0, 0.7f, 1}, 3, &fading.fall_curve));
    ADD_ROW(desc, RIGSIM_TABLE_FLARES, blinking);
    ADD_ROW(desc, RIGSIM_TABLE_FLARES, fading);
    studio at = open_studio(desc);
    const double on[] = {1, 1, 1, 0}, seconds[] = {0.49, 0.01, 0.5, 0.1};
    const double blinks[] = {1, 0, 1, 0}, fades[] = {0.19, 0.2, 1, 0.7};
    for (int i = 0; i < 4; i++) {
        hold(at, RIGSIM_CONTROL_FOG_LIGHTS, 0, on[i], seconds[i]);
        CHECK_NEAR(placement_of(at, RIGSIM_PLACE_FLARES, 0).level, blinks[i], 0);
        CHECK_NEAR(placement_of(at, RIGSIM_PLACE_FLARES, 1).level, fades[i], 1e-3);
    }
    rigsim_world_destroy(at.world);
}

// With a fog lamp that follows a tractor's, and one that does not.
static rigsim_desc *with_fog_lamps(const char *path) {
    rigsim_desc *desc = load_desc(source_path(path));
    rigsim_flare flare = new_flare(RIGSIM_LAMP_FOG);
    flare.nodes[2] = 4;
    CHECK_EQUAL(ADD_ROW(desc, RIGSIM_TABLE_FLARES, flare), 0);
    flare.flags = RIGSIM_FLARE_NOT_IMPORTED;
    ADD_ROW(desc, RIGSIM_TABLE_FLARES, flare);
    return desc;
}

static void a_trailer_repeats_its_tractors_lights(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    studio tractor = {world, stand(world, with_fog_lamps("examples/rigs/hauler.truck"), 0, 0, 0)};
    studio trailer = {world, stand(world, with_fog_lamps("examples/rigs/flatbed.trailer"), 7.2, 0, 0)};
    hold(tractor, RIGSIM_CONTROL_FOG_LIGHTS, 0, 1, 0.01);
    CHECK_NEAR(placement_of(trailer, RIGSIM_PLACE_FLARES, 0).level, 0, 0);
    hold(tractor, RIGSIM_CONTROL_LOCK, 0, 1, 0.05);
    CHECK_NEAR(placement_of(trailer, RIGSIM_PLACE_FLARES, 0).level, 1, 0);
    CHECK_NEAR(placement_of(trailer, RIGSIM_PLACE_FLARES, 1).level, 0, 0);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_trailer_repeats_its_tractors_lights), CASE(each_switch_lights_its_lamps),
          CASE(an_indicator_cancels_after_its_turn), CASE(flares_blink_and_fade))
