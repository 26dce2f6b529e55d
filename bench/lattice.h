// A braced slab of any size, to see how cost grows with a rig.
#ifndef BENCH_LATTICE_H
#define BENCH_LATTICE_H

#include <rigsim/rigsim.h>

#ifdef __cplusplus
extern "C" {
#endif

// With about this many beams, standing on y = 0. The caller owns it.
rigsim_desc *make_lattice(uint32_t beams);

#ifdef __cplusplus
}
#endif

#endif
