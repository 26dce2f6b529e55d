// Machinery with random and absurd numbers, which the schema allows, must step and stay finite.
#include "yard.h"

#include "base/maths.h"
#include "desc/schema.h"

#include <string.h>

enum {
    NODES = 8,
    BEAMS = 32,
    ROWS = 3,
    ACTORS = 3,
    LIST = 4,
    RIGS = 60,
    TICKS = 30
};

static uint64_t seed;

static uint32_t below(uint32_t limit) {
    return rs_random(&seed) % limit;
}

static float any_number(uint32_t kind) {
    static const float sizes[] = {0, 1e-30f, 0.01f, 0.3f, 1, 1, 2, 50, 1e7f, 1e30f};
    uint32_t first = kind == RS_FIELD_POSITIVE;
    float size = sizes[first + below(RS_COUNT_OF(sizes) - first)];
    return kind == RS_FIELD_REAL && !below(4) ? -size : size;
}

static uint32_t any_word(void) {
    static const uint32_t words[] = {0x7fffffff, 0x80000000,         85,
                                     255,        RIGSIM_SIGNAL_BANK, RIGSIM_SIGNAL_SPEED};
    return below(4) ? below(11) - 3 : words[below(RS_COUNT_OF(words))];
}

static void fill_list(rigsim_desc *desc, const rs_field *field, rigsim_list *list) {
    uint32_t indices[LIST], count = below(LIST + 1);
    float numbers[LIST];
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = any_number(RS_FIELD_REAL);
        indices[i] = below(rigsim_desc_count(desc, field->limit));
    }
    CHECK_OK(field->kind == RS_FIELD_NUMBER_LIST ? rigsim_desc_add_numbers(desc, numbers, count, list)
                                                 : rigsim_desc_add_indices(desc, indices, count, list));
}

static void fill_value(rigsim_desc *desc, const rs_field *field, uint32_t *value) {
    if (field->kind <= RS_FIELD_POSITIVE) {
        float number = any_number(field->kind);
        memcpy(value, &number, sizeof number);
    } else if (field->kind == RS_FIELD_WORD) {
        *value = any_word();
    } else if (field->kind == RS_FIELD_CHOICE) {
        *value = below(field->limit);
    } else if (field->kind != RS_FIELD_TEXT) {
        *value = below(rigsim_desc_count(desc, field->limit));
    }
}

// Half of the fields keep their defaults, so that enough of it works to reach every path.
static void add_any_row(rigsim_desc *desc, uint32_t table) {
    const rs_table *schema = rs_table_of(table);
    uint32_t row[32];
    CHECK(schema->row_size <= sizeof row);
    CHECK_OK(rigsim_row_init(table, row, schema->row_size));
    for (const rs_field *field = schema->fields; field < schema->fields + schema->field_count; field++) {
        uint32_t *value = &row[field->offset / sizeof *row];
        if (field->kind >= RS_FIELD_ROW_LIST) {
            rigsim_list list;
            fill_list(desc, field, &list);
            memcpy(value, &list, sizeof list);
        } else if (field->kind == RS_FIELD_ROW || below(2)) {
            for (uint32_t i = 0; i < field->size / sizeof *row; i++)
                fill_value(desc, field, &value[i]);
        }
    }
    add_row(desc, table, row, schema->row_size);
}

static rigsim_desc *any_machine(void) {
    rigsim_desc *desc = new_desc();
    add_block(desc, 1, 1, 1, 400);
    while (rigsim_desc_count(desc, RIGSIM_TABLE_BEAMS) < BEAMS + BEAMS / 2) {
        NEW_ROW(rigsim_beam, beam, RIGSIM_TABLE_BEAMS);
        beam.a = below(NODES), beam.b = below(NODES);
        beam.flags = RIGSIM_BEAM_IDLE;
        beam.short_bound = any_number(RS_FIELD_REAL), beam.long_bound = any_number(RS_FIELD_REAL);
        ADD_ROW(desc, RIGSIM_TABLE_BEAMS, beam);
    }
    for (uint32_t table = RIGSIM_TABLE_MACHINE; table <= RIGSIM_TABLE_SLIDE_NODES; table++) {
        bool referred_to = table == RIGSIM_TABLE_INERTIAS || table == RIGSIM_TABLE_ANIMATOR_TERMS ||
                           table == RIGSIM_TABLE_RAILS;
        uint32_t rows = table == RIGSIM_TABLE_MACHINE ? 1 : ROWS;
        for (uint32_t left = referred_to || !below(3) ? rows : 0; left; left--)
            add_any_row(desc, table);
    }
    return desc;
}

static void work_keys(rigsim_world *world, rigsim_actor actor) {
    rigsim_key_info key;
    for (uint32_t n = 0; rigsim_key_at(n, &key, sizeof key) == RIGSIM_OK; n++) {
        uint32_t index = key.flags & RIGSIM_KEY_INDEXED ? below(8) : 0;
        double value = 0;
        bool wanted = key.key == RIGSIM_CONTROL_STEER ||
                      (key.key >= RIGSIM_CONTROL_COMMAND && key.key < RIGSIM_CONTROL_FLAPS);
        if (wanted && !below(3))
            rigsim_actor_set(world, actor, key.key, index, below(3));
        rigsim_actor_get(world, actor, key.key, index, &value);
        CHECK_THAT(isfinite(value), "%s is not finite", key.name);
    }
}

static void random_machines_stay_finite(void) {
    uint32_t locks = 0;
    for (uint32_t round = 0; round < RIGS; round++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_actor actors[ACTORS];
        for (uint32_t i = 0; i < ACTORS; i++)
            actors[i] = place(world, any_machine(), 0.05 * i, 0, 0);
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            rigsim_actor actor = actors[below(ACTORS)];
            work_keys(world, actor);
            CHECK_OK(rigsim_world_step(world, below(2 * RIGSIM_STEPS_PER_TICK)));
            rigsim_beam_state beam = beam_of(world, actor, below(BEAMS));
            CHECK(isfinite(beam.stress) && isfinite(beam.rest_length) &&
                  isfinite(state_of(world, actor).position[1]));
            locks += count_events(world, RIGSIM_EVENT_LOCK, NULL);
            if (!below(8))
                CHECK_OK(rigsim_actor_reset(world, actor, NULL));
        }
        rigsim_world_destroy(world);
    }
    CHECK(locks > RIGS / 2);
}

TEST_MAIN(CASE(random_machines_stay_finite))
