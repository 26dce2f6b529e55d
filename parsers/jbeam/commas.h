// Numbers typed with a decimal comma or with commas between thousands. JBeam takes any comma for a space, so
// they fall apart into several.
#ifndef RS_JBEAM_COMMAS_H
#define RS_JBEAM_COMMAS_H

#include "jbeam/value.h"

typedef enum jbeam_commas {
    JBEAM_COMMAS_NONE,      // it is no such number
    JBEAM_COMMAS_CLEAR,     // as 0,6 and 4,300,000 are
    JBEAM_COMMAS_AMBIGUOUS, // as 1,500 is
} jbeam_commas;

// Reads a whole text that should be one number.
jbeam_commas rs_jbeam_read_commas(rs_slice text, double *number);

// For a row that has `excess` cells too many: joins its split numbers, with a warning, if that accounts for
// exactly those. Gives NULL otherwise.
const jbeam_value *rs_jbeam_join_split_cells(jbeam *j, const jbeam_value *cells, uint32_t excess);

// Whether an array has two numbers that look like the halves of one.
bool rs_jbeam_has_split_number(const jbeam_value *array);

// Warns of a list of numbers that seems to be typed with decimal commas. Nothing says how long it should be.
void rs_jbeam_check_list(jbeam *j, const jbeam_value *list);

#endif
