// Small rigs written as truck files, so that each option letter is tested from the file to its effect.
#ifndef TESTS_MACHINERY_YARD_H
#define TESTS_MACHINERY_YARD_H

#include "../support/workshop.h"

#include <math.h>

#define PI 3.14159265358979323846
#define TICK 0.01 // s

// Fixed pairs of nodes 2 m apart: 0 and 1, 2 and 3, 4 and 5. Beams after them are too soft to break.
#define POSTS                                                                                                \
    "nodes\n0,0,1,0\n1,2,1,0\n2,0,1,1\n3,2,1,1\n4,0,1,2\n5,2,1,2\nfixes\n0\n1\n2\n3\n4\n5\n"                 \
    "cameras\n0,1,2\nset_beam_defaults 1000,0\n"
#define ENGINE "engine\n1000,2000,500,2,3,1,3,2,1,-1\nengoption\n0.5,t,100\n"

// An actor, and the world that it is in.
typedef struct yard {
    rigsim_world *world;
    rigsim_actor actor;
} yard;

// Takes the sections of a file as a printf pattern. Its nodes weigh 50 kg and feel no air.
rigsim_desc *rig_of(const char *pattern, ...) __attribute__((format(__printf__, 1, 2)));
// A world without ground, with the rig at its file coordinates.
yard yard_of(rigsim_desc *desc, double gravity);
#define open_yard(...) yard_of(rig_of(__VA_ARGS__), 0)
// Another actor in the same world.
yard beside(yard first, rigsim_desc *desc, double x, double y, double z);
void close_yard(yard at);

void set(yard at, uint32_t key, double value);
// Sets a control and runs one tick.
void flip(yard at, uint32_t key, double value);
void hold_key(yard at, uint32_t key, double value, double seconds);
double get(yard at, uint32_t key, uint32_t index);
double rest_length(yard at, uint32_t beam);
void pin(yard at, uint32_t node, double x, double y, double z);
void push(yard at, uint32_t node, double x, double y, double z);
// The number of its links. `first` gets the first of them, and may be NULL.
uint32_t links_of(yard at, rigsim_link *first);

// The line of the warning with this code that loading and compiling the sections gives, counted from their
// first line; 0 if there is none.
uint32_t warning_line(const char *code, const char *sections);
// The same for compiling a description, which it destroys.
uint32_t compile_warning_line(const char *code, rigsim_desc *desc);

#endif
