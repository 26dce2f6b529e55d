// Chooses the cover of a rig: few triangles of its own beams, which between them close its outside.
//
// Three beams in a triangle are rigid, so cover never joins parts that move against each other, and it cannot
// span a hollow that no beam crosses. Light panels come off in a crash, so the heavy core under them gets a
// cover of its own.
#include "base/sort.h"
#include "collision/decks.h"
#include "collision/depth_maps.h"

static const float PIXELS_ALONG_BEAM = 6; // of the median length
static const float FEWEST_PIXELS = 48;    // along the whole body
static const float MOST_PIXELS = 256;
static const float SMALLEST_BODY = 1e-3f;  // m
static const float CORE_SHARE = 0.7f;      // of the body's mass, in its heaviest nodes
static const float PANEL_LIGHTNESS = 0.7f; // of the mass of the lightest of those: less is not of the core

// A face is taken if this share of what shows of it is still bare. Whole faces go before those that overlap.
static const float BARE_SHARES[] = {0.9f, 0.45f, 0.15f};

enum {
    // Past these a rig goes without cover, so that compiling stays about linear. A detailed car has 15,000.
    MOST_CANDIDATES = 1 << 17,
    STEPS_PER_BEAM = 256,
    MOST_PIXEL_WORK = 1 << 26,
    LEAST_BARE_PIXELS = 2,
};

typedef struct planner {
    const rs_skin_draft *draft;
    const rigsim_rig *rig;
    rs_pool *brief;
    bool *is_rigid;    // by beam
    bool *is_authored; // by node: it is a corner of an authored triangle
    rs_decks decks;
    rs_box box;       // of the body
    float pixel_size; // m
    uint32_t (*candidates)[3];
    bool *is_chosen;
    uint32_t candidate_count;
} planner;

static bool is_body(const planner *plan, uint32_t node) {
    return plan->draft->flags[node] & (RIGSIM_NODE_TOUCHES_GROUND | RIGSIM_NODE_TOUCHES_OTHERS) &&
           !plan->draft->is_wheel[node];
}

// Whatever names one beam gives it a law of its own or moves it. What is only drawn does neither.
static void leave_out_named_beams(planner *plan) {
    for (uint32_t number = 0; number < RS_TABLE_COUNT; number++) {
        const rs_table *table = number / RS_TABLES_PER_TOPIC == RS_TOPIC_VISUALS ? NULL : rs_table_of(number);
        for (uint32_t i = 0; table && i < table->field_count; i++) {
            const rs_field *field = &table->fields[i];
            if ((field->kind != RS_FIELD_ROW && field->kind != RS_FIELD_OPTIONAL_ROW) ||
                field->limit != RIGSIM_TABLE_BEAMS)
                continue;
            const uint32_t *words = rs_desc_rows(plan->rig->desc, number);
            for (size_t row = 0; row < rs_desc_count(plan->rig->desc, number); row++) {
                uint32_t beam = words[(row * table->row_size + field->offset) / sizeof *words];
                if (beam != RIGSIM_NONE)
                    plan->is_rigid[beam] = false;
            }
        }
    }
}

// Returns their median length; 0 if there are none.
static float find_rigid_beams(planner *plan, uint64_t *keys) {
    const rigsim_rig *rig = plan->rig;
    uint32_t count = 0;
    for (uint32_t i = 0; i < rig->beam_count; i++) {
        const rigsim_beam *beam = &rig->beams[i];
        plan->is_rigid[i] = rs_beam_holds(beam) && beam->law == RIGSIM_LAW_LINEAR && beam->spring > 0 &&
                            !(beam->flags & RIGSIM_BEAM_SUSPENSION) && beam->a != beam->b &&
                            is_body(plan, beam->a) && is_body(plan, beam->b);
    }
    leave_out_named_beams(plan);
    for (uint32_t i = 0; i < rig->beam_count; i++)
        if (plan->is_rigid[i])
            keys[count++] =
                (uint64_t)rs_sort_key(rs_described_distance(rig, rig->beams[i].a, rig->beams[i].b)) << 32 | i;
    rs_sort(keys, count);
    const rigsim_beam *median = count ? &rig->beams[(uint32_t)keys[count / 2]] : NULL;
    return median ? rs_described_distance(rig, median->a, median->b) : 0;
}

// The node that the rigid beam at a place in `from`'s list leads to, if that has a higher number.
static uint32_t later_neighbour(const planner *plan, uint32_t from, uint32_t place) {
    uint32_t beam = plan->rig->beams_of_node.items[place];
    uint32_t other = rs_other_end(&plan->rig->beams[beam], from);
    return plan->is_rigid[beam] && other > from ? other : RIGSIM_NONE;
}

// Where an author has given triangles to all of a face's nodes, a gap between them is meant: it is a door, or
// the mouth of a pallet.
static bool is_left_open(const planner *plan, uint32_t a, uint32_t b, uint32_t c) {
    const rigsim_rig *rig = plan->rig;
    return (plan->is_authored[a] && plan->is_authored[b] && plan->is_authored[c]) ||
           rs_blocks_deck(&plan->decks,
                          (rs_vec[]){rs_described_position(rig, a), rs_described_position(rig, b),
                                     rs_described_position(rig, c)});
}

// Counts the triangles of rigid beams, and writes them if there is a place for them. RIGSIM_NONE if too many.
// Each mark is the place of the beam or the node, plus 1, for which a node was last seen.
static uint32_t list_candidates(const planner *plan, uint32_t (*marks)[3]) {
    const uint32_t *first = plan->rig->beams_of_node.first;
    uint64_t steps = 0, most_steps = (uint64_t)STEPS_PER_BEAM * plan->rig->beam_count;
    uint32_t count = 0;
    for (uint32_t a = 0, b, c; a < plan->rig->node_count; a++) {
        for (uint32_t i = first[a]; i < first[a + 1]; i++)
            if ((b = later_neighbour(plan, a, i)) != RIGSIM_NONE)
                marks[b][0] = a + 1;
        for (uint32_t i = first[a]; i < first[a + 1]; i++) {
            if ((b = later_neighbour(plan, a, i)) == RIGSIM_NONE || marks[b][1] == a + 1)
                continue;
            marks[b][1] = a + 1;
            steps += first[b + 1] - first[b];
            if (steps > most_steps || count > MOST_CANDIDATES)
                return RIGSIM_NONE;
            for (uint32_t j = first[b]; j < first[b + 1]; j++) {
                c = later_neighbour(plan, b, j);
                if (c == RIGSIM_NONE || marks[c][0] != a + 1 || marks[c][2] == i + 1 ||
                    is_left_open(plan, a, b, c))
                    continue;
                marks[c][2] = i + 1;
                if (plan->candidates)
                    plan->candidates[count][0] = a, plan->candidates[count][1] = b,
                    plan->candidates[count][2] = c;
                count++;
            }
        }
    }
    return count;
}

// False unless all of them weigh at least `least_mass`.
static bool corners_of(const planner *plan, const uint32_t nodes[3], float least_mass, rs_vec corners[3]) {
    bool is_in = true;
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = rs_described_position(plan->rig, nodes[i]);
        is_in &= plan->rig->nodes[nodes[i]].mass >= least_mass && is_body(plan, nodes[i]);
    }
    return is_in;
}

static void draw_layer(const planner *plan, rs_depth_maps *maps, float least_mass) {
    const rs_skin_draft *draft = plan->draft;
    rs_vec corners[3];
    for (uint32_t i = 0; i < plan->candidate_count && maps->work < MOST_PIXEL_WORK; i++)
        if (corners_of(plan, plan->candidates[i], least_mass, corners))
            rs_draw_face(maps, corners);
    for (uint32_t i = 0; i < draft->face_count && maps->work < MOST_PIXEL_WORK; i++)
        if (corners_of(plan, draft->faces[i].nodes, least_mass, corners))
            rs_draw_face(maps, corners);
    if (maps->work >= MOST_PIXEL_WORK)
        return;
    for (uint32_t i = 0; i < draft->face_count; i++)
        if (corners_of(plan, draft->faces[i].nodes, least_mass, corners))
            rs_cover_with_face(maps, corners);
    for (uint32_t i = 0; i < plan->candidate_count; i++)
        if (plan->is_chosen[i] && corners_of(plan, plan->candidates[i], least_mass, corners))
            rs_cover_with_face(maps, corners);
}

// Covers the nodes of at least a mass, with the most exposed faces first. False if that is too much work.
static bool cover_layer(planner *plan, rs_depth_maps *maps, float least_mass, uint64_t *keys) {
    draw_layer(plan, maps, least_mass);
    if (maps->work >= MOST_PIXEL_WORK)
        return false;
    rs_vec corners[3];
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->candidate_count; i++) {
        uint32_t bare = corners_of(plan, plan->candidates[i], least_mass, corners)
                            ? rs_face_exposure(maps, corners).bare
                            : 0;
        if (bare >= LEAST_BARE_PIXELS)
            keys[count++] = (uint64_t)~bare << 32 | i;
    }
    rs_sort(keys, count);
    for (uint32_t pass = 0; pass < RS_COUNT_OF(BARE_SHARES); pass++) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            corners_of(plan, plan->candidates[(uint32_t)keys[i]], least_mass, corners);
            rs_exposure exposure = rs_face_exposure(maps, corners);
            if (exposure.bare < LEAST_BARE_PIXELS)
                continue;
            if ((float)exposure.bare < BARE_SHARES[pass] * (float)exposure.seen) {
                keys[kept++] = keys[i];
                continue;
            }
            plan->is_chosen[(uint32_t)keys[i]] = true;
            rs_cover_with_face(maps, corners);
        }
        count = kept;
    }
    return true;
}

// The least mass of a node of the core; 0 if the body is all core.
static float core_mass(const planner *plan, uint64_t *keys) {
    const rigsim_node *nodes = plan->rig->nodes;
    double total = 0, heavier = 0;
    uint32_t count = 0;
    for (uint32_t node = 0; node < plan->rig->node_count; node++) {
        if (!is_body(plan, node))
            continue;
        keys[count++] = (uint64_t)rs_sort_key(nodes[node].mass) << 32 | node;
        total += (double)nodes[node].mass;
    }
    rs_sort(keys, count);
    while (count > 1 && (heavier += (double)nodes[(uint32_t)keys[count - 1]].mass) < CORE_SHARE * total)
        count--;
    float least = PANEL_LIGHTNESS * nodes[(uint32_t)keys[count - 1]].mass;
    return nodes[(uint32_t)keys[0]].mass < least ? least : 0;
}

static void gather_faces(planner *plan, rs_cover *cover) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->candidate_count; i++)
        count += plan->is_chosen[i];
    cover->faces = RS_TAKE(plan->draft->scratch, rs_skin_face, count);
    for (uint32_t i = 0; cover->faces && i < plan->candidate_count; i++) {
        const uint32_t *nodes = plan->candidates[i];
        if (plan->is_chosen[i])
            cover->faces[cover->face_count++] =
                (rs_skin_face){{nodes[0], nodes[1], nodes[2]}, RIGSIM_NONE, RS_COVER_SURFACE};
    }
}

// Bars and slender frames are too thin for the maps, and meet things as edges.
static void gather_bare_beams(const planner *plan, const rs_depth_maps *maps, rs_cover *cover) {
    const rigsim_rig *rig = plan->rig;
    for (uint32_t i = 0; i < rig->beam_count; i++) {
        uint32_t a = rig->beams[i].a, b = rig->beams[i].b;
        if (plan->is_rigid[i] && !is_left_open(plan, a, b, b) &&
            rs_point_stands_out(maps,
                                rs_midpoint(rs_described_position(rig, a), rs_described_position(rig, b))))
            cover->bare_beams[cover->bare_count++] = i;
    }
}

// The maps are most of the memory that compiling takes, so only one layer's are held at a time.
static bool add_layer(planner *plan, float least_mass, uint64_t *keys, rs_cover *with_bare_beams) {
    rs_pool pixels = {.allocator = plan->draft->scratch->allocator};
    rs_depth_maps maps = {0};
    bool is_covered = rs_open_depth_maps(&maps, &pixels, plan->box, plan->pixel_size) &&
                      cover_layer(plan, &maps, least_mass, keys);
    if (is_covered && with_bare_beams)
        gather_bare_beams(plan, &maps, with_bare_beams);
    plan->draft->scratch->failed |= pixels.failed;
    rs_pool_release(&pixels);
    return is_covered;
}

static bool find_candidates(planner *plan) {
    rs_pool *brief = plan->brief;
    size_t nodes = plan->rig->node_count;
    uint32_t(*marks)[3] = rs_pool_take(brief, 2 * nodes, sizeof *marks);
    plan->candidate_count = marks ? list_candidates(plan, marks) : RIGSIM_NONE;
    if (plan->candidate_count == RIGSIM_NONE)
        return false;
    plan->candidates = rs_pool_take(brief, plan->candidate_count, sizeof *plan->candidates);
    plan->is_chosen = RS_TAKE(brief, bool, plan->candidate_count);
    if (!brief->failed)
        list_candidates(plan, marks + nodes);
    return !brief->failed;
}

// False if it has no body to speak of.
static bool measure_body(planner *plan, uint64_t *keys) {
    const rs_skin_draft *draft = plan->draft;
    float median = find_rigid_beams(plan, keys);
    plan->box = rs_box_empty();
    for (uint32_t node = 0; node < plan->rig->node_count; node++)
        if (is_body(plan, node))
            plan->box = rs_box_with(plan->box, rs_described_position(plan->rig, node));
    const rigsim_triangle *rows = rs_desc_rows(plan->rig->desc, RIGSIM_TABLE_TRIANGLES);
    for (const rs_skin_face *face = draft->faces; face < draft->faces + draft->face_count; face++)
        if (face->triangle != RIGSIM_NONE && !(rows[face->triangle].flags & RIGSIM_TRIANGLE_CONVEX_HULL))
            plan->is_authored[face->nodes[0]] = plan->is_authored[face->nodes[1]] =
                plan->is_authored[face->nodes[2]] = true;
    plan->decks = rs_find_decks(draft);
    float size = median > 0 ? rs_distance(plan->box.min, plan->box.max) : 0;
    plan->pixel_size = rs_clamp(median / PIXELS_ALONG_BEAM, size / MOST_PIXELS, size / FEWEST_PIXELS);
    return size > SMALLEST_BODY;
}

rs_cover rs_plan_cover(const rs_skin_draft *draft, rs_pool *brief) {
    const rigsim_rig *rig = draft->rig;
    rs_cover cover = {0};
    planner plan = {.draft = draft,
                    .rig = rig,
                    .brief = brief,
                    .is_rigid = RS_TAKE(brief, bool, rig->beam_count),
                    .is_authored = RS_TAKE(brief, bool, rig->node_count)};
    uint64_t *keys = RS_TAKE(brief, uint64_t, (size_t)rig->beam_count + rig->node_count);
    if (brief->failed || !measure_body(&plan, keys) || !find_candidates(&plan))
        return cover;
    float least_core_mass = core_mass(&plan, keys);
    keys = RS_TAKE(brief, uint64_t, plan.candidate_count);
    cover.bare_beams = RS_TAKE(draft->scratch, uint32_t, rig->beam_count);
    if (brief->failed || draft->scratch->failed || !add_layer(&plan, 0, keys, &cover))
        return (rs_cover){0};
    if (least_core_mass > 0)
        add_layer(&plan, least_core_mass, keys, NULL);
    gather_faces(&plan, &cover);
    return cover;
}
