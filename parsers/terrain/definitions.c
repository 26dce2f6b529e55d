// .odef files: a visible mesh, a scale, and then boxes and collision meshes.
#include "terrain/objects.h"

#define MAX_SCALE 1e4

typedef enum block {
    NO_BLOCK,
    BOX_BLOCK,
    MESH_BLOCK,
} block;

typedef struct odef {
    rs_map_reader *reader;
    rs_definition *definition;
    rs_scanner scanner;
    rs_slice keyword, value; // of the present line
    struct open_shape {
        block block;
        rs_place place;
        double bounds[6], angles[3];
        bool has_bounds, is_virtual, is_spoilt;
        rs_slice mesh, event, filter;
        rs_place mesh_place;
        uint32_t surface; // 0 if it names none
    } shape;
} odef;

static rs_place here(const odef *file) {
    return rs_scanner_place(&file->scanner, rs_slice_trim(file->scanner.line));
}

static bool read_numbers(odef *file, rs_slice text, double *values, uint32_t count, double limit,
                         const char *outcome) {
    if (rs_read_numbers(text, values, count) && rs_all_within(values, count, limit))
        return true;
    rs_log_warning(
        &file->reader->loader->log, here(file), "bad-value",
        "this needs %u numbers within %g of 0, with commas between them and a point for decimals; %s",
        (unsigned)count, limit, outcome);
    return false;
}

static const char *fault_of_box(const struct open_shape *box, const double scale[3]) {
    if (!box->has_bounds)
        return "it has no boxcoords";
    for (size_t i = 0; i < 6; i++) {
        if (i % 2 && box->bounds[i] < box->bounds[i - 1])
            return "each pair of its boxcoords must have the lower first";
        if (fabs(box->bounds[i] * scale[i / 2]) > RS_TERRAIN_REACH)
            return "it is too large at this scale";
    }
    return NULL;
}

static void add_box(odef *file) {
    const struct open_shape *box = &file->shape;
    const char *fault = fault_of_box(box, file->definition->scale);
    if (fault && !box->is_spoilt)
        rs_log_warning(&file->reader->loader->log, box->place, "bad-shape", "this box is skipped: %s", fault);
    rs_object_shape *shape = fault ? NULL : rs_add_shape(file->reader, file->definition, RIGSIM_NONE);
    if (!shape)
        return;
    rs_shape_box(shape, box->bounds, file->definition->scale);
    shape->pose.rotation = rs_quaternion_of_angles(box->angles, false);
    shape->is_virtual = box->is_virtual;
    shape->surface = box->surface ? box->surface : shape->surface;
    shape->event = box->event.length ? rs_map_keep(file->reader, box->event) : NULL;
    shape->filter = rs_map_keep(file->reader, box->filter);
}

static void add_mesh(odef *file) {
    rs_map_reader *reader = file->reader;
    const struct open_shape *open = &file->shape;
    if (!open->mesh.length) {
        rs_log_warning(&reader->loader->log, open->place, "bad-shape",
                       "this is skipped: it has no line 'mesh FILE'");
        return;
    }
    const char *path = rs_map_find(reader, open->mesh_place, open->mesh);
    if (!path) {
        uint32_t missing = rs_note_missing(reader, open->mesh_place, open->mesh);
        rs_missing_mesh *noted = RS_MAP_PUSH(reader, &reader->missing_meshes, rs_missing_mesh);
        if (noted)
            *noted = (rs_missing_mesh){reader->definitions.count - 1, missing};
        return;
    }
    uint32_t mesh = rs_collision_mesh(reader, open->mesh_place, path, file->definition->scale);
    rs_object_shape *shape = mesh == RIGSIM_NONE ? NULL : rs_add_shape(reader, file->definition, mesh);
    if (shape && open->surface)
        shape->surface = open->surface;
}

static void begin_shape(odef *file, block kind) {
    if (file->shape.block != NO_BLOCK)
        rs_log_warning(&file->reader->loader->log, file->shape.place, "bad-shape",
                       "this is skipped: it has no '%s'",
                       file->shape.block == BOX_BLOCK ? "endbox" : "endmesh");
    file->shape = (struct open_shape){.block = kind, .place = kind ? here(file) : file->shape.place};
}

static bool is(const odef *file, const char *keyword) {
    return rs_slice_is_any_case(file->keyword, keyword);
}

static void read_shape_keyword(odef *file) {
    struct open_shape *shape = &file->shape;
    if (is(file, "boxcoords")) {
        shape->has_bounds =
            read_numbers(file, file->value, shape->bounds, 6, RS_TERRAIN_REACH, "the box is skipped");
        shape->is_spoilt = !shape->has_bounds;
    } else if (is(file, "rotate")) {
        if (!read_numbers(file, file->value, shape->angles, 3, RS_TERRAIN_REACH, "the box is not turned"))
            shape->angles[0] = shape->angles[1] = shape->angles[2] = 0;
    } else if (is(file, "virtual")) {
        shape->is_virtual = true;
    } else if (is(file, "event")) {
        rs_slice words[2] = {0};
        rs_split(file->value, " \t", words, 2);
        shape->event = words[0];
        shape->filter = words[1];
    } else if (is(file, "mesh")) {
        shape->mesh = file->value;
        shape->mesh_place = here(file);
    } else if (is(file, "stdfriction") || is(file, "usefriction")) {
        shape->surface = rs_name_surface(file->reader, here(file), file->value);
    }
}

static void read_keyword(odef *file) {
    if (is(file, "beginbox") || is(file, "beginmesh")) {
        begin_shape(file, is(file, "beginbox") ? BOX_BLOCK : MESH_BLOCK);
    } else if (is(file, "endbox") || is(file, "endmesh")) {
        file->shape.place = file->shape.block ? file->shape.place : here(file);
        (is(file, "endbox") ? add_box : add_mesh)(file);
        file->shape = (struct open_shape){.block = NO_BLOCK};
    } else if (is(file, "standard")) {
        file->definition->is_y_up = true;
    } else if (is(file, "setMeshMaterial")) {
        file->definition->material = rs_map_keep(file->reader, file->value);
    } else if (is(file, "frictionconfig")) {
        rs_read_named_ground_models(file->reader, here(file), file->value);
    } else {
        read_shape_keyword(file);
    }
}

// The next line that is neither empty nor a comment.
static rs_slice next_entry(odef *file) {
    while (rs_next_line(&file->scanner)) {
        rs_slice line = rs_slice_trim(file->scanner.line);
        if (line.length && line.text[0] != '/' && !rs_is_remark(line))
            return rs_bare_value(line);
    }
    return (rs_slice){0};
}

// A comment in place of the visible mesh is the game's way to have none, so the scale may come first.
static void read_header(odef *file) {
    rs_definition *definition = file->definition;
    double scale[3];
    rs_slice line = next_entry(file);
    if (rs_slice_is_any_case(line, "LOD"))
        line = next_entry(file);
    if (rs_slice_ends_any_case(line, ".mesh") || !rs_read_numbers(line, scale, 3)) {
        definition->mesh = rs_slice_is_any_case(line, "none") ? "" : rs_map_keep(file->reader, line);
        rs_scanner before = file->scanner;
        line = next_entry(file);
        if (!line.length || rs_is_letter(line.text[0])) {
            rs_log_warning(&file->reader->loader->log, (rs_place){before.file, before.line_number, 0},
                           "bad-value",
                           "a line with the scale must follow the visible mesh; 1, 1, 1 is used");
            file->scanner = before;
            return;
        }
    }
    if (read_numbers(file, line, scale, 3, MAX_SCALE, "the scale is taken as 1, 1, 1"))
        rs_point_store(definition->scale, rs_point_of(scale));
}

bool rs_read_definition(rs_map_reader *reader, const char *path, rs_definition *definition) {
    odef file = {reader, definition, .scanner.file = path};
    if (!rs_map_read_text(reader, path, false, &file.scanner.rest))
        return false;
    read_header(&file);
    for (rs_slice line;
         !reader->status && (line = next_entry(&file)).length && !rs_slice_is_any_case(line, "end");) {
        rs_next_field(&line, " \t", &file.keyword);
        file.value = rs_bare_value(line);
        read_keyword(&file);
    }
    begin_shape(&file, NO_BLOCK);
    return true;
}
