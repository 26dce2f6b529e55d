// Gathers a skin's faces and edges: the authored triangles, the tyres and the cover.
#include "collision/skin.h"

#include "base/sort.h"

#include <rigsim/collision.h>
#include <string.h>

static const float FLAT_COSINE = 0.9f; // of 26 degrees

enum {
    MOST_FACES_AT_EDGE = 3,
    LEAST_TYRE_NODES = 6,
    FACES_PER_TYRE_NODE = 2, // one of the tread and one of a side
};

// A set of keys other than 0, with room to spare.
typedef struct key_set {
    uint64_t *keys;
    size_t size;
} key_set;

static key_set take_set(rs_pool *pool, size_t most_keys) {
    return (key_set){RS_TAKE(pool, uint64_t, 2 * most_keys + 1), 2 * most_keys + 1};
}

// Where it is, or else an empty place for it.
static size_t place_of(key_set set, uint64_t key) {
    size_t at = (size_t)(rs_hash_word(rs_hash_word(0, (uint32_t)key), (uint32_t)(key >> 32)) % set.size);
    while (set.keys[at] && set.keys[at] != key)
        at = (at + 1) % set.size;
    return at;
}

// False if it was there.
static bool insert(key_set set, uint64_t key) {
    size_t at = place_of(set, key);
    bool is_new = !set.keys[at];
    set.keys[at] = key;
    return is_new;
}

// A number for some nodes, whatever their order: 20 bits each.
static uint64_t key_of(uint32_t a, uint32_t b, uint32_t c) {
    uint64_t nodes[3] = {a, b, c};
    rs_sort(nodes, 3);
    return nodes[0] << 40 | nodes[1] << 20 | nodes[2];
}

// Names past the most that a world can have share the last place.
static uint32_t intern_name(rs_skin *skin, const char *name) {
    for (uint32_t i = 0; i < skin->surface_name_count; i++)
        if (strcmp(skin->surface_names[i], name) == 0)
            return i;
    if (skin->surface_name_count < RIGSIM_MAX_SURFACES)
        skin->surface_names[skin->surface_name_count++] = name;
    return skin->surface_name_count - 1;
}

// A second face on the same corners would find nothing left to do, so it is left out.
static void add_face(rs_skin_draft *draft, key_set seen, rs_skin_face face, bool is_hull) {
    const uint32_t *nodes = face.nodes;
    if (nodes[0] != nodes[1] && nodes[1] != nodes[2] && nodes[0] != nodes[2] &&
        insert(seen, (uint64_t)is_hull << 60 | key_of(nodes[0], nodes[1], nodes[2])))
        draft->faces[draft->face_count++] = face;
}

static void add_authored_faces(rs_skin *skin, rs_skin_draft *draft, key_set seen) {
    const rigsim_desc *desc = draft->rig->desc;
    const rigsim_triangle *row = rs_desc_rows(desc, RIGSIM_TABLE_TRIANGLES);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_TRIANGLES); i++, row++)
        add_face(draft, seen,
                 (rs_skin_face){{row->nodes[0], row->nodes[1], row->nodes[2]},
                                i,
                                intern_name(skin, rigsim_desc_text(desc, row->surface))},
                 row->flags & RIGSIM_TRIANGLE_CONVEX_HULL);
}

static bool is_solid(const rs_skin_draft *draft, uint32_t node) {
    return draft->flags[node] & (RIGSIM_NODE_TOUCHES_GROUND | RIGSIM_NODE_TOUCHES_OTHERS);
}

// The ring that meets the road. It is empty for a wheel that is no more than some nodes that turn.
static rigsim_list tyre_of(const rs_skin_draft *draft, const rigsim_wheel *wheel) {
    rigsim_list ring = wheel->flags & RIGSIM_WHEEL_RIM_DRIVEN ? wheel->other_ring : wheel->ring;
    bool is_tyre = ring.count >= LEAST_TYRE_NODES && ring.count % 2 == 0;
    for (uint32_t i = 0; i < ring.count; i++)
        is_tyre &= is_solid(draft, rs_desc_indices(draft->rig->desc, ring)[i]);
    return is_tyre ? ring : (rigsim_list){0, 0};
}

// A tyre's nodes alternate between its sides. Each side is a fan about its own end of the axle.
static void add_tyre(rs_skin_draft *draft, key_set seen, const rigsim_wheel *wheel) {
    rigsim_list ring = tyre_of(draft, wheel);
    const uint32_t *nodes = rs_desc_indices(draft->rig->desc, ring);
    for (uint32_t i = 0; i < ring.count; i++) {
        uint32_t across = nodes[(i + 1) % ring.count], next = nodes[(i + 2) % ring.count];
        add_face(draft, seen, (rs_skin_face){{nodes[i], next, across}, RIGSIM_NONE, RS_TYRE_SURFACE}, false);
        add_face(draft, seen,
                 (rs_skin_face){
                     {nodes[i], next, i % 2 ? wheel->axle_b : wheel->axle_a}, RIGSIM_NONE, RS_TYRE_SURFACE},
                 false);
        draft->is_wheel[nodes[i]] = true;
    }
    for (uint32_t i = 0; ring.count && i < wheel->other_ring.count && i < wheel->ring.count; i++) {
        draft->is_wheel[rs_desc_indices(draft->rig->desc, wheel->ring)[i]] = true;
        draft->is_wheel[rs_desc_indices(draft->rig->desc, wheel->other_ring)[i]] = true;
    }
}

uint32_t rs_beam_between(const rigsim_rig *rig, uint32_t a, uint32_t b) {
    const uint32_t *first = rig->beams_of_node.first;
    uint32_t from = first[a + 1] - first[a] < first[b + 1] - first[b] ? a : b;
    for (uint32_t i = first[from]; i < first[from + 1]; i++) {
        const rigsim_beam *beam = &rig->beams[rig->beams_of_node.items[i]];
        if (rs_beam_joins(beam, a, b) && rs_beam_holds(beam) && beam->law == RIGSIM_LAW_LINEAR)
            return rig->beams_of_node.items[i];
    }
    return RIGSIM_NONE;
}

// An edge, and the directions in which the first faces lead away from it.
typedef struct hinge {
    uint32_t count;
    rs_vec ways[MOST_FACES_AT_EDGE];
} hinge;

typedef struct edge_set {
    key_set set;
    uint32_t *edge_of_key;
    hinge *hinges;
} edge_set;

// `third` is the other corner of a face, or RIGSIM_NONE.
static void add_edge(rs_skin_draft *draft, const edge_set *seen, uint32_t a, uint32_t b, uint32_t third) {
    const rigsim_rig *rig = draft->rig;
    size_t at = place_of(seen->set, key_of(a, b, 0));
    if (!seen->set.keys[at]) {
        seen->set.keys[at] = key_of(a, b, 0);
        seen->edge_of_key[at] = draft->edge_count;
        draft->edges[draft->edge_count++] =
            (rs_skin_edge){{a, b}, rs_beam_between(rig, a, b), false, third == RIGSIM_NONE};
    }
    if (third == RIGSIM_NONE)
        return;
    hinge *known = &seen->hinges[seen->edge_of_key[at]];
    rs_vec way = rs_unit(rs_across(rs_described_span(rig, a, third), rs_unit(rs_described_span(rig, a, b))));
    for (uint32_t i = 0; i < known->count; i++)
        draft->edges[seen->edge_of_key[at]].is_flat |= rs_dot(way, known->ways[i]) < -FLAT_COSINE;
    if (known->count < MOST_FACES_AT_EDGE)
        known->ways[known->count++] = way;
}

// A ridge presses a soft tyre aside and comes to its rim. Other actors are left to the tyre.
static void add_rim(rs_skin_draft *draft, const edge_set *seen, const rigsim_wheel *wheel) {
    rigsim_list ring = wheel->flags & RIGSIM_WHEEL_RIM_DRIVEN ? wheel->ring : wheel->other_ring;
    const uint32_t *nodes = rs_desc_indices(draft->rig->desc, ring);
    uint32_t first = draft->edge_count;
    for (uint32_t i = 0; i < ring.count && ring.count == tyre_of(draft, wheel).count; i++)
        for (uint32_t step = 1; step <= 2; step++)
            if (nodes[i] != nodes[(i + step) % ring.count])
                add_edge(draft, seen, nodes[i], nodes[(i + step) % ring.count], RIGSIM_NONE);
    for (uint32_t i = first; i < draft->edge_count; i++)
        draft->edges[i].is_flat = true;
}

// The ends of what is generated meet other actors, as the corners of authored triangles do.
static void let_meet_others(rs_skin_draft *draft, const uint32_t *nodes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        draft->flags[nodes[i]] |= is_solid(draft, nodes[i]) ? RIGSIM_NODE_TOUCHES_OTHERS : 0;
}

// A tyre's spokes are no edges: whatever would meet them meets its shoulder first.
static void add_edges(rs_skin_draft *draft, const rs_cover *cover, rs_pool *brief) {
    size_t most = 3 * (size_t)draft->face_count + cover->bare_count;
    for (uint32_t i = 0; i < draft->rig->wheel_count; i++)
        most += 2 * (size_t)draft->rig->wheels[i].ring.count;
    draft->edges = RS_TAKE(draft->scratch, rs_skin_edge, most);
    const edge_set seen = {take_set(brief, most), RS_TAKE(brief, uint32_t, 2 * most + 1),
                           RS_TAKE(brief, hinge, most)};
    if (draft->scratch->failed || brief->failed)
        return;
    for (const rs_skin_face *face = draft->faces; face < draft->faces + draft->face_count; face++) {
        bool is_generated = face->triangle == RIGSIM_NONE;
        bool is_sidewall =
            is_generated && face->surface == RS_TYRE_SURFACE && !draft->is_wheel[face->nodes[2]];
        for (uint32_t i = 0; i < (is_sidewall ? 1 : 3); i++)
            add_edge(draft, &seen, face->nodes[i], face->nodes[(i + 1) % 3], face->nodes[(i + 2) % 3]);
        let_meet_others(draft, face->nodes, is_generated ? 3 : 0);
    }
    for (uint32_t i = 0;
         i < draft->rig->wheel_count && !(draft->rig->vehicle->flags & RIGSIM_VEHICLE_NO_COVER); i++)
        add_rim(draft, &seen, &draft->rig->wheels[i]);
    for (uint32_t i = 0; i < cover->bare_count; i++) {
        const rigsim_beam *beam = &draft->rig->beams[cover->bare_beams[i]];
        add_edge(draft, &seen, beam->a, beam->b, RIGSIM_NONE);
        let_meet_others(draft, (uint32_t[]){beam->a, beam->b}, 2);
    }
}

static void add_cover(rs_skin_draft *draft, const rs_cover *cover) {
    rs_skin_face *all = RS_TAKE(draft->scratch, rs_skin_face, (size_t)draft->face_count + cover->face_count);
    if (draft->scratch->failed)
        return;
    for (uint32_t i = 0; i < draft->face_count + cover->face_count; i++)
        all[i] = i < draft->face_count ? draft->faces[i] : cover->faces[i - draft->face_count];
    draft->faces = all;
    draft->face_count += cover->face_count;
}

// Each stage's working memory is given back before the next, for the sake of small arenas.
static void end_stage(rs_skin_draft *draft, rs_pool *brief) {
    draft->scratch->failed |= brief->failed;
    rs_pool_release(brief);
}

static void draft_skin(rs_skin *skin, rs_skin_draft *draft) {
    const rigsim_rig *rig = draft->rig;
    bool has_cover = !(rig->vehicle->flags & RIGSIM_VEHICLE_NO_COVER);
    size_t most_faces = rs_desc_count(rig->desc, RIGSIM_TABLE_TRIANGLES);
    for (uint32_t i = 0; has_cover && i < rig->wheel_count; i++)
        most_faces += FACES_PER_TYRE_NODE * (size_t)rig->wheels[i].ring.count;
    key_set seen = take_set(draft->scratch, most_faces);
    draft->faces = RS_TAKE(draft->scratch, rs_skin_face, most_faces);
    draft->flags = RS_TAKE(draft->scratch, uint32_t, rig->node_count);
    draft->is_wheel = RS_TAKE(draft->scratch, bool, rig->node_count);
    if (draft->scratch->failed)
        return;
    for (uint32_t node = 0; node < rig->node_count; node++)
        draft->flags[node] = rig->nodes[node].flags;

    add_authored_faces(skin, draft, seen);
    rs_pool brief = {.allocator = draft->scratch->allocator};
    rs_cover cover = {0};
    if (has_cover) {
        for (uint32_t i = 0; i < rig->wheel_count; i++)
            add_tyre(draft, seen, &rig->wheels[i]);
        cover = rs_plan_cover(draft, &brief);
        end_stage(draft, &brief);
        add_cover(draft, &cover);
    }
    add_edges(draft, &cover, &brief);
    end_stage(draft, &brief);
}

void rs_compile_skin(rigsim_rig *rig, rs_skin *skin) {
    uint32_t names = rs_desc_count(rig->desc, RIGSIM_TABLE_TRIANGLES) + RS_GENERATED_SURFACES;
    skin->surface_names =
        RS_TAKE(&rig->pool, const char *, names < RIGSIM_MAX_SURFACES ? names : RIGSIM_MAX_SURFACES);
    if (rig->pool.failed)
        return;
    skin->surface_names[RS_COVER_SURFACE] = "metal";
    skin->surface_names[RS_TYRE_SURFACE] = "concrete"; // as rubber grips on it
    skin->surface_name_count = RS_GENERATED_SURFACES;

    rs_pool scratch = {.allocator = rig->pool.allocator};
    rs_skin_draft draft = {.rig = rig, .scratch = &scratch};
    draft_skin(skin, &draft);
    if (!scratch.failed)
        rs_cut_patches(skin, &draft, &rig->pool);
    rig->pool.failed |= scratch.failed;
    rs_pool_release(&scratch);
}
