"""The sample vehicles, the example programs and the benchmarks."""
import math
import sys

from support import BUILD, HAULER, RUNABOUT, SOURCE, Case, main, strict_json


class Vehicles(Case):
    def test_they_have_no_warnings(self):
        self.rigsim("check", "--strict", HAULER, RUNABOUT)

    def test_they_pull_away_straight_change_up_and_stop(self):
        for path, least_speed in (HAULER, 12), (RUNABOUT, 18):
            with self.subTest(path.name):
                rows = self.trace(path, "--seconds", 12, "--at", "0:engine=1,throttle=1",
                                  "--at", "8:throttle=0,brake=1")
                self.assertGreater(rows[80]["speed"], least_speed)
                self.assertGreater(rows[80]["gear"], 1)
                self.assertLess(abs(rows[80]["z"]), -0.02 * rows[80]["x"])
                self.assertLess(rows[-1]["speed"], 0.3)
                self.assertEqual(rows[-1]["broken"], 0)

    def test_they_steer_right_and_stay_upright(self):
        for path in HAULER, RUNABOUT:
            with self.subTest(path.name):
                rows = self.trace(path, "--seconds", 5, "--at", "0:engine=1,throttle=0.4,steer=0.7", "--signal", "roll")
                self.assertLess(rows[-1]["z"], -3)
                self.assertLess(max(abs(row["roll"]) for row in rows), math.radians(8))


class Programs(Case):
    def test_hello_drives(self):
        speeds = [float(line.split()[2]) for line in self.call(BUILD / "examples/hello", HAULER).stdout.splitlines()]
        self.assertEqual(len(speeds), 5)
        self.assertEqual(speeds, sorted(speeds))
        self.assertGreater(speeds[-1], 5)
        self.call(BUILD / "examples/hello", self.folder / "missing.truck", status=1)

    def test_the_network_example_shows_a_wreck_to_a_late_client(self):
        text = self.call(BUILD / "examples/network", SOURCE / "examples/rigs/hauler.truck").stdout.decode()
        errors = [float(part.split()[0]) for part in text.split("within ")[1:]]
        self.assertEqual([error < 3 for error in errors], [True] * 3, text)

    def test_the_game_loop_tows_streams_and_rolls_back(self):
        self.assertIn(b"all hashes agree", self.call(BUILD / "examples/game_loop", SOURCE / "examples/rigs").stdout)

    def test_bench_times_a_file_and_compares_results(self):
        output = self.call(BUILD / "bench/rigsim-bench", self.pyramid(), "--rounds", 1, "--json").stdout
        results = strict_json(output)["results"]
        self.assertIn("plain", [result["backend"] for result in results])
        for result in results:
            self.assertAlmostEqual(result["us_per_step"] * result["times_real_time"], 500, delta=1)
            self.assertAlmostEqual(result["ns_per_beam"] * 6 / 1000 / result["us_per_step"], 1, delta=0.01)
        saved = self.write("result.json", output)
        self.assertIn(b"1.00", self.call(sys.executable, SOURCE / "bench/compare.py", saved, saved).stdout)


if __name__ == "__main__":
    main()
