// The model and state of each kind of actuator, and the calls that the family makes on it.
#ifndef RS_MACHINERY_ACTUATORS_H
#define RS_MACHINERY_ACTUATORS_H

#include "actor/terms.h"
#include "machinery/ram.h"

#include <rigsim/structure.h>

typedef struct rs_machinery_model rs_machinery_model;
typedef struct rs_machinery rs_machinery;

// ---- the driver: how steering and flight controls follow their commands

// Chosen at each tick. The positions themselves are on the bus.
typedef struct rs_driver {
    float steering_gain; // the share of the error that analogue steering closes in a step; 0 with keys
    float steering_push; // how far keys move it in a step
    float steering_command;
    bool steering_moves, surfaces_move;
} rs_driver;

void rs_driver_tick(rs_actor *actor);
float rs_steer_by_keys(const rs_driver *driver, float steering);
void rs_driver_move_surfaces(rs_actor *actor);
void rs_driver_transfer(rs_driver *driver, rs_archive *archive);

// ---- servos, which the rows of hydros become too

typedef struct rs_servo_plan {
    rigsim_servo law;
    rs_ram ram;
    float middle;    // the input at which it rests
    bool is_sampled; // it reads its key at each tick, and not the driver's inputs at each step
    uint32_t inputs; // those, as RIGSIM_HYDRO_*
    float share;     // 1 over their number
    float fade_speed;
    const rigsim_inertia *inertia;
    bool keeps_set; // what yielding has added to its length stays as it moves
} rs_servo_plan;

typedef struct rs_felt_ram {
    rs_ram ram;
    float stroke; // m by which a steering input of 1 shortens it
} rs_felt_ram;

typedef struct rs_servo_model {
    const rs_servo_plan *plans;
    uint32_t count, row_count; // the first so many are the rows of RIGSIM_TABLE_SERVOS
    const rs_felt_ram *felt;   // what the steering load is taken from
    uint32_t felt_count;
    float load_scale;    // turns a tick's sum into the steering load
    bool steering_fades; // some steer less with speed
    bool restless;       // some can move while the controls stand still
    bool gives_way;      // some have a limit of force
} rs_servo_model;

typedef struct rs_servo {
    float output, target;
    float pace; // of the output, in a step
    rs_inertia_filter filter;
} rs_servo;

typedef struct rs_servos {
    rs_servo *items;
    bool are_busy; // some may move during this tick
    float load_sum, load;
    uint32_t load_samples;
} rs_servos;

// A control or signal; 0 if the rig lacks it. Steering is read as the driver's hands have it.
float rs_read_input(const rs_actor *actor, uint32_t key, uint32_t index);

void rs_servos_compile(rs_servo_model *model, rigsim_rig *rig);
void rs_servos_tick(rs_actor *actor);
void rs_servos_step(rs_actor *actor);
// After the beams.
void rs_servos_sense(rs_actor *actor);

// ---- levellers

typedef struct rs_levellers {
    float trim;
    float direction; // -1, 0 or 1
    uint32_t pause_ticks;
} rs_levellers;

void rs_levellers_tick(rs_actor *actor);
void rs_levellers_step(rs_actor *actor);
void rs_levellers_transfer(rs_levellers *levellers, rs_archive *archive);

// ---- animators

typedef struct rs_animator {
    float input, target;
    float slew; // how far the input moves in a step, so that it reaches the target as the tick ends
    rs_inertia_filter filter;
} rs_animator;

typedef struct rs_animators {
    rs_term *terms;
    rs_animator *items;
    bool primed; // the terms have a reading to compare with
} rs_animators;

void rs_animators_check(const rigsim_rig *rig, rs_log *log);
void rs_animators_tick(rs_actor *actor);
void rs_animators_step(rs_actor *actor);
void rs_animators_resume(rs_actor *actor);
void rs_animators_transfer(rs_actor *actor, rs_archive *archive);

// ---- command keys, and the commands and rotators that they move

enum {
    RS_KEY_SLOTS = RIGSIM_MAX_COMMAND_KEY + 1, // keys are used as indices, and 0 is none
};

static inline bool rs_is_key(int32_t key) {
    return key >= 1 && key <= RIGSIM_MAX_COMMAND_KEY;
}

// Warns of a number that is neither 0 nor a key.
void rs_check_key(int32_t key, rs_place place, rs_log *log);

// A key's turn at one command or rotator.
typedef struct rs_visit {
    uint32_t row;
    float direction; // -1 or 1
    bool governed;   // its speed factor is at most 1
    rs_ram ram;      // of a command
} rs_visit;

enum {
    RS_COMMAND_VISITS,
    RS_ROTATOR_VISITS,
    RS_VISIT_KINDS,
};

// A key that moves something.
typedef struct rs_key_plan {
    uint32_t key;
    uint32_t first_visit[RS_VISIT_KINDS + 1];
    const rigsim_inertia *inertia[RS_VISIT_KINDS];
    bool automatic; // some of its commands can move while it is not held
} rs_key_plan;

typedef struct rs_command_model {
    const rigsim_command *rows;
    const rs_visit *visits;
    const rs_key_plan *plans; // in ascending order
    const rigsim_command_info *pairs;
    uint32_t count, plan_count, pair_count;
    uint32_t key_count; // one more than the highest key that any row names; 0 if none does
} rs_command_model;

typedef struct rs_key {
    float input;   // from the host, or from an actor that forwards its own
    float pressed; // by triggers, since the commands last moved
    bool blocked;  // to triggers
} rs_key;

// How a command is moving by itself.
typedef struct rs_travel {
    float direction; // -1, 0 or 1
    uint32_t press;  // how far the presses of a one-press command have got
    bool stop_spent; // it has stopped at the centre, and may now pass on
} rs_travel;

typedef struct rs_commands {
    rs_key *keys;
    rs_inertia_filter *filters; // RS_VISIT_KINDS for each plan
    rs_travel *travels;
    bool awake;    // the next step may have something to do
    bool pressed;  // triggers have written to keys
    bool imported; // another actor has set this tick's inputs
    bool moved;    // something has, during this tick
} rs_commands;

static inline float rs_key_value(const rs_key *key) {
    return rs_max(key->input, key->pressed);
}

void rs_commands_compile(rs_command_model *model, rigsim_rig *rig, rs_log *log);
void rs_commands_tick(rs_actor *actor);
void rs_commands_step(rs_actor *actor);
// Sends the commands of a key to their limits, without its being held.
void rs_commands_run_key(rs_actor *actor, int32_t key);
void rs_commands_transfer(rs_actor *actor, rs_archive *archive);

typedef struct rs_rotator {
    double angle;       // rad: a double, since a step's turn is tiny beside many revolutions
    float sine, cosine; // of the angle
} rs_rotator;

void rs_rotator_set_angle(rs_rotator *rotator, double angle);
void rs_rotators_step(rs_actor *actor);
void rs_rotators_resume(rs_actor *actor);
void rs_rotators_transfer(rs_actor *actor, rs_archive *archive);

// ---- triggers

typedef struct rs_trigger {
    int32_t short_target, long_target; // as swapped
    int32_t side;                      // -1 short, 0 inside or disabled, 1 long
    float timer;                       // s until it may swap again
    bool disabled;
} rs_trigger;

// Whether its targets are command keys.
static inline bool rs_trigger_names_keys(const rigsim_trigger *row) {
    return row->action == RIGSIM_TRIGGER_PRESS || row->action == RIGSIM_TRIGGER_BLOCK_KEY ||
           row->action == RIGSIM_TRIGGER_SWAP;
}

void rs_triggers_check(rigsim_rig *rig, rs_log *log);
void rs_triggers_reset(rs_actor *actor);
void rs_triggers_sense(rs_actor *actor);
void rs_triggers_transfer(rs_actor *actor, rs_archive *archive);

// ---- all of them

struct rs_machinery_model {
    rs_servo_model servos;
    rs_command_model commands;
    uint32_t leveller_count, term_count, animator_count, rotator_count, trigger_count;
    bool only_steers; // it has no actuator but servos, so a step can leave early
    uint32_t flags;   // RIGSIM_MACHINE_*
    float radius;     // m, of the sphere within which commands are forwarded
};

struct rs_machinery {
    rs_driver driver;
    rs_servos servos;
    rs_levellers levellers;
    rs_animators animators;
    rs_commands commands;
    rs_rotator *rotators;
    rs_trigger *triggers;
};

void rs_actuators_compile(rigsim_rig *rig, rs_log *log);
void rs_actuators_lay_out(rs_actor *actor, rs_carver *carver);
void rs_actuators_reset(rs_actor *actor);
void rs_actuators_transfer(rs_actor *actor, rs_archive *archive);

static inline uint32_t rs_machine_flags(const rigsim_rig *rig) {
    return rig->machinery ? rig->machinery->flags : 0;
}

#endif
