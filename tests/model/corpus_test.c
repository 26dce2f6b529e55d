// Real mods, against the figures of an independent reading. The `mesh` rows are in maps/mesh_test.c.
#include "../maps/expected.h"
#include "gallery.h"
#include "model/collada.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PRINTED 2e-4 // m: the figures have four decimals

static rs_vec vector_in(char **cells) {
    return (rs_vec){strtof(cells[0], NULL), strtof(cells[1], NULL), strtof(cells[2], NULL)};
}

static void check_bounds(rs_box bounds, char **cells, const char *name) {
    CHECK_THAT(rs_distance(bounds.min, vector_in(cells)) < PRINTED &&
                   rs_distance(bounds.max, vector_in(cells + 3)) < PRINTED,
               "%s spans %g %g %g to %g %g %g", name, bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x,
               bounds.max.y, bounds.max.z);
}

static rs_pool pool;
static char *scene_text;

static collada_scene *scene_at(const char *path) {
    static char latest[1024];
    static collada_scene *scene;
    static rs_log log;
    if (strcmp(path, latest) != 0) {
        snprintf(latest, sizeof latest, "%s", path);
        rs_pool_release(&pool);
        free(scene_text);
        size_t size;
        scene_text = read_whole(path, &size);
        for (char *at = scene_text; (at = strchr(at, '\r'));)
            *at = ' ';
        scene = rs_collada_parse((rs_slice){scene_text, (uint32_t)size}, latest, &pool, &log);
    }
    CHECK(scene);
    return scene;
}

static const xml_element *element_called(const xml_element *any, rs_slice address) {
    while (any->parent)
        any = any->parent;
    while (any && !rs_slice_equal(rs_xml_attribute(any, "id"), rs_slice_after(address, 1)))
        any = rs_xml_following(any);
    CHECK(any);
    return any;
}

static rs_vec in_scene(const model_shape *shape, const float position[3]) {
    return rs_add(rs_rotate(&shape->linear, rs_vec_of(position)), shape->translation);
}

// The table has all of a node's positions, and a shape only those that triangles use.
static rs_box all_positions(const xml_element *node, const model_shape *shape, long count) {
    const xml_element *geometry =
        element_called(node, rs_xml_attribute(rs_xml_child(node, "instance_geometry"), "url"));
    const xml_element *input =
        rs_xml_child(rs_xml_child(rs_xml_child(geometry, "mesh"), "vertices"), "input");
    char *text = (char *)rs_xml_child(element_called(node, rs_xml_attribute(input, "source")), "float_array")
                     ->text.text;
    rs_box bounds = rs_box_empty();
    for (float position[3]; count > 0; count--) {
        CHECK(text[strspn(text, " \n")] != '<');
        for (int i = 0; i < 3; i++)
            position[i] = strtof(text, &text);
        bounds = rs_box_with(bounds, in_scene(shape, position));
    }
    CHECK(text[strspn(text, " \n")] == '<');
    return bounds;
}

static int nodes_with_loose_ends;

static void check_node(const char *corpus, char **cells) {
    collada_scene *scene = scene_at(corpus_path(corpus, cells[1]));
    const xml_element *node = rs_collada_find(scene, rs_slice_of(cells[2]));
    model_shape shape;
    CHECK(node && rs_collada_read_shape(scene, node, &shape));
    CHECK_EQUAL(shape.part_count, strtol(cells[3], NULL, 10));
    CHECK_EQUAL(shape.index_count / 3, strtol(cells[5], NULL, 10));
    rs_box whole = all_positions(node, &shape, strtol(cells[4], NULL, 10)), used = rs_box_empty();
    check_bounds(whole, cells + 6, cells[2]);
    for (uint32_t i = 0; i < shape.index_count; i++)
        used = rs_box_with(used, in_scene(&shape, shape.vertices[shape.indices[i]].position));
    if (rs_distance(used.min, whole.min) + rs_distance(used.max, whole.max) > 1e-6) {
        nodes_with_loose_ends++;
        CHECK(rs_distance(rs_box_with(whole, used.min).min, whole.min) < 1e-6 &&
              rs_distance(rs_box_with(whole, used.max).max, whole.max) < 1e-6);
    }
}

static void collada_nodes_match(void) {
    CHECK_EQUAL(each_expected("mods", "dae", check_node), 50);
    CHECK_EQUAL(nodes_with_loose_ends, 6); // of the bicycle, whose file has lines and stray points
    rs_pool_release(&pool);
}

static void keep_first_vehicle(void *context, const char *path, uint32_t kind) {
    if (kind == RIGSIM_CONTENT_VEHICLE && !*(char *)context)
        snprintf(context, 1024, "%s", path);
}

// The folder's first vehicle, with one more panel, in that material.
static rigsim_model *model_with(const char *folder, const char *material, rigsim_report **report) {
    char path[1024] = "";
    CHECK_OK(rigsim_find_contents(folder, NULL, keep_first_vehicle, path, NULL));
    rigsim_desc *desc = load_desc(path);
    NEW_ROW(rigsim_panel, panel, RIGSIM_TABLE_PANELS);
    panel.nodes[1] = 1, panel.nodes[2] = 2;
    CHECK_OK(rigsim_desc_add_text(desc, material, &panel.material));
    ADD_ROW(desc, RIGSIM_TABLE_PANELS, panel);
    rigsim_rig *rig = compile(desc);
    rigsim_model *model;
    CHECK_OK(rigsim_model_load(rig, path, NULL, &model, report));
    rigsim_rig_release(rig);
    return model;
}

static bool is_missed(const rigsim_report *report, const char *name) {
    char quoted[256];
    snprintf(quoted, sizeof quoted, "material '%s'", name);
    rigsim_diagnostic one;
    for (uint32_t i = 0; !rigsim_report_get(report, i, &one, sizeof one); i++)
        if (strstr(one.message, quoted) && !strcmp(one.code, "missing-material"))
            return true;
    return false;
}

// A texture may ship with another ending than it is named by.
static void check_look(const rigsim_model *model, const rigsim_model_material *material, char **cells) {
    rigsim_model_texture texture = {.name = "/-"};
    rigsim_model_get(model, RIGSIM_MODEL_TEXTURES, material->texture, &texture, sizeof texture);
    CHECK_THAT(!strncmp(strrchr(texture.name, '/') + 1, cells[4], strcspn(cells[4], ".") + 1), "%s has %s",
               cells[2], texture.name);
    bool is_cut_out = !strcmp(cells[5], "blend") && !strcmp(cells[6], "greater 128");
    CHECK(is_cut_out || (!strcmp(cells[5], "opaque") && !strcmp(cells[6], "-")));
    CHECK_EQUAL(material->blending, is_cut_out ? RIGSIM_BLENDING_CUT_OUT : RIGSIM_BLENDING_OPAQUE);
    CHECK(!is_cut_out || (material->cutoff > 128 / 255.0 && material->cutoff < 129 / 255.0));
    CHECK_EQUAL(material->flags & RIGSIM_SHADING_TWO_SIDED, cells[7][0] == '1');
}

static void check_material(const char *corpus, char **cells) {
    rigsim_report *report = NULL;
    rigsim_model *model = model_with(corpus_path(corpus, cells[1]), cells[2], &report);
    rigsim_model_material material = {.name = ""};
    for (uint32_t i = 0; strcmp(material.name, cells[2]) != 0 &&
                         !rigsim_model_get(model, RIGSIM_MODEL_MATERIALS, i, &material, sizeof material);)
        i++;
    bool is_defined = !strcmp(cells[3], "script") || !strcmp(cells[3], "managed");
    CHECK_THAT(is_defined == !strcmp(material.name, cells[2]), "%s", cells[2]);
    CHECK_THAT(is_missed(report, cells[2]) == !strcmp(cells[3], "undefined"), "%s", cells[2]);
    if (is_defined)
        check_look(model, &material, cells);
    rigsim_model_destroy(model);
    rigsim_report_destroy(report);
}

static void materials_match(void) {
    CHECK_EQUAL(each_expected("mods", "material", check_material), 28);
}

static void check_rim(const char *corpus, char **cells) {
    show_path(corpus_path(corpus, cells[1]));
    uint32_t wheel = (uint32_t)strtol(cells[2], NULL, 10),
             piece = piece_named("dodgechargerwheel.mesh", wheel);
    rigsim_wheel_look look;
    GET_ROW(rigsim_rig_desc(shown.rig), RIGSIM_TABLE_WHEEL_LOOKS, wheel, look);
    CHECK_EQUAL(look.flags, cells[3][0] == 'r' ? RIGSIM_WHEEL_LOOK_RIGHT : 0);
    uint32_t corner = 0;
    while (shown.info.indices[mesh_of(piece).first_index + corner])
        corner++;
    check_at(__FILE__, __LINE__, corner_of(piece, corner), vector_in(cells + 4), PRINTED);
}

static void rims_match(void) {
    CHECK_EQUAL(each_expected("mods", "rim", check_rim), 4);
}

static void check_prop(const char *corpus, char **cells) {
    static char folder[64];
    if (strcmp(folder, cells[1]) != 0)
        show_path(corpus_path(corpus, cells[1]));
    snprintf(folder, sizeof folder, "%s", cells[1]);
    rs_box bounds = rs_box_empty();
    for (uint32_t n = 0; n < count_named(cells[2]); n++) {
        rs_box part = bounds_of(piece_named(cells[2], n));
        bounds = rs_box_with(bounds, (rs_vec){part.min.z, part.min.x, part.min.y});
        bounds = rs_box_with(bounds, (rs_vec){part.max.z, part.max.x, part.max.y});
    }
    check_bounds(bounds, cells + 3, cells[2]);
}

static void props_match(void) {
    CHECK_EQUAL(each_expected("mods", "prop", check_prop), 6);
}

TEST_MAIN(CASE(collada_nodes_match), CASE(materials_match), CASE(rims_match), CASE(props_match))
