// Reads all that a host can read of a world.
#ifndef TESTS_HARDENING_READINGS_H
#define TESTS_HARDENING_READINGS_H

#include <rigsim/rigsim.h>

// The name of a reading that failed or is not finite, or NULL. It drains the events.
const char *bad_reading(rigsim_world *world);

#endif
