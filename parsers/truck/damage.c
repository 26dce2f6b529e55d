// The parts whose damage a host can show: meshes that bend, and groups that come off.
#include "truck/truck.h"

#include <rigsim/damage.h>
#include <rigsim/visuals.h>

static rigsim_damage_group *add_group(truck *t, rigsim_source source, rigsim_text name) {
    rigsim_damage_group *group =
        rs_truck_add(t, RIGSIM_TABLE_DAMAGE_GROUPS, &(truck_line){.number = source.line});
    group->name = name;
    return group;
}

void rs_truck_build_damage_groups(truck *t) {
    const rigsim_flexbody *meshes = rs_desc_rows(t->desc, RIGSIM_TABLE_FLEXBODIES);
    for (uint32_t i = 0; i < rs_truck_count(t, RIGSIM_TABLE_FLEXBODIES); i++)
        if (meshes[i].followed.count)
            add_group(t, meshes[i].source, meshes[i].mesh)->nodes = meshes[i].followed;
    const rigsim_break_group *detachers = rs_desc_rows(t->desc, RIGSIM_TABLE_BREAK_GROUPS);
    for (uint32_t i = 0; i < rs_truck_count(t, RIGSIM_TABLE_BREAK_GROUPS); i++)
        add_group(t, detachers[i].source, detachers[i].name)->beams = detachers[i].beams;
}
