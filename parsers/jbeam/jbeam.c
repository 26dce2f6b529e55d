// Runs the stages.
#include "jbeam/build.h"
#include "jbeam/drivetrain.h"
#include "jbeam/front.h"
#include "jbeam/stand_ins.h"

static void describe_vehicle(jbeam *j) {
    rigsim_vehicle *vehicle = rs_desc_vehicle(j->desc);
    vehicle->flags = RIGSIM_VEHICLE_CAP_DAMPING | RIGSIM_VEHICLE_FIRM_CONTACT;
    vehicle->node_drag = 0; // only triangles catch the air
    vehicle->kind = j->wheels.count ? RIGSIM_KIND_TRAILER : RIGSIM_KIND_LOAD;
    for (uint32_t i = 0; i < j->nodes.count; i++)
        if (rs_jbeam_node_row(j, i)->flags & RIGSIM_NODE_FIXED)
            vehicle->kind = RIGSIM_KIND_FIXED;
}

static void (*const STAGES[])(jbeam *) = {
    rs_jbeam_fit_parts,
    rs_jbeam_settle_variables,
    rs_jbeam_work_out_parts,
    rs_jbeam_finish_stand_ins,
    rs_jbeam_list_parts,
    rs_jbeam_build_nodes,
    rs_jbeam_build_rails,
    rs_jbeam_build_beams,
    rs_jbeam_build_actuators,
    rs_jbeam_build_wheels,
    rs_jbeam_build_triangles,
    rs_jbeam_build_couplers,
    rs_jbeam_build_ropes,
    rs_jbeam_build_camera_mounts,
    rs_jbeam_build_break_groups,
    rs_jbeam_add_grounds,
    rs_jbeam_add_fuel,
    rs_jbeam_mark_suspension,
    describe_vehicle,
    rs_jbeam_build_drivetrain,
    rs_jbeam_build_node_groups,
    rs_jbeam_build_damage_groups,
    rs_jbeam_build_visuals,
    rs_jbeam_name_unread,
};

static void release_roster(jbeam_roster *roster, const rigsim_allocator *allocator) {
    rs_array_release(&roster->firsts, allocator);
    rs_array_release(&roster->members, allocator);
}

jbeam *rs_jbeam_begin(rs_loader *loader, const char *path, rigsim_desc *desc) {
    rs_pool *pool = &loader->pool;
    jbeam *j = RS_TAKE(pool, jbeam, 1);
    rs_spare_row *spare_row = RS_TAKE(pool, rs_spare_row, 1);
    if (!j || !spare_row)
        return NULL;
    j->loader = loader;
    j->desc = desc;
    j->pool = pool;
    j->path = path;
    j->spare_row = spare_row;
    j->warned.pool = j->strings.pool = j->node_names.pool = j->wheel_names.pool = pool;
    j->any_case_nodes = j->any_case_parts = j->any_case_variables =
        (rs_names){.pool = pool, .any_case = true};
    j->break_groups.names.pool = j->node_groups.names.pool = pool;
    return j;
}

rigsim_status rs_jbeam_end(jbeam *j) {
    rs_array *arrays[] = {&j->stack, &j->parts,  &j->slots,     &j->nodes,
                          &j->beams, &j->wheels, &j->stand_ins, NULL};
    for (uint32_t i = 0; arrays[i]; i++)
        rs_array_release(arrays[i], &j->pool->allocator);
    rs_jbeam_release_index(j, &j->nodes_by_group);
    rs_jbeam_release_index(j, &j->beams_by_name);
    release_roster(&j->break_groups, &j->pool->allocator);
    release_roster(&j->node_groups, &j->pool->allocator);
    return j->desc->failure ? j->desc->failure : j->status;
}

rigsim_status rs_jbeam_parse(rs_loader *loader, const char *path, rs_slice text, rigsim_desc *desc) {
    jbeam *j = rs_jbeam_begin(loader, path, desc);
    if (!j)
        return RIGSIM_ERROR_MEMORY;
    rs_jbeam_read_files(j, text);
    for (uint32_t i = 0; i < RS_COUNT_OF(STAGES) && !rs_jbeam_failed(j); i++)
        STAGES[i](j);
    return rs_jbeam_end(j);
}
