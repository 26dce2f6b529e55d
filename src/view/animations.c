// Props that move with the vehicle's signals.
#include "view/model.h"

static const rigsim_prop_animation *animation_at(const rigsim_rig *rig, uint32_t row) {
    return (const rigsim_prop_animation *)rs_desc_rows(rig->desc, RIGSIM_TABLE_PROP_ANIMATIONS) + row;
}

static const rigsim_term *term_at(const rigsim_rig *rig, uint32_t row) {
    return (const rigsim_term *)rs_desc_rows(rig->desc, RIGSIM_TABLE_PROP_TERMS) + row;
}

static float described_value(const rigsim_rig *rig, uint32_t prop, uint32_t channel) {
    const rigsim_prop *row = (const rigsim_prop *)rs_desc_rows(rig->desc, RIGSIM_TABLE_PROPS) + prop;
    if (channel >= RS_FIRST_OWN_TURN)
        return 0;
    return rs_bounded(channel < 3 ? row->rotation[channel] : row->offset[channel - 3]);
}

static bool has_memory(const rigsim_rig *rig, const rigsim_prop_animation *row) {
    for (uint32_t i = 0; i < row->terms.count; i++) {
        uint32_t response = term_at(rig, rs_desc_indices(rig->desc, row->terms)[i])->response;
        if (response == RIGSIM_RESPONSE_RISING || response == RIGSIM_RESPONSE_KICK)
            return true;
    }
    return row->flags & (RIGSIM_ANIMATION_CONTINUOUS | RIGSIM_ANIMATION_TOGGLES) || row->travel_time > 0;
}

// Animations may share a term, which must still be read only once a tick.
static void watch_terms(rs_view_model *model, const rigsim_rig *rig, rigsim_list terms) {
    for (uint32_t i = 0; i < terms.count; i++) {
        uint32_t term = rs_desc_indices(rig->desc, terms)[i], place = model->place_of_term[term];
        if (place < model->watched_count && model->watched[place] == term)
            continue;
        model->place_of_term[term] = model->watched_count;
        model->watched[model->watched_count++] = term;
    }
}

void rs_animations_compile(rs_view_model *model, rigsim_rig *rig) {
    uint32_t count = rs_desc_count(rig->desc, RIGSIM_TABLE_PROP_ANIMATIONS);
    uint32_t props = rs_desc_count(rig->desc, RIGSIM_TABLE_PROPS);
    uint32_t terms = rs_desc_count(rig->desc, RIGSIM_TABLE_PROP_TERMS);
    model->animations = RS_TAKE(&rig->pool, rs_animation_plan, count);
    model->moving = RS_TAKE(&rig->pool, uint32_t, count);
    model->first_animation = RS_TAKE(&rig->pool, uint32_t, props);
    model->watched = RS_TAKE(&rig->pool, uint32_t, terms);
    model->place_of_term = RS_TAKE(&rig->pool, uint32_t, terms);
    if (rig->pool.failed)
        return;
    for (uint32_t prop = 0; prop < props; prop++)
        model->first_animation[prop] = RIGSIM_NONE;
    for (uint32_t i = count; i--;) {
        const rigsim_prop_animation *row = animation_at(rig, i);
        model->animations[i] = (rs_animation_plan){rs_gauge_find(rigsim_desc_text(rig->desc, row->gauge)),
                                                   RIGSIM_NONE, model->first_animation[row->prop]};
        model->first_animation[row->prop] = i;
        model->has_inputs |= row->input != 0;
        if (has_memory(rig, row)) {
            model->animations[i].motion = model->motion_count;
            model->moving[model->motion_count++] = i;
            watch_terms(model, rig, row->terms);
        }
    }
}

// `motion` is NULL for an animation without a memory, whose terms are read on the spot.
static float sum_of(const rs_actor *actor, uint32_t animation, const rs_motion *motion) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_prop_animation *row = animation_at(rig, animation);
    float sum = 0;
    for (uint32_t i = 0; i < row->terms.count; i++) {
        uint32_t index = rs_desc_indices(rig->desc, row->terms)[i];
        rs_term term = {.last = 0};
        if (motion)
            term = actor->view->terms[rig->view->place_of_term[index]];
        else
            rs_term_read(&term, term_at(rig, index), actor, false);
        sum = term.applies ? rs_term_add(sum, &term, term_at(rig, index)) : sum;
    }
    if (motion && row->flags & RIGSIM_ANIMATION_TOGGLES)
        sum += motion->latched ? 1.0f : 0.0f;
    else if (row->input)
        sum += rs_control(actor, RIGSIM_CONTROL_PROP_INPUT, animation);
    if (row->flags & RIGSIM_ANIMATION_INDICATORS)
        sum -= rs_indicating(actor);
    return rs_snap(rs_bounded(sum + rs_gauge_read(actor, rig->view->animations[animation].gauge)));
}

static void run_on(rs_motion *motion, const rigsim_prop_animation *row, float start) {
    float rate = rs_bounded(row->gain * motion->sum) * (motion->reversed ? -1.0f : 1.0f);
    float value = start + motion->travelled + rate * RS_TICK_SECONDS;
    if (value > row->max || value < row->min) {
        if (row->flags & RIGSIM_ANIMATION_STOPS) {
            motion->reversed ^= row->flags & RIGSIM_ANIMATION_BOUNCES && (value > row->max) == (rate > 0);
            value = rs_clamp(value, row->min, row->max);
        } else {
            // What passes the limit is kept, so that a fan turns evenly.
            float span = rs_bounded(row->max - row->min);
            float past = span > 0 ? fmodf(rs_bounded(value - row->min), span) : 0;
            value = row->min + (past < 0 ? past + span : past);
        }
    }
    motion->travelled = rs_snap(rs_bounded(value - start));
}

static void move(rs_actor *actor, uint32_t animation, rs_motion *motion) {
    const rigsim_prop_animation *row = animation_at(actor->rig, animation);
    if (row->input && rs_control_changed(actor, RIGSIM_CONTROL_PROP_INPUT, animation))
        motion->latched ^= rs_control(actor, RIGSIM_CONTROL_PROP_INPUT, animation) != 0;
    float target = sum_of(actor, animation, motion);
    if (row->travel_time <= RS_TICK_SECONDS || !actor->view->primed)
        motion->sum = target;
    else if (target != motion->target)
        motion->speed = rs_snap(rs_bounded(fabsf(target - motion->sum) / row->travel_time));
    motion->target = target;
    motion->sum = rs_towards(motion->sum, target, motion->speed * RS_TICK_SECONDS);
    if (row->flags & RIGSIM_ANIMATION_CONTINUOUS)
        run_on(motion, row, described_value(actor->rig, row->prop, row->channel));
}

void rs_animations_tick(rs_actor *actor) {
    const rs_view_model *model = actor->rig->view;
    rs_view *view = actor->view;
    for (uint32_t i = 0; i < model->watched_count; i++)
        rs_term_read(&view->terms[i], term_at(actor->rig, model->watched[i]), actor, view->primed);
    for (uint32_t i = 0; i < model->motion_count; i++)
        move(actor, model->moving[i], &view->motions[i]);
    view->primed = true;
}

static float amount_of(const rs_actor *actor, uint32_t animation) {
    const rigsim_prop_animation *row = animation_at(actor->rig, animation);
    uint32_t place = actor->rig->view->animations[animation].motion;
    const rs_motion *motion = place == RIGSIM_NONE ? NULL : &actor->view->motions[place];
    if (motion && row->flags & RIGSIM_ANIMATION_CONTINUOUS)
        return motion->travelled + row->bias;
    float amount = row->gain * (motion ? motion->sum : sum_of(actor, animation, NULL));
    return (row->flags & RIGSIM_ANIMATION_LIMITED ? rs_clamp(amount, row->min, row->max) : amount) +
           row->bias;
}

void rs_animate_prop(const rs_actor *actor, uint32_t prop, float channels[RS_CHANNELS]) {
    const rs_view_model *model = actor->rig->view;
    for (uint32_t channel = 0; channel < RS_CHANNELS; channel++)
        channels[channel] = described_value(actor->rig, prop, channel);
    for (uint32_t i = model->first_animation[prop]; i != RIGSIM_NONE; i = model->animations[i].next) {
        float *value = &channels[animation_at(actor->rig, i)->channel];
        *value = rs_bounded(*value + amount_of(actor, i));
    }
}
