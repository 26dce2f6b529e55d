// The force of the gas that faces enclose, eight at a time.
#include "actor/wide_faces.h"
#include "body/structure.h"

void RS_KERNEL(rs_inflate)(rs_actor *actor) {
    const rs_structure_model *model = actor->rig->structure;
    const rs_nodes nodes = actor->nodes;
    rs_vecs *normals = actor->structure->normals;
    for (uint32_t index = 0; index < model->chamber_count; index++) {
        const rs_chamber_model chamber = model->chambers[index];
        if (!chamber.block_count)
            continue;
        wide3 apex = w3_all(rs_node_position(actor, chamber.node)), corner;
        wide sextuple_volume = w_all(0);
        for (uint32_t block = 0; block < chamber.block_count; block++) {
            wide3 normal = rs_face_normals(nodes.position, &chamber.blocks[block], &corner);
            sextuple_volume = w_add(sextuple_volume, w3_dot(w3_sub(corner, apex), normal));
            w3_store(&normals[block], normal);
        }
        wide share = w_all(rs_chamber_squeeze(actor, index, w_sum(sextuple_volume) / 6) / 6);
        for (uint32_t block = 0; block < chamber.block_count; block++)
            rs_push_corners(nodes.force, &chamber.blocks[block], w3_scale(w3_load(&normals[block]), share));
    }
}
