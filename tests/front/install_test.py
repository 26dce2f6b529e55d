"""What `meson install` gives to someone who builds against rigsim."""
import os
import re
import shutil
import unittest

from support import BUILD, HAULER, SOURCE, Case, main

COMPILER = os.environ.get("CC", "cc").split()
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


class Install(Case):
    def setUp(self):
        super().setUp()
        self.call("meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", self.folder)
        self.libraries = self.installed("libsim.so").parent
        self.headers = self.installed("rigsim.h").parent

    def installed(self, name):
        found = [path for path in self.folder.rglob(name) if path.is_file()]
        self.assertEqual(len(found), 1, name)
        return found[0]

    def pkg_config(self, *options):
        place = {"PKG_CONFIG_LIBDIR": str(self.installed("rigsim.pc").parent),
                 "PKG_CONFIG_SYSROOT_DIR": str(self.folder)}
        return self.call("pkg-config", *options, "rigsim", env=os.environ | place).stdout.decode().split()

    def test_the_command_runs_and_agrees_on_the_version(self):
        version = self.call(self.installed("rigsim"), "--version").stdout.decode().split()[1]
        self.assertEqual([version], self.pkg_config("--modversion"))

    def test_hello_builds_against_either_library(self):
        hello = self.folder / "hello"
        outputs = []
        for static in [], ["-static"]:
            flags = self.pkg_config("--cflags", "--libs", *(["--static"] if static else []))
            self.call(*COMPILER, "-std=c11", *STRICT, SOURCE / "examples/hello.c", "-o", hello, *static, *flags)
            outputs.append(self.call(hello, HAULER, env={"LD_LIBRARY_PATH": str(self.libraries)}).stdout)
        self.assertEqual(len(outputs[0].splitlines()), 5)
        self.assertEqual(outputs[0], outputs[1])

    def test_each_header_stands_alone_and_is_in_the_main_one(self):
        headers = sorted(self.headers.iterdir())
        self.assertEqual([path.name for path in headers], sorted(os.listdir(SOURCE / "include/rigsim")))
        sources = [self.write(f"{path.stem}.c", f"#include <rigsim/{path.name}>\n") for path in headers]
        self.call(*COMPILER, "-std=c99", *STRICT, "-fsyntax-only", *self.pkg_config("--cflags"), *sources)
        included = re.findall(r'#include "(.+)"', (self.headers / "rigsim.h").read_text())
        self.assertEqual(sorted([*included, "rigsim.h"]), [path.name for path in headers])

    @unittest.skipUnless(shutil.which("c++"), "no C++ compiler")
    def test_cxx_can_link(self):
        source = self.write("user.cpp", "#include <rigsim/rigsim.h>\nint main() { return !rigsim_version(); }\n")
        self.call("c++", *STRICT, source, "-o", self.folder / "user", *self.pkg_config("--cflags", "--libs"))

    def test_exports_are_exactly_the_declared_calls(self):
        symbols = self.call("nm", "-D", "--defined-only", self.libraries / "libsim.so").stdout.decode()
        text = "".join(path.read_text() for path in self.headers.iterdir())
        self.assertEqual({line.split()[-1] for line in symbols.splitlines()},
                         set(re.findall(r"(?m)^RIGSIM_API [^;(]*?\b(rigsim_\w+)\(", text)))

    def test_it_has_a_versioned_name_and_needs_only_libc_and_libm(self):
        dynamic = self.call("readelf", "-d", self.libraries / "libsim.so").stdout.decode()
        self.assertRegex(dynamic, r"\(SONAME\).*\[libsim\.so\.\d+\]")
        self.assertLessEqual(set(re.findall(r"\(NEEDED\).*\[(.+?)\.so", dynamic)), {"libc", "libm"})


if __name__ == "__main__":
    main()
