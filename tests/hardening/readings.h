// Reads all that a host can read of a world.
#ifndef TESTS_HARDENING_READINGS_H
#define TESTS_HARDENING_READINGS_H

#include <rigsim/rigsim.h>

// The name of a reading that failed or is not finite, or NULL.
const char *bad_state(const rigsim_world *world);

// The same, and it drains the events too.
const char *bad_reading(rigsim_world *world);

#endif
