// Triangles and quads: skin that collides, catches the air and holds gas.
#include "jbeam/build.h"

#include <string.h>

static const float USUAL_DRAG = 100;     // percent
static const float STALL_ANGLE = 0.58f;  // rad
static const float MOST_OPENING = 1e-3f; // of a closed skin's area

// The sums over a pressure group's faces. Those of a closed skin cancel.
typedef struct enclosure {
    rs_vec normals;
    float area;
} enclosure;

uint32_t rs_jbeam_add_triangle(jbeam *j, const jbeam_value *row, const uint32_t nodes[3]) {
    uint32_t index = rs_desc_count(j->desc, RIGSIM_TABLE_TRIANGLES);
    rigsim_triangle *triangle = rs_jbeam_add(j, RIGSIM_TABLE_TRIANGLES, row);
    memcpy(triangle->nodes, nodes, sizeof triangle->nodes);
    rs_slice surface = rs_jbeam_text(j, row, "groundModel");
    triangle->surface = rs_jbeam_add_text(j, surface.length ? surface : rs_slice_of("asphalt"));
    return index;
}

rigsim_face *rs_jbeam_add_face(jbeam *j, const jbeam_value *row, const uint32_t nodes[3], float air_share,
                               bool is_solid) {
    rigsim_face *face = rs_jbeam_add(j, RIGSIM_TABLE_FACES, row);
    memcpy(face->nodes, nodes, sizeof face->nodes);
    float drag = rs_jbeam_amount(j, row, "dragCoef", USUAL_DRAG);
    face->drag = drag * air_share * JBEAM_PERCENT;
    face->lift = rs_jbeam_amount(j, row, "liftCoef", drag) * air_share * JBEAM_PERCENT;
    face->skin_drag = rs_jbeam_amount(j, row, "skinDragCoef", 0) * air_share * JBEAM_PERCENT;
    face->stall_angle = rs_jbeam_amount(j, row, "stallAngle", STALL_ANGLE);
    if (is_solid)
        face->triangle = rs_jbeam_add_triangle(j, row, nodes);
    return face;
}

// The first row of a group gives its pressure.
static uint32_t pressure_group_of(jbeam *j, rs_names *groups, const jbeam_value *row) {
    rs_slice name = rs_jbeam_text(j, row, "pressureGroup");
    uint32_t count = rs_desc_count(j->desc, RIGSIM_TABLE_PRESSURE_GROUPS);
    uint32_t index = name.length ? rs_names_add(groups, name, count) : RIGSIM_NONE;
    if (index == count) {
        rigsim_pressure_group *group = rs_jbeam_add(j, RIGSIM_TABLE_PRESSURE_GROUPS, row);
        group->name = rs_jbeam_add_text(j, name);
        group->pressure = rs_jbeam_pressure(j, row, "pressure", "pressurePSI", 0);
        group->burst_pressure = rs_jbeam_burst_pressure(j, row);
    }
    return index;
}

static void add_triangle(jbeam *j, rs_names *groups, const jbeam_value *row, const uint32_t nodes[3]) {
    rs_slice kind = rs_jbeam_text(j, row, "triangleType");
    bool is_solid = !rs_slice_is(kind, "NONCOLLIDABLE") && !rs_slice_is(kind, "|NONCOLLIDABLE");
    rs_jbeam_enrol(j, row, JBEAM_FACE, rs_desc_count(j->desc, RIGSIM_TABLE_FACES));
    rigsim_face *face = rs_jbeam_add_face(j, row, nodes, 1, is_solid);
    face->flags = RIGSIM_FACE_TEARS;
    face->pressure_group = pressure_group_of(j, groups, row);
}

// Makes a hull of each closed group, among the faces from `first` on.
static void float_closed_groups(jbeam *j, uint32_t first) {
    enclosure *sums = RS_TAKE(j->pool, enclosure, rs_desc_count(j->desc, RIGSIM_TABLE_PRESSURE_GROUPS));
    const rigsim_face *faces = rs_desc_rows(j->desc, RIGSIM_TABLE_FACES);
    uint32_t count = rs_jbeam_failed(j) ? 0 : rs_desc_count(j->desc, RIGSIM_TABLE_FACES);
    for (uint32_t i = first; i < count; i++) {
        if (faces[i].pressure_group == RIGSIM_NONE)
            continue;
        rs_vec corner = rs_jbeam_position(j, faces[i].nodes[0]);
        rs_vec normal = rs_cross(rs_sub(rs_jbeam_position(j, faces[i].nodes[1]), corner),
                                 rs_sub(rs_jbeam_position(j, faces[i].nodes[2]), corner));
        enclosure *sum = &sums[faces[i].pressure_group];
        *sum = (enclosure){rs_add(sum->normals, normal), sum->area + rs_length(normal)};
    }
    for (uint32_t i = first; i < count; i++) {
        uint32_t group = faces[i].pressure_group;
        if (group == RIGSIM_NONE || rs_length(sums[group].normals) >= MOST_OPENING * sums[group].area)
            continue;
        rigsim_hull_triangle *hull = rs_jbeam_add(j, RIGSIM_TABLE_HULL_TRIANGLES, NULL);
        hull->source = faces[i].source;
        memcpy(hull->nodes, faces[i].nodes, sizeof hull->nodes);
    }
}

void rs_jbeam_build_triangles(jbeam *j) {
    rs_names groups = {.pool = j->pool};
    uint32_t first = rs_desc_count(j->desc, RIGSIM_TABLE_FACES), nodes[4];
    jbeam_table table = rs_jbeam_table(j, "triangles");
    for (uint32_t i = 0; i < table.count; i++)
        if (rs_jbeam_read_ids(j, &table.rows[i], 3, nodes))
            add_triangle(j, &groups, &table.rows[i], nodes);
    table = rs_jbeam_table(j, "quads");
    for (uint32_t i = 0; i < table.count; i++) {
        if (!rs_jbeam_read_ids(j, &table.rows[i], 4, nodes))
            continue;
        add_triangle(j, &groups, &table.rows[i], nodes);
        add_triangle(j, &groups, &table.rows[i], (uint32_t[]){nodes[2], nodes[3], nodes[0]});
    }
    float_closed_groups(j, first);
}
