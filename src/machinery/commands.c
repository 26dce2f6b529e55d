// Command keys move rams, winches and turntables, with power from the engine's pump.
//
// The whole pass is skipped while no key is held and nothing is coasting or moving by itself.
#include "machinery/actuators.h"

#define HELD 0.5f       // a key above this counts as pressed
#define CENTRED 0.0001f // a ratio this near the centre is at rest

enum {
    FIRST_PRESS,
    RELEASED,
    SECOND_PRESS,
    PRESS_STAGES
};

static float value_of_key(const rs_actor *actor, int32_t key) {
    return rs_is_key(key) ? rs_key_value(&actor->machinery->commands.keys[key]) : 0;
}

static float centre_length(const rigsim_command *row, rs_ram ram) {
    return (row->min_ratio + row->max_ratio) / 2 * ram.length;
}

static void seek_centre(rs_actor *actor, rs_travel *travel, const rigsim_command *row, rs_ram ram) {
    float centre = centre_length(row, ram), offset = rs_ram_length(actor, ram) - centre;
    bool driven =
        value_of_key(actor, row->shorten_key) >= HELD || value_of_key(actor, row->lengthen_key) >= HELD;
    if (driven || fabsf(offset) <= CENTRED * ram.length) {
        travel->direction = 0;
    } else if (offset * travel->direction > 0) {
        rs_ram_set_length(actor, ram, centre);
        travel->direction = 0;
    } else {
        travel->direction = offset > 0 ? -1 : 1;
    }
}

static void stop_at_centre(rs_travel *travel, float offset) {
    float beyond = offset * travel->direction;
    if (beyond > 0 && !travel->stop_spent) {
        travel->stop_spent = true;
        travel->direction = 0;
    } else if (beyond < 0) {
        travel->stop_spent = false;
    }
}

static void count_presses(rs_travel *travel, float direction, bool held) {
    if (travel->direction != direction) {
        if (held) {
            travel->direction = direction;
            travel->press = FIRST_PRESS;
        }
    } else if (travel->press == FIRST_PRESS && !held) {
        travel->press = RELEASED;
    } else if (travel->press == RELEASED && held) {
        travel->press = SECOND_PRESS;
    } else if (travel->press == SECOND_PRESS && !held) {
        travel->direction = 0;
    }
}

static bool is_at_limit(const rs_actor *actor, const rs_visit *visit, const rigsim_command *row) {
    float length = rs_ram_length(actor, visit->ram);
    return visit->direction < 0 ? length <= row->min_ratio * visit->ram.length
                                : length >= row->max_ratio * visit->ram.length;
}

// Any other command moves by itself only after rs_commands_run_key, and the driver's keys take over from
// that.
static bool run_has_ended(const rs_actor *actor, const rs_visit *visit, const rigsim_command *row) {
    return is_at_limit(actor, visit, row) || value_of_key(actor, row->shorten_key) > 0 ||
           value_of_key(actor, row->lengthen_key) > 0;
}

// Whether the command is moving by itself in the visit's direction.
static bool travels(rs_actor *actor, const rs_visit *visit, const rigsim_command *row, float key_value) {
    rs_commands *commands = &actor->machinery->commands;
    rs_travel *travel = &commands->travels[visit->row];
    if (row->flags & RIGSIM_COMMAND_SELF_CENTRING)
        seek_centre(actor, travel, row, visit->ram);
    if (row->flags & RIGSIM_COMMAND_STOPS_AT_CENTRE)
        stop_at_centre(travel, rs_ram_length(actor, visit->ram) - centre_length(row, visit->ram));
    if (row->flags & (RIGSIM_COMMAND_ONE_PRESS | RIGSIM_COMMAND_STOPS_AT_CENTRE)) {
        if (!is_at_limit(actor, visit, row))
            count_presses(travel, visit->direction, key_value > HELD);
        else if (travel->direction == visit->direction)
            travel->direction = 0;
    } else if (!(row->flags & RIGSIM_COMMAND_SELF_CENTRING) && travel->direction == visit->direction &&
               run_has_ended(actor, visit, row)) {
        travel->direction = 0;
    }
    commands->awake |= travel->direction != 0;
    return travel->direction == visit->direction;
}

// Asks the engine for power, and returns the factor on the rate that it allows.
static float draw_power(rs_actor *actor, const rs_visit *visit, uint32_t flags, float coupling) {
    rs_bus *bus = &actor->bus;
    if (flags & RIGSIM_COMMAND_NEEDS_ENGINE && bus->has_engine && !bus->pump_ready)
        return 0;
    actor->machinery->commands.moved = true;
    if (coupling <= 0)
        return 1;
    bus->pump_demand = true;
    float speed = rs_control(actor, RIGSIM_CONTROL_PUMP_SPEED, 0);
    if (speed == 0)
        speed = bus->has_engine ? bus->crank_factor : 1;
    return visit->governed ? rs_min(speed, 1) : speed;
}

static void move_command(rs_actor *actor, const rs_visit *visit, const rigsim_command *row, float input) {
    if (!(input > 0) || is_at_limit(actor, visit, row))
        return;
    float rate = visit->direction < 0 ? -row->shorten_rate : row->lengthen_rate;
    float change =
        rate * input * draw_power(actor, visit, row->flags, row->engine_coupling) * RS_STEP_SECONDS;
    rs_ram_set_length(actor, visit->ram, rs_ram_length(actor, visit->ram) + change);
    if (row->engine_coupling > 0) {
        float work = fabsf(rs_ram_stress(actor, visit->ram) * change) * row->engine_coupling;
        actor->bus.pump_work = rs_min(actor->bus.pump_work + work, RS_ABSURD);
    }
}

static void turn_rotator(rs_actor *actor, const rs_visit *visit, float input) {
    if (!(input > 0))
        return;
    const rigsim_rotator *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_ROTATORS);
    const rigsim_rotator *row = &rows[visit->row];
    float rate =
        visit->direction * row->rate * input * draw_power(actor, visit, row->flags, row->engine_coupling);
    rs_rotator *rotator = &actor->machinery->rotators[visit->row];
    rs_rotator_set_angle(rotator, rotator->angle + (double)rs_bounded(rate * RS_STEP_SECONDS));
}

// A key's filter advances at each visit, so it runs faster the more the key moves. Machines are tuned to
// that.
static void work_key(rs_actor *actor, const rs_key_plan *plan, rs_inertia_filter *filters, float value) {
    const rs_command_model *model = &actor->rig->machinery->commands;
    for (uint32_t kind = 0; kind < RS_VISIT_KINDS; kind++) {
        for (uint32_t i = plan->first_visit[kind]; i < plan->first_visit[kind + 1]; i++) {
            const rs_visit *visit = &model->visits[i];
            float input = rs_inertia_step(&filters[kind], actor->rig, plan->inertia[kind], value);
            if (kind == RS_ROTATOR_VISITS) {
                turn_rotator(actor, visit, input);
                continue;
            }
            const rigsim_command *row = &model->rows[visit->row];
            move_command(actor, visit, row, travels(actor, visit, row, value) ? 1 : input);
        }
    }
}

static bool is_running(const rs_actor *actor, const rs_key_plan *plan) {
    const rs_visit *visits = actor->rig->machinery->commands.visits;
    for (uint32_t i = plan->first_visit[RS_COMMAND_VISITS]; i < plan->first_visit[RS_ROTATOR_VISITS]; i++)
        if (actor->machinery->commands.travels[visits[i].row].direction == visits[i].direction)
            return true;
    return false;
}

void rs_commands_run_key(rs_actor *actor, int32_t key) {
    const rs_command_model *model = &actor->rig->machinery->commands;
    rs_commands *commands = &actor->machinery->commands;
    for (uint32_t i = 0; rs_is_key(key) && i < model->count; i++) {
        const rigsim_command *row = &model->rows[i];
        if (row->shorten_key == key || row->lengthen_key == key) {
            commands->travels[i] = (rs_travel){row->shorten_key == key ? -1.0f : 1.0f, .press = RELEASED};
            commands->awake = true;
        }
    }
}

void rs_commands_step(rs_actor *actor) {
    const rs_command_model *model = &actor->rig->machinery->commands;
    rs_commands *commands = &actor->machinery->commands;
    actor->bus.pump_work = 0;
    actor->bus.pump_demand = false;
    commands->awake = false;
    for (uint32_t i = 0; i < model->plan_count; i++) {
        const rs_key_plan *plan = &model->plans[i];
        rs_inertia_filter *filters = &commands->filters[i * RS_VISIT_KINDS];
        float value = rs_key_value(&commands->keys[plan->key]);
        bool busy =
            value > 0 || filters[RS_COMMAND_VISITS].output > 0 || filters[RS_ROTATOR_VISITS].output > 0;
        if (busy || plan->automatic || is_running(actor, plan))
            work_key(actor, plan, filters, value);
        if (busy)
            commands->awake = true;
        else // at rest, so the next movement starts its curve afresh
            filters[RS_COMMAND_VISITS].clock = filters[RS_ROTATOR_VISITS].clock = RS_STEP_SECONDS;
    }
    for (uint32_t key = 0; commands->pressed && key < model->key_count; key++)
        commands->keys[key].pressed = 0;
    commands->pressed = false;
}

void rs_commands_tick(rs_actor *actor) {
    rs_commands *commands = &actor->machinery->commands;
    const float *held = &actor->controls.present[actor->rig->first_control[RIGSIM_CONTROL_COMMAND]];
    for (uint32_t key = 1; !commands->imported && key < actor->rig->machinery->commands.key_count; key++) {
        if (commands->keys[key].input != held[key]) {
            commands->keys[key].input = held[key];
            commands->awake = true;
        }
    }
    commands->imported = false;
    // A slow winch hardly moves the rig as a whole, but it must not fall asleep at its work.
    if (commands->moved)
        rs_actor_keep_awake(actor);
    commands->moved = false;
}

void rs_commands_transfer(rs_actor *actor, rs_archive *archive) {
    const rs_command_model *model = &actor->rig->machinery->commands;
    rs_commands *commands = &actor->machinery->commands;
    RS_LIST(archive, "command keys", 1, &(uint32_t){model->key_count ? model->key_count - 1 : 0},
            RS_KEY_SLOTS, i) {
        if (i + 1 >= model->key_count)
            continue;
        rs_archive_floats(archive, &commands->keys[i + 1].input, 1);
        rs_archive_floats(archive, &commands->keys[i + 1].pressed, 1);
        rs_archive_bool(archive, &commands->keys[i + 1].blocked);
    }
    RS_ROWS(archive, "commands", 1, RIGSIM_TABLE_COMMANDS, model->count, i) {
        rs_archive_floats(archive, &commands->travels[i].direction, 1);
        rs_archive_below(archive, &commands->travels[i].press, PRESS_STAGES);
        rs_archive_bool(archive, &commands->travels[i].stop_spent);
    }
    if (rs_archive_refitting(archive))
        commands->awake = commands->pressed = model->key_count > 0;
    RS_CACHE(archive, "key inertia") {
        for (uint32_t i = 0; i < model->plan_count * RS_VISIT_KINDS; i++)
            rs_inertia_transfer(&commands->filters[i], archive);
        rs_archive_bool(archive, &commands->awake);
        rs_archive_bool(archive, &commands->pressed);
        rs_archive_bool(archive, &commands->imported);
        rs_archive_bool(archive, &commands->moved);
    }
}
