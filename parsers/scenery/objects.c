// The type that a name stands for, and the meaning of that type's numbers.
#include "scenery/scenery.h"

typedef enum family {
    OTHER,
    BRACKETED,
    IMAGE,
    MESH,
    BEACON,
    AUDIO
} family;

typedef struct pattern {
    family family;
    const char *prefix;
    uint32_t type;
    const char *type_name;
    // A letter for each of the last five numbers, as in `field_of`; '-' for one that is unused.
    const char *layout;
} pattern;

#define TYPE(name) RIGSIM_OBJECT_##name
// The first that fits is taken, so a prefix stands before any shorter one that it begins with.
static const pattern PATTERNS[] = {
    {BRACKETED, "[Smoke]", TYPE(SMOKE), "smoke", "^srgb"},
    {BRACKETED, "[Fire]", TYPE(FIRE), "fire", "^srgb"},
    {BRACKETED, "[Light]", TYPE(LIGHT), "light", "^drgb"},
    {BRACKETED, "[Path]", TYPE(PATH), "path", "^awls"},
    {BRACKETED, "[PathRed]", TYPE(PATH_RED), "path_red", "^awls"},
    {BRACKETED, "[PathGreen]", TYPE(PATH_GREEN), "path_green", "^awls"},
    {BRACKETED, "[PathBlue]", TYPE(PATH_BLUE), "path_blue", "^awls"},
    {BRACKETED, "[PathWhite]", TYPE(PATH_WHITE), "path_white", "^awls"},
    {BRACKETED, "[PathStrobe]", TYPE(PATH_STROBE), "path_strobe", "^awls"},
    {BRACKETED, "[PathVASI]", TYPE(PATH_VASI), "path_vasi", "^awls"},
    {BRACKETED, "[LightArray]", TYPE(LIGHT_ARRAY), "light_array", "snrgb"},
    {BRACKETED, "[Blink]", TYPE(BLINK), "blink", "^srgb"},
    {BRACKETED, "[Beam]", TYPE(BEAM), "beam", "^axzy"},
    {BRACKETED, "[Decal]", TYPE(LAMP), "lamp", "^srgb"},
    {BRACKETED, "[DecalRed]", TYPE(LAMP_RED), "lamp_red", "^srgb"},
    {BRACKETED, "[DecalGreen]", TYPE(LAMP_GREEN), "lamp_green", "^srgb"},
    {BRACKETED, "[DecalBlue]", TYPE(LAMP_BLUE), "lamp_blue", "^srgb"},
    {BRACKETED, "[DecalWhite]", TYPE(LAMP_WHITE), "lamp_white", "^srgb"},
    {BRACKETED, "[Thermal]", TYPE(THERMAL), "thermal", "--iov"},
    {BEACON, "", TYPE(BUOY), "buoy", "^axzy"},
    {AUDIO, "", TYPE(SOUND), "sound", "^ad--"},
    {IMAGE, "array_line", TYPE(LINE_ARRAY), "line_array", "^awls"},
    {IMAGE, "line_array", TYPE(LINE_ARRAY), "line_array", "^awls"},
    {IMAGE, "array", TYPE(ARRAY), "array", "^nwhs"},
    {IMAGE, "fixed_array", TYPE(FIXED_ARRAY), "fixed_array", "^nwhs"},
    {IMAGE, "water_array", TYPE(WATER_ARRAY), "water_array", "^nwhs"},
    {IMAGE, "decal", TYPE(DECAL), "decal", "^-wl-"},
    {IMAGE, "fixed_decal", TYPE(FIXED_DECAL), "fixed_decal", "^-wl-"},
    {IMAGE, "patch", TYPE(PATCH), "patch", "^axzy"},
    {IMAGE, "runway", TYPE(RUNWAY), "runway", "^axzy"},
    {IMAGE, "dark_runway", TYPE(DARK_RUNWAY), "dark_runway", "^axzy"},
    {IMAGE, "road", TYPE(ROAD), "road", "^awlt"},
    {IMAGE, "dark_road", TYPE(DARK_ROAD), "dark_road", "^awlt"},
    {IMAGE, "track", TYPE(TRACK), "track", "^awlt"},
    {MESH, "group", TYPE(GROUP), "group", "^axzy"},
    {MESH, "fixed_group", TYPE(FIXED_GROUP), "fixed_group", "^axzy"},
    {MESH, "anim", TYPE(ANIMATION), "animation", "^axfd"},
    {MESH, "wav", TYPE(SOUND), "sound", "^ad--"},
    {MESH, "float", TYPE(FLOAT), "float", "^axzy"},
    {MESH, "surface", TYPE(SURFACE), "surface", "^axzy"},
    {MESH, "windsock", TYPE(WINDSOCK), "windsock", "^axzy"},
    {MESH, "windvane", TYPE(WINDVANE), "windvane", "^axzy"},
    {MESH, "spin", TYPE(SPINNER), "spinner", "^axzy"},
    {MESH, "", TYPE(MESH), "mesh", "^axzy"},
};
static const pattern UNKNOWN = {OTHER, "", TYPE(UNKNOWN), "unknown", "^----"};

static family family_of(rs_slice name) {
    static const struct {
        const char *ending;
        family family;
    } ENDINGS[] = {{"]", BRACKETED}, {".bmp", IMAGE}, {".dds", IMAGE},  {".jpg", IMAGE},
                   {".x", MESH},     {".xx", MESH},   {".def", BEACON}, {".wav", AUDIO}};
    for (uint32_t i = 0; i < RS_COUNT_OF(ENDINGS); i++)
        if (rs_slice_ends_any_case(name, ENDINGS[i].ending))
            return ENDINGS[i].family;
    return OTHER;
}

static const pattern *pattern_of(rs_slice name) {
    family wanted = family_of(name);
    for (uint32_t i = 0; i < RS_COUNT_OF(PATTERNS); i++)
        if (PATTERNS[i].family == wanted && rs_slice_starts_any_case(name, PATTERNS[i].prefix))
            return &PATTERNS[i];
    return &UNKNOWN;
}

static double *field_of(rigsim_scenery_object *o, char letter) {
    static const char LETTERS[] = "^axyzswlhdtnrgbfiov";
    double *const fields[] = {&o->position[1],  &o->angle,        &o->scale[0],  &o->scale[1],
                              &o->scale[2],     &o->size,         &o->width,     &o->length,
                              &o->height,       &o->range,        &o->turn,      &o->count,
                              &o->colour[0],    &o->colour[1],    &o->colour[2], &o->frame_rate,
                              &o->inner_radius, &o->outer_radius, &o->speed,     NULL};
    return fields[rs_slice_find(rs_slice_of(LETTERS), letter)];
}

// A group's scale along its own x, y (up) or z. Lengths that lie flat take the first.
static double factor_of(char letter, const double scale[3]) {
    if (rs_slice_has(rs_slice_of("^yh"), letter))
        return scale[1];
    if (letter == 'z')
        return scale[2];
    return rs_slice_has(rs_slice_of("xswldio"), letter) ? scale[0] : 1;
}

static bool is_lit(rs_slice name, const pattern *found) {
    if (found->family != MESH)
        return found->type == TYPE(RUNWAY) || found->type == TYPE(ROAD);
    return rs_slice_starts_any_case(name, "night") || rs_slice_ends_any_case(name, "_n.x") ||
           rs_slice_ends_any_case(name, "_n.xx");
}

void rs_describe_object(rs_slice name, const double numbers[RS_OBJECT_NUMBERS], const double scale[3],
                        rigsim_scenery_object *object) {
    const pattern *found = pattern_of(name);
    object->type = found->type;
    object->type_name = found->type_name;
    object->flags = is_lit(name, found) ? RIGSIM_OBJECT_LIT : 0;
    object->scale[0] = object->scale[1] = object->scale[2] = 1;
    for (uint32_t i = 0; found->layout[i]; i++) {
        double *field = field_of(object, found->layout[i]);
        if (field)
            *field = numbers[2 + i] * factor_of(found->layout[i], scale);
    }
    if (found->type == TYPE(ANIMATION))
        object->scale[1] = object->scale[2] = object->scale[0];
    if (found->type == TYPE(PATCH) || found->type == TYPE(RUNWAY) || found->type == TYPE(DARK_RUNWAY)) {
        object->length = object->scale[0];
        object->width = object->scale[2];
    }
}
