// The stages that write the merged vehicle into the description, and what they share.
#ifndef RS_JBEAM_BUILD_H
#define RS_JBEAM_BUILD_H

#include "jbeam/jbeam.h"
#include "text/number.h"

#define JBEAM_SPRING 4.3e6f // N/m, where a file gives none
#define JBEAM_DAMPING 580   // N s/m
#define JBEAM_YIELD 2.2e5f  // N
#define JBEAM_GAS_PSI 30    // in a pressured beam

void rs_jbeam_build_nodes(jbeam *j);
void rs_jbeam_build_rails(jbeam *j); // moves slide nodes, so it comes before the beams are measured
void rs_jbeam_build_beams(jbeam *j);
void rs_jbeam_build_actuators(jbeam *j);
void rs_jbeam_build_wheels(jbeam *j);
void rs_jbeam_build_triangles(jbeam *j);
void rs_jbeam_build_couplers(jbeam *j);
void rs_jbeam_build_break_groups(jbeam *j);
void rs_jbeam_add_fuel(jbeam *j);
void rs_jbeam_build_node_groups(jbeam *j);
void rs_jbeam_build_visuals(jbeam *j);

// ---- nodes.c

// An object's x, y and z, or those of the object under a key. Each is `fallback` if absent.
rs_vec rs_jbeam_as_vector(jbeam *j, const jbeam_value *xyz, float fallback);
rs_vec rs_jbeam_vector(jbeam *j, const jbeam_value *object, const char *key, float fallback);

// From the file's coordinates to the library's, by way of the row's nodeOffset and nodeMove.
rs_vec rs_jbeam_place(jbeam *j, const jbeam_value *row, rs_vec written);

// Adds a node with the row's properties, and gives its row as rs_jbeam_add does.
rigsim_node *rs_jbeam_add_node(jbeam *j, const jbeam_value *row, rs_vec position, const jbeam_value *group);
void rs_jbeam_weigh(jbeam *j, rigsim_node *node, const jbeam_value *weight, float scale);

// Reads the nodes under `count` keys. False, with a warning, if one is not there.
bool rs_jbeam_read_nodes(jbeam *j, const jbeam_value *row, const char *const *keys, uint32_t count,
                         uint32_t *nodes);

// The same for "id1:" and on, up to four.
bool rs_jbeam_read_ids(jbeam *j, const jbeam_value *row, uint32_t count, uint32_t *nodes);

// ---- beams.c

typedef struct jbeam_rates {
    float spring, damping;           // N/m and N s/m
    float open_spring, open_damping; // the same in tension, for the kinds that tell it apart
    float transition;                // the fraction of its length over which those take over
    float yield_force, strength;     // N
    float cutoff;                    // Hz
    float precompression;
} jbeam_rates;

// Each gives the beam's index. A generated beam takes nothing from its row but its source.
uint32_t rs_jbeam_add_normal_beam(jbeam *j, const jbeam_value *row, uint32_t a, uint32_t b);
uint32_t rs_jbeam_generate_beam(jbeam *j, const jbeam_value *row, uint32_t a, uint32_t b,
                                const jbeam_rates *rates);

// These give the latest beam another law. Pressure is gauge.
void rs_jbeam_make_anisotropic(jbeam *j, const jbeam_rates *rates);
void rs_jbeam_make_elbow(jbeam *j, const jbeam_rates *rates, uint32_t corner);
rigsim_gas_spring *rs_jbeam_make_gas_spring(jbeam *j, float pressure, float area);

rigsim_beam *rs_jbeam_latest_beam(const jbeam *j);

// Gauge Pa, from `key` (which may be NULL) in absolute Pa or from `psi_key`.
float rs_jbeam_pressure(jbeam *j, const jbeam_value *row, const char *key, const char *psi_key,
                        float fallback);
float rs_jbeam_burst_pressure(jbeam *j, const jbeam_value *row);

// ---- groups.c

typedef enum jbeam_role {
    JBEAM_TRIGGER,
    JBEAM_BEAM,
    JBEAM_FACE,
    JBEAM_TORSION_BAR,
    JBEAM_LATCH,
    JBEAM_ROLE_COUNT,
} jbeam_role;

// Puts a row of the description in each break group that its own row names.
void rs_jbeam_enrol(jbeam *j, const jbeam_value *row, jbeam_role role, uint32_t index);

// ---- triangles.c

// Adds a face with the row's coefficients times `air_share`, and a triangle too if it is solid.
rigsim_face *rs_jbeam_add_face(jbeam *j, const jbeam_value *row, const uint32_t nodes[3], float air_share,
                               bool is_solid);

// ---- wheel_beams.c

typedef enum jbeam_wheel_kind {
    JBEAM_PRESSURE_WHEEL,
    JBEAM_HUB_WHEEL,
    JBEAM_PLAIN_WHEEL, // a tyre on spokes
} jbeam_wheel_kind;

// A generated wheel. Each of its two rings is 2 `rays` nodes in order round it, from the first on node1's
// side.
typedef struct jbeam_wheel_shape {
    const jbeam_value *row;
    jbeam_wheel_kind kind;
    uint32_t rays;
    uint32_t axle[2], stabiliser;
    uint32_t first_rim_node, first_tyre_node; // RIGSIM_NONE for a ring that it lacks
    float radius, width, rim_radius, rim_width;
} jbeam_wheel_shape;

// Adds the beams, and a pressure wheel's skin and gas.
void rs_jbeam_lace_wheel(jbeam *j, const jbeam_wheel_shape *shape);

#endif
