// The JBeam parser. Its front half merges a vehicle's parts into one set of sections:
//
//   listing.c  folders.c  syntax.c  ->  slots.c  ->  variables.c  formulas.c  ->  sections.c
//
// and its back half, whose stages jbeam.c lists, writes those sections into the description.
// A failure is remembered in `status`, and every call stays safe after it, so stages need not test each one.
#ifndef RS_JBEAM_JBEAM_H
#define RS_JBEAM_JBEAM_H

#include "base/vec.h"

#include "jbeam/value.h"
#include "text/file.h"
#include "text/rows.h"

#include <rigsim/rigsim.h>

#define JBEAM_ATMOSPHERE 101325.0f // Pa

enum {
    JBEAM_MAX_NESTING = 64, // of brackets in a file, and of brackets, calls and references in a formula
    JBEAM_MAX_SLOT_DEPTH = 50,
    JBEAM_MAX_FITTED_PARTS = 4096,
    // A small file can ask for endless work, by reuse of parts and components. So a load has a budget of
    // steps, which bounds both its time and its memory.
    JBEAM_MAX_STEPS = 1 << 26,
    JBEAM_STEPS_PER_VALUE = 16,
    JBEAM_STEPS_PER_FILE = 4096,
    JBEAM_BYTES_PER_STEP = 4,      // of memory that is filled
    JBEAM_READ_BYTES_PER_STEP = 8, // of text that is only compared
};

// A part in its place in the vehicle. They are listed parent first, so a subtree is a run.
typedef struct jbeam_part {
    const jbeam_value *written;  // as its file has it, under its name
    const jbeam_value *sections; // with its formulas worked out
    const jbeam_value *slot;     // the row that it fills; NULL for the main part
    const jbeam_value *options;  // what the slots above it lay on its tables
    const jbeam_value *scope;    // the variables that it sees
    rs_slice path;               // "/slot/slot/"
    const jbeam_value *chosen;   // its entry in the configuration's partsTree
    bool is_stand_in;            // ours, in place of one of the game's
    uint32_t parent, end;        // `end` is one past its subtree
} jbeam_part;

typedef struct jbeam_slot {
    const jbeam_value *row;
    const jbeam_value *allowed, *denied; // lists of slot types
    rs_slice name, path;
    uint32_t owner, part; // of `parts`; `part` is RIGSIM_NONE if it is empty
} jbeam_slot;

// These run parallel to the description's nodes, beams and wheels.
typedef struct jbeam_node {
    const jbeam_value *row;   // for a generated node, its wheel's
    const jbeam_value *group; // a list of names
} jbeam_node;

typedef struct jbeam_beam {
    const jbeam_value *row; // for a generated beam, its wheel's
} jbeam_beam;

typedef struct jbeam_wheel {
    const jbeam_value *row; // with its brakes and so on
} jbeam_wheel;

// Named groups of the description's rows, while they are gathered.
typedef struct jbeam_roster {
    rs_names names;
    rs_array firsts;  // of const jbeam_value *: where each group is first named
    rs_array members; // of uint64_t, packed to sort by group
} jbeam_roster;

// Numbers filed under names, so that a search costs no more than what it finds. Start from all zero.
typedef struct jbeam_index {
    rs_names names;   // to the latest entry of each
    rs_array entries; // each with the one before it
} jbeam_index;

struct jbeam {
    rs_loader *loader;
    rigsim_desc *desc;
    rs_pool *pool;
    rigsim_status status;
    uint32_t steps;
    rs_array stack;   // of jbeam_value: the items of what is being made
    rs_names warned;  // places and codes, so that a modifier is faulted once and not once a row
    rs_names strings; // to their rigsim_text
    rs_spare_row *spare_row;

    // What the files hold.
    const char *path;           // as the host gave it
    const jbeam_value *library; // every part, by name
    rs_names any_case_parts;    // the library's names
    uint32_t own_part_count;    // the first so many are not from common folders
    const jbeam_value *config;  // the chosen .pc, or NULL
    const jbeam_value *info;    // info.json, or NULL
    bool is_in_common_folder;   // such files are someone else's, so their slips get no warning
    rs_place first_fault;       // of the first file that was skipped

    // The merged vehicle.
    rs_array parts, slots; // of jbeam_part and jbeam_slot
    rs_array stand_ins;
    const jbeam_value *components, *scalars;
    rs_names any_case_variables; // without their '$'

    // What has been built.
    rs_basis axes; // the library's, in the file's coordinates
    rs_array nodes, beams, wheels;
    rs_names node_names, wheel_names; // to the description's rows; the first of a name
    rs_names any_case_nodes;          // the same, to say what a name that is not there may have meant
    jbeam_roster break_groups, node_groups;
    jbeam_index nodes_by_group, beams_by_name;
};

// The rows of a table, as objects.
typedef struct jbeam_table {
    const jbeam_value *rows;
    uint32_t count;
} jbeam_table;

// Reads a vehicle's folder, or a .pc or .jbeam file whose text is given, into an empty description.
rigsim_status rs_jbeam_parse(rs_loader *loader, const char *path, rs_slice text, rigsim_desc *desc);

// ---- The merged vehicle (sections.c, links.c). Each call does its work anew, so keep the result.

// A table section of all the parts. Rows that are disabled, or that link to a missing node, are left out.
jbeam_table rs_jbeam_table(jbeam *j, const char *name);

// The same for a table inside a dictionary, such as an engine's torque. `array` may be NULL.
jbeam_table rs_jbeam_rows(jbeam *j, const jbeam_value *array);

// A dictionary section of all the parts, or NULL.
const jbeam_value *rs_jbeam_dictionary(jbeam *j, rs_slice name);

// The node that a value names, or the first that a key such as "id1:" does; RIGSIM_NONE if there is none.
uint32_t rs_jbeam_as_node(jbeam *j, const jbeam_value *name);
uint32_t rs_jbeam_node(jbeam *j, const jbeam_value *object, const char *key);

// The nodes whose `property`, such as "group", has any of these names, as a list of the description.
rigsim_list rs_jbeam_select(jbeam *j, const char *property, const jbeam_value *names);

// The description's wheel of this name, or RIGSIM_NONE.
static inline uint32_t rs_jbeam_find_wheel(const jbeam *j, rs_slice name) {
    return rs_names_find(&j->wheel_names, name);
}

// ---- index.c. `names` is a string or a list of them, and may be NULL.

void rs_jbeam_file_under(jbeam *j, jbeam_index *index, const jbeam_value *names, uint32_t number);

// Replaces `found`, an array of uint64_t, by the numbers under any of the names: each once, in ascending
// order.
void rs_jbeam_look_in(jbeam *j, const jbeam_index *index, const jbeam_value *names, rs_array *found);

// The same numbers, as a list of the description.
rigsim_list rs_jbeam_list_filed(jbeam *j, const jbeam_index *index, const jbeam_value *names);
void rs_jbeam_release_index(jbeam *j, jbeam_index *index);

// ---- Diagnostics, limits and writing the description (context.c)

// Says it once for each place and code.
void rs_jbeam_warn(jbeam *j, rs_place place, const char *code, const char *pattern, ...) RS_PRINTF(4, 5);

// The end of a sentence about a name that is not there, which says so if `names` has it in another case.
const char *rs_jbeam_case_hint(const rs_names *any_case_names, rs_slice name);

// Logs an error and stops the load, unless it has stopped.
void rs_jbeam_fail(jbeam *j, rigsim_status status, rs_place place, const char *code, const char *pattern, ...)
    RS_PRINTF(5, 6);

bool rs_jbeam_failed(const jbeam *j);

// Takes steps from the budget; false if the load has stopped. For work that is not linear in the files.
bool rs_jbeam_spend(jbeam *j, uint64_t steps, rs_place place);

// Appends a zeroed item, or gives NULL and stops the load. Release the array with the pool's allocator.
void *rs_jbeam_grow(jbeam *j, rs_array *array, size_t item_size);
#define JBEAM_GROW(j, array, type) ((type *)rs_jbeam_grow((j), (array), sizeof(type)))

// Appends a row of defaults whose source is where `origin` was written. Never NULL: after a failure it is a
// spare row. It is valid until the next row is added to that table.
void *rs_jbeam_add(jbeam *j, uint32_t table, const jbeam_value *origin);

// The text must last until the load ends.
rigsim_text rs_jbeam_add_text(jbeam *j, rs_slice text);

// Lengthen a list that starts from all zero. No other list of that kind may be made meanwhile.
void rs_jbeam_append(jbeam *j, rigsim_list *list, uint32_t index);
void rs_jbeam_append_number(jbeam *j, rigsim_list *list, float number);

static inline jbeam_part *rs_jbeam_part(const jbeam *j, uint32_t index) {
    return (jbeam_part *)j->parts.items + index;
}

static inline rigsim_node *rs_jbeam_node_row(const jbeam *j, uint32_t node) {
    return rs_node_row(j->desc, node);
}

static inline rs_vec rs_jbeam_position(const jbeam *j, uint32_t node) {
    return rs_vec_of(rs_jbeam_node_row(j, node)->position);
}

static inline float rs_jbeam_distance(const jbeam *j, uint32_t a, uint32_t b) {
    return rs_distance(rs_jbeam_position(j, a), rs_jbeam_position(j, b));
}

#endif
