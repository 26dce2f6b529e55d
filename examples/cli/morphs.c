// The targets are kept square to each other and of unit length, so a shape's weights are its dot products.
#include "morphs.h"

#include <math.h>
#include <stdlib.h>

#define TOLERANCE 0.004f    // m by which a vertex may be out along an axis
#define DOUBLING_TARGETS 32 // the tolerance doubles with each so many, which bounds a long run's file
#define NORMAL_WEIGHT 0.02f // m that a normal's change by 1 counts as
#define FARTHEST 1e5f       // m that a vertex of a wreck that has blown up is followed

static double dot(const float *a, const float *b, size_t size) {
    double sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += (double)a[i] * b[i];
    return sum;
}

static float *change_of(const morph_track *track, const rigsim_vertex *vertices) {
    float *change = new_array(track->vertex_count, MORPH_FLOATS * sizeof *change);
    for (size_t i = 0; i < track->vertex_count; i++) {
        for (size_t k = 0; k < 3; k++) {
            float shift = vertices[i].position[k] - track->rest[i].position[k];
            float turn = vertices[i].normal[k] - track->rest[i].normal[k];
            change[MORPH_FLOATS * i + k] = fabsf(shift) < FARTHEST ? shift : 0;
            change[MORPH_FLOATS * i + 3 + k] = isfinite(turn) ? NORMAL_WEIGHT * turn : 0;
        }
    }
    return change;
}

static bool is_noticeable(const morph_track *track, const float *change) {
    float tolerance = TOLERANCE * exp2f((float)track->morphs.count / DOUBLING_TARGETS);
    for (size_t i = 0; i < track->vertex_count; i++, change += MORPH_FLOATS)
        if (fabsf(change[0]) > tolerance || fabsf(change[1]) > tolerance || fabsf(change[2]) > tolerance)
            return true;
    return false;
}

static void scale(float *values, size_t size, size_t stride, double factor) {
    for (size_t i = 0; i < size; i += stride)
        values[i] = (float)(values[i] * factor);
}

void record_shape(morph_track *track, const rigsim_vertex *vertices, size_t most_frames) {
    gltf_morphs *morphs = &track->morphs;
    size_t size = (size_t)MORPH_FLOATS * track->vertex_count, frame = track->frames++;
    float *left = change_of(track, vertices);
    for (uint32_t t = 0; t < morphs->count; t++) {
        const float *target = morphs->targets[t];
        float weight = track->weights[t][frame] = (float)dot(left, target, size);
        for (size_t i = 0; i < size; i++)
            left[i] -= weight * target[i];
    }
    if (!is_noticeable(track, left)) {
        free(left);
        return;
    }
    uint32_t added = morphs->count++;
    morphs->targets = resize_array(morphs->targets, morphs->count, sizeof *morphs->targets);
    track->weights = resize_array(track->weights, morphs->count, sizeof *track->weights);
    morphs->targets[added] = left;
    track->weights[added] = new_array(most_frames, sizeof **track->weights);
    track->weights[added][frame] = (float)sqrt(dot(left, left, size));
    scale(left, size, 1, 1.0 / track->weights[added][frame]);
}

float *settle_morphs(morph_track *track) {
    size_t size = (size_t)MORPH_FLOATS * track->vertex_count, count = track->morphs.count;
    float *weights = new_array(track->frames * count + 1, sizeof *weights);
    for (size_t t = 0; t < count; t++) {
        float largest = 0;
        for (size_t frame = 0; frame < track->frames; frame++)
            largest = fmaxf(largest, fabsf(track->weights[t][frame]));
        for (size_t frame = 0; frame < track->frames; frame++)
            weights[frame * count + t] = track->weights[t][frame] / largest;
        for (size_t k = 0; k < MORPH_FLOATS; k++)
            scale(track->morphs.targets[t] + k, size - k, MORPH_FLOATS,
                  k < 3 ? largest : largest / NORMAL_WEIGHT);
    }
    return weights;
}

void free_morphs(morph_track *track) {
    for (uint32_t t = 0; t < track->morphs.count; t++) {
        free(track->morphs.targets[t]);
        free(track->weights[t]);
    }
    free(track->morphs.targets);
    free(track->weights);
}
