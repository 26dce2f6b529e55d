#include "lattice.h"

#include "host.h"

#include <math.h>

enum {
    LAYERS = 6,
};

static const float SPACING = 0.5f;      // m
static const float NODE_MASS = 50;      // kg
static const float SPRING = 2e6f;       // N/m
static const float DAMPING = 2000;      // N s/m
static const double BEAMS_A_NODE = 5.3; // of the six below, after those that the faces lack

// Three edges and one diagonal of each face, back towards nodes that are already there.
static const int NEIGHBOURS[6][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}};

rigsim_desc *make_lattice(uint32_t beams) {
    int side = (int)ceil(sqrt(beams / BEAMS_A_NODE / LAYERS));
    rigsim_desc *desc;
    rigsim_node node;
    rigsim_beam beam;
    require(rigsim_desc_create(NULL, &desc), "make a lattice");
    rigsim_row_init(RIGSIM_TABLE_NODES, &node, sizeof node);
    rigsim_row_init(RIGSIM_TABLE_BEAMS, &beam, sizeof beam);
    node.mass = NODE_MASS, beam.spring = SPRING, beam.damping = DAMPING;
    for (int index = 0; index < side * side * LAYERS; index++) {
        const int at[3] = {index / (side * LAYERS), index % LAYERS, index / LAYERS % side};
        for (int axis = 0; axis < 3; axis++)
            node.position[axis] = SPACING * (float)at[axis];
        require(rigsim_desc_add(desc, RIGSIM_TABLE_NODES, &node, sizeof node, &beam.a), "add a node");
        for (size_t i = 0; i < COUNT_OF(NEIGHBOURS); i++) {
            const int *back = NEIGHBOURS[i];
            if (at[0] < back[0] || at[1] < back[1] || at[2] < back[2])
                continue;
            beam.b = (uint32_t)(index - back[0] * side * LAYERS - back[1] - back[2] * LAYERS);
            require(rigsim_desc_add(desc, RIGSIM_TABLE_BEAMS, &beam, sizeof beam, NULL), "add a beam");
        }
    }
    return desc;
}
