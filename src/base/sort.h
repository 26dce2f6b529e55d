// Sorting that is the same everywhere and needs no memory: qsort promises neither.
#ifndef RS_BASE_SORT_H
#define RS_BASE_SORT_H

#include <stdint.h>

// Ascending. To sort anything, put its key in the high bits and its index in the low ones.
void rs_sort(uint64_t *keys, uint32_t count);

// A key that sorts as the number does.
uint32_t rs_sort_key(float value);

#endif
