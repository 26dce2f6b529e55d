// What one actor passes to others: command keys to those nearby, and its brakes to those on its hooks.
#include "machinery/actuators.h"
#include "machinery/links.h"

static rs_vec mean_position(const rs_actor *actor) {
    rs_vec sum = {0, 0, 0};
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        sum = rs_add(sum, rs_node_position(actor, node));
    return rs_scale(sum, 1 / (float)actor->rig->node_count);
}

static bool is_in_range(const rs_actor *source, rs_point centre, const rs_actor *other) {
    rs_search search = {.from = centre,
                        .distance = source->rig->machinery->radius + other->rig->machinery->radius};
    rs_vec from;
    return rs_search_reaches(&search, other, &from) &&
           rs_distance(from, mean_position(other)) < search.distance;
}

static void pass_keys(const rs_actor *source, rs_actor *other) {
    rs_commands *commands = &other->machinery->commands;
    for (uint32_t key = 1; key < other->rig->machinery->commands.key_count; key++) {
        float value = rs_control(source, RIGSIM_CONTROL_COMMAND, key);
        if (key < source->rig->machinery->commands.key_count)
            value = rs_max(value, source->machinery->commands.keys[key].pressed);
        if (value != commands->keys[key].input) {
            commands->keys[key].input = value;
            commands->awake = true;
            rs_actor_wake(other);
        }
    }
    commands->imported = rs_actor_is_live(other) && other->rig->machinery->commands.key_count;
}

void rs_forward_commands(rs_actor *source) {
    bool linked_only = rs_control(source, RIGSIM_CONTROL_FORWARD_COMMANDS, 0) == RIGSIM_FORWARD_LINKED;
    rs_point centre = rs_point_add(source->origin, mean_position(source));
    for (uint32_t slot = 0; slot < source->scene->slot_count; slot++) {
        rs_actor *other = source->scene->actors[slot];
        if (!other || other == source || !(rs_machine_flags(other->rig) & RIGSIM_MACHINE_IMPORTS))
            continue;
        bool linked = source->bus.link_group && other->bus.link_group == source->bus.link_group;
        if ((linked_only && !linked) || !is_in_range(source, centre, other))
            continue;
        pass_keys(source, other);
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
