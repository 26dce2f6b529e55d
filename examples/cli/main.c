// The rigsim command: picks a verb and runs it. docs/command.md is its manual.
#include "request.h"

#include <stdlib.h>
#include <string.h>

static const verb verbs[] = {
    {"check", VERB_CHECK, 1, UINT32_MAX, "FILE...",
     "Report mistakes in vehicles, maps and sceneries, and what will fold or blow up", "hauler.truck",
     verb_check},
    {"info", VERB_INFO, 1, 1, "FILE",
     "Describe a vehicle (size, mass, commands, configurations), a map or a scenery", "hauler.truck --json",
     verb_info},
    {"run", VERB_RUN, 1, UINT32_MAX, "FILE...", "Drive vehicles by a script, and record what they do",
     "hauler.truck --seconds 20 --at 0:engine=1,throttle=1 --at 8:steer=0.3 --html replay.html", verb_run},
    {"measure", VERB_MEASURE, 1, UINT32_MAX, "FILE...",
     "Run the standard tests (speed, brakes, handling, tipping, a crash), and compare vehicles",
     "sprig --config road --config trail", verb_measure},
    {"keys", VERB_KEYS, 0, 1, "[FILE]", "List the controls and signals: all, or those that a vehicle has",
     "hauler.truck", verb_keys},
    {"pack", VERB_PACK, 1, 1, "FILE", "Write a vehicle in a binary form that needs no parser",
     "hauler.truck -o hauler.rig", verb_pack},
    {"export", VERB_EXPORT, 1, 1, "FILE", "Write the looks of a vehicle or a map as glTF, with its textures",
     "hauler.truck -o hauler.glb", verb_export},
};

static void put_overview(FILE *out) {
    fputs("Soft-body vehicle physics.\n\nUsage: rigsim VERB [FILE...] [OPTION...]\n\nVerbs:\n", out);
    for (const verb *one = verbs; one < verbs + COUNT_OF(verbs); one++)
        fprintf(out, "  %-7s %-8s %s\n", one->name, one->operands, one->summary);
    fputs("\nA FILE may be a mod's .zip, or a path into one: mod.zip/cars/van.truck.\n"
          "`rigsim VERB --help` lists a verb's options, and `rigsim --version` gives the version.\n"
          "Exit status: 0 for success (warnings allowed), 1 for a file that cannot be used or a run that\n"
          "blew up, 2 for wrong usage.\n",
          out);
}

static void put_verb_help(const verb *chosen) {
    printf("%s.\n\nUsage: rigsim %s %s [OPTION...]\n", chosen->summary, chosen->name, chosen->operands);
    put_options(stdout, chosen);
    printf("\nExample:\n  rigsim %s %s\n", chosen->name, chosen->example);
}

static int perform(const verb *chosen, int count, char **words) {
    request asked;
    int status = EXIT_SUCCESS;
    if (!parse_request(chosen, count, words, &asked)) {
        fprintf(stderr, "Try `rigsim %s --help`.\n", chosen->name);
        status = EXIT_USAGE;
    } else if (asked.help) {
        put_verb_help(chosen);
    } else {
        status = chosen->perform(&asked);
    }
    free_request(&asked);
    return status;
}

static const verb *find_verb(const char *name) {
    for (const verb *one = verbs; one < verbs + COUNT_OF(verbs); one++) {
        if (!strcmp(name, one->name))
            return one;
    }
    return NULL;
}

static int dispatch(int count, char **words) {
    if (count == 0) {
        put_overview(stderr);
        return EXIT_USAGE;
    }
    if (count == 2 && !strcmp(words[0], "help") && find_verb(words[1])) {
        put_verb_help(find_verb(words[1]));
        return EXIT_SUCCESS;
    }
    if (!strcmp(words[0], "--help") || !strcmp(words[0], "-h") || !strcmp(words[0], "help")) {
        put_overview(stdout);
        return EXIT_SUCCESS;
    }
    if (!strcmp(words[0], "--version")) {
        printf("rigsim %s (simulation revision %u)\n", rigsim_version(),
               (unsigned)rigsim_simulation_revision());
        return EXIT_SUCCESS;
    }
    if (find_verb(words[0]))
        return perform(find_verb(words[0]), count - 1, words + 1);
    complain("there is no verb", words[0], "; `rigsim --help` lists them");
    return EXIT_USAGE;
}

int main(int argc, char **argv) {
    // Diagnostics are escaped a byte at a time, which would be a system call each.
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("rigsim: cannot write to standard output\n", stderr);
        return EXIT_UNUSABLE;
    }
    return status;
}
