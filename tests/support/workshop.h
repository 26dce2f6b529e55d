// Short ways to build a rig, put it in a world and read it. Each call checks its own status.
#ifndef TESTS_WORKSHOP_H
#define TESTS_WORKSHOP_H

#include "harness.h"

#define GRAVITY 9.807 // m/s^2

// Declares a row with its defaults, adds one, and reads or replaces one.
#define NEW_ROW(type, name, table)                                                                           \
    type name;                                                                                               \
    CHECK_OK(rigsim_row_init((table), &(name), sizeof(name)))
#define ADD_ROW(desc, table, row) add_row((desc), (table), &(row), sizeof(row))
#define GET_ROW(desc, table, index, row)                                                                     \
    CHECK_OK(rigsim_desc_get((desc), (table), (index), &(row), sizeof(row)))
#define SET_ROW(desc, table, index, row)                                                                     \
    CHECK_OK(rigsim_desc_set((desc), (table), (index), &(row), sizeof(row)))

// Empty, and without air drag, which closed forms leave out.
rigsim_desc *new_desc(void);
uint32_t add_row(rigsim_desc *desc, uint32_t table, const void *row, uint32_t size);
uint32_t add_node(rigsim_desc *desc, double x, double y, double z, double mass);
uint32_t add_fixed_node(rigsim_desc *desc, double x, double y, double z);
// One that neither yields nor breaks.
uint32_t add_beam(rigsim_desc *desc, uint32_t a, uint32_t b, double spring, double damping);
// Eight nodes standing on y = 0 about x = z = 0, each joined to all others. Returns the first; bit 0, 1 and
// 2 of a node's offset from it say whether it is at the high x, y and z.
uint32_t add_block(rigsim_desc *desc, double length, double height, double width, double mass);

// A truck file, by path or as text.
rigsim_desc *load_desc(const char *path);
rigsim_desc *parse_desc(const char *text);

// Compiles the description and destroys it.
rigsim_rig *compile(rigsim_desc *desc);

// With gravity along -y, and RIGSIM_WORLD_* flags.
rigsim_world *new_world(double gravity, uint32_t flags);

// Compiles and destroys the description, and spawns it moved by x, y, z: exactly, or standing on y.
rigsim_actor place(rigsim_world *world, rigsim_desc *desc, double x, double y, double z);
rigsim_actor stand(rigsim_world *world, rigsim_desc *desc, double x, double y, double z);

void run_for(rigsim_world *world, double seconds);
void set_control(rigsim_world *world, rigsim_actor actor, uint32_t key, uint32_t index, double value);
double signal_of(const rigsim_world *world, rigsim_actor actor, uint32_t key, uint32_t index);
rigsim_actor_state state_of(const rigsim_world *world, rigsim_actor actor);
rigsim_node_state node_of(const rigsim_world *world, rigsim_actor actor, uint32_t node);
rigsim_beam_state beam_of(const rigsim_world *world, rigsim_actor actor, uint32_t beam);
uint64_t hash_of(const rigsim_world *world);
double distance_between(const double a[3], const double b[3]);

// Drains all events, and counts those of one kind. `first` gets the first of them, and may be NULL.
uint32_t count_events(rigsim_world *world, uint32_t kind, rigsim_event *first);

#endif
