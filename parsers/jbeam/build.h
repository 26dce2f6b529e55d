// The stages that write the merged vehicle into the description, and what they share.
#ifndef RS_JBEAM_BUILD_H
#define RS_JBEAM_BUILD_H

#include "jbeam/jbeam.h"
#include "text/number.h"

#define JBEAM_SPRING 4.3e6f    // N/m, where a file gives none
#define JBEAM_DAMPING 580      // N s/m
#define JBEAM_YIELD 2.2e5f     // N
#define JBEAM_LEAST_MASS 1e-3f // kg
#define JBEAM_PERCENT 0.01f
#define JBEAM_GAS_PSI 30 // in a pressured beam

void rs_jbeam_build_nodes(jbeam *j);
void rs_jbeam_build_rails(jbeam *j); // moves slide nodes, so it comes before the beams are measured
void rs_jbeam_build_beams(jbeam *j);
void rs_jbeam_build_actuators(jbeam *j);
void rs_jbeam_build_wheels(jbeam *j);
void rs_jbeam_build_triangles(jbeam *j);
void rs_jbeam_build_couplers(jbeam *j);
void rs_jbeam_build_ropes(jbeam *j);
void rs_jbeam_build_camera_mounts(jbeam *j);
void rs_jbeam_build_break_groups(jbeam *j);
void rs_jbeam_add_grounds(jbeam *j);
void rs_jbeam_add_fuel(jbeam *j);
void rs_jbeam_mark_suspension(jbeam *j);
void rs_jbeam_build_node_groups(jbeam *j);
void rs_jbeam_build_damage_groups(jbeam *j);
void rs_jbeam_build_visuals(jbeam *j);

// ---- nodes.c

// An object's x, y and z, or those of the object under a key. Each is `fallback` if absent.
rs_vec rs_jbeam_as_vector(jbeam *j, const jbeam_value *xyz, float fallback);
rs_vec rs_jbeam_vector(jbeam *j, const jbeam_value *object, const char *key, float fallback);

// Adds a node with the row's properties, and gives its row as rs_jbeam_add does.
rigsim_node *rs_jbeam_add_node(jbeam *j, const jbeam_value *row, rs_vec position, const jbeam_value *group);

// kg, from a weight that may be NULL.
float rs_jbeam_mass(jbeam *j, const jbeam_value *weight, float scale);

// `grip` stands for the row's frictionCoef.
void rs_jbeam_read_friction(jbeam *j, const jbeam_value *row, float grip, rigsim_node *node);

// Reads the nodes under `count` keys. False, with a warning, if one is not there.
bool rs_jbeam_read_nodes(jbeam *j, const jbeam_value *row, const char *const *keys, uint32_t count,
                         uint32_t *nodes);

// The same for "id1:" and on, up to four.
bool rs_jbeam_read_ids(jbeam *j, const jbeam_value *row, uint32_t count, uint32_t *nodes);

// ---- offsets.c

// From the file's coordinates to the library's, by way of the row's nodeOffset, nodeMove and nodeRotate: a
// point, and a direction.
rs_vec rs_jbeam_place(jbeam *j, const jbeam_value *row, rs_vec written);
rs_vec rs_jbeam_aim(jbeam *j, const jbeam_value *row, rs_vec direction);

// Whether it has any of those keys.
bool rs_jbeam_is_shifted(jbeam *j, const jbeam_value *row);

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
uint32_t rs_jbeam_add_anisotropic_beam(jbeam *j, const jbeam_value *row, uint32_t a, uint32_t b);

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

// One that only collides. Gives its index.
uint32_t rs_jbeam_add_triangle(jbeam *j, const jbeam_value *row, const uint32_t nodes[3]);

// Adds a face with the row's coefficients times `air_share`, and a triangle too if it is solid.
rigsim_face *rs_jbeam_add_face(jbeam *j, const jbeam_value *row, const uint32_t nodes[3], float air_share,
                               bool is_solid);

#endif
