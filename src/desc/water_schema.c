// The tables of rigsim/water.h.
#include "base/maths.h"
#include "desc/schema.h"

#include <rigsim/water.h>

enum {
    MAX_SCREWS = 256,
    MAX_INTAKES = 256,
};

#define ROW rigsim_hull_triangle
static const ROW hull_triangle = {.buoyancy = 1, .drag = 1};
static const rs_field hull_triangle_fields[] = {RS_NODE(nodes), RS_NON_NEGATIVE(buoyancy),
                                                RS_NON_NEGATIVE(drag)};
#undef ROW

#define ROW rigsim_screw
static const ROW screw = {.rudder_angle = (float)(RS_PI / 4)};
static const rs_field screw_fields[] = {RS_NODE(node), RS_NODE(ahead_node), RS_NODE(top_node),
                                        RS_REAL(thrust), RS_REAL(rudder_angle)};
#undef ROW

#define ROW rigsim_intake
static const ROW intake = {.node = 0};
static const rs_field intake_fields[] = {RS_NODE(node)};
#undef ROW

static const rs_table tables[] = {
    RS_TABLE("hull triangle", hull_triangle, hull_triangle_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("screw", screw, screw_fields, MAX_SCREWS),
    RS_TABLE("intake", intake, intake_fields, MAX_INTAKES),
};

const rs_schema rs_water_schema = {tables, RS_COUNT_OF(tables)};
