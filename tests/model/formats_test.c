// Collada, the two kinds of material, and textures: as people write them, and damaged.
#include "gallery.h"

#include <stdio.h>
#include <string.h>

// NOLINTBEGIN(bugprone-suspicious-missing-comma): files are pieced together from macros
#define PNG "\x89PNG\r\n\x1a\n and then the rest of it"
#define DDS "DDS  and then the rest of it"

// A flexbody in the file's own axes, and one panel.
#define WITH_MESH(name) CUBE "flexbodies\n0,1,4, 0,0,0, 0,0,0, " name "\nforset 0-7\nend\n"
#define WITH_PANEL(material, more)                                                                           \
    CUBE "globals\n100,0," material "\n" more "submesh\ntexcoords\n0,0,0\n1,1,0\n2,0,1\ncab\n0,1,2,n\nend\n"

#define SOURCE(id, stride, numbers)                                                                          \
    "<source id='" id "'><float_array>" numbers "</float_array><technique_common><accessor stride='" stride  \
    "'/></technique_common></source>"
#define SQUARE                                                                                               \
    SOURCE("p", "3", "0 0 0  1 0 0  1 1 0  0 1 0")                                                           \
    "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
#define VERTEX "<input semantic='VERTEX' source='#v' offset='0'/>"
#define TRIANGLE "<triangles material='m'>" VERTEX "<p>0 1 2</p></triangles>"
#define SCENE(asset, mesh, nodes)                                                                            \
    "<?xml version='1.0'?>\n<COLLADA><asset>" asset                                                          \
    "</asset>\n<library_geometries><geometry id='g'><mesh>" mesh                                             \
    "</mesh></geometry></library_geometries>\n<library_visual_scenes><visual_scene>" nodes                   \
    "</visual_scene></library_visual_scenes></COLLADA>"
#define Z_UP "<up_axis>Z_UP</up_axis>"
#define NODE(name, place) "<node name='" name "'>" place "<instance_geometry url='#g'/></node>"
#define PLAIN_SCENE SCENE(Z_UP, SQUARE TRIANGLE, NODE("body", ""))

static rigsim_diagnostic said(const char *code) {
    rigsim_diagnostic found;
    CHECK_THAT(find_diagnostic(shown.report, code, &found), "there is no %s", code);
    CHECK_EQUAL(found.severity, RIGSIM_SEVERITY_WARNING);
    return found;
}

static const rigsim_vertex *vertex_of(uint32_t piece, uint32_t corner) {
    rigsim_model_mesh mesh = mesh_of(piece);
    return &shown.info.vertices[mesh.first_vertex + shown.info.indices[mesh.first_index + corner]];
}

static void transforms_units_and_the_up_axis_apply_in_order(void) {
    SHOW("a.truck", WITH_MESH("body"), "a.dae",
         SCENE("<unit meter='0.5'/>", SQUARE TRIANGLE,
               "<node><scale>2 1 1</scale>" NODE("body", "<rotate>0 0 1 90</rotate>") "</node>"));
    // (1, 1, 0) is turned to (-1, 1, 0), stretched to (-2, 1, 0), halved, and stood up.
    CHECK_AT(corner_of(0, 2), -1, 0, 0.5f, 1e-5);
}

static void a_mesh_keeps_its_place_in_the_scene_only_if_that_is_near_its_nodes(void) {
    SHOW("a.truck", WITH_MESH("body"), "a.dae",
         SCENE(Z_UP, SQUARE TRIANGLE, NODE("body", "<translate>9 0 0</translate>")));
    CHECK_AT(corner_of(0, 0), 0, 0, 0, 1e-5);
    SHOW("a.truck", WITH_MESH("body"), "a.dae",
         SCENE(Z_UP,
               SOURCE("p", "3", "9 0 0 10 0 0 9 1 0") "<vertices id='v'><input semantic='POSITION' "
                                                      "source='#p'/></vertices>" TRIANGLE,
               NODE("body", "<matrix>1 0 0 -9 0 1 0 0 0 0 1 0 0 0 0 1</matrix>")));
    CHECK_AT(corner_of(0, 0), 0, 0, 0, 1e-5);
}

static void a_mirrored_mesh_still_faces_out(void) {
    SHOW("a.truck", WITH_MESH("body"), "a.dae",
         SCENE(Z_UP, SQUARE TRIANGLE, NODE("body", "<scale>-1 1 1</scale>")));
    rs_vec first = corner_of(0, 0);
    CHECK(rs_cross(rs_sub(corner_of(0, 1), first), rs_sub(corner_of(0, 2), first)).z > 0);
    CHECK_AT(rs_vec_of(vertex_of(0, 0)->normal), 0, 0, 1, 1e-5);
}

static void polygons_are_fanned_and_inputs_may_share_an_offset(void) {
#define INPUTS                                                                                               \
    VERTEX "<input semantic='TEXCOORD' source='#u' offset='1' set='1'/>"                                     \
           "<input semantic='TEXCOORD' source='#t' offset='1' set='0'/>"
    SHOW("a.truck", WITH_MESH("body"), "a.dae",
         SCENE(Z_UP,
               SQUARE SOURCE("t", "2", "0.25 0.125")
                   SOURCE("u", "3", "0.5 0.25 9") "<polylist material='one'>" INPUTS
                                                  "<vcount>4</vcount><p>0 0 1 0 2 0 3 0</p></polylist>"
                                                  "<lines>" VERTEX "<p>0 1</p></lines>"
                                                  "<polygons material='two'>" INPUTS
                                                  "<p>0 0 1 0 2 0 3 0</p><p>0 0 1 0 2 0</p></polygons>",
               NODE("body", "")),
         "main.materials.json", "{\"a\":{\"mapTo\":\"two\",\"Stages\":[{\"diffuseMapUseUV\":1}]}}");
    CHECK_EQUAL(count_named("body"), 2);
    CHECK_EQUAL(mesh_of(0).vertex_count, 4);
    CHECK_NEAR(area_of(0), 1, 1e-5);
    CHECK_NEAR(area_of(1), 1.5, 1e-5);
    CHECK(vertex_of(0, 0)->texture[0] == 0.25f && vertex_of(0, 0)->texture[1] == 0.875f);
    CHECK(vertex_of(1, 0)->texture[0] == 0.5f && vertex_of(1, 0)->texture[1] == 0.75f);
}

static void entities_are_not_expanded(void) {
    SHOW("a.truck", WITH_MESH("&name;<"), "secret.txt", "body", "a.dae",
         "<!DOCTYPE COLLADA [<!ENTITY name SYSTEM 'secret.txt'> <!ENTITY b '&name;&name;'>]><!-- <node> "
         "-->" SCENE(Z_UP, SQUARE TRIANGLE, NODE("&name;&lt;", "")));
    CHECK_EQUAL(count_named("&name;<"), 1);
}

static void a_damaged_scene_is_a_located_warning_and_a_stand_in(void) {
    static const struct {
        const char *text, *code;
        uint32_t line;
    } CASES[] = {
        {SCENE(Z_UP, SQUARE "<triangles>" VERTEX "<p>0 1 4</p></triangles>", NODE("body", "")), "bad-mesh",
         3},
        {SCENE(Z_UP, SQUARE "<triangles>" VERTEX "<p>0 1 -1</p></triangles>", NODE("body", "")), "bad-mesh",
         3},
        {SCENE(Z_UP, SQUARE "<triangles>" VERTEX "<p>0 1</p></triangles>", NODE("body", "")), "bad-mesh", 3},
        {SCENE(Z_UP, TRIANGLE, NODE("body", "")), "bad-mesh", 3},
        {SCENE(Z_UP, SQUARE "<triangles>", NODE("body", "")), "bad-xml", 3},
        {"<COLLADA>\n<asset a='>", "bad-xml", 2},
        {"<svg/>", "bad-mesh", 1},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        SHOW("a.truck", CUBE "submesh\ncab\n0,1,2,c\nflexbodies\n0,1,4, 0,0,0, 0,0,0, body\nforset 0-7\n",
             "a.dae", CASES[i].text);
        rigsim_diagnostic fault = said(CASES[i].code);
        CHECK(!strcmp(fault.file, "a.dae"));
        CHECK_EQUAL(fault.line, CASES[i].line);
        CHECK_NEAR(area_of(piece_named("body", 0)), 0.5, 1e-5);
        CHECK(!strcmp(material_of(0).name, "paint"));
    }
}

static void xml_that_nests_without_end_is_refused(void) {
    static char text[3 * 300 + 1];
    for (size_t i = 0; i + 1 < sizeof text; i++)
        text[i] = "<a>"[i % 3];
    SHOW("a.truck", WITH_MESH("body"), "a.dae", text);
    CHECK(strstr(said("bad-xml").message, "limit"));
}

static void a_scene_that_multiplies_its_own_work_is_refused(void) {
    enum {
        REPEATS = 4000
    };
    static char text[40 * REPEATS];
    char *end = text + sprintf(text, "<COLLADA><geometry id='g'><mesh>");
    for (int i = 0; i < REPEATS; i++)
        end += sprintf(end, "<a/>");
    end += sprintf(end, "</mesh></geometry><node name='body'>");
    for (int i = 0; i < REPEATS; i++)
        end += sprintf(end, "<instance_geometry url='#g'/>");
    sprintf(end, "</node></COLLADA>");
    SHOW("a.truck", WITH_MESH("body"), "a.dae", text);
    CHECK(strstr(said("bad-mesh").message, "limit"));
}

static rigsim_model_material scripted(const char *script) {
    SHOW("a.truck", WITH_PANEL("m", ""), "a.material", script, "a.png", PNG, "sub/B.DDS", DDS, "f_0.png",
         PNG);
    return material_of(0);
}

static void a_script_gives_its_first_textured_pass(void) {
    rigsim_model_material m = scripted(
        "// a note\nmaterial \"m\"\n{\n technique /* of\n two lines */ {\n pass { diffuse 0 0 0 }\n"
        "pass\n\n{ diffuse 1 0 1 0.5\n scene_blend src_alpha one_minus_src_alpha\n cull_hardware none\n"
        "texture_unit { texture a.png\n env_map spherical }\n"
        "texture_unit { texture a.png\n texture b.png 2d\n scale 0.5 2\n tex_address_mode clamp");
    CHECK(!strcmp(texture_name(m.texture), "B.DDS"));
    CHECK(m.colour[0] == 1 && m.colour[1] == 0 && m.colour[3] == 0.5f);
    CHECK_EQUAL(m.blending, RIGSIM_BLENDING_MIX);
    CHECK_EQUAL(m.flags, RIGSIM_SHADING_TWO_SIDED | RIGSIM_SHADING_CLAMPED);
    CHECK(vertex_of(0, 1)->texture[0] == 1.5f && vertex_of(0, 1)->texture[1] == 0.25f);
    CHECK(shown.vertices[mesh_of(0).first_vertex + 1].texture[0] == 1.5f); // and when it is posed
    CHECK_EQUAL(rigsim_report_count(shown.report), 0);
    m = scripted("material m { technique { pass { texture_unit { anim_texture f.png 2 0 } } } }");
    CHECK(!strcmp(texture_name(m.texture), "f_0.png"));
}

static void scripts_inherit(void) {
    rigsim_model_material m =
        scripted("material m : base { set_texture_alias skin a.png\n technique { pass { lighting off } } }\n"
                 "abstract material base { technique { pass { scene_blend add\n"
                 "texture_unit skin { texture b.dds } } } }\nmaterial m { }");
    CHECK(!strcmp(texture_name(m.texture), "a.png"));
    CHECK(m.blending == RIGSIM_BLENDING_ADD && m.flags == RIGSIM_SHADING_UNLIT);
    m = scripted("import * from \"managed_mats.material\"\nmaterial m: RoR/Managed_Mats/Vegetation {\n"
                 "set_texture_alias diffuse_tex a.png\n}");
    CHECK(!strcmp(texture_name(m.texture), "a.png"));
    CHECK(m.blending == RIGSIM_BLENDING_CUT_OUT && m.flags == RIGSIM_SHADING_TWO_SIDED);
    CHECK_NEAR(m.cutoff * 255, 191.5, 1e-3);
    m = scripted("material m : Nobody/Has/This { set_texture_alias diffuse a.png\n}");
    CHECK(!strcmp(texture_name(m.texture), "a.png"));
    m = scripted(
        "material m : n { technique { pass { texture_unit { texture a.png\n} } } }\nmaterial n : m { }");
    CHECK(!strcmp(texture_name(m.texture), "a.png"));
}

static void a_skin_comes_before_a_managed_material_and_that_before_a_script(void) {
#define MANAGED "managedmaterials\nm mesh_transparent a.png\n"
#define FILES                                                                                                \
    "a.material", "material m { technique { pass { texture_unit { texture b.png\n} } } }", "b.png", PNG,     \
        "red one.png", PNG, "a.skin",                                                                        \
        "Red one\n{\nguid = other\nreplaceTexture = a.png, b.png\n}\n"                                       \
        "Red one\n{\n\t// a note\n\tGUID = AB12\n\treplaceTexture = a.png, red one.png\n}\n"
    SHOW("a.truck", WITH_PANEL("m", MANAGED), "a.png", PNG, FILES);
    CHECK(!strcmp(texture_name(material_of(0).texture), "a.png"));
    CHECK_EQUAL(material_of(0).blending, RIGSIM_BLENDING_MIX);
    SHOW("a.truck", WITH_PANEL("m", MANAGED), FILES);
    CHECK(!strcmp(texture_name(material_of(0).texture), "b.png"));
    SHOW("a.truck", WITH_PANEL("m", "guid ab12\ndefault_skin Red_one\n" MANAGED), "a.png", PNG, FILES);
    CHECK(!strcmp(texture_name(material_of(0).texture), "red one.png"));
}

static void both_kinds_of_scene_material_are_read(void) {
    static const char *const KINDS[][2] = {
        {"x/main.materials.json",
         "{\"key\":{\"mapTo\":\"m\" "
         "\"translucent\":true,\"doubleSided\":true,\"Stages\":[{\"baseColorMap\":null,"
         "\"colorMap\":\"/vehicles/car/two/"
         "t.png\",\"opacityMap\":\"o.png\",\"diffuseColor\":[1,0,0.5,0.25]},{}]}}"},
        {"materials.cs",
         "// {\nsingleton Material(key)\n{\n mapTo = \"m\"; translucent = \"1\"; doubleSided = true;\n"
         " diffuseMap[0] = \"vehicles/car/two/t\"; diffuseMap[1] = \"o.png\"; opacityMap[0] = \"o.png\";\n"
         " diffuseColor[0] = \"1 0 0.5 0.25\";\n};\n"}};
    for (int kind = 0; kind < 2; kind++) {
        SHOW("a.truck", WITH_MESH("body"), "a.dae", PLAIN_SCENE, KINDS[kind][0], KINDS[kind][1], "o.png", PNG,
             "one/t.dds", DDS, "two/t.dds", DDS);
        CHECK_EQUAL(rigsim_report_count(shown.report), 0);
        rigsim_model_material m = material_of(0);
        rigsim_model_texture texture;
        CHECK_OK(rigsim_model_get(shown.model, RIGSIM_MODEL_TEXTURES, m.texture, &texture, sizeof texture));
        CHECK(!strcmp(texture.name, "two/t.dds") && texture.format == RIGSIM_IMAGE_DDS);
        CHECK(texture.size == strlen(DDS) && !memcmp(texture.bytes, DDS, texture.size));
        CHECK(!strcmp(texture_name(m.opacity_texture), "o.png"));
        CHECK(m.colour[0] == 1 && m.colour[1] == 0 && m.colour[3] == 0.25f);
        CHECK_NEAR(m.colour[2], 0.214, 0.005);
        CHECK(m.blending == RIGSIM_BLENDING_MIX && m.flags == RIGSIM_SHADING_TWO_SIDED);
    }
}

static void what_is_missing_is_named_where_it_is_asked_for(void) {
    SHOW("a.truck", CUBE
         "props\n0,1,2,0,0,0,0,0,0,gone.mesh\n0,1,2,0,0,0,0,0,0,gone.mesh\n0,1,2,0,0,0,0,0,0,seat.mesh\n");
    CHECK_EQUAL(rigsim_report_count(shown.report), 1);
    CHECK(said("missing-mesh").line == 25 && strstr(said("missing-mesh").message, "'gone.mesh'"));
    CHECK(count_named("missing") == 2 && count_named("seat"));
    scripted("\nmaterial m { technique { pass { texture_unit { texture gone.png\n} } } }");
    CHECK(said("missing-texture").line == 2 && !strcmp(said("missing-texture").file, "a.material"));
    SHOW("a.truck", WITH_PANEL("m", "managedmaterials\nm mesh_standard a.png\n"), "a.png",
         "<html>not found at all</html>");
    CHECK(!strcmp(said("bad-texture").file, "a.png") && material_of(0).texture == RIGSIM_NONE);
    SHOW("a.truck", WITH_MESH("a.mesh"), "a.mesh", "no mesh");
    CHECK(!strcmp(said("damaged-mesh").file, "a.mesh") && rigsim_report_count(shown.report) == 1);
}

static void no_name_leaves_the_folder(void) {
    static const char *const SCRIPTS[] = {
        "material m { technique { pass { texture_unit { texture ../a.png\n} } } }",
        "material m { technique { pass { texture_unit { texture /a.png\n} } } }",
        "material m { technique { pass { texture_unit { texture x\\..\\..\\a.png\n} } } }"};
    for (int i = 0; i < 3; i++) {
        SHOW("mod/a.truck", WITH_PANEL("m", ""), "mod/a.material", SCRIPTS[i], "a.png", PNG, "/a.png", PNG,
             "mod/../a.png", PNG);
        CHECK_EQUAL(shown.info.texture_count, 0);
        said("missing-texture");
    }
}

// NOLINTEND(bugprone-suspicious-missing-comma)

TEST_MAIN(CASE(transforms_units_and_the_up_axis_apply_in_order),
          CASE(a_mesh_keeps_its_place_in_the_scene_only_if_that_is_near_its_nodes),
          CASE(a_mirrored_mesh_still_faces_out), CASE(polygons_are_fanned_and_inputs_may_share_an_offset),
          CASE(entities_are_not_expanded), CASE(a_damaged_scene_is_a_located_warning_and_a_stand_in),
          CASE(xml_that_nests_without_end_is_refused), CASE(a_script_gives_its_first_textured_pass),
          CASE(scripts_inherit), CASE(a_scene_that_multiplies_its_own_work_is_refused),
          CASE(a_skin_comes_before_a_managed_material_and_that_before_a_script),
          CASE(both_kinds_of_scene_material_are_read), CASE(what_is_missing_is_named_where_it_is_asked_for),
          CASE(no_name_leaves_the_folder))
