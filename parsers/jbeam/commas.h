// Numbers typed with a decimal comma or with commas between thousands. JBeam takes any comma for a space, so
// they fall apart into several.
#ifndef RS_JBEAM_COMMAS_H
#define RS_JBEAM_COMMAS_H

#include "jbeam/value.h"

// For a row that has `excess` cells too many: joins its split numbers, with a warning, if that accounts for
// exactly those. Gives NULL otherwise.
const jbeam_value *rs_jbeam_join_split_cells(jbeam *j, const jbeam_value *cells, uint32_t excess);

// Whether an array has two numbers that look like the halves of one.
bool rs_jbeam_has_split_number(const jbeam_value *array);

// Warns of a list of numbers that seems to be typed with decimal commas. Nothing says how long it should be.
void rs_jbeam_check_list(jbeam *j, const jbeam_value *list);

#endif
