"""The package's declarations against the C compiler's own view of the headers.

Nothing here uses the generator's parser: the live ctypes objects are written back as C, for the compiler to judge.
"""
import ctypes
import os
import re
import subprocess
from pathlib import Path

from rigsim import _native, constants
from rigsim._library import lib
from support import SOURCE, Case

COMPILER = [*os.environ.get("CC", "cc").split(), "-std=c11", f"-I{SOURCE / 'include'}", "-xc", "-"]
# ctypes has no const.
PRELUDE = "#include <stddef.h>\n#include <stdint.h>\n#define const\n#include <rigsim/rigsim.h>\n"
SCALARS = {getattr(ctypes, f"c_{sign}int{bits}"): f"{sign}int{bits}_t"
           for sign in ("", "u") for bits in (8, 16, 32, 64)}
SCALARS |= {None: "void", ctypes.c_float: "float", ctypes.c_double: "double", ctypes.c_void_p: "void *",
            ctypes.c_char_p: "char *"}
STRUCTS = {name: kind for name, kind in vars(_native).items() if hasattr(kind, "_fields_")}
CONSTANTS = {f"RIGSIM_{name}": value for name, value in vars(constants).items() if name.isupper()}

# The calls that the package does not make, and why no program misses them.
UNBOUND = {
    "rigsim_backend_name": "back ends are named after their constants",
    "rigsim_geometry_retain": "a Geometry holds the one reference that it was made with",
    "rigsim_key_find": "keys() has them all, by name",
    "rigsim_rig_options_init": "its only option is the allocator",
    "rigsim_world_add_terrain": "World.use_map does the same with `parts`",
    "rigsim_world_set_still_water": "World.set_water does the same by default",
    **dict.fromkeys(["rigsim_stage_name", "rigsim_world_get_stage_time", "rigsim_world_set_clock"],
                    "a clock in Python would take far longer than the stages that it timed"),
}


def c_type(kind):
    if kind in SCALARS:
        return SCALARS[kind]
    if issubclass(kind, ctypes.Structure):
        return f"struct {kind.__name__}"
    if issubclass(kind, ctypes.Array):
        return f"__typeof__({c_type(kind._type_)} [{kind._length_}])"
    if issubclass(kind, ctypes._Pointer):
        return f"{c_type(kind._type_)} *"
    return f"{function_type(kind._restype_, kind._argtypes_)} *"


def function_type(result, arguments):
    return f"__typeof__({c_type(result)} ({', '.join(map(c_type, arguments)) or 'void'}))"


def has_type(expression, kind):
    return f"__builtin_types_compatible_p(__typeof__({expression}), {kind})"


def struct_claims(name, struct):
    # The headers leave no padding, so a field that is missing here shows in the sum.
    yield f"sizeof({name}) == {ctypes.sizeof(struct)}"
    yield f"sizeof({name}) == {sum(ctypes.sizeof(kind) for _, kind in struct._fields_)}"
    yield f"_Alignof({name}) == {ctypes.alignment(struct)}"
    for field, kind in struct._fields_:
        yield f"offsetof({name}, {field}) == {getattr(struct, field).offset}"
        yield has_type(f"(({name} *)0)->{field}", c_type(kind))


def constant_claim(name, value):
    is_float = isinstance(value, float)
    return f"{name} == {value!r}{'f' * is_float} && {has_type(name, 'float')} == {int(is_float)}"


def compile_c(text, *options):
    return subprocess.run([*COMPILER, *options], input=PRELUDE + text, capture_output=True, text=True)


class Declarations(Case):
    def false_claims(self, claims):
        claims = list(claims)
        self.assertTrue(claims)
        done = compile_c("".join(f'_Static_assert({claim}, "claim {n}");\n' for n, claim in enumerate(claims)),
                         "-fsyntax-only")
        false = sorted({int(n) for n in re.findall(r'error: .*"claim (\d+)"', done.stderr)})
        self.assertEqual(bool(done.returncode), bool(false), done.stderr)
        return [claims[n] for n in false]

    def test_structs_have_the_sizes_offsets_and_types(self):
        self.assertEqual(self.false_claims(claim for item in STRUCTS.items() for claim in struct_claims(*item)), [])

    def test_calls_have_the_signatures(self):
        calls = {name: getattr(lib, name) for name in _native.SIGNATURES}
        self.assertEqual(self.false_claims(has_type(name, function_type(call.restype, call.argtypes))
                                           for name, call in calls.items()), [])

    def test_constants_have_the_values(self):
        self.assertEqual(self.false_claims(constant_claim(*item) for item in CONSTANTS.items()), [])

    def test_nothing_is_left_out(self):
        text = compile_c("", "-E", "-dD", "-P").stdout
        self.assertEqual(set(re.findall(r"\b(rigsim_\w+)\(", text)), set(_native.SIGNATURES))
        self.assertEqual(set(re.findall(r"struct (rigsim_\w+) \{", text)), set(STRUCTS))
        names = {name for name in re.findall(r"\bRIGSIM_\w+", text) if not name.endswith("_H")}
        self.assertEqual(names - {"RIGSIM_API", "RIGSIM_LINKAGE"}, set(CONSTANTS))

    def test_each_call_is_bound_or_has_a_reason(self):
        source = "".join(path.read_text(encoding="utf-8") for path in Path(_native.__file__).parent.glob("*.py"))
        self.assertEqual(set(_native.SIGNATURES) - set(re.findall(r"lib\.(rigsim_\w+)", source)), set(UNBOUND))

    def test_each_table_has_the_rows_that_the_library_stores(self):
        tables = {name.removeprefix("RIGSIM_TABLE_").lower(): number for name, number in CONSTANTS.items()
                  if name.startswith("RIGSIM_TABLE_")}
        self.assertEqual(set(tables), set(_native.ROWS))
        desc = ctypes.POINTER(_native.rigsim_desc)()
        lib.rigsim_desc_create(None, desc)
        self.addCleanup(lib.rigsim_desc_destroy, desc)
        for name, number in tables.items():
            row, back = b"\x01" * 4096, ctypes.create_string_buffer(4096)
            lib.rigsim_desc_add(desc, number, row, len(row), None)
            lib.rigsim_desc_set(desc, number, 0, row, len(row))
            lib.rigsim_desc_get(desc, number, 0, back, len(row))
            self.assertEqual(len(back.value), ctypes.sizeof(_native.ROWS[name]), name)

    def test_wrong_declarations_would_be_caught(self):
        class Retyped(ctypes.Structure):
            _fields_ = [("first", ctypes.c_float), ("count", ctypes.c_uint32)]

        class Swapped(ctypes.Structure):
            _fields_ = [("count", ctypes.c_uint32), ("first", ctypes.c_uint32)]

        self.assertEqual(len(self.false_claims(struct_claims("rigsim_list", Retyped))), 1)
        self.assertEqual(len(self.false_claims(struct_claims("rigsim_list", Swapped))), 2)
        world = ctypes.POINTER(_native.rigsim_world)
        wrong = [has_type("rigsim_world_advance", function_type(ctypes.c_int32, [world, ctypes.c_float])),
                 constant_claim("RIGSIM_OK", 1)]
        self.assertEqual(self.false_claims(wrong), wrong)

    def test_the_generated_files_are_up_to_date(self):
        self.python(SOURCE / "examples/python/generate.py", self.folder)
        for module in _native, constants:
            path = Path(module.__file__)
            self.assertTrue((self.folder / path.name).read_text() == path.read_text(),
                            "run examples/python/generate.py")
