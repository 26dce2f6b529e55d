// Brings rest lengths and twists to their described values after a spawn, so that a preload is no blow.
#include "body/structure.h"

static const float LONGEST_SETTLING = 1e3f; // s

static float *rest_twist(const rs_actor *actor, uint32_t bar) {
    return &RS_FIELD_LANE(actor->bars, rest_twist, bar);
}

static uint32_t steps_to_settle(float seconds) {
    return (uint32_t)ceilf(rs_min(seconds, LONGEST_SETTLING) * RIGSIM_STEPS_PER_SECOND);
}

// From `start` at age 0, to exactly `end`.
static float settled(float start, float end, uint32_t steps, uint32_t age) {
    return age >= steps ? end : rs_mix(start, end, (float)age / (float)steps);
}

static void settle(float *value, float start, float end, float seconds, uint32_t age) {
    uint32_t steps = steps_to_settle(seconds);
    if (age < steps)
        rs_shift_rest(value, settled(start, end, steps, age), settled(start, end, steps, age + 1));
}

static bool settles(const rigsim_rig *rig, const rigsim_beam *beam) {
    return beam->settle_time > 0 && beam->rest_length != rs_described_distance(rig, beam->a, beam->b);
}

void rs_settling_compile(rs_structure_model *model, rigsim_rig *rig) {
    const rigsim_torsion_bar *bars = rs_desc_rows(rig->desc, RIGSIM_TABLE_TORSION_BARS);
    uint32_t count = 0;
    float longest = 0;
    for (uint32_t i = 0; i < rig->beam_count; i++)
        count += settles(rig, &rig->beams[i]);
    model->settling_beams = RS_TAKE(&rig->pool, uint32_t, count);
    for (uint32_t i = 0; model->settling_beams && i < rig->beam_count; i++) {
        if (!settles(rig, &rig->beams[i]))
            continue;
        model->settling_beams[model->settling_count++] = i;
        longest = rs_max(longest, rig->beams[i].settle_time);
    }
    for (uint32_t i = 0; i < rs_bar_count(rig); i++)
        longest = rs_max(longest, bars[i].settle_time);
    model->settling_steps = steps_to_settle(longest);
}

void rs_settling_reset(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_torsion_bar *bars = rs_desc_rows(rig->desc, RIGSIM_TABLE_TORSION_BARS);
    for (uint32_t i = 0; i < rig->structure->settling_count; i++) {
        uint32_t beam = rig->structure->settling_beams[i];
        RS_BEAM_VALUE(actor, beam, rest_length) =
            rs_described_distance(rig, rig->beams[beam].a, rig->beams[beam].b);
    }
    for (uint32_t i = 0; i < rs_bar_count(rig); i++)
        *rest_twist(actor, i) = settled(0, bars[i].rest_twist, steps_to_settle(bars[i].settle_time), 0);
}

void rs_settling_step(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_torsion_bar *bars = rs_desc_rows(rig->desc, RIGSIM_TABLE_TORSION_BARS);
    uint32_t age = actor->structure->age++;
    for (uint32_t i = 0; i < rig->structure->settling_count; i++) {
        uint32_t index = rig->structure->settling_beams[i];
        const rigsim_beam *beam = &rig->beams[index];
        settle(&RS_BEAM_VALUE(actor, index, rest_length), rs_described_distance(rig, beam->a, beam->b),
               beam->rest_length, beam->settle_time, age);
    }
    for (uint32_t i = 0; i < rs_bar_count(rig); i++)
        settle(rest_twist(actor, i), 0, bars[i].rest_twist, bars[i].settle_time, age);
}
