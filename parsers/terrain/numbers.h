// Runs of numbers in a map's files.
#ifndef RS_TERRAIN_NUMBERS_H
#define RS_TERRAIN_NUMBERS_H

#include "text/slice.h"

#define RS_TERRAIN_REACH 1e6 // m: the limit of any length or position in its files

enum {
    RS_MOST_NUMBERS = 9,
};

// Without a remark at its end, which follows a blank, and without quotes round it.
rs_slice rs_bare_value(rs_slice text);

// Reads a value that is `count` numbers and no more, between blanks, commas or semicolons. They may have
// decimal commas, if blanks part them and none could be a thousands separator.
bool rs_read_numbers(rs_slice text, double *values, uint32_t count);

// Takes up to `most` numbers off the front of a line, each but the last followed at once by a comma. Returns
// how many it took.
uint32_t rs_take_numbers(rs_slice *line, double *values, uint32_t most);

#endif
