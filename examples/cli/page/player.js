// Ties the page together. An address that ends in #t=4.5 opens paused at that time; yaw, pitch (radians)
// and distance (m) may follow, as in #t=4.5&yaw=1&distance=12.
"use strict";

const TURN_RATE = 0.008; // rad a pixel

/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);
const recording = new Recording(JSON.parse(element("scene").textContent), element("frames").textContent);
const camera = new Camera(10);
const plots = {
  speed: new Plot(element("speed"), "Speed", "#f2b544", (v) => `${v.toFixed(1)} m/s (${(3.6 * v).toFixed(0)} km/h)`),
  rpm: new Plot(element("rpm"), "Engine", "#5cc8a0", (v) => `${v.toFixed(0)} rpm`),
  gear: new Plot(element("gear"), "Gear", "#b49cf5", (v) => (v < 0 ? "R" : v || "N")),
};
const state = { frame: 0, playing: true, stale: true, followed: null };

// Names come from a file, so they only ever go into textContent.
function follow(index) {
  const actor = (state.followed = recording.actors[index]);
  const { rig } = actor;
  const [shown, all] = [recording.actors.length, recording.scene.actorsInWorld];
  element("name").textContent = rig.name;
  document.title = `${rig.name} - rigsim replay`;
  element("facts").textContent = `${rig.nodes} nodes, ${rig.beams.length / 2} beams, ${Math.round(rig.mass)} kg` +
    (shown < all ? `; ${shown} of ${all} vehicles shown` : "");
  for (const label of document.querySelectorAll(".full")) {
    label.textContent = `${Number((rig.fullStress / 1000).toPrecision(2))} kN`;
  }
  for (const name in plots) plots[name].show(recording.series(actor, name), recording.seconds);
  const centre = recording.centre(actor, 0);
  camera.distance = 3 * recording.nodes(actor, 0).reduce((reach, node) =>
    Math.max(reach, Math.hypot(...subtract(node, centre))), 1);
  state.stale = true;
}

function setPlaying(playing) {
  if (playing && state.frame >= recording.last) state.frame = 0;
  state.playing = playing;
  element("play").textContent = playing ? "Pause" : "Play";
}

function seek(frame) {
  setPlaying(false);
  state.frame = clamp(Math.round(frame), 0, recording.last);
  state.stale = true;
}

// `handle` gets the pointer that has moved or been pressed, where it was before, and any other that is down.
function onDrag(target, handle) {
  const down = new Map();
  const track = (event) => {
    const before = down.get(event.pointerId) ?? event;
    down.set(event.pointerId, event);
    handle(event, before, [...down.values()].find((other) => other !== event));
  };
  target.onpointerdown = (event) => {
    target.setPointerCapture(event.pointerId);
    track(event);
  };
  target.onpointermove = (event) => down.has(event.pointerId) && track(event);
  target.onpointerup = target.onpointercancel = (event) => down.delete(event.pointerId);
}

function moveCamera(now, before, other) {
  const spread = (pointer) => Math.max(1, Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY));
  if (other) camera.zoom(spread(before) / spread(now));
  else camera.orbit(-TURN_RATE * (now.clientX - before.clientX), TURN_RATE * (now.clientY - before.clientY));
  state.stale = true;
}

// These work wherever the focus is, and so are kept from the control that has it.
function connectKeys() {
  const actions = {
    " ": () => setPlaying(!state.playing),
    ArrowLeft: () => seek(state.frame - 1),
    ArrowRight: () => seek(state.frame + 1),
  };
  window.onkeydown = window.onkeyup = (event) => {
    if (!Object.hasOwn(actions, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.type === "keydown") actions[event.key]();
  };
}

function connectControls() {
  element("scrub").max = recording.last;
  element("scrub").oninput = (event) => seek(Number(event.target.value));
  element("play").onclick = () => setPlaying(!state.playing);
  recording.actors.forEach(({ rig }, i) => element("follow").add(new Option(`${i + 1}: ${rig.name}`, i)));
  element("follow").hidden = recording.actors.length < 2;
  element("follow").onchange = (event) => follow(Number(event.target.value));
  for (const plot of Object.values(plots)) {
    onDrag(plot.canvas, (event) => seek(plot.shareAt(event.offsetX) * recording.last));
  }
  onDrag(element("view"), moveCamera);
  element("view").onwheel = (event) => {
    event.preventDefault();
    camera.zoom(event.deltaY > 0 ? 1.1 : 1 / 1.1);
    state.stale = true;
  };
  window.onresize = () => (state.stale = true);
  window.onhashchange = obeyAddress;
}

function obeyAddress() {
  for (const [name, text] of new URLSearchParams(location.hash.slice(1))) {
    const value = Number(text);
    if (!Number.isFinite(value)) continue;
    if (name === "t") seek(value / recording.scene.frameSeconds);
    if (["yaw", "pitch", "distance"].includes(name)) camera[name] = value;
  }
  camera.zoom(1);
  state.stale = true;
}

function draw() {
  drawView(element("view"), recording, camera, state.followed, state.frame);
  for (const plot of Object.values(plots)) plot.draw(state.frame);
  element("scrub").value = state.frame;
  element("clock").textContent = `${(state.frame * recording.scene.frameSeconds).toFixed(2)} s`;
  state.stale = false;
}

function animate(before, now) {
  if (state.playing) {
    const seconds = Math.min(0.1, (now - before) / 1000) * Number(element("rate").value);
    state.frame = clamp(state.frame + seconds / recording.scene.frameSeconds, 0, recording.last);
    state.stale = true;
    if (state.frame === recording.last) setPlaying(false);
  }
  if (state.stale) draw();
  requestAnimationFrame((next) => animate(now, next));
}

const rampStops = [-127, -64, -20, 0, 20, 64, 127].map((level) => `${css(stressColour(level))} ${50 + level / 2.54}%`);
element("ramp").style.background = `linear-gradient(to right, ${rampStops.join()})`;
follow(0);
connectControls();
connectKeys();
obeyAddress();
animate(performance.now(), performance.now());
