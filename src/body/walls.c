// Packs the faces that enclose gas into blocks, and those into runs.
#include "body/structure.h"

// The faces of chambers that hold gas.
typedef struct wall_list {
    rs_triple *corners;
    float *sides;
    uint32_t *chambers, *slots;
    uint32_t count;
} wall_list;

// A chamber's faces that lie along no rows.
typedef struct loose_faces {
    uint32_t count, dealt, first_block;
} loose_faces;

static wall_list list_walls(const rs_structure_model *model, const rigsim_rig *rig, const bool *is_inside_out,
                            rs_pool *scratch) {
    const rigsim_face *faces = rs_desc_rows(rig->desc, RIGSIM_TABLE_FACES);
    wall_list list = {.corners = RS_TAKE(scratch, rs_triple, model->face_count)};
    list.sides = RS_TAKE(scratch, float, model->face_count);
    list.chambers = RS_TAKE(scratch, uint32_t, model->face_count);
    list.slots = RS_TAKE(scratch, uint32_t, model->face_count);
    for (uint32_t i = 0; !scratch->failed && i < model->face_count; i++) {
        uint32_t chamber = faces[i].pressure_group;
        if (chamber == RIGSIM_NONE || !(model->chambers[chamber].volume > 0))
            continue;
        float side = rs_seat_face(rig, &faces[i], &list.corners[list.count]);
        list.sides[list.count] = is_inside_out[chamber] ? -side : side;
        list.chambers[list.count++] = chamber;
    }
    return list;
}

// Gives slots to the faces that have none, a chamber at a time. Returns the count of all blocks.
static uint32_t deal_loose_faces(const wall_list *list, loose_faces *loose, uint32_t chamber_count,
                                 uint32_t blocks) {
    for (uint32_t i = 0; i < list->count; i++)
        loose[list->chambers[i]].count += list->slots[i] == RIGSIM_NONE;
    for (uint32_t chamber = 0; chamber < chamber_count; chamber++)
        loose[chamber].first_block = blocks, blocks += rs_blocks_for(loose[chamber].count);
    for (uint32_t i = 0; i < list->count; i++) {
        loose_faces *own = &loose[list->chambers[i]];
        const uint32_t own_blocks = rs_blocks_for(own->count);
        if (list->slots[i] != RIGSIM_NONE || !own_blocks)
            continue;
        list->slots[i] = (own->first_block + own->dealt % own_blocks) * RS_LANES + own->dealt / own_blocks;
        own->dealt++;
    }
    return blocks;
}

// `chambers` has each lane's, plus 1.
static bool fits_run(const rs_wall_run *run, const uint32_t *chambers, uint32_t none) {
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        if (chambers[lane] && run->chambers[lane] != none && run->chambers[lane] != chambers[lane] - 1)
            return false;
    return true;
}

static void add_to_runs(rs_structure_model *model, const rigsim_rig *rig, uint32_t block,
                        const uint32_t *chambers, bool along_rows) {
    rs_wall_run *run = &model->wall_runs[model->wall_run_count ? model->wall_run_count - 1 : 0];
    if (!model->wall_run_count || run->along_rows != along_rows ||
        !fits_run(run, chambers, model->chamber_count)) {
        run = &model->wall_runs[model->wall_run_count++];
        *run = (rs_wall_run){rs_idle_picks(), .first_block = block, .along_rows = along_rows};
        for (uint32_t lane = 0; lane < RS_LANES; lane++)
            run->chambers[lane] = model->chamber_count;
    }
    run->end_block = block + 1;
    for (uint32_t lane = 0; lane < RS_LANES; lane++) {
        if (!chambers[lane])
            continue;
        run->chambers[lane] = chambers[lane] - 1;
        run->apexes.offset[lane] = rs_node_pick(rig, model->chambers[chambers[lane] - 1].node);
    }
}

void rs_lay_walls(rs_structure_model *model, rigsim_rig *rig, const bool *is_inside_out, rs_pool *scratch) {
    const wall_list list = list_walls(model, rig, is_inside_out, scratch);
    loose_faces *loose = RS_TAKE(scratch, loose_faces, model->chamber_count);
    if (scratch->failed)
        return;
    const uint32_t row_blocks = rs_group_by_rows(list.corners, list.count, list.slots, scratch);
    const uint32_t blocks = deal_loose_faces(&list, loose, model->chamber_count, row_blocks);
    uint32_t *chambers = RS_TAKE(scratch, uint32_t, (size_t)blocks * RS_LANES);
    model->walls = RS_TAKE(&rig->pool, rs_wall_block, blocks);
    model->wall_runs = RS_TAKE(&rig->pool, rs_wall_run, row_blocks + model->chamber_count);
    if (scratch->failed || rig->pool.failed)
        return;
    model->wall_block_count = blocks;
    for (uint32_t block = 0; block < blocks; block++)
        rs_clear_faces(&model->walls[block].faces);
    for (uint32_t i = 0; i < list.count; i++) {
        const uint32_t block = list.slots[i] / RS_LANES, lane = list.slots[i] % RS_LANES;
        rs_pick_triple(model->walls[block].faces.corners, lane, &list.corners[i], block < row_blocks);
        model->walls[block].sides.lane[lane] = list.sides[i];
        chambers[list.slots[i]] = list.chambers[i] + 1;
    }
    for (uint32_t block = 0; block < blocks; block++)
        add_to_runs(model, rig, block, chambers + (size_t)block * RS_LANES, block < row_blocks);
}
