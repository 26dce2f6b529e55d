// The few values that one force family hands to another, so that none includes another.
//
// Each group has one writer. Stages run in a fixed order, so a reader may see the previous step's value.
#ifndef RS_ACTOR_BUS_H
#define RS_ACTOR_BUS_H

#include "base/vec.h"

// A value that takes the place of the driver's for as long as it is active.
typedef struct rs_override {
    bool active;
    float value;
} rs_override;

// All zero on a fresh actor. The body's walk stores it.
typedef struct rs_bus {
    // From the powertrain.
    float wheel_speed;  // m/s, the mean of the driven wheels'
    float brake;        // 0 to 1, as applied
    float crank_factor; // how fast the engine drives the pump: 0 at idle, 5 at the shift-up speed
    bool has_engine;
    bool pump_ready; // the engine is running, and at or near idle speed or above

    // From machinery.
    float steering, aileron, elevator, rudder;    // -1 to 1: where the controls have got to
    float pump_work;                              // J that commands did in this step
    bool pump_demand;                             // a command is asking for power
    rs_override clutch, foot_brake, throttle;     // by triggers; the clutch's value is its engagement
    int32_t shift_request;                        // +1 or -1; the powertrain takes it and writes 0
    rs_override towed_brake, towed_parking_brake; // by the actor that has hooked this one
    float linked_mass;                            // kg, of the other actors linked to this one
    // The lowest slot among the actors linked to this one and itself, plus 1; 0 if it has no links.
    uint32_t link_group;
    bool is_hitched; // it has a link that is no tie

    // From the body: for each pressure group. It follows from their gas, and is not stored.
    bool *punctured;

    // From contact: m/s of what the wheels stood on in the last tick, such as a ferry or a conveyor.
    rs_vec road_velocity;

    // From air and water.
    rs_vec wind;  // m/s at the actor, for node drag
    bool drowned; // the engine's intake is under water
} rs_bus;

#endif
