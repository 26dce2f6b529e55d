// The reader of truck files, the format of Rigs of Rods.
//
// The order of a file's blocks hardly matters, and lines may name nodes that come later, so there are two
// passes. The first (reader.c) sorts the lines into a list for each keyword, and notes with each line the
// defaults then in force. The second runs the stages below, which turn those lists into rows. Their order
// is the order in which nodes and beams are numbered.
#ifndef RS_TRUCK_TRUCK_H
#define RS_TRUCK_TRUCK_H

#include "base/vec.h"

#include "text/file.h"
#include "text/names.h"
#include "text/rows.h"
#include "truck/keywords.h"

enum {
    TRUCK_MAX_LINES = RIGSIM_MAX_ROWS,      // that are not blank or comments
    TRUCK_MAX_FIELDS = 100,                 // of a line, unless it lists nodes between commas
    TRUCK_MAX_RAYS = 256,                   // of one wheel
    TRUCK_MAX_LISTED = 4 * RIGSIM_MAX_ROWS, // nodes in all forset lines, with ranges written out
};

// A set of option letters.
typedef uint64_t truck_letters;

typedef struct truck_inertia {
    float start_pace, stop_pace;
    uint32_t start_curve, stop_curve; // as inertia.c numbers them; 0 for none
} truck_inertia;

// What the sticky directives have set so far.
typedef struct truck_defaults {
    float spring, damping, deform, strength, diameter, plasticity;
    rigsim_text material;
    float least_deform; // N: the floor under `deform`
    float spring_scale, damping_scale, deform_scale, strength_scale;
    float load; // kg; negative for none
    float friction, volume, area;
    truck_letters node_options;
    float min_mass;
    truck_inertia inertia;
    int32_t detacher_group;
    bool has_min_mass, has_plasticity, is_advanced, is_two_sided;
    bool has_names; // a nodes2 line has been read, so a field may name a node
} truck_defaults;

// What a comma between two digits is, in one line.
typedef enum truck_commas {
    COMMAS_PART_FIELDS,
    COMMAS_ARE_DECIMAL, // where they could be either
    COMMAS_PART_THOUSANDS,
} truck_commas;

typedef struct truck_line {
    struct truck_line *next;        // in its keyword's list
    const struct truck_line *owner; // the prop, flexbody or submesh that it adds to
    const truck_defaults *defaults;
    rs_slice text;  // the whole line
    uint32_t start; // of its data
    uint32_t number;
    uint32_t section; // from 1; 0 for the common part
    uint32_t row;     // what a stage made of it, where a later one needs to know; RIGSIM_NONE
    truck_keyword keyword;
    truck_commas commas;
} truck_line;

typedef struct truck_list {
    truck_line *first, *last;
} truck_list;

// The lines that make nodes, in the order of the final numbering.
typedef enum truck_origin {
    ORIGIN_NUMBERED,
    ORIGIN_NAMED,
    ORIGIN_CINECAM,
    ORIGIN_WHEELS,
    ORIGIN_WHEELS2,
    ORIGIN_MESHWHEELS,
    ORIGIN_MESHWHEELS2,
    ORIGIN_FLEXBODYWHEELS,
    ORIGIN_COUNT,
} truck_origin;

// What a node number in the file stands for.
typedef struct truck_reference {
    truck_origin origin;
    uint32_t rank; // among those of its origin
} truck_reference;

// What the stages need to know of a node, besides its row.
typedef struct truck_node {
    const truck_line *line;
    truck_letters options;
    float min_mass, set_mass; // kg
    bool has_set_mass;        // in place of its load and its share of the dry mass
    bool shares_cargo, is_contacter, is_corner;
    uint32_t hook, wake_box; // rows
} truck_node;

typedef struct truck_beam {
    int32_t detacher_group;
    bool is_massless;
} truck_beam;

typedef struct truck {
    rs_loader *loader;
    rigsim_desc *desc;
    const char *path;
    rigsim_text path_text;
    bool is_refused; // an error has been logged
    bool uses_decimal_commas, has_named_commas;
    uint32_t last_line; // that is not blank or a comment

    truck_list lists[KEY_NONE];
    bool has_flag[KEY_NONE];
    rs_names sections;      // to their index in section_lines
    rs_array section_lines; // of truck_section
    rs_array fields;        // of rs_slice: room for those of one line

    rs_array references; // of truck_reference
    uint32_t origin_counts[ORIGIN_COUNT];
    rs_names node_names;                    // to their rank
    rs_names loose_node_names;              // the same in any case, unless that makes two alike
    uint32_t *named_nodes, *numbered_nodes; // the node of each rank
    uint32_t numbered_count;
    uint32_t node_limit; // how many nodes there are, or while wheels are being made, will be

    truck_node *nodes;
    rs_array beams;                       // of truck_beam
    float dry_mass, cargo_mass, min_mass; // kg
    bool loads_are_exempt;                // from the minimum mass
    rigsim_text skin_material;
    float speedometer_max; // km/h

    truck_inertia last_inertia; // and its row, which the next line can often share
    uint32_t last_inertia_row;
    rs_spare_row *spare_row;
} truck;

typedef struct truck_section {
    rs_slice name;
    uint32_t line;
} truck_section;

// Fills an empty description from decoded text, which it changes.
rigsim_status rs_truck_parse(rs_loader *loader, const char *path, rs_slice text, rigsim_desc *desc);

// Once this is true, no more lines are visited and no more stages run.
static inline bool rs_truck_failed(const truck *t) {
    return t->is_refused || t->desc->failure || t->loader->pool.failed;
}

static inline bool rs_truck_is_add_on(const truck *t) {
    return rs_path_ends(t->path, ".addonpart") || rs_path_ends(t->path, ".tuneup");
}

// As rs_array_push, but a failure ends the load.
void *rs_truck_push(truck *t, rs_array *array, size_t item_size, uint32_t count);

// Appends a row of defaults. Never NULL: on failing it gives a spare row, so callers need not test.
void *rs_truck_add(truck *t, uint32_t table, const truck_line *line);

static inline rigsim_source rs_truck_source(const truck *t, const truck_line *line) {
    return (rigsim_source){t->path_text, line->number};
}

static inline void rs_truck_append(truck *t, rigsim_list *list, uint32_t index) {
    rs_append_index(t->desc, list, index);
}

static inline void rs_truck_append_number(truck *t, rigsim_list *list, float number) {
    rs_append_number(t->desc, list, number);
}

static inline rigsim_text rs_truck_text(truck *t, rs_slice text) {
    return rs_add_slice(t->desc, text);
}

// The same, with a space for each underscore.
rigsim_text rs_truck_spaced_text(truck *t, rs_slice text);

static inline uint32_t rs_truck_count(const truck *t, uint32_t table) {
    return rs_desc_count(t->desc, table);
}

// Puts a line at the end of a list.
void rs_truck_link(truck_list *list, truck_line *line);

uint32_t rs_truck_count_lines(const truck *t, truck_keyword keyword);

static inline rigsim_node *rs_truck_node_row(const truck *t, uint32_t node) {
    return rs_node_row(t->desc, node);
}

static inline rs_vec rs_truck_position(const truck *t, uint32_t node) {
    return rs_vec_of(rs_truck_node_row(t, node)->position);
}

static inline float rs_truck_distance(const truck *t, uint32_t a, uint32_t b) {
    return rs_distance(rs_truck_position(t, a), rs_truck_position(t, b));
}

void rs_truck_read(truck *t, rs_slice text);

// The stages, in order.
void rs_truck_choose_section(truck *t);
void rs_truck_build_structure(truck *t); // all nodes, and the beams of hooks, cinecams and wheels
void rs_truck_build_beams(truck *t);
void rs_truck_build_engine(truck *t);
void rs_truck_build_drivetrain(truck *t);
void rs_truck_build_brakes(truck *t);
void rs_truck_build_aero(truck *t);
void rs_truck_build_actuators(truck *t);
void rs_truck_build_couplings(truck *t);
void rs_truck_build_animators(truck *t);
void rs_truck_build_surfaces(truck *t);
void rs_truck_build_groups(truck *t);
void rs_truck_build_damage_groups(truck *t);
void rs_truck_settle_masses(truck *t);
void rs_truck_build_props(truck *t);
void rs_truck_build_flexbodies(truck *t);
void rs_truck_build_flares(truck *t);
void rs_truck_build_skin(truck *t);
void rs_truck_build_cameras(truck *t);
void rs_truck_build_effects(truck *t);
void rs_truck_build_properties(truck *t);
void rs_truck_describe_vehicle(truck *t);
void rs_truck_limit_values(truck *t);
void rs_truck_find_slips(truck *t);

#endif
