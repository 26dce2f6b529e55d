// What the body and wheels are drawn with: textured panels, wheel meshes and materials.
#include "truck/references.h"
#include "truck/wheels.h"

#include <rigsim/visuals.h>
#include <string.h>

// A node of one submesh. Its first two words are its key.
typedef struct vertex {
    uint32_t submesh, node; // the first is a line number; a node of RIGSIM_NONE marks a backmesh
    float texture[2];
} vertex;

typedef struct skin {
    rs_names index; // to positions in `vertices`
    vertex *vertices;
    uint32_t count;
} skin;

static rs_slice key_of(const vertex *corner) {
    return (rs_slice){(const char *)corner, offsetof(vertex, texture)};
}

static void add_vertex(truck_fields *in) {
    skin *all = in->context;
    vertex *added = &all->vertices[all->count];
    *added = (vertex){in->line->owner->number, RIGSIM_NONE, {0, 0}};
    if (in->line->keyword == KEY_TEXCOORDS && !rs_truck_nodes(in, FIELD_NODES, 1, &added->node))
        return;
    rs_truck_reals(in, TEXCOORD_POSITION, 2, added->texture);
    rs_names_add(&all->index, key_of(added), all->count++);
}

static const vertex *find_vertex(const truck_fields *in, uint32_t node) {
    const skin *all = in->context;
    uint32_t found = rs_names_find(&all->index, key_of(&(vertex){in->line->owner->number, node, {0, 0}}));
    return found == RIGSIM_NONE ? NULL : &all->vertices[found];
}

// Only a triangle with texture coordinates at every corner is drawn.
static void add_panel(truck_fields *in) {
    uint32_t nodes[3];
    const vertex *corners[3];
    in->has_complained = true; // when it was read for its physics
    if (in->line->row == RIGSIM_NONE || !rs_truck_nodes(in, FIELD_NODES, 3, nodes))
        return;
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = find_vertex(in, nodes[i]);
        if (!corners[i])
            return;
    }
    rigsim_panel *panel = rs_truck_add_row(in, RIGSIM_TABLE_PANELS);
    panel->material = in->truck->skin_material;
    panel->flags = find_vertex(in, RIGSIM_NONE) ? RIGSIM_PANEL_BACKED : 0;
    panel->group = in->line->owner->number;
    memcpy(panel->nodes, nodes, sizeof nodes);
    for (size_t i = 0; i < 3; i++)
        memcpy(&panel->texture[2 * i], corners[i]->texture, sizeof corners[i]->texture);
}

static void build_panels(truck *t) {
    uint32_t room = rs_truck_count_lines(t, KEY_TEXCOORDS) + rs_truck_count_lines(t, KEY_BACKMESH);
    skin all = {.index = {.pool = &t->loader->pool}, .vertices = RS_TAKE(&t->loader->pool, vertex, room)};
    rs_truck_each(t, KEY_TEXCOORDS, add_vertex, &all);
    rs_truck_each(t, KEY_BACKMESH, add_vertex, &all);
    if (all.count)
        rs_truck_each(t, KEY_CAB, add_panel, &all);
}

static void add_wheel_look(truck_fields *in) {
    truck_keyword keyword = in->line->keyword;
    const truck_wheel_kind *kind = rs_truck_wheel_kind(keyword);
    if (in->line->row == RIGSIM_NONE)
        return;
    in->has_complained = true; // when it was read for its physics
    uint32_t wheel = rs_truck_count(in->truck, RIGSIM_TABLE_WHEEL_LOOKS), at = kind->looks;
    rigsim_wheel_look *look = rs_truck_add_row(in, RIGSIM_TABLE_WHEEL_LOOKS);
    look->wheel = wheel;
    look->rim_radius = keyword == KEY_WHEELS ? 0 : rs_truck_real(in, kind->rim_radius);
    if (keyword == KEY_WHEELS || keyword == KEY_WHEELS2) {
        look->face_material = rs_truck_field_text(in, at + LOOK_FACE);
        look->tread_material = rs_truck_field_text(in, at + LOOK_TREAD);
        return;
    }
    look->flags =
        rs_slice_starts_any_case(rs_truck_field(in, at + LOOK_SIDE), "r") ? RIGSIM_WHEEL_LOOK_RIGHT : 0;
    look->rim_mesh = rs_truck_field_text(in, at + LOOK_RIM);
    if (keyword == KEY_FLEXBODYWHEELS)
        look->tyre_mesh = rs_truck_field_text(in, at + LOOK_TYRE);
    else
        look->tread_material = rs_truck_field_text(in, at + LOOK_TYRE);
}

static rigsim_text texture_at(truck_fields *in, uint32_t index) {
    return rs_slice_starts(rs_truck_field(in, index), "-") ? 0 : rs_truck_asset(in, index);
}

static void add_material(truck_fields *in) {
    rs_slice effect = rs_truck_field(in, MATERIAL_EFFECT);
    bool can_be_damaged = rs_slice_starts_any_case(effect, "flex");
    rs_slice base = rs_slice_after(effect, can_be_damaged ? (uint32_t)strlen("flex") : 0);
    bool is_transparent = rs_truck_is(in, base, "mesh_transparent");
    if (!is_transparent && !rs_truck_is(in, base, "mesh_standard")) {
        rs_truck_warn(in, effect, "unknown-word", "there is no effect '%.*s', so the line is skipped",
                      RS_QUOTE(effect));
        return;
    }
    rigsim_material *material = rs_truck_add_row(in, RIGSIM_TABLE_MATERIALS);
    material->name = rs_truck_field_text(in, MATERIAL_NAME);
    material->flags = (is_transparent ? RIGSIM_MATERIAL_TRANSPARENT : 0) |
                      (in->defaults->is_two_sided ? RIGSIM_MATERIAL_TWO_SIDED : 0);
    material->diffuse = rs_truck_field_text(in, MATERIAL_DIFFUSE);
    material->damaged = can_be_damaged ? texture_at(in, MATERIAL_SECOND_TEXTURE) : 0;
    material->specular = texture_at(in, can_be_damaged ? MATERIAL_THIRD_TEXTURE : MATERIAL_SECOND_TEXTURE);
}

void rs_truck_build_skin(truck *t) {
    build_panels(t);
    rs_truck_each_wheel(t, add_wheel_look, NULL);
    rs_truck_each(t, KEY_MANAGEDMATERIALS, add_material, NULL);
}
