// What stands where: the yard that the page opens on, and the crashes that it offers.

export const SAMPLES = {
  saloon: ["Saloon", "runabout.truck"],
  coupe: ["Coupe (JBeam)", "sprig"],
  truck: ["Truck", "hauler.truck"],
  trailer: ["Trailer", "flatbed.trailer"],
  aeroplane: ["Aeroplane", "aeroplane.airplane"],
  boat: ["Boat", "boat.boat"],
} as const;

export type Sample = keyof typeof SAMPLES;

/** A point on the ground, in m, and a turn to the left from facing -x, in radians. */
export interface Spot {
  x: number;
  z: number;
  yaw: number;
}

/** A vehicle at rest with its middle on a spot, or one whose nose will reach that spot when the crash is due. */
export interface Entrance extends Spot {
  /** Of the speed chosen. */
  share?: number;
  /** Seconds after the crash is due at which it arrives. */
  delay?: number;
}

export interface Extra extends Entrance {
  sample: Sample;
  paint?: number;
}

export interface Scene {
  label: string;
  /** Its spots are places on the sample map. Otherwise they count from the start of any map. */
  needsYard?: boolean;
  player: Entrance;
  others?: Extra[];
  /** From and until when, in seconds after the crash is due, time runs slowly. */
  slow?: [number, number];
  /** Where the camera stands: radians round to the right from behind, and up; and a factor on its distance. */
  camera: { turn: number; tilt: number; zoom: number };
}

export const LEAD_TIME = 0.9; // s from the start of a scene until its crash
export const SPEEDS = [50, 80, 110, 150]; // km/h
export const PAINTS = { blue: 0x1c64c8, yellow: 0xf2b705, white: 0xe8eaec, green: 0x1f8a5b, orange: 0xf06a12, violet: 0x6a45b8 };

const QUARTER = Math.PI / 2, HALF = Math.PI;
const IMPACT: [number, number] = [-0.04, 0.3];
const { blue, yellow, white, green, orange, violet } = PAINTS;

export const SCENES = {
  drive: { label: "Drive", player: { x: 0, z: 0, yaw: 0 }, camera: { turn: 0.3, tilt: 0.2, zoom: 1.1 } },
  wall: {
    label: "Wall", needsYard: true, player: { x: 220.5, z: 294.5, yaw: 0, share: 1 },
    slow: IMPACT, camera: { turn: 1.3, tilt: 0.16, zoom: 0.9 },
  },
  post: {
    label: "Post", needsYard: true, player: { x: 220.1, z: 270.15, yaw: 0, share: 1 },
    slow: IMPACT, camera: { turn: 2.25, tilt: 0.35, zoom: 0.85 },
  },
  headOn: {
    label: "Head-on", player: { x: -22, z: 0, yaw: 0, share: 1 },
    others: [{ sample: "saloon", paint: blue, x: -22, z: 0.7, yaw: HALF, share: 1 }],
    slow: IMPACT, camera: { turn: 1.75, tilt: 0.16, zoom: 1 },
  },
  tBone: {
    label: "T-bone", player: { x: -22, z: 0, yaw: 0, share: 1 },
    others: [{ sample: "saloon", paint: yellow, x: -22.9, z: 0.2, yaw: QUARTER }],
    slow: IMPACT, camera: { turn: 0.95, tilt: 0.4, zoom: 1.15 },
  },
  pileUp: {
    label: "Pile-up", player: { x: -22, z: 0, yaw: 0, share: 1 },
    others: [
      { sample: "saloon", paint: blue, x: -22, z: 0.6, yaw: HALF, share: 1 },
      { sample: "saloon", paint: yellow, x: -20.5, z: 1, yaw: -QUARTER, share: 0.8, delay: 0.15 },
      { sample: "saloon", paint: white, x: -24, z: -1, yaw: QUARTER, share: 0.8, delay: 0.25 },
      { sample: "truck", x: -25, z: 0, yaw: HALF, share: 0.8, delay: 0.75 },
    ],
    slow: [-0.04, 0.9], camera: { turn: 1.1, tilt: 0.24, zoom: 1.25 },
  },
  rail: {
    label: "Rail", needsYard: true, player: { x: 246, z: 260, yaw: -0.4, share: 1 },
    slow: IMPACT, camera: { turn: 2.75, tilt: 0.25, zoom: 1 },
  },
  jump: {
    label: "Jump", needsYard: true, player: { x: 226, z: 240, yaw: 0, share: 1 },
    others: [green, white, orange].map((paint, i) => ({ sample: "saloon", paint, x: 209 - 3 * i, z: 240, yaw: QUARTER })),
    slow: [0.55, 0.9], camera: { turn: -1.2, tilt: 0.08, zoom: 1.5 },
  },
  rollover: {
    label: "Rollover", needsYard: true, player: { x: 226, z: 243.1, yaw: 0, share: 1 },
    slow: [0.5, 0.9], camera: { turn: -2.2, tilt: 0.15, zoom: 1.3 },
  },
} satisfies Record<string, Scene>;

export type SceneName = keyof typeof SCENES;

// ---- The sample map's yard, which has a ramp at z = 240, posts at 270 and a wall at 300, all from x = 220.

export const YARD_LEVEL = 10; // m
export const YARD_START: Spot = { x: 266, z: 283, yaw: 0 };
export const RUNWAY_START: Spot = { x: 345, z: 216, yaw: 0 };

/** More lines for the map's list of objects: a guard rail, since its own are far round the circuit. */
export const YARD_OBJECTS = Array.from({ length: 11 }, (_, i) => `${216 + 4 * i}, ${YARD_LEVEL}, 259, 0, 180, 0, guard-rail`).join("\n");

export const PARKED: Extra[] = [
  { sample: "saloon", paint: yellow, x: 238, z: 283.3, yaw: QUARTER },
  { sample: "saloon", paint: violet, x: 241, z: 290, yaw: 0.5 },
  { sample: "coupe", x: 243, z: 276.5, yaw: -2.4 },
  { sample: "truck", x: 208, z: 284, yaw: QUARTER },
];

/** The corners, as x and z, of a way round the yard for traffic. */
export const YARD_ROUTE = [[190, 262], [202, 250], [282, 250], [294, 262], [294, 303], [282, 315], [202, 315], [190, 303]];
