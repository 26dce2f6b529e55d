// Decodes what the command wrote into the page. replay.c gives the layout of a frame.
"use strict";

const BEAM_GONE = -128;
const HEAD_BYTES = 40;

class Recording {
  constructor(scene, frameText) {
    this.scene = scene;
    this.frames = frameText.trim().split("\n").map(Recording.decode);
    this.last = this.frames.length - 1;
    this.seconds = this.last * scene.frameSeconds;
    let offset = 0;
    this.actors = scene.actors.map((index) => {
      const rig = scene.rigs[index];
      const actor = { rig, offset };
      offset += HEAD_BYTES + 6 * rig.nodes + rig.beams.length / 2;
      return actor;
    });
  }

  static decode(line) {
    const text = atob(line);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new DataView(bytes.buffer);
  }

  // `frame` may have a fraction. Only the centre moves between frames: blending nodes would shrink wheels.
  centre(actor, frame) {
    const first = Math.floor(frame);
    const [a, b] = [first, Math.min(first + 1, this.last)].map((index) =>
      [0, 8, 16].map((at) => this.frames[index].getFloat64(actor.offset + at, true)));
    return a.map((value, axis) => value + (b[axis] - value) * (frame - first));
  }

  series(actor, name) {
    const at = actor.offset + { speed: 24, rpm: 28, gear: 32 }[name];
    return this.frames.map((data) => data.getFloat32(at, true));
  }

  nodes(actor, frame) {
    const data = this.frames[Math.round(frame)];
    const centre = this.centre(actor, frame);
    const unit = data.getFloat32(actor.offset + 36, true);
    const start = actor.offset + HEAD_BYTES;
    return Array.from({ length: actor.rig.nodes }, (_, node) =>
      centre.map((value, axis) => value + unit * data.getInt16(start + 6 * node + 2 * axis, true)));
  }

  stresses(actor, frame) {
    const start = actor.offset + HEAD_BYTES + 6 * actor.rig.nodes;
    return new Int8Array(this.frames[Math.round(frame)].buffer, start, actor.rig.beams.length / 2);
  }
}
