// Cuts a skin into patches. Each grows from a seed by whatever adds the fewest nodes, and then the nearest.
#include "collision/skin.h"
#include "collision/tree.h"

enum {
    MOST_TRIED = 32, // of the items at one node, so that a hub of thousands costs no more than others
    TOUCHES_ACTORS = RIGSIM_NODE_TOUCHES_OTHERS | RIGSIM_NODE_TOUCHES_LINKED | RIGSIM_NODE_TOUCHES_SELF,
};

static const float LOOSE_SPREAD = 0.15f; // of the rig's size: nodes farther apart share no patch

// A patch while it grows.
typedef struct group {
    uint32_t nodes[RS_LANES], faces[RS_PATCH_FACES], edges[RS_PATCH_EDGES];
    uint32_t node_count, face_count, edge_count;
    uint32_t own_nodes; // bits: those that no earlier patch has
} group;

// The faces, or the edges, at each node. Those of a node's list before `next` have been taken.
typedef struct item_index {
    uint32_t *first, *next, *items;
    bool *is_taken;
    uint32_t count, corners;
} item_index;

typedef struct cutter {
    const rs_skin_draft *draft;
    item_index faces, edges;
    bool *is_placed; // by node
    rs_array groups;
    uint64_t *keys;
    rs_vec *centres;
} cutter;

static const uint32_t *nodes_of(const cutter *cut, const item_index *index, uint32_t item) {
    return index == &cut->faces ? cut->draft->faces[item].nodes : cut->draft->edges[item].nodes;
}

static void build_index(const cutter *cut, item_index *index, uint32_t count, uint32_t corners) {
    rs_pool *scratch = cut->draft->scratch;
    uint32_t nodes = cut->draft->rig->node_count;
    *index = (item_index){RS_TAKE(scratch, uint32_t, nodes + 1),
                          RS_TAKE(scratch, uint32_t, nodes),
                          RS_TAKE(scratch, uint32_t, (size_t)count * corners),
                          RS_TAKE(scratch, bool, count),
                          count,
                          corners};
    if (scratch->failed)
        return;
    for (uint32_t i = 0; i < count * corners; i++)
        index->first[nodes_of(cut, index, i / corners)[i % corners] + 1]++;
    for (uint32_t node = 0; node < nodes; node++)
        index->next[node] = index->first[node + 1] += index->first[node];
    for (uint32_t i = count * corners; i--;)
        index->items[--index->next[nodes_of(cut, index, i / corners)[i % corners]]] = i / corners;
}

// RS_LANES if the group lacks it.
static uint32_t lane_of(const group *patch, uint32_t node) {
    for (uint32_t lane = 0; lane < patch->node_count; lane++)
        if (patch->nodes[lane] == node)
            return lane;
    return RS_LANES;
}

static void add_node(cutter *cut, group *patch, uint32_t node) {
    if (lane_of(patch, node) < RS_LANES)
        return;
    RS_ASSERT(patch->node_count < RS_LANES);
    patch->own_nodes |= (uint32_t)!cut->is_placed[node] << patch->node_count;
    patch->nodes[patch->node_count++] = node;
    cut->is_placed[node] = true;
}

static void add_item(cutter *cut, item_index *index, group *patch, uint32_t item) {
    index->is_taken[item] = true;
    for (uint32_t i = 0; i < index->corners; i++)
        add_node(cut, patch, nodes_of(cut, index, item)[i]);
    if (index == &cut->faces)
        patch->faces[patch->face_count++] = item;
    else
        patch->edges[patch->edge_count++] = item;
}

// The best item at the group's nodes that adds no more than `room` nodes; RIGSIM_NONE if there is none.
static uint32_t best_item(const cutter *cut, item_index *index, const group *patch, uint32_t room) {
    const rigsim_rig *rig = cut->draft->rig;
    uint32_t best = RIGSIM_NONE;
    float least = FLT_MAX;
    for (uint32_t lane = 0; lane < patch->node_count; lane++) {
        uint32_t *next = &index->next[patch->nodes[lane]], end = index->first[patch->nodes[lane] + 1];
        while (*next < end && index->is_taken[index->items[*next]])
            ++*next;
        for (uint32_t at = *next; at < end && at < *next + MOST_TRIED; at++) {
            const uint32_t *nodes = nodes_of(cut, index, index->items[at]);
            uint32_t added = 0;
            float cost = 0;
            for (uint32_t i = 0; i < index->corners && !index->is_taken[index->items[at]]; i++)
                if (lane_of(patch, nodes[i]) == RS_LANES)
                    added++, cost += rig->size + rs_described_distance(rig, patch->nodes[0], nodes[i]) +
                                     rs_described_distance(rig, patch->nodes[1], nodes[i]);
            if (!index->is_taken[index->items[at]] && added <= room && cost < least)
                best = index->items[at], least = cost;
        }
    }
    return best;
}

static void grow(cutter *cut, item_index *index, group *patch, bool may_add_nodes) {
    while (index == &cut->faces ? patch->face_count < RS_PATCH_FACES : patch->edge_count < RS_PATCH_EDGES) {
        uint32_t item = best_item(cut, index, patch, may_add_nodes ? RS_LANES - patch->node_count : 0);
        if (item == RIGSIM_NONE)
            return;
        add_item(cut, index, patch, item);
    }
}

static group *new_group(cutter *cut) {
    group *made = RS_PUSH(&cut->groups, &cut->draft->scratch->allocator, group);
    cut->draft->scratch->failed |= !made;
    return made;
}

// Seeds are taken in an order that keeps neighbours together, which leaves few scraps between patches.
static void group_items(cutter *cut, item_index *index) {
    for (uint32_t item = 0; item < index->count; item++) {
        cut->keys[item] = item;
        cut->centres[item] = rs_described_position(cut->draft->rig, nodes_of(cut, index, item)[0]);
    }
    rs_tree_order(cut->keys, index->count, cut->centres);
    for (uint32_t i = 0; i < index->count; i++) {
        group *patch = index->is_taken[(uint32_t)cut->keys[i]] ? NULL : new_group(cut);
        if (!patch)
            continue;
        add_item(cut, index, patch, (uint32_t)cut->keys[i]);
        grow(cut, index, patch, true);
        grow(cut, &cut->edges, patch, false);
    }
}

static void group_loose_nodes(cutter *cut) {
    const rigsim_rig *rig = cut->draft->rig;
    uint32_t count = 0;
    for (uint32_t node = 0; node < rig->node_count; node++) {
        cut->centres[node] = rs_described_position(rig, node);
        if (!cut->is_placed[node] && cut->draft->flags[node] & TOUCHES_ACTORS)
            cut->keys[count++] = node;
    }
    rs_tree_order(cut->keys, count, cut->centres);
    for (uint32_t first = 0; first < count; first += RS_LANES) {
        uint32_t start = cut->groups.count;
        for (uint32_t i = first; i < count && i < first + RS_LANES; i++) {
            uint32_t node = (uint32_t)cut->keys[i], at = start;
            while (at < cut->groups.count &&
                   rs_described_distance(rig, ((group *)cut->groups.items)[at].nodes[0], node) >
                       LOOSE_SPREAD * rig->size)
                at++;
            if (at < cut->groups.count || new_group(cut))
                add_node(cut, (group *)cut->groups.items + at, node);
        }
    }
}

// ---- writing

// Notes a feature under each of its nodes, and returns the flags that they all have.
static uint32_t note_feature(const rs_skin_draft *draft, rs_patch *patch, const group *from, uint32_t feature,
                             const uint32_t *nodes, uint32_t count) {
    uint32_t shared = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t lane = lane_of(from, nodes[i]);
        for (uint32_t set = 0; set < 16; set++)
            patch->features_at[lane / 4][set] |= (set >> lane % 4 & 1) << feature;
        shared &= draft->flags[nodes[i]];
    }
    return shared;
}

static void give_role(rs_patch *patch, rs_role role, uint32_t feature, bool has_it) {
    patch->roles[role] |= has_it ? 1u << feature : 0;
}

static void write_nodes(const rs_skin_draft *draft, rs_patch *patch, const group *from) {
    for (uint32_t lane = 0; lane < from->node_count; lane++) {
        uint32_t flags = note_feature(draft, patch, from, lane, &from->nodes[lane], 1);
        patch->nodes.offset[lane] = rs_node_pick(draft->rig, from->nodes[lane]);
        if (!(from->own_nodes >> lane & 1))
            continue;
        give_role(patch, RS_MEETS_SELF, lane, flags & RIGSIM_NODE_TOUCHES_SELF);
        give_role(patch, RS_MEETS_HITCHED, lane, flags & RIGSIM_NODE_TOUCHES_LINKED);
        give_role(patch, RS_MEETS_NESTED, lane,
                  draft->rig->nodes[from->nodes[lane]].flags & RIGSIM_NODE_TOUCHES_OTHERS);
        give_role(patch, RS_MEETS_OTHERS, lane, flags & RIGSIM_NODE_TOUCHES_OTHERS);
    }
}

static void write_faces(rs_skin *skin, const rs_skin_draft *draft, rs_patch *patch, const group *from) {
    const rigsim_triangle *rows = rs_desc_rows(draft->rig->desc, RIGSIM_TABLE_TRIANGLES);
    for (uint32_t lane = 0, feature = RS_FIRST_FACE; lane < from->face_count; lane++, feature++) {
        const rs_skin_face *face = &draft->faces[from->faces[lane]];
        uint32_t flags = note_feature(draft, patch, from, feature, face->nodes, 3);
        bool is_hull =
            face->triangle != RIGSIM_NONE && rows[face->triangle].flags & RIGSIM_TRIANGLE_CONVEX_HULL;
        bool is_authored = face->triangle != RIGSIM_NONE && !is_hull;
        for (uint32_t i = 0; i < 3; i++) {
            patch->corners[i].offset[lane] = rs_node_pick(draft->rig, face->nodes[i]);
            patch->corner_lanes[i].lane[lane] = (uint8_t)lane_of(from, face->nodes[i]);
            skin->sides[skin->face_count][i] =
                rs_beam_between(draft->rig, face->nodes[i], face->nodes[i == 2 ? 0 : i + 1]);
        }
        skin->faces[skin->face_count++] = *face;
        patch->surfaces[lane] = (uint8_t)face->surface;
        patch->one_sided |= is_hull ? 1u << feature : 0;
        give_role(patch, RS_MEETS_SELF, feature, is_authored);
        give_role(patch, RS_MEETS_HITCHED, feature, is_authored);
        give_role(patch, RS_MEETS_NESTED, feature, is_authored);
        give_role(patch, RS_MEETS_OTHERS, feature, true);
        give_role(patch, RS_MEETS_RIDGES, feature,
                  flags & RIGSIM_NODE_TOUCHES_GROUND && !(flags & RIGSIM_NODE_FIXED));
    }
}

static void write_edges(rs_skin *skin, const rs_skin_draft *draft, rs_patch *patch, const group *from) {
    for (uint32_t i = 0, feature = RS_FIRST_EDGE; i < from->edge_count; i++, feature++) {
        const rs_skin_edge *edge = &draft->edges[from->edges[i]];
        uint32_t flags = note_feature(draft, patch, from, feature, edge->nodes, 2);
        for (uint32_t end = 0; end < 2; end++) {
            patch->ends[i / RS_LANES][end].offset[i % RS_LANES] = rs_node_pick(draft->rig, edge->nodes[end]);
            patch->end_lanes[i / RS_LANES][end].lane[i % RS_LANES] = (uint8_t)lane_of(from, edge->nodes[end]);
        }
        skin->edges[skin->edge_count++] = *edge;
        if (draft->is_wheel[edge->nodes[0]] && draft->is_wheel[edge->nodes[1]])
            patch->tyre_edges |= 1u << feature;
        else if (edge->is_bar)
            patch->bar_edges |= 1u << feature;
        // Against a flat edge, another skin meets the faces with its nodes, or their borders with its edges.
        give_role(patch, RS_MEETS_OTHERS, feature, flags & RIGSIM_NODE_TOUCHES_OTHERS && !edge->is_flat);
        give_role(patch, RS_MEETS_RIDGES, feature,
                  flags & RIGSIM_NODE_TOUCHES_GROUND && !(flags & RIGSIM_NODE_FIXED));
    }
}

static void write_patch(rs_skin *skin, const rs_skin_draft *draft, uint32_t index, const group *from) {
    rs_picks first;
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        first.offset[lane] = rs_node_pick(draft->rig, from->nodes[0]);
    rs_patch *patch = &skin->patches[index];
    *patch = (rs_patch){first,
                        {first, first, first},
                        {{first, first}, {first, first}},
                        .first_face = skin->face_count,
                        .first_edge = skin->edge_count,
                        .node_count = (uint8_t)from->node_count,
                        .face_count = (uint8_t)from->face_count,
                        .edge_count = (uint8_t)from->edge_count};
    write_nodes(draft, patch, from);
    write_faces(skin, draft, patch, from);
    write_edges(skin, draft, patch, from);
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        skin->nodes_across[index / RS_LANES * RS_LANES + lane].offset[index % RS_LANES] =
            patch->nodes.offset[lane];
    patch->roles[RS_MEETS_TIED] = patch->roles[RS_MEETS_HITCHED] | patch->roles[RS_MEETS_OTHERS];
    for (uint32_t role = 0; role < RS_ROLES; role++) {
        skin->roles[role] |= patch->roles[role];
        skin->blocks_in[role][index / RS_LANES] |= (uint8_t)((patch->roles[role] != 0) << index % RS_LANES);
    }
}

static void write_skin(cutter *cut, rs_skin *skin, rs_pool *pool) {
    const rs_skin_draft *draft = cut->draft;
    const group *groups = cut->groups.items;
    uint32_t count = cut->groups.count;
    skin->patches = RS_TAKE(pool, rs_patch, count);
    skin->nodes_across = RS_TAKE(pool, rs_picks, (size_t)rs_blocks_for(count) * RS_LANES);
    skin->faces = RS_TAKE(pool, rs_skin_face, draft->face_count);
    skin->sides = rs_pool_take(pool, draft->face_count, sizeof *skin->sides);
    skin->edges = RS_TAKE(pool, rs_skin_edge, draft->edge_count);
    for (uint32_t role = 0; role < RS_ROLES; role++)
        skin->blocks_in[role] = RS_TAKE(pool, uint8_t, rs_blocks_for(count));
    if (pool->failed)
        return;
    for (uint32_t i = 0; i < count; i++) {
        rs_box box = rs_box_empty();
        for (uint32_t lane = 0; lane < groups[i].node_count; lane++)
            box = rs_box_with(box, rs_described_position(draft->rig, groups[i].nodes[lane]));
        cut->keys[i] = i;
        cut->centres[i] = rs_midpoint(box.min, box.max);
    }
    rs_tree_order(cut->keys, count, cut->centres);
    for (uint32_t i = 0; i < count; i++)
        write_patch(skin, draft, i, &groups[(uint32_t)cut->keys[i]]);
    skin->patch_count = count;
}

void rs_cut_patches(rs_skin *skin, const rs_skin_draft *draft, rs_pool *pool) {
    rs_pool *scratch = draft->scratch;
    size_t most = (size_t)draft->face_count + draft->edge_count + draft->rig->node_count;
    cutter cut = {.draft = draft,
                  .is_placed = RS_TAKE(scratch, bool, draft->rig->node_count),
                  .keys = RS_TAKE(scratch, uint64_t, most),
                  .centres = RS_TAKE(scratch, rs_vec, most)};
    build_index(&cut, &cut.faces, draft->face_count, 3);
    build_index(&cut, &cut.edges, draft->edge_count, 2);
    if (scratch->failed)
        return;
    group_items(&cut, &cut.faces);
    group_items(&cut, &cut.edges);
    group_loose_nodes(&cut);
    if (!scratch->failed)
        write_skin(&cut, skin, pool);
    rs_array_release(&cut.groups, &scratch->allocator);
}
