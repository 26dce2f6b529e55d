// Wings outside the step: how segments join, their control surfaces, wash, breakage and stall.
#include "aero/model.h"

#define WASH_LENGTH 15.0f   // m behind a propeller
#define BREAKING_STRETCH 2  // times a segment's area at rest
#define LEAST_SPAN 1e-3f    // m
#define LEAST_AIRSPEED 1.0f // m/s: below it, an angle of attack means nothing

// What a hinged surface adds to the coefficients. Lift and moment go with its share of the chord times the
// root of its deflection in degrees, and drag with that share times the square.
#define SURFACE_LIFT (-0.66f)
#define SURFACE_MOMENT 0.2f
#define SURFACE_DRAG 0.00015f
#define SURFACE_DRAG_SHIFT 1.15f // of the angle at which drag is looked up

// The lower face of a segment.
typedef struct outline {
    rs_vec front_left, front_right, rear_left, rear_right;
} outline;

static outline outline_at_rest(const rigsim_rig *rig, const rigsim_wing *wing) {
    const uint32_t *at = wing->nodes;
    return (outline){
        rs_described_position(rig, at[RS_FRONT_LEFT]), rs_described_position(rig, at[RS_FRONT_RIGHT]),
        rs_described_position(rig, at[RS_REAR_LEFT]), rs_described_position(rig, at[RS_REAR_RIGHT])};
}

static outline outline_now(const rs_actor *actor, const rigsim_wing *wing) {
    const uint32_t *at = wing->nodes;
    return (outline){rs_node_position(actor, at[RS_FRONT_LEFT]), rs_node_position(actor, at[RS_FRONT_RIGHT]),
                     rs_node_position(actor, at[RS_REAR_LEFT]), rs_node_position(actor, at[RS_REAR_RIGHT])};
}

// The larger of the parallelograms that the leading edge makes with the two sides.
static float stretched_area(outline face) {
    rs_vec edge = rs_sub(face.front_right, face.front_left);
    rs_vec left = rs_cross(edge, rs_sub(face.rear_left, face.front_left));
    rs_vec right = rs_cross(edge, rs_sub(face.rear_right, face.front_right));
    return sqrtf(rs_max(rs_dot(left, left), rs_dot(right, right)));
}

static float plan_area(outline face) {
    rs_vec diagonal = rs_sub(face.rear_left, face.front_right);
    return (rs_length(rs_cross(diagonal, rs_sub(face.front_left, face.front_right))) +
            rs_length(rs_cross(diagonal, rs_sub(face.rear_right, face.front_right)))) /
           2;
}

// ---- compiling

static void fill_blocks(const rigsim_rig *rig, rs_aero_model *model) {
    for (uint32_t i = 0; i < rs_blocks_for(model->wing_count) * RS_LANES; i++) {
        const rigsim_wing *wing = &model->wings[i < model->wing_count ? i : model->wing_count - 1];
        rs_wing_block *block = &model->wing_blocks[i / RS_LANES];
        for (int corner = 0; corner < RS_WING_CORNERS; corner++)
            block->corners[corner].offset[i % RS_LANES] = rs_node_pick(rig, wing->nodes[corner]);
        block->polars.offset[i % RS_LANES] = rs_polar_pick(wing->airfoil);
        block->efficacy.lane[i % RS_LANES] = wing->efficacy;
    }
}

// Gives induced drag to the two ends of the wing that starts at `first`, and returns where the next starts.
static uint32_t join_segments(const rigsim_rig *rig, rs_aero_model *model, uint32_t first) {
    const rigsim_wing *wings = model->wings;
    uint32_t last = first;
    float area = plan_area(outline_at_rest(rig, &wings[first]));
    while (last + 1 < model->wing_count &&
           wings[last + 1].nodes[RS_FRONT_RIGHT] == wings[last].nodes[RS_FRONT_LEFT])
        area += plan_area(outline_at_rest(rig, &wings[++last]));
    float span =
        rs_described_distance(rig, wings[first].nodes[RS_FRONT_RIGHT], wings[last].nodes[RS_FRONT_LEFT]);
    float mean_chord = span > LEAST_SPAN ? area / span : 0;
    float tip_area = mean_chord * mean_chord / (float)(2 * RS_PI);
    RS_FIELD_LANE(model->wing_blocks, left_tip, last) = tip_area;
    if (last != first)
        RS_FIELD_LANE(model->wing_blocks, right_tip, first) = tip_area;
    return last + 1;
}

// The share of a segment's span that lies behind a propeller's disc, for a rig whose nose points to -x.
static float washed_share(outline face, rs_vec hub, float radius) {
    rs_vec middle = rs_midpoint(face.front_left, face.front_right);
    float behind = middle.x - hub.x;
    float overlap = rs_min(face.front_left.z, hub.z + radius) - rs_max(face.front_right.z, hub.z - radius);
    bool washed = behind > 0 && behind < WASH_LENGTH && fabsf(middle.y - hub.y) < radius && overlap > 0;
    return washed ? overlap / (face.front_left.z - face.front_right.z) : 0;
}

// Counts them, and writes them too if there is room.
static uint32_t find_washes(const rigsim_rig *rig, const rs_aero_model *model, rs_wash *washes) {
    uint32_t count = 0;
    for (uint32_t wing = 0; wing < model->wing_count; wing++) {
        outline face = outline_at_rest(rig, &model->wings[wing]);
        for (uint32_t propeller = 0; propeller < model->propeller_count; propeller++) {
            rs_vec hub = rs_described_position(rig, model->propellers[propeller].hub);
            float share = washed_share(face, hub, model->rotors[propeller].radius);
            if (share > 0 && washes)
                washes[count] = (rs_wash){wing, propeller, share};
            count += share > 0;
        }
    }
    return count;
}

void rs_wings_compile(rigsim_rig *rig, rs_aero_model *model) {
    model->wash_count = find_washes(rig, model, NULL);
    model->washes = RS_TAKE(&rig->pool, rs_wash, model->wash_count);
    model->wing_blocks = RS_TAKE(&rig->pool, rs_wing_block, rs_blocks_for(model->wing_count));
    model->breaking_areas = RS_TAKE(&rig->pool, float, model->wing_count);
    if (rig->pool.failed)
        return;
    find_washes(rig, model, model->washes);
    fill_blocks(rig, model);
    for (uint32_t first = 0; first < model->wing_count;)
        first = join_segments(rig, model, first);
    for (uint32_t i = 0; i < model->wing_count; i++)
        model->breaking_areas[i] = BREAKING_STRETCH * stretched_area(outline_at_rest(rig, &model->wings[i]));
}

// ---- the tick

float rs_flap_command(const rs_aero *aero) {
    static const float commands[RS_LAST_NOTCH + 1] = {0, -0.07f, -0.17f, -0.33f, -0.67f, -1};
    return commands[aero->flap_notch];
}

static float deflection_of(const rs_actor *actor, const rigsim_wing *wing) {
    const rs_stick *stick = &actor->aero->stick;
    float command = wing->aileron * stick->aileron + wing->elevator * stick->elevator +
                    wing->rudder * stick->rudder + wing->flap * rs_flap_command(actor->aero);
    float angle = command < 0 ? -command * wing->min_deflection : command * wing->max_deflection;
    return rs_snap(rs_limit(angle, RS_HALF_TURN));
}

static void deflect(rs_wing_inputs *inputs, uint32_t lane, const rigsim_wing *wing, float deflection) {
    if (wing->flags & RIGSIM_WING_ALL_MOVING) {
        inputs->angle.lane[lane] = inputs->drag_angle.lane[lane] = -deflection;
        return;
    }
    float share = 1 - wing->hinge, degrees = deflection * (float)(1 / RS_RADIANS_PER_DEGREE);
    float effect = rs_holdable(share * copysignf(sqrtf(fabsf(degrees)), degrees));
    rs_vec added = {SURFACE_LIFT * effect, rs_holdable(SURFACE_DRAG * share * degrees * degrees),
                    SURFACE_MOMENT * effect};
    rs_set_lane_vec(&inputs->coefficients, lane, added);
    inputs->drag_angle.lane[lane] = SURFACE_DRAG_SHIFT * share * deflection;
}

static void tick_segment(rs_actor *actor, uint32_t index, const rs_breeze *breeze) {
    const rs_aero_model *model = actor->rig->aero;
    const rigsim_wing *wing = &model->wings[index];
    rs_wing_state *state = &actor->aero->wings[index];
    rs_wing_inputs *inputs = &actor->aero->wing_inputs[index / RS_LANES];
    uint32_t lane = index % RS_LANES;

    outline face = outline_now(actor, wing);
    float limit = model->breaking_areas[index];
    if (!state->broken && limit > 0 && stretched_area(face) > limit) {
        state->broken = true;
        rs_actor_event(actor, RIGSIM_EVENT_WING_BROKEN, index, face.front_left);
    }
    float deflection = deflection_of(actor, wing);
    if (deflection != state->deflection) {
        state->deflection = deflection;
        deflect(inputs, lane, wing, deflection);
    }
    rs_local_air air = rs_air_at_node(breeze, wing->nodes[RS_FRONT_LEFT]);
    rs_set_lane_vec(&inputs->wind, lane, air.wind);
    inputs->density.lane[lane] = state->broken ? 0 : air.density;
}

void rs_wings_tick(rs_actor *actor, const rs_breeze *breeze) {
    const rs_aero_model *model = actor->rig->aero;
    for (uint32_t i = 0; i < model->wing_count; i++)
        tick_segment(actor, i, breeze);
    // A wing meets the wash at half the speed that it has far behind.
    for (uint32_t i = 0; i < model->wash_count; i++) {
        rs_wash wash = model->washes[i];
        rs_vecs *winds = &actor->aero->wing_inputs[wash.wing / RS_LANES].wind;
        rs_vec wind = rs_lane_vec(winds, wash.wing % RS_LANES);
        wind = rs_add_scaled(wind, actor->aero->propellers[wash.propeller].wash, wash.share / 2);
        rs_set_lane_vec(winds, wash.wing % RS_LANES, wind);
    }
}

static void transfer_lane(rs_archive *archive, rs_vecs *vecs, uint32_t lane) {
    rs_archive_floats(archive, &vecs->x.lane[lane], 1);
    rs_archive_floats(archive, &vecs->y.lane[lane], 1);
    rs_archive_floats(archive, &vecs->z.lane[lane], 1);
}

void rs_wings_transfer(rs_actor *actor, rs_archive *archive) {
    RS_ROWS(archive, "wings", 1, RIGSIM_TABLE_WINGS, actor->rig->aero->wing_count, i) {
        rs_archive_floats(archive, &actor->aero->wings[i].deflection, 1);
        rs_archive_bool(archive, &actor->aero->wings[i].broken);
    }
    RS_CACHE(archive, "wing inputs") {
        for (uint32_t i = 0; i < actor->rig->aero->wing_count; i++) {
            rs_wing_inputs *inputs = &actor->aero->wing_inputs[i / RS_LANES];
            uint32_t lane = i % RS_LANES;
            transfer_lane(archive, &inputs->wind, lane);
            transfer_lane(archive, &inputs->coefficients, lane);
            rs_archive_floats(archive, &inputs->density.lane[lane], 1);
            rs_archive_floats(archive, &inputs->angle.lane[lane], 1);
            rs_archive_floats(archive, &inputs->drag_angle.lane[lane], 1);
        }
    }
}

// ---- signals, worked out on request so that the step need not store them

float rs_wing_angle_of_attack(const rs_actor *actor, uint32_t wing) {
    const rigsim_wing *row = &actor->rig->aero->wings[wing];
    outline face = outline_now(actor, row);
    rs_vec chord = rs_add(rs_sub(face.rear_left, face.front_left), rs_sub(face.rear_right, face.front_right));
    rs_vec span = rs_add(rs_sub(face.front_right, face.front_left), rs_sub(face.rear_right, face.rear_left));
    rs_vec motion = rs_add(rs_node_velocity(actor, row->nodes[RS_FRONT_LEFT]),
                           rs_node_velocity(actor, row->nodes[RS_FRONT_RIGHT]));
    rs_vec wind = rs_lane_vec(&actor->aero->wing_inputs[wing / RS_LANES].wind, wing % RS_LANES);
    rs_vec flow = rs_add_scaled(wind, motion, -0.5f), normal = rs_unit(rs_cross(chord, span));
    if (!(rs_length(flow) >= LEAST_AIRSPEED && rs_dot(normal, normal) > 0))
        return 0;
    return (float)rs_atan2(rs_dot(flow, normal), rs_dot(flow, rs_unit(chord)));
}

bool rs_wing_is_stalled(const rs_actor *actor, uint32_t wing) {
    const rs_aero_model *model = actor->rig->aero;
    const rs_polar *polar = &model->polars[model->wings[wing].airfoil];
    float angle = rs_wing_angle_of_attack(actor, wing);
    if (angle == 0 || actor->aero->wings[wing].broken)
        return false;
    angle += RS_FIELD_LANE(actor->aero->wing_inputs, angle, wing);
    return angle < polar->low_stall || angle > polar->high_stall;
}

float rs_stalled_share(const rs_actor *actor) {
    const rs_aero_model *model = actor->rig->aero;
    float whole = 0, stalled = 0;
    for (uint32_t i = 0; i < model->wing_count; i++) {
        float area = plan_area(outline_at_rest(actor->rig, &model->wings[i]));
        whole += area;
        stalled += rs_wing_is_stalled(actor, i) ? area : 0;
    }
    return whole > 0 ? stalled / whole : 0;
}
