// Brings numbers into the ranges of the schema. Each number of a file is in range, but their products and
// quotients need not be, and one wild line should not cost the whole vehicle.
#include "text/number.h"
#include "truck/truck.h"

static const float TOKEN_SIZE = 1e-3f; // for what must be above 0, in its own unit

static float least_of(const rs_field *field) {
    if (field->kind == RS_FIELD_REAL)
        return -RIGSIM_UNLIMITED;
    return field->kind == RS_FIELD_POSITIVE ? FLT_MIN : 0;
}

static void limit_field(truck *t, uint32_t table, const rs_field *field) {
    const rs_table *schema = rs_table_of(table);
    float least = least_of(field);
    uint32_t rows = rs_truck_count(t, table), width = field->size / sizeof(float);
    char *row = rs_desc_rows(t->desc, table);
    bool has_warned = false;
    for (uint32_t i = 0; i < rows; i++, row += schema->row_size) {
        float *values = (float *)(void *)(row + field->offset);
        for (uint32_t k = 0; k < width; k++) {
            if (values[k] >= least && values[k] <= RIGSIM_UNLIMITED)
                continue;
            values[k] = rs_to_float(values[k]);
            if (values[k] < least)
                values[k] = least > 0 ? TOKEN_SIZE : 0;
            if (!has_warned)
                rs_log_warning(&t->loader->log, (rs_place){t->path, ((rigsim_source *)(void *)row)->line, 1},
                               "value-out-of-range", "the %s of this %s is out of range, and is set to %g",
                               field->name, schema->name, values[k]);
            has_warned = true;
        }
    }
}

void rs_truck_limit_values(truck *t) {
    for (uint32_t table = 0; table < RS_TABLE_COUNT; table++) {
        const rs_table *schema = rs_truck_count(t, table) ? rs_table_of(table) : NULL;
        for (uint32_t i = 0; schema && i < schema->field_count; i++)
            if (schema->fields[i].kind <= RS_FIELD_POSITIVE)
                limit_field(t, table, &schema->fields[i]);
    }
}
