// The part of an update that is not motion: controls, signals and the state of beams.
#include "body/damage.h"
#include "body/transfer.h"
#include "machinery/machinery.h"
#include "world/net/puppet.h"

#include <rigsim/rigsim.h>

// m between a ram's length and its rest length. Within it the one is taken for the other, which costs nothing
// to send, and is still true after the ram has moved on.
static const float AS_IT_LIES = 0.008f;
static const double LENGTH_UNIT = 2.5e-4; // m

enum {
    CONTROL_BITS = 10, // of mantissa
    MOST_WHOLE = 1 << 24,
    LENGTH_ORDER = 7,
    MOST_LENGTH = 1 << 24, // units
};

typedef struct intake {
    rs_bit_reader *in;
    rs_actor *actor;
    uint32_t page;
    bool takes; // otherwise it only checks
} intake;

void rs_put_length(rs_bit_writer *out, float length, float usual) {
    rs_put_signed(out, rs_quantise(length - usual, LENGTH_UNIT, MOST_LENGTH), LENGTH_ORDER);
}

float rs_get_length(rs_bit_reader *in, float usual) {
    return usual + (float)((double)rs_get_signed(in, LENGTH_ORDER, MOST_LENGTH) * LENGTH_UNIT);
}

static void put_value(rs_bit_writer *out, float value, uint32_t mantissa_bits) {
    if (mantissa_bits)
        rs_put_real(out, value, mantissa_bits);
    else
        rs_put_signed(out, rs_quantise(value, 1, MOST_WHOLE), 0);
}

static float get_value(rs_bit_reader *in, uint32_t mantissa_bits) {
    return mantissa_bits ? rs_get_real(in, mantissa_bits) : (float)rs_get_signed(in, 0, MOST_WHOLE);
}

// ---- controls: those that are off their initial values

// These say how an actor takes part in its own world, so a stranger has no say in them.
static bool is_local(uint32_t key) {
    return key == RIGSIM_CONTROL_COLLISION_LAYERS || key == RIGSIM_CONTROL_IGNORED_LAYERS ||
           key == RIGSIM_CONTROL_CONTACT_EVENTS || key == RIGSIM_CONTROL_STAY_AWAKE ||
           key == RIGSIM_CONTROL_PUPPET_DELAY;
}

static uint32_t key_of_control(const rigsim_rig *rig, uint32_t at, uint32_t from_key) {
    while (rig->first_control[from_key + 1] <= at)
        from_key++;
    return from_key;
}

static uint32_t bits_of(const rigsim_key_info *info) {
    return info->flags & RIGSIM_KEY_WHOLE ? 0 : CONTROL_BITS;
}

static void put_controls(rs_bit_writer *out, const rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    uint32_t count = rig->first_control[RS_CONTROL_KEYS], next = 0;
    for (uint32_t at = 0, key = 0; at < count; at++) {
        key = key_of_control(rig, at, key);
        // An indicator that has cancelled itself is off, whatever its stalk says.
        float value = key == RIGSIM_CONTROL_INDICATOR ? rs_reading(actor, RIGSIM_SIGNAL_INDICATING, 0)
                                                      : actor->controls.present[at];
        if (value == rig->initial_controls[at] || is_local(key))
            continue;
        rs_put_item(out, &next, at);
        put_value(out, value, bits_of(rs_key_info(rig->families, key)));
    }
    rs_put_item(out, &next, count);
}

static void get_controls(const intake *work) {
    const rigsim_rig *rig = work->actor->rig;
    rs_controls *controls = &work->actor->controls;
    uint32_t count = rig->first_control[RS_CONTROL_KEYS], listed = rs_get_item(work->in, 0, count);
    for (uint32_t at = 0, key = 0; at < count; at++) {
        float value = rig->initial_controls[at];
        key = key_of_control(rig, at, key);
        if (at == listed) {
            const rigsim_key_info *info = rs_key_info(rig->families, key);
            value = rs_snap(rs_clamp(get_value(work->in, bits_of(info)), (float)info->min, (float)info->max));
            listed = rs_get_item(work->in, at + 1, count);
        }
        if (!work->takes || is_local(key) || controls->requested[at] == value)
            continue;
        controls->requested[at] = value;
        controls->unsettled = RS_TICKS_TO_SETTLE;
    }
}

// ---- signals

static bool is_due(const rs_relayed_signal *signal, uint32_t index, uint32_t page) {
    return signal->is_prompt || (signal->first + index) % RS_PAGES == page;
}

static void put_signals(rs_bit_writer *out, const rs_actor *actor, uint32_t page) {
    const rs_update_plan *plan = actor->rig->updates;
    for (uint32_t i = 0; i < plan->signal_count; i++)
        for (uint32_t index = 0; index < plan->signals[i].count; index++)
            if (is_due(&plan->signals[i], index, page))
                put_value(out, rs_reading(actor, plan->signals[i].key, index),
                          plan->signals[i].mantissa_bits);
}

// Contact, debris and the measures of damage read these from the body itself.
static void take_into_body(rs_actor *actor, uint32_t key, uint32_t index, float value) {
    if (key == RIGSIM_SIGNAL_WHEEL_DETACHED)
        actor->wheels.detached[index] = value != 0;
    else if (key == RIGSIM_SIGNAL_LATCH_STATE)
        actor->latches[index] = (uint32_t)rs_clamp(value, 0, RIGSIM_LATCH_BROKEN);
    else if (key == RIGSIM_SIGNAL_FACE_TORN && value != 0)
        rs_mark_torn(actor, index);
    else if (key == RIGSIM_SIGNAL_ABSORBED_ENERGY)
        actor->beams.absorbed = rs_max(value, 0);
}

static void get_signals(const intake *work) {
    const rs_update_plan *plan = work->actor->rig->updates;
    rs_puppet *puppet = work->actor->puppet;
    for (uint32_t i = 0; i < plan->signal_count; i++) {
        const rs_relayed_signal *signal = &plan->signals[i];
        for (uint32_t index = 0; index < signal->count; index++) {
            if (!is_due(signal, index, work->page))
                continue;
            float value = get_value(work->in, signal->mantissa_bits);
            if (!work->takes)
                continue;
            puppet->next_readings[signal->first + index] = value;
            if (!signal->is_prompt || !signal->mantissa_bits)
                puppet->readings[signal->first + index] = value;
            take_into_body(work->actor, signal->key, index, value);
        }
    }
}

// ---- beams: those that are broken or bent, or that machinery has moved

static float fresh_length(const rigsim_rig *rig, uint32_t beam) {
    return RS_FIELD_LANE(rig->fresh_blocks, rest_length, rs_beam_slot(rig, beam));
}

// The length of a hook's or a tie's beam goes with its grip.
static bool is_idle(const rigsim_rig *rig, uint32_t beam) {
    return rig->beams[beam].flags & RIGSIM_BEAM_IDLE;
}

static void put_beams(rs_bit_writer *out, const rs_actor *actor, uint32_t page) {
    const rigsim_rig *rig = actor->rig;
    uint32_t count = rs_items_on_page(rig->beam_count, page), next = 0;
    rs_put_unsigned(out, actor->beams.broken_count, 0);
    for (uint32_t i = 0, beam = page; i < count; i++, beam += RS_PAGES) {
        float rest_length = RS_BEAM_VALUE(actor, beam, rest_length), fresh = fresh_length(rig, beam);
        bool is_broken = rs_beam_is_broken(actor, beam), is_bent = actor->beams.flags[beam] & RS_BEAM_BENT;
        // A servo's output is a signal. Its stroke is left out, so that rounding cannot misalign the
        // steering.
        float stroke = rest_length != fresh ? rs_servo_stroke(actor, beam) : 0;
        bool is_fresh = !is_bent && (double)fabsf(rest_length - stroke - fresh) < LENGTH_UNIT / 2;
        if (!is_broken && (is_idle(rig, beam) || is_fresh))
            continue;
        rs_put_item(out, &next, i);
        rs_put_bits(out, is_broken, 1);
        rs_put_bits(out, is_bent, 1);
        if (is_broken) {
            rs_put_bits(out, (actor->beams.flags[beam] & RS_BEAM_FAILED) != 0, 1);
            continue;
        }
        float length = rs_node_distance(actor, rig->beams[beam].a, rig->beams[beam].b);
        bool lies = !is_bent && stroke == 0 && fabsf(rest_length - length) <= AS_IT_LIES;
        if (!is_bent)
            rs_put_bits(out, lies, 1);
        if (!lies)
            rs_put_length(out, rest_length - stroke, fresh);
    }
    rs_put_item(out, &next, count);
}

typedef struct beam_news {
    uint32_t flags; // RS_BEAM_*
    bool lies;
    float rest_length;
} beam_news;

static beam_news get_beam(rs_bit_reader *in, float fresh) {
    beam_news news = {.flags = rs_get_flag(in) ? RS_BEAM_BROKEN : 0};
    news.flags |= rs_get_flag(in) ? RS_BEAM_BENT : 0;
    if (news.flags & RS_BEAM_BROKEN) {
        news.flags |= rs_get_flag(in) ? RS_BEAM_FAILED : 0;
        return news;
    }
    news.lies = !news.flags && rs_get_flag(in);
    news.rest_length = news.lies ? 0 : rs_get_length(in, fresh);
    return news;
}

static void take_beam(rs_actor *actor, uint32_t beam, beam_news news) {
    const rigsim_beam *row = &actor->rig->beams[beam];
    rs_puppet *puppet = actor->puppet;
    if (news.flags & RS_BEAM_BROKEN && !rs_beam_is_broken(actor, beam))
        rs_restore_broken(actor, beam);
    actor->beams.failures += (news.flags & ~(uint32_t)actor->beams.flags[beam] & RS_BEAM_FAILED) != 0;
    actor->beams.flags[beam] = (uint8_t)news.flags;
    if (rs_beam_is_broken(actor, beam) || is_idle(actor->rig, beam))
        return;
    puppet->as_they_lie[beam / RS_WORD_BITS] &= ~((uint32_t)1 << beam % RS_WORD_BITS);
    if (news.lies)
        rs_set_bit(puppet->as_they_lie, beam);
    RS_BEAM_VALUE(actor, beam, rest_length) =
        news.lies ? rs_distance(puppet->to.places[row->a], puppet->to.places[row->b]) : news.rest_length;
}

static bool get_beams(const intake *work) {
    rs_actor *actor = work->actor;
    uint32_t count = rs_items_on_page(actor->rig->beam_count, work->page);
    bool is_mended = rs_get_unsigned(work->in, 0, actor->rig->beam_count) < actor->beams.broken_count;
    uint32_t listed = rs_get_item(work->in, 0, count);
    for (uint32_t i = 0, beam = work->page; i < count; i++, beam += RS_PAGES) {
        beam_news news = {.rest_length = fresh_length(actor->rig, beam)};
        if (i == listed) {
            news = get_beam(work->in, news.rest_length);
            listed = rs_get_item(work->in, i + 1, count);
        }
        is_mended |= rs_beam_is_broken(actor, beam) && !(news.flags & RS_BEAM_BROKEN);
        if (work->takes)
            take_beam(actor, beam, news);
    }
    return is_mended;
}

// ---- all of them

void rs_write_condition(rs_bit_writer *out, const rs_actor *actor, uint32_t page) {
    put_controls(out, actor);
    put_signals(out, actor, page);
    put_beams(out, actor, page);
    rs_write_grips(out, actor, page);
}

static bool get_condition(const intake *work) {
    get_controls(work);
    get_signals(work);
    bool is_mended = get_beams(work);
    rs_read_grips(work->in, work->actor, work->page, work->takes);
    return is_mended;
}

bool rs_check_condition(rs_bit_reader *in, rs_actor *actor, uint32_t page) {
    return get_condition(&(intake){in, actor, page, false});
}

void rs_take_condition(rs_bit_reader *in, rs_actor *actor, uint32_t page) {
    get_condition(&(intake){in, actor, page, true});
}
