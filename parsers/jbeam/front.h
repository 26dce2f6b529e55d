// The stages that turn files into the merged vehicle, and what they share.
#ifndef RS_JBEAM_FRONT_H
#define RS_JBEAM_FRONT_H

#include "jbeam/jbeam.h"

// These two frame a load. The first gives NULL if memory runs out, and the second the load's status.
jbeam *rs_jbeam_begin(rs_loader *loader, const char *path, rigsim_desc *desc);
rigsim_status rs_jbeam_end(jbeam *j);

// Reads one file's text. On a fault it gives NULL, and logs an error. `file` must last.
const jbeam_value *rs_jbeam_read_syntax(jbeam *j, const char *file, rs_slice text);

// The rows of the CSV file that a string names, header first. NULL, with a warning, if there is none.
const jbeam_value *rs_jbeam_read_csv(jbeam *j, const jbeam_value *name);

// Fills `library`, `config` and `info`. `text` is that of a .pc or .jbeam file, and has no pointer for a
// folder.
void rs_jbeam_read_files(jbeam *j, rs_slice text);

// Fills `parts` and `slots`, all but the parts' sections, options and scopes, which the next two fill.
void rs_jbeam_fit_parts(jbeam *j);
void rs_jbeam_settle_variables(jbeam *j);
void rs_jbeam_work_out_parts(jbeam *j);

// Adds the slots and the parts that fit them to the description.
void rs_jbeam_list_parts(jbeam *j);

// Says what the fitted parts have that no stage has read.
void rs_jbeam_name_unread(jbeam *j);

// Warns of the members that have been asked for in another letter case. False if there are none.
bool rs_jbeam_check_case(jbeam *j, const jbeam_value *object);

// A part's slots, as rows, and the name of such a row.
jbeam_table rs_jbeam_slots_of(jbeam *j, const jbeam_value *part);
rs_slice rs_jbeam_slot_name(jbeam *j, const jbeam_value *row);

// Whether a slot takes a part of the library.
bool rs_jbeam_fits(jbeam *j, const jbeam_value *part, const jbeam_slot *slot);

// A value with every formula in it worked out. `depth` is the nesting so far.
jbeam_value rs_jbeam_substitute(jbeam *j, const jbeam_value *scope, const jbeam_value *value, uint32_t depth);

// What "$name" or "$components.a.b" stands for, or nil.
jbeam_value rs_jbeam_look_up(jbeam *j, const jbeam_value *scope, rs_slice name, rs_place place,
                             uint32_t depth);

// The value of a string that starts with "$=": nil if it has a fault.
jbeam_value rs_jbeam_evaluate(jbeam *j, const jbeam_value *scope, const jbeam_value *formula, uint32_t depth);

// Calls a function of numbers. False if there is none of that name that takes so many.
bool rs_jbeam_call(rs_slice name, const double *arguments, uint32_t count, double *result);

// Reads the tables of one section, one after another. Start from {.j, .base} and, where a table may lack its
// header, `.header`; then `start`, `feed` each, and `finish`. Nothing else may be left on the stack between.
typedef struct jbeam_expander {
    jbeam *j;
    const jbeam_value *base;   // lies under the modifiers
    const jbeam_value *header; // an array
    const jbeam_value *modifiers;
    bool checks_links;
    uint16_t part; // whose table is being fed
    uint32_t mark, modifiers_mark;
} jbeam_expander;

void rs_jbeam_start_table(jbeam_expander *e);
void rs_jbeam_feed_modifier(jbeam_expander *e, const jbeam_value *modifier);
void rs_jbeam_feed_table(jbeam_expander *e, const jbeam_value *array, bool has_header);
jbeam_table rs_jbeam_finish_table(jbeam_expander *e);

// A table section with its links unchecked, for use before there are nodes.
jbeam_table rs_jbeam_unlinked_table(jbeam *j, const char *name);

// Whether every node that a row needs is there. Warns if not, unless the row is optional.
bool rs_jbeam_is_linked(jbeam *j, const jbeam_value *row);

#endif
