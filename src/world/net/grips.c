// The couplings in an update. Between puppets they pull on nothing, but they keep a trailer in time with its
// tractor and repeating its lamps, and they hold when the two take over.
#include "machinery/links.h"
#include "world/net/puppet.h"

static const double SAME_WORLD = 1; // s between two playheads, beyond which they follow different senders

enum {
    SENDER_BITS = 16,
    TARGET_ORDER = 6,
};

typedef struct grip_news {
    bool is_lost, is_own, tightening;
    uint16_t sender;
    uint32_t target; // RIGSIM_NONE if it holds nothing
    float length;    // m, of its tether
} grip_news;

// RIGSIM_NONE for a kind that has none.
static uint32_t tether_of(const rigsim_rig *rig, uint32_t kind, uint32_t row) {
    if (kind == RIGSIM_LINK_HOOK)
        return ((const rigsim_hook *)rs_desc_rows(rig->desc, RIGSIM_TABLE_HOOKS))[row].beam;
    if (kind == RIGSIM_LINK_TIE)
        return ((const rigsim_tie *)rs_desc_rows(rig->desc, RIGSIM_TABLE_TIES))[row].beam;
    return RIGSIM_NONE;
}

// Hooks are in every update, and the other kinds take turns.
static uint32_t count_due(const rigsim_rig *rig, uint32_t kind, uint32_t page) {
    uint32_t count = rs_grip_count(rig, kind);
    return kind == RIGSIM_LINK_HOOK ? count : rs_items_on_page(count, page);
}

static uint32_t row_due(uint32_t kind, uint32_t page, uint32_t item) {
    return kind == RIGSIM_LINK_HOOK ? item : page + item * RS_PAGES;
}

static void put_grip(rs_bit_writer *out, const rs_actor *actor, uint32_t kind, uint32_t row,
                     const rs_actor *other) {
    const rs_grip *grip = rs_grip_at(actor, kind, row);
    uint32_t tether = tether_of(actor->rig, kind, row);
    rs_put_bits(out, !other, 1);
    if (!other)
        return;
    rs_put_bits(out, other == actor, 1);
    if (other != actor)
        rs_put_bits(out, rs_sender_of(other), SENDER_BITS);
    rs_put_unsigned(out, grip->target, TARGET_ORDER);
    rs_put_bits(out, grip->tightening, 1);
    if (tether != RIGSIM_NONE)
        rs_put_length(out, RS_BEAM_VALUE(actor, tether, rest_length), 0);
}

void rs_write_grips(rs_bit_writer *out, const rs_actor *actor, uint32_t page) {
    for (uint32_t kind = 0; kind < RS_LINK_KINDS; kind++) {
        uint32_t count = count_due(actor->rig, kind, page), next = 0;
        for (uint32_t i = 0; i < count; i++) {
            const rs_grip *grip = rs_grip_at(actor, kind, row_due(kind, page, i));
            const rs_actor *other = rs_grip_actor(actor, kind, grip);
            if (!other && !grip->lost)
                continue;
            rs_put_item(out, &next, i);
            put_grip(out, actor, kind, row_due(kind, page, i), other);
        }
        rs_put_item(out, &next, count);
    }
}

static grip_news get_grip(rs_bit_reader *in, bool has_tether) {
    grip_news news = {.is_lost = rs_get_flag(in), .target = RIGSIM_NONE};
    if (news.is_lost)
        return news;
    news.is_own = rs_get_flag(in);
    news.sender = news.is_own ? 0 : (uint16_t)rs_get_bits(in, SENDER_BITS);
    news.target = (uint32_t)rs_get_unsigned(in, TARGET_ORDER, RIGSIM_MAX_ROWS);
    news.tightening = rs_get_flag(in);
    news.length = has_tether ? rs_max(rs_get_length(in, 0), 0) : 0;
    return news;
}

// Only a puppet will do, so that no stranger can catch hold of the host's own vehicles.
static bool answers_to(const rs_actor *other, const rs_actor *holder, uint16_t sender) {
    return other && other != holder && other->puppet && other->puppet->held &&
           other->puppet->newest.sender == sender &&
           fabs(rs_playhead_of(other->puppet, holder->puppet) - holder->puppet->playhead) < SAME_WORLD;
}

// Peers may give their actors the same names, so of several it is the nearest.
static rs_actor *find_puppet(const rs_actor *holder, uint16_t sender) {
    rs_actor *nearest = NULL;
    float least = FLT_MAX;
    for (uint32_t slot = 0; slot < holder->scene->slot_count; slot++) {
        rs_actor *other = holder->scene->actors[slot];
        if (!answers_to(other, holder, sender))
            continue;
        float distance = rs_length(rs_point_sub(other->puppet->to.position, holder->puppet->to.position));
        if (distance < least) {
            least = distance;
            nearest = other;
        }
    }
    return nearest;
}

// Gives whether it now holds another actor than it did.
static bool take_grip(rs_actor *actor, uint32_t kind, uint32_t row, grip_news news) {
    rs_grip *grip = rs_grip_at(actor, kind, row);
    rs_actor *before = rs_grip_actor(actor, kind, grip), *other = NULL;
    uint32_t tether = tether_of(actor->rig, kind, row);
    if (news.target != RIGSIM_NONE && (tether == RIGSIM_NONE || rs_tether_is_usable(actor, tether))) {
        other = news.is_own ? actor : before;
        if (!news.is_own && !answers_to(before, actor, news.sender))
            other = find_puppet(actor, news.sender);
    }
    if (!other || !rs_target_exists(other->rig, kind, news.target)) {
        rs_grip_drop(actor, kind, row);
        grip->lost = news.is_lost;
        return before != NULL;
    }
    if (other != before)
        rs_grip_take(actor, kind, row, other, news.target);
    grip->target = news.target;
    grip->tightening = news.tightening;
    if (tether != RIGSIM_NONE)
        RS_BEAM_VALUE(actor, tether, rest_length) = news.length;
    return other != before;
}

void rs_read_grips(rs_bit_reader *in, rs_actor *actor, uint32_t page, bool take) {
    bool has_changed = false;
    for (uint32_t kind = 0; kind < RS_LINK_KINDS; kind++) {
        uint32_t count = count_due(actor->rig, kind, page), listed = rs_get_item(in, 0, count);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t row = row_due(kind, page, i);
            grip_news news = {.target = RIGSIM_NONE};
            if (i == listed) {
                news = get_grip(in, tether_of(actor->rig, kind, row) != RIGSIM_NONE);
                listed = rs_get_item(in, i + 1, count);
            }
            has_changed |= take && take_grip(actor, kind, row, news);
        }
    }
    if (!has_changed)
        return;
    rs_links_group(actor->scene);
    actor->scene->regroup = true;
}
