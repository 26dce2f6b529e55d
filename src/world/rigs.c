// Compiling rigs with the world's families.
#include "base/float_mode.h"
#include "world/world.h"

static const rigsim_rig_options DEFAULT_OPTIONS = {.flags = 0};

void rigsim_rig_options_init(rigsim_rig_options *options, uint32_t size) {
    rs_options_init(options, size, &DEFAULT_OPTIONS, sizeof DEFAULT_OPTIONS);
}

rigsim_status rigsim_rig_create(const rigsim_desc *desc, const rigsim_rig_options *given, rigsim_rig **rig,
                                rigsim_report **report) {
    rigsim_rig_options options = DEFAULT_OPTIONS;
    if (!desc || !rig || !rs_options_read(&options, sizeof options, given) || options.flags)
        return RIGSIM_ERROR_ARGUMENT;
    rs_log log = {.report = report, .allocator = options.allocator};
    rs_float_mode host = rs_float_mode_enter();
    rigsim_status status = rs_rig_compile(desc, rs_families, &options.allocator, &log, rig);
    rs_float_mode_leave(host);
    return status;
}

rigsim_status rigsim_rig_get_info(const rigsim_rig *rig, rigsim_rig_info *info, uint32_t size) {
    if (!rig || !info)
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_world_options usual;
    rigsim_world_options_init(&usual, sizeof usual);
    rs_scene scene = {.event_capacity = usual.event_capacity, .contact_capacity = usual.contact_capacity};
    rigsim_rig_info known = {
        .rig_bytes = rig->pool.bytes + rs_desc_bytes(rig->desc),
        .actor_bytes = rs_actor_bytes((rigsim_rig *)rig, &scene),
        .fingerprint = rig->identity.fingerprint,
        .mass = rig->mass,
        .node_count = rig->node_count,
        .beam_count = rig->beam_count,
        .wheel_count = rig->wheel_count,
        .triangle_count = rs_desc_count(rig->desc, RIGSIM_TABLE_TRIANGLES),
    };
    rs_copy_sized(info, size, &known, sizeof known);
    return RIGSIM_OK;
}
