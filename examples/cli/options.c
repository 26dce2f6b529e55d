// Every option of every verb, and the walk along the command line.
#include "options.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_SECONDS 10
#define MAX_SECONDS 1e6
#define FAR 1e6  // m
#define FAST 1e3 // m/s
#define ANY_VERB 0xffffffffu
#define READS_SCENERY (VERB_CHECK | VERB_INFO | VERB_RUN)
#define PER_FILE(field) true, offsetof(file_request, field)
#define PER_FILE_LIST true, 0
#define GENERAL(field) false, offsetof(request, field)

static const option options[] = {
    {"--config", "NAME", ANY_VERB, PER_FILE(config), read_text, 0, 0,
     "use this configuration (`rigsim info` lists them)"},
    {"--part", "SLOT=PART", ANY_VERB, PER_FILE(parts), read_part, 0, 0,
     "JBeam: fit a part, or none with SLOT=; may repeat"},
    {"--var", "NAME=VALUE", ANY_VERB, PER_FILE(variables), read_variable, -FLT_MAX, FLT_MAX,
     "JBeam: set a tuning variable; may repeat"},
    {"--common", "FOLDER", ANY_VERB, PER_FILE(common_folders), read_word, 0, 0,
     "a folder or .zip of more JBeam parts, looks, map or scenery files; may repeat"},
    {"--size", "L,H,W", ANY_VERB, PER_FILE(size), read_vector, 0.2, 20,
     "hover: the hull's length, height and width (default: 3,1,1.8)"},
    {"--unit-mass", NULL, ANY_VERB, PER_FILE(unit_mass), read_switch, 0, 0,
     "hover: read forces as accelerations"},
    {"--stated-mass", NULL, ANY_VERB, PER_FILE(stated_mass), read_switch, 0, 0,
     "hover: read forces as newtons"},
    {"--at", "T:NAME=VALUE,...", VERB_RUN, PER_FILE_LIST, read_cues, 0, MAX_SECONDS,
     "set controls at T seconds; may repeat (`rigsim keys` lists them)"},
    {"--place", "X,Y,Z", VERB_RUN, PER_FILE(place), read_vector, -FAR, FAR,
     "stand here, in m (default: 0,0,0, or the terrain's start)"},
    {"--heading", "DEGREES", VERB_RUN, PER_FILE(heading), read_optional, -360, 360,
     "start turned this far to the left"},
    {"--height", "H", VERB_RUN, PER_FILE(height), read_number, -FAR, FAR, "start H metres higher"},
    {"--speed", "V", VERB_RUN, PER_FILE(speed), read_number, -FAST, FAST, "start moving forward at V m/s"},
    {"--copies", "N", VERB_RUN, PER_FILE(copies), read_count, 1, 100000,
     "N copies on a square grid, 20 m apart"},
    {"--hull", NULL, VERB_RUN, PER_FILE(hull), read_switch, 0, 0,
     "wrap it in triangles, so that others can hit a rig that has none"},
    {"--node", "N", VERB_RUN, PER_FILE(node), read_text, 0, 0,
     "add the position of a node to the CSV, by its number or its name"},
    {"--signal", "NAME,...", VERB_RUN, PER_FILE_LIST, read_signals, 0, 0,
     "add signals or controls to the CSV; NAME.N picks an index"},

    {"--seconds", "S", VERB_RUN, GENERAL(seconds), read_number, 0, MAX_SECONDS, "how long (default: 10)"},
    {"--ground", "Y", VERB_RUN, GENERAL(ground), read_optional, -FAR, FAR,
     "put the ground plane at height Y (default: 0)"},
    {"--water", "Y", VERB_RUN, GENERAL(water), read_optional, -FAR, FAR, "still water at height Y"},
    {"--wind", "X,Y,Z", VERB_RUN, GENERAL(wind), read_vector, -FAST, FAST, "a steady wind, in m/s"},
    {"--terrain", "FILE", VERB_RUN, GENERAL(terrain), read_text, 0, 0,
     "drive on a map (.terrn2, .terrn, .otc, its folder or .zip) instead of the plane"},
    {"--no-objects", NULL, VERB_RUN, GENERAL(no_objects), read_switch, 0, 0,
     "leave out the map's objects, roads, trees and rigs"},
    {"--gravity", "G", VERB_RUN, GENERAL(gravity), read_optional, 0, FAST,
     "m/s^2 downwards (default: 9.807, or the terrain's)"},
    {"--scenery", "FILE", VERB_RUN, GENERAL(scenery), read_text, 0, 0,
     "add the objects of an objects.txt, or of its folder"},
    {"--longitude", "DEGREES", READS_SCENERY, GENERAL(longitude), read_optional, -360, 360,
     "scenery: where x = z = 0 is (default: its first position)"},
    {"--latitude", "DEGREES", READS_SCENERY, GENERAL(latitude), read_optional, -90, 90,
     "scenery: goes with --longitude"},
    {"--meridian", "DEGREES", READS_SCENERY, GENERAL(meridian), read_optional, -360, 360,
     "scenery: the central meridian (default: that longitude)"},
    {"--surface", "NAME", VERB_RUN | VERB_MEASURE, GENERAL(surface), read_text, 0, 0,
     "what the ground is made of (default: concrete, or the map's land use)"},
    {"--ground-models", "FILE", VERB_RUN | VERB_MEASURE, GENERAL(ground_models), read_text, 0, 0,
     "read more surfaces from a ground-model .cfg file"},
    {"--csv", "PATH", VERB_RUN, GENERAL(csv), read_text, 0, 0,
     "write a row every 0.1 s (- is standard output)"},
    {"--html", "PATH", VERB_RUN, GENERAL(html), read_text, 0, 0,
     "write a page that replays the run in 3D (- is standard output)"},
    {"--gltf", "PATH", VERB_RUN, GENERAL(gltf), read_file_name, 0, 0,
     "write the run as a glTF animation (.glb), dents included"},
    {"--save", "PATH", VERB_RUN, GENERAL(save), read_file_name, 0, 0, "write a snapshot at the end"},
    {"--resume", "PATH", VERB_RUN, GENERAL(resume), read_file_name, 0, 0,
     "go on from a snapshot, for --seconds more"},
    {"-o", "OUT", VERB_PACK | VERB_EXPORT, GENERAL(output), read_file_name, 0, 0, "the file to write"},
    {"--threads", "N", VERB_RUN, GENERAL(threads), read_count, 1, 256, "step on N threads (default: 1)"},
    {"--backend", "NAME", VERB_RUN, GENERAL(backend), read_backend, 0, 0,
     "use this instruction set, such as plain (default: the fastest)"},
    {"--no-sleep", NULL, VERB_RUN, GENERAL(no_sleep), read_switch, 0, 0, "keep vehicles awake at rest"},
    {"--test", "NAME", VERB_MEASURE, GENERAL(tests), read_test, 0, 0,
     "only mass, acceleration, braking, skid_pad, step_steer, tilt or wall; may repeat"},
    {"--strict", NULL, VERB_CHECK, GENERAL(strict), read_switch, 0, 0, "exit with 1 on warnings too"},
    {"--json", NULL, VERB_INFO | VERB_RUN | VERB_KEYS | VERB_MEASURE, GENERAL(json), read_switch, 0, 0,
     "print the result as JSON"},
    {"--zip-names", "CODEPAGE", ANY_VERB, false, 0, read_code_page, 0, 0,
     "how to read names in archives that are not UTF-8, such as CP932"},
    {"--help", NULL, ANY_VERB, GENERAL(help), read_switch, 0, 0, "show this help"},
};

static void put_group(FILE *out, const verb *chosen, bool per_file) {
    enum {
        NAME_COLUMNS = 22
    };
    for (const option *one = options; one < options + COUNT_OF(options); one++) {
        if ((one->verbs & chosen->bit) && one->per_file == per_file)
            fprintf(out, "  %s %-*s%s\n", one->name, NAME_COLUMNS - (int)strlen(one->name),
                    one->value ? one->value : "", one->summary);
    }
}

void put_options(FILE *out, const verb *chosen) {
    bool many = chosen->max_files > 1;
    fputs(many ? "\nOptions for the FILE before them, or for every FILE if they come first:\n"
               : "\nOptions:\n",
          out);
    put_group(out, chosen, true);
    fputs(many ? "\nOther options:\n" : "", out);
    put_group(out, chosen, false);
}

static const option *find_option(const verb *chosen, const char *word) {
    word = strcmp(word, "-h") ? word : "--help";
    size_t length = strcspn(word, "=");
    for (const option *one = options; one < options + COUNT_OF(options); one++) {
        if ((one->verbs & chosen->bit) && strlen(one->name) == length && !strncmp(one->name, word, length))
            return one;
    }
    return NULL;
}

// Reads the option at words[*at], as `--name value` or `--name=value`, and moves *at to its last word.
static bool take_option(const verb *chosen, int count, char **words, int *at, request *asked,
                        file_request *file) {
    const option *found = find_option(chosen, words[*at]);
    if (!found)
        return complain("this verb has no option", words[*at], "");
    const char *equals = strchr(words[*at], '=');
    if (equals && !found->value)
        return complain("the option", found->name, " takes no value");
    if (found->value && !equals && *at + 1 == count)
        return complain("the option", found->name, " needs a value");
    const char *text = equals ? equals + 1 : found->value ? words[++*at] : "";
    char *owner = found->per_file ? (char *)file : (char *)asked;
    return found->read(found, text, asked, owner + found->offset);
}

// To `measure`, "FILE --config A --config B" is the FILE twice.
static bool is_second_config(const verb *chosen, const char *word, const file_request *file,
                             const file_request *common) {
    const option *found = find_option(chosen, word);
    return chosen->bit == VERB_MEASURE && found && !strcmp(found->name, "--config") &&
           file->config != common->config;
}

bool parse_request(const verb *chosen, int count, char **words, request *asked) {
    *asked = (request){.seconds = DEFAULT_SECONDS, .threads = 1};
    asked->files = new_array((size_t)count, sizeof *asked->files);
    file_request common = {.copies = 1};
    file_request *file = &common;
    bool only_files = false;
    for (int at = 0; at < count; at++) {
        if (only_files || words[at][0] != '-') {
            file = &asked->files[asked->file_count++];
            *file = common;
            file->path = words[at];
        } else if (!strcmp(words[at], "--")) {
            only_files = true;
        } else {
            if (is_second_config(chosen, words[at], file, &common)) {
                asked->files[asked->file_count] = *file;
                file = &asked->files[asked->file_count++];
            }
            if (!take_option(chosen, count, words, &at, asked, file))
                return false;
        }
    }
    if (asked->help)
        return true;
    if (asked->longitude.given != asked->latitude.given)
        return complain("the option", "--longitude", " goes with --latitude");
    for (uint32_t i = 0; i < asked->file_count; i++)
        if (asked->files[i].unit_mass && asked->files[i].stated_mass)
            return complain("the option", "--unit-mass", " rules out --stated-mass");
    if (asked->file_count < chosen->min_files && !asked->resume)
        return complain("the verb", chosen->name, " needs a FILE");
    if (chosen->bit & (VERB_PACK | VERB_EXPORT) && !asked->output)
        return complain("the verb", chosen->name, " needs -o OUT");
    if (asked->file_count > chosen->max_files)
        return complain("this verb takes one FILE, and", asked->files[1].path, " is a second");
    return true;
}

void free_request(request *asked) {
    free(asked->files);
    free(asked->cues);
    free(asked->signals);
}
