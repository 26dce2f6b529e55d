// The rigid motion that best fits a cloud of nodes.
#include "actor/pose.h"

enum {
    SQUARINGS = 24, // raise the matrix to the power 2^24, which leaves only its largest eigenvector
};

static const double NEGLIGIBLE = 1e-30; // of a matrix's trace; less would decay into denormals
// These keep nodes at one point or on one line from giving a singular matrix.
static const double LEAST_MOMENT = 1e-12; // m^2
static const double SPARE_INERTIA = 1e-7; // of the trace

// Sums over the body's nodes, weighted by mass. r is a node's place in the description and p its position,
// both about the centre node's so that nothing large cancels.
typedef struct moments {
    uint32_t centre;
    double mass, r[3], p[3], v[3];
    double rp[3][3], pp[3][3], pv[3][3];
} moments;

void rs_centre_of_mass(const rs_actor *actor, rs_vec *position, rs_vec *velocity) {
    double sums[6] = {0}, total = 0;
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        double mass = rs_node_has_come_off(actor, node) ? 0 : rs_node_mass(actor, node);
        rs_vec p = rs_node_position(actor, node), v = rs_node_velocity(actor, node);
        const float values[6] = {p.x, p.y, p.z, v.x, v.y, v.z};
        for (int i = 0; i < 6; i++)
            sums[i] += mass * (double)values[i];
        total += mass;
    }
    for (int i = 0; i < 6; i++)
        sums[i] /= total;
    *position = rs_vec_of_doubles(sums);
    *velocity = rs_vec_of_doubles(sums + 3);
}

static void add_node(moments *sum, const rs_actor *actor, uint32_t node) {
    const rigsim_rig *rig = actor->rig;
    uint32_t centre = sum->centre;
    double mass = rs_node_mass(actor, node), r[3], p[3], v[3];
    rs_vec_store_doubles(r, rs_described_span(rig, centre, node));
    rs_vec_store_doubles(p, rs_node_span(actor, centre, node));
    rs_vec_store_doubles(v, rs_node_velocity(actor, node));
    sum->mass += mass;
    for (int i = 0; i < 3; i++) {
        sum->r[i] += mass * r[i];
        sum->p[i] += mass * p[i];
        sum->v[i] += mass * v[i];
        for (int j = 0; j < 3; j++) {
            sum->rp[i][j] += mass * r[i] * p[j];
            sum->pp[i][j] += mass * p[i] * p[j];
            sum->pv[i][j] += mass * p[i] * v[j];
        }
    }
}

// Wheels spin by themselves, and a part that has flown off says nothing of the rest.
static bool is_body(const rs_actor *actor, uint32_t node) {
    const rigsim_rig *rig = actor->rig;
    return !(rig->nodes[node].flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM)) &&
           !rs_node_has_come_off(actor, node);
}

// Hubs, knuckles and the ends of axles lie within a wheel's radius of it, and move with it.
static bool is_unsprung(const rigsim_rig *rig, uint32_t node) {
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const rigsim_wheel *wheel = &rig->wheels[i];
        rs_vec a = rs_described_span(rig, wheel->axle_a, node),
               b = rs_described_span(rig, wheel->axle_b, node);
        if (rs_min(rs_dot(a, a), rs_dot(b, b)) <= wheel->radius * wheel->radius)
            return true;
    }
    return false;
}

// The frame's own nodes always count, so that something is left to turn with.
static bool is_sprung(const rigsim_rig *rig, uint32_t node) {
    return node == rig->axes.back_node || node == rig->axes.side_node || !is_unsprung(rig, node);
}

// Means, and second moments about them, for each kilogram.
static moments central_moments(const rs_actor *actor, bool only_sprung) {
    moments sum = {.centre = rs_anchor_node(actor)};
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        if (node == sum.centre || (is_body(actor, node) && (!only_sprung || is_sprung(actor->rig, node))))
            add_node(&sum, actor, node);
    for (int i = 0; i < 3; i++) {
        sum.r[i] /= sum.mass;
        sum.p[i] /= sum.mass;
        sum.v[i] /= sum.mass;
    }
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            sum.rp[i][j] = sum.rp[i][j] / sum.mass - sum.r[i] * sum.p[j];
            sum.pp[i][j] = sum.pp[i][j] / sum.mass - sum.p[i] * sum.p[j];
            sum.pv[i][j] = sum.pv[i][j] / sum.mass - sum.p[i] * sum.v[j];
        }
    }
    return sum;
}

// Squares a symmetric matrix, and scales the result to a trace of 1.
static void square(double m[4][4]) {
    double product[4][4], trace = 0;
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++)
            product[i][j] = m[i][0] * m[j][0] + m[i][1] * m[j][1] + m[i][2] * m[j][2] + m[i][3] * m[j][3];
        trace += product[i][i];
    }
    double scale = 1 / trace;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            m[i][j] = fabs(product[i][j]) < NEGLIGIBLE * trace ? 0 : product[i][j] * scale;
}

// Horn's method: the best rotation is the largest eigenvector of a 4 x 4 matrix, read as a quaternion.
static rs_basis best_rotation(const moments *sum) {
    const double(*s)[3] = sum->rp;
    double m[4][4] = {
        {s[0][0] - s[1][1] - s[2][2], s[0][1] + s[1][0], s[2][0] + s[0][2], s[1][2] - s[2][1]},
        {s[0][1] + s[1][0], s[1][1] - s[0][0] - s[2][2], s[1][2] + s[2][1], s[2][0] - s[0][2]},
        {s[2][0] + s[0][2], s[1][2] + s[2][1], s[2][2] - s[0][0] - s[1][1], s[0][1] - s[1][0]},
        {s[1][2] - s[2][1], s[2][0] - s[0][2], s[0][1] - s[1][0], s[0][0] + s[1][1] + s[2][2]},
    };
    // Shift it so that no eigenvalue is negative.
    double shift = LEAST_MOMENT;
    for (int i = 0; i < 9; i++)
        shift += fabs(s[i / 3][i % 3]);
    for (int i = 0; i < 4; i++)
        m[i][i] += shift;
    for (int i = 0; i < SQUARINGS; i++)
        square(m);
    // Nodes on one line fit many rotations equally; favouring the last row picks the smallest of them.
    int best = 3;
    for (int i = 0; i < 3; i++)
        best = m[i][i] > 2 * m[best][best] ? i : best;
    rs_basis rotation = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    rs_basis_from_quaternion(m[best], &rotation);
    return rotation;
}

// Angular momentum over inertia, by Cramer's rule.
static rs_vec angular_velocity(const moments *sum) {
    double trace = (sum->pp[0][0] + sum->pp[1][1] + sum->pp[2][2]) * (1 + SPARE_INERTIA) + LEAST_MOMENT;
    double inertia[3][3], momentum[3], result[3] = {0}, determinant = 0;
    for (int i = 0; i < 3; i++) {
        momentum[i] = sum->pv[(i + 1) % 3][(i + 2) % 3] - sum->pv[(i + 2) % 3][(i + 1) % 3];
        for (int j = 0; j < 3; j++)
            inertia[i][j] = (i == j ? trace : 0) - sum->pp[i][j];
    }
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            const double *next = inertia[(i + 1) % 3], *last = inertia[(i + 2) % 3];
            double cofactor = next[(j + 1) % 3] * last[(j + 2) % 3] - next[(j + 2) % 3] * last[(j + 1) % 3];
            result[i] += cofactor * momentum[j];
            determinant += i ? 0 : cofactor * inertia[0][j];
        }
    }
    for (int i = 0; i < 3; i++)
        result[i] = determinant > 0 ? result[i] / determinant : 0;
    return rs_vec_of_doubles(result);
}

static rs_pose fit_pose(const rs_actor *actor, bool only_sprung) {
    moments sum = central_moments(actor, only_sprung);
    uint32_t centre = sum.centre;
    rs_pose pose = {.rotation = best_rotation(&sum), .angular_velocity = angular_velocity(&sum)};
    rs_vec described = rs_add(rs_described_position(actor->rig, centre), rs_vec_of_doubles(sum.r));
    rs_vec present = rs_add(rs_node_position(actor, centre), rs_vec_of_doubles(sum.p));
    pose.origin = rs_sub(present, rs_rotate(&pose.rotation, described));
    return pose;
}

rs_pose rs_actor_pose(const rs_actor *actor) {
    return fit_pose(actor, false);
}

rs_pose rs_sprung_pose(const rs_actor *actor) {
    return fit_pose(actor, true);
}
