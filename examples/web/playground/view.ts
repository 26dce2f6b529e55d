// Draws a stage.
import { type ActorObject, BeamsObject } from "rigsim/three";
import * as THREE from "three";
import { ChaseCamera } from "./camera.js";
import { createMarkings } from "./markings.js";
import type { Site } from "./site.js";
import { Sky } from "./sky.js";
import type { Member, Stage } from "./stage.js";
import { Traces } from "./traces.js";

const SEEN_WITHIN = 350, BEAMS_WITHIN = 60; // m
const PAINT = /paint/i, GLOSSY = /paint|glass/i, GLOSS_ROUGHNESS = 0.22;
const MOST_PIXEL_RATIO = 2, LEAST_PIXEL_RATIO = 0.75, PLAIN_PIXEL_RATIO = 0.5;
const SLOW_FRAME = 1 / 28, PATIENCE = 40; // s, and how many more such frames than quick ones it puts up with

interface Figure {
  member: Member;
  body: ActorObject;
  beams?: BeamsObject;
}

function createFigure(member: Member): Figure {
  const body = member.vehicle.looks.follow(member.actor);
  for (const material of body.materials) {
    if (member.paint !== undefined && PAINT.test(material.name)) material.color.setHex(member.paint);
    if ("roughness" in material && GLOSSY.test(material.name)) material.roughness = GLOSS_ROUGHNESS;
  }
  return { member, body };
}

export class View {
  readonly scene = new THREE.Scene();
  readonly camera = new ChaseCamera();
  readonly traces = new Traces();
  readonly renderer: THREE.WebGLRenderer;
  showsBeams = false;
  readonly #sky: Sky;
  readonly #markings = createMarkings();
  #figures: Figure[] = [];
  #retired: Figure[] = [];
  #scenery: { site: Site; object: THREE.Group } | undefined;
  #slowFrames = 0;

  /** A plain one, for slow graphics, has no shadows, reflections, markings or smooth edges. */
  constructor(readonly canvas: HTMLCanvasElement, readonly isPlain: boolean) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: !isPlain, powerPreference: "high-performance" });
    this.renderer.setPixelRatio(isPlain ? PLAIN_PIXEL_RATIO : Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.renderer.shadowMap.enabled = !isPlain;
    this.#sky = new Sky(this.scene, this.renderer, !isPlain);
    this.scene.add(this.traces, this.#markings);
  }

  show(stage: Stage): void {
    if (this.#scenery?.site !== stage.site) {
      this.#scenery?.object.removeFromParent().traverse((batch) => batch instanceof THREE.InstancedMesh && batch.dispose());
      this.#scenery = { site: stage.site, object: stage.site.map.looks.still() };
      this.scene.add(this.#scenery.object);
      for (const { map } of this.isPlain ? stage.site.map.looks.materials : []) if (map) map.anisotropy = 1;
    }
    for (const { body, beams } of this.#figures) [body, beams].forEach((object) => object?.removeFromParent());
    this.#retired.push(...this.#figures);
    this.#figures = stage.members.map(createFigure);
    this.scene.add(...this.#figures.map(({ body }) => body));
    this.#markings.visible = stage.site.hasYard && !this.isPlain;
    this.traces.cut(-Infinity);
    this.camera.reset(stage);
  }

  #update(figure: Figure): void {
    const { member: { actor }, body } = figure;
    const distance = this.camera.target.distanceTo(new THREE.Vector3(...actor.state().position));
    const asBeams = this.showsBeams && distance < BEAMS_WITHIN;
    if (asBeams && !figure.beams) this.scene.add((figure.beams = new BeamsObject(actor)));
    if (figure.beams) figure.beams.visible = asBeams;
    body.visible = !asBeams && distance < SEEN_WITHIN;
    for (const object of [body, figure.beams]) if (object?.visible) object.update();
  }

  /** Gives up sharpness while frames are slow. */
  #fit(seconds: number): void {
    const { renderer, canvas: { clientWidth, clientHeight } } = this, ratio = renderer.getPixelRatio();
    this.#slowFrames = Math.max(this.#slowFrames + (seconds > SLOW_FRAME ? 1 : -1), 0);
    if (this.#slowFrames > PATIENCE && ratio > LEAST_PIXEL_RATIO) {
      renderer.setPixelRatio(Math.max(0.75 * ratio, LEAST_PIXEL_RATIO));
      this.#slowFrames = 0;
    }
    const size = new THREE.Vector2(clientWidth, clientHeight);
    if (renderer.getSize(new THREE.Vector2()).equals(size)) return;
    renderer.setSize(clientWidth, clientHeight, false);
    this.camera.fit(clientWidth / clientHeight);
  }

  draw(stage: Stage, seconds: number): void {
    this.#fit(seconds);
    for (const figure of this.#figures) this.#update(figure);
    this.traces.update(stage.world.time);
    this.#sky.follow(this.camera, this.camera.target);
    this.renderer.render(this.scene, this.camera);
    // Only now, when the new figures hold the shaders, which would otherwise be compiled again.
    for (const { body, beams } of this.#retired.splice(0)) [body, beams].forEach((object) => object?.dispose());
  }
}
