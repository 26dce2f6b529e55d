"""The manual keeps up with the code: its C compiles, and what it names and links to is there."""
import os
import re
import sys
from pathlib import Path

import key_tables

sys.path.append(str(Path(__file__).resolve().parents[1] / "front"))
from support import BUILD, SOURCE, Case, main  # noqa: E402

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
COMPILER = os.environ.get("CC", "cc").split()
# What a passage may take for granted.
SURROUNDINGS = """
#include <rigsim/rigsim.h>
#include <stdlib.h>
extern rigsim_desc *desc;
extern rigsim_report *report;
extern rigsim_rig *rig, **rigs;
extern rigsim_world *world;
extern rigsim_world_options options;
extern rigsim_actor actor, car, hauler, trailer;
extern rigsim_collider handle;
extern rigsim_scenery *scenery;
extern rigsim_scenery_object object;
extern rigsim_site *site;
extern rigsim_vertex *vertices, *out;
extern uint32_t i, count, rig_count;
extern double position[3], rotation[4], impulse[3], angular_impulse[3];
extern void *prop_meshes[];
void draw_mesh(void *mesh, const float matrix[12]);
void move_body_by(const double shift[3]);
void play_crash(uint64_t object, const double position[3], float speed);
"""


def c_blocks(page):
    return re.findall(r"(?ms)^```c\n(.*?)^```$", page.read_text())


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


class Manual(Case):
    def test_its_c_compiles(self):
        sources = [self.write(f"{page.stem}-{number}.c",
                              block if "#include" in block else f"{SURROUNDINGS}void passage(void) {{\n{block}}}\n")
                   for page in PAGES for number, block in enumerate(c_blocks(page), 1)
                   if "<zip.h>" not in block]  # tests/model runs that one, where libzip is installed
        self.assertGreater(len(sources), 10)
        self.call(*COMPILER, "-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only",
                  "-I", SOURCE / "include", *sources)

    def test_the_readme_shows_hello_as_it_is(self):
        self.assertEqual(c_blocks(PAGES[0]), [(SOURCE / "examples/hello.c").read_text()])

    def test_the_names_that_it_quotes_are_in_the_headers(self):
        headers = "".join(path.read_text() for path in (SOURCE / "include/rigsim").iterdir())
        scripts = "".join(path.read_text() for folder in ("tests", "examples") for path in (SOURCE / folder).rglob("*")
                          if path.suffix in (".sh", ".c", ".build"))
        known = set(re.findall(r"\w+", headers)) | set(re.findall(r'(?:getenv\("|\$\{)(RIGSIM_\w+)', scripts))
        self.assertEqual([(page.name, name) for page in PAGES
                          for name in re.findall(r"`((?:rigsim|RIGSIM)_\w*[^\W_])[`(]", page.read_text())
                          if name not in known], [])

    def test_its_links_and_paths_lead_somewhere(self):
        for page in PAGES:
            text = page.read_text()
            for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
                target = page.parent / name if name else page
                self.assertTrue(target.exists() and (not anchor or anchor in anchors(target)), (page, name, anchor))
            for name in re.findall(r"`((?:src|parsers|tests|examples|bench|include|\.ci)/[\w./-]*[a-z0-9/])[` ]", text):
                self.assertTrue((SOURCE / name).exists(), (page, name))

    def test_the_readme_lists_every_page(self):
        self.assertEqual([page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text()], [])

    def test_the_tables_of_keys_are_current(self):
        self.assertEqual(key_tables.PAGE.read_text(), key_tables.page(BUILD), "run tests/source/key_tables.py")


if __name__ == "__main__":
    main()
