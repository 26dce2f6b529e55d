// Runs the contact law on batches, and finds the nodes that touch planes.
#include "collision/anchors.h"
#include "collision/law.h"

static void solve_with_curves(const rs_actor *actor, rs_contacts *batch, const rs_surface_lanes *surface) {
    contact_law(actor, batch, surface, true, actor->rig->collision->is_firm);
}

// Lanes past the count add 0 to some node of this actor, which leaves every bit of its whole force as it is.
static void solve(rs_actor *actor, rs_contacts *batch, const rs_surface_lanes *surface) {
    if (actor->rig->collision->grip)
        solve_with_curves(actor, batch, surface);
    else
        contact_law(actor, batch, surface, false, false);
    if (rs_actor_is_live(actor))
        w3_add_at(actor->nodes.force, &batch->nodes, w3_load(&batch->force));
}

static void solve_mixture(rs_actor *actor, rs_contacts *batch) {
    const rs_colliders *colliders = actor->scene->colliders;
    rs_surface_lanes mixture = rs_surface_at(colliders, batch->surfaces[0])->lanes;
    for (uint32_t lane = 1; lane < batch->count; lane++)
        if (batch->surfaces[lane] != batch->surfaces[0])
            rs_set_surface_lane(&mixture, lane, rs_surface_at(colliders, batch->surfaces[lane]));
    solve(actor, batch, &mixture);
}

void RS_KERNEL(rs_solve_contacts)(rs_actor *actor, rs_contacts *batch) {
    uint32_t differences = 0;
    for (uint32_t lane = 1; lane < batch->count; lane++)
        differences |= batch->surfaces[lane] ^ batch->surfaces[0];
    if (differences)
        solve_mixture(actor, batch);
    else
        solve(actor, batch, &rs_surface_at(actor->scene->colliders, batch->surfaces[0])->lanes);
}

RS_INLINE rs_vec sum_of_lanes(wide3 a) {
    return (rs_vec){w_sum(a.x), w_sum(a.y), w_sum(a.z)};
}

// `centre` is the plane's position about the actor's origin.
static void press_plane(rs_actor *actor, rs_collider *plane, rs_vec centre, rs_contacts *batch) {
    const rs_surface_lanes *surface = &rs_surface_at(actor->scene->colliders, plane->options.surface)->lanes;
    bool is_measured = !(plane->options.flags & RIGSIM_COLLIDER_UNMEASURED);
    wide3 arm = w3_all(centre);
    if (plane->slides || is_measured) {
        arm = w3_sub(w3_fetch(actor->nodes.position, &batch->nodes), arm);
        w3_store(&batch->surface_velocity,
                 w3_add(w3_all(plane->velocity), w3_cross(w3_all(plane->angular_velocity), arm)));
    }
    wide solid_depth = w_sub(w_load(&batch->depth), w_load(&surface->mud_depth));
    uint32_t used = (1u << batch->count) - 1;
    if (RS_RARELY(w_bits(w_greater(solid_depth, w_all(rs_burial_depth(actor->collision)))) & used))
        actor->collision->buried_ticks = RS_BURIAL_TICKS;
    w_store(&batch->push_limit, w_all(rs_ground_push_limit(actor->collision)));

    bool may_be_parked = plane->slides || rs_is_parked_on(actor->collision, (rs_vec){0, 0, 0});
    if (may_be_parked)
        rs_anchor_contacts(actor, batch);

    solve(actor, batch, surface);
    rs_tally_contacts(actor, batch);
    if (may_be_parked) {
        rs_note_shear(actor, batch);
        w3_store(&batch->surface_velocity, w3_all(plane->velocity));
    }
    if (is_measured) {
        wide3 force = w3_load(&batch->force);
        rs_charge_collider(actor, plane, sum_of_lanes(force), sum_of_lanes(w3_cross(arm, force)));
    }
    batch->count = 0;
}

RS_INLINE void begin_plane_batch(rs_contacts *batch, const rs_collider *plane, rs_vec normal) {
    wide zero = w_all(0);
    batch->nodes = (rs_picks){{0}};
    w3_store(&batch->normal, w3_all(normal));
    w3_store(&batch->surface_velocity, (wide3){zero, zero, zero});
    w3_store(&batch->force, (wide3){zero, zero, zero});
    w_store(&batch->depth, zero);
    w_store(&batch->mass, zero);
    w_store(&batch->friction, zero);
    w_store(&batch->room, w_all(RS_ENDLESS_ROOM));
    batch->count = 0;
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        batch->surfaces[lane] = plane->options.surface, batch->others[lane] = plane->handle;
}

enum {
    ROWS_AT_ONCE = 32,
};

// A bit for each of some rows that has a node below the plane. A level plane needs only the heights.
RS_INLINE uint32_t rows_below(const rs_node_row *rows, uint32_t count, rs_vec normal, wide level) {
    uint32_t found = 0;
    if (normal.y == 1 && normal.x == 0 && normal.z == 0)
        for (const rs_node_row *row = rows + count; row-- > rows;)
            found = 2 * found + (w_bits(w_less(w_load(&row->position.y), level)) != 0);
    else
        for (const rs_node_row *row = rows + count; row-- > rows;)
            found = 2 * found + (w_bits(w_less(w3_dot(w3_load(&row->position), w3_all(normal)), level)) != 0);
    return found;
}

void RS_KERNEL(rs_touch_plane)(rs_actor *actor, rs_collider *plane) {
    rs_placing pose = rs_collider_pose(plane, actor->step);
    rs_vec normal = pose.basis.y, centre = rs_point_sub(pose.position, actor->origin);
    wide level = w_all((float)(normal.x * (pose.position.x - actor->origin.x) +
                               normal.y * (pose.position.y - actor->origin.y) +
                               normal.z * (pose.position.z - actor->origin.z)));
    const rs_node_row *rows = actor->nodes.rows;
    uint32_t row_count = actor->rig->layout.row_count;
    rs_contacts batch;
    begin_plane_batch(&batch, plane, normal);

    for (uint32_t first = 0; first < row_count; first += ROWS_AT_ONCE) {
        uint32_t count = row_count - first < ROWS_AT_ONCE ? row_count - first : ROWS_AT_ONCE;
        for (uint32_t found = rows_below(rows + first, count, normal, level); found; found &= found - 1) {
            uint32_t row = first + rs_lowest_bit(found);
            rs_floats depths;
            w_store(&depths, w_sub(level, w3_dot(w3_load(&rows[row].position), w3_load(&batch.normal))));
            uint32_t below =
                w_bits(w_greater(w_load(&depths), w_all(0))) & actor->rig->collision->grounded[row];
            for (; below; below &= below - 1) {
                uint32_t lane = rs_lowest_bit(below);
                batch.depth.lane[rs_pack_node(&batch, actor, rs_quad_at(row, lane))] = depths.lane[lane];
                if (batch.count == RS_LANES)
                    press_plane(actor, plane, centre, &batch);
            }
        }
    }
    if (batch.count)
        press_plane(actor, plane, centre, &batch);
}
