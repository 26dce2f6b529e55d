// The thresholds and limits that the whole simulation shares, each with its reason. The constants of one
// force law stay beside that law.
#ifndef RS_BASE_TOLERANCES_H
#define RS_BASE_TOLERANCES_H

// ---- reach

// m from the world's origin, for anything that the host places. A double resolves a tenth of a micrometre.
#define RS_FARTHEST_PLACE 1e9
// m from the world's origin, for a place at which air or water is set or asked for: further than a node that
// started at the farthest place can fly.
#define RS_FARTHEST_SAMPLE 1e12
// m from the description's origin. Floats are useless beyond.
#define RS_FARTHEST_DESCRIBED_NODE 1e6f
// m: beyond this an actor's origin moves to its centre node, so that a float still resolves a micrometre.
#define RS_ORIGIN_REACH 8.0f

// ---- failure

// m/s: twenty times that of sound, which no node reaches by fair means.
#define RS_BLOW_UP_SPEED 6860.0f
// m: yielding shortens no beam below this, since its direction would be lost with its length.
#define RS_SHORTEST_CRUSH 0.1f
// m from the body's box. A loose part that is nearer may be lying on the body, or be meant to be loose.
#define RS_DEBRIS_GAP 0.5f
// m below its vehicle, and out of sight, at which debris with nothing under it is retired.
#define RS_DEBRIS_FALL 100.0f
// m from its axis, within which a torsion bar would need huge forces, and does nothing.
#define RS_SHORTEST_LEVER 1e-3f

// ---- contact

// Steps between listings of the pairs that may touch. More would list too many in a fast crash.
#define RS_LISTING_STEPS 5u
// The same within one actor, whose parts close more slowly.
#define RS_OWN_LISTING_STEPS 10u
// m beyond what their speeds say, within which two features are listed. It lets a blow add 8 m/s meanwhile.
#define RS_CONTACT_SLACK 0.02f
// m: the same for a collider's ridge. Nothing may cross that, and few features are ever near one.
#define RS_RIDGE_SLACK 0.06f
// m/s that a listed pair is taken to gain on its closing speed, while it is not looked at.
#define RS_CONTACT_SURPRISE 10.0f
// m/s: the same between slow actors, and where nothing is crashing.
#define RS_JOSTLING_SURPRISE 4.0f
#define RS_CALM_SURPRISE 2.0f
// The upward part of a normal. Anything steeper is a wall: no tyre stands on it.
#define RS_WALL_SLOPE 0.5f
// m: a skin holds things off by at least this, or rounding would decide which side they are on.
#define RS_LEAST_RANGE 1e-3f

// ---- islands and sleep

// m/s that a yielding beam can add to a light node, which its present speed says nothing of.
#define RS_SURPRISE_SPEED 25.0f
// s: a sleeper wakes this long before it can be hit, so that it has stopped swaying by then.
#define RS_WAKING_SECONDS 1.0f
// m/s: a parked vehicle sways on its springs by less than this.
#define RS_IDLE_SPEED 0.1f
// m in the second half of the time that it idles, when it has settled. That is 1 mm/s, which tells the
// slowest coast from the trembling of a rig at rest.
#define RS_IDLE_DRIFT 0.005f
// rad in the same time, which is 0.002 rad/s.
#define RS_IDLE_TURN 0.01f
// rad/s: a rig at rest trembles by less than this.
#define RS_IDLE_SPIN 0.1f
// m/s: a parked wheel shudders by less than this.
#define RS_IDLE_TREAD_SPEED 0.5f
// m/s^2 at the tread, of a wheel that spins in the air while its rig lies still.
#define RS_BEARING_DRAG 0.5f
// s of idling: longer than a driver waits at a junction, or a swing at its end.
#define RS_SECONDS_TO_SLEEP 10u
// m between the boxes of two sleepers, within which one may be resting on the other.
#define RS_NEIGHBOUR_RANGE 0.5f

#endif
