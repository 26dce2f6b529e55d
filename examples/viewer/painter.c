#include "painter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define GAMMA 2.2f         // OpenGL's fixed functions light colours as a picture stores them
#define SMALLEST_PIECE 1.5 // pixels of radius, below which a piece that does not move is left out

GLuint upload_image(const image *picture, bool repeats) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, repeats);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, repeats ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, (GLsizei)picture->width, (GLsizei)picture->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, picture->pixels);
    return texture;
}

static void find_sphere(const rigsim_vertex *vertices, uint32_t count, float sphere[4]) {
    sphere[3] = 0;
    for (int axis = 0; axis < 3; axis++) {
        float low = INFINITY, high = -INFINITY;
        for (uint32_t i = 0; i < count; i++)
            low = fminf(low, vertices[i].position[axis]), high = fmaxf(high, vertices[i].position[axis]);
        sphere[axis] = (low + high) / 2;
        sphere[3] = hypotf(sphere[3], (high - low) / 2);
    }
}

painting open_painting(rigsim_model *model) {
    painting p = {.looks = open_looks(model)};
    looks *l = &p.looks;
    p.textures = new_array((size_t)l->info.material_count + 1, sizeof *p.textures);
    p.lists = new_array((size_t)l->info.mesh_count + 1, sizeof *p.lists);
    p.spheres = new_array((size_t)l->info.mesh_count + 1, sizeof *p.spheres);
    for (uint32_t i = 0; i < l->info.material_count; i++) {
        uint32_t first = first_with_textures(l, i);
        image picture = first == i ? material_image(l, &l->materials[i]) : (image){0};
        p.textures[i] = picture.pixels ? upload_image(&picture, true) : p.textures[first];
        free(picture.pixels);
    }
    for (uint32_t i = 0; i < l->info.mesh_count; i++)
        find_sphere(l->info.vertices + l->meshes[i].first_vertex, l->meshes[i].vertex_count, p.spheres[i]);
    return p;
}

void close_painting(painting *p) {
    if (p->looks.model)
        glDeleteTextures((GLsizei)p->looks.info.material_count, p->textures);
    for (uint32_t i = 0; i < p->looks.info.mesh_count; i++)
        glDeleteLists(p->lists[i], p->lists[i] != 0);
    close_looks(&p->looks);
    free(p->textures);
    free(p->lists);
    free(p->spheres);
    *p = (painting){0};
}

void multiply_matrix(const double m[12]) {
    glMultMatrixd((const double[16]){m[0], m[4], m[8], 0, m[1], m[5], m[9], 0, m[2], m[6], m[10], 0, m[3],
                                     m[7], m[11], 1});
}

static void set_enabled(GLenum feature, bool is_on) {
    (is_on ? glEnable : glDisable)(feature);
}

static void use_material(const rigsim_model_material *material, GLuint texture, float level) {
    const float *c = material->colour;
    glColor4f(powf(c[0], 1 / GAMMA), powf(c[1], 1 / GAMMA), powf(c[2], 1 / GAMMA), c[3] * level);
    float polish = (1 - material->roughness) * (1 - material->roughness);
    glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, (const float[4]){polish, polish, polish, 1});
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 8 + 80 * polish);
    set_enabled(GL_LIGHTING, !(material->flags & RIGSIM_SHADING_UNLIT));
    set_enabled(GL_CULL_FACE, !(material->flags & RIGSIM_SHADING_TWO_SIDED));
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, (material->flags & RIGSIM_SHADING_TWO_SIDED) != 0);
    set_enabled(GL_TEXTURE_2D, texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    GLint wrap = material->flags & RIGSIM_SHADING_CLAMPED ? GL_CLAMP_TO_EDGE : GL_REPEAT;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    set_enabled(GL_ALPHA_TEST, material->blending == RIGSIM_BLENDING_CUT_OUT);
    glAlphaFunc(GL_GEQUAL, material->cutoff);
    set_enabled(GL_BLEND, material->blending >= RIGSIM_BLENDING_MIX);
    glDepthMask(material->blending < RIGSIM_BLENDING_MIX);
    glBlendFunc(GL_SRC_ALPHA, material->blending == RIGSIM_BLENDING_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

static void draw_triangles(const looks *l, const rigsim_model_mesh *mesh) {
    const rigsim_vertex *vertices =
        (mesh_bends(l, mesh) ? l->vertices : l->info.vertices) + mesh->first_vertex;
    glVertexPointer(3, GL_FLOAT, sizeof *vertices, vertices->position);
    glNormalPointer(GL_FLOAT, sizeof *vertices, vertices->normal);
    glTexCoordPointer(2, GL_FLOAT, sizeof *vertices, vertices->texture);
    glDrawElements(GL_TRIANGLES, (GLsizei)mesh->index_count, GL_UNSIGNED_INT,
                   l->info.indices + mesh->first_index);
}

// A list keeps a rigid mesh on the graphics card.
static void draw_mesh(painting *p, uint32_t index) {
    const rigsim_model_mesh *mesh = &p->looks.meshes[index];
    if (!p->lists[index] && !mesh_bends(&p->looks, mesh)) {
        glNewList(p->lists[index] = glGenLists(1), GL_COMPILE);
        draw_triangles(&p->looks, mesh);
        glEndList();
    }
    if (p->lists[index])
        glCallList(p->lists[index]);
    else
        draw_triangles(&p->looks, mesh);
}

static bool is_in_sight(const lens *through, const double m[12], const float sphere[4]) {
    double at[3], stretch = 0;
    for (size_t i = 0; i < 3; i++) {
        at[i] = m[4 * i] * sphere[0] + m[4 * i + 1] * sphere[1] + m[4 * i + 2] * sphere[2] + m[4 * i + 3];
        stretch = fmax(stretch, m[i] * m[i] + m[4 + i] * m[4 + i] + m[8 + i] * m[8 + i]);
    }
    double radius = sphere[3] * sqrt(stretch), depth = -at[2];
    const double slopes[2] = {through->width / (2 * through->focal), through->height / (2 * through->focal)};
    for (int i = 0; i < 2; i++)
        if (fabs(at[i]) - depth * slopes[i] > radius * sqrt(1 + slopes[i] * slopes[i]))
            return false;
    return radius * through->focal > SMALLEST_PIECE * depth;
}

// Gives its level.
static float place_piece(const painting *p, const rigsim_model_piece *piece, const lens *through,
                         const double camera[12], double m[12]) {
    if (piece->placement != RIGSIM_NONE) {
        const rigsim_placement *placed = &p->looks.placements[piece->placement];
        for (int i = 0; i < 12; i++)
            m[i] = placed->matrix[i];
        return placed->level;
    }
    for (size_t i = 0; i < 12; i++) {
        const double *row = camera + i / 4 * 4;
        const float *column = piece->matrix + i % 4;
        m[i] = row[0] * column[0] + row[1] * column[4] + row[2] * column[8] + (i % 4 == 3 ? row[3] : 0);
    }
    return is_in_sight(through, m, p->spheres[piece->mesh]) ? piece->level : 0;
}

static bool mirrors(const double m[12]) {
    return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) +
               m[2] * (m[4] * m[9] - m[5] * m[8]) <
           0;
}

void paint(painting *p, const lens *through, const double camera[12], paint_pass pass) {
    const looks *l = &p->looks;
    glPushAttrib(GL_ENABLE_BIT | GL_DEPTH_BUFFER_BIT | GL_COLOR_BUFFER_BIT | GL_POLYGON_BIT);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_NORMAL_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    for (const rigsim_model_piece *piece = l->pieces; piece < l->pieces + l->info.piece_count; piece++) {
        uint32_t material = l->meshes[piece->mesh].material;
        if ((l->materials[material].blending >= RIGSIM_BLENDING_MIX) != (pass == PASS_CLEAR) ||
            (piece->view != RIGSIM_VIEW_ALWAYS && piece->view != through->view))
            continue;
        double matrix[12];
        float level = place_piece(p, piece, through, camera, matrix);
        if (level <= 0)
            continue;
        if (pass != PASS_SHAPES)
            use_material(&l->materials[material], p->textures[material], level);
        glFrontFace(mirrors(matrix) ? GL_CW : GL_CCW);
        glPushMatrix();
        multiply_matrix(matrix);
        draw_mesh(p, piece->mesh);
        glPopMatrix();
    }
    glPopAttrib();
}
