// All that the generated code is written in.
export * from './call.js';
export * from './columns.js';
export * from './handle.js';
export * from './lists.js';
export * from './meshes.js';
export * from './scalars.js';
export * from './structs.js';
export * from './vectors.js';
