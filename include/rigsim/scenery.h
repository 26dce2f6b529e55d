// Scenery objects: reading object files, and giving their objects physical meaning in a world. A library
// built without parsers lacks these calls. East is +x and north is -z. docs/scenery.md is the manual.
#ifndef RIGSIM_SCENERY_H
#define RIGSIM_SCENERY_H

#include "collision.h"
#include "load.h"

#define RIGSIM_MAX_SCENERY_OBJECTS 500000 // with each reference counting as one too
#define RIGSIM_MAX_SCENERY_DEPTH 16       // of files within files

// Beside each run of types are the fields of rigsim_scenery_object that it has, other than its position.
enum {
    RIGSIM_OBJECT_UNKNOWN = 0,
    // size, colour
    RIGSIM_OBJECT_SMOKE = 1,
    RIGSIM_OBJECT_FIRE = 2,
    RIGSIM_OBJECT_BLINK = 3,
    RIGSIM_OBJECT_LAMP = 4,
    RIGSIM_OBJECT_LAMP_RED = 5,
    RIGSIM_OBJECT_LAMP_GREEN = 6,
    RIGSIM_OBJECT_LAMP_BLUE = 7,
    RIGSIM_OBJECT_LAMP_WHITE = 8,
    // range, colour
    RIGSIM_OBJECT_LIGHT = 9,
    // size, count, colour
    RIGSIM_OBJECT_LIGHT_ARRAY = 10,
    // angle, width, length, size
    RIGSIM_OBJECT_PATH = 11,
    RIGSIM_OBJECT_PATH_RED = 12,
    RIGSIM_OBJECT_PATH_GREEN = 13,
    RIGSIM_OBJECT_PATH_BLUE = 14,
    RIGSIM_OBJECT_PATH_WHITE = 15,
    RIGSIM_OBJECT_PATH_STROBE = 16,
    RIGSIM_OBJECT_PATH_VASI = 17,
    RIGSIM_OBJECT_LINE_ARRAY = 18,
    // inner_radius, outer_radius, speed
    RIGSIM_OBJECT_THERMAL = 19,
    // count, width, height, size
    RIGSIM_OBJECT_ARRAY = 20,
    RIGSIM_OBJECT_FIXED_ARRAY = 21,
    RIGSIM_OBJECT_WATER_ARRAY = 22,
    // width, length
    RIGSIM_OBJECT_DECAL = 23,
    RIGSIM_OBJECT_FIXED_DECAL = 24,
    // angle, width, length, turn
    RIGSIM_OBJECT_ROAD = 25,
    RIGSIM_OBJECT_DARK_ROAD = 26,
    RIGSIM_OBJECT_TRACK = 27,
    // angle, scale; and from that, length and width
    RIGSIM_OBJECT_PATCH = 28,
    RIGSIM_OBJECT_RUNWAY = 29,
    RIGSIM_OBJECT_DARK_RUNWAY = 30,
    // angle, scale
    RIGSIM_OBJECT_BEAM = 31,
    RIGSIM_OBJECT_BUOY = 32,
    RIGSIM_OBJECT_FLOAT = 33,
    RIGSIM_OBJECT_WINDSOCK = 34,
    RIGSIM_OBJECT_WINDVANE = 35,
    RIGSIM_OBJECT_SURFACE = 36,
    RIGSIM_OBJECT_GROUP = 37,
    RIGSIM_OBJECT_FIXED_GROUP = 38,
    RIGSIM_OBJECT_SPINNER = 39,
    RIGSIM_OBJECT_MESH = 40,
    // angle, scale, frame_rate, range
    RIGSIM_OBJECT_ANIMATION = 41,
    // angle, range
    RIGSIM_OBJECT_SOUND = 42,
};

enum {
    RIGSIM_OBJECT_LIT = 1 << 0, // at night
};

// What its type lacks is 0, or 1 for `scale`. The strings live as long as the scenery, and quote a file.
typedef struct rigsim_scenery_object {
    uint32_t type;  // RIGSIM_OBJECT_*
    uint32_t flags; // RIGSIM_OBJECT_LIT
    uint32_t line;  // in `file`
    uint32_t reserved;
    double position[3];                        // m; y is the height above the ground
    double angle;                              // rad about +y, from east to its length
    double scale[3];                           // along its length (x), upwards (y) and across it (z)
    double size, width, length, height, range; // m
    double turn;                               // rad that `angle` gains along its length
    double count;                              // of lights or copies
    double colour[3];                          // red, green and blue, as written
    double frame_rate;                         // 1/s
    double inner_radius, outer_radius;         // m
    double speed;                              // m/s upwards
    const char *name;                          // as written, such as that of its mesh or image
    const char *type_name;                     // such as "runway"
    const char *file;                          // the path of the one that it is in
    void *reserved_pointer;
} rigsim_scenery_object;

// One place where a ground texture lies.
typedef struct rigsim_scenery_tile {
    double corner[2]; // degrees: longitude and latitude of the south-west corner
    double size;      // m; 0 for the size that its file records
    const char *name; // of its object file, such as "txt000.txt"
    void *reserved_pointer;
} rigsim_scenery_tile;

enum {
    RIGSIM_SCENERY_ORIGIN = 1 << 0,   // `origin` is given; otherwise it is the first position read
    RIGSIM_SCENERY_MERIDIAN = 1 << 1, // `central_meridian` is given; otherwise it is the origin's
};

typedef struct rigsim_scenery_options {
    uint32_t size;
    uint32_t flags;          // RIGSIM_SCENERY_*
    double origin[2];        // degrees: the longitude and latitude of x = z = 0
    double central_meridian; // degrees
    uint32_t tile_count, reserved;
    const rigsim_scenery_tile *tiles; // these take the place of auto_objects.txt
    void *reserved_pointer;
} rigsim_scenery_options;

typedef struct rigsim_scenery_info {
    double origin[2], central_meridian; // degrees, as used
    uint32_t object_count, file_count;
} rigsim_scenery_info;

typedef struct rigsim_scenery rigsim_scenery;

RIGSIM_API void rigsim_scenery_options_init(rigsim_scenery_options *options, uint32_t size);

// Reads an object file, or a folder's objects.txt, and the files that it refers to: from its own folder, then
// the load options' common folders, and nowhere else. The caller owns *scenery. Fails as rigsim_load_file
// does.
RIGSIM_API rigsim_status rigsim_scenery_load(const char *path, const rigsim_load_options *load_options,
                                             const rigsim_scenery_options *options, rigsim_scenery **scenery,
                                             rigsim_report **report);

// NULL is allowed. Sites made from it live on.
RIGSIM_API void rigsim_scenery_destroy(rigsim_scenery *scenery);

// Its origin and its counts.
RIGSIM_API rigsim_status rigsim_scenery_get_info(const rigsim_scenery *scenery, rigsim_scenery_info *info,
                                                 uint32_t size);

// Copies object `index`, which is below the info's `object_count`.
RIGSIM_API rigsim_status rigsim_scenery_get_object(const rigsim_scenery *scenery, uint32_t index,
                                                   rigsim_scenery_object *object, uint32_t size);

// ---- in a world

// A scenery as it stands in one world.
typedef struct rigsim_site rigsim_site;

// Fills `mesh`, which arrives initialised, with an object's triangles: unscaled, in its own axes, with y up.
// They need last only until the next call. Returns 0 if it has none.
typedef uint32_t (*rigsim_mesh_source)(void *user, const rigsim_scenery_object *object,
                                       rigsim_mesh_data *mesh);

typedef struct rigsim_site_options {
    uint32_t size;
    uint32_t paving; // the surface of runways, roads and tracks; asphalt
    uint32_t layers; // of its colliders; 0
    uint32_t reserved;
    double cloud_base;         // m above the ground at which thermals end; 1500
    rigsim_mesh_source meshes; // may be NULL
    void *mesh_user;           // passed to `meshes`
} rigsim_site_options;

RIGSIM_API void rigsim_site_options_init(rigsim_site_options *options, uint32_t size);

// Lays a scenery on the colliders that the world has now, as more colliders (whose `user` is the object's
// index) and more updraughts. The caller owns *site. Can fail with LIMIT or MEMORY.
RIGSIM_API rigsim_status rigsim_world_add_scenery(rigsim_world *world, const rigsim_scenery *scenery,
                                                  const rigsim_site_options *options, rigsim_site **site);

// NULL is allowed. Its colliders and updraughts stay in the world.
RIGSIM_API void rigsim_site_destroy(rigsim_site *site);

// Where an object is now, with floats on the water and windsocks down the wind: m, and a quaternion x, y, z,
// w.
RIGSIM_API rigsim_status rigsim_site_get_pose(const rigsim_world *world, const rigsim_site *site,
                                              uint32_t index, double position[3], double rotation[4]);

// Moves the colliders of floats and buoys to where they are now. Call it between steps, if there are waves.
RIGSIM_API rigsim_status rigsim_site_update(rigsim_world *world, const rigsim_site *site);

#endif
