// The fields of HoverVehicleData, with their defaults and limits, as plain physics.
#include "hover/craft.h"

#include "base/maths.h"
#include "text/number.h"
#include "text/scan.h"

#include <rigsim/hover.h>

#define ANY 1e9f // keeps every product of two fields within a float's range

static const float TORQUE_GRAVITY = 20;       // m/s^2
static const float TORQUE_TICK = 0.032f;      // s
static const float SPHERE_GYRATION = 0.4f;    // m^2: Torque's craft turn as solid spheres of radius 1 m
static const float MAX_DAMPED_RISE = 0.7f;    // m/s
static const float FLOATING_DRAG = 0.25f;     // of the level drag
static const float LEAST_MASS = 1e-3f;        // kg
static const float LEAST_DENSITY = 0.01f;     // of water's
static const float LEAST_DRAG = 0.01f;        // N s/m
static const float LEAST_TRAIL_SPEED = 1e-3f; // m/s
static const float MOST_LOCK = 1000;          // rad
// The share of the hull that must be under water for it to count, in the two engines.
static const float UNIT_MASS_IMMERSION = 0.1f, STATED_MASS_IMMERSION = 0.25f;
static const float DEFAULT_SIZE[3] = {3, 1, 1.8f};    // m
static const float LEAST_SIZE = 0.2f, MOST_SIZE = 20; // m

typedef struct reader {
    const rs_torque_script *script;
    const rs_torque_block *block;
    rs_log *log;
} reader;

static const rs_torque_setting *find(const reader *from, const char *name) {
    return rs_torque_setting_at(from->script, rs_torque_field(from->script, from->block, rs_slice_of(name)));
}

static float limited(const reader *from, const char *name, float otherwise, float low, float high) {
    const rs_torque_setting *setting = find(from, name);
    if (!setting)
        return otherwise;
    bool whole;
    float value = rs_to_float(rs_torque_number(setting->value, &whole));
    value = setting->doubt.line && !setting->value.length ? otherwise : value;
    float kept = rs_clamp(value, low, high);
    if (setting->doubt.line)
        rs_log_warning(from->log, setting->place, "not-run",
                       "%s is read as %g, but line %u may change %.*s in a way that is not worked out; "
                       "assign it plainly",
                       name, (double)value, (unsigned)setting->doubt.line, RS_QUOTE(setting->doubt.name));
    else if (setting->doubt.name.length)
        rs_log_warning(from->log, setting->place, "unknown-variable",
                       "%s depends on %.*s, which has no value in this file and counts as 0", name,
                       RS_QUOTE(setting->doubt.name));
    else if (!whole)
        rs_log_warning(from->log, setting->place, "not-a-number",
                       "%s needs a number, and '%.*s' is read as %g", name, RS_QUOTE(setting->value),
                       (double)value);
    if (kept != value)
        rs_log_warning(from->log, setting->place, "value-out-of-range",
                       "%s must be at %s %g, so %g is clamped", name, value < low ? "least" : "most",
                       (double)kept, (double)value);
    return kept;
}

static float number(const reader *from, const char *name, float otherwise) {
    return limited(from, name, otherwise, -ANY, ANY);
}

static float amount(const reader *from, const char *name, float otherwise) {
    return limited(from, name, otherwise, 0, ANY);
}

// Components that a setting leaves out are those of the one before.
static void read_vector(const reader *from, const char *name, float vector[3]) {
    uint32_t known = 0;
    for (const rs_torque_setting *setting = find(from, name); setting;
         setting = rs_torque_setting_at(from->script, setting->previous)) {
        rs_slice parts[3];
        for (uint32_t count = rs_split(setting->value, " \t\n", parts, 3); known < count; known++)
            vector[known] = rs_to_float(rs_torque_number(parts[known], NULL));
    }
}

static void read_lift(const reader *from, rigsim_cushion *cushion) {
    cushion->design_gravity = TORQUE_GRAVITY;
    cushion->airborne_gravity = number(from, "floatingGravMag", 1);
    cushion->rest_length = amount(from, "stabLenMin", 0.5f);
    cushion->fast_length = amount(from, "stabLenMax", 2);
    cushion->spring = amount(from, "stabSpringConstant", 30);
    cushion->damping = amount(from, "stabDampingConstant", 10);
    cushion->max_damped_rise = MAX_DAMPED_RISE;
}

static void read_drive(const reader *from, rigsim_cushion *cushion) {

    cushion->forward_thrust = number(from, "mainThrustForce", 0);
    cushion->reverse_thrust = number(from, "reverseThrustForce", 0);
    cushion->strafe_thrust = number(from, "strafeThrustForce", 0);
    cushion->floating_thrust = limited(from, "floatingThrustFactor", 0.15f, 0, 1);
    cushion->jet_thrust = number(from, "turboFactor", 1);
    cushion->max_energy = amount(from, "maxEnergy", 0);
    cushion->start_energy = number(from, "minJetEnergy", 1);
    cushion->energy_drain = number(from, "jetEnergyDrain", 0.8f) / TORQUE_TICK;
    cushion->energy_recharge = number(from, "rechargeRate", 0) / TORQUE_TICK;
    if (!find(from, "dragForce"))
        rs_log_warning(from->log, from->block->place, "value-out-of-range",
                       "dragForce must be at least %g, so its default of 0 is clamped", (double)LEAST_DRAG);
    cushion->drag = limited(from, "dragForce", LEAST_DRAG, LEAST_DRAG, ANY);
    cushion->vertical_drag = limited(from, "vertFactor", 0.25f, 0, 1);
    cushion->floating_drag = FLOATING_DRAG;
    cushion->braking = amount(from, "brakingForce", 0);
    cushion->braking_speed = number(from, "brakingActivationSpeed", 0);
    cushion->fast_speed = rs_max((cushion->forward_thrust + cushion->strafe_thrust) / cushion->drag, 0);
}

static void read_steering(const reader *from, rigsim_cushion *cushion) {
    float lock = limited(from, "maxSteeringAngle", (float)(RS_PI / 4), 0, MOST_LOCK);
    cushion->yaw_torque = lock * number(from, "steeringForce", 25);
    cushion->roll_torque = lock * number(from, "rollForce", 2.5f);
    cushion->pitch_torque = lock * number(from, "pitchForce", 2.5f);
    cushion->aligning_torque = number(from, "normalForce", 30);
    cushion->righting_torque = number(from, "restorativeForce", 10);
    cushion->spin_drag = amount(from, "gyroDrag", 10);
}

// Scripts of unit mass come from the older engine, which has no drag in air. Water has a density and a
// viscosity of 1.
static void read_medium(const reader *from, bool unit_mass, rigsim_cushion *cushion) {
    float drag = amount(from, "drag", 0.7f);
    cushion->buoyancy = 1 / limited(from, "density", 4, LEAST_DENSITY, ANY);
    cushion->least_immersion = unit_mass ? UNIT_MASS_IMMERSION : STATED_MASS_IMMERSION;
    cushion->air_drag = unit_mass ? 0 : drag;
    cushion->water_drag = unit_mass ? drag : 1;
    cushion->medium_spin_drag = 1;
}

static void read_dust(const reader *from, rigsim_cushion *cushion) {
    float offset[3] = {0, 0, 0}; // z is up
    read_vector(from, "dustTrailOffset", offset);
    cushion->trail_offset[0] = offset[0];
    cushion->trail_offset[1] = offset[2];
    cushion->trail_offset[2] = 0 - offset[1];
    cushion->trail_height = number(from, "triggerTrailHeight", 2.5f);
    cushion->trail_speed = limited(from, "dustTrailFreqMod", 15, LEAST_TRAIL_SPEED, ANY);
    cushion->dust_height = number(from, "triggerDustHeight", 3);
}

// Springs that could not lift the stated mass, but suit a mass of 1, were tuned for that.
static bool has_unit_mass(const reader *from, const rigsim_cushion *cushion, float mass) {
    uint32_t dialect = from->script->loader->options.mass_dialect;
    if (dialect != RIGSIM_MASS_DETECT)
        return dialect == RIGSIM_MASS_UNIT;
    float stiffness = 2 * cushion->spring;
    bool unit = mass * TORQUE_GRAVITY > stiffness * cushion->fast_length &&
                TORQUE_GRAVITY < stiffness * cushion->rest_length;
    if (unit)
        rs_log_note(
            from->log, from->block->place, "unit-mass",
            "the springs suit a mass of 1 and not %g, so forces are read as accelerations, as in Tribes 2",
            (double)mass);
    return unit;
}

// The craft keeps its stated mass, for collisions and loads, and moves as one of unit mass would.
static void scale_forces(rigsim_cushion *cushion, float mass) {
    float *const forces[] = {&cushion->spring,         &cushion->damping,         &cushion->forward_thrust,
                             &cushion->reverse_thrust, &cushion->strafe_thrust,   &cushion->drag,
                             &cushion->braking,        &cushion->yaw_torque,      &cushion->roll_torque,
                             &cushion->pitch_torque,   &cushion->aligning_torque, &cushion->righting_torque,
                             &cushion->air_drag,       &cushion->water_drag};
    for (uint32_t i = 0; i < RS_COUNT_OF(forces); i++)
        *forces[i] *= mass;
    cushion->medium_spin_drag /= mass;
}

static void read_size(const reader *from, float size[3]) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        float asked = from->script->loader->options.hull_size[axis];
        size[axis] = asked == 0 ? DEFAULT_SIZE[axis] : rs_clamp(asked, LEAST_SIZE, MOST_SIZE);
        if (asked != 0 && size[axis] != asked)
            rs_log_warning(from->log, from->block->place, "value-out-of-range",
                           "a hull's sides are from %g to %g m, so %g is clamped", (double)LEAST_SIZE,
                           (double)MOST_SIZE, (double)asked);
    }
}

void rs_torque_add_craft(const rs_torque_script *script, const rs_torque_block *block, rigsim_source source,
                         rigsim_desc *desc) {
    reader from = {script, block, &script->loader->log};
    rigsim_cushion *cushion = rs_desc_add(desc, RIGSIM_TABLE_CUSHION, source);
    if (!cushion)
        return;
    rs_hull_plan hull = {.source = source, .mass = limited(&from, "mass", 1, LEAST_MASS, ANY)};
    hull.friction = amount(&from, "bodyFriction", 0);
    read_size(&from, hull.size);
    cushion->reach = hull.size[0] / 2;
    read_lift(&from, cushion);
    read_drive(&from, cushion);
    read_steering(&from, cushion);
    read_dust(&from, cushion);
    bool unit_mass = has_unit_mass(&from, cushion, hull.mass);
    read_medium(&from, unit_mass, cushion);
    if (unit_mass)
        scale_forces(cushion, hull.mass);
    if (2 * cushion->spring * rs_max(cushion->rest_length, cushion->fast_length) < hull.mass * TORQUE_GRAVITY)
        rs_log_warning(from.log, block->place, "weak-springs",
                       "the stabilisers cannot lift %g kg; raise stabSpringConstant", (double)hull.mass);
    hull.gyration = unit_mass ? 1 : SPHERE_GYRATION;
    rs_torque_add_hull(&hull, desc);
}
