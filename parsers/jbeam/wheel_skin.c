// The faces of a pressure wheel, and the gas in its tyre.
#include "jbeam/wheels.h"

// The middle of the ranges from which the game draws these.
static const float FLAT_GRIP = 0.35f, FLAT_SLIDING_GRIP = 0.425f;

typedef enum zone {
    RIM,
    TREAD,
    WALL1,
    WALL2,
    DISC1,
    DISC2,
} zone;

static const struct {
    const char *switch_key; // whether it collides
    float air_share;
} ZONES[] = {
    [RIM] = {"hubTriangleCollision", 0.1f},     [TREAD] = {"treadTriangleCollision", 0.2f},
    [WALL1] = {"side1TriangleCollision", 0.5f}, [WALL2] = {"side2TriangleCollision", 0.5f},
    [DISC1] = {"hubSide1TriangleCollision", 0}, [DISC2] = {"hubSide2TriangleCollision", 0},
};

// Anticlockwise from outside the tyre, or outside the rim for its discs.
// clang-format off
static const struct {
    uint8_t zone;
    jbeam_end corners[3];
} SKIN[] = {
    {RIM, {P(0), Q(1), Q(0)}},    {RIM, {P(0), P(1), Q(1)}},
    {TREAD, {A(0), B(0), A(1)}},  {TREAD, {A(1), B(0), B(1)}},
    {WALL2, {B(0), Q(0), Q(1)}},  {WALL2, {B(0), Q(1), B(1)}},
    {WALL1, {P(0), A(0), A(1)}},  {WALL1, {P(1), P(0), A(1)}},
    {DISC1, {NODE1, P(0), P(1)}}, {DISC2, {NODE2, Q(1), Q(0)}},
};
// clang-format on

static void add_gas(jbeam *j, const jbeam_wheel_shape *shape, uint32_t first_beam) {
    const jbeam_value *row = shape->row;
    rigsim_pressure_group *gas = rs_jbeam_add(j, RIGSIM_TABLE_PRESSURE_GROUPS, row);
    gas->name = rs_jbeam_add_text(j, rs_jbeam_text(j, row, "name"));
    gas->pressure = rs_jbeam_tyre_pressure(j, row);
    gas->burst_pressure = rs_jbeam_burst_pressure(j, row);
    gas->leak_time = 0;
    for (uint32_t beam = first_beam; beam < j->beams.count; beam++)
        rs_jbeam_append(j, &gas->beams, beam);

    rigsim_deflation *flat = rs_jbeam_add(j, RIGSIM_TABLE_DEFLATIONS, row);
    flat->pressure_group = shape->gas;
    flat->grip = FLAT_GRIP;
    flat->sliding_grip = FLAT_SLIDING_GRIP;
    for (uint32_t i = 0; i < 2 * shape->rays; i++)
        rs_jbeam_append(j, &flat->nodes, shape->first_tyre_node + i);
}

// A tyre's faces collide with triangleCollision, unless their own key says no. A rim's need their own.
static bool is_solid(const jbeam_value *row, zone part) {
    bool is_of_rim = part == RIM || part >= DISC1;
    return rs_jbeam_flag(row, ZONES[part].switch_key, !is_of_rim) &&
           (is_of_rim || rs_jbeam_flag(row, "triangleCollision", false));
}

void rs_jbeam_cover_wheel(jbeam *j, const jbeam_wheel_shape *shape, uint32_t first_beam) {
    const jbeam_value *row = shape->row;
    bool has_tyre = shape->gas != RIGSIM_NONE;
    if (has_tyre)
        add_gas(j, shape, first_beam);
    for (uint32_t ray = 0; ray < shape->rays; ray++) {
        for (uint32_t i = 0; i < RS_COUNT_OF(SKIN); i++) {
            zone part = (zone)SKIN[i].zone;
            uint32_t nodes[3];
            for (int corner = 0; corner < 3; corner++)
                nodes[corner] = rs_jbeam_wheel_node(shape, ray, SKIN[i].corners[corner]);
            if (has_tyre && part < DISC1) {
                rigsim_face *face =
                    rs_jbeam_add_face(j, row, nodes, ZONES[part].air_share, is_solid(row, part));
                face->pressure_group = shape->gas;
                face->skin_drag =
                    part == TREAD ? rs_jbeam_amount(j, row, "skinDragCoef", 0) * JBEAM_PERCENT : 0;
            } else if ((part == RIM || part >= DISC1) && is_solid(row, part)) {
                rs_jbeam_add_triangle(j, row, nodes);
            }
        }
    }
}
