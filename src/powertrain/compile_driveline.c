// Builds the two ends of the driveline: what the gearbox turns, and what takes the reaction at the wheels.
#include "powertrain/model.h"

static const float MAX_DRIVE_FACTOR = 1e3f;

// Marks each driven wheel, and counts them. `extra` wheels are driven whatever their flags.
static uint32_t mark_driven(const rigsim_rig *rig, bool *driven, rigsim_list extra) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < extra.count; i++)
        driven[rs_desc_indices(rig->desc, extra)[i]] = true;
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        driven[i] |= (rig->wheels[i].flags & RIGSIM_WHEEL_DRIVEN) != 0;
        count += driven[i];
    }
    return count;
}

static void find_driven_wheels(rigsim_rig *rig, rigsim_list extra, rs_drive *drive) {
    const rigsim_engine *engine = rs_only_row(rig, RIGSIM_TABLE_ENGINES);
    bool ignores_reversed = engine && (engine->flags & RIGSIM_ENGINE_IGNORES_REVERSED);
    bool *driven = RS_TAKE(&rig->pool, bool, rig->wheel_count);
    rs_link *links = RS_TAKE(&rig->pool, rs_link, rig->wheel_count);
    if (rig->pool.failed)
        return;
    float part = 1 / rs_max((float)mark_driven(rig, driven, extra), 1);
    drive->wheels.links = links;
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        if (!driven[i])
            continue;
        bool ignored = ignores_reversed && (rig->wheels[i].flags & RIGSIM_WHEEL_REVERSED);
        links[drive->wheels.count++] = (rs_link){i, part, ignored ? 0 : part};
        drive->radius += rs_usable_radius(&rig->wheels[i]) * part;
    }
}

static void turn_driven_wheels(rigsim_rig *rig, rs_drive *drive) {
    const rigsim_engine *engine = rs_only_row(rig, RIGSIM_TABLE_ENGINES);
    float factor = engine ? rs_limit(engine->drive_factor, MAX_DRIVE_FACTOR) : 0;
    rs_link *links = RS_TAKE(&rig->pool, rs_link, drive->wheels.count);
    drive->outputs = (rs_side){links, drive->wheels.count};
    for (uint32_t i = 0; links && i < drive->wheels.count; i++) {
        rs_link link = drive->wheels.links[i];
        const rigsim_wheel *wheel = &rig->wheels[link.port];
        link.part *= factor;
        link.weight *= RIGSIM_RPM_PER_RADIAN / rs_usable_radius(wheel);
        drive->mobility += fabsf(link.part) * rs_wheel_mobility(wheel) * link.weight;
        drive->rolling_rpm += link.weight;
        links[i] = link;
    }
}

static void turn_shafts(rigsim_rig *rig, const rs_powertrain_model *model, rs_drive *drive) {
    const rigsim_shaft *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_SHAFTS);
    rs_link *links = RS_TAKE(&rig->pool, rs_link, model->shaft_count);
    drive->outputs.links = links;
    for (uint32_t i = 0; links && i < model->shaft_count; i++) {
        float share = rs_min(rows[i].share, 1);
        if (rows[i].input != RIGSIM_NONE || share == 0)
            continue;
        links[drive->outputs.count++] = (rs_link){rs_shaft_port(model, i), share, share};
        drive->mobility += model->shafts[i].mobility * share * share;
        drive->rolling_rpm += model->shafts[i].rolling_rpm * share;
    }
}

static rs_drive compile_drive(rigsim_rig *rig, const rs_powertrain_model *model, rigsim_list extra) {
    rs_drive drive = {.radius = 0};
    find_driven_wheels(rig, extra, &drive);
    if (model->shaft_count)
        turn_shafts(rig, model, &drive);
    else
        turn_driven_wheels(rig, &drive);
    return drive;
}

static void compile_mounts(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log) {
    const rigsim_shaft *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_SHAFTS);
    rs_mount *mounts = RS_TAKE(&rig->pool, rs_mount, model->shaft_count);
    model->mounts = mounts;
    for (uint32_t i = 0; mounts && i < model->shaft_count; i++) {
        if (rows[i].mount.count != 3 || rows[i].wheel == RIGSIM_NONE)
            continue;
        for (uint32_t k = 0; k < model->mount_count; k++)
            if (mounts[k].wheel == rows[i].wheel)
                rs_log_error(log, rs_desc_place(rig->desc, rows[i].source), "bad-shaft",
                             "shaft %u has a mount for a wheel that has one already", (unsigned)i);
        const uint32_t *nodes = rs_desc_indices(rig->desc, rows[i].mount);
        mounts[model->mount_count++] = (rs_mount){rows[i].wheel, {nodes[0], nodes[1], nodes[2]}};
    }
}

void rs_driveline_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log) {
    model->transfer_case = rs_only_row(rig, RIGSIM_TABLE_TRANSFER_CASES);
    model->drive[0] = model->drive[1] = compile_drive(rig, model, (rigsim_list){0, 0});
    if (model->transfer_case)
        model->drive[1] = compile_drive(rig, model, model->transfer_case->wheels);
    compile_mounts(rig, model, log);
    for (uint32_t i = 0; i < rig->wheel_count; i++)
        model->has_tyre_pressure |= rig->wheels[i].pressure_beams.count > 0;
}
