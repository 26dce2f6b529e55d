// Reads an update's shape into a keyframe. Whatever the bits are, every number that comes of them is in
// range.
#include "world/net/shape.h"

typedef struct reading {
    const rigsim_rig *rig;
    rs_bit_reader *in;
    rs_keyframe *frame;
    float quantum;
    rs_trend trend;
} reading;

static double get_scaled(rs_bit_reader *in, rs_scale_of scale) {
    return (double)rs_get_signed(in, scale.order, scale.most) * scale.unit;
}

static void get_vector(rs_bit_reader *in, rs_scale_of scale, double xyz[3]) {
    for (uint32_t axis = 0; axis < 3; axis++)
        xyz[axis] = get_scaled(in, scale);
}

static void get_rotation(rs_bit_reader *in, rs_keyframe *frame) {
    uint64_t largest = rs_get_bits(in, 2);
    double *parts = frame->rotation, square = 0;
    for (uint32_t i = 0; i < 4; i++) {
        parts[i] =
            i == largest ? RS_ROTATION_ONE : (double)rs_get_bits(in, RS_ROTATION_BITS) - RS_ROTATION_ONE;
        square += parts[i] * parts[i];
    }
    rs_basis_from_quaternion(parts, &frame->axes);
    for (uint32_t i = 0; i < 4; i++)
        parts[i] /= sqrt(square);
}

static void get_pose(rs_bit_reader *in, rs_keyframe *frame) {
    double xyz[3];
    get_vector(in, RS_POSITION_SCALE, xyz);
    frame->position = rs_point_of(xyz);
    get_rotation(in, frame);
    get_vector(in, RS_VELOCITY_SCALE, xyz);
    frame->velocity = rs_vec_of_doubles(xyz);
    get_vector(in, RS_SPIN_SCALE, xyz);
    frame->spin = rs_vec_of_doubles(xyz);
}

static void get_fates(const reading *work) {
    uint32_t count = work->rig->node_count, change = rs_get_item(work->in, 0, count), fate = RS_ATTACHED;
    bool has_body = false;
    for (uint32_t node = 0; node < count; node++) {
        if (node == change) {
            fate = (fate + 1 + (uint32_t)rs_get_flag(work->in)) % 3;
            change = rs_get_item(work->in, node + 1, count);
        }
        work->frame->fates[node] = (uint8_t)fate;
        has_body |= fate == RS_ATTACHED;
    }
    work->in->failed |= !has_body;
}

// Both are counts of quanta.
static rs_vec get_quanta(reading *work, rs_vec guess) {
    if (!rs_get_flag(work->in))
        return guess;
    float along[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t difference =
            (int32_t)rs_get_signed(work->in, rs_trend_order(work->trend), (int64_t)2 * RS_MOST_QUANTA);
        rs_follow_trend(&work->trend, difference);
        along[axis] = rs_component(guess, axis) + (float)difference;
        work->in->failed |= fabsf(along[axis]) > RS_MOST_QUANTA;
    }
    return rs_vec_of(along);
}

static rs_vec place_by(const reading *work, uint32_t node, rs_vec quanta) {
    return rs_add(rs_home_of(work->rig, node), rs_scale(quanta, work->quantum));
}

// The places of all but spokes are still in quanta.
static void get_rotor(reading *work, uint32_t index) {
    const rs_rotor_plan *rotor = &work->rig->updates->rotors[index];
    rs_rotor_state *state = &work->frame->rotors[index];
    rs_vec *places = work->frame->places, guess = places[rotor->a];
    *state = (rs_rotor_state){(uint32_t)rs_get_bits(work->in, RS_FORM_BITS), 0, 0};
    work->in->failed |= state->form > RS_ROTOR_TORN;
    if (state->form != RS_ROTOR_TORN) {
        state->angle = rs_angle_of(rs_get_bits(work->in, RS_ANGLE_BITS));
        state->rate = (float)get_scaled(work->in, RS_RATE_SCALE);
    }
    const rs_hub hub = rs_hub_at(rotor, NULL, place_by(work, rotor->a, places[rotor->a]),
                                 place_by(work, rotor->b, places[rotor->b]), state->angle);
    for (uint32_t i = rotor->first; i < rotor->first + rotor->count; i++) {
        uint32_t node = work->rig->updates->spokes[i];
        rs_vec *spoke = &work->frame->spokes[i];
        *spoke = work->rig->updates->spoke_homes[i];
        if (state->form == RS_ROTOR_DENTED)
            *spoke = rs_add_scaled(*spoke, get_quanta(work, (rs_vec){0, 0, 0}), work->quantum);
        if (state->form == RS_ROTOR_TORN)
            guess = get_quanta(work, guess);
        places[node] = state->form == RS_ROTOR_TORN ? place_by(work, node, guess) : rs_from_hub(&hub, *spoke);
    }
}

void rs_read_shape(rs_bit_reader *in, const rigsim_rig *rig, rs_keyframe *frame) {
    const uint32_t *guides = rig->updates->guides;
    reading work = {.rig = rig, .in = in, .frame = frame};
    get_pose(in, frame);
    get_fates(&work);
    work.quantum = rs_quantum_of((uint32_t)rs_get_bits(in, RS_COARSENING_BITS));
    for (uint32_t node = 0; node < rig->node_count; node++)
        if (guides[node] != RIGSIM_NONE)
            frame->places[node] =
                get_quanta(&work, guides[node] == node ? (rs_vec){0, 0, 0} : frame->places[guides[node]]);
    for (uint32_t i = 0; i < rig->updates->rotor_count; i++)
        get_rotor(&work, i);
    for (uint32_t node = 0; node < rig->node_count; node++)
        if (guides[node] != RIGSIM_NONE)
            frame->places[node] = place_by(&work, node, frame->places[node]);
    in->failed |= rs_bytes_for(in->bits) != in->size;
}
