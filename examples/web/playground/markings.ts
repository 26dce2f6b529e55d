// Paint for the sample map's yard, which makes a crash-test ground of it, and lets speed be seen.
import * as THREE from "three";
import { YARD_LEVEL } from "./scenes.js";

const PIXELS_PER_METRE = 64;
const LIFT = 0.005; // m off the surface
const YARD = { x: 230, z: 278, length: 156, width: 96 }; // m: its middle and its size
const SLAB = 6; // m
const [WHITE, YELLOW, BLACK] = ["#e9e9e4", "#ffc21a", "#17191d"];

type Painter = (pen: CanvasRenderingContext2D, width: number, height: number) => void;

/** A rectangle, facing +z, that repeats a tile. Everything is in metres, for the painter too. */
function decal(size: [number, number], tile: [number, number], paint: Painter): THREE.Mesh {
  const [width, height] = tile.map((length) => Math.round(length * PIXELS_PER_METRE));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(PIXELS_PER_METRE, PIXELS_PER_METRE);
  paint(pen, ...tile);
  const map = Object.assign(new THREE.CanvasTexture(canvas),
    { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, colorSpace: THREE.SRGBColorSpace, anisotropy: 8 });
  map.repeat.set(size[0] / tile[0], size[1] / tile[1]);
  const material = new THREE.MeshLambertMaterial({ map, transparent: true, depthWrite: false, polygonOffset: true, polygonOffsetFactor: -1 });
  return Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(...size), material), { receiveShadow: true, renderOrder: -1 });
}

function block(pen: CanvasRenderingContext2D, colour: string, ...box: [number, number, number, number]): void {
  pen.fillStyle = colour;
  pen.fillRect(...box);
}

const slab: Painter = (pen, side) => {
  const grain = 1.5 / PIXELS_PER_METRE, random = THREE.MathUtils.seededRandom;
  block(pen, "#8d8a8470", 0, 0, side, side);
  for (let i = 0; i < 9000; i++) block(pen, i % 2 ? "#ffffff16" : "#00000024", side * random(), side * random(), grain, grain);
  block(pen, "#00000070", 0, 0, side, 0.04);
  block(pen, "#00000070", 0, 0, 0.04, side);
};

const lane: Painter = (pen, length, width) => {
  for (const edge of [0, width - 0.14]) block(pen, WHITE, 0, edge, length, 0.14);
  block(pen, YELLOW, 0, width / 2 - 0.06, length / 3, 0.12);
};

const hazard: Painter = (pen, width, height) => {
  block(pen, YELLOW, 0, 0, width, height);
  pen.save();
  pen.transform(1, 0, -1, 1, 0, 0);
  for (let x = 0; x < width + height; x += 1) block(pen, BLACK, x, 0, 0.5, height);
  pen.restore();
};

const sign: Painter = (pen, width, height) => {
  block(pen, WHITE, 0, 0, width, height);
  pen.save();
  pen.translate(0, height - 1);
  hazard(pen, width, 1);
  pen.restore();
  pen.resetTransform(); // a font cannot be a pixel or two high
  Object.assign(pen, { fillStyle: BLACK, textAlign: "center", font: `italic 800 ${1.5 * PIXELS_PER_METRE}px system-ui, sans-serif` });
  pen.fillText("rigsim", PIXELS_PER_METRE * width / 2, PIXELS_PER_METRE * 1.45);
};

export function createMarkings(): THREE.Group {
  const group = new THREE.Group();
  const add = (mesh: THREE.Mesh, x: number, y: number, z: number) => group.add(mesh.translateX(x).translateY(YARD_LEVEL + y).translateZ(z));
  const lay = (mesh: THREE.Mesh, x: number, z: number, renderOrder = -1) => {
    add(mesh, x, LIFT, z);
    Object.assign(mesh, { renderOrder }).rotateX(-Math.PI / 2);
  };
  const stand = (mesh: THREE.Mesh, x: number, z: number, quarters: number) => {
    add(mesh, x, 1.5, z);
    mesh.rotateY(quarters * Math.PI / 2);
  };
  lay(decal([YARD.length, YARD.width], [SLAB, SLAB], slab), YARD.x, YARD.z, -2);
  for (const z of [240, 270, 283, 294.5]) lay(decal([60, 6], [6, 6], lane), 256, z);
  stand(decal([16, 3], [16, 3], sign), 220.5 + LIFT, 300, 1);
  for (const x of [160, 180, 200, 220]) {
    const post = decal([0.26, 3], [1, 1], hazard);
    post.geometry = new THREE.BoxGeometry(0.25 + 2 * LIFT, 3, 0.25 + 2 * LIFT);
    stand(post, x, 270, 0);
  }
  return group;
}
