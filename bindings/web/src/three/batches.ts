// Rigid things, drawn with one call for each material.
import { BatchedMesh, type BufferGeometry, type Group, type Material, type Matrix4 } from 'three';
import type { Look } from './looks.js';

/** A `BatchedMesh` that grows as it must. */
export class Batch {
  readonly mesh: BatchedMesh;
  private vertexRoom = 1024;
  private indexRoom = 4096;
  private geometries = 0;

  constructor(
    material: Material,
    { castShadow, receiveShadow }: Look,
    private readonly onEmpty: () => void,
  ) {
    this.mesh = Object.assign(new BatchedMesh(64, this.vertexRoom, this.indexRoom, material), {
      name: material.name,
      castShadow,
      receiveShadow,
    });
    this.mesh.frustumCulled = false; // Each instance is culled by itself.
    this.mesh.sortObjects = material.transparent;
  }

  addGeometry(geometry: BufferGeometry): number {
    const { mesh } = this;
    const [vertices, indices] = [geometry.getAttribute('position').count, geometry.index?.count ?? 0];
    if (vertices > mesh.unusedVertexCount || indices > mesh.unusedIndexCount) {
      mesh.optimize();
      this.vertexRoom = Math.max(this.vertexRoom, 2 * (this.vertexRoom - mesh.unusedVertexCount + vertices));
      this.indexRoom = Math.max(this.indexRoom, 2 * (this.indexRoom - mesh.unusedIndexCount + indices));
      mesh.setGeometrySize(this.vertexRoom, this.indexRoom);
    }
    ++this.geometries;
    return mesh.addGeometry(geometry);
  }

  /** The batch goes with its last geometry. */
  deleteGeometry(geometry: number): void {
    this.mesh.deleteGeometry(geometry);
    if (--this.geometries > 0) return;
    this.mesh.removeFromParent().dispose();
    this.onEmpty();
  }

  addInstance(geometry: number): number {
    if (this.mesh.instanceCount === this.mesh.maxInstanceCount) this.mesh.setInstanceCount(2 * this.mesh.instanceCount);
    return this.mesh.addInstance(geometry);
  }

  deleteInstance(instance: number): void {
    this.mesh.deleteInstance(instance);
    this.forgetBounds();
  }

  place(instance: number, matrix: Matrix4): void {
    this.mesh.setMatrixAt(instance, matrix);
    this.forgetBounds();
  }

  /** A ray cast or a `Box3` then works them out again. */
  private forgetBounds(): void {
    this.mesh.boundingBox = this.mesh.boundingSphere = null;
  }
}

export class Batches {
  private readonly all = new Map<string, Batch>();

  constructor(private readonly group: Group) {}

  /** Geometries share a batch only if they have the same attributes. */
  for(material: Material, look: Look, geometry: BufferGeometry): Batch {
    const key = [material.uuid, look.castShadow, look.receiveShadow, ...Object.keys(geometry.attributes)].join();
    let batch = this.all.get(key);
    if (!batch) {
      batch = new Batch(material, look, () => this.all.delete(key));
      this.all.set(key, batch);
      this.group.add(batch.mesh);
    }
    return batch;
  }
}
