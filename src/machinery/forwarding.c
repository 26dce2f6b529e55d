// What one actor passes to others: command keys to those nearby, and its brakes to those on its hooks.
#include "machinery/actuators.h"
#include "machinery/links.h"

static rs_vec mean_position(const rs_actor *actor) {
    rs_vec sum = {0, 0, 0};
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        sum = rs_add(sum, rs_node_position(actor, node));
    return rs_scale(sum, 1 / (float)actor->rig->node_count);
}

bool rs_is_forwarding(const rs_actor *actor) {
    return rs_actor_is_live(actor) && rs_machine_flags(actor->rig) & RIGSIM_MACHINE_FORWARDS &&
           rs_control_on(actor, RIGSIM_CONTROL_FORWARD_COMMANDS);
}

static bool forwards_to(const rs_actor *source, const rs_actor *other) {
    bool linked_only = rs_control(source, RIGSIM_CONTROL_FORWARD_COMMANDS, 0) == RIGSIM_FORWARD_LINKED;
    bool linked = source->bus.link_group && other->bus.link_group == source->bus.link_group;
    return other != source && rs_machine_flags(other->rig) & RIGSIM_MACHINE_IMPORTS &&
           (linked || !linked_only);
}

// `centre` is the first one's.
static bool spheres_meet(const rs_actor *one, rs_point centre, const rs_actor *other) {
    rs_search search = {.from = centre,
                        .distance = one->rig->machinery->radius + other->rig->machinery->radius};
    rs_vec from;
    return rs_search_reaches(&search, other, &from) &&
           rs_distance(from, mean_position(other)) < search.distance;
}

static rs_point centre_of(const rs_actor *actor) {
    return rs_point_add(actor->origin, mean_position(actor));
}

static float forwarded_value(const rs_actor *source, uint32_t key) {
    float value = rs_control(source, RIGSIM_CONTROL_COMMAND, key);
    bool has_key = key < source->rig->machinery->commands.key_count;
    return has_key ? rs_max(value, source->machinery->commands.keys[key].pressed) : value;
}

// No actor is the player's, so each key is held as far as its own control or any source in reach holds it.
static void import_keys(rs_actor *actor) {
    const uint32_t count = actor->rig->machinery->commands.key_count;
    const rs_point centre = centre_of(actor);
    float held[RS_KEY_SLOTS];
    for (uint32_t key = 1; key < count; key++)
        held[key] = rs_control(actor, RIGSIM_CONTROL_COMMAND, key);
    for (uint32_t slot = 0; slot < actor->scene->slot_count; slot++) {
        const rs_actor *source = actor->scene->actors[slot];
        if (!source || !rs_is_forwarding(source) || !forwards_to(source, actor) ||
            !spheres_meet(actor, centre, source))
            continue;
        for (uint32_t key = 1; key < count; key++)
            held[key] = rs_max(held[key], forwarded_value(source, key));
    }
    rs_commands *commands = &actor->machinery->commands;
    for (uint32_t key = 1; key < count; key++) {
        if (held[key] != commands->keys[key].input) {
            commands->keys[key].input = held[key];
            commands->awake = true;
            rs_actor_wake(actor);
        }
    }
    commands->imported = rs_actor_is_live(actor) && count;
}

void rs_forward_commands(rs_actor *source) {
    rs_point centre = centre_of(source);
    for (uint32_t slot = 0; slot < source->scene->slot_count; slot++) {
        rs_actor *other = source->scene->actors[slot];
        if (!other || !forwards_to(source, other) || !spheres_meet(source, centre, other))
            continue;
        import_keys(other);
        if (rs_control_changed(source, RIGSIM_CONTROL_TIE, 0))
            rs_ties_set(other, rs_control_on(source, RIGSIM_CONTROL_TIE));
        if (rs_control_changed(source, RIGSIM_CONTROL_ROPE, 0))
            rs_ropes_set(other, rs_control_on(source, RIGSIM_CONTROL_ROPE));
    }
}

// No actor is the player's, so a tractor can only add to the braking of what it tows, never take it away.
static void add_braking(rs_override *towed, float own, float value) {
    if (value > own && value > towed->value)
        *towed = (rs_override){true, value};
}

static void brake_trailers(const rs_actor *tractor) {
    for (uint32_t row = 0; row < rs_grip_count(tractor->rig, RIGSIM_LINK_HOOK); row++) {
        rs_actor *trailer =
            rs_grip_actor(tractor, RIGSIM_LINK_HOOK, rs_grip_at(tractor, RIGSIM_LINK_HOOK, row));
        if (!trailer || trailer == tractor)
            continue;
        add_braking(&trailer->bus.towed_brake, rs_control(trailer, RIGSIM_CONTROL_BRAKE, 0),
                    tractor->links->brake);
        add_braking(&trailer->bus.towed_parking_brake, rs_control(trailer, RIGSIM_CONTROL_PARKING_BRAKE, 0),
                    rs_control(tractor, RIGSIM_CONTROL_TRAILER_PARKING_BRAKE, 0));
    }
}

void rs_forward_brakes(rs_scene *scene) {
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *actor = scene->actors[slot];
        if (!actor)
            continue;
        // Braking that was itself passed on goes no further, or two actors could hold each other for good.
        bool applied_is_own = actor->rig->powertrain && !actor->bus.towed_brake.active;
        if (actor->links)
            actor->links->brake =
                applied_is_own ? actor->bus.brake : rs_control(actor, RIGSIM_CONTROL_BRAKE, 0);
        actor->bus.towed_brake = actor->bus.towed_parking_brake = (rs_override){false, 0};
    }
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        const rs_actor *actor = scene->actors[slot];
        if (actor && actor->links && actor->bus.link_group &&
            rs_machine_flags(actor->rig) & RIGSIM_MACHINE_FORWARDS)
            brake_trailers(actor);
    }
}
