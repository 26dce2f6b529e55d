// What `rigsim info` says of a vehicle's slots, parts and variables.
#include "info.h"

static bool slot_at(const rigsim_desc *desc, uint32_t n, rigsim_slot *slot) {
    return rigsim_desc_get(desc, RIGSIM_TABLE_SLOTS, n, slot, sizeof *slot) == RIGSIM_OK;
}

static bool variable_at(const rigsim_desc *desc, uint32_t n, rigsim_variable *variable) {
    return rigsim_desc_get(desc, RIGSIM_TABLE_VARIABLES, n, variable, sizeof *variable) == RIGSIM_OK;
}

// Empty for RIGSIM_NONE.
static const char *part_name(const rigsim_desc *desc, uint32_t row) {
    rigsim_part part = {0};
    rigsim_desc_get(desc, RIGSIM_TABLE_PARTS, row, &part, sizeof part);
    return rigsim_desc_text(desc, part.name);
}

static void put_member(const char *before, const char *text) {
    fputs(before, stdout);
    put_json(stdout, text);
}

void put_parts_json(const rigsim_desc *desc) {
    unsigned fitted = 0;
    rigsim_slot slot;
    fputs(", \"slots\": [", stdout);
    for (uint32_t n = 0; slot_at(desc, n, &slot); n++) {
        fitted += slot.part != RIGSIM_NONE;
        put_member(n ? ", {\"name\": " : "{\"name\": ", rigsim_desc_text(desc, slot.name));
        put_member(", \"path\": ", rigsim_desc_text(desc, slot.path));
        put_member(", \"part\": ", part_name(desc, slot.part));
        fputs(", \"choices\": [", stdout);
        for (uint32_t i = 0; i < slot.choices.count; i++)
            put_member(i ? ", " : "", part_name(desc, rigsim_desc_indices(desc, &slot.choices)[i]));
        fputs("]}", stdout);
    }
    printf("], \"parts\": %u, \"variables\": [", fitted);
    rigsim_variable variable;
    for (uint32_t n = 0; variable_at(desc, n, &variable); n++) {
        put_member(n ? ", {\"name\": " : "{\"name\": ", rigsim_desc_text(desc, variable.name));
        put_member(", \"unit\": ", rigsim_desc_text(desc, variable.unit));
        printf(", \"value\": %.7g, \"min\": %.7g, \"max\": %.7g}", variable.value, variable.min,
               variable.max);
    }
    putchar(']');
}

static void put_slot(const rigsim_desc *desc, const rigsim_slot *slot) {
    put_plain(stdout, rigsim_desc_text(desc, slot->name));
    fputs(" = ", stdout);
    put_plain(stdout, slot->part == RIGSIM_NONE ? "(empty)" : part_name(desc, slot->part));
    bool has_others = false;
    for (uint32_t i = 0; i < slot->choices.count; i++) {
        uint32_t choice = rigsim_desc_indices(desc, &slot->choices)[i];
        if (choice == slot->part)
            continue;
        fputs(has_others ? ", " : " (or ", stdout);
        put_plain(stdout, part_name(desc, choice));
        has_others = true;
    }
    puts(has_others ? ")" : "");
}

void put_parts_text(const rigsim_desc *desc) {
    rigsim_slot slot;
    for (uint32_t n = 0; slot_at(desc, n, &slot); n++) {
        fputs(n ? "  " : "Slots, for --part SLOT=PART:\n  ", stdout);
        put_slot(desc, &slot);
    }
    rigsim_variable variable;
    for (uint32_t n = 0; variable_at(desc, n, &variable); n++) {
        fputs(n ? "  " : "Variables, for --var NAME=VALUE:\n  ", stdout);
        const char *name = rigsim_desc_text(desc, variable.name);
        put_plain(stdout, name + (*name == '$')); // a shell would expand it
        printf(" = %g ", variable.value);
        put_plain(stdout, rigsim_desc_text(desc, variable.unit));
        printf("%s(%g to %g)\n", variable.unit ? " " : "", variable.min, variable.max);
    }
}
