// Draws one frame: the ground, the path driven, shadows, and each rig's panels and beams.
"use strict";

const SKY = [24, 32, 43];
const PAVING = [62, 72, 84];
const GRASS = [74, 98, 70];
const ASPHALT = [38, 40, 45];
const MASONRY = [150, 152, 150];
const WATER = [34, 78, 116];
const PANEL = [112, 134, 160];
const RUBBER = [22, 24, 28];
const UNLOADED = [205, 212, 220];
const TENSION = [30, 144, 255];
const COMPRESSION = [255, 84, 30];
const SUN = [-0.36, 0.8, 0.48];
const TILES = 22; // from the middle of the ground to its edge

const css = (colour, alpha = 1) => `rgba(${colour.map(Math.round).join()},${alpha})`;
const dimmed = (colour, factor) => colour.map((value) => value * factor);
const stressColour = (level) =>
  mix(UNLOADED, level < 0 ? TENSION : COMPRESSION, Math.min(1, Math.abs(level) / 127) ** 0.8);
const STRESS_COLOURS = Array.from({ length: 256 }, (_, i) => css(stressColour(i - 128)));

function sunlight(corners) {
  const [a, b, c] = corners;
  const normal = cross(subtract(b, a), subtract(c, a));
  return 0.45 + 0.65 * Math.abs(dot(normal, SUN)) / (Math.hypot(...normal) || 1);
}

// NaN where the recording has no ground.
function landHeight(scene, x, z) {
  const terrain = scene.terrain;
  if (!terrain) return scene.ground;
  const [u, v] = [(x - terrain.x) / terrain.spacing, (z - terrain.z) / terrain.spacing];
  const [column, row] = [Math.floor(u), Math.floor(v)];
  if (column < 0 || column + 1 >= terrain.columns) return NaN;
  const at = (i, j) => terrain.heights[j * terrain.columns + i] ?? NaN;
  const along = (j) => at(column, j) + (at(column + 1, j) - at(column, j)) * (u - column);
  return along(row) + (along(row + 1) - along(row)) * (v - row);
}

const surfaceHeight = (scene, x, z) => Math.max(landHeight(scene, x, z), scene.water ?? -Infinity);

const tileSize = (camera) => 2 ** Math.ceil(Math.log2(camera.distance / 7));

// A chequered patch round the target, which fades into the sky.
function groundShapes(scene, camera, target) {
  const size = tileSize(camera);
  const [middleI, middleJ] = [Math.round(target[0] / size), Math.round(target[2] / size)];
  const shapes = [];
  for (let i = middleI - TILES; i < middleI + TILES; i++) {
    for (let j = middleJ - TILES; j < middleJ + TILES; j++) {
      const fade = Math.hypot(i + 0.5 - target[0] / size, j + 0.5 - target[2] / size) / TILES;
      const corners = [[i, j], [i + 1, j], [i + 1, j + 1], [i, j + 1]].map(([a, b]) =>
        [a * size, surfaceHeight(scene, a * size, b * size), b * size]);
      if (fade >= 1 || corners.some((corner) => Number.isNaN(corner[1]))) continue;
      const wet = corners.every((corner) => corner[1] === scene.water);
      const base = wet ? WATER : scene.terrain ? GRASS : PAVING;
      const colour = dimmed(base, sunlight(corners) * ((i + j) & 1 ? 1 : 0.9));
      shapes.push({ points: corners.map((corner) => camera.see(corner)), colour: css(mix(colour, SKY, fade)), width: 0.7 });
    }
  }
  return shapes;
}

// A map's faces, with what drawing them needs. Each is recorded as a flag for asphalt, and then its corners.
function solidFaces(scene) {
  scene.faces ??= (scene.solids ?? []).map(([isAsphalt, ...corners]) => {
    const diagonals = [subtract(corners[2], corners[0]), subtract(corners.at(-1), corners[1])];
    const middle = corners.reduce((sum, corner, i) => mix(sum, corner, 1 / (i + 1)));
    const radius = Math.max(...corners.map((corner) => Math.hypot(...subtract(corner, middle))));
    const normal = cross(...diagonals);
    const light = 0.75 + 0.35 * dot(normal, SUN) / (Math.hypot(...normal) || 1);
    return { corners, middle, radius, normal, colour: dimmed(isAsphalt ? ASPHALT : MASONRY, light) };
  });
  return scene.faces;
}

// The highest road or floor under a point.
function floorHeight(scene, point) {
  const isOver = ({ corners }) => corners.every((corner, i) =>
    cross(subtract(corners[(i + 1) % corners.length], corner), subtract(point, corner))[1] >= 0);
  const heights = solidFaces(scene)
    .filter((face) => face.normal[1] > 0 && Math.abs(face.middle[0] - point[0]) < face.radius && isOver(face))
    .map((face) => point[1] - dot(subtract(point, face.corners[0]), face.normal) / face.normal[1]);
  return Math.max(...heights.filter((height) => height <= point[1]));
}

// Those that face the camera, fading with the ground.
function solidShapes(scene, camera, target) {
  const reach = TILES * tileSize(camera);
  return solidFaces(scene).flatMap(({ corners, middle, radius, normal, colour }) => {
    const fade = Math.max(0, Math.hypot(middle[0] - target[0], middle[2] - target[2]) - radius) / reach;
    if (fade >= 1 || dot(normal, subtract(camera.eye, middle)) <= 0) return [];
    return [{ points: corners.map((corner) => camera.see(corner)), colour: css(mix(colour, SKY, fade)), width: 0.7 }];
  });
}

function seenOnGround(scene, camera, [x, , z], floor) {
  return camera.see([x, Math.max(surfaceHeight(scene, x, z), floor), z]);
}

function strokeAll(camera, lines, colour, width) {
  const context = camera.context;
  context.beginPath();
  lines.forEach((line) => camera.trace(line));
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

function drawPath(recording, camera, actor, frame) {
  const stride = Math.ceil(recording.last / 400) || 1;
  const floors = actor.floors ??= [];
  const floor = (at) => floors[Math.round(at)] ??= floorHeight(recording.scene, recording.centre(actor, at));
  const point = (at) => seenOnGround(recording.scene, camera, recording.centre(actor, at), floor(at));
  const legs = [];
  for (let at = 0; at < frame; at += stride) legs.push([point(at), point(Math.min(frame, at + stride))]);
  strokeAll(camera, legs, "rgba(242,181,68,0.55)", 2);
}

// The ends of each beam that is still there, with its stress.
function liveBeams(rig, stresses) {
  return Array.from(stresses, (level, i) => ({ a: rig.beams[2 * i], b: rig.beams[2 * i + 1], level }))
    .filter((beam) => beam.level !== BEAM_GONE);
}

function drawShadow(scene, camera, centre, nodes, beams) {
  const floor = floorHeight(scene, centre);
  const seen = nodes.map((node) => seenOnGround(scene, camera, node, floor));
  const width = Math.max(1, 0.12 * camera.scale / camera.distance);
  strokeAll(camera, beams.map(({ a, b }) => [seen[a], seen[b]]), "rgba(0,0,0,0.25)", width);
}

function rigShapes(camera, rig, nodes, beams) {
  const seen = nodes.map((node) => camera.see(node));
  const face = (corners, colour, alpha) => ({
    points: corners.map((node) => seen[node]),
    colour: css(dimmed(colour, sunlight(corners.map((node) => nodes[node]))), alpha),
  });
  const tread = (ring) => ring.map((_, i) => face([0, 1, 2].map((k) => ring[(i + k) % ring.length]), RUBBER, 0.9));
  const line = ({ a, b, level }) => ({
    points: [seen[a], seen[b]], colour: STRESS_COLOURS[level + 128], width: 0.6 + 1.8 * Math.abs(level) / 127,
  });
  return [...rig.triangles.map((corners) => face(corners, PANEL, 0.55)), ...rig.treads.flatMap(tread), ...beams.map(line)];
}

// Paving and decks as panels, a thermal as rings one above another, and anything else as a post with a pointer.
function sceneryShapes(camera, { type, at, angle, radius, edges }) {
  const shape = (points, colour, width) => ({ points: points.map((point) => camera.see(point)), colour, width });
  const from = (turn, reach, rise) => [at[0] + reach * Math.cos(turn), at[1] + rise, at[2] - reach * Math.sin(turn)];
  if (edges) {
    const colour = css(type === "patch" ? GRASS : type === "track" ? PANEL : ASPHALT);
    return edges.slice(1).map(([left, right], i) => shape([...edges[i], right, left], colour, 0.7));
  }
  if (type === "thermal") {
    return [0, 50, 100, 200, 400].flatMap((rise) => Array.from({ length: 24 }, (_, i) =>
      shape([i, i + 1].map((k) => from(k * Math.PI / 12, radius, rise)), css(COMPRESSION, 0.5), 1)));
  }
  return [shape([at, from(0, 0, 3)], css(UNLOADED), 2), shape([from(0, 0, 3), from(angle, 1.5, 3)], css(COMPRESSION), 3)];
}

function drawView(canvas, recording, camera, followed, frame) {
  const target = recording.centre(followed, frame);
  camera.aim(canvas, target);
  camera.context.fillStyle = css(SKY);
  camera.context.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  camera.paint(groundShapes(recording.scene, camera, target));
  camera.paint(solidShapes(recording.scene, camera, target));
  camera.paint((recording.scene.scenery ?? []).flatMap((object) => sceneryShapes(camera, object)));
  drawPath(recording, camera, followed, frame);
  camera.paint(recording.actors.flatMap((actor) => {
    const nodes = recording.nodes(actor, frame);
    const beams = liveBeams(actor.rig, recording.stresses(actor, frame));
    drawShadow(recording.scene, camera, recording.centre(actor, frame), nodes, beams);
    return rigShapes(camera, actor.rig, nodes, beams);
  }));
}
