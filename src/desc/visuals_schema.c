// The tables of rigsim/visuals.h.
#include "desc/term_schema.h"

#include <rigsim/damage.h>
#include <rigsim/visuals.h>

enum {
    LAST_CHANNEL = 9,
};

#define ROW rigsim_config
static const ROW config = {.flags = 0};
static const rs_field config_fields[] = {RS_TEXT(name), RS_WORD(flags)};
#undef ROW

#define ROW rigsim_property
static const ROW property = {.key = 0};
static const rs_field property_fields[] = {RS_TEXT(key), RS_TEXT(value)};
#undef ROW

#define ROW rigsim_prop
static const ROW prop = {.view = RIGSIM_VIEW_ALWAYS};
static const rs_field prop_fields[] = {RS_TEXT(mesh),           RS_CHOICE(role, RIGSIM_PROP_PROPELLER_DISC),
                                       RS_WORD(view),           RS_NODE(nodes),
                                       RS_REAL(offset),         RS_REAL(rotation),
                                       RS_TEXT(wheel_mesh),     RS_REAL(wheel_offset),
                                       RS_REAL(wheel_tilt),     RS_REAL(wheel_turn),
                                       RS_TEXT(light_material), RS_REAL(light_colour),
                                       RS_REAL(scene_axes)};
#undef ROW

#define ROW rigsim_prop_animation
static const ROW prop_animation = {.gain = 0};
static const rs_field prop_animation_fields[] = {RS_ROW(prop, RIGSIM_TABLE_PROPS),
                                                 RS_CHOICE(channel, LAST_CHANNEL),
                                                 RS_WORD(flags),
                                                 RS_ROW_LIST(terms, RIGSIM_TABLE_PROP_TERMS),
                                                 RS_TEXT(input),
                                                 RS_TEXT(gauge),
                                                 RS_REAL(gain),
                                                 RS_REAL(min),
                                                 RS_REAL(max),
                                                 RS_NON_NEGATIVE(travel_time),
                                                 RS_REAL(bias)};
#undef ROW

#define ROW rigsim_flexbody
static const ROW flexbody = {.view = RIGSIM_VIEW_ALWAYS, .scale = {1, 1, 1}};
static const rs_field flexbody_fields[] = {RS_TEXT(mesh),     RS_WORD(view),
                                           RS_NODE(nodes),    RS_REAL(offset),
                                           RS_REAL(rotation), RS_ROW_LIST(followed, RIGSIM_TABLE_NODES),
                                           RS_REAL(scale),    RS_TEXT(material_swaps)};
#undef ROW

#define ROW rigsim_vertex_binding
static const ROW vertex_binding = {.flexbody = 0};
static const rs_field vertex_binding_fields[] = {RS_ROW(flexbody, RIGSIM_TABLE_FLEXBODIES),
                                                 RS_WORD(first_vertex), RS_WORD(last_vertex), RS_NODE(nodes)};
#undef ROW

#define ROW rigsim_panel
static const ROW panel = {.flags = 0};
static const rs_field panel_fields[] = {RS_TEXT(material), RS_WORD(flags), RS_WORD(group), RS_NODE(nodes),
                                        RS_REAL(texture)};
#undef ROW

#define ROW rigsim_wheel_look
static const ROW wheel_look = {.flags = 0};
static const rs_field wheel_look_fields[] = {RS_ROW(wheel, RIGSIM_TABLE_WHEELS),
                                             RS_WORD(flags),
                                             RS_REAL(rim_radius),
                                             RS_TEXT(rim_mesh),
                                             RS_TEXT(tyre_mesh),
                                             RS_TEXT(face_material),
                                             RS_TEXT(tread_material)};
#undef ROW

#define ROW rigsim_flare
static const ROW flare = {.stand_off = 0.1f, .size = 0.5f};
static const rs_field flare_fields[] = {RS_CHOICE(lamp, RIGSIM_LAMP_GAUGE),
                                        RS_WORD(number),
                                        RS_TEXT(gauge),
                                        RS_WORD(flags),
                                        RS_NODE(nodes),
                                        RS_REAL(offset),
                                        RS_REAL(stand_off),
                                        RS_NON_NEGATIVE(size),
                                        RS_NON_NEGATIVE(blink_time),
                                        RS_TEXT(material),
                                        RS_NON_NEGATIVE(rise_time),
                                        RS_NON_NEGATIVE(fall_time),
                                        RS_NUMBER_LIST(rise_curve),
                                        RS_NUMBER_LIST(fall_curve),
                                        RS_REAL(height),
                                        RS_REAL(rotation),
                                        RS_REAL(colour),
                                        RS_NON_NEGATIVE(range),
                                        RS_NON_NEGATIVE(brightness),
                                        RS_NON_NEGATIVE(inner_angle),
                                        RS_NON_NEGATIVE(outer_angle)};
#undef ROW

#define ROW rigsim_flare_material
static const ROW flare_material = {.flare = 0};
static const rs_field flare_material_fields[] = {RS_ROW(flare, RIGSIM_TABLE_FLARES), RS_TEXT(material)};
#undef ROW

#define ROW rigsim_material
static const ROW material = {.flags = 0};
static const rs_field material_fields[] = {RS_TEXT(name), RS_WORD(flags), RS_TEXT(diffuse), RS_TEXT(damaged),
                                           RS_TEXT(specular)};
#undef ROW

#define ROW rigsim_camera
static const ROW camera = {.centre_node = RIGSIM_NONE, .back_node = RIGSIM_NONE, .left_node = RIGSIM_NONE};
static const rs_field camera_fields[] = {RS_CHOICE(kind, RIGSIM_CAMERA_RAIL),
                                         RS_WORD(flags),
                                         RS_ROW_LIST(nodes, RIGSIM_TABLE_NODES),
                                         RS_OPTIONAL_NODE(centre_node),
                                         RS_OPTIONAL_NODE(back_node),
                                         RS_OPTIONAL_NODE(left_node),
                                         RS_TEXT(name),
                                         RS_REAL(offset),
                                         RS_NON_NEGATIVE(field_of_view),
                                         RS_NON_NEGATIVE(distance)};
#undef ROW

#define ROW rigsim_video_camera
static const ROW video_camera = {.position_node = RIGSIM_NONE, .target_node = RIGSIM_NONE};
static const rs_field video_camera_fields[] = {RS_TEXT(name),
                                               RS_TEXT(material),
                                               RS_CHOICE(role, RIGSIM_VIDEO_UNFLIPPED_MIRROR),
                                               RS_NODE(nodes),
                                               RS_OPTIONAL_NODE(position_node),
                                               RS_OPTIONAL_NODE(target_node),
                                               RS_REAL(offset),
                                               RS_REAL(rotation),
                                               RS_REAL(field_of_view),
                                               RS_REAL(near_clip),
                                               RS_REAL(far_clip),
                                               RS_WORD(width),
                                               RS_WORD(height)};
#undef ROW

#define ROW rigsim_sound
static const ROW sound = {.view = RIGSIM_VIEW_ALWAYS};
static const rs_field sound_fields[] = {RS_TEXT(name), RS_NODE(node), RS_WORD(view)};
#undef ROW

#define ROW rigsim_emitter
static const ROW emitter = {.kind = RIGSIM_EMITTER_EXHAUST};
static const rs_field emitter_fields[] = {RS_CHOICE(kind, RIGSIM_EMITTER_SWITCHED), RS_TEXT(effect),
                                          RS_NODE(node), RS_NODE(back_node)};
#undef ROW

#define ROW rigsim_part
static const ROW part = {.name = 0};
static const rs_field part_fields[] = {RS_TEXT(name), RS_TEXT(title), RS_TEXT(authors)};
#undef ROW

#define ROW rigsim_slot
static const ROW slot = {.parent = RIGSIM_NONE, .part = RIGSIM_NONE, .default_part = RIGSIM_NONE};
static const rs_field slot_fields[] = {RS_TEXT(name),
                                       RS_TEXT(path),
                                       RS_TEXT(title),
                                       RS_WORD(flags),
                                       RS_OPTIONAL_ROW(parent, RIGSIM_TABLE_SLOTS),
                                       RS_OPTIONAL_ROW(part, RIGSIM_TABLE_PARTS),
                                       RS_OPTIONAL_ROW(default_part, RIGSIM_TABLE_PARTS),
                                       RS_ROW_LIST(choices, RIGSIM_TABLE_PARTS)};
#undef ROW

#define ROW rigsim_variable
static const ROW variable = {.name = 0};
static const rs_field variable_fields[] = {RS_TEXT(name), RS_TEXT(title), RS_TEXT(category),
                                           RS_TEXT(unit), RS_REAL(value), RS_REAL(default_value),
                                           RS_REAL(min),  RS_REAL(max)};
#undef ROW

#define ROW rigsim_node_group
static const ROW node_group = {.name = 0};
static const rs_field node_group_fields[] = {RS_TEXT(name), RS_ROW_LIST(nodes, RIGSIM_TABLE_NODES)};
#undef ROW

#define ROW rigsim_damage_group
static const ROW damage_group = {.slot = RIGSIM_NONE};
static const rs_field damage_group_fields[] = {RS_TEXT(name), RS_ROW_LIST(beams, RIGSIM_TABLE_BEAMS),
                                               RS_ROW_LIST(nodes, RIGSIM_TABLE_NODES),
                                               RS_OPTIONAL_ROW(slot, RIGSIM_TABLE_SLOTS)};
#undef ROW

static const rs_table tables[] = {
    RS_TABLE("config", config, config_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("property", property, property_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("prop", prop, prop_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("prop animation", prop_animation, prop_animation_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("flexbody", flexbody, flexbody_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("vertex binding", vertex_binding, vertex_binding_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("panel", panel, panel_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("wheel look", wheel_look, wheel_look_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("flare", flare, flare_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("flare material", flare_material, flare_material_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("material", material, material_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("camera", camera, camera_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("video camera", video_camera, video_camera_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("sound", sound, sound_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("emitter", emitter, emitter_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("part", part, part_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("slot", slot, slot_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("variable", variable, variable_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("node group", node_group, node_group_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("prop term", term, term_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("damage group", damage_group, damage_group_fields, RIGSIM_MAX_ROWS),
};

const rs_schema rs_visuals_schema = {tables, RS_COUNT_OF(tables)};
