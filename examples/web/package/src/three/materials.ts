// A model's textures and materials, as three.js has them.
import * as THREE from "three";
import { DDSLoader } from "three/addons/loaders/DDSLoader.js";
import { TGALoader } from "three/addons/loaders/TGALoader.js";
import { C, type ModelMaterial } from "../api.js";
import type { Texture } from "../model.js";

const ANISOTROPY = 8; // roads are seen at a glancing angle
const UNTEXTURED_SHADE = 0.4; // of a colour that was to multiply a texture, and so is often white

function decodeDds(file: ArrayBuffer): THREE.Texture {
  const { mipmaps, width, height, format } = new DDSLoader().parse(file, true);
  if (!mipmaps.length) throw new Error("only DXT1, DXT3, DXT5 and plain colours are read");
  // The same blocks, but DXT1 may have holes in it.
  const withAlpha = format === THREE.RGB_S3TC_DXT1_Format ? THREE.RGBA_S3TC_DXT1_Format : format;
  return new THREE.CompressedTexture(mipmaps, width, height, withAlpha as THREE.CompressedPixelFormat);
}

function decodeTga(file: ArrayBuffer): THREE.Texture {
  const { data, width, height } = new TGALoader().parse(file);
  return Object.assign(new THREE.DataTexture(data, width, height), { generateMipmaps: true });
}

export async function decode({ format, bytes, name }: Texture): Promise<THREE.Texture> {
  const texture = format === C.IMAGE_DDS ? decodeDds(bytes.buffer)
    : format === C.IMAGE_TGA ? decodeTga(bytes.buffer)
    : new THREE.Texture(await createImageBitmap(new Blob([bytes]), { premultiplyAlpha: "none" }));
  return Object.assign(texture, {
    name, flipY: false, anisotropy: ANISOTROPY, magFilter: THREE.LinearFilter, minFilter: THREE.LinearMipmapLinearFilter,
  });
}

// Copies share their image, in the graphics card too.
function sample(texture: THREE.Texture | undefined, flags: number, colorSpace: string): THREE.Texture | null {
  const wrap = flags & C.SHADING_CLAMPED ? THREE.ClampToEdgeWrapping : THREE.RepeatWrapping;
  return texture ? Object.assign(texture.clone(), { wrapS: wrap, wrapT: wrap, colorSpace, needsUpdate: true }) : null;
}

// A model's opacity is in red, where three.js reads green.
function readOpacityFromRed(shader: THREE.WebGLProgramParametersWithUniforms): void {
  shader.fragmentShader = shader.fragmentShader.replace("#include <alphamap_fragment>",
    "diffuseColor.a = opacity * texture2D(alphaMap, vAlphaMapUv).r;");
}

export type Material = THREE.MeshStandardMaterial | THREE.MeshBasicMaterial;

/** `textures` has a gap for each that could not be decoded. */
export function createMaterial(from: ModelMaterial, textures: (THREE.Texture | undefined)[]): Material {
  const { name, flags, blending, roughness, metalness, colour: [red, green, blue, opacity] } = from;
  const isClear = blending === C.BLENDING_MIX || blending === C.BLENDING_ADD;
  const map = sample(textures[from.texture], flags, THREE.SRGBColorSpace);
  const shared = {
    name,
    map,
    alphaMap: sample(textures[from.opacityTexture], flags, THREE.NoColorSpace),
    color: new THREE.Color(red, green, blue).multiplyScalar(map || from.texture === C.NONE ? 1 : UNTEXTURED_SHADE),
    opacity: blending === C.BLENDING_OPAQUE ? 1 : opacity,
    alphaTest: blending === C.BLENDING_CUT_OUT ? from.cutoff : 0,
    transparent: isClear,
    depthWrite: !isClear,
    blending: blending === C.BLENDING_ADD ? THREE.AdditiveBlending : THREE.NormalBlending,
    side: flags & C.SHADING_TWO_SIDED ? THREE.DoubleSide : THREE.FrontSide,
    forceSinglePass: true,
  };
  const material = flags & C.SHADING_UNLIT
    ? new THREE.MeshBasicMaterial(shared) : new THREE.MeshStandardMaterial({ ...shared, roughness, metalness });
  if (material.alphaMap) material.onBeforeCompile = readOpacityFromRed;
  return material;
}
