// Building and checking descriptions, and predicting trouble from them.
#include "desc/schema.h"
#include "scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void every_schema_covers_its_row(void) {
    for (uint32_t number = 0; number < RS_TABLE_COUNT; number++) {
        const rs_table *table = rs_table_of(number);
        size_t covered = sizeof(rigsim_source);
        for (uint32_t i = 0; table && i < table->field_count; covered += table->fields[i++].size)
            CHECK_THAT(table->fields[i].offset == covered, "%s: a gap before %s", table->name,
                       table->fields[i].name);
        CHECK_THAT(!table || covered == table->row_size, "%s: its last fields are not listed", table->name);
    }
}

static void every_key_has_its_own_name_and_number(void) {
    rigsim_key_info key, other;
    for (uint32_t n = 0; rigsim_key_at(n, &key, sizeof key) == RIGSIM_OK; n++) {
        CHECK_OK(rigsim_key_find(key.name, &other, sizeof other));
        CHECK_THAT(other.key == key.key, "two keys are named %s", key.name);
        CHECK(key.unit && key.summary[0] && key.min <= key.initial && key.initial <= key.max);
        for (uint32_t earlier = 0; earlier < n; earlier++)
            CHECK(rigsim_key_at(earlier, &other, sizeof other) == RIGSIM_OK && other.key != key.key);
    }
    CHECK_EQUAL(rigsim_key_find("warp", &key, sizeof key), RIGSIM_ERROR_NOT_FOUND);
}

static void an_older_programs_short_structs_work(void) {
    rigsim_desc *desc = new_desc();
    rigsim_node node;
    memset(&node, 0xff, sizeof node);
    uint32_t old_size = offsetof(rigsim_node, mass);
    CHECK_OK(rigsim_row_init(RIGSIM_TABLE_NODES, &node, old_size));
    CHECK(isnan(node.mass));
    CHECK_OK(rigsim_desc_add(desc, RIGSIM_TABLE_NODES, &node, old_size, NULL));
    GET_ROW(desc, RIGSIM_TABLE_NODES, 0, node);
    CHECK_NEAR(node.mass, 50, 0);

    rigsim_world_options options;
    rigsim_world *world = NULL;
    memset(&options, 0xff, sizeof options);
    rigsim_world_options_init(&options, offsetof(rigsim_world_options, workers));
    CHECK_OK(rigsim_world_create(&options, &world));
    rigsim_actor actor = stand(world, desc, 0, 10, 0);
    run_for(world, 1);
    CHECK_NEAR(state_of(world, actor).velocity[1], -9.81, 0.01);
    rigsim_world_destroy(world);
}

static void a_bad_row_is_refused_with_its_line(void) {
    rigsim_desc *desc = new_desc();
    rigsim_report *report = NULL;
    rigsim_rig *rig = NULL;
    rigsim_diagnostic found;
    CHECK_EQUAL(rigsim_rig_create(desc, NULL, &rig, &report), RIGSIM_ERROR_INPUT);
    CHECK(find_diagnostic(report, "no-nodes", NULL));
    NEW_ROW(rigsim_beam, beam, RIGSIM_TABLE_BEAMS);
    CHECK_OK(rigsim_desc_add_text(desc, "made.rig", &beam.source.file));
    beam.source.line = 12, beam.b = add_node(desc, 0, 0, 0, 1) + 1;
    ADD_ROW(desc, RIGSIM_TABLE_BEAMS, beam);
    CHECK_EQUAL(rigsim_rig_create(desc, NULL, &rig, &report), RIGSIM_ERROR_INPUT);
    CHECK(!rig && find_diagnostic(report, "bad-field", &found));
    CHECK(found.line == 12 && strcmp(found.file, "made.rig") == 0 && strstr(found.message, "its b must"));
    rigsim_report_destroy(report);
    rigsim_desc_destroy(desc);
}

static rigsim_analysis analyse(rigsim_desc *desc, rigsim_report **report) {
    rigsim_rig *rig = compile(desc);
    rigsim_analysis analysis;
    CHECK_OK(rigsim_rig_analyse(rig, &analysis, sizeof analysis, report));
    rigsim_rig_release(rig);
    return analysis;
}

static bool blows_up(rigsim_desc *desc) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = stand(world, desc, 0, 0.1, 0);
    run_for(world, 1);
    bool blown = state_of(world, actor).flags & RIGSIM_ACTOR_BLOWN_UP;
    rigsim_world_destroy(world);
    return blown;
}

// A block with a light mast on three beams, of which the first is the one to be tried.
static rigsim_desc *masted(double spring, double damping) {
    rigsim_desc *desc = new_desc();
    add_block(desc, 1, 1, 1, 800);
    uint32_t mast = add_node(desc, 0, 2, 0, 1);
    add_beam(desc, 2, mast, spring, damping);
    add_beam(desc, 3, mast, 1e5, 10), add_beam(desc, 6, mast, 1e5, 10);
    return desc;
}

static void the_stability_limit_has_its_closed_form(void) {
    rigsim_desc *desc = new_desc();
    add_node(desc, 0, 0, 0, 2), add_node(desc, 1, 1, 0, 6);
    add_beam(desc, 0, 1, 8e6, 1000);
    CHECK_NEAR(analyse(desc, NULL).stiffness_ratio, (8e6 * 0.0005 * 0.0005 + 2 * 1000 * 0.0005) / (4 * 1.5),
               1e-6);
}

static void the_warning_fires_on_what_blows_up_and_its_advice_works(void) {
    static const struct {
        double spring, damping;
        const char *code;
    } trials[] = {{1.8e7, 10, "too-stiff"}, {1e5, 4500, "too-damped"}, {9e7, 12000, "too-stiff"}};
    for (int i = 0; i < 3; i++) {
        rigsim_report *report = NULL;
        rigsim_diagnostic found;
        CHECK(blows_up(masted(trials[i].spring, trials[i].damping)));
        CHECK_EQUAL(analyse(masted(trials[i].spring, trials[i].damping), &report).unstable_beams, 1);
        CHECK(find_diagnostic(report, trials[i].code, &found) && strstr(found.message, "beam 28 "));
        double spring = strtod(strstr(found.message, "spring of") + strlen("spring of"), NULL);
        double damping = strtod(strstr(found.message, "damping of") + strlen("damping of"), NULL);
        CHECK(!blows_up(masted(spring, damping)));
        CHECK_NEAR(analyse(masted(spring, damping), NULL).stiffness_ratio, 0.9, 0.1);
        rigsim_report_destroy(report);
    }
}

static void no_trustworthy_rig_gets_the_warning(void) {
    FILE *summary = fopen(shared_path("reference/truck/summary.csv"), "r");
    char line[2048], path[512], relative[600];
    uint32_t tried = 0, warned = 0;
    CHECK(summary);
    while (fgets(line, sizeof line, summary)) {
        if (!strstr(line, ",yes,") || sscanf(line, "%*[^,],%511[^,]", path) != 1)
            continue;
        snprintf(relative, sizeof relative, "corpus/truck/%s", path);
        warned += analyse(load_desc(shared_path(relative)), NULL).unstable_beams;
        tried++;
    }
    fclose(summary);
    CHECK(tried > 30);
    CHECK_EQUAL(warned, 0);
}

static void nodes_that_will_fold_are_named(void) {
    rigsim_desc *flat = new_desc(), *cage = new_desc();
    rigsim_report *report = NULL;
    rigsim_diagnostic found;
    add_block(flat, 1, 1, 1, 80);
    uint32_t lid = add_node(flat, 0, 1, 0, 10);
    add_beam(flat, 2, lid, 1e5, 0), add_beam(flat, 3, lid, 1e5, 0), add_beam(flat, 6, lid, 1e5, 0);
    CHECK_EQUAL(analyse(flat, &report).unbraced_nodes, 1);
    CHECK(find_diagnostic(report, "unbraced-node", &found) &&
          strstr(found.message, "node 8 has all its beams in one"));
    rigsim_report_destroy(report);
    for (uint32_t i = 0; i < 8; i++) {
        add_node(cage, i & 1, i >> 1 & 1, i >> 2, 10);
        for (uint32_t bit = 1; bit < 8; bit *= 2)
            if (i & bit)
                add_beam(cage, i, i - bit, 1e5, 0);
    }
    CHECK_EQUAL(analyse(cage, NULL).unbraced_nodes, 8);
    CHECK_EQUAL(analyse(masted(1e5, 10), NULL).unbraced_nodes, 0);
}

TEST_MAIN(CASE(every_schema_covers_its_row), CASE(every_key_has_its_own_name_and_number),
          CASE(an_older_programs_short_structs_work), CASE(a_bad_row_is_refused_with_its_line),
          CASE(the_stability_limit_has_its_closed_form),
          CASE(the_warning_fires_on_what_blows_up_and_its_advice_works),
          CASE(no_trustworthy_rig_gets_the_warning), CASE(nodes_that_will_fold_are_named))
