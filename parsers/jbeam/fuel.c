// The weight of the fuel in a vehicle's tanks.
#include "jbeam/build.h"

static const float PETROL_DENSITY = 0.75f, DIESEL_DENSITY = 0.84f, KEROSENE_DENSITY = 0.8f; // kg/l

static float fuel_mass(jbeam *j, const jbeam_value *tank) {
    rs_slice type = rs_jbeam_text(j, tank, "energyType");
    float density = rs_slice_is(type, "diesel")     ? DIESEL_DENSITY
                    : rs_slice_is(type, "kerosene") ? KEROSENE_DENSITY
                                                    : PETROL_DENSITY;
    float capacity =
        rs_jbeam_amount(j, tank, "fuelCapacity", rs_jbeam_amount(j, tank, "startingFuelCapacity", 0));
    float litres = rs_min(rs_jbeam_amount(j, tank, "startingFuelCapacity", capacity), capacity);
    return rs_to_float((double)litres * rs_jbeam_amount(j, tank, "fuelLiquidDensity", density));
}

// The nodes that the first key such as "[engineGroup]:" selects.
static rigsim_list selected_by(jbeam *j, const jbeam_value *object) {
    for (uint32_t i = 0; rs_jbeam_is(object, JBEAM_OBJECT) && i < object->count; i++) {
        rs_slice key = object->items[i].key;
        if (!rs_slice_starts(key, "[") || !rs_slice_ends_any_case(key, "]:"))
            continue;
        const char *property = rs_pool_string(j->pool, key.text + 1, key.length - (sizeof "[]:" - 1));
        if (property)
            return rs_jbeam_select(j, property, &object->items[i]);
    }
    return (rigsim_list){0};
}

void rs_jbeam_add_fuel(jbeam *j) {
    jbeam_table stores = rs_jbeam_table(j, "energyStorage");
    for (uint32_t i = 0; i < stores.count; i++) {
        const jbeam_value *row = &stores.rows[i];
        if (!rs_slice_is(rs_jbeam_text(j, row, "type"), "fuelTank"))
            continue;
        const jbeam_value *tank =
            rs_jbeam_overlay(j, row, rs_jbeam_dictionary(j, rs_jbeam_text(j, row, "name")));
        float mass = fuel_mass(j, tank);
        rigsim_list nodes = selected_by(j, rs_jbeam_get(tank, "fuel"));
        for (uint32_t n = 0; n < nodes.count && !rs_jbeam_failed(j); n++) {
            rigsim_node *node = rs_jbeam_node_row(j, rs_desc_indices(j->desc, nodes)[n]);
            float share = mass / (float)nodes.count;
            node->mass = rs_to_float(node->mass + share);
            node->payload = rs_to_float(node->payload + share);
        }
    }
}
