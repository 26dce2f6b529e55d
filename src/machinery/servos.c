// The actuator that moves a rest length or a twist after an input: the input passes through its inertia, is
// mapped to a target, and is followed at a limited rate and force.
#include "machinery/actuators.h"
#include "machinery/machinery.h"

float rs_read_input(const rs_actor *actor, uint32_t key, uint32_t index) {
    double value = 0;
    if (key != RIGSIM_CONTROL_STEER || !rs_actor_signal(actor, RIGSIM_SIGNAL_STEERING, index, &value))
        rs_actor_signal(actor, key, index, &value);
    return rs_limit((float)value, RIGSIM_UNLIMITED);
}

static float signed_input(uint32_t inputs, uint32_t plus, uint32_t minus, float position) {
    return (inputs & plus ? position : 0) - (inputs & minus ? position : 0);
}

static float drivers_input(const rs_servo_plan *plan, const rs_bus *bus) {
    if (plan->inputs == RIGSIM_HYDRO_STEERING)
        return bus->steering;
    float sum = plan->inputs & RIGSIM_HYDRO_STEERING ? bus->steering : 0;
    if (plan->inputs & RIGSIM_HYDRO_SLOW_STEERING && bus->wheel_speed < plan->fade_speed)
        sum += bus->steering * (plan->fade_speed - bus->wheel_speed) / plan->fade_speed;
    sum += signed_input(plan->inputs, RIGSIM_HYDRO_AILERON, RIGSIM_HYDRO_MINUS_AILERON, bus->aileron);
    sum += signed_input(plan->inputs, RIGSIM_HYDRO_ELEVATOR, RIGSIM_HYDRO_MINUS_ELEVATOR, bus->elevator);
    sum += signed_input(plan->inputs, RIGSIM_HYDRO_RUDDER, RIGSIM_HYDRO_MINUS_RUDDER, bus->rudder);
    return rs_limit(sum, 1) * plan->share;
}

static void aim(rs_servo *servo, const rs_servo_plan *plan, float input) {
    const rigsim_servo *law = &plan->law;
    float reach = input < plan->middle ? plan->middle - law->min_input : law->max_input - plan->middle;
    float share = reach != 0 ? rs_limit((input - plan->middle) / reach, 1) : 0;
    servo->target = share < 0 ? -share * law->at_min : share * law->at_max;
    float rate = servo->target < servo->output ? law->fall_rate : law->rise_rate;
    servo->pace = (share == 0 ? law->centring_rate : rate) * RS_STEP_SECONDS;
}

// A move that could end early is spread over the tick, so that following an input does not shake the rig.
static void aim_for_tick(rs_servo *servo, const rs_servo_plan *plan, float input) {
    aim(servo, plan, input);
    float even_pace = fabsf(servo->target - servo->output) / RIGSIM_STEPS_PER_TICK;
    servo->pace = rs_min(servo->pace, rs_max(even_pace, FLT_EPSILON));
}

void rs_servos_tick(rs_actor *actor) {
    const rs_servo_model *model = &actor->rig->machinery->servos;
    const rs_driver *driver = &actor->machinery->driver;
    rs_servos *servos = &actor->machinery->servos;
    servos->are_busy = model->restless || driver->steering_moves || driver->surfaces_move ||
                       (model->steering_fades && actor->bus.steering != 0);
    for (uint32_t i = 0; i < model->row_count; i++) {
        const rs_servo_plan *plan = &model->plans[i];
        if (plan->is_sampled)
            aim_for_tick(&servos->items[i], plan, rs_read_input(actor, plan->law.key, plan->law.index));
        else
            aim(&servos->items[i], plan, drivers_input(plan, &actor->bus));
        bool is_short = servos->items[i].output != servos->items[i].target;
        servos->are_busy |= is_short;
        // A slow ramp or door hardly moves the rig as a whole. One that follows a signal never quite rests.
        if (is_short && plan->law.key < RS_FIRST_SIGNAL && servos->items[i].pace > 0)
            rs_actor_keep_awake(actor);
    }
}

static void move(rs_actor *actor, rs_servo *servo, const rs_servo_plan *plan, float output) {
    float before = servo->output, length = plan->ram.length;
    servo->output = output;
    if (plan->law.torsion_bar != RIGSIM_NONE)
        rs_shift_rest(&RS_FIELD_LANE(actor->bars, rest_twist, plan->law.torsion_bar), before, output);
    if (plan->law.beam == RIGSIM_NONE)
        return;
    if (plan->keeps_set)
        rs_shift_rest(rs_ram_field(actor, plan->ram, offsetof(rs_beam_block, rest_length)),
                      length * (1 + before), length * (1 + output));
    else
        rs_ram_set_length(actor, plan->ram, length * (1 + output));
}

void rs_servos_step(rs_actor *actor) {
    const rs_servo_model *model = &actor->rig->machinery->servos;
    rs_servo *servo = actor->machinery->servos.items;
    for (const rs_servo_plan *plan = model->plans; plan < model->plans + model->count; plan++, servo++) {
        if (!plan->is_sampled)
            aim(servo, plan,
                rs_inertia_step(&servo->filter, actor->rig, plan->inertia, drivers_input(plan, &actor->bus)));
        if (servo->output != servo->target || !plan->keeps_set)
            move(actor, servo, plan, rs_towards(servo->output, servo->target, servo->pace));
    }
}

// The change of output that would bring its load down to what it bears.
static float give_of(const rs_actor *actor, const rs_servo_plan *plan) {
    float load = 0, stiffness = 0, most = plan->law.max_force;
    if (plan->law.beam != RIGSIM_NONE) {
        load = -rs_ram_stress(actor, plan->ram);
        stiffness = actor->rig->beams[plan->law.beam].spring * plan->ram.length;
    } else if (plan->law.torsion_bar != RIGSIM_NONE) {
        const rigsim_torsion_bar *bars = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TORSION_BARS);
        load = RS_FIELD_LANE(actor->bars, torque, plan->law.torsion_bar);
        stiffness = bars[plan->law.torsion_bar].spring;
    }
    return fabsf(load) > most && stiffness > 0 ? (load - copysignf(most, load)) / stiffness : 0;
}

static float within_travel(const rigsim_servo *law, float output) {
    float a = law->at_min, b = law->at_max;
    return rs_clamp(output, rs_min(rs_min(a, b), 0), rs_max(rs_max(a, b), 0));
}

static void give_way(rs_actor *actor, rs_servo *servo, const rs_servo_plan *plan) {
    float give = give_of(actor, plan);
    if (fabsf(give) > 0)
        move(actor, servo, plan, within_travel(&plan->law, servo->output + give));
}

// A broken ram has no stress, so it drops out of the sum by itself.
static void feel_steering(const rs_actor *actor, const rs_servo_model *model, rs_servos *servos) {
    float sum = servos->load_sum;
    for (uint32_t i = 0; i < model->felt_count; i++)
        sum += model->felt[i].stroke * rs_ram_stress(actor, model->felt[i].ram);
    servos->load_sum = rs_bounded(sum);
    if (++servos->load_samples == RIGSIM_STEPS_PER_TICK) {
        servos->load = servos->load_sum * model->load_scale;
        servos->load_sum = 0;
        servos->load_samples = 0;
    }
}

void rs_servos_sense(rs_actor *actor) {
    const rs_servo_model *model = &actor->rig->machinery->servos;
    if (model->felt_count)
        feel_steering(actor, model, &actor->machinery->servos);
    for (uint32_t i = 0; model->gives_way && i < model->row_count; i++)
        give_way(actor, &actor->machinery->servos.items[i], &model->plans[i]);
}

static const rigsim_key_info keys[] = {
    RS_CONTROL(RIGSIM_CONTROL_CUSTOM_INPUT, "custom_input", "", RS_INDEXED, -1, 1, 0,
               "an input of the vehicle's own"),
    RS_SIGNAL(RIGSIM_SIGNAL_SERVO_OUTPUT, "servo_output", "", RS_INDEXED, "how far a servo has moved"),
};

static uint32_t count_key(const rigsim_rig *rig, uint32_t key) {
    return rs_desc_count(rig->desc, key == RIGSIM_CONTROL_CUSTOM_INPUT ? RIGSIM_TABLE_CUSTOM_INPUTS
                                                                       : RIGSIM_TABLE_SERVOS);
}

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    (void)key;
    return actor->machinery->servos.items[index].output;
}

// A hydro's state follows from the length of its beam.
static void resume_hydro(const rs_actor *actor, rs_servo *servo, const rs_servo_plan *plan) {
    if (plan->law.at_max == 0 || plan->ram.length == 0)
        return;
    servo->output = servo->target = rs_bounded(rs_ram_length(actor, plan->ram) / plan->ram.length - 1);
    servo->filter.output = rs_limit(servo->output / plan->law.at_max, 1);
}

float rs_servo_stroke(const rs_actor *actor, uint32_t beam) {
    const rs_servo_model *model = actor->machinery ? &actor->rig->machinery->servos : NULL;
    float stroke = 0;
    for (uint32_t i = 0; model && i < model->row_count; i++)
        if (model->plans[i].law.beam == beam)
            stroke += model->plans[i].ram.length * actor->machinery->servos.items[i].output;
    return stroke;
}

static void resume(rs_actor *actor) {
    const rs_servo_model *model = actor->machinery ? &actor->rig->machinery->servos : NULL;
    for (uint32_t i = 0; model && i < model->count; i++) {
        rs_servo *servo = &actor->machinery->servos.items[i];
        const rs_servo_plan *plan = &model->plans[i];
        if (i < model->row_count)
            move(actor, servo, plan,
                 within_travel(&plan->law, rs_reading(actor, RIGSIM_SIGNAL_SERVO_OUTPUT, i)));
        else
            resume_hydro(actor, servo, plan);
    }
}

static void transfer_servo(rs_servo *servo, rs_archive *archive) {
    rs_archive_floats(archive, &servo->output, 1);
    rs_archive_floats(archive, &servo->target, 1);
    rs_archive_floats(archive, &servo->pace, 1);
    archive->failed |= servo->pace < 0;
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    if (!actor->machinery)
        return;
    const rs_servo_model *model = &actor->rig->machinery->servos;
    rs_servos *servos = &actor->machinery->servos;
    RS_ROWS(archive, "servos", 1, RIGSIM_TABLE_SERVOS, model->row_count, i)
        transfer_servo(&servos->items[i], archive);
    for (uint32_t i = model->row_count; rs_archive_refitting(archive) && i < model->count; i++)
        resume_hydro(actor, &servos->items[i], &model->plans[i]);
    RS_CACHE(archive, "hydros") {
        for (uint32_t i = model->row_count; i < model->count; i++) {
            transfer_servo(&servos->items[i], archive);
            rs_inertia_transfer(&servos->items[i].filter, archive);
        }
        rs_archive_bool(archive, &servos->are_busy);
        rs_archive_floats(archive, &servos->load_sum, 1);
        rs_archive_floats(archive, &servos->load, 1);
        rs_archive_below(archive, &servos->load_samples, RIGSIM_STEPS_PER_TICK);
    }
}

const rs_family rs_servos_family = {
    .topic = RS_TOPIC_STRUCTURE,
    .keys = keys,
    .key_count = RS_COUNT_OF(keys),
    .count_key = count_key,
    .signal = read_signal,
    .resume = resume,
    .transfer = transfer,
};
