// Draws a model with OpenGL 1.4's fixed functions, which every desktop has without a loader. It knows no
// file format, and nothing of vehicles or maps.
#ifndef VIEWER_PAINTER_H
#define VIEWER_PAINTER_H

#include "looks.h"

#include <SDL_opengl.h>

// A model, with what OpenGL holds of it. Open and close it while there is a context.
typedef struct painting {
    looks looks;
    GLuint *textures;    // for each material, or 0
    GLuint *lists;       // for each rigid mesh, once it has been seen
    float (*spheres)[4]; // round each mesh at rest: its centre and its radius
} painting;

// What the camera takes in.
typedef struct lens {
    int width, height; // pixels
    double focal;      // pixels
    int32_t view;      // RIGSIM_VIEW_OUTSIDE, or the seat camera
} lens;

// Takes the model over. It may be NULL.
painting open_painting(rigsim_model *model);
void close_painting(painting *p);

GLuint upload_image(const image *picture, bool repeats);

// Multiplies OpenGL's matrix by one of 3 x 4, row by row.
void multiply_matrix(const double m[12]);

typedef enum paint_pass {
    PASS_SOLID,
    PASS_CLEAR,  // what mixes or adds
    PASS_SHAPES, // the solid pieces, with OpenGL's state as it is
} paint_pass;

// Pieces that move are where pose_looks last put them, in the camera's axes. `camera` takes the others there.
void paint(painting *p, const lens *through, const double camera[12], paint_pass pass);

#endif
