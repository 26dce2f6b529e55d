// How light each node may be made by taking its payload away.
#include "rig/analysis.h"
#include "rig/vibration.h"

static const float LIGHTEST_SHARE = 0.01f; // of its mass, even if nothing holds it
// Times the mass that it would need among fixed neighbours. Light ones swing against it, which doubles that.
static const float NEIGHBOUR_FACTOR = 2;

static void add_spring(rs_basis *needs, const rs_spring *spring) {
    for (uint32_t i = 0; i < spring->node_count; i++) {
        rs_basis *sum = &needs[spring->nodes[i]];
        rs_vec along = spring->gradient[i];
        rs_vec weighted = rs_scale(along, rs_bounded((float)(spring->elastic + spring->damper)));
        *sum = (rs_basis){rs_add_scaled(sum->x, weighted, along.x), rs_add_scaled(sum->y, weighted, along.y),
                          rs_add_scaled(sum->z, weighted, along.z)};
    }
}

// The fourth root of the sum of their fourth powers, which is up to a third more than the largest.
static float largest_eigenvalue(const rs_basis *tensor) {
    rs_vec x = rs_rotate(tensor, tensor->x), y = rs_rotate(tensor, tensor->y),
           z = rs_rotate(tensor, tensor->z);
    return sqrtf(sqrtf(rs_dot(x, x) + rs_dot(y, y) + rs_dot(z, z)));
}

static bool has_payload(const rigsim_rig *rig) {
    for (uint32_t node = 0; node < rig->node_count; node++)
        if (rig->nodes[node].payload != 0)
            return true;
    return false;
}

void rs_find_least_masses(rigsim_rig *rig) {
    if (!has_payload(rig))
        return;
    rs_pool scratch = {.allocator = rig->pool.allocator};
    rs_vibration vibration;
    rs_basis *needs = RS_TAKE(&scratch, rs_basis, rig->node_count); // kg, by direction
    rig->least_masses = RS_TAKE(&rig->pool, float, rig->node_count);
    if (rs_vibration_open(&vibration, rig, &scratch) && rig->least_masses) {
        for (const rs_spring *spring = vibration.springs; spring < rs_springs_end(&vibration); spring++)
            add_spring(needs, spring);
        for (uint32_t node = 0; node < rig->node_count; node++) {
            float mass = rig->nodes[node].mass;
            rig->least_masses[node] =
                rs_clamp(NEIGHBOUR_FACTOR * largest_eigenvalue(&needs[node]), LIGHTEST_SHARE * mass, mass);
        }
    }
    rig->pool.failed |= scratch.failed;
    rs_pool_release(&scratch);
}
