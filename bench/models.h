// The models that the targets name, or generated ones of like size. Link Sunder::io.
#pragma once

#include "core/portable_math.h"
#include "harness.h"
#include "sunder/io/model.h"
#include "sunder/mesh/attributes.h"
#include "sunder/mesh/primitives.h"

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace sunder::bench {

/// A benchmark's input is its own, so a failure is a fault and ends the run.
inline void expect(const Status& status) {
    if (status) return;
    std::fprintf(stderr, "%s\n", status.error().message.c_str());
    std::exit(1);
}

template <class T>
T expect(Result<T> result) {
    if (!result) expect(Status(result.error()));
    return *std::move(result);
}

/// A closed, knobbly and concave ring about two metres across, of about this many triangles. It stands upright, as
/// the real models do, so that a level slice goes across it.
inline Mesh knobbly_ring(std::uint32_t triangles) {
    const auto round_tube = static_cast<std::uint32_t>(std::sqrt(triangles / 4.0));
    Mesh mesh = torus_mesh(0.55F, 0.35F, 2 * round_tube, round_tube);
    for (Vec3& p : mesh.positions) {
        p *= static_cast<float>(1 + 0.15 * portable::sin(5.0 * p.x) * portable::cos(4.0 * p.z + 3.0 * p.y));
    }
    transform(mesh, to_matrix(Pose{Vec3(0), from_euler({radians(90.0F), 0, 0})}));
    recompute_normals(mesh);
    return mesh;
}

inline Mesh model(const std::string& name, std::uint32_t triangles) {
    const auto path = real_model(name);
    return path ? merge_nodes(expect(load_model(*path, {.decode_textures = false}))) : knobbly_ring(triangles);
}

inline Mesh spot() {
    return model("spot.obj", 5856);
}

inline Mesh koala() {
    return model("koala.obj", 99994);
}

}  // namespace sunder::bench
