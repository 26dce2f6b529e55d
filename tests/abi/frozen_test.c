// The numbers of statuses, events, keys and tables never change. layouts.c, built with this, has the types.
#include "../support/harness.h"

#include <string.h>

static void the_numbers_are_as_released(void) {
    static const struct {
        const char *name;
        double now, released;
    } NUMBERS[] = {
#define CONSTANT(name, value) {#name, (name), (value)},
#include "each_line.h"
    };
    for (size_t i = 0; i < sizeof NUMBERS / sizeof *NUMBERS; i++)
        CHECK_THAT(NUMBERS[i].now == NUMBERS[i].released, "%s has changed", NUMBERS[i].name);
}

// A control's range may widen. The record has six figures of each limit.
static void the_keys_are_as_released(void) {
    static const rigsim_key_info KEYS[] = {
#define KEY(number, name, unit, min, max, initial)                                                           \
    {(number), 0, (min), (max), (initial), (name), (unit), "", NULL},
#include "each_line.h"
    };
    for (const rigsim_key_info *released = KEYS; released < KEYS + sizeof KEYS / sizeof *KEYS; released++) {
        rigsim_key_info now;
        CHECK_THAT(!rigsim_key_find(released->name, &now, sizeof now), "%s is gone", released->name);
        CHECK_THAT(now.key == released->key && strcmp(now.unit, released->unit) == 0 &&
                       (float)now.min <= (float)released->min && (float)now.max >= (float)released->max &&
                       now.initial == released->initial,
                   "%s has changed", released->name);
    }
}

static void the_version_is_1(void) {
    CHECK(strncmp(rigsim_version(), "1.", 2) == 0);
}

TEST_MAIN(CASE(the_numbers_are_as_released), CASE(the_keys_are_as_released), CASE(the_version_is_1))
