// The force of the gas that faces enclose, eight at a time.
#include "actor/wide_faces.h"
#include "body/structure.h"

// Six times each lane's part of its chamber's volume. It keeps the outward normals.
RS_INLINE wide measure_run(const rs_actor *actor, const rs_wall_run *run, bool along_rows) {
    const rs_nodes nodes = actor->nodes;
    const rs_wall_block *walls = actor->rig->structure->walls;
    rs_vecs *normals = actor->structure->normals;
    const wide3 apex = w3_fetch(nodes.position, &run->apexes);
    wide sum = w_all(0);
    for (size_t block = run->first_block, end = run->end_block; block < end; block++) {
        wide3 corner, normal = w3_scale(rs_face_normals(&nodes, &walls[block].faces, &corner, along_rows),
                                        w_load(&walls[block].sides));
        sum = w_add(sum, w3_dot(w3_sub(corner, apex), normal));
        w3_store(&normals[block], normal);
    }
    return sum;
}

RS_INLINE void push_run(const rs_actor *actor, const rs_wall_run *run, wide share, bool along_rows) {
    const rs_nodes nodes = actor->nodes;
    const rs_wall_block *walls = actor->rig->structure->walls;
    const rs_vecs *normals = actor->structure->normals;
    for (size_t block = run->first_block, end = run->end_block; block < end; block++) {
        const wide3 force = w3_scale(w3_load(&normals[block]), share);
        for (uint32_t k = 0; k < 3; k++)
            rs_push_corner(&nodes, &walls[block].faces.corners[k], force, along_rows);
    }
}

void RS_KERNEL(rs_inflate)(rs_actor *actor) {
    const rs_structure_model *model = actor->rig->structure;
    float *sums = actor->structure->sums;
    rs_floats lanes;
    for (uint32_t i = 0; i <= model->chamber_count; i++)
        sums[i] = 0;
    for (uint32_t i = 0; i < model->wall_run_count; i++) {
        const rs_wall_run *run = &model->wall_runs[i];
        w_store(&lanes, run->along_rows ? measure_run(actor, run, true) : measure_run(actor, run, false));
        for (uint32_t lane = 0; lane < RS_LANES; lane++)
            sums[run->chambers[lane]] += lanes.lane[lane];
    }
    for (uint32_t i = 0; i < model->chamber_count; i++)
        sums[i] = model->chambers[i].volume > 0 ? rs_chamber_squeeze(actor, i, sums[i] / 6) / 6 : 0;
    sums[model->chamber_count] = 0;
    for (uint32_t i = 0; i < model->wall_run_count; i++) {
        const rs_wall_run *run = &model->wall_runs[i];
        for (uint32_t lane = 0; lane < RS_LANES; lane++)
            lanes.lane[lane] = sums[run->chambers[lane]];
        if (run->along_rows)
            push_run(actor, run, w_load(&lanes), true);
        else
            push_run(actor, run, w_load(&lanes), false);
    }
}
