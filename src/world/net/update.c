// The wrapping of an update, and the call that writes one.
#include "world/net/update.h"

#include "base/float_mode.h"

#include <rigsim/network.h>

enum {
    FORMAT = 1, // raise it with any change to what is sent
    TAG_BITS = 24,
    NUMBER_BITS = 16,
    STAMP_BITS = 32,
    SENDER_BITS = 16,
    PAGE_BITS = 3,
    HEAD_BITS = TAG_BITS + NUMBER_BITS + STAMP_BITS + SENDER_BITS + PAGE_BITS,
};

static const rs_place NOWHERE = {"", 0, 0};

// Of all that the two ends must agree on.
static uint32_t tag_of(const rigsim_rig *rig) {
    uint64_t hash = rs_hash_word(rig->identity.physics, FORMAT);
    hash = rs_hash_word(hash, rig->first_control[RS_CONTROL_KEYS]);
    hash = rs_hash_word(hash, rig->updates->reading_count);
    return (uint32_t)hash >> (32 - TAG_BITS);
}

static uint32_t checksum(const unsigned char *bytes, size_t size) {
    uint64_t hash = size;
    for (size_t i = 0; i < size; i++)
        hash = rs_hash_word(hash, bytes[i]);
    return (uint32_t)hash;
}

void rs_seal_update(unsigned char *bytes, size_t size) {
    if (size >= RS_CHECKSUM_BYTES)
        rs_put_word(bytes + size - RS_CHECKSUM_BYTES, checksum(bytes, size - RS_CHECKSUM_BYTES));
}

// Enough for the worst condition, and for a shape that has been blown to pieces.
size_t rs_most_update_bytes(const rigsim_rig *rig) {
    size_t values = (size_t)rig->first_control[RS_CONTROL_KEYS] + rig->updates->reading_count;
    return 256 + 8 * (size_t)rig->node_count + rig->beam_count + 6 * values;
}

bool rs_open_update(const rigsim_rig *rig, const void *data, uint64_t size, rs_log *log, rs_update_head *head,
                    rs_bit_reader *in) {
    const unsigned char *bytes = data;
    size_t end = (size_t)size - RS_CHECKSUM_BYTES;
    if (size < rs_bytes_for(HEAD_BITS) + RS_CHECKSUM_BYTES || size > UINT32_MAX ||
        rs_word_at(bytes + end) != checksum(bytes, end)) {
        rs_log_error(
            log, NOWHERE, "corrupt",
            "this is not a whole update: its checksum is wrong; pass just the bytes that were saved");
        return false;
    }
    *in = (rs_bit_reader){.bytes = bytes, .size = end};
    if (rs_get_bits(in, TAG_BITS) != tag_of(rig) || size > rs_most_update_bytes(rig)) {
        rs_log_error(log, NOWHERE, "missing-rig",
                     "the update is of another rig or release; load the same files at both ends");
        return false;
    }
    head->number = (uint16_t)rs_get_bits(in, NUMBER_BITS);
    head->stamp = (uint32_t)rs_get_bits(in, STAMP_BITS);
    head->sender = (uint16_t)rs_get_bits(in, SENDER_BITS);
    head->page = (uint32_t)rs_get_bits(in, PAGE_BITS);
    in->failed |= head->page >= RS_PAGES;
    head->page %= RS_PAGES;
    return true;
}

static size_t sealed_bytes(const rs_bit_writer *out) {
    return rs_bytes_for(out->bits) + RS_CHECKSUM_BYTES;
}

static size_t write_update(const rs_actor *actor, uint32_t number, unsigned char *buffer, size_t room) {
    rs_bit_writer start = {.size = buffer ? room : 0}, out;
    start.bytes = buffer;
    rs_put_bits(&start, tag_of(actor->rig), TAG_BITS);
    rs_put_bits(&start, number, NUMBER_BITS);
    rs_put_bits(&start, actor->scene->step, STAMP_BITS);
    rs_put_bits(&start, rs_sender_of(actor), SENDER_BITS);
    rs_put_bits(&start, number % RS_PAGES, PAGE_BITS);
    rs_write_condition(&start, actor, number % RS_PAGES);
    uint32_t coarsening = 0;
    do {
        out = start;
        rs_write_shape(&out, actor, coarsening);
    } while (sealed_bytes(&out) > room && ++coarsening < RS_COARSENINGS);
    return sealed_bytes(&out);
}

rigsim_status rigsim_actor_save_update(const rigsim_world *world, rigsim_actor handle, uint32_t number,
                                       void *buffer, uint64_t capacity, uint64_t *size) {
    rs_actor *actor;
    rigsim_status status = size ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (status)
        return status;
    size_t most = rs_most_update_bytes(actor->rig),
           room = buffer && capacity < most ? (size_t)capacity : most;
    rs_float_mode host = rs_float_mode_enter();
    *size = write_update(actor, number, buffer, room);
    rs_float_mode_leave(host);
    if (!buffer || *size > room)
        return RIGSIM_ERROR_CAPACITY;
    rs_seal_update(buffer, (size_t)*size);
    return RIGSIM_OK;
}
