// The sky, the haze and the sun, and the light that they give.
import * as THREE from "three";

const [ZENITH, HORIZON, GROUND] = [0x3b86e0, 0xcfe0ee, 0x6f7568].map((hex) => new THREE.Color(hex));
const LIGHTING_ZENITH = new THREE.Color(0xa9bfdc); // paler than the sky that is seen, or all shade would be deep blue
const SUNLIGHT = 0xfff1dc, SUN_INTENSITY = 2.9, SKY_INTENSITY = 0.85;
const TO_SUN = new THREE.Vector3(0.42, 0.68, -0.6).normalize();
const HAZE = [120, 1100] as const; // m at which it starts, and hides all
const SHADOW_PIXELS = 2048, SHADOW_REACH = 32; // m each way from the middle
const SUN_DISTANCE = 150; // m
const DOME_RADIUS = 50; // m; it is drawn behind everything

function createDome(above: THREE.Color, below: THREE.Color): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(DOME_RADIUS, 16, 48), { position } = geometry.attributes;
  const colours = Array.from({ length: position.count }, (_, i) => {
    const height = position.getY(i) / DOME_RADIUS;
    return (height < -0.01 ? below : HORIZON.clone().lerp(above, 1 - Math.exp(-4.5 * Math.max(height, 0)))).toArray();
  });
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours.flat(), 3));
  const material = new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.BackSide, fog: false, depthWrite: false });
  return Object.assign(new THREE.Mesh(geometry, material), { renderOrder: -9 });
}

export class Sky {
  readonly #dome = createDome(ZENITH, HORIZON);
  readonly #sun = new THREE.DirectionalLight(SUNLIGHT, SUN_INTENSITY);

  constructor(scene: THREE.Scene, renderer: THREE.WebGLRenderer, reflects: boolean) {
    const { shadow } = this.#sun;
    this.#sun.castShadow = true;
    shadow.mapSize.setScalar(SHADOW_PIXELS);
    Object.assign(shadow, { bias: -0.0002, normalBias: 0.04, radius: 2 });
    Object.assign(shadow.camera, { left: -SHADOW_REACH, right: SHADOW_REACH, top: SHADOW_REACH, bottom: -SHADOW_REACH, far: 2 * SUN_DISTANCE });
    scene.add(this.#dome, this.#sun, this.#sun.target);
    scene.fog = new THREE.Fog(HORIZON, ...HAZE);
    if (!reflects) {
      scene.add(new THREE.HemisphereLight(LIGHTING_ZENITH, GROUND, Math.PI * SKY_INTENSITY));
      return;
    }
    const surroundings = new THREE.Scene().add(createDome(LIGHTING_ZENITH, GROUND));
    scene.environment = new THREE.PMREMGenerator(renderer).fromScene(surroundings, 0, 1, 2 * DOME_RADIUS, { size: 64 }).texture;
    scene.environmentIntensity = SKY_INTENSITY;
  }

  /** Shadows are cast round what the camera looks at, and a little beyond it. */
  follow(camera: THREE.Camera, target: THREE.Vector3): void {
    const facing = new THREE.Quaternion().setFromRotationMatrix(new THREE.Matrix4().lookAt(TO_SUN, new THREE.Vector3(), camera.up));
    const middle = target.clone().sub(camera.position).setY(0).setLength(SHADOW_REACH / 2).add(target);
    // By whole pixels of the shadow map, or the edges of shadows would crawl.
    const pixel = 2 * SHADOW_REACH / SHADOW_PIXELS;
    middle.applyQuaternion(facing.clone().invert()).divideScalar(pixel).round().multiplyScalar(pixel).applyQuaternion(facing);
    this.#sun.target.position.copy(middle);
    this.#sun.position.copy(middle).addScaledVector(TO_SUN, SUN_DISTANCE);
    this.#dome.position.copy(camera.position);
  }
}
