// Two small rigs for the powertrain's tests, and short ways to work the one that is under test.
#ifndef TESTS_GARAGE_H
#define TESTS_GARAGE_H

#include "support/workshop.h"

#include <math.h>

#define RPM_PER_RADIAN 9.5492966
#define STEP 0.0005      // s
#define TICK 0.01        // s
#define WHEEL_RADIUS 0.5 // m
#define WHEEL_MASS 200.0 // kg
#define WHEEL_INERTIA (WHEEL_MASS * WHEEL_RADIUS * WHEEL_RADIUS)
#define BRAKED (RIGSIM_WHEEL_SERVICE_BRAKE | RIGSIM_WHEEL_PARKING_BRAKE)
#define DRIVEN (RIGSIM_WHEEL_DRIVEN | BRAKED)

// These work the rig under test: SET(THROTTLE, 1), GET(ENGINE_RPM).
#define SET(control, value) set_control(garage.world, garage.actor, RIGSIM_CONTROL_##control, 0, (value))
#define GET(signal) signal_of(garage.world, garage.actor, RIGSIM_SIGNAL_##signal, 0)
#define WHEEL(signal, index) signal_of(garage.world, garage.actor, RIGSIM_SIGNAL_WHEEL_##signal, (index))

// The rig under test.
extern struct garage {
    rigsim_world *world;
    rigsim_actor actor;
} garage;

// Wheels on fixed axles, in the air. The first `driven` are driven, and all have brakes.
rigsim_desc *new_stand(uint32_t wheels, uint32_t driven);

// A rigid 1200 kg chassis on four braked wheels: 0 and 1 in front, and 2 and 3, which are driven, behind.
rigsim_desc *new_cart(double wheel_mass);

// The default row: 1000 N m, 10 kg m^2, 1000 to 2500 rpm, and overall ratios of 16, 10, 6.4, 4.8 and 4.
rigsim_engine default_engine(void);
void add_default_engine(rigsim_desc *desc);

// Joins `size` wheels from `a` to as many from `b`, in one coupling or a list of them.
void add_differential(rigsim_desc *desc, uint32_t a, uint32_t b, uint32_t size, uint32_t coupling);
void add_switchable_differential(rigsim_desc *desc, uint32_t a, uint32_t b, uint32_t size, uint32_t flags,
                                 const uint32_t *couplings, uint32_t count);
// Adds this shaft, and one from it to each of two wheels from `first_wheel`.
void add_axle(rigsim_desc *desc, rigsim_shaft shaft, uint32_t first_wheel, double first_share);
rigsim_desc *without_air(rigsim_desc *desc);
// Scales the masses and beams of a stand.
void lighten_wheels(rigsim_desc *desc, double factor);
void add_brakes(rigsim_desc *desc, double torque);
void set_wheel_flags(rigsim_desc *desc, uint32_t wheel, uint32_t flags);
rigsim_list add_numbers(rigsim_desc *desc, const float *numbers, uint32_t count);
rigsim_list add_indices(rigsim_desc *desc, const uint32_t *indices, uint32_t count);

// Each makes the description the rig under test, in place of the last: without gravity or ground, on level
// ground, or on ground that climbs by `angle` towards a `heading` that is 0 dead ahead (both in degrees).
void test_in_the_air(rigsim_desc *desc);
void test_on_the_road(rigsim_desc *desc);
void test_under_tilted_gravity(rigsim_desc *desc, double angle, double heading);
void test_in_world(rigsim_desc *desc, rigsim_world *made);

void run(double seconds);

// Runs by ticks until a signal reaches a value from either side, and gives the time. Fails after `limit`.
double run_until(uint32_t signal, double value, double limit);

// Gives one wheel this speed at its tread, at once.
void spin_wheel(uint32_t wheel, double speed);

double kinetic_energy(void);

#endif
