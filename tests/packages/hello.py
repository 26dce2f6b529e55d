"""Prints what examples/hello.c does, or with --nodes what the examples in other languages do: hello.py FILE."""
import sys

import rigsim

with rigsim.World() as world:
    truck = world.spawn(rigsim.Rig(rigsim.load(sys.argv[1])))
    truck["engine"] = truck["throttle"] = 1
    if "--nodes" in sys.argv:
        world.advance(5)
        x = truck.positions()[:, 0]
        print(f"{len(x)} nodes around x = {x.mean(dtype=float):.3f} m, at {truck['speed']:.3f} m/s")
    else:
        for second in range(1, 6):
            world.advance(1)
            print(f"{second} s: {truck['speed']:4.1f} m/s, {truck['engine_rpm']:4.0f} rpm")
