// What each format stored. The folders of tests/hardening hold, and once released never change:
//
//   format1/rig1 to rig9    the packed rigs of the shared scene
//   formatN/snapshot        that scene in mid-crash, and what was read from it then in format1/readings.txt
//   formatN/actor           its car alone
//   formatN/wreck           a world with its car of parts, after hitting a wall; format1/wreck.txt has its
//   readings.
//                           From format 2 on, it carries its rig
#ifndef TESTS_HARDENING_FIXTURES_H
#define TESTS_HARDENING_FIXTURES_H

#include "../ports/scene.h"
#include "../support/workshop.h"

enum {
    LATEST_FORMAT = 2,
};

typedef struct fixture {
    unsigned char *bytes; // ended by a zero; the caller frees them
    size_t size;
} fixture;

const char *fixture_path(int format, const char *name);

// A snapshot comes as an earlier revision's, so that a change to a cache needs no new fixture.
fixture read_fixture(int format, const char *name);

// The description of one of the scene's actors, as 1.0 packed it.
rigsim_desc *stored_desc(int role);

#endif
