// .tobj files: a line for each object, rig and section of road.
#include "terrain/objects.h"
#include "terrain/roads.h"

#include "text/number.h"

#define LONGEST_SPAN 20 // m between two road objects of one road
#define GRID_SPACING 50 // m
#define MOST_SPLITS 1000

enum {
    POSE_NUMBERS = 6,
    SECTION_NUMBERS = 9,
    GRID_SIDE = 10,
};

// The game closes a run of road objects with one more section, at this offset in m from the last.
static const rs_point ROAD_END = {10, 0, 0.9};
static const rs_road_section PLAIN_ROAD = {
    .width = 8, .border_width = 1.4, .border_height = 0.2, .kind = RS_ROAD_FLAT};

typedef struct named_section {
    const char *name;
    rs_road_kind kind;
    bool has_no_pillar;
} named_section;

static const named_section SECTION_KINDS[] = {
    {"flat", RS_ROAD_FLAT, false},         {"left", RS_ROAD_LEFT, false},
    {"right", RS_ROAD_RIGHT, false},       {"both", RS_ROAD_BOTH, false},
    {"bridge", RS_ROAD_BRIDGE, false},     {"bridge_no_pillars", RS_ROAD_BRIDGE, true},
    {"monorail", RS_ROAD_MONORAIL, false}, {"monorail2", RS_ROAD_MONORAIL, true},
    {NULL, RS_ROAD_AUTOMATIC, false},
};

// Whatever border its name says, the ground decides.
static const named_section ROAD_OBJECTS[] = {
    {"road", RS_ROAD_FLAT, false},
    {"roadborderleft", RS_ROAD_AUTOMATIC, false},
    {"roadborderright", RS_ROAD_AUTOMATIC, false},
    {"roadborderboth", RS_ROAD_AUTOMATIC, false},
    {"roadbridge", RS_ROAD_AUTOMATIC, false},
    {"roadbridgenopillar", RS_ROAD_AUTOMATIC, true},
    {NULL, RS_ROAD_AUTOMATIC, false},
};

typedef struct tobj {
    rs_map_reader *reader;
    rs_scanner scanner;
    rs_road road;
    bool is_in_block;  // `road` is then a block's, and otherwise a run of road objects
    bool has_yaw_last; // anywhere in the file
    bool is_yaw_last;  // from here on
} tobj;

// The last row, if no other has the name.
static const named_section *section_named(const named_section *table, rs_slice name) {
    while (table->name && !rs_slice_is_any_case(name, table->name))
        table++;
    return table;
}

static rs_place here(const tobj *file) {
    return (rs_place){file->scanner.file, file->scanner.line_number, 0};
}

static rs_map_pose pose_of(const double numbers[POSE_NUMBERS], bool is_yaw_last) {
    return (rs_map_pose){rs_point_of(numbers), rs_quaternion_of_angles(numbers + 3, is_yaw_last)};
}

// ---- roads

static void add_section(tobj *file, rs_road_section section, const named_section *named, rs_map_pose pose) {
    rs_road *road = &file->road;
    road->place = road->sections.count ? road->place : here(file);
    rs_road_section *added =
        rs_map_has_room(file->reader, RIGSIM_MAP_ROAD_POINTS, road->sections.count + 1, here(file))
            ? RS_MAP_PUSH(file->reader, &road->sections, rs_road_section)
            : NULL;
    if (added)
        *added =
            (rs_road_section){pose,        section.width,       section.border_width, section.border_height,
                              named->kind, named->has_no_pillar};
}

static const rs_map_pose *last_pose(const rs_road *road) {
    return &((const rs_road_section *)road->sections.items)[road->sections.count - 1].pose;
}

// `next` is the road object that begins another.
static void close_road(tobj *file, const named_section *next) {
    if (!file->is_in_block && file->road.sections.count) {
        const rs_map_pose *last = last_pose(&file->road);
        add_section(file, PLAIN_ROAD, next, (rs_map_pose){rs_map_pose_apply(last, ROAD_END), last->rotation});
    }
    rs_finish_road(file->reader, &file->road);
}

static void add_road_object(tobj *file, const named_section *named, rs_map_pose pose) {
    if (file->road.sections.count) {
        rs_point last = last_pose(&file->road)->position;
        if (rs_length(rs_point_sub(pose.position, last)) > LONGEST_SPAN)
            close_road(file, named);
    }
    add_section(file, PLAIN_ROAD, named, pose);
}

// The game loses a run of road objects that a block interrupts, so the map was made without it.
static void begin_block(tobj *file) {
    if (!file->is_in_block && file->road.sections.count) {
        rs_log_note(&file->reader->loader->log, here(file), "road-dropped",
                    "%u road objects from line %u on are dropped, as in the game; move this block above them "
                    "to keep them",
                    (unsigned)file->road.sections.count, (unsigned)file->road.place.line);
        file->road.sections.count = 0;
    }
    rs_finish_road(file->reader, &file->road);
    file->is_in_block = true;
}

static void read_road_option(tobj *file, rs_slice keyword, rs_slice value) {
    rs_log *log = &file->reader->loader->log;
    rs_setting setting = {.key = keyword, .value = rs_bare_value(value), .place = here(file)};
    double splits;
    if (rs_slice_is_any_case(keyword, "collision_enabled"))
        file->road.is_ghost = !rs_setting_is_on(log, &setting);
    else if (rs_slice_is_any_case(keyword, "smoothing_num_splits") &&
             rs_setting_numbers(log, &setting, 0, MOST_SPLITS, &splits, 1))
        file->road.splits = (uint32_t)splits;
}

// ---- rigs

// Mods begin their files' names with a mark such as "b6b0UID-", which a map may leave out.
static const char *find_rig(rs_map_reader *reader, rs_place place, rs_slice name) {
    static const char MARK_END[] = "UID-";
    const char *path = rs_map_find(reader, place, name);
    if (path)
        return path;
    rs_finder *finder = &reader->finder;
    rs_finder_all(finder);
    for (; reader->rig_files_seen < finder->count; reader->rig_files_seen++) {
        const rs_found *found = &finder->entries[reader->rig_files_seen];
        rs_slice own = rs_path_name(found->path);
        own = rs_slice_after(own, rs_slice_find_word(own, MARK_END) + sizeof MARK_END - 1);
        uint32_t *best =
            own.length && found->kind != RS_ENTRY_FOLDER ? rs_names_entry(&reader->rig_files, own) : NULL;
        if (best && (*best == RIGSIM_NONE || rs_slice_compare(rs_slice_of(found->path),
                                                              rs_slice_of(finder->entries[*best].path)) < 0))
            *best = reader->rig_files_seen;
    }
    uint32_t marked = rs_names_find(&reader->rig_files, name);
    return marked == RIGSIM_NONE ? "" : finder->entries[marked].path;
}

static bool names_a_rig(rs_slice word) {
    static const char *const WORDS[] = {"truck", "truck2", "load", "machine", "boat"};
    for (uint32_t i = 0; i < RS_COUNT_OF(WORDS); i++)
        if (rs_slice_is_any_case(word, WORDS[i]))
            return true;
    return false;
}

static void add_rig(tobj *file, rs_slice kind, rs_slice name, rs_map_pose pose) {
    rs_map_reader *reader = file->reader;
    if (rs_slice_is_any_case(kind, "boat") && !reader->terrain->info.has_water)
        return;
    const char *path = find_rig(reader, here(file), name);
    rigsim_map_rig *rig = rs_map_add(reader, RIGSIM_MAP_RIGS, here(file));
    if (!rig)
        return;
    *rig = (rigsim_map_rig){.flags = rs_slice_is_any_case(kind, "truck2") ? RIGSIM_MAP_AT_HEIGHT : 0,
                            .line = file->scanner.line_number,
                            .name = rs_map_keep(reader, name),
                            .path = rs_map_keep(reader, rs_slice_of(path)),
                            .file = file->scanner.file};
    rs_map_pose_store(&pose, rig->position, rig->rotation);
}

// ---- lines

static void add_objects(tobj *file, const rs_slice words[3], rs_map_pose pose) {
    rs_placement placement = {pose, rs_map_keep(file->reader, words[2]), here(file)};
    uint32_t side = rs_slice_is_any_case(words[1], "grid") ? GRID_SIDE : 1;
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t column = i / side, row = i % side;
        placement.pose.position.x = pose.position.x + GRID_SPACING * column;
        placement.pose.position.z = pose.position.z + GRID_SPACING * row;
        rs_place_named_object(file->reader, words[0], &placement);
    }
}

// Where a word should be, one more number is the sign of decimal commas or thousands separators.
static bool is_sound(const tobj *file, const double *numbers, uint32_t count, rs_slice rest,
                     const rs_slice words[3]) {
    double extra;
    uint32_t length = rs_parse_real(rest, &extra);
    bool has_more = length && (length == rest.length || rest.text[length] == ',');
    if (file->is_in_block)
        return (count == POSE_NUMBERS || count == SECTION_NUMBERS) && !has_more &&
               rs_all_within(numbers, count, RS_TERRAIN_REACH);
    return count == POSE_NUMBERS && !has_more && words[0].length && rs_slice_at(rest, 0) != ',' &&
           rs_all_within(numbers, count, RS_TERRAIN_REACH) && (words[1].length || !names_a_rig(words[0]));
}

// False if the line does not begin with a number.
static bool read_placement(tobj *file) {
    double numbers[SECTION_NUMBERS] = {0};
    rs_slice rest = file->scanner.line, words[3] = {0};
    uint32_t count = rs_take_numbers(&rest, numbers, file->is_in_block ? SECTION_NUMBERS : POSE_NUMBERS);
    if (!count)
        return false;
    rest = rs_slice_trim(rest);
    for (uint32_t i = rs_split(rest, " \t,", words, 3); i--;)
        words[i] = rs_bare_value(words[i]);
    const named_section *road_object = section_named(ROAD_OBJECTS, words[0]);
    if (!is_sound(file, numbers, count, rest, words))
        rs_log_warning(
            &file->reader->loader->log, here(file), "bad-line",
            "this is skipped: it needs %s, with a comma right after each number and a point for decimals",
            file->is_in_block ? "nine numbers and a kind of road" : "six numbers and a name");
    else if (file->is_in_block)
        add_section(
            file,
            (rs_road_section){.width = numbers[6], .border_width = numbers[7], .border_height = numbers[8]},
            section_named(SECTION_KINDS, count == SECTION_NUMBERS ? words[0] : rs_slice_of("")),
            pose_of(numbers, file->is_yaw_last));
    else if (road_object->name)
        add_road_object(file, road_object, pose_of(numbers, file->is_yaw_last));
    else if (names_a_rig(words[0]))
        add_rig(file, words[0], words[1], pose_of(numbers, file->has_yaw_last));
    else
        add_objects(file, words, pose_of(numbers, false));
    return true;
}

static void read_directive(tobj *file) {
    rs_slice value = file->scanner.line, keyword = {0};
    rs_next_field(&value, " \t", &keyword);
    if (rs_slice_is_any_case(keyword, "trees")) {
        rs_scanner *kept = RS_MAP_PUSH(file->reader, &file->reader->tree_lines, rs_scanner);
        if (kept)
            *kept = file->scanner;
    } else if (rs_slice_starts_any_case(keyword, "rot_yxz")) {
        file->is_yaw_last = true;
    } else if (rs_slice_starts_any_case(keyword, "begin_procedural_roads")) {
        begin_block(file);
    } else if (file->is_in_block && rs_slice_starts_any_case(keyword, "end_procedural_roads")) {
        rs_finish_road(file->reader, &file->road);
        file->is_in_block = false;
    } else if (file->is_in_block) {
        read_road_option(file, keyword, value);
    }
}

// The game stops only at a line that is exactly "end", and maps were tried in the game.
static bool next_line(rs_scanner *scanner) {
    return rs_next_line(scanner) && !rs_slice_is(scanner->line, "end");
}

void rs_read_placements(rs_map_reader *reader, rs_scanner scanner,
                        void (*read_other)(rs_map_reader *reader, rs_scanner *scanner)) {
    scanner.file = rs_map_keep(reader, rs_slice_of(scanner.file));
    tobj file = {reader, scanner, .is_in_block = false};
    while (next_line(&scanner))
        file.has_yaw_last |= rs_slice_starts_any_case(rs_slice_trim(scanner.line), "rot_yxz");
    while (!reader->status && next_line(&file.scanner)) {
        if (read_placement(&file))
            continue;
        read_directive(&file);
        if (read_other)
            read_other(reader, &file.scanner);
    }
    close_road(&file, ROAD_OBJECTS);
    rs_array_release(&file.road.sections, &reader->loader->pool.allocator);
}
