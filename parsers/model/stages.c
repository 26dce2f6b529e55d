// Both kinds of file are read as JBeam's values, the older one once it has been rewritten in that syntax.
#include "model/stages.h"

#include "jbeam/front.h"
#include "model/files.h"
#include "text/number.h"
#include "text/scan.h"

#include <string.h>

#define FULL_ALPHA 255.0f

// The first of these keys that the stage has.
static const jbeam_value *any_of(const jbeam_value *stage, const char *keys) {
    const jbeam_value *value = NULL;
    for (rs_slice rest = rs_slice_of(keys), key; !value && rs_next_field(&rest, " ", &key);)
        value = rs_jbeam_find(stage, key);
    return value;
}

static rs_slice text_of(const jbeam_value *value) {
    return rs_jbeam_is(value, JBEAM_STRING) ? value->text : rs_slice_of("");
}

// The older files quote every value.
static float number_of(const jbeam_value *value, float fallback) {
    double number;
    if (rs_jbeam_is(value, JBEAM_NUMBER) || rs_jbeam_is(value, JBEAM_BOOLEAN))
        return rs_to_float(value->number);
    if (rs_is_real(text_of(value), &number))
        return rs_to_float(number);
    return rs_reads_as_true(text_of(value)) ? 1 : fallback;
}

static float share_of(const jbeam_value *stage, const char *key, float fallback) {
    return rs_clamp(number_of(any_of(stage, key), fallback), 0, 1);
}

static void read_colour(const jbeam_value *value, float colour[4]) {
    rs_slice words[4];
    uint32_t count = rs_split(text_of(value), " ", words, 4);
    for (uint32_t i = 0; i < 4; i++) {
        jbeam_value word = {.kind = JBEAM_STRING, .text = i < count ? words[i] : rs_slice_of("")};
        colour[i] =
            rs_clamp(number_of(rs_jbeam_is(value, JBEAM_ARRAY) ? rs_jbeam_item(value, i) : &word, 1), 0, 1);
        colour[i] = i < 3 ? rs_model_linear(colour[i]) : colour[i];
    }
}

static bool is_painted(const jbeam_value *stage) {
    return share_of(stage, "instanceDiffuse", 0) > 0 || text_of(any_of(stage, "colorPaletteMap")).length;
}

// Paint is often a layer over a first stage of bare metal, so a painted stage is the one that shows.
static model_finish finish_of(const jbeam_value *written, const float paint[3]) {
    const jbeam_value *stages = any_of(written, "Stages"),
                      *stage = stages ? rs_jbeam_item(stages, 0) : written;
    const jbeam_value *top = is_painted(rs_jbeam_item(stages, 1)) ? rs_jbeam_item(stages, 1) : stage;
    model_finish finish = rs_model_plain_finish(written->place);
    rigsim_model_material *material = &finish.material;
    finish.texture = text_of(any_of(top, "baseColorMap colorMap diffuseMap"));
    finish.uses_second_coordinates = share_of(top, "diffuseMapUseUV", 0) == 1;
    read_colour(any_of(top, "baseColorFactor diffuseColor"), material->colour);
    for (uint32_t i = 0; i < 3 && is_painted(top); i++)
        material->colour[i] *= paint[i];
    material->colour[3] *= share_of(stage, "opacityFactor", 1);
    material->roughness =
        any_of(top, "roughnessMap") ? USUAL_ROUGHNESS : share_of(top, "roughnessFactor", USUAL_ROUGHNESS);
    material->metalness = any_of(top, "metallicMap") ? 0 : share_of(top, "metallicFactor", 0);
    material->flags = share_of(written, "doubleSided", 0) > 0 ? RIGSIM_SHADING_TWO_SIDED : 0;
    if (share_of(written, "alphaTest", 0) > 0) {
        material->blending = RIGSIM_BLENDING_CUT_OUT;
        material->cutoff = rs_clamp((number_of(any_of(written, "alphaRef"), 0) + 0.5f) / FULL_ALPHA, 0, 1);
    }
    if (share_of(written, "translucent", 0) > 0 &&
        !rs_slice_is_any_case(text_of(any_of(written, "translucentBlendOp")), "None"))
        material->blending = RIGSIM_BLENDING_MIX;
    if (material->blending)
        finish.opacity_texture = text_of(any_of(stage, "opacityMap"));
    return finish;
}

// `kind Material(name) { key = "a"; key[0] = "b"; };` becomes `"n":{ key = "a" key = "b" }`, with every line
// where it was. Keys of later stages keep a mark of their index.
static rs_slice as_jbeam(model_builder *b, rs_slice script) {
    enum {
        KEY_BYTES = 16
    };
    rs_array out = {0};
    uint32_t depth = 0, blocks = 0;
    while (script.length && !rs_model_failed(b)) {
        char c = script.text[0], key[KEY_BYTES];
        uint32_t length = 1;
        if (c == '"')
            length = rs_slice_find(rs_slice_after(script, 1), '"') + 2;
        else if (rs_slice_starts(script, "//"))
            length = rs_slice_find(script, '\n');
        else if (rs_slice_starts(script, "/*"))
            length = rs_slice_find_word(script, "*/") + 2;
        else if (rs_slice_starts(script, "[0]"))
            length = 3;
        rs_slice written = rs_slice_head(script, length);
        if (c == '{' && !depth)
            written = (rs_slice){key, (uint32_t)rs_format(key, sizeof key, "\"%u\":{", (unsigned)blocks++)};
        else if (c == ';' || (c == '[' && length == 3) || (!depth && c != '\n' && !(c == '/' && length > 1)))
            written = rs_slice_of(" ");
        else if (c == '[' || c == ']')
            written = rs_slice_of("_");
        depth += (c == '{') - (c == '}' && depth);
        char *room = rs_model_grow(b, &out, 1, written.length);
        if (room)
            memcpy(room, written.text, written.length);
        script = rs_slice_after(script, length);
    }
    const char *text = rs_pool_string(b->pool, out.items, out.count);
    rs_array_release(&out, &b->pool->allocator);
    return rs_slice_of(text ? text : "");
}

static const jbeam_value *read_values(model_builder *b, const char *path, rs_slice text) {
    rigsim_desc unused = {.failure = RIGSIM_OK};
    jbeam *j = rs_jbeam_begin(b->loader, path, &unused);
    if (!j)
        return NULL;
    rs_held held;
    rs_hold_diagnostics(b->loader, &held);
    const jbeam_value *root = rs_jbeam_read_syntax(j, path, text);
    rs_pass_on_as_skipped(b->loader, &held);
    if (rs_jbeam_end(j) == RIGSIM_ERROR_MEMORY)
        b->status = RIGSIM_ERROR_MEMORY;
    return root;
}

static void read_file(model_builder *b, const char *path, const float paint[3], model_stages *stages) {
    rs_slice text;
    if (!rs_model_read(b, path, true, &text))
        return;
    const jbeam_value *root = read_values(b, path, rs_path_ends(path, ".cs") ? as_jbeam(b, text) : text);
    for (uint32_t i = 0; root && i < root->count; i++) {
        rs_slice name = text_of(any_of(&root->items[i], "mapTo"));
        model_finish *finish = name.length ? MODEL_GROW(b, &stages->finishes, model_finish) : NULL;
        if (!finish)
            continue;
        *finish = finish_of(&root->items[i], paint);
        rs_names_add(&stages->names, name, stages->finishes.count - 1);
    }
}

void rs_model_read_stages(model_builder *b, const float paint[3], model_stages *stages) {
    static const char *const ENDINGS[] = {"materials.json", "materials.cs"};
    for (uint32_t i = 0; i < RS_COUNT_OF(ENDINGS); i++) {
        uint32_t cursor = 0;
        for (const char *path; (path = rs_model_next_file(b, ENDINGS[i], &cursor));)
            read_file(b, path, paint, stages);
    }
}
