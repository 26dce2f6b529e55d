// The air's density and motion at any place, and the host's calls that set and sample them.
#include "aero/air.h"

#include "actor/surroundings.h"
#include "base/float_mode.h"

#include <string.h>

#define LAPSE_PER_METRE (0.0065 / 288.15) // the standard atmosphere's cooling, over its sea-level temperature
#define MAX_AIR_SPEED 1000.0              // m/s
#define LEAST_FRICTION 0.05f              // of its weight, that holds a thing even on ice

// The density goes as the temperature to the power 5.24947. That is the standard atmosphere's law for
// pressure, so the air thins too fast, but aircraft have been tuned to it.
float rs_air_density(double altitude) {
    float ratio = rs_clamp((float)(1 - LAPSE_PER_METRE * altitude), 0, 2), square = ratio * ratio;
    float remaining_power = 1 + 0.00053f * (1 - ratio); // ratio^-0.00053, to first order
    return RS_SEA_LEVEL_DENSITY * square * square * ratio * sqrtf(sqrtf(ratio)) * remaining_power;
}

static double rise_at(const rigsim_updraught *column, rs_point place) {
    double dx = place.x - column->x, dz = place.z - column->z, square = dx * dx + dz * dz;
    double inner = column->inner_radius, outer = column->outer_radius;
    if (!(place.y < column->top))
        return 0;
    if (square <= inner * inner)
        return column->speed;
    if (!(square < outer * outer))
        return 0;
    return column->speed * (1 + rs_cos(RS_PI * (sqrt(square) - inner) / (outer - inner))) / 2;
}

static rs_vec wind_among(const rs_air *air, uint32_t first, uint32_t end, rs_point place) {
    double rise = 0;
    for (uint32_t i = first; i < end; i++)
        rise += rise_at(&air->updraughts[i], place);
    return (rs_vec){air->wind.x, air->wind.y + (float)rise, air->wind.z};
}

rs_vec rs_wind_at(const rs_scene *scene, rs_point place) {
    return wind_among(scene->air, 0, scene->air->updraught_count, place);
}

rs_vec rs_wind_round(const rs_actor *actor) {
    const rs_air *air = actor->scene->air;
    rs_vec middle = rs_midpoint(actor->bounds.min, actor->bounds.max);
    return air->updraught_count ? rs_wind_at(actor->scene, rs_point_add(actor->origin, middle)) : air->wind;
}

rs_breeze rs_breeze_round(const rs_actor *actor) {
    const rs_air *air = actor->scene->air;
    rs_point low = rs_point_add(actor->origin, actor->bounds.min);
    rs_point high = rs_point_add(actor->origin, actor->bounds.max);
    rs_breeze breeze = {actor, 0, 0};
    for (uint32_t i = 0; i < air->updraught_count; i++) {
        const rigsim_updraught *column = &air->updraughts[i];
        double reach = column->outer_radius;
        if (column->x + reach < low.x || column->x - reach > high.x || column->z + reach < low.z ||
            column->z - reach > high.z)
            continue;
        breeze.first = breeze.end ? breeze.first : i;
        breeze.end = i + 1;
    }
    return breeze;
}

rs_local_air rs_air_at_node(const rs_breeze *breeze, uint32_t node) {
    rs_point place = rs_node_place(breeze->actor, node);
    return (rs_local_air){wind_among(breeze->actor->scene->air, breeze->first, breeze->end, place),
                          rs_air_density(place.y)};
}

void rs_transfer_local_air(rs_archive *archive, rs_local_air *air) {
    rs_archive_vec(archive, &air->wind);
    rs_archive_floats(archive, &air->density, 1);
}

rigsim_status rs_air_open(rs_scene *scene) {
    scene->air = rs_allocate(&scene->allocator, sizeof *scene->air);
    return scene->air ? RIGSIM_OK : RIGSIM_ERROR_MEMORY;
}

static void release_updraughts(rs_scene *scene, rigsim_updraught *updraughts, uint32_t count) {
    rs_release(&scene->allocator, updraughts, count * sizeof *updraughts);
}

void rs_air_close(rs_scene *scene) {
    if (!scene->air)
        return;
    release_updraughts(scene, scene->air->updraughts, scene->air->updraught_room);
    rs_release(&scene->allocator, scene->air, sizeof *scene->air);
    scene->air = NULL;
}

// ---- the host's calls

// By friction, as far as can be told without stepping it.
static bool is_held_to_ground(const rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    rs_water_hit sea;
    rs_point bottom = rs_point_add(actor->origin, actor->bounds.min);
    bool afloat = rs_probe_water(actor, bottom, &sea) && sea.height > bottom.y;
    bool braked = rs_control_on(actor, RIGSIM_CONTROL_PARKING_BRAKE);
    bool hangs = actor->bus.link_group || actor->load_count || rig->vehicle->kind == RIGSIM_KIND_FIXED;
    return !afloat && !hangs && (braked || !rig->wheel_count);
}

// A gusty wind is set at every frame, and must not keep every parked car awake. The change is from the wind
// of its last tick, so a sleeper also feels one that rises slowly.
static bool feels_wind(const rs_actor *actor) {
    rs_vec was = actor->bus.wind, now = rs_wind_round(actor);
    float change = rs_distance(rs_scale(now, rs_length(now)), rs_scale(was, rs_length(was))); // m^2/s^2
    if (change == 0 || actor->aero || !is_held_to_ground(actor))
        return change > 0;
    const rigsim_rig *rig = actor->rig;
    float face_area = rig->airflow ? rig->size * rig->size / 3 : 0; // m^2: no less than one side of it
    float drag = rig->vehicle->node_drag * (float)rig->node_count + RS_SEA_LEVEL_DENSITY / 2 * face_area;
    return drag * change > LEAST_FRICTION * actor->mass * rs_length(actor->scene->gravity);
}

// An aircraft feels an updraught under one wing, which the wind round its middle says nothing of.
static void wake_for_wind(rs_scene *scene, bool of_updraughts) {
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *actor = scene->actors[slot];
        if (actor && actor->idle_ticks && ((of_updraughts && actor->aero) || feels_wind(actor)))
            rs_actor_wake(actor);
    }
}

rigsim_status rigsim_world_set_wind(rigsim_world *world, const double velocity[3]) {
    if (!world || !velocity)
        return RIGSIM_ERROR_ARGUMENT;
    rs_scene *scene = rs_scene_of(world);
    rs_float_mode host = rs_float_mode_enter();
    bool valid = rs_all_within(velocity, 3, MAX_AIR_SPEED);
    if (valid) {
        rs_vec was = scene->air->wind, wind = rs_vec_snap(rs_vec_of_doubles(velocity));
        scene->air->wind = wind;
        if (wind.x != was.x || wind.y != was.y || wind.z != was.z)
            wake_for_wind(scene, false);
    }
    rs_float_mode_leave(host);
    return valid ? RIGSIM_OK : RIGSIM_ERROR_ARGUMENT;
}

// False if the column cannot be.
static bool read_updraught(rigsim_updraught *column, const void *from, uint32_t size) {
    rs_copy_sized(column, sizeof *column, from, size);
    const double lengths[] = {column->x, column->z, column->inner_radius, column->outer_radius};
    if (!rs_all_within(lengths, RS_COUNT_OF(lengths), RS_FARTHEST_SAMPLE) || !rs_is_finite(column->top) ||
        !rs_all_within(&column->speed, 1, MAX_AIR_SPEED) || column->inner_radius < 0)
        return false;
    if (column->outer_radius < column->inner_radius)
        column->outer_radius = column->inner_radius; // a sharp edge
    return true;
}

static rigsim_status replace_updraughts(rs_scene *scene, const char *from, uint32_t size, uint32_t count) {
    rigsim_updraught *copy = count ? rs_allocate(&scene->allocator, count * sizeof *copy) : NULL;
    if (count && !copy)
        return RIGSIM_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        if (!read_updraught(&copy[i], from + (size_t)i * size, size)) {
            release_updraughts(scene, copy, count);
            return RIGSIM_ERROR_ARGUMENT;
        }
    }
    rs_air *air = scene->air;
    const void *was = air->updraughts, *now = copy;
    bool changed = count != air->updraught_count || (count && memcmp(was, now, count * sizeof *copy) != 0);
    release_updraughts(scene, air->updraughts, air->updraught_room);
    air->updraughts = copy;
    air->updraught_count = air->updraught_room = count;
    if (changed)
        wake_for_wind(scene, true);
    return RIGSIM_OK;
}

rigsim_status rigsim_world_set_updraughts(rigsim_world *world, const rigsim_updraught *updraughts,
                                          uint32_t size, uint32_t count) {
    if (!world || (count && (!updraughts || !size)))
        return RIGSIM_ERROR_ARGUMENT;
    if (count > RIGSIM_MAX_UPDRAUGHTS)
        return RIGSIM_ERROR_LIMIT;
    rs_float_mode host = rs_float_mode_enter();
    rigsim_status status = replace_updraughts(rs_scene_of(world), (const char *)updraughts, size, count);
    rs_float_mode_leave(host);
    return status;
}

rigsim_status rigsim_world_list_updraughts(const rigsim_world *world, rigsim_updraught *updraughts,
                                           uint32_t size, uint32_t capacity, uint32_t *count) {
    if (!world || !count || (capacity && !updraughts))
        return RIGSIM_ERROR_ARGUMENT;
    const rs_air *air = rs_scene_of(world)->air;
    for (uint32_t i = 0; i < capacity && i < air->updraught_count; i++)
        rs_copy_sized((char *)updraughts + (size_t)i * size, size, &air->updraughts[i],
                      sizeof *air->updraughts);
    *count = air->updraught_count;
    return RIGSIM_OK;
}

rigsim_status rigsim_world_sample_air(const rigsim_world *world, const double position[3],
                                      rigsim_air_sample *sample, uint32_t size) {
    if (!world || !position || !sample)
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    bool valid = rs_all_within(position, 3, RS_FARTHEST_SAMPLE);
    if (valid) {
        rigsim_air_sample found = {.density = rs_air_density(position[1])};
        rs_vec_store_doubles(found.velocity, rs_wind_at(rs_scene_of(world), rs_point_of(position)));
        rs_copy_sized(sample, size, &found, sizeof found);
    }
    rs_float_mode_leave(host);
    return valid ? RIGSIM_OK : RIGSIM_ERROR_ARGUMENT;
}

// ---- in snapshots

static bool make_room(rs_scene *scene, uint32_t count) {
    rs_air *air = scene->air;
    if (count <= air->updraught_room)
        return true;
    rigsim_updraught *larger = rs_allocate(&scene->allocator, count * sizeof *larger);
    if (!larger)
        return false;
    for (uint32_t i = 0; i < air->updraught_count; i++)
        larger[i] = air->updraughts[i];
    release_updraughts(scene, air->updraughts, air->updraught_room);
    air->updraughts = larger;
    air->updraught_room = count;
    return true;
}

static void transfer_updraught(rigsim_updraught *column, rs_archive *archive) {
    rigsim_updraught stored = *column;
    double *values[] = {&stored.x,    &stored.z, &stored.top, &stored.inner_radius, &stored.outer_radius,
                        &stored.speed};
    for (uint32_t i = 0; i < RS_COUNT_OF(values); i++)
        rs_archive_doubles(archive, values[i], 1);
    archive->failed |= !read_updraught(column, &stored, sizeof stored);
}

// They are the host's settings, so a hash of the state leaves them out.
void rs_air_transfer(rs_scene *scene, rs_archive *archive) {
    if (archive->mode == RS_ARCHIVE_HASH)
        return;
    rs_air air = *scene->air;
    bool restoring = rs_archive_restoring(archive), keeps = restoring && !archive->reading->trial;
    RS_RECORD(archive, "wind", 1) {
        rs_archive_vec(archive, &air.wind);
        archive->failed |= !rs_all_within((double[]){air.wind.x, air.wind.y, air.wind.z}, 3, MAX_AIR_SPEED);
    }
    RS_LIST(archive, "updraughts", 1, &air.updraught_count, RIGSIM_MAX_UPDRAUGHTS, i) {
        rigsim_updraught column = restoring ? (rigsim_updraught){0} : air.updraughts[i];
        transfer_updraught(&column, archive);
        if (keeps)
            air.updraughts[i] = column;
    }
    if (keeps)
        *scene->air = air;
    else if (restoring)
        archive->reading->scratch->failed |= !make_room(scene, air.updraught_count);
}
