// Turns a mesh's shapes through a run into a few morph targets, and their weights in each frame.
//
// One target a frame would make a file of gigabytes. But a dent stays and a spring swings, so most shapes are
// sums of a few others. A frame adds a target only for what the earlier ones cannot make between them.
#ifndef CLI_MORPHS_H
#define CLI_MORPHS_H

#include "gltf.h"

// Start from {.rest, .vertex_count}.
typedef struct morph_track {
    const rigsim_vertex *rest;
    uint32_t vertex_count;
    gltf_morphs morphs;
    float **weights; // for each target, of each frame
    size_t frames;
} morph_track;

// `most_frames` is the same each time.
void record_shape(morph_track *track, const rigsim_vertex *vertices, size_t most_frames);

// Gives the weights frame by frame, each within 1 of 0, for the caller to free. Record nothing after this.
float *settle_morphs(morph_track *track);

void free_morphs(morph_track *track);

#endif
