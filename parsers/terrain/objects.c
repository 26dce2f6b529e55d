// Puts objects on the map, and keeps count of those that it lacks.
#include "terrain/objects.h"

#include <string.h>

static const char ODEF[] = ".odef";

static rigsim_map_missing *missing_at(const rs_map_reader *reader, uint32_t index) {
    return RS_MAP_ITEMS(reader->terrain, RIGSIM_MAP_MISSING, rigsim_map_missing) + index;
}

uint32_t rs_note_missing(rs_map_reader *reader, rs_place place, rs_slice name) {
    uint32_t index = rs_names_add(&reader->missing_names, name, reader->missing_places.count);
    if (index == reader->missing_places.count) {
        rs_place *first = RS_MAP_PUSH(reader, &reader->missing_places, rs_place);
        rigsim_map_missing *missing = rs_map_add(reader, RIGSIM_MAP_MISSING, place);
        if (first && missing) {
            *first = place;
            missing->name = rs_map_keep(reader, name);
        }
    }
    return rs_map_check(reader, RIGSIM_OK) ? index : RIGSIM_NONE;
}

static void count_missing(rs_map_reader *reader) {
    const rs_definition *definitions = reader->definitions.items;
    const rs_missing_mesh *meshes = reader->missing_meshes.items;
    for (uint32_t i = 0; i < reader->definitions.count; i++)
        if (definitions[i].missing != RIGSIM_NONE)
            missing_at(reader, definitions[i].missing)->count += definitions[i].placements;
    for (uint32_t i = 0; i < reader->missing_meshes.count; i++)
        missing_at(reader, meshes[i].missing)->count += definitions[meshes[i].definition].placements;
}

void rs_warn_of_missing(rs_map_reader *reader) {
    if (!rs_map_check(reader, RIGSIM_OK))
        return;
    count_missing(reader);
    const rs_place *places = reader->missing_places.items;
    rs_place first_stand_in = {0};
    uint32_t stand_ins = 0;
    for (uint32_t i = 0; i < reader->missing_places.count; i++) {
        const rigsim_map_missing *missing = missing_at(reader, i);
        if (missing->flags & RIGSIM_MAP_STAND_IN) {
            first_stand_in = stand_ins ? first_stand_in : places[i];
            stand_ins += missing->count;
            continue;
        }
        rs_slice name = rs_slice_of(missing->name);
        rs_log_warning(&reader->loader->log, places[i], "missing-object",
                       "there is no '%.*s%s' among the map's files, so it is left out of %u place%s",
                       RS_QUOTE(name), rs_slice_ends_any_case(name, ".mesh") ? "" : ODEF,
                       (unsigned)missing->count, missing->count == 1 ? "" : "s");
    }
    if (stand_ins)
        rs_log_note(&reader->loader->log, first_stand_in, "stand-ins",
                    "simple shapes stand in for the game's own objects, here and in %u other place%s",
                    (unsigned)stand_ins - 1, stand_ins == 2 ? "" : "s");
}

rs_object_shape *rs_add_shape(rs_map_reader *reader, rs_definition *definition, uint32_t mesh) {
    rs_object_shape *shape = RS_MAP_PUSH(reader, &reader->shapes, rs_object_shape);
    if (!shape)
        return NULL;
    *shape = (rs_object_shape){mesh, RS_STOCK_SURFACE(RIGSIM_SURFACE_CONCRETE), .pose.rotation = RS_UNTURNED};
    if (!definition->shape_count++)
        definition->first_shape = reader->shapes.count - 1;
    return shape;
}

void rs_shape_box(rs_object_shape *shape, const double bounds[6], const double scale[3]) {
    double centre[3];
    for (size_t axis = 0; axis < 3; axis++) {
        centre[axis] = scale[axis] * (bounds[2 * axis] + bounds[2 * axis + 1]) / 2;
        shape->half_extents[axis] = fabs(scale[axis] * (bounds[2 * axis + 1] - bounds[2 * axis]) / 2);
    }
    shape->pose.position = rs_point_of(centre);
}

static void add_event_box(rs_map_reader *reader, const rs_object_shape *shape, const rs_map_pose *pose,
                          rs_place place) {
    rigsim_map_event_box *box = rs_map_add(reader, RIGSIM_MAP_EVENT_BOXES, place);
    if (!box)
        return;
    *box = (rigsim_map_event_box){.flags = shape->is_virtual ? RIGSIM_MAP_GHOST : 0,
                                  .object = rs_map_last(reader, RIGSIM_MAP_OBJECTS),
                                  .event = shape->event ? shape->event : "",
                                  .filter = shape->filter ? shape->filter : ""};
    rs_map_pose_store(pose, box->position, box->rotation);
    memcpy(box->half_extents, shape->half_extents, sizeof box->half_extents);
}

static void add_solid(rs_map_reader *reader, const rs_object_shape *shape, const rs_map_pose *pose,
                      uint32_t flags, rs_place place) {
    rigsim_map_solid *solid = rs_map_add(reader, RIGSIM_MAP_SOLIDS, place);
    if (!solid)
        return;
    // The game's nodes meet a box only when they are inside it.
    const double *half = shape->half_extents;
    bool is_empty = shape->mesh == RIGSIM_NONE && !(half[0] > 0 && half[1] > 0 && half[2] > 0);
    *solid = (rigsim_map_solid){.flags = flags | (is_empty ? RIGSIM_MAP_GHOST : 0),
                                .mesh = shape->mesh,
                                .surface = shape->surface,
                                .object = rs_map_last(reader, RIGSIM_MAP_OBJECTS)};
    rs_map_pose_store(pose, solid->position, solid->rotation);
    memcpy(solid->half_extents, half, sizeof solid->half_extents);
}

void rs_place_object(rs_map_reader *reader, const rs_definition *definition, const rs_placement *placement) {
    rigsim_map_object *object = rs_map_add(reader, RIGSIM_MAP_OBJECTS, placement->place);
    if (!object)
        return;
    *object = (rigsim_map_object){.flags = definition->flags,
                                  .line = placement->place.line,
                                  .first_solid = reader->terrain->lists[RIGSIM_MAP_SOLIDS].count,
                                  .name = definition->name,
                                  .instance = placement->instance,
                                  .mesh = definition->mesh,
                                  .material = definition->material,
                                  .file = placement->place.file};
    const rs_map_pose *pose = &placement->pose;
    rs_map_pose of_meshes = *pose;
    if (!definition->is_y_up)
        of_meshes.rotation = rs_quaternion_times(pose->rotation, rs_quaternion_about(0, -90));
    rs_map_pose_store(&of_meshes, object->position, object->rotation);
    memcpy(object->scale, definition->scale, sizeof object->scale);

    for (uint32_t i = 0; i < definition->shape_count && !reader->status; i++) {
        const rs_object_shape *shape =
            (const rs_object_shape *)reader->shapes.items + definition->first_shape + i;
        rs_map_pose of_box = {rs_map_pose_apply(pose, shape->pose.position),
                              rs_quaternion_times(pose->rotation, shape->pose.rotation)};
        if (shape->event || shape->is_virtual)
            add_event_box(reader, shape, &of_box, placement->place);
        if (!shape->is_virtual)
            add_solid(reader, shape, shape->mesh == RIGSIM_NONE ? &of_box : &of_meshes, definition->flags,
                      placement->place);
    }
    object->solid_count = reader->terrain->lists[RIGSIM_MAP_SOLIDS].count - object->first_solid;
}

// The map's own file wins over a stand-in.
static void define(rs_map_reader *reader, rs_place place, rs_slice name, rs_definition *definition) {
    *definition = (rs_definition){rs_map_keep(reader, name), "", "", {1, 1, 1}, .missing = RIGSIM_NONE};
    char *file = RS_TAKE(&reader->loader->pool, char, name.length + sizeof ODEF);
    if (!file)
        return;
    memcpy(file, name.text, name.length);
    memcpy(file + name.length, ODEF, sizeof ODEF);
    const char *path = rs_map_find(reader, place, rs_slice_of(file));
    if (path) {
        definition->is_usable = rs_read_definition(reader, path, definition);
        return;
    }
    definition->missing = rs_note_missing(reader, place, name);
    definition->is_usable =
        definition->missing != RIGSIM_NONE && rs_define_stand_in(reader, place, definition);
    if (definition->is_usable)
        missing_at(reader, definition->missing)->flags = RIGSIM_MAP_STAND_IN;
}

void rs_place_named_object(rs_map_reader *reader, rs_slice name, const rs_placement *placement) {
    name = rs_path_stem(name, ODEF);
    uint32_t index = rs_names_add(&reader->definition_names, name, reader->definitions.count);
    rs_definition *added =
        index == reader->definitions.count ? RS_MAP_PUSH(reader, &reader->definitions, rs_definition) : NULL;
    if (added)
        define(reader, placement->place, name, added);
    if (!rs_map_check(reader, RIGSIM_OK))
        return;
    rs_definition *definition = (rs_definition *)reader->definitions.items + index;
    definition->placements++;
    if (definition->is_usable)
        rs_place_object(reader, definition, placement);
}
