// Compiles the rows of servos and of hydros into one kind of actuator.
#include "machinery/actuators.h"

#include <rigsim/structure.h>

enum {
    STEERING_INPUTS = RIGSIM_HYDRO_STEERING | RIGSIM_HYDRO_SLOW_STEERING,
    LAST_INPUT = RIGSIM_HYDRO_MINUS_RUDDER,
};

static rs_servo_plan plan_of(const rigsim_rig *rig, const rigsim_servo *law) {
    rs_servo_plan plan = {.law = *law, .share = 1};
    plan.middle =
        rs_clamp(law->min_input / 2 + law->max_input / 2 + law->input_offset, law->min_input, law->max_input);
    if (law->beam != RIGSIM_NONE)
        plan.ram = rs_ram_of(rig, law->beam);
    return plan;
}

// Steering comes by way of the driver's hands, so that the steering modes apply.
static rs_servo_plan plan_servo(const rigsim_rig *rig, const rigsim_servo *row) {
    rs_servo_plan plan = plan_of(rig, row);
    plan.is_sampled = row->key != RIGSIM_CONTROL_STEER || row->index != 0;
    plan.inputs = plan.is_sampled ? 0 : RIGSIM_HYDRO_STEERING;
    plan.keeps_set = true;
    return plan;
}

// A hydro is a servo of unlimited speed and force.
static rs_servo_plan plan_hydro(const rigsim_rig *rig, const rigsim_hydro *row) {
    rigsim_servo law = *(const rigsim_servo *)rs_table_of(RIGSIM_TABLE_SERVOS)->defaults;
    law.beam = row->beam;
    law.at_min = row->factor;
    law.at_max = -row->factor;
    law.fall_rate = law.rise_rate = law.centring_rate = RIGSIM_UNLIMITED;
    uint32_t input_count = 0;
    for (uint32_t input = 1; input <= LAST_INPUT; input <<= 1)
        input_count += (row->inputs & input) != 0;
    rs_servo_plan plan = plan_of(rig, &law);
    plan.inputs = row->inputs;
    plan.share = input_count ? 1 / (float)input_count : 0;
    plan.fade_speed = row->fade_speed;
    plan.inertia = rs_inertia_of(rig, row->inertia);
    return plan;
}

static bool steers(const rs_servo_plan *plan) {
    return plan->inputs & STEERING_INPUTS && plan->law.beam != RIGSIM_NONE &&
           plan->law.min_input != plan->law.max_input;
}

static void list_felt_rams(rs_servo_model *model, rigsim_rig *rig) {
    rs_felt_ram *felt = RS_TAKE(&rig->pool, rs_felt_ram, model->count);
    // Wheels' gains are tuned to a mean that counts every hydro and animator, whether it steers or not.
    uint32_t rams = model->count - model->row_count + rs_desc_count(rig->desc, RIGSIM_TABLE_ANIMATORS);
    for (uint32_t i = 0; felt && i < model->count; i++) {
        const rs_servo_plan *plan = &model->plans[i];
        if (!steers(plan))
            continue;
        float factor = (plan->law.at_min - plan->law.at_max) / (plan->law.max_input - plan->law.min_input);
        felt[model->felt_count++] = (rs_felt_ram){plan->ram, rs_bounded(factor * plan->ram.length)};
        rams += i < model->row_count;
    }
    model->felt = felt;
    model->load_scale = rams ? 1 / ((float)rams * RIGSIM_STEPS_PER_TICK) : 0;
}

void rs_servos_compile(rs_servo_model *model, rigsim_rig *rig) {
    const rigsim_servo *servos = rs_desc_rows(rig->desc, RIGSIM_TABLE_SERVOS);
    const rigsim_hydro *hydros = rs_desc_rows(rig->desc, RIGSIM_TABLE_HYDROS);
    uint32_t row_count = rs_desc_count(rig->desc, RIGSIM_TABLE_SERVOS);
    uint32_t count = row_count + rs_desc_count(rig->desc, RIGSIM_TABLE_HYDROS);
    rs_servo_plan *plans = RS_TAKE(&rig->pool, rs_servo_plan, count);
    if (!plans)
        return;
    *model = (rs_servo_model){.plans = plans, .count = count, .row_count = row_count};
    for (uint32_t i = 0; i < count; i++) {
        plans[i] = i < row_count ? plan_servo(rig, &servos[i]) : plan_hydro(rig, &hydros[i - row_count]);
        model->gives_way |= plans[i].law.max_force < RIGSIM_UNLIMITED;
        model->restless |= model->gives_way || plans[i].inertia;
        model->steering_fades |= (plans[i].inputs & RIGSIM_HYDRO_SLOW_STEERING) != 0;
    }
    list_felt_rams(model, rig);
}
