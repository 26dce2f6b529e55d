// The mouse and fingers on the picture: looking round, zooming, and pulling nodes.
import { type Actor, C } from "rigsim";
import * as THREE from "three";
import { onHold } from "./dom.js";
import type { Stage } from "./stage.js";
import type { View } from "./view.js";

const GRAB_RADIUS = 22; // pixels
const GRAB_WITHIN = 60; // m of the camera
const DEPTH_COST = 6; // pixels for each m, so that of two nodes in line the nearer is taken
const TURN_RATE = 0.006, WHEEL_ZOOM = 1.12; // rad a pixel, and a notch's factor
const ROPE_RADIUS = 0.02, ROPE_COLOUR = 0xffb224;

interface Grab {
  actor: Actor;
  node: number;
  /** As the camera's projection has it. */
  depth: number;
}

const spread = ([a, b]: PointerEvent[]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Pointer {
  grab: Grab | undefined;
  #down: PointerEvent[] = [];
  readonly #rope = new THREE.Mesh(new THREE.CylinderGeometry(ROPE_RADIUS, ROPE_RADIUS).rotateX(Math.PI / 2).translate(0, 0, 0.5),
    new THREE.MeshBasicMaterial({ color: ROPE_COLOUR }));

  /** `stage` gives the one in which nodes can be pulled now, if any. */
  constructor(readonly view: View, readonly stage: () => Stage | undefined) {
    const { canvas, camera } = view;
    view.scene.add(this.#rope);
    onHold(canvas, (pointers, cause) => this.#change(pointers, cause));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      camera.dolly(WHEEL_ZOOM ** Math.sign(event.deltaY));
    }, { passive: false });
    canvas.addEventListener("pointermove", (event) => event.buttons || canvas.classList.toggle("can-pull", !!this.#nodeAt(event)));
  }

  get isDown(): boolean {
    return this.#down.length > 0;
  }

  #nodeAt({ clientX, clientY }: PointerEvent): Grab | undefined {
    const { camera, canvas: { clientWidth, clientHeight } } = this.view, point = new THREE.Vector3();
    let best: Grab | undefined, leastCost = Infinity;
    for (const { actor } of this.stage()?.members ?? []) {
      const positions = actor.positions();
      for (let node = 0; 3 * node < positions.length; node++) {
        const distance = point.fromArray(positions, 3 * node).distanceTo(camera.position), { x, y, z } = point.project(camera);
        const miss = Math.hypot((1 + x) * clientWidth / 2 - clientX, (1 - y) * clientHeight / 2 - clientY);
        if (Math.abs(z) > 1 || distance > GRAB_WITHIN || miss > GRAB_RADIUS || miss + DEPTH_COST * distance > leastCost) continue;
        [best, leastCost] = [{ actor, node, depth: z }, miss + DEPTH_COST * distance];
      }
    }
    return best;
  }

  #change(pointers: PointerEvent[], cause: PointerEvent): void {
    const before = this.#down, { camera } = this.view;
    this.#down = pointers;
    if (pointers.length !== before.length) {
      this.letGo();
      if (!before.length && cause.button === 0) this.grab = this.#nodeAt(cause);
    } else if (pointers.length > 1) {
      camera.dolly(Math.max(spread(before), 1) / Math.max(spread(pointers), 1));
    } else if (!this.grab) {
      camera.orbit(-TURN_RATE * (cause.clientX - before[0].clientX), TURN_RATE * (cause.clientY - before[0].clientY));
    }
  }

  letGo(): void {
    this.grab?.actor.setNodeLoad(this.grab.node, C.NODE_LOAD_NONE);
    this.grab = undefined;
  }

  /** Draws the node towards the pointer. Call it in each frame. */
  pull(): void {
    this.#rope.visible = !!this.grab;
    if (!this.grab) return;
    const { actor, node, depth } = this.grab, { camera, canvas } = this.view, [{ clientX, clientY }] = this.#down;
    const to = new THREE.Vector3(2 * clientX / canvas.clientWidth - 1, 1 - 2 * clientY / canvas.clientHeight, depth).unproject(camera);
    actor.setNodeLoad(node, C.NODE_LOAD_PULL, to.toArray());
    this.#rope.position.fromArray(actor.node(node).position);
    this.#rope.scale.z = this.#rope.position.distanceTo(to);
    this.#rope.lookAt(to);
  }
}
