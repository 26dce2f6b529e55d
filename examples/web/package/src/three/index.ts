export { BeamsObject } from "./beams.js";
export { ActorObject, Looks } from "./looks.js";
