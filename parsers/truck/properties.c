// Facts and settings that reach the host as keys and values.
#include "truck/fields.h"

#include <rigsim/visuals.h>

typedef enum reading {
    FIELDS,        // a property for each field, by its place
    SPACED_FIELDS, // the same, with underscores for spaces, except in an e-mail address
    WHOLE_LINE,
    PAIR,    // the first field ends the key, and the second is the value
    PRESENCE // "1"
} reading;

typedef struct property_rule {
    truck_keyword keyword;
    reading reading;
    bool last_wins;
    const char *keys[4]; // NULL passes a field over
} property_rule;

static const property_rule RULES[] = {
    {KEY_GUID, FIELDS, true, {"guid"}},
    {KEY_FILEFORMATVERSION, FIELDS, true, {"format_version"}},
    {KEY_FILEINFO, FIELDS, true, {"file_id", "category", "file_version"}},
    {KEY_AUTHOR, SPACED_FIELDS, false, {"author_role", "author_id", "author", "author_email"}},
    {KEY_DESCRIPTION, WHOLE_LINE, false, {"description"}},
    {KEY_HELP, WHOLE_LINE, true, {"help_material"}},
    {KEY_GLOBALS, FIELDS, true, {NULL, NULL, "body_material"}},
    {KEY_DEFAULT_SKIN, SPACED_FIELDS, true, {"default_skin"}},
    {KEY_SET_SKELETON_SETTINGS, FIELDS, true, {"skeleton_range", "skeleton_beam_width"}},
    {KEY_SCRIPTS, FIELDS, false, {"script"}},
    {KEY_ASSETPACKS, FIELDS, false, {"asset_pack"}},
    {KEY_GUISETTINGS, PAIR, false, {"gui."}},
    {KEY_CUSTOMDASHBOARDINPUTS, PAIR, false, {"gauge."}},
    {KEY_HIDEINCHOOSER, PRESENCE, true, {"hidden"}},
    {KEY_RESCUER, PRESENCE, true, {"rescuer"}},
    {KEY_DISABLEDEFAULTSOUNDS, PRESENCE, true, {"no_default_sounds"}},
};

static void add_property(truck_fields *in, const char *key, rigsim_text value) {
    rigsim_property *property = rs_truck_add_row(in, RIGSIM_TABLE_PROPERTIES);
    property->key = rs_truck_text(in->truck, rs_slice_of(key));
    property->value = value;
}

static void read_properties(truck_fields *in) {
    const property_rule *rule = in->context;
    char key[2 * RS_QUOTE_LENGTH];
    switch (rule->reading) {
    case WHOLE_LINE:
        add_property(in, rule->keys[0], rs_truck_text(in->truck, rs_slice_trim(in->data)));
        break;
    case PAIR:
        rs_format(key, sizeof key, "%s%.*s", rule->keys[0], RS_QUOTE(rs_truck_field(in, SETTING_NAME)));
        add_property(in, key, rs_truck_field_text(in, SETTING_VALUE));
        break;
    case PRESENCE:
        add_property(in, rule->keys[0], rs_truck_text(in->truck, rs_slice_of("1")));
        break;
    default:
        for (uint32_t i = 0; i < RS_COUNT_OF(rule->keys) && !rs_truck_in_comment(in, rs_truck_field(in, i));
             i++) {
            bool is_spaced = rule->reading == SPACED_FIELDS && !rs_slice_has(in->items[i], '@');
            if (rule->keys[i])
                add_property(in, rule->keys[i],
                             is_spaced ? rs_truck_spaced_text(in->truck, in->items[i])
                                       : rs_truck_field_text(in, i));
        }
    }
}

void rs_truck_build_properties(truck *t) {
    for (uint32_t i = 0; i < RS_COUNT_OF(RULES); i++) {
        property_rule rule = RULES[i];
        if (rule.last_wins)
            rs_truck_last(t, rule.keyword, read_properties, &rule);
        else
            rs_truck_each(t, rule.keyword, read_properties, &rule);
    }
}
