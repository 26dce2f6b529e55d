// The stand-ins themselves, written as JBeam. Their masses, springs and strengths all grow with their size
// from those of a small car's wheel, so that each is as stable as that one.
#include "jbeam/front.h"
#include "jbeam/stand_ins.h"
#include "text/number.h"

enum {
    TEXT_BYTES = 2560,
    MOST_AXLE_NODES = 4, // on one side: two for a wheel, and two more for its twin
};

static const char FILE_NAME[] = "(stand-in)";
static const double INCH = 0.0254; // m
static const double USUAL_LUGS = 5;
static const double SMALL_RIM = 14 * 5.5; // square inches, of diameter times width
static const double SMALL_TYRE = 0.055;   // m^2, of radius times section
static const double LEAST_SIZE = 0.6, MOST_SIZE = 30;
static const double TREAD_SHARE = 0.9;     // of the section
static const double LORRY_DIAMETER = 17.5; // inches: from here on, a lorry's rims end in a half
static const double CAR_PSI = 30, LORRY_PSI = 100;
// The game's parts put their axle nodes about here, and the vehicle's slot offsets them.
static const double INNER_NODE = 0.33, NODE_SPACING = 0.22; // m

#define WHEEL_HEADER "['name','hubGroup','group','node1:','node2:','nodeS','nodeArm:','wheelDir']"

// To spare the escapes, ' stands for ".
RS_PRINTF(2, 3) static const jbeam_value *read_pattern(jbeam *j, const char *pattern, ...) {
    char *text = rs_jbeam_spend(j, TEXT_BYTES, (rs_place){0}) ? RS_TAKE(j->pool, char, TEXT_BYTES) : NULL;
    if (!text)
        return NULL;
    va_list arguments;
    va_start(arguments, pattern);
    size_t length = rs_format_list(text, TEXT_BYTES, pattern, arguments);
    va_end(arguments);
    for (size_t i = 0; i < length; i++)
        text[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    return rs_jbeam_read_syntax(j, FILE_NAME, (rs_slice){text, (uint32_t)length});
}

bool rs_jbeam_is_stand_ins(const jbeam_value *value) {
    return value && value->place.file == FILE_NAME;
}

static bool is_lorrys(const jbeam_order *order) {
    return order->diameter >= LORRY_DIAMETER && order->diameter != floor(order->diameter);
}

static double rim_size(const jbeam_order *order) {
    return rs_clamp_double(order->diameter * order->rim_width / SMALL_RIM, LEAST_SIZE, MOST_SIZE);
}

// The tyre that such a rim usually has: a little wider, and the lower the larger a car's rim is.
static jbeam_order with_usual_tyre(jbeam_order order) {
    const double overhang = 1.4;                                            // inches
    const double lorry_wall = 0.22, least_wall = 0.08, rimless_wall = 0.19; // m
    const double fall = 0.4; // of the wall, with the rim's radius
    double rim_radius = order.diameter * INCH / 2;
    order.section = (order.rim_width + overhang) * INCH;
    order.wall = rs_clamp_double(rimless_wall - fall * rim_radius, least_wall, rim_radius);
    order.wall = is_lorrys(&order) ? lorry_wall : order.wall;
    return order;
}

static const jbeam_value *write_hub(jbeam *j, const jbeam_order *order, bool brings_rim) {
    return read_pattern(j,
                        "'information':{'name':'Stand-in hub'}"
                        "'slots':[['type','default','description']"
                        "['wheel_%s_%g','wheel_15x6_%s','Wheels',{'disable':%s}]]",
                        order->axle, order->lugs ? order->lugs : USUAL_LUGS, order->axle,
                        brings_rim ? "false" : "true");
}

static const jbeam_value *write_rim(jbeam *j, const jbeam_order *order) {
    double size = rim_size(order);
    return read_pattern(j,
                        "'information':{'name':'Stand-in rim, %gx%g'}"
                        "'slots':[['type','default','description']['tire_%s_%gx%g','tire_%s_%gx%g','Tyres']]"
                        "'pressureWheels':[" WHEEL_HEADER
                        "{'numRays':16,'hasTire':false,'wheelOffset':0,'hubRadius':%g,'hubWidth':%g,"
                        "'hubWeight':'','hubNodeWeight':%g,'hubFrictionCoef':0.5,"
                        "'hubBeamSpring':%g,'hubBeamDamp':%g,'hubBeamDeform':%g,'hubBeamStrength':%g}]",
                        order->diameter, order->rim_width, order->axle, order->diameter, order->rim_width,
                        order->axle, order->diameter, order->rim_width, order->diameter * INCH / 2,
                        order->rim_width * INCH, 0.35 * size, 6e5 * size, 20 * size, 5e4 * size,
                        1.2e5 * size);
}

static const jbeam_value *write_tyre(jbeam *j, const jbeam_order *order) {
    double radius = order->diameter * INCH / 2 + order->wall;
    double size = rs_clamp_double(radius * order->section / SMALL_TYRE, LEAST_SIZE, MOST_SIZE);
    double psi = is_lorrys(order) ? LORRY_PSI : CAR_PSI;
    size *= sqrt(psi / CAR_PSI); // its cords hold more, and bear a greater load
    return read_pattern(
        j,
        "'information':{'name':'Stand-in tyre, %g/%g R%g'}"
        "'variables':[['name','type','unit','category','default','min','max','title']"
        "['$tirepressure_%s','range','psi','Wheels',%g,0,%g,'Tyre pressure']]"
        "'pressureWheels':[" WHEEL_HEADER
        "{'hasTire':true,'radius':%g,'tireWidth':%g,'pressurePSI':'$tirepressure_%s','dragCoef':5,"
        "'tireWeight':'','nodeWeight':%g,'frictionCoef':%g,'slidingFrictionCoef':%g,"
        "'noLoadCoef':1.35,'loadSensitivitySlope':%g,'fullLoadCoef':0.7,"
        "'enableTreadReinfBeams':true,'enableTireLbeams':true,'enableTireReinfBeams':false,"
        "'enableTireSideReinfBeams':false,'enableTirePeripheryReinfBeams':false,"
        "'wheelSideBeamSpring':0,'wheelSideBeamDamp':%g,'wheelSideBeamSpringExpansion':%g,"
        "'wheelSideBeamDampExpansion':%g,'wheelSideTransitionZone':0.08,'wheelSideBeamPrecompression':0.98,"
        "'wheelTreadBeamSpring':%g,'wheelTreadBeamDamp':%g,'wheelTreadReinfBeamSpring':'','"
        "wheelTreadReinfBeamDamp':'',"
        "'wheelPeripheryBeamSpring':%g,'wheelPeripheryBeamDamp':%g,"
        "'wheelReinfBeamSpring':%g,'wheelReinfBeamDamp':%g,"
        "'wheelSideBeamDeform':%g,'wheelTreadBeamDeform':%g,'wheelReinfBeamDeform':%g,"
        "'wheelSideBeamStrength':%g,'wheelTreadBeamStrength':%g,'wheelReinfBeamStrength':%g}]",
        floor(order->section * 1000 + 0.5), floor(order->wall / order->section * 100 + 0.5), order->diameter,
        order->axle, psi, 2 * psi, radius, TREAD_SHARE * order->section, order->axle, 0.2 * size, order->grip,
        order->grip, 1.2e-4 / size, 30 * size, 4e5 * size, 30 * size, 9e4 * size, 40 * size, 1.2e5 * size,
        30 * size, 1.5e4 * size, 100 * size, 2.5e4 * size, 2.5e4 * size, 2.5e4 * size, 4e4 * size, 4e4 * size,
        4e4 * size);
}

const jbeam_value *rs_jbeam_write_stand_in(jbeam *j, const jbeam_order *order, bool brings_rim) {
    if (order->kind == JBEAM_HUB)
        return write_hub(j, order, brings_rim);
    if (order->kind == JBEAM_RIM)
        return write_rim(j, order);
    jbeam_order sized = order->wall ? *order : with_usual_tyre(*order);
    return write_tyre(j, &sized);
}

// The letters that tell the side, and by their number how far out it lies.
static rs_slice side_of(const jbeam_order *order, rs_slice name) {
    const char stem[] = {rs_lower(order->axle[0]), 'w', (char)(order->axle[1] ? order->axle[1] : '1'), 0};
    return rs_slice_starts(name, stem) ? rs_slice_after(name, sizeof stem - 1) : rs_slice_of("");
}

bool rs_jbeam_is_axle_node(const jbeam_order *order, rs_slice name) {
    rs_slice side = side_of(order, name);
    return side.length && side.length <= MOST_AXLE_NODES &&
           (rs_slice_equal(side, rs_slice_head(rs_slice_of("llll"), side.length)) ||
            rs_slice_equal(side, rs_slice_head(rs_slice_of("rrrr"), side.length)));
}

const jbeam_value *rs_jbeam_write_axle_nodes(jbeam *j, const jbeam_order *order, const jbeam_value *names) {
    char rows[TEXT_BYTES / 2] = "";
    size_t length = 0;
    for (uint32_t i = 0; i < names->count; i++) {
        rs_slice name = names->items[i].key, side = side_of(order, name);
        if (!rs_jbeam_is_axle_node(order, name))
            continue;
        bool is_left = side.text[0] == 'l';
        length += rs_format(
            rows + length, sizeof rows - length,
            "['%.*s',%g,0,0,{'nodeWeight':%g,'group':'wheelhub_%c%c','collision':true,'selfCollision':false}"
            "]",
            RS_QUOTE(name), (is_left ? 1 : -1) * (INNER_NODE + NODE_SPACING * (side.length - 1)),
            5 * rs_clamp_double(rim_size(order), 1, MOST_SIZE), order->axle[0], is_left ? 'L' : 'R');
    }
    return read_pattern(j, "'nodes':[['id','posX','posY','posZ']%s]", rows);
}
