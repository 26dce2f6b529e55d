// Reading Torque scripts.
#include "garage.h"

#include <stdio.h>
#include <string.h>

static double thrust_from(const char *before, const char *value) {
    char text[1024];
    snprintf(text, sizeof text, "%s datablock HoverVehicleData(A) { mainThrustForce = %s; };", before, value);
    rigsim_desc *desc = parse_script(text, NULL, NULL);
    double thrust = cushion_of(desc).forward_thrust;
    rigsim_desc_destroy(desc);
    return thrust;
}

static void expressions_are_worked_out(void) {
    CHECK_NEAR(thrust_from("", "2 + 3 * -(4 - 6) / 4"), 3.5, 0);
    CHECK_NEAR(thrust_from("", "0x1F % 8 << 1 | 1"), 15, 0);
    CHECK_NEAR(thrust_from("", "1 @ 2 + 3"), 15, 0);
    CHECK_NEAR(thrust_from("", "\"a\" $= 'A' && !false ? .5e1 : 9"), 5, 0);
    CHECK_NEAR(thrust_from("$a::B[1, 2] = 7;", "$A::b1_2"), 7, 0);
    CHECK_NEAR(thrust_from("datablock Other(S) { r[1] = 4; };", "s.R[2 - 1] + nothing(1, \")\")"), 4, 0);
}

static void other_script_is_never_run(void) {
    CHECK_NEAR(thrust_from("$x = 1; function A::f(%y) { $x = 2; echo(\"}\"); } /* $x = 3; */ // $x = 4;\n"
                           "package P { function g() {} }; new Thing(T) { a = 1; };",
                           "$x"),
               1, 0);
}

// Of block B, which has a mass of 500 unless something else is said about line 2.
static void check_mass(const char *statements, double mass, const char *code) {
    char text[1024];
    snprintf(text, sizeof text,
             "$m = 100; datablock HoverVehicleData(B) { mass = 500; dragForce = 1; stabSpringConstant = 1e6; "
             "};\n%s",
             statements);
    rigsim_report *report = NULL;
    rigsim_load_options options = {.size = sizeof options, .config = "B"};
    rigsim_desc *desc = parse_script(text, &options, &report);
    double total = 0;
    rigsim_node node;
    for (uint32_t i = 0; rigsim_desc_get(desc, RIGSIM_TABLE_NODES, i, &node, sizeof node) == RIGSIM_OK; i++)
        total += node.mass;
    rigsim_diagnostic said = {0};
    bool is_told = code ? find_diagnostic(report, code, &said) && said.line == 2 : !report;
    CHECK_THAT(total > mass - 1e-3 && total < mass + 1e-3 && is_told, "%s gives %g kg", statements, total);
    rigsim_desc_destroy(desc);
    rigsim_report_destroy(report);
}

static void every_kind_of_assignment_counts(void) {
    check_mass("$m *= 3; $m += 20; $m -= 2; $m /= 2; $m++; $m++; $m--; B.mass = $m;", 160, NULL);
    check_mass("$m %= 7; $m <<= 4; $m |= 3; $m &= 62; $m ^= 8; $m >>= 1; b.MASS = $m %100;", 21, NULL);
    check_mass("B.mass /= 4;", 125, NULL);
    check_mass("\"B\".mass = 7;", 7, NULL);
    check_mass("%a = $b = 3; $name = B; $name.mass = %a * $b;", 9, NULL);
    check_mass("B.setFieldValue(\"mass\", 40);", 40, NULL);
    check_mass("Elsewhere.mass = 1; echo(B.mass);", 500, NULL);
}

static void an_heir_keeps_what_it_inherited(void) {
    check_mass(
        "datablock Any(A) { mass = 30; }; A.mass = 40; datablock HoverVehicleData(B : A) { dragForce = 1; "
        "stabSpringConstant = 1e6; }; A.mass = 50;",
        40, NULL);
    check_mass("datablock Any(C : B) {}; B.mass += 1; B.mass += C.mass;", 1001, NULL);
}

static void conditions_are_followed_or_else_reported(void) {
    check_mass("if ($m > 50) B.mass = 1; else B.mass = 2;", 1, NULL);
    check_mass("if (!$m) { B.mass = 1; } else if ($m < 0) B.mass = 2; else { $m = 3; B.mass = $m; }", 3,
               NULL);
    check_mass("if (!$m) if ($m) B.mass = 1; else B.mass = 2;", 500, NULL);
    check_mass("if (isHeavy()) B.mass = 1;", 500, "not-run");
    check_mass("if ($unknown) echo(1); else { $m = 2; } B.mass = $m;", 100, "not-run");
    check_mass("for (%i = 0; %i < 3; %i++) $m *= 2; B.mass = $m;", 100, "not-run");
    check_mass("function f() { B.mass = 1; } function g(%a) { if (%a) { F(); g(0); } } g(1);", 500,
               "not-run");
    check_mass("function f() { B.mass = 1; } function g() { $other = 2; } g();", 500, NULL);
    check_mass("while (more()) $other++;", 500, NULL);
}

static void values_may_be_typed_in_any_notation(void) {
    check_mass("B.mass = 12,5;", 12.5, NULL);
    check_mass("B.mass = \"12,5\";", 12.5, NULL);
    check_mass("B.mass = 1,200,000 / 1.000.000 * 1 000;", 1200, NULL);
    check_mass("B.mass = 1,250;", 1.25, "decimal-comma");
}

static void slips_are_named(void) {
    check_mass("datablock HoverVehicleData(B) { mass = 1; Mass = 2; };", 2, "duplicate-key");
    check_mass("datablock HoverVehicleData(B) { drag = 1; } mass = 2; };", 500, "bad-syntax");
    check_mass("} B.mass = 3;", 3, "bad-syntax");
    check_mass("B.mass = 3 $m = 4;", 500, "not-run");
}

static void blocks_inherit_and_are_chosen(void) {
    static const char TEXT[] =
        "datablock Any(Base) { turboFactor = 3; dustTrailOffset = \"1 2 3\"; };\n"
        "datablock HoverVehicleData(A : Base) { gyroDrag = 4; };\n"
        "DataBlock hovervehicledata(B) : a { GYRODRAG = 5; dustTrailOffset = \"7\"; };";
    rigsim_load_options options = {.size = sizeof options, .config = "b"};
    rigsim_desc *desc = parse_script(TEXT, &options, NULL);
    rigsim_cushion cushion = cushion_of(desc);
    CHECK(cushion.jet_thrust == 3 && cushion.spin_drag == 5);
    CHECK(cushion.trail_offset[0] == 7 && cushion.trail_offset[1] == 3 && cushion.trail_offset[2] == -2);
    CHECK_EQUAL(rigsim_desc_count(desc, RIGSIM_TABLE_CONFIGS), 2);
    rigsim_desc_destroy(desc);
    options.config = "Base";
    CHECK_EQUAL(rigsim_load_memory("a.cs", TEXT, strlen(TEXT), &options, &desc, NULL),
                RIGSIM_ERROR_NOT_FOUND);
    options.config = "";
    desc = parse_script(TEXT, &options, NULL);
    CHECK(cushion_of(desc).spin_drag == 4);
    rigsim_desc_destroy(desc);
    options.mass_dialect = RIGSIM_MASS_UNIT + 1;
    CHECK_EQUAL(rigsim_load_memory("a.cs", TEXT, strlen(TEXT), &options, &desc, NULL), RIGSIM_ERROR_ARGUMENT);
}

static void a_no_break_space_ends_a_name(void) {
    CHECK_NEAR(thrust_from("$x\xc2\xa0=\xc2\xa0 7;", "$x"), 7, 0);
}

static void mistakes_are_located(void) {
    rigsim_report *report = NULL;
    rigsim_desc *desc =
        parse_script("datablock HoverVehicleData(A : Gone) {\n vertFactor = 2;\n gyroDrag = 1 5;\n"
                     " turboFactor = $none;\n dragForce = 3\n mass = heavy; };",
                     NULL, &report);
    const char *const codes[] = {"unknown-parent",   "value-out-of-range", "bad-syntax",
                                 "unknown-variable", "bad-syntax",         "not-a-number"};
    for (uint32_t line = 1; line <= 6; line++) {
        bool is_said = false;
        rigsim_diagnostic said;
        for (uint32_t i = 0; rigsim_report_get(report, i, &said, sizeof said) == RIGSIM_OK; i++)
            is_said |= said.line == line && !strcmp(said.code, codes[line - 1]);
        CHECK_THAT(is_said, "line %u has no %s", (unsigned)line, codes[line - 1]);
    }
    rigsim_cushion cushion = cushion_of(desc);
    CHECK(cushion.vertical_drag == 1 && cushion.spin_drag == 10 && cushion.drag == 3);
    rigsim_desc_destroy(desc);
    rigsim_report_destroy(report);
}

static void growth_and_nesting_are_bounded(void) {
    char text[4096];
    int length = snprintf(text, sizeof text, "$a = 1;");
    for (int i = 0; i < 64; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, "$a = $a @ $a;");
    rigsim_desc *desc;
    CHECK_EQUAL(rigsim_load_memory("a.cs", text, (size_t)length, NULL, &desc, NULL), RIGSIM_ERROR_LIMIT);
    memset(text + 5, '(', sizeof text - 5);
    CHECK_EQUAL(rigsim_load_memory("a.cs", text, sizeof text, NULL, &desc, NULL), RIGSIM_ERROR_INPUT);
}

static void check_hull(uint32_t dialect, float length, double inertia) {
    rigsim_load_options options = {
        .size = sizeof options, .hull_size = {length, 2, 0}, .mass_dialect = dialect};
    rigsim_desc *desc =
        parse_script("datablock HoverVehicleData(A) { mass = 50; stabLenMin = 1; };", &options, NULL);
    double mass = 0, moments[3] = {0};
    for (uint32_t i = 0; i < rigsim_desc_count(desc, RIGSIM_TABLE_NODES); i++) {
        rigsim_node node;
        GET_ROW(desc, RIGSIM_TABLE_NODES, i, node);
        mass += node.mass;
        for (int axis = 0; axis < 3; axis++)
            moments[axis] += node.mass * node.position[axis] * node.position[axis];
    }
    CHECK_NEAR(mass, 50, 1e-3);
    for (int axis = 0; axis < 3; axis++)
        CHECK_NEAR(moments[axis] + moments[(axis + 1) % 3], inertia, 1e-3);
    CHECK_NEAR(cushion_of(desc).reach, length / 2, 0);
    rigsim_rig_release(compile(desc));
}

static void any_hull_has_the_stated_inertia(void) {
    check_hull(RIGSIM_MASS_STATED, 0.5f, 20);
    check_hull(RIGSIM_MASS_STATED, 20, 20);
    check_hull(RIGSIM_MASS_DETECT, 4, 50);
}

TEST_MAIN(CASE(expressions_are_worked_out), CASE(other_script_is_never_run),
          CASE(every_kind_of_assignment_counts), CASE(an_heir_keeps_what_it_inherited),
          CASE(conditions_are_followed_or_else_reported), CASE(values_may_be_typed_in_any_notation),
          CASE(slips_are_named), CASE(blocks_inherit_and_are_chosen), CASE(a_no_break_space_ends_a_name),
          CASE(mistakes_are_located), CASE(growth_and_nesting_are_bounded),
          CASE(any_hull_has_the_stated_inertia))
