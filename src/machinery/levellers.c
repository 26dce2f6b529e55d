// Active suspension: one slow trim that lengthens one side and shortens the other, against body roll.
#include "machinery/actuators.h"

#define TRIM_RATE 0.025f // 1/s
#define MAX_TRIM 0.1f
#define LEVEL_SINE 0.0099998f // of 0.01 rad of roll, which is left alone
#define STEEP_SINE 0.1986693f // of 0.2 rad, which ends a pause

enum {
    PAUSE_TICKS = 3 * RIGSIM_STEPS_PER_SECOND / RIGSIM_STEPS_PER_TICK,
};

void rs_levellers_tick(rs_actor *actor) {
    rs_levellers *levellers = &actor->machinery->levellers;
    // Gains were tuned to the side that the description calls left.
    float sine = rs_actor_frame(actor).right.y * (actor->rig->axes.mirrored ? -1.0f : 1.0f);
    if (fabsf(sine) > STEEP_SINE)
        levellers->pause_ticks = 0;
    float wanted = fabsf(sine) > LEVEL_SINE ? copysignf(1, sine) : 0;
    if (levellers->pause_ticks) {
        levellers->pause_ticks--;
        wanted = 0;
    }
    // A body that swings from side to side within a tick is rocking, and chasing it would feed that.
    if (wanted * levellers->direction < 0) {
        levellers->pause_ticks = PAUSE_TICKS;
        wanted = 0;
    }
    levellers->direction = wanted;
}

void rs_levellers_step(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    rs_levellers *levellers = &actor->machinery->levellers;
    float trim = rs_towards(levellers->trim, levellers->direction * MAX_TRIM, TRIM_RATE * RS_STEP_SECONDS);
    if (trim == levellers->trim)
        return;
    levellers->trim = trim;
    const rigsim_leveller *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_LEVELLERS);
    for (uint32_t i = 0; i < rig->machinery->leveller_count; i++) {
        rs_ram ram = rs_ram_of(rig, rows[i].beam);
        rs_ram_set_length(actor, ram, ram.length * (1 + rows[i].gain * trim));
    }
}

void rs_levellers_transfer(rs_levellers *levellers, rs_archive *archive) {
    RS_RECORD(archive, "levellers", 1) {
        rs_archive_floats(archive, &levellers->trim, 1);
        rs_archive_floats(archive, &levellers->direction, 1);
        rs_archive_below(archive, &levellers->pause_ticks, PAUSE_TICKS + 1);
    }
}
