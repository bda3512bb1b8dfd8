// The project's figure and monster, as native/samples.cpp prints them, made into skinned meshes.
import { toGeometry } from 'sunder-wasm/three';
import * as THREE from 'three';

interface Track extends Record<'positionTimes' | 'positions' | 'rotationTimes' | 'rotations', number[]> {
  bone: number;
}

interface Sample extends Record<
  'positions' | 'normals' | 'indices' | 'materials' | 'skinIndices' | 'skinWeights',
  number[]
> {
  name: string;
  bones: { name: string; parent: number; position: number[] }[];
  palette: { color: number[]; roughness: number }[];
  clips: { name: string; duration: number; tracks: Track[] }[];
}

let samples: Sample[] | undefined;

export async function loadSample(name: string): Promise<THREE.SkinnedMesh> {
  samples ??= (await (await fetch('samples.json')).json()) as Sample[];
  const [sample] = samples.filter((candidate) => candidate.name === name);
  const geometry = toGeometry({
    positions: new Float32Array(sample.positions),
    normals: new Float32Array(sample.normals),
    indices: new Uint32Array(sample.indices),
    materials: new Uint16Array(sample.materials),
    uvs: [],
  });
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(sample.skinIndices, 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(sample.skinWeights, 4));
  const materials = sample.palette.map(
    ({ color, roughness }) => new THREE.MeshStandardMaterial({ color: new THREE.Color().fromArray(color), roughness }),
  );
  const mesh = Object.assign(new THREE.SkinnedMesh(geometry, materials), { castShadow: true, receiveShadow: true });

  const bones = sample.bones.map((bone) => Object.assign(new THREE.Bone(), { name: bone.name }));
  sample.bones.forEach(({ parent, position }, i) => {
    bones[i].position.fromArray(position);
    (parent < 0 ? mesh : bones[parent]).add(bones[i]);
  });
  mesh.bind(new THREE.Skeleton(bones));

  const toTracks = ({ bone, positionTimes, positions, rotationTimes, rotations }: Track): THREE.KeyframeTrack[] => [
    ...(positions.length > 0
      ? [new THREE.VectorKeyframeTrack(`${bones[bone].name}.position`, positionTimes, positions)]
      : []),
    ...(rotations.length > 0
      ? [new THREE.QuaternionKeyframeTrack(`${bones[bone].name}.quaternion`, rotationTimes, rotations)]
      : []),
  ];
  mesh.animations = sample.clips.map(
    (clip) => new THREE.AnimationClip(clip.name, clip.duration, clip.tracks.flatMap(toTracks)),
  );
  return mesh;
}
