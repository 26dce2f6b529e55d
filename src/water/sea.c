// The world's water at any place and time, and the host's calls that set and sample it.
#include "water/sea.h"

#include "actor/surroundings.h"
#include "base/float_mode.h"

#define WAVE_SPEED_FACTOR 1.25 // m/s for the root of a metre of wavelength: deep water's
#define LEAST_WAVELENGTH 0.01  // m
#define MAX_WAVE_FIGURE 1e6    // for any of a wave's numbers
#define MAX_DEPTH 1e6f         // m
#define MAX_FLOW 1e3f          // m/s

static const rigsim_wave_train stock_trains[] = {
    {180, 1, 4, 1.579}, {87, 0.5, 2, 0.789}, {11, 0.25, 0.5, 0.386}, {4, 2, 0.1, 0}, {4.1, 2, 0.1, 1.579},
};

static const rigsim_water_options default_options = {.size = sizeof default_options, .surface_reach = 10};

void rs_sea_look(rs_sea_view *view, const rs_sea *sea, rs_point origin, uint64_t step) {
    view->sea = sea;
    view->origin = origin;
    view->seconds = (double)step / RIGSIM_STEPS_PER_SECOND;
    view->level = (float)(sea->level - origin.y);
    view->calm_x = (float)(sea->calm_x - origin.x);
    view->calm_z = (float)(sea->calm_z - origin.z);
    for (uint32_t i = 0; i < sea->train_count; i++) {
        const rs_wave_train *train = &sea->trains[i];
        double turns =
            train->frequency * view->seconds + train->turns_x * origin.x + train->turns_z * origin.z;
        view->phases[i] = (float)(turns - floor(turns));
    }
}

static float within(double value, float limit) {
    return rs_is_finite(value) ? rs_snap(rs_limit((float)value, limit)) : 0;
}

void rs_sea_ask_host(const rs_sea_view *view, const rs_vecs *points, rs_soundings *soundings) {
    const rs_sea *sea = view->sea;
    double positions[RS_LANES * 3];
    rigsim_water_sample samples[RS_LANES];
    for (size_t lane = 0; lane < RS_LANES; lane++) {
        rs_vec point = rs_lane_vec(points, (uint32_t)lane);
        rs_point_store(&positions[3 * lane],
                       rs_vec_is_finite(point) ? rs_point_add(view->origin, point) : view->origin);
        samples[lane] = (rigsim_water_sample){.height = sea->level};
    }
    sea->surface(sea->surface_user, view->seconds, positions, samples, RS_LANES);
    for (uint32_t lane = 0; lane < RS_LANES; lane++) {
        const double *flow = samples[lane].velocity;
        double height = rs_is_finite(samples[lane].height) ? samples[lane].height : sea->level;
        height = height < sea->level + sea->reach ? height : sea->level + sea->reach;
        soundings->depth.lane[lane] = within(height - positions[3 * lane + 1], MAX_DEPTH);
        rs_vec velocity = {within(flow[0], MAX_FLOW), within(flow[1], MAX_FLOW), within(flow[2], MAX_FLOW)};
        rs_set_lane_vec(&soundings->flow, lane, velocity);
    }
}

// The water over or under any one place; false in a dry world.
static bool water_at(const rs_scene *scene, uint64_t step, rs_point place, rigsim_water_sample *sample) {
    const rs_sea *sea = scene->sea;
    if (!sea->present)
        return false;
    *sample = (rigsim_water_sample){.height = sea->level};
    if (rs_sea_is_flat(sea))
        return true;
    // About a point of the calm surface, floats hold the wave's height to full precision.
    rs_sea_view view;
    rs_sea_look(&view, sea, (rs_point){place.x, sea->level, place.z}, step);
    float rise = within(place.y - sea->level, MAX_DEPTH / 2);
    rs_vecs points = {0};
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        points.y.lane[lane] = lane ? 0 : rise;
    rs_soundings soundings;
    RS_DISPATCH(scene->width, rs_sea_sound)(&view, &points, &soundings);
    sample->height += soundings.depth.lane[1];
    rs_vec_store_doubles(sample->velocity, rs_lane_vec(&soundings.flow, 0));
    return true;
}

bool rs_probe_water(const rs_actor *actor, rs_point place, rs_water_hit *hit) {
    double position[3];
    rigsim_water_sample sample;
    rs_point_store(position, place);
    if (!rs_all_within(position, 3, RS_FARTHEST_SAMPLE) ||
        !water_at(actor->scene, rs_actor_now(actor), place, &sample))
        return false;
    *hit = (rs_water_hit){sample.height, rs_vec_of_doubles(sample.velocity)};
    return true;
}

rigsim_status rs_sea_open(rs_scene *scene) {
    scene->sea = rs_allocate(&scene->allocator, sizeof *scene->sea);
    return scene->sea ? RIGSIM_OK : RIGSIM_ERROR_MEMORY;
}

void rs_sea_close(rs_scene *scene) {
    rs_release(&scene->allocator, scene->sea, sizeof *scene->sea);
    scene->sea = NULL;
}

// ---- the host's calls

static bool is_figure(double value) {
    return value >= 0 && value <= MAX_WAVE_FIGURE;
}

static bool add_train(rs_sea *sea, const rigsim_wave_train *train) {
    if (!is_figure(train->wavelength) || train->wavelength < LEAST_WAVELENGTH || !is_figure(train->gain) ||
        !is_figure(train->max_amplitude) || !is_figure(fabs(train->direction)))
        return false;
    if (sea->surface || (sea->state == 0 && sea->state_growth == 0))
        return true;
    double x = rs_sin(train->direction), z = rs_cos(train->direction), length = train->wavelength;
    sea->trains[sea->train_count++] = (rs_wave_train){
        .turns_x = x / length,
        .turns_z = z / length,
        .frequency = WAVE_SPEED_FACTOR / sqrt(length),
        .from_x = rs_snap((float)x),
        .from_z = rs_snap((float)z),
        .gain = (float)train->gain,
        .max_amplitude = (float)train->max_amplitude,
    };
    double steady = train->gain * sea->state;
    sea->reach += sea->state_growth == 0 && steady < train->max_amplitude ? steady : train->max_amplitude;
    return true;
}

static bool plan_sea(rs_sea *sea, const rigsim_water_options *options) {
    if (!rs_all_within(&options->level, 1, RS_FARTHEST_SAMPLE) ||
        !rs_all_within(options->calm_centre, 2, RS_FARTHEST_SAMPLE) || !is_figure(options->sea_state) ||
        !is_figure(options->sea_state_growth) || !is_figure(options->surface_reach) ||
        (options->train_count && !options->trains))
        return false;
    *sea = (rs_sea){
        .present = true,
        .level = options->level,
        .reach = options->surface ? options->surface_reach : 0,
        .calm_x = options->calm_centre[0],
        .calm_z = options->calm_centre[1],
        .state = (float)options->sea_state,
        .state_growth = (float)options->sea_state_growth,
        .surface = options->surface,
        .surface_user = options->surface_user,
    };
    const rigsim_wave_train *trains = options->train_count ? options->trains : stock_trains;
    uint32_t count = options->train_count ? options->train_count : RS_COUNT_OF(stock_trains);
    for (uint32_t i = 0; i < count; i++)
        if (!add_train(sea, &trains[i]))
            return false;
    return true;
}

// Setting the same flat water at every frame lets actors sleep.
static void replace_sea(rs_scene *scene, const rs_sea *sea) {
    const rs_sea *was = scene->sea;
    bool same = sea->present == was->present && sea->level == was->level && rs_sea_is_flat(sea) &&
                rs_sea_is_flat(was);
    *scene->sea = *sea;
    for (uint32_t slot = 0; !same && slot < scene->slot_count; slot++)
        if (scene->actors[slot])
            rs_actor_wake(scene->actors[slot]);
}

void rigsim_water_options_init(rigsim_water_options *options, uint32_t size) {
    rs_options_init(options, size, &default_options, sizeof default_options);
}

rigsim_status rigsim_world_set_water(rigsim_world *world, const rigsim_water_options *options) {
    rigsim_water_options settings = default_options;
    if (!world || !rs_options_read(&settings, sizeof settings, options))
        return RIGSIM_ERROR_ARGUMENT;
    if (settings.train_count > RIGSIM_MAX_WAVE_TRAINS)
        return RIGSIM_ERROR_LIMIT;
    rs_float_mode host = rs_float_mode_enter();
    rs_sea sea;
    bool valid = plan_sea(&sea, &settings);
    if (valid)
        replace_sea(rs_scene_of(world), &sea);
    rs_float_mode_leave(host);
    return valid ? RIGSIM_OK : RIGSIM_ERROR_ARGUMENT;
}

rigsim_status rigsim_world_set_still_water(rigsim_world *world, double level) {
    rigsim_water_options options = default_options;
    options.level = level;
    return rigsim_world_set_water(world, &options);
}

rigsim_status rigsim_world_remove_water(rigsim_world *world) {
    if (!world)
        return RIGSIM_ERROR_ARGUMENT;
    replace_sea(rs_scene_of(world), &(rs_sea){.present = false});
    return RIGSIM_OK;
}

rigsim_status rigsim_world_sample_water(const rigsim_world *world, const double position[3],
                                        rigsim_water_sample *sample, uint32_t size) {
    if (!world || !position || !sample)
        return RIGSIM_ERROR_ARGUMENT;
    const rs_scene *scene = rs_scene_of(world);
    rs_float_mode host = rs_float_mode_enter();
    rigsim_status status = RIGSIM_ERROR_ARGUMENT;
    rigsim_water_sample found;
    if (rs_all_within(position, 3, RS_FARTHEST_SAMPLE))
        status =
            water_at(scene, scene->step, rs_point_of(position), &found) ? RIGSIM_OK : RIGSIM_ERROR_NOT_FOUND;
    if (status == RIGSIM_OK)
        rs_copy_sized(sample, size, &found, sizeof found);
    rs_float_mode_leave(host);
    return status;
}

// ---- in snapshots

static void transfer_train(rs_wave_train *train, rs_archive *archive) {
    rs_archive_doubles(archive, &train->turns_x, 1);
    rs_archive_doubles(archive, &train->turns_z, 1);
    rs_archive_doubles(archive, &train->frequency, 1);
    rs_archive_floats(archive, &train->from_x, 1);
    rs_archive_floats(archive, &train->from_z, 1);
    rs_archive_floats(archive, &train->gain, 1);
    rs_archive_floats(archive, &train->max_amplitude, 1);
    archive->failed |= !rs_all_within((double[]){train->turns_x, train->turns_z, train->frequency}, 3,
                                      2 / LEAST_WAVELENGTH) ||
                       !rs_all_within((double[]){train->from_x, train->from_z}, 2, 1) ||
                       !is_figure(train->gain) || !is_figure(train->max_amplitude);
}

static void transfer_level(rs_sea *sea, bool *has_surface, rs_archive *archive) {
    rs_archive_bool(archive, &sea->present);
    rs_archive_bool(archive, has_surface);
    rs_archive_doubles(archive, &sea->level, 1);
    rs_archive_doubles(archive, &sea->reach, 1);
    rs_archive_doubles(archive, &sea->calm_x, 1);
    rs_archive_doubles(archive, &sea->calm_z, 1);
    rs_archive_floats(archive, &sea->state, 1);
    rs_archive_floats(archive, &sea->state_growth, 1);
    archive->failed |=
        !rs_all_within((double[]){sea->level, sea->calm_x, sea->calm_z}, 3, RS_FARTHEST_SAMPLE) ||
        !is_figure(sea->reach / RIGSIM_MAX_WAVE_TRAINS) || !is_figure(sea->state) ||
        !is_figure(sea->state_growth);
}

// It is the host's setting, so a hash of the state leaves it out. The host's own surface cannot be stored, so
// the world keeps the one that it has.
void rs_sea_transfer(rs_scene *scene, rs_archive *archive) {
    if (archive->mode == RS_ARCHIVE_HASH)
        return;
    rs_sea sea = *scene->sea;
    bool has_surface = sea.surface != NULL;
    RS_RECORD(archive, "water", 1)
        transfer_level(&sea, &has_surface, archive);
    RS_LIST(archive, "waves", 1, &sea.train_count, RIGSIM_MAX_WAVE_TRAINS, i)
        transfer_train(&sea.trains[i], archive);
    if (!rs_archive_restoring(archive))
        return;
    sea.surface = has_surface ? sea.surface : NULL;
    if (!archive->reading->trial)
        *scene->sea = sea;
    else if (has_surface && !sea.surface)
        rs_log_warning(
            archive->reading->log, (rs_place){"", 0, 0}, "missing-surface",
            "the water had a surface of the host's, and is flat without it; set it before restoring");
}
