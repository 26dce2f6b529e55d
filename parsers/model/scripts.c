// Takes from a script's material the one pass and the one texture that give its look.
#include "model/scripts.h"

#include "model/blocks.h"
#include "model/files.h"
#include "text/number.h"

#define FULL_ALPHA 255.0f

enum {
    MOST_TRIED = 16, // passes of a technique, and units of a pass
};

struct model_scripts {
    script_library library;
};

// What mods inherit from the game, and do not ship.
#define BASE(name, settings)                                                                                 \
    "material RoR/Managed_Mats/" name " { technique BaseTechnique { pass BaseRender {\n" settings            \
    "\ntexture_unit Diffuse_Map { texture_alias diffuse_tex } } } }\n"
#define FOLIAGE "cull_hardware none\nalpha_rejection greater_equal 192"
static const char BASES[] = BASE("Base", "") BASE("BaseNoShadows", "") BASE("BaseSpecular", "")
    BASE("Vegetation", FOLIAGE) BASE("Transparent", FOLIAGE);

model_scripts *rs_model_read_scripts(model_builder *b) {
    model_scripts *scripts = RS_TAKE(b->pool, model_scripts, 1);
    if (!scripts)
        return NULL;
    script_library *library = &scripts->library;
    *library = (script_library){.pool = b->pool, .log = &b->loader->log, .index = {.pool = b->pool}};
    uint32_t cursor = 0;
    rs_slice text;
    for (const char *path; (path = rs_model_next_file(b, ".material", &cursor));)
        if (rs_model_read(b, path, true, &text))
            rs_script_read(library, text, path);
    rs_script_read(library, rs_slice_of(BASES), "");
    return scripts;
}

void rs_model_close_scripts(model_scripts *scripts) {
    if (scripts)
        rs_array_release(&scripts->library.blocks, &scripts->library.pool->allocator);
}

static rs_slice value_of(const script_line *block, const char *property) {
    return rs_script_property(block, property)->words[1];
}

static float number_of(const script_line *line, uint32_t word, float fallback) {
    double value;
    return rs_parse_real(line->words[word], &value) ? rs_to_float(value) : fallback;
}

// What the material's last line of this kind, such as `set $name value`, gives for a name.
static rs_slice setting(const script_line *material, const char *kind, rs_slice name) {
    rs_slice value = {"", 0};
    for (const script_line *line = material->first; line; line = line->next)
        if (rs_slice_is(line->words[0], kind) && rs_slice_equal(line->words[1], name))
            value = line->words[2];
    return value;
}

// An animated texture lists its frames, or gives one name and their count.
static rs_slice frame_of(model_builder *b, const script_line *animation, uint32_t frame) {
    rs_slice name = animation->words[1];
    double count;
    if (animation->word_count != 4 || !rs_is_real(animation->words[2], &count))
        return animation->word_count > frame + 2 ? animation->words[frame + 1] : rs_slice_of("");
    uint32_t stem = rs_path_without_extension(name).length, room = name.length + sizeof "_0";
    char *text = stem < name.length && frame < count ? RS_TAKE(b->pool, char, room) : NULL;
    if (text)
        rs_format(text, room, "%.*s_%u%.*s", (int)stem, name.text, (unsigned)frame, (int)(name.length - stem),
                  name.text + stem);
    return rs_slice_of(text ? text : "");
}

// Empty for a unit that only reflects or shades.
static rs_slice texture_of(model_builder *b, const script_line *material, const script_line *unit) {
    rs_slice reflection = value_of(unit, "env_map"), alias = value_of(unit, "texture_alias");
    if (value_of(unit, "cubic_texture").length || (reflection.length && !rs_slice_is(reflection, "off")) ||
        rs_slice_is(value_of(unit, "content_type"), "shadow"))
        return rs_slice_of("");
    rs_slice name = setting(material, "set_texture_alias", alias.length ? alias : unit->words[1]);
    name = name.length ? name : value_of(unit, "texture");
    name = rs_slice_starts(name, "$") ? setting(material, "set", name) : name;
    return name.length ? name : frame_of(b, rs_script_property(unit, "anim_texture"), 0);
}

// The first that has a texture, or NULL.
static const script_line *unit_of(model_builder *b, const script_line *material, const script_line *pass) {
    const script_line *unit = rs_script_block(pass->first, "texture_unit");
    for (uint32_t i = 0; unit && i < MOST_TRIED; i++, unit = rs_script_block(unit->next, "texture_unit"))
        if (texture_of(b, material, unit).length)
            return unit;
    return NULL;
}

static const script_line *textured_pass(model_builder *b, const script_line *material,
                                        const script_line *from) {
    const script_line *pass = rs_script_block(from, "pass");
    for (uint32_t i = 0; pass && i < MOST_TRIED; i++, pass = rs_script_block(pass->next, "pass"))
        if (unit_of(b, material, pass))
            return pass;
    return NULL;
}

static uint32_t blending_of(const script_line *pass) {
    const rs_slice *words = rs_script_property(pass, "scene_blend")->words;
    if (rs_slice_is(words[1], "add") || (rs_slice_is(words[1], "one") && rs_slice_is(words[2], "one")))
        return RIGSIM_BLENDING_ADD;
    bool mixes = rs_slice_is(words[1], "alpha_blend") ||
                 (rs_slice_is(words[1], "src_alpha") && rs_slice_is(words[2], "one_minus_src_alpha"));
    return mixes ? RIGSIM_BLENDING_MIX : RIGSIM_BLENDING_OPAQUE;
}

// A pass that both tests alpha and writes depth is a cut-out, which needs no sorting.
static void read_pass(const script_line *pass, rigsim_model_material *material) {
    const script_line *diffuse = rs_script_property(pass, "diffuse");
    const script_line *test = rs_script_property(pass, "alpha_rejection");
    bool is_lit = !rs_slice_is(value_of(pass, "lighting"), "off");
    for (uint32_t i = 0; i < 3 && is_lit; i++)
        material->colour[i] = rs_model_linear(number_of(diffuse, i + 1, 1));
    material->colour[3] = is_lit ? rs_clamp(number_of(diffuse, 4, 1), 0, 1) : 1;
    rs_slice culling = value_of(pass, "cull_hardware");
    material->flags = (is_lit ? 0 : RIGSIM_SHADING_UNLIT) |
                      (culling.length && !rs_slice_is(culling, "clockwise") ? RIGSIM_SHADING_TWO_SIDED : 0);
    material->blending = blending_of(pass);
    bool is_veil = material->blending && rs_slice_is(value_of(pass, "depth_write"), "off");
    if (rs_slice_starts(test->words[1], "greater") && !is_veil && material->blending != RIGSIM_BLENDING_ADD) {
        float least = number_of(test, 2, 0) + (rs_slice_is(test->words[1], "greater") ? 0.5f : -0.5f);
        material->blending = RIGSIM_BLENDING_CUT_OUT;
        material->cutoff = rs_clamp(least / FULL_ALPHA, 0, 1);
    }
}

static void read_unit(model_builder *b, const script_line *material, const script_line *unit,
                      model_finish *finish) {
    finish->texture = texture_of(b, material, unit);
    finish->lit_texture = frame_of(b, rs_script_property(unit, "anim_texture"), 1);
    for (uint32_t i = 0; i < 2; i++) {
        float scale = number_of(rs_script_property(unit, "scale"), i + 1, 1);
        finish->texture_scale[i] = scale != 0 ? scale : 1;
    }
    rs_slice operation = value_of(unit, "colour_op");
    for (uint32_t i = 0;
         i < 3 && (rs_slice_is(operation, "replace") || rs_slice_is(operation, "alpha_blend")); i++)
        finish->material.colour[i] = 1;
    if (rs_slice_is(value_of(unit, "tex_address_mode"), "clamp"))
        finish->material.flags |= RIGSIM_SHADING_CLAMPED;
}

bool rs_model_script_finish(model_builder *b, model_scripts *scripts, rs_slice name, model_finish *finish) {
    const script_line *material = scripts ? rs_script_resolve(&scripts->library, "material", name) : NULL;
    if (!material)
        return false;
    *finish = rs_model_plain_finish(material->place);
    const script_line *technique = rs_script_block(material->first, "technique");
    const script_line *lines = technique ? technique->first : NULL, *pass = textured_pass(b, material, lines);
    read_pass(pass ? pass : rs_script_block(lines, "pass"), &finish->material);
    if (pass) {
        read_unit(b, material, unit_of(b, material, pass), finish);
        const script_line *second = textured_pass(b, material, pass->next);
        if (second && blending_of(second) == RIGSIM_BLENDING_ADD)
            finish->glow_texture = texture_of(b, material, unit_of(b, material, second));
    } else if (material->base.length) { // one that nobody defines
        finish->texture = setting(material, "set_texture_alias", rs_slice_of("diffuse_tex"));
        if (!finish->texture.length)
            finish->texture = setting(material, "set_texture_alias", rs_slice_of("diffuse"));
    }
    return true;
}
