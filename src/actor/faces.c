#include "actor/faces.h"

float rs_seat_face(const rigsim_rig *rig, const rigsim_face *face, rs_triple *seated) {
    uint32_t *seats = seated->seats;
    float side = 1;
    for (uint32_t i = 0; i < 3; i++) {
        seats[i] = rs_seat_of_quad(rs_node_quad(rig, face->nodes[i]));
        for (uint32_t at = i; at > 0 && seats[at] < seats[at - 1]; at--) {
            uint32_t later = seats[at - 1];
            seats[at - 1] = seats[at], seats[at] = later;
            side = -side;
        }
    }
    return side;
}

void rs_pick_triple(rs_picks picks[3], uint32_t lane, const rs_triple *nodes, bool along_rows) {
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t seat = nodes->seats[i], row = seat / RS_LANES;
        picks[i].offset[lane] = rs_quad_at(row, seat % RS_LANES) * (uint32_t)sizeof(rs_quad);
        for (uint32_t other = 0; along_rows && other < RS_LANES; other++)
            picks[i].offset[other] = rs_quad_at(row, other) * (uint32_t)sizeof(rs_quad);
    }
}
