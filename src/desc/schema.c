#include "desc/schema.h"

const rs_table *rs_table_of(uint32_t table) {
    static const rs_schema *const schemas[RS_TOPIC_COUNT] = {
        [RS_TOPIC_BODY] = &rs_body_schema,           [RS_TOPIC_POWERTRAIN] = &rs_powertrain_schema,
        [RS_TOPIC_MACHINERY] = &rs_machinery_schema, [RS_TOPIC_AERO] = &rs_aero_schema,
        [RS_TOPIC_WATER] = &rs_water_schema,         [RS_TOPIC_VISUALS] = &rs_visuals_schema,
        [RS_TOPIC_STRUCTURE] = &rs_structure_schema, [RS_TOPIC_HOVER] = &rs_hover_schema,
    };
    const rs_schema *schema = table < RS_TABLE_COUNT ? schemas[table / RS_TABLES_PER_TOPIC] : NULL;
    uint32_t within = table % RS_TABLES_PER_TOPIC;
    return schema && within < schema->count ? &schema->tables[within] : NULL;
}
