# Written by examples/python/generate.py from the headers. Do not edit.
"""The structs and calls of the C API."""
from ctypes import (
    CFUNCTYPE, POINTER, Structure, c_char_p, c_double, c_float, c_int32, c_uint32, c_uint64, c_uint8, c_void_p,
)
from typing import Any


class rigsim_allocator(Structure):
    __slots__ = ()
    _fields_ = [
        ("allocate", CFUNCTYPE(c_void_p, c_void_p, c_uint64, c_uint32)),
        ("release", CFUNCTYPE(None, c_void_p, c_void_p, c_uint64)), ("user", c_void_p),
    ]


class rigsim_desc(Structure):
    __slots__ = ()


class rigsim_list(Structure):
    __slots__ = ()
    _fields_ = [("first", c_uint32), ("count", c_uint32)]


class rigsim_source(Structure):
    __slots__ = ()
    _fields_ = [("file", c_uint32), ("line", c_uint32)]


class rigsim_vehicle(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("kind", c_uint32), ("flags", c_uint32),
        ("centre_node", c_uint32), ("back_node", c_uint32), ("left_node", c_uint32), ("heading_offset", c_float),
        ("node_drag", c_float), ("turbulence", c_float), ("collision_range", c_float),
    ]


class rigsim_node(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("flags", c_uint32), ("position", c_float * 3),
        ("mass", c_float), ("payload", c_float), ("friction", c_float), ("volume", c_float), ("area", c_float),
        ("buoyancy", c_float), ("lock_group", c_int32), ("sliding_grip", c_float), ("slide_speed", c_float),
        ("grip_fade", c_float), ("least_grip", c_float), ("stribeck_exponent", c_float),
    ]


class rigsim_beam(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("a", c_uint32), ("b", c_uint32), ("law", c_uint32),
        ("flags", c_uint32), ("spring", c_float), ("damping", c_float), ("rest_length", c_float),
        ("yield_force", c_float), ("strength", c_float), ("overload_force", c_float), ("plasticity", c_float),
        ("break_stretch", c_float), ("short_bound", c_float), ("long_bound", c_float), ("stop_spring", c_float),
        ("stop_damping", c_float), ("blend_length", c_float), ("diameter", c_float), ("material", c_uint32),
        ("damping_cutoff", c_float), ("settle_time", c_float), ("min_set", c_float), ("max_set", c_float),
    ]


class rigsim_stroke(Structure):
    __slots__ = ()
    _fields_ = [
        ("spring", c_float), ("damping", c_float), ("spring_progression", c_float), ("damping_progression", c_float),
        ("split_speed", c_float), ("slow_factor", c_float), ("fast_factor", c_float),
    ]


class rigsim_shock(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("beam", c_uint32), ("law", c_uint32), ("compression", rigsim_stroke),
        ("rebound", rigsim_stroke),
    ]


class rigsim_triangle(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("nodes", c_uint32 * 3), ("flags", c_uint32), ("surface", c_uint32)]


class rigsim_wheel(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("flags", c_uint32), ("axle_a", c_uint32), ("axle_b", c_uint32),
        ("ring", rigsim_list), ("other_ring", rigsim_list), ("pressure_beams", rigsim_list), ("arm_node", c_uint32),
        ("near_node", c_uint32), ("reaction", c_float), ("radius", c_float), ("mass", c_float),
    ]


class rigsim_break_group(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("triggers", rigsim_list), ("beams", rigsim_list),
        ("wheels", rigsim_list), ("flags", c_uint32), ("faces", rigsim_list), ("torsion_bars", rigsim_list),
        ("latches", rigsim_list),
    ]


class rigsim_wheel_plan(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("flags", c_uint32), ("axle_a", c_uint32), ("axle_b", c_uint32), ("arm_node", c_uint32),
        ("rays", c_uint32), ("radius", c_float), ("mass", c_float), ("spring", c_float), ("damping", c_float),
    ]


class rigsim_report(Structure):
    __slots__ = ()


class rigsim_diagnostic(Structure):
    __slots__ = ()
    _fields_ = [
        ("severity", c_uint32), ("line", c_uint32), ("column", c_uint32), ("reserved", c_uint32), ("code", c_char_p),
        ("file", c_char_p), ("message", c_char_p),
    ]


class rigsim_rig(Structure):
    __slots__ = ()


class rigsim_rig_options(Structure):
    __slots__ = ()
    _fields_ = [("size", c_uint32), ("flags", c_uint32), ("allocator", rigsim_allocator)]


class rigsim_rig_info(Structure):
    __slots__ = ()
    _fields_ = [
        ("rig_bytes", c_uint64), ("actor_bytes", c_uint64), ("fingerprint", c_uint64), ("mass", c_double),
        ("node_count", c_uint32), ("beam_count", c_uint32), ("wheel_count", c_uint32), ("triangle_count", c_uint32),
    ]


class rigsim_analysis(Structure):
    __slots__ = ()
    _fields_ = [("stiffness_ratio", c_double), ("unstable_beams", c_uint32), ("unbraced_nodes", c_uint32)]


class rigsim_world(Structure):
    __slots__ = ()


class rigsim_world_options(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("flags", c_uint32), ("backend", c_uint32), ("workers", c_uint32),
        ("event_capacity", c_uint32), ("contact_capacity", c_uint32), ("gravity", c_double * 3),
        ("allocator", rigsim_allocator),
        ("run_tasks", CFUNCTYPE(None, c_void_p, CFUNCTYPE(None, c_void_p, c_uint32), c_void_p, c_uint32)),
        ("task_user", c_void_p), ("reserved_pointer", c_void_p),
    ]


class rigsim_world_info(Structure):
    __slots__ = ()
    _fields_ = [
        ("steps", c_uint64), ("backend", c_uint32), ("actor_count", c_uint32), ("awake_count", c_uint32),
        ("island_count", c_uint32),
    ]


class rigsim_spawn_options(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("flags", c_uint32), ("position", c_double * 3), ("rotation", c_double * 4),
        ("velocity", c_double * 3), ("angular_velocity", c_double * 3), ("seed", c_uint64), ("user", c_uint64),
    ]


class rigsim_actor_state(Structure):
    __slots__ = ()
    _fields_ = [
        ("position", c_double * 3), ("rotation", c_double * 4), ("velocity", c_double * 3),
        ("angular_velocity", c_double * 3), ("origin", c_double * 3), ("bounds_min", c_double * 3),
        ("bounds_max", c_double * 3), ("user", c_uint64), ("mode", c_uint32), ("flags", c_uint32),
    ]


class rigsim_node_state(Structure):
    __slots__ = ()
    _fields_ = [("position", c_double * 3), ("velocity", c_double * 3), ("mass", c_double)]


class rigsim_beam_state(Structure):
    __slots__ = ()
    _fields_ = [("flags", c_uint32), ("stress", c_float), ("rest_length", c_float), ("strength", c_float)]


class rigsim_key_info(Structure):
    __slots__ = ()
    _fields_ = [
        ("key", c_uint32), ("flags", c_uint32), ("min", c_double), ("max", c_double), ("initial", c_double),
        ("name", c_char_p), ("unit", c_char_p), ("summary", c_char_p), ("reserved_pointer", c_void_p),
    ]


class rigsim_airfoil(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("name", c_uint32), ("shape", c_uint32), ("polar", rigsim_list)]


class rigsim_wing(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("nodes", c_uint32 * 8), ("airfoil", c_uint32), ("flags", c_uint32),
        ("aileron", c_float), ("elevator", c_float), ("rudder", c_float), ("flap", c_float), ("hinge", c_float),
        ("min_deflection", c_float), ("max_deflection", c_float), ("efficacy", c_float), ("texture", c_float * 8),
    ]


class rigsim_fuselage(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("node", c_uint32), ("drag_area", c_float)]


class rigsim_airbrake(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("nodes", c_uint32 * 4), ("width", c_float), ("length", c_float),
        ("max_angle", c_float), ("drag_coefficient", c_float), ("offset", c_float * 3), ("texture", c_float * 4),
    ]


class rigsim_propeller(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("hub", c_uint32), ("axis_node", c_uint32), ("tips", c_uint32 * 4),
        ("couple_node", c_uint32), ("airfoil", c_uint32), ("power", c_float), ("fixed_pitch", c_float),
        ("governed_rpm", c_float), ("blade_chord", c_float), ("warm_up", c_float),
    ]


class rigsim_jet(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("front_node", c_uint32), ("back_node", c_uint32), ("side_node", c_uint32),
        ("flags", c_uint32), ("dry_thrust", c_float), ("wet_thrust", c_float), ("warm_up", c_float),
        ("front_diameter", c_float), ("back_diameter", c_float), ("nozzle_length", c_float),
    ]


class rigsim_updraught(Structure):
    __slots__ = ()
    _fields_ = [
        ("x", c_double), ("z", c_double), ("top", c_double), ("inner_radius", c_double), ("outer_radius", c_double),
        ("speed", c_double),
    ]


class rigsim_air_sample(Structure):
    __slots__ = ()
    _fields_ = [("velocity", c_double * 3), ("density", c_double)]


class rigsim_gains(Structure):
    __slots__ = ()
    _fields_ = [("proportional", c_float), ("integral", c_float), ("derivative", c_float)]


class rigsim_brakes(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("torque", c_float), ("parking_torque", c_float)]


class rigsim_wheel_brake(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("wheel", c_uint32), ("torque", c_float), ("parking_torque", c_float),
        ("knee", c_float), ("knee_gain", c_float), ("flags", c_uint32), ("apply_time", c_float),
        ("release_time", c_float), ("target_slip", c_float),
    ]


class rigsim_slip_control(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("flags", c_uint32), ("exponent", c_float), ("min_speed", c_float),
        ("pulse_time", c_float), ("target_slip", c_float), ("gains", rigsim_gains), ("least_throttle", c_float),
    ]


class rigsim_stability_control(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("flags", c_uint32), ("characteristic_speed", c_float),
        ("side_acceleration", c_float), ("yaw_threshold", c_float), ("angle_threshold", c_float),
        ("yaw_brake", rigsim_gains), ("angle_brake", rigsim_gains), ("yaw_throttle", rigsim_gains),
        ("angle_throttle", rigsim_gains),
    ]


class rigsim_surface(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("effect", c_uint32), ("adhesion_speed", c_float), ("static_friction", c_float),
        ("sliding_friction", c_float), ("viscous_friction", c_float), ("stribeck_speed", c_float),
        ("stribeck_exponent", c_float), ("strength", c_float), ("mud_depth", c_float), ("mud_density", c_float),
        ("mud_consistency", c_float), ("mud_flow_index", c_float), ("mud_anisotropy", c_float),
    ]


class rigsim_geometry(Structure):
    __slots__ = ()


class rigsim_mesh_data(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("vertex_count", c_uint32), ("triangle_count", c_uint32), ("stride", c_uint32),
        ("vertices", c_void_p), ("indices", POINTER(c_uint32)), ("surfaces", POINTER(c_uint8)),
        ("reserved_pointer", c_void_p),
    ]


class rigsim_heightfield_data(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("flags", c_uint32), ("columns", c_uint32), ("rows", c_uint32), ("spacing", c_double * 2),
        ("heights", POINTER(c_float)), ("surfaces", POINTER(c_uint8)),
    ]


class rigsim_collider_options(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("shape", c_uint32), ("flags", c_uint32), ("surface", c_uint32), ("layers", c_uint32),
        ("ignored_layers", c_uint32), ("position", c_double * 3), ("rotation", c_double * 4),
        ("velocity", c_double * 3), ("angular_velocity", c_double * 3), ("half_extents", c_double * 3),
        ("radius", c_double), ("user", c_uint64), ("geometry", POINTER(rigsim_geometry)),
        ("reserved_pointer", c_void_p), ("mass", c_double), ("inertia", c_double * 3),
    ]


class rigsim_contact(Structure):
    __slots__ = ()
    _fields_ = [
        ("actor", c_uint64), ("other", c_uint64), ("position", c_double * 3), ("normal", c_double * 3),
        ("depth", c_double),
    ]


class rigsim_ray(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("flags", c_uint32), ("ignored_layers", c_uint32), ("reserved", c_uint32),
        ("origin", c_double * 3), ("direction", c_double * 3), ("length", c_double), ("ignored", c_uint64),
        ("radius", c_double),
    ]


class rigsim_ray_hit(Structure):
    __slots__ = ()
    _fields_ = [
        ("actor", c_uint64), ("collider", c_uint64), ("user", c_uint64), ("distance", c_double),
        ("position", c_double * 3), ("normal", c_double * 3), ("surface", c_uint32), ("index", c_uint32),
    ]


class rigsim_damage_group(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("beams", rigsim_list), ("nodes", rigsim_list),
        ("slot", c_uint32),
    ]


class rigsim_breakdown(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("kind", c_uint32), ("beams", rigsim_list), ("shaft", c_uint32),
        ("leak_time", c_float),
    ]


class rigsim_machine(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("flags", c_uint32)]


class rigsim_inertia(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("start_curve", rigsim_list), ("stop_curve", rigsim_list), ("start_pace", c_float),
        ("stop_pace", c_float), ("rate", c_float),
    ]


class rigsim_hydro(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("beam", c_uint32), ("inputs", c_uint32), ("factor", c_float),
        ("fade_speed", c_float), ("inertia", c_uint32),
    ]


class rigsim_leveller(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("beam", c_uint32), ("gain", c_float)]


class rigsim_term(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("key", c_uint32), ("index", c_uint32), ("response", c_uint32), ("flags", c_uint32),
        ("scale", c_float), ("offset", c_float), ("gain", c_float), ("curve", rigsim_list), ("hold", c_float),
        ("min_reading", c_float), ("max_reading", c_float), ("min_airspeed", c_float), ("min_sum", c_float),
        ("max_sum", c_float),
    ]


class rigsim_animator(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("beam", c_uint32), ("terms", rigsim_list), ("factor", c_float),
        ("min_ratio", c_float), ("max_ratio", c_float), ("inertia", c_uint32),
    ]


class rigsim_command(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("description", c_uint32), ("beam", c_uint32), ("flags", c_uint32),
        ("shorten_key", c_int32), ("lengthen_key", c_int32), ("shorten_rate", c_float), ("lengthen_rate", c_float),
        ("min_ratio", c_float), ("max_ratio", c_float), ("engine_coupling", c_float), ("inertia", c_uint32),
    ]


class rigsim_rotator(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("description", c_uint32), ("axis", c_uint32 * 2), ("base", c_uint32 * 4),
        ("plate", c_uint32 * 4), ("flags", c_uint32), ("left_key", c_int32), ("right_key", c_int32), ("rate", c_float),
        ("stiffness", c_float), ("tolerance", c_float), ("engine_coupling", c_float), ("inertia", c_uint32),
    ]


class rigsim_trigger(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("beam", c_uint32), ("action", c_uint32), ("flags", c_uint32),
        ("short_target", c_int32), ("long_target", c_int32), ("ramp_start", c_float), ("interval", c_float),
    ]


class rigsim_hook(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("beam", c_uint32), ("flags", c_uint32), ("group", c_int32), ("lock_group", c_int32),
        ("range", c_float), ("speed", c_float), ("max_force", c_float), ("min_length", c_float),
        ("relock_delay", c_float),
    ]


class rigsim_tie(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("beam", c_uint32), ("flags", c_uint32), ("rate", c_float), ("min_ratio", c_float),
        ("max_force", c_float),
    ]


class rigsim_rope(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("beam", c_uint32)]


class rigsim_anchor(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("node", c_uint32), ("flags", c_uint32)]


class rigsim_rail(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("name", c_uint32), ("nodes", rigsim_list), ("flags", c_uint32)]


class rigsim_slide_node(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("node", c_uint32), ("rail", c_uint32), ("flags", c_uint32), ("spring", c_float),
        ("break_force", c_float), ("tolerance", c_float), ("attach_range", c_float), ("attach_rate", c_float),
        ("end_force", c_float),
    ]


class rigsim_link(Structure):
    __slots__ = ()
    _fields_ = [
        ("other", c_uint64), ("kind", c_uint32), ("row", c_uint32), ("node", c_uint32), ("other_node", c_uint32),
    ]


class rigsim_command_info(Structure):
    __slots__ = ()
    _fields_ = [("description", c_char_p), ("minus_key", c_uint32), ("plus_key", c_uint32)]


class rigsim_hitch(Structure):
    __slots__ = ()
    _fields_ = [("node", c_uint32), ("eye", c_uint32), ("hook", c_uint32), ("flags", c_uint32)]


class rigsim_event(Structure):
    __slots__ = ()
    _fields_ = [
        ("step", c_uint64), ("actor", c_uint64), ("other", c_uint64), ("user", c_uint64), ("other_user", c_uint64),
        ("position", c_double * 3), ("kind", c_uint32), ("index", c_uint32), ("other_index", c_uint32),
        ("surface", c_uint32), ("value", c_float), ("speed", c_float),
    ]


class rigsim_key_index(Structure):
    __slots__ = ()
    _fields_ = [("key", c_uint32), ("index", c_uint32)]


class rigsim_cushion(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("design_gravity", c_float), ("airborne_gravity", c_float), ("reach", c_float),
        ("rest_length", c_float), ("fast_length", c_float), ("fast_speed", c_float), ("spring", c_float),
        ("damping", c_float), ("max_damped_rise", c_float), ("forward_thrust", c_float), ("reverse_thrust", c_float),
        ("strafe_thrust", c_float), ("floating_thrust", c_float), ("jet_thrust", c_float), ("max_energy", c_float),
        ("start_energy", c_float), ("energy_drain", c_float), ("energy_recharge", c_float), ("drag", c_float),
        ("vertical_drag", c_float), ("floating_drag", c_float), ("braking", c_float), ("braking_speed", c_float),
        ("yaw_torque", c_float), ("roll_torque", c_float), ("pitch_torque", c_float), ("aligning_torque", c_float),
        ("righting_torque", c_float), ("spin_drag", c_float), ("buoyancy", c_float), ("least_immersion", c_float),
        ("air_drag", c_float), ("water_drag", c_float), ("medium_spin_drag", c_float), ("trail_height", c_float),
        ("trail_speed", c_float), ("trail_offset", c_float * 3), ("dust_height", c_float),
    ]


class rigsim_files(Structure):
    __slots__ = ()
    _fields_ = [
        ("read", CFUNCTYPE(c_int32, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_uint64))),
        ("release", CFUNCTYPE(None, c_void_p, c_void_p, c_uint64)),
        ("list", CFUNCTYPE(c_int32, c_void_p, c_char_p, CFUNCTYPE(None, c_void_p, c_char_p, c_uint32), c_void_p)),
        ("user", c_void_p),
    ]


class rigsim_part_choice(Structure):
    __slots__ = ()
    _fields_ = [("slot", c_char_p), ("part", c_char_p)]


class rigsim_variable_value(Structure):
    __slots__ = ()
    _fields_ = [("name", c_char_p), ("value", c_float), ("reserved", c_uint32)]


class rigsim_load_options(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("flags", c_uint32), ("config", c_char_p), ("allocator", rigsim_allocator),
        ("files", rigsim_files), ("common_folders", POINTER(c_char_p)), ("parts", POINTER(rigsim_part_choice)),
        ("variables", POINTER(rigsim_variable_value)), ("common_folder_count", c_uint32), ("part_count", c_uint32),
        ("variable_count", c_uint32), ("reserved", c_uint32), ("hull_size", c_float * 3), ("mass_dialect", c_uint32),
        ("note_read", CFUNCTYPE(None, c_void_p, c_char_p)), ("note_user", c_void_p),
    ]


class rigsim_terrain(Structure):
    __slots__ = ()


class rigsim_terrain_info(Structure):
    __slots__ = ()
    _fields_ = [
        ("gravity", c_double), ("water_level", c_double), ("outside_height", c_double), ("start", c_double * 3),
        ("start_heading", c_double), ("corner", c_double * 2), ("spacing", c_double), ("samples", c_uint32),
        ("has_water", c_uint32), ("surface_file_count", c_uint32), ("reserved", c_uint32),
        ("heights", POINTER(c_float)), ("name", c_char_p), ("surface_files", POINTER(c_char_p)),
        ("reserved_pointer", c_void_p), ("size", c_double), ("cells", c_uint32), ("outside_surface", c_uint32),
        ("cell_surfaces", POINTER(c_uint8)), ("path", c_char_p),
    ]


class rigsim_terrain_options(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("parts", c_uint32), ("surface", c_uint32), ("layers", c_uint32), ("first_user", c_uint64),
    ]


class rigsim_map_object(Structure):
    __slots__ = ()
    _fields_ = [
        ("position", c_double * 3), ("rotation", c_double * 4), ("scale", c_double * 3), ("flags", c_uint32),
        ("line", c_uint32), ("first_solid", c_uint32), ("solid_count", c_uint32), ("name", c_char_p),
        ("instance", c_char_p), ("mesh", c_char_p), ("material", c_char_p), ("file", c_char_p),
        ("reserved_pointer", c_void_p),
    ]


class rigsim_map_solid(Structure):
    __slots__ = ()
    _fields_ = [
        ("position", c_double * 3), ("rotation", c_double * 4), ("half_extents", c_double * 3), ("flags", c_uint32),
        ("mesh", c_uint32), ("surface", c_uint32), ("object", c_uint32),
    ]


class rigsim_map_mesh(Structure):
    __slots__ = ()
    _fields_ = [
        ("vertex_count", c_uint32), ("triangle_count", c_uint32), ("vertices", POINTER(c_float)),
        ("indices", POINTER(c_uint32)), ("surfaces", POINTER(c_uint8)), ("file", c_char_p),
    ]


class rigsim_map_surface(Structure):
    __slots__ = ()
    _fields_ = [("name", c_char_p), ("reserved_pointer", c_void_p)]


class rigsim_map_road(Structure):
    __slots__ = ()
    _fields_ = [("first_point", c_uint32), ("point_count", c_uint32), ("solid", c_uint32), ("pillar_count", c_uint32)]


class rigsim_map_road_point(Structure):
    __slots__ = ()
    _fields_ = [
        ("position", c_double * 3), ("rotation", c_double * 4), ("width", c_double), ("flags", c_uint32),
        ("reserved", c_uint32),
    ]


class rigsim_map_rig(Structure):
    __slots__ = ()
    _fields_ = [
        ("position", c_double * 3), ("rotation", c_double * 4), ("flags", c_uint32), ("line", c_uint32),
        ("name", c_char_p), ("path", c_char_p), ("file", c_char_p), ("reserved_pointer", c_void_p),
    ]


class rigsim_map_event_box(Structure):
    __slots__ = ()
    _fields_ = [
        ("position", c_double * 3), ("rotation", c_double * 4), ("half_extents", c_double * 3), ("flags", c_uint32),
        ("object", c_uint32), ("event", c_char_p), ("filter", c_char_p),
    ]


class rigsim_map_place(Structure):
    __slots__ = ()
    _fields_ = [("position", c_double * 3), ("name", c_char_p), ("reserved_pointer", c_void_p)]


class rigsim_map_layer(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_double), ("strength", c_double), ("channel", c_uint32), ("reserved", c_uint32),
        ("texture", c_char_p), ("mask", c_char_p),
    ]


class rigsim_map_missing(Structure):
    __slots__ = ()
    _fields_ = [("flags", c_uint32), ("count", c_uint32), ("name", c_char_p), ("reserved_pointer", c_void_p)]


class rigsim_vertex(Structure):
    __slots__ = ()
    _fields_ = [("position", c_float * 3), ("normal", c_float * 3), ("texture", c_float * 2)]


class rigsim_placement(Structure):
    __slots__ = ()
    _fields_ = [("matrix", c_float * 12), ("level", c_float)]


class rigsim_skin(Structure):
    __slots__ = ()


class rigsim_skin_options(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("kind", c_uint32), ("row", c_uint32), ("vertex_count", c_uint32), ("stride", c_uint32),
        ("reserved", c_uint32), ("positions", c_void_p), ("normals", c_void_p), ("transform", POINTER(c_double)),
        ("allocator", rigsim_allocator),
    ]


class rigsim_skin_binding(Structure):
    __slots__ = ()
    _fields_ = [("nodes", c_uint32 * 3), ("position", c_float * 3), ("normal", c_float * 3)]


class rigsim_config(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("name", c_uint32), ("flags", c_uint32)]


class rigsim_part(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("name", c_uint32), ("title", c_uint32), ("authors", c_uint32)]


class rigsim_slot(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("path", c_uint32), ("title", c_uint32), ("flags", c_uint32),
        ("parent", c_uint32), ("part", c_uint32), ("default_part", c_uint32), ("choices", rigsim_list),
    ]


class rigsim_variable(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("title", c_uint32), ("category", c_uint32), ("unit", c_uint32),
        ("value", c_float), ("default_value", c_float), ("min", c_float), ("max", c_float),
    ]


class rigsim_node_group(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("name", c_uint32), ("nodes", rigsim_list)]


class rigsim_property(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("key", c_uint32), ("value", c_uint32)]


class rigsim_prop(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("mesh", c_uint32), ("role", c_uint32), ("view", c_int32), ("nodes", c_uint32 * 3),
        ("offset", c_float * 3), ("rotation", c_float * 3), ("wheel_mesh", c_uint32), ("wheel_offset", c_float * 3),
        ("wheel_tilt", c_float), ("wheel_turn", c_float), ("light_material", c_uint32), ("light_colour", c_float * 3),
        ("scene_axes", c_float * 9),
    ]


class rigsim_prop_animation(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("prop", c_uint32), ("channel", c_uint32), ("flags", c_uint32),
        ("terms", rigsim_list), ("input", c_uint32), ("gauge", c_uint32), ("gain", c_float), ("min", c_float),
        ("max", c_float), ("travel_time", c_float), ("bias", c_float),
    ]


class rigsim_flexbody(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("mesh", c_uint32), ("view", c_int32), ("nodes", c_uint32 * 3),
        ("offset", c_float * 3), ("rotation", c_float * 3), ("followed", rigsim_list), ("scale", c_float * 3),
        ("material_swaps", c_uint32),
    ]


class rigsim_vertex_binding(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("flexbody", c_uint32), ("first_vertex", c_uint32), ("last_vertex", c_uint32),
        ("nodes", c_uint32 * 3),
    ]


class rigsim_panel(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("material", c_uint32), ("flags", c_uint32), ("group", c_uint32),
        ("nodes", c_uint32 * 3), ("texture", c_float * 6),
    ]


class rigsim_wheel_look(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("wheel", c_uint32), ("flags", c_uint32), ("rim_radius", c_float),
        ("rim_mesh", c_uint32), ("tyre_mesh", c_uint32), ("face_material", c_uint32), ("tread_material", c_uint32),
    ]


class rigsim_flare(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("lamp", c_uint32), ("number", c_uint32), ("gauge", c_uint32), ("flags", c_uint32),
        ("nodes", c_uint32 * 3), ("offset", c_float * 2), ("stand_off", c_float), ("size", c_float),
        ("blink_time", c_float), ("material", c_uint32), ("rise_time", c_float), ("fall_time", c_float),
        ("rise_curve", rigsim_list), ("fall_curve", rigsim_list), ("height", c_float), ("rotation", c_float * 3),
        ("colour", c_float * 3), ("range", c_float), ("brightness", c_float), ("inner_angle", c_float),
        ("outer_angle", c_float),
    ]


class rigsim_flare_material(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("flare", c_uint32), ("material", c_uint32)]


class rigsim_material(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("flags", c_uint32), ("diffuse", c_uint32),
        ("damaged", c_uint32), ("specular", c_uint32),
    ]


class rigsim_camera(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("kind", c_uint32), ("flags", c_uint32), ("nodes", rigsim_list),
        ("centre_node", c_uint32), ("back_node", c_uint32), ("left_node", c_uint32), ("name", c_uint32),
        ("offset", c_float * 3), ("field_of_view", c_float), ("distance", c_float),
    ]


class rigsim_video_camera(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("material", c_uint32), ("role", c_uint32),
        ("nodes", c_uint32 * 3), ("position_node", c_uint32), ("target_node", c_uint32), ("offset", c_float * 3),
        ("rotation", c_float * 3), ("field_of_view", c_float), ("near_clip", c_float), ("far_clip", c_float),
        ("width", c_uint32), ("height", c_uint32),
    ]


class rigsim_sound(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("name", c_uint32), ("node", c_uint32), ("view", c_int32)]


class rigsim_emitter(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("kind", c_uint32), ("effect", c_uint32), ("node", c_uint32),
        ("back_node", c_uint32),
    ]


class rigsim_model(Structure):
    __slots__ = ()


class rigsim_model_info(Structure):
    __slots__ = ()
    _fields_ = [
        ("texture_count", c_uint32), ("material_count", c_uint32), ("mesh_count", c_uint32), ("piece_count", c_uint32),
        ("vertex_count", c_uint32), ("index_count", c_uint32), ("placement_count", c_uint32),
        ("bending_count", c_uint32), ("vertices", POINTER(rigsim_vertex)), ("indices", POINTER(c_uint32)),
    ]


class rigsim_model_texture(Structure):
    __slots__ = ()
    _fields_ = [("format", c_uint32), ("size", c_uint32), ("bytes", c_void_p), ("name", c_char_p)]


class rigsim_model_material(Structure):
    __slots__ = ()
    _fields_ = [
        ("flags", c_uint32), ("blending", c_uint32), ("texture", c_uint32), ("opacity_texture", c_uint32),
        ("colour", c_float * 4), ("cutoff", c_float), ("roughness", c_float), ("metalness", c_float),
        ("reserved", c_uint32), ("name", c_char_p), ("reserved_pointer", c_void_p),
    ]


class rigsim_model_mesh(Structure):
    __slots__ = ()
    _fields_ = [
        ("first_vertex", c_uint32), ("vertex_count", c_uint32), ("first_index", c_uint32), ("index_count", c_uint32),
        ("material", c_uint32), ("reserved", c_uint32), ("name", c_char_p), ("reserved_pointer", c_void_p),
    ]


class rigsim_model_piece(Structure):
    __slots__ = ()
    _fields_ = [
        ("mesh", c_uint32), ("placement", c_uint32), ("view", c_int32), ("matrix", c_float * 12), ("level", c_float),
    ]


class rigsim_engine(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("flags", c_uint32), ("torque", c_float), ("torque_curve", rigsim_list),
        ("braking_torque", c_float), ("inertia", c_float), ("shift_down_rpm", c_float), ("shift_up_rpm", c_float),
        ("idle_rpm", c_float), ("stall_rpm", c_float), ("idle_throttle", c_float), ("min_throttle", c_float),
        ("gears", rigsim_list), ("reverse_ratio", c_float), ("final_ratio", c_float), ("drive_factor", c_float),
        ("clutch_stiffness", c_float), ("shift_time", c_float), ("clutch_time", c_float), ("post_shift_time", c_float),
        ("cruise_min_speed", c_float), ("speed_limit", c_float), ("friction", c_float), ("viscous_friction", c_float),
        ("pumping_torque", c_float), ("idle_gain", c_float), ("limiter_rpm", c_float), ("limiter_drop_rpm", c_float),
        ("limiter_time", c_float), ("clutch", c_uint32), ("clutch_torque", c_float), ("launch_rpm", c_float),
        ("launched_rpm", c_float), ("shift_points", rigsim_list), ("shift_pause", c_float), ("variator_range", c_float),
        ("limiter_fade_rpm", c_float), ("ignition_cut_time", c_float), ("gentle_shift_time", c_float),
        ("eagerness_hold_time", c_float), ("up_slip_power", c_float), ("down_slip_power", c_float),
        ("clutch_slip_rpm", c_float), ("gearbox_friction", c_float), ("gearbox_viscous_friction", c_float),
        ("reverse_speed_limit", c_float), ("speed_limit_gains", rigsim_gains), ("regeneration_curve", rigsim_list),
        ("regeneration_pedal", c_float),
    ]


class rigsim_converter(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("capacity", c_float), ("stiffness", c_float), ("stall_ratio", c_float),
        ("coupling_point", c_float), ("lockup_torque", c_float), ("lockup_gear", c_uint32), ("lockup_rpm", c_float),
        ("lockup_range_rpm", c_float), ("unlock_brake", c_float),
    ]


class rigsim_turbo(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("flags", c_uint32), ("count", c_uint32), ("inertia", c_float),
        ("max_pressure", c_float), ("torque", c_float), ("start_rpm", c_float), ("blow_off_pressure", c_float),
        ("wastegate_pressure", c_float), ("wastegate_margin", c_float), ("anti_lag_chance", c_float),
        ("anti_lag_rpm", c_float), ("anti_lag_power", c_float), ("gain_curve", rigsim_list), ("lag_time", c_float),
        ("pressure_curve", rigsim_list), ("exhaust_curve", rigsim_list), ("gear_pressures", rigsim_list),
        ("spindle_inertia", c_float), ("spindle_friction", c_float), ("back_pressure", c_float),
        ("pressure_rate", c_float), ("anti_lag_spindle_rpm", c_float),
    ]


class rigsim_supercharger(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("pressure_curve", rigsim_list), ("loss_curve", rigsim_list),
        ("throttle_curve", rigsim_list), ("gain", c_float), ("pressure_rate", c_float),
    ]


class rigsim_differential(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("flags", c_uint32), ("side_a", rigsim_list), ("side_b", rigsim_list),
        ("couplings", rigsim_list), ("damping", c_float), ("spring", c_float),
    ]


class rigsim_shaft(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("input", c_uint32), ("share", c_float), ("ratio", c_float), ("wheel", c_uint32),
        ("friction", c_float), ("viscous_friction", c_float), ("loss", c_float), ("lock_torque", c_float),
        ("lock_share", c_float), ("overrun_lock_share", c_float), ("lock_slip", c_float), ("motor_curve", rigsim_list),
        ("flags", c_uint32), ("modes", rigsim_list), ("regeneration_curve", rigsim_list), ("motor_control", c_uint32),
        ("mount", rigsim_list),
    ]


class rigsim_transfer_case(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("flags", c_uint32), ("wheels", rigsim_list), ("ratios", rigsim_list)]


class rigsim_stage_time(Structure):
    __slots__ = ()
    _fields_ = [("time", c_uint64), ("readings", c_uint64)]


class rigsim_scenery_object(Structure):
    __slots__ = ()
    _fields_ = [
        ("type", c_uint32), ("flags", c_uint32), ("line", c_uint32), ("reserved", c_uint32), ("position", c_double * 3),
        ("angle", c_double), ("scale", c_double * 3), ("size", c_double), ("width", c_double), ("length", c_double),
        ("height", c_double), ("range", c_double), ("turn", c_double), ("count", c_double), ("colour", c_double * 3),
        ("frame_rate", c_double), ("inner_radius", c_double), ("outer_radius", c_double), ("speed", c_double),
        ("name", c_char_p), ("type_name", c_char_p), ("file", c_char_p), ("reserved_pointer", c_void_p),
    ]


class rigsim_scenery_tile(Structure):
    __slots__ = ()
    _fields_ = [("corner", c_double * 2), ("size", c_double), ("name", c_char_p), ("reserved_pointer", c_void_p)]


class rigsim_scenery_options(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("flags", c_uint32), ("origin", c_double * 2), ("central_meridian", c_double),
        ("tile_count", c_uint32), ("reserved", c_uint32), ("tiles", POINTER(rigsim_scenery_tile)),
        ("reserved_pointer", c_void_p),
    ]


class rigsim_scenery_info(Structure):
    __slots__ = ()
    _fields_ = [
        ("origin", c_double * 2), ("central_meridian", c_double), ("object_count", c_uint32), ("file_count", c_uint32),
    ]


class rigsim_scenery(Structure):
    __slots__ = ()


class rigsim_site(Structure):
    __slots__ = ()


class rigsim_site_options(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("paving", c_uint32), ("layers", c_uint32), ("reserved", c_uint32),
        ("cloud_base", c_double),
        ("meshes", CFUNCTYPE(c_uint32, c_void_p, POINTER(rigsim_scenery_object), POINTER(rigsim_mesh_data))),
        ("mesh_user", c_void_p),
    ]


class rigsim_damper(Structure):
    __slots__ = ()
    _fields_ = [("slow", c_float), ("fast", c_float), ("stop", c_float)]


class rigsim_strut(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("beam", c_uint32), ("short_travel", c_float), ("long_travel", c_float),
        ("split_speed", c_float), ("compression", rigsim_damper), ("rebound", rigsim_damper),
        ("rebound_split_speed", c_float),
    ]


class rigsim_gas_spring(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("beam", c_uint32), ("pressure", c_float), ("area", c_float), ("squeeze", c_float),
        ("burst_pressure", c_float), ("max_pressure", c_float),
    ]


class rigsim_elbow(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("beam", c_uint32), ("corner", c_uint32), ("open_spring", c_float),
        ("open_damping", c_float),
    ]


class rigsim_torsion_bar(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("nodes", c_uint32 * 4), ("spring", c_float),
        ("damping", c_float), ("reverse_spring", c_float), ("reverse_damping", c_float), ("yield_torque", c_float),
        ("strength", c_float), ("rest_twist", c_float), ("settle_time", c_float),
    ]


class rigsim_face(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("nodes", c_uint32 * 3), ("flags", c_uint32), ("triangle", c_uint32),
        ("pressure_group", c_uint32), ("drag", c_float), ("lift", c_float), ("skin_drag", c_float),
        ("stall_angle", c_float),
    ]


class rigsim_pressure_group(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("beams", rigsim_list), ("pressure", c_float),
        ("burst_pressure", c_float), ("leak_time", c_float),
    ]


class rigsim_deflation(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("pressure_group", c_uint32), ("beams", rigsim_list), ("spring", c_float),
        ("nodes", rigsim_list), ("grip", c_float), ("sliding_grip", c_float),
    ]


class rigsim_grip(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("surface", c_uint32), ("static_friction", c_float), ("sliding_friction", c_float),
        ("viscous_friction", c_float), ("stribeck_speed", c_float),
    ]


class rigsim_custom_input(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("name", c_uint32)]


class rigsim_servo(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("beam", c_uint32), ("torsion_bar", c_uint32), ("key", c_uint32),
        ("index", c_uint32), ("min_input", c_float), ("max_input", c_float), ("at_min", c_float), ("at_max", c_float),
        ("fall_rate", c_float), ("rise_rate", c_float), ("centring_rate", c_float), ("input_offset", c_float),
        ("max_force", c_float),
    ]


class rigsim_thruster(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("node", c_uint32), ("towards", c_uint32), ("key", c_uint32), ("index", c_uint32),
        ("gain", c_float), ("max_thrust", c_float), ("braking", c_float),
    ]


class rigsim_latch(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("name", c_uint32), ("a", c_uint32), ("b", c_uint32), ("start_range", c_float),
        ("range", c_float), ("speed", c_float), ("strength", c_float),
    ]


class rigsim_hull_triangle(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("nodes", c_uint32 * 3), ("buoyancy", c_float), ("drag", c_float)]


class rigsim_screw(Structure):
    __slots__ = ()
    _fields_ = [
        ("source", rigsim_source), ("node", c_uint32), ("ahead_node", c_uint32), ("top_node", c_uint32),
        ("thrust", c_float), ("rudder_angle", c_float),
    ]


class rigsim_intake(Structure):
    __slots__ = ()
    _fields_ = [("source", rigsim_source), ("node", c_uint32)]


class rigsim_wave_train(Structure):
    __slots__ = ()
    _fields_ = [("wavelength", c_double), ("gain", c_double), ("max_amplitude", c_double), ("direction", c_double)]


class rigsim_water_sample(Structure):
    __slots__ = ()
    _fields_ = [("height", c_double), ("velocity", c_double * 3)]


class rigsim_water_options(Structure):
    __slots__ = ()
    _fields_ = [
        ("size", c_uint32), ("train_count", c_uint32), ("level", c_double), ("sea_state", c_double),
        ("sea_state_growth", c_double), ("calm_centre", c_double * 2), ("surface_reach", c_double),
        ("trains", POINTER(rigsim_wave_train)),
        ("surface", CFUNCTYPE(None, c_void_p, c_double, POINTER(c_double), POINTER(rigsim_water_sample), c_uint32)),
        ("surface_user", c_void_p), ("reserved_pointer", c_void_p),
    ]


# The struct of each table's rows.
ROWS: dict[str, type[Structure]] = {
    "vehicle": rigsim_vehicle,
    "nodes": rigsim_node,
    "beams": rigsim_beam,
    "shocks": rigsim_shock,
    "triangles": rigsim_triangle,
    "wheels": rigsim_wheel,
    "break_groups": rigsim_break_group,
    "airfoils": rigsim_airfoil,
    "wings": rigsim_wing,
    "fuselages": rigsim_fuselage,
    "airbrakes": rigsim_airbrake,
    "propellers": rigsim_propeller,
    "jets": rigsim_jet,
    "breakdowns": rigsim_breakdown,
    "damage_groups": rigsim_damage_group,
    "machine": rigsim_machine,
    "inertias": rigsim_inertia,
    "hydros": rigsim_hydro,
    "levellers": rigsim_leveller,
    "animator_terms": rigsim_term,
    "animators": rigsim_animator,
    "commands": rigsim_command,
    "rotators": rigsim_rotator,
    "triggers": rigsim_trigger,
    "hooks": rigsim_hook,
    "ties": rigsim_tie,
    "ropes": rigsim_rope,
    "anchors": rigsim_anchor,
    "rails": rigsim_rail,
    "slide_nodes": rigsim_slide_node,
    "cushion": rigsim_cushion,
    "configs": rigsim_config,
    "properties": rigsim_property,
    "props": rigsim_prop,
    "prop_animations": rigsim_prop_animation,
    "flexbodies": rigsim_flexbody,
    "vertex_bindings": rigsim_vertex_binding,
    "panels": rigsim_panel,
    "wheel_looks": rigsim_wheel_look,
    "flares": rigsim_flare,
    "flare_materials": rigsim_flare_material,
    "materials": rigsim_material,
    "cameras": rigsim_camera,
    "video_cameras": rigsim_video_camera,
    "sounds": rigsim_sound,
    "emitters": rigsim_emitter,
    "parts": rigsim_part,
    "slots": rigsim_slot,
    "variables": rigsim_variable,
    "node_groups": rigsim_node_group,
    "prop_terms": rigsim_term,
    "engines": rigsim_engine,
    "turbos": rigsim_turbo,
    "differentials": rigsim_differential,
    "transfer_cases": rigsim_transfer_case,
    "brakes": rigsim_brakes,
    "anti_lock": rigsim_slip_control,
    "traction_control": rigsim_slip_control,
    "converters": rigsim_converter,
    "shafts": rigsim_shaft,
    "wheel_brakes": rigsim_wheel_brake,
    "superchargers": rigsim_supercharger,
    "stability_control": rigsim_stability_control,
    "struts": rigsim_strut,
    "gas_springs": rigsim_gas_spring,
    "elbows": rigsim_elbow,
    "torsion_bars": rigsim_torsion_bar,
    "faces": rigsim_face,
    "pressure_groups": rigsim_pressure_group,
    "custom_inputs": rigsim_custom_input,
    "servos": rigsim_servo,
    "thrusters": rigsim_thruster,
    "latches": rigsim_latch,
    "grips": rigsim_grip,
    "deflations": rigsim_deflation,
    "hull_triangles": rigsim_hull_triangle,
    "screws": rigsim_screw,
    "intakes": rigsim_intake,
}

# The result of each call, and then its arguments.
SIGNATURES: dict[str, list[Any]] = {
    "rigsim_status_text": [c_char_p, c_int32],
    "rigsim_version": [c_char_p],
    "rigsim_simulation_revision": [c_uint32],
    "rigsim_desc_create": [c_int32, POINTER(rigsim_allocator), POINTER(POINTER(rigsim_desc))],
    "rigsim_desc_destroy": [None, POINTER(rigsim_desc)],
    "rigsim_row_init": [c_int32, c_uint32, c_void_p, c_uint32],
    "rigsim_desc_count": [c_uint32, POINTER(rigsim_desc), c_uint32],
    "rigsim_desc_add": [c_int32, POINTER(rigsim_desc), c_uint32, c_void_p, c_uint32, POINTER(c_uint32)],
    "rigsim_desc_get": [c_int32, POINTER(rigsim_desc), c_uint32, c_uint32, c_void_p, c_uint32],
    "rigsim_desc_set": [c_int32, POINTER(rigsim_desc), c_uint32, c_uint32, c_void_p, c_uint32],
    "rigsim_desc_add_text": [c_int32, POINTER(rigsim_desc), c_char_p, POINTER(c_uint32)],
    "rigsim_desc_add_indices": [c_int32, POINTER(rigsim_desc), POINTER(c_uint32), c_uint32, POINTER(rigsim_list)],
    "rigsim_desc_add_numbers": [c_int32, POINTER(rigsim_desc), POINTER(c_float), c_uint32, POINTER(rigsim_list)],
    "rigsim_desc_text": [c_char_p, POINTER(rigsim_desc), c_uint32],
    "rigsim_desc_indices": [POINTER(c_uint32), POINTER(rigsim_desc), POINTER(rigsim_list)],
    "rigsim_desc_numbers": [POINTER(c_float), POINTER(rigsim_desc), POINTER(rigsim_list)],
    "rigsim_wheel_plan_init": [None, POINTER(rigsim_wheel_plan), c_uint32],
    "rigsim_desc_add_wheel": [c_int32, POINTER(rigsim_desc), POINTER(rigsim_wheel_plan), POINTER(c_uint32)],
    "rigsim_report_count": [c_uint32, POINTER(rigsim_report)],
    "rigsim_report_get": [c_int32, POINTER(rigsim_report), c_uint32, POINTER(rigsim_diagnostic), c_uint32],
    "rigsim_report_destroy": [None, POINTER(rigsim_report)],
    "rigsim_rig_options_init": [None, POINTER(rigsim_rig_options), c_uint32],
    "rigsim_rig_create": [
        c_int32, POINTER(rigsim_desc), POINTER(rigsim_rig_options), POINTER(POINTER(rigsim_rig)),
        POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_rig_retain": [None, POINTER(rigsim_rig)],
    "rigsim_rig_release": [None, POINTER(rigsim_rig)],
    "rigsim_rig_desc": [POINTER(rigsim_desc), POINTER(rigsim_rig)],
    "rigsim_rig_get_info": [c_int32, POINTER(rigsim_rig), POINTER(rigsim_rig_info), c_uint32],
    "rigsim_rig_analyse": [
        c_int32, POINTER(rigsim_rig), POINTER(rigsim_analysis), c_uint32, POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_backend_name": [c_char_p, c_uint32],
    "rigsim_backend_available": [c_uint32, c_uint32],
    "rigsim_world_options_init": [None, POINTER(rigsim_world_options), c_uint32],
    "rigsim_world_create": [c_int32, POINTER(rigsim_world_options), POINTER(POINTER(rigsim_world))],
    "rigsim_world_destroy": [None, POINTER(rigsim_world)],
    "rigsim_world_step": [c_int32, POINTER(rigsim_world), c_uint32],
    "rigsim_world_advance": [c_int32, POINTER(rigsim_world), c_double],
    "rigsim_world_get_info": [c_int32, POINTER(rigsim_world), POINTER(rigsim_world_info), c_uint32],
    "rigsim_world_hash": [c_int32, POINTER(rigsim_world), POINTER(c_uint64)],
    "rigsim_rotation_from_yaw": [c_int32, c_double, POINTER(c_double)],
    "rigsim_spawn_options_init": [None, POINTER(rigsim_spawn_options), c_uint32],
    "rigsim_actor_spawn": [
        c_int32, POINTER(rigsim_world), POINTER(rigsim_rig), POINTER(rigsim_spawn_options), POINTER(c_uint64),
    ],
    "rigsim_actor_destroy": [c_int32, POINTER(rigsim_world), c_uint64],
    "rigsim_actor_reset": [c_int32, POINTER(rigsim_world), c_uint64, POINTER(rigsim_spawn_options)],
    "rigsim_actor_repair": [c_int32, POINTER(rigsim_world), c_uint64],
    "rigsim_actor_teleport": [c_int32, POINTER(rigsim_world), c_uint64, POINTER(rigsim_spawn_options)],
    "rigsim_actor_set_mode": [c_int32, POINTER(rigsim_world), c_uint64, c_uint32],
    "rigsim_world_list_actors": [c_int32, POINTER(rigsim_world), POINTER(c_uint64), c_uint32, POINTER(c_uint32)],
    "rigsim_actor_get_rig": [c_int32, POINTER(rigsim_world), c_uint64, POINTER(POINTER(rigsim_rig))],
    "rigsim_actor_get_state": [c_int32, POINTER(rigsim_world), c_uint64, POINTER(rigsim_actor_state), c_uint32],
    "rigsim_actor_get_node": [c_int32, POINTER(rigsim_world), c_uint64, c_uint32, POINTER(rigsim_node_state), c_uint32],
    "rigsim_actor_hash": [c_int32, POINTER(rigsim_world), c_uint64, POINTER(c_uint64)],
    "rigsim_actor_read_positions": [
        c_int32, POINTER(rigsim_world), c_uint64, POINTER(c_double), c_void_p, c_uint32, c_uint32,
    ],
    "rigsim_actor_read_velocities": [
        c_int32, POINTER(rigsim_world), c_uint64, POINTER(c_double), c_void_p, c_uint32, c_uint32,
    ],
    "rigsim_actor_write_positions": [
        c_int32, POINTER(rigsim_world), c_uint64, POINTER(c_double), c_void_p, c_uint32, c_uint32,
    ],
    "rigsim_actor_write_velocities": [
        c_int32, POINTER(rigsim_world), c_uint64, POINTER(c_double), c_void_p, c_uint32, c_uint32,
    ],
    "rigsim_actor_read_beams": [
        c_int32, POINTER(rigsim_world), c_uint64, POINTER(rigsim_beam_state), c_uint32, c_uint32,
    ],
    "rigsim_actor_set_node_load": [c_int32, POINTER(rigsim_world), c_uint64, c_uint32, c_uint32, POINTER(c_double)],
    "rigsim_actor_apply_impulse": [c_int32, POINTER(rigsim_world), c_uint64, c_uint32, POINTER(c_double)],
    "rigsim_key_at": [c_int32, c_uint32, POINTER(rigsim_key_info), c_uint32],
    "rigsim_key_find": [c_int32, c_char_p, POINTER(rigsim_key_info), c_uint32],
    "rigsim_rig_key_count": [c_uint32, POINTER(rigsim_rig), c_uint32],
    "rigsim_actor_set": [c_int32, POINTER(rigsim_world), c_uint64, c_uint32, c_uint32, c_double],
    "rigsim_actor_get": [c_int32, POINTER(rigsim_world), c_uint64, c_uint32, c_uint32, POINTER(c_double)],
    "rigsim_world_set_wind": [c_int32, POINTER(rigsim_world), POINTER(c_double)],
    "rigsim_world_set_updraughts": [c_int32, POINTER(rigsim_world), POINTER(rigsim_updraught), c_uint32, c_uint32],
    "rigsim_world_list_updraughts": [
        c_int32, POINTER(rigsim_world), POINTER(rigsim_updraught), c_uint32, c_uint32, POINTER(c_uint32),
    ],
    "rigsim_world_sample_air": [
        c_int32, POINTER(rigsim_world), POINTER(c_double), POINTER(rigsim_air_sample), c_uint32,
    ],
    "rigsim_surface_init": [None, POINTER(rigsim_surface), c_uint32],
    "rigsim_surface_set": [c_int32, POINTER(rigsim_world), c_char_p, POINTER(rigsim_surface), POINTER(c_uint32)],
    "rigsim_surface_find": [c_int32, POINTER(rigsim_world), c_char_p, POINTER(c_uint32)],
    "rigsim_surface_get": [
        c_int32, POINTER(rigsim_world), c_uint32, POINTER(rigsim_surface), c_uint32, POINTER(c_char_p),
    ],
    "rigsim_mesh_data_init": [None, POINTER(rigsim_mesh_data), c_uint32],
    "rigsim_heightfield_data_init": [None, POINTER(rigsim_heightfield_data), c_uint32],
    "rigsim_geometry_create_mesh": [
        c_int32, POINTER(rigsim_mesh_data), POINTER(rigsim_allocator), POINTER(POINTER(rigsim_geometry)),
    ],
    "rigsim_geometry_create_heightfield": [
        c_int32, POINTER(rigsim_heightfield_data), POINTER(rigsim_allocator), POINTER(POINTER(rigsim_geometry)),
    ],
    "rigsim_geometry_retain": [None, POINTER(rigsim_geometry)],
    "rigsim_geometry_release": [None, POINTER(rigsim_geometry)],
    "rigsim_collider_options_init": [None, POINTER(rigsim_collider_options), c_uint32],
    "rigsim_collider_add": [c_int32, POINTER(rigsim_world), POINTER(rigsim_collider_options), POINTER(c_uint64)],
    "rigsim_collider_remove": [c_int32, POINTER(rigsim_world), c_uint64],
    "rigsim_collider_get": [c_int32, POINTER(rigsim_world), c_uint64, POINTER(rigsim_collider_options), c_uint32],
    "rigsim_collider_set": [c_int32, POINTER(rigsim_world), c_uint64, POINTER(rigsim_collider_options)],
    "rigsim_collider_move": [
        c_int32, POINTER(rigsim_world), c_uint64, POINTER(c_double), POINTER(c_double), POINTER(c_double),
        POINTER(c_double),
    ],
    "rigsim_collider_take_impulse": [c_int32, POINTER(rigsim_world), c_uint64, POINTER(c_double), POINTER(c_double)],
    "rigsim_world_list_colliders": [c_int32, POINTER(rigsim_world), POINTER(c_uint64), c_uint32, POINTER(c_uint32)],
    "rigsim_world_read_contacts": [
        c_int32, POINTER(rigsim_world), POINTER(rigsim_contact), c_uint32, c_uint32, POINTER(c_uint32),
    ],
    "rigsim_ray_init": [None, POINTER(rigsim_ray), c_uint32],
    "rigsim_world_cast_ray": [c_int32, POINTER(rigsim_world), POINTER(rigsim_ray), POINTER(rigsim_ray_hit), c_uint32],
    "rigsim_world_overlap": [
        c_int32, POINTER(rigsim_world), POINTER(rigsim_collider_options), c_uint32, POINTER(c_uint64), c_uint32,
        POINTER(c_uint32),
    ],
    "rigsim_desc_add_convex_hull": [c_int32, POINTER(rigsim_desc)],
    "rigsim_actor_set_hook": [c_int32, POINTER(rigsim_world), c_uint64, c_uint32, c_uint64, c_uint32],
    "rigsim_actor_list_links": [
        c_int32, POINTER(rigsim_world), c_uint64, POINTER(rigsim_link), c_uint32, c_uint32, POINTER(c_uint32),
    ],
    "rigsim_rig_command_at": [c_int32, POINTER(rigsim_rig), c_uint32, POINTER(rigsim_command_info), c_uint32],
    "rigsim_actor_drive_towards": [c_int32, POINTER(rigsim_world), c_uint64, POINTER(c_double), c_double],
    "rigsim_rig_find_hitch": [c_int32, POINTER(rigsim_rig), POINTER(rigsim_rig), POINTER(rigsim_hitch), c_uint32],
    "rigsim_actor_couple": [c_int32, POINTER(rigsim_world), c_uint64, c_uint64],
    "rigsim_actor_list_holders": [
        c_int32, POINTER(rigsim_world), c_uint64, POINTER(rigsim_link), c_uint32, c_uint32, POINTER(c_uint32),
    ],
    "rigsim_world_drain_events": [
        c_int32, POINTER(rigsim_world), POINTER(rigsim_event), c_uint32, c_uint32, POINTER(c_uint32),
    ],
    "rigsim_fleet_set": [
        c_int32, POINTER(rigsim_world), POINTER(c_uint64), c_uint32, POINTER(rigsim_key_index), c_uint32,
        POINTER(c_double), POINTER(c_int32),
    ],
    "rigsim_fleet_get": [
        c_int32, POINTER(rigsim_world), POINTER(c_uint64), c_uint32, POINTER(rigsim_key_index), c_uint32,
        POINTER(c_double), POINTER(c_int32),
    ],
    "rigsim_fleet_get_states": [
        c_int32, POINTER(rigsim_world), POINTER(c_uint64), c_uint32, POINTER(rigsim_actor_state), c_uint32,
        POINTER(c_int32),
    ],
    "rigsim_fleet_reset": [
        c_int32, POINTER(rigsim_world), POINTER(c_uint64), c_uint32, POINTER(rigsim_spawn_options), c_uint32,
        POINTER(c_int32),
    ],
    "rigsim_fleet_cast_rays": [
        c_int32, POINTER(rigsim_world), POINTER(c_uint64), c_uint32, POINTER(rigsim_ray), c_uint32, c_uint32,
        POINTER(rigsim_ray_hit), c_uint32, POINTER(c_int32),
    ],
    "rigsim_load_options_init": [None, POINTER(rigsim_load_options), c_uint32],
    "rigsim_load_file": [
        c_int32, c_char_p, POINTER(rigsim_load_options), POINTER(POINTER(rigsim_desc)), POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_load_memory": [
        c_int32, c_char_p, c_void_p, c_uint64, POINTER(rigsim_load_options), POINTER(POINTER(rigsim_desc)),
        POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_find_contents": [
        c_int32, c_char_p, POINTER(rigsim_load_options), CFUNCTYPE(None, c_void_p, c_char_p, c_uint32), c_void_p,
        POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_terrain_load": [
        c_int32, c_char_p, POINTER(rigsim_load_options), POINTER(POINTER(rigsim_terrain)),
        POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_terrain_destroy": [None, POINTER(rigsim_terrain)],
    "rigsim_terrain_get_info": [c_int32, POINTER(rigsim_terrain), POINTER(rigsim_terrain_info), c_uint32],
    "rigsim_terrain_options_init": [None, POINTER(rigsim_terrain_options), c_uint32],
    "rigsim_world_use_terrain": [
        c_int32, POINTER(rigsim_world), POINTER(rigsim_terrain), POINTER(rigsim_terrain_options), POINTER(c_uint64),
    ],
    "rigsim_world_add_terrain": [c_int32, POINTER(rigsim_world), POINTER(rigsim_terrain), c_uint32, POINTER(c_uint64)],
    "rigsim_world_load_surfaces": [
        c_int32, POINTER(rigsim_world), c_char_p, POINTER(rigsim_load_options), POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_map_count": [c_uint32, POINTER(rigsim_terrain), c_uint32],
    "rigsim_map_get": [c_int32, POINTER(rigsim_terrain), c_uint32, c_uint32, c_void_p, c_uint32],
    "rigsim_actor_spawn_on_map": [
        c_int32, POINTER(rigsim_world), POINTER(rigsim_rig), POINTER(rigsim_terrain), c_uint32, c_uint64,
        POINTER(c_uint64),
    ],
    "rigsim_actor_read_smooth_positions": [
        c_int32, POINTER(rigsim_world), c_uint64, POINTER(c_double), c_void_p, c_uint32, c_uint32,
    ],
    "rigsim_actor_read_panels": [
        c_int32, POINTER(rigsim_world), c_uint64, POINTER(c_double), c_void_p, c_uint32, c_uint32,
    ],
    "rigsim_rig_placement_count": [c_uint32, POINTER(rigsim_rig), c_uint32],
    "rigsim_actor_read_placements": [
        c_int32, POINTER(rigsim_world), c_uint64, c_uint32, POINTER(c_double), POINTER(rigsim_placement), c_uint32,
        c_uint32,
    ],
    "rigsim_skin_options_init": [None, POINTER(rigsim_skin_options), c_uint32],
    "rigsim_skin_create": [c_int32, POINTER(rigsim_rig), POINTER(rigsim_skin_options), POINTER(POINTER(rigsim_skin))],
    "rigsim_skin_destroy": [None, POINTER(rigsim_skin)],
    "rigsim_actor_read_skin": [
        c_int32, POINTER(rigsim_world), c_uint64, POINTER(rigsim_skin), POINTER(c_double), c_void_p, c_void_p, c_uint32,
        c_uint32,
    ],
    "rigsim_skin_read_bindings": [c_int32, POINTER(rigsim_skin), POINTER(rigsim_skin_binding), c_uint32, c_uint32],
    "rigsim_model_load": [
        c_int32, POINTER(rigsim_rig), c_char_p, POINTER(rigsim_load_options), POINTER(POINTER(rigsim_model)),
        POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_model_load_terrain": [
        c_int32, POINTER(rigsim_terrain), POINTER(rigsim_load_options), POINTER(POINTER(rigsim_model)),
        POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_model_destroy": [None, POINTER(rigsim_model)],
    "rigsim_model_get_info": [c_int32, POINTER(rigsim_model), POINTER(rigsim_model_info), c_uint32],
    "rigsim_model_get": [c_int32, POINTER(rigsim_model), c_uint32, c_uint32, c_void_p, c_uint32],
    "rigsim_actor_read_model": [
        c_int32, POINTER(rigsim_world), c_uint64, POINTER(rigsim_model), POINTER(c_double), POINTER(rigsim_placement),
        c_uint32, c_uint32, POINTER(rigsim_vertex), c_uint32,
    ],
    "rigsim_actor_save_update": [
        c_int32, POINTER(rigsim_world), c_uint64, c_uint32, c_void_p, c_uint64, POINTER(c_uint64),
    ],
    "rigsim_actor_follow_update": [
        c_int32, POINTER(rigsim_world), c_uint64, c_void_p, c_uint64, POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_stage_name": [c_char_p, c_uint32],
    "rigsim_world_set_clock": [c_int32, POINTER(rigsim_world), CFUNCTYPE(c_uint64, c_void_p), c_void_p],
    "rigsim_world_get_stage_time": [c_int32, POINTER(rigsim_world), c_uint32, POINTER(rigsim_stage_time), c_uint32],
    "rigsim_scenery_options_init": [None, POINTER(rigsim_scenery_options), c_uint32],
    "rigsim_scenery_load": [
        c_int32, c_char_p, POINTER(rigsim_load_options), POINTER(rigsim_scenery_options),
        POINTER(POINTER(rigsim_scenery)), POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_scenery_destroy": [None, POINTER(rigsim_scenery)],
    "rigsim_scenery_get_info": [c_int32, POINTER(rigsim_scenery), POINTER(rigsim_scenery_info), c_uint32],
    "rigsim_scenery_get_object": [c_int32, POINTER(rigsim_scenery), c_uint32, POINTER(rigsim_scenery_object), c_uint32],
    "rigsim_site_options_init": [None, POINTER(rigsim_site_options), c_uint32],
    "rigsim_world_add_scenery": [
        c_int32, POINTER(rigsim_world), POINTER(rigsim_scenery), POINTER(rigsim_site_options),
        POINTER(POINTER(rigsim_site)),
    ],
    "rigsim_site_destroy": [None, POINTER(rigsim_site)],
    "rigsim_site_get_pose": [
        c_int32, POINTER(rigsim_world), POINTER(rigsim_site), c_uint32, POINTER(c_double), POINTER(c_double),
    ],
    "rigsim_site_update": [c_int32, POINTER(rigsim_world), POINTER(rigsim_site)],
    "rigsim_world_save": [c_int32, POINTER(rigsim_world), c_void_p, c_uint64, POINTER(c_uint64)],
    "rigsim_world_save_with_rigs": [c_int32, POINTER(rigsim_world), c_void_p, c_uint64, POINTER(c_uint64)],
    "rigsim_world_restore": [
        c_int32, POINTER(rigsim_world), c_void_p, c_uint64, POINTER(POINTER(rigsim_rig)), c_uint32,
        POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_actor_save": [c_int32, POINTER(rigsim_world), c_uint64, c_void_p, c_uint64, POINTER(c_uint64)],
    "rigsim_actor_restore": [
        c_int32, POINTER(rigsim_world), c_uint64, c_void_p, c_uint64, POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_desc_pack": [c_int32, POINTER(rigsim_desc), c_void_p, c_uint64, POINTER(c_uint64)],
    "rigsim_desc_unpack": [
        c_int32, c_void_p, c_uint64, POINTER(rigsim_allocator), POINTER(POINTER(rigsim_desc)),
        POINTER(POINTER(rigsim_report)),
    ],
    "rigsim_water_options_init": [None, POINTER(rigsim_water_options), c_uint32],
    "rigsim_world_set_water": [c_int32, POINTER(rigsim_world), POINTER(rigsim_water_options)],
    "rigsim_world_set_still_water": [c_int32, POINTER(rigsim_world), c_double],
    "rigsim_world_remove_water": [c_int32, POINTER(rigsim_world)],
    "rigsim_world_sample_water": [
        c_int32, POINTER(rigsim_world), POINTER(c_double), POINTER(rigsim_water_sample), c_uint32,
    ],
}
