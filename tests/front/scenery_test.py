"""Sceneries and hover scripts, through the command."""
from support import RUNABOUT, SOURCE, Case, main

AIRFIELD = SOURCE / "examples/rigs/airfield"
SKIMMER = SOURCE / "examples/rigs/skimmer.cs"


class Scenery(Case):
    def test_the_samples_are_read(self):
        self.rigsim("check", "--strict", AIRFIELD, AIRFIELD / "objects.txt", SKIMMER)
        runway = self.json("info", AIRFIELD)["objects"][0]
        self.assertEqual((runway["type"], runway["position"], runway["length"]), ("runway", [-380, 0, 0], 800))
        craft = self.json("info", SKIMMER, "--config", "SkimmerSport")
        self.assertEqual((craft["kind"], round(craft["mass"])), ("hover", 260))

    def test_a_hovercraft_keeps_its_height_in_any_gravity(self):
        for gravity in 1.6, 20:
            self.assertAlmostEqual(self.trace(SKIMMER, "--gravity", gravity, "--seconds", 3)[-1]["y"], 1.2, delta=0.03)
        fall = self.trace(SKIMMER, "--gravity", 2, "--height", 100, "--seconds", 0.2)
        self.assertAlmostEqual(fall[-1]["speed"], (2 - 400 / 320) * 0.2, delta=0.005)  # less its braking

    def test_a_car_drives_along_the_elevated_track(self):
        rows = self.trace(RUNABOUT, "--scenery", AIRFIELD, "--place", "10,4,50", "--seconds", 9,
                          "--at", "0:engine=1,throttle=1")
        self.assertLess(rows[-1]["x"], -80)
        self.assertLess(max(abs(row["y"] - rows[0]["y"]) for row in rows), 0.2)
        self.assertEqual(rows[-1]["broken"], 0)

    def test_a_car_stops_sooner_on_the_runway_than_on_grass(self):
        def distance(z):
            return -self.trace(RUNABOUT, "--scenery", AIRFIELD, "--surface", "grass", "--place", f"0,0,{z}",
                               "--speed", 20, "--seconds", 8, "--at", "0:brake=1")[-1]["x"]
        self.assertLess(distance(0), 0.9 * distance(25))

    def test_a_gliding_aeroplane_climbs_in_a_thermal(self):
        def gain(*words):
            rows = self.trace(SOURCE / "examples/rigs/aeroplane.airplane", "--height", 300, "--speed", 35,
                              "--seconds", 20, *words)
            return rows[-1]["y"] - rows[0]["y"]
        still, lifted = gain(), gain("--scenery", self.write("rel_air.txt", "[Thermal] 0 0 0 0 1000 1200 7"))
        self.assertLess(still, 0)
        self.assertGreater(lifted, 0)
        self.assertAlmostEqual(lifted - still, 7 * 20, delta=14)

    def test_the_replay_has_the_scenery(self):
        page = self.rigsim("run", SKIMMER, "--scenery", AIRFIELD, "--seconds", 0.1, "--html", "-").stdout
        self.assertRegex(page, rb'"type":"runway"[^}]*"edges":\[\[\[-780.00,-?0.00,-12.00\]')


if __name__ == "__main__":
    main()
