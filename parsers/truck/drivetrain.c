// Differentials and the transfer case.
#include "text/scan.h"
#include "truck/references.h"

#include <rigsim/powertrain.h>
#include <string.h>

// With an axles block the wheels get twice the engine's torque, and such vehicles are tuned to it.
static const float AXLES_DRIVE_FACTOR = 2;

typedef struct axle {
    const truck_line *line;
    uint32_t wheels[2];
    rigsim_list couplings;
} axle;

typedef struct drivetrain {
    rs_names wheels;      // by the bytes of their two axle nodes
    rs_array axles;       // of axle
    uint32_t transfer[2]; // the axles that the transfer case joins, or RIGSIM_NONE
} drivetrain;

static rigsim_wheel *wheels_of(const truck *t) {
    return rs_desc_rows(t->desc, RIGSIM_TABLE_WHEELS);
}

static const axle *axle_at(const drivetrain *d, uint32_t index) {
    return (const axle *)d->axles.items + index;
}

static rs_slice key_of(uint32_t pair[2]) {
    uint32_t a = pair[0], b = pair[1];
    pair[0] = a < b ? a : b;
    pair[1] = a < b ? b : a;
    return (rs_slice){(const char *)pair, 2 * sizeof *pair};
}

static void index_wheels(truck *t, drivetrain *d) {
    for (uint32_t i = 0; i < rs_truck_count(t, RIGSIM_TABLE_WHEELS); i++) {
        uint32_t *pair = RS_TAKE(&t->loader->pool, uint32_t, 2);
        if (!pair)
            return;
        pair[0] = wheels_of(t)[i].axle_a;
        pair[1] = wheels_of(t)[i].axle_b;
        rs_names_add(&d->wheels, key_of(pair), i);
    }
}

// Takes "OPENING...)" and any blanks after it off the front of the text.
static bool take_bracket(truck_fields *in, rs_slice *text, const char *opening, rs_slice *inside) {
    uint32_t close = rs_slice_find(*text, ')');
    if (close == text->length || !rs_truck_is(in, rs_slice_head(*text, (uint32_t)strlen(opening)), opening))
        return false;
    *inside = rs_slice_after(rs_slice_head(*text, close), (uint32_t)strlen(opening));
    *text = rs_slice_trim(rs_slice_after(*text, close + 1));
    return true;
}

static bool append_couplings(truck *t, rs_slice letters, rigsim_list *couplings) {
    const rs_slice known = rs_slice_of("sovl"); // in the order of RIGSIM_COUPLING_*
    for (uint32_t i = 0; i < letters.length; i++) {
        if (!rs_slice_has(known, rs_lower(letters.text[i])))
            return false;
        rs_truck_append(t, couplings, rs_slice_find(known, rs_lower(letters.text[i])));
    }
    return true;
}

static rigsim_list couplings_of(truck *t, const char *letters) {
    rigsim_list couplings = {0, 0};
    append_couplings(t, rs_slice_of(letters), &couplings);
    return couplings;
}

static bool find_wheel(truck_fields *in, rs_slice inside, uint32_t *wheel) {
    const drivetrain *d = in->context;
    rs_slice names[3];
    uint32_t pair[2];
    if (rs_split(inside, " \t", names, 3) != 2 || rs_slice_trim(inside).length != inside.length ||
        !rs_truck_node_of(in, names[0], &pair[0]) || !rs_truck_node_of(in, names[1], &pair[1]))
        return false;
    *wheel = rs_names_find(&d->wheels, key_of(pair));
    if (*wheel == RIGSIM_NONE && d->wheels.count) {
        rs_truck_warn(in, inside, "unknown-wheel",
                      "no wheel has these axle nodes, so the first wheel is used");
        *wheel = 0;
    }
    return true;
}

// A field is a wheel, a differential, or one and then the other.
static bool read_property(truck_fields *in, rs_slice field, axle *read) {
    rs_slice rest = field, inside;
    bool is_sound = true;
    if (take_bracket(in, &rest, "w1(", &inside))
        is_sound = find_wheel(in, inside, &read->wheels[0]);
    else if (take_bracket(in, &rest, "w2(", &inside))
        is_sound = find_wheel(in, inside, &read->wheels[1]);
    if (is_sound && take_bracket(in, &rest, "d(", &inside))
        is_sound = append_couplings(in->truck, inside, &read->couplings);
    if (is_sound && (!rest.length || rs_slice_starts(rest, ";") || rs_slice_starts(rest, "//")))
        return true;
    rs_truck_warn(in, field, "bad-syntax",
                  "'%.*s' is not like w1(1 2), w2(3 4) or d(olsv), so the line is skipped", RS_QUOTE(field));
    return false;
}

static void add_axle(truck *t, drivetrain *d, axle made) {
    axle *added = rs_truck_push(t, &d->axles, sizeof *added, 1);
    if (added)
        *added = made;
}

static void read_axle(truck_fields *in) {
    axle read = {in->line, {RIGSIM_NONE, RIGSIM_NONE}, {0, 0}};
    for (uint32_t i = 0; i < in->count; i++)
        if (!read_property(in, in->items[i], &read))
            return;
    if (read.wheels[0] == RIGSIM_NONE || read.wheels[1] == RIGSIM_NONE) {
        rs_truck_warn(in, in->data, "too-few-fields",
                      "an axle needs two wheels, w1 and w2, so the line is skipped");
        return;
    }
    read.couplings = read.couplings.count ? read.couplings : couplings_of(in->truck, "ol");
    add_axle(in->truck, in->context, read);
}

static void pair_driven_wheels(truck *t, drivetrain *d) {
    uint32_t waiting = RIGSIM_NONE;
    for (uint32_t i = 0; i < rs_truck_count(t, RIGSIM_TABLE_WHEELS); i++) {
        const rigsim_wheel *wheel = &wheels_of(t)[i];
        if (!(wheel->flags & RIGSIM_WHEEL_DRIVEN))
            continue;
        if (waiting != RIGSIM_NONE)
            add_axle(t, d,
                     (axle){t->nodes[rs_desc_indices(t->desc, wheel->ring)[0]].line,
                            {waiting, i},
                            couplings_of(t, "v")});
        waiting = waiting == RIGSIM_NONE ? i : RIGSIM_NONE;
    }
}

static void read_transfer_case(truck_fields *in) {
    truck *t = in->truck;
    drivetrain *d = in->context;
    int32_t first = rs_truck_integer(in, TRANSFER_FIRST);
    int32_t second = rs_truck_integer(in, TRANSFER_SECOND);
    int32_t axles = (int32_t)d->axles.count;
    if (first < 1 || first > axles || second > axles || first == second) {
        rs_truck_warn(
            in, in->data, "bad-value",
            "a transfer case needs different axles from the %d of the axles block, so it is skipped",
            (int)axles);
        return;
    }
    d->transfer[0] = (uint32_t)first - 1;
    d->transfer[1] = second > 0 ? (uint32_t)second - 1 : RIGSIM_NONE;
    for (uint32_t i = 0; i < rs_truck_count(t, RIGSIM_TABLE_WHEELS); i++)
        wheels_of(t)[i].flags &= ~(uint32_t)(RIGSIM_WHEEL_DRIVEN | RIGSIM_WHEEL_REVERSED);
    for (uint32_t side = 0; side < 2; side++)
        wheels_of(t)[axle_at(d, d->transfer[0])->wheels[side]].flags |= RIGSIM_WHEEL_DRIVEN;

    rigsim_transfer_case *row = rs_truck_add_row(in, RIGSIM_TABLE_TRANSFER_CASES);
    if (second > 0)
        row->wheels = rs_desc_add_indices(t->desc, axle_at(d, d->transfer[1])->wheels, 2);
    row->flags =
        rs_truck_integer_or(in, TRANSFER_HAS_TWO_WHEEL, 1) || second <= 0 ? 0 : RIGSIM_TRANSFER_FULL_TIME;
    row->flags |= rs_truck_integer(in, TRANSFER_TWO_WHEEL_LOW) ? RIGSIM_TRANSFER_TWO_WHEEL_LOW : 0;
    float ratio = 1;
    for (uint32_t i = TRANSFER_RATIOS; i < in->count; i++) {
        float written = rs_truck_real_or(in, i, -1);
        ratio = written < 1 ? ratio : written;
        rs_truck_append_number(t, &row->ratios, ratio);
    }
}

static bool is_transfer_pair(const drivetrain *d, uint32_t a, uint32_t b) {
    return (a == d->transfer[0] && b == d->transfer[1]) || (a == d->transfer[1] && b == d->transfer[0]);
}

static rigsim_differential *join_axles(truck *t, const truck_line *line, const axle *a, const axle *b,
                                       rigsim_list couplings) {
    rigsim_differential *row = rs_truck_add(t, RIGSIM_TABLE_DIFFERENTIALS, line);
    row->flags = RIGSIM_DIFFERENTIAL_INTER_AXLE;
    row->side_a = rs_desc_add_indices(t->desc, a->wheels, 2);
    row->side_b = rs_desc_add_indices(t->desc, b->wheels, 2);
    row->couplings = couplings;
    return row;
}

static void read_inter_axle(truck_fields *in) {
    const drivetrain *d = in->context;
    uint32_t a = (uint32_t)rs_truck_integer(in, INTERAXLE_FIRST) - 1,
             b = (uint32_t)rs_truck_integer(in, INTERAXLE_SECOND) - 1;
    axle read = {in->line, {0, 0}, {0, 0}};
    if (a >= d->axles.count || b >= d->axles.count || a == b || is_transfer_pair(d, a, b))
        rs_truck_warn(
            in, in->data, "bad-value",
            "this needs two different axles from the %u of the axles block, which the transfer case "
            "does not join, so it is skipped",
            (unsigned)d->axles.count);
    else if (read_property(in, rs_truck_field(in, INTERAXLE_COUPLINGS), &read))
        join_axles(in->truck, in->line, axle_at(d, a), axle_at(d, b),
                   read.couplings.count ? read.couplings : couplings_of(in->truck, "l"));
}

// Torque passes between axles first, then through the transfer case, and then across each axle.
static void add_differentials(truck *t, const drivetrain *d, const char *chain_coupling) {
    bool needs_chain = rs_truck_count(t, RIGSIM_TABLE_DIFFERENTIALS) == 0;
    for (uint32_t i = 1; needs_chain && i < d->axles.count; i++)
        if (!is_transfer_pair(d, i - 1, i))
            join_axles(t, axle_at(d, i)->line, axle_at(d, i - 1), axle_at(d, i),
                       couplings_of(t, chain_coupling));
    if (d->transfer[1] != RIGSIM_NONE)
        join_axles(t, t->lists[KEY_TRANSFERCASE].last, axle_at(d, d->transfer[0]), axle_at(d, d->transfer[1]),
                   couplings_of(t, "l"))
            ->flags |= RIGSIM_DIFFERENTIAL_TRANSFER;
    for (uint32_t i = 0; i < d->axles.count; i++) {
        const axle *across = axle_at(d, i);
        rigsim_differential *row = rs_truck_add(t, RIGSIM_TABLE_DIFFERENTIALS, across->line);
        row->side_a = rs_desc_add_indices(t->desc, &across->wheels[0], 1);
        row->side_b = rs_desc_add_indices(t->desc, &across->wheels[1], 1);
        row->couplings = across->couplings;
    }
}

void rs_truck_build_drivetrain(truck *t) {
    drivetrain d = {.wheels = {.pool = &t->loader->pool}, .transfer = {RIGSIM_NONE, RIGSIM_NONE}};
    if (t->lists[KEY_AXLES].first)
        index_wheels(t, &d);
    rs_truck_each(t, KEY_AXLES, read_axle, &d);
    rs_truck_last(t, KEY_TRANSFERCASE, read_transfer_case, &d);
    rs_truck_each(t, KEY_INTERAXLES, read_inter_axle, &d);
    bool has_axles = d.axles.count > 0;
    if (!has_axles)
        pair_driven_wheels(t, &d);
    else if (rs_truck_count(t, RIGSIM_TABLE_ENGINES))
        ((rigsim_engine *)rs_desc_rows(t->desc, RIGSIM_TABLE_ENGINES))->drive_factor = AXLES_DRIVE_FACTOR;
    add_differentials(t, &d, has_axles ? "l" : "v");
    rs_array_release(&d.axles, &t->desc->allocator);
}
