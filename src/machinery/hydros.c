// Rams that follow the steering and the flight controls.
#include "machinery/actuators.h"

#include <rigsim/structure.h>

enum {
    STEERING_INPUTS = RIGSIM_HYDRO_STEERING | RIGSIM_HYDRO_SLOW_STEERING,
    LAST_INPUT = RIGSIM_HYDRO_MINUS_RUDDER,
};

typedef enum rank {
    PLAIN,
    STEERS,
    OTHER,
    RANKS
} rank;

static rs_hydro plan_hydro(const rigsim_rig *rig, const rigsim_hydro *row) {
    uint32_t input_count = 0;
    for (uint32_t input = 1; input <= LAST_INPUT; input <<= 1)
        input_count += (row->inputs & input) != 0;
    rs_ram ram = rs_ram_of(rig, row->beam);
    return (rs_hydro){.ram = ram,
                      .stroke = rs_bounded(row->factor * ram.length),
                      .share = input_count ? 1 / (float)input_count : 0,
                      .inputs = row->inputs,
                      .fade_speed = row->fade_speed,
                      .inertia = rs_inertia_of(rig, row->inertia)};
}

static rank rank_of(const rs_hydro *hydro) {
    if (hydro->inputs == RIGSIM_HYDRO_STEERING && !hydro->inertia)
        return PLAIN;
    return hydro->inputs & STEERING_INPUTS ? STEERS : OTHER;
}

static bool servo_steers(const rigsim_servo *row) {
    return row->key == RIGSIM_CONTROL_STEER && row->beam != RIGSIM_NONE && row->min_input != row->max_input;
}

static void list_felt_rams(rs_hydro_model *model, rigsim_rig *rig) {
    const rigsim_servo *servos = rs_desc_rows(rig->desc, RIGSIM_TABLE_SERVOS);
    uint32_t servo_count = rs_desc_count(rig->desc, RIGSIM_TABLE_SERVOS);
    rs_hydro *felt = RS_TAKE(&rig->pool, rs_hydro, model->steering_count + servo_count);
    if (!felt)
        return;
    for (; model->felt_count < model->steering_count; model->felt_count++)
        felt[model->felt_count] = model->items[model->felt_count];
    for (uint32_t i = 0; i < servo_count; i++) {
        const rigsim_servo *row = &servos[i];
        if (!servo_steers(row))
            continue;
        rs_ram ram = rs_ram_of(rig, row->beam);
        float factor = (row->at_min - row->at_max) / (row->max_input - row->min_input);
        felt[model->felt_count++] = (rs_hydro){.ram = ram, .stroke = rs_bounded(factor * ram.length)};
    }
    model->felt = felt;
    // Wheels' gains are tuned to a mean that counts every ram, whether it steers or not.
    uint32_t rams = model->count + rs_desc_count(rig->desc, RIGSIM_TABLE_ANIMATORS) + model->felt_count -
                    model->steering_count;
    model->load_scale = rams ? 1 / ((float)rams * RIGSIM_STEPS_PER_TICK) : 0;
}

void rs_hydros_compile(rs_hydro_model *model, rigsim_rig *rig) {
    const rigsim_hydro *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_HYDROS);
    uint32_t count = rs_desc_count(rig->desc, RIGSIM_TABLE_HYDROS), ends[RANKS];
    rs_hydro *items = RS_TAKE(&rig->pool, rs_hydro, count);
    if (!items)
        return;
    for (uint32_t wanted = PLAIN; wanted < RANKS; wanted++) {
        for (uint32_t i = 0; i < count; i++) {
            rs_hydro hydro = plan_hydro(rig, &rows[i]);
            if (rank_of(&hydro) != wanted)
                continue;
            items[model->count++] = hydro;
            model->restless |= hydro.inertia || hydro.inputs & RIGSIM_HYDRO_SLOW_STEERING;
        }
        ends[wanted] = model->count;
    }
    model->items = items;
    model->plain_count = ends[PLAIN];
    model->steering_count = ends[STEERS];
    list_felt_rams(model, rig);
}

static float signed_input(uint32_t inputs, uint32_t plus, uint32_t minus, float position) {
    return (inputs & plus ? position : 0) - (inputs & minus ? position : 0);
}

static float input_of(const rs_hydro *hydro, const rs_bus *bus) {
    float sum = hydro->inputs & RIGSIM_HYDRO_STEERING ? bus->steering : 0;
    if (hydro->inputs & RIGSIM_HYDRO_SLOW_STEERING && bus->wheel_speed < hydro->fade_speed)
        sum += bus->steering * (hydro->fade_speed - bus->wheel_speed) / hydro->fade_speed;
    if (hydro->inputs & ~(uint32_t)STEERING_INPUTS) {
        sum += signed_input(hydro->inputs, RIGSIM_HYDRO_AILERON, RIGSIM_HYDRO_MINUS_AILERON, bus->aileron);
        sum += signed_input(hydro->inputs, RIGSIM_HYDRO_ELEVATOR, RIGSIM_HYDRO_MINUS_ELEVATOR, bus->elevator);
        sum += signed_input(hydro->inputs, RIGSIM_HYDRO_RUDDER, RIGSIM_HYDRO_MINUS_RUDDER, bus->rudder);
    }
    return rs_limit(sum, 1) * hydro->share;
}

void rs_hydros_step(rs_actor *actor) {
    const rs_hydro_model *model = &actor->rig->machinery->hydros;
    rs_inertia_filter *filter = actor->machinery->hydros.filters;
    for (uint32_t i = model->plain_count; i < model->count; i++, filter++) {
        const rs_hydro *hydro = &model->items[i];
        float input = rs_inertia_step(filter, actor->rig, hydro->inertia, input_of(hydro, &actor->bus));
        rs_ram_set_length(actor, hydro->ram, hydro->ram.length - input * hydro->stroke);
    }
}

// The body restores the rams' lengths, which tell how far their inputs had got.
static void resume_filters(rs_actor *actor) {
    const rs_hydro_model *model = &actor->rig->machinery->hydros;
    rs_inertia_filter *filter = actor->machinery->hydros.filters;
    for (uint32_t i = model->plain_count; i < model->count; i++, filter++) {
        const rs_hydro *hydro = &model->items[i];
        if (hydro->stroke != 0)
            filter->output =
                rs_limit((hydro->ram.length - rs_ram_length(actor, hydro->ram)) / hydro->stroke, 1);
    }
}

void rs_hydros_transfer(rs_actor *actor, rs_archive *archive) {
    const rs_hydro_model *model = &actor->rig->machinery->hydros;
    rs_hydros *hydros = &actor->machinery->hydros;
    if (rs_archive_refitting(archive))
        resume_filters(actor);
    RS_CACHE(archive, "hydros") {
        for (uint32_t i = 0; i < model->count - model->plain_count; i++)
            rs_inertia_transfer(&hydros->filters[i], archive);
        rs_archive_floats(archive, &hydros->load_sum, 1);
        rs_archive_floats(archive, &hydros->load, 1);
        rs_archive_below(archive, &hydros->load_samples, RIGSIM_STEPS_PER_TICK);
    }
}
