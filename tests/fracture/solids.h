// Solids to cut, and what every cut of them must satisfy.
#pragma once

#include "core/random.h"
#include "sunder/fracture/fracture.h"
#include "sunder/mesh/polygon.h"
#include "sunder/mesh/primitives.h"
#include "support/mesh_checks.h"
#include "support/results.h"

namespace sunder::test {

inline Solid solid_of(const Mesh& mesh) {
    return must(Solid::prepare(mesh));
}

/// Three wide and two high, with a gap one wide and one deep. Its volume is five.
inline Mesh u_prism() {
    return must(extrude({{{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}}, 1));
}

/// A slab five by five with four square holes.
inline Mesh lattice() {
    Polygon polygon{{{0, 0}, {5, 0}, {5, 5}, {0, 5}}};
    for (const double x : {1, 3}) {
        for (const double y : {1, 3}) polygon.holes.push_back({{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}});
    }
    return must(extrude(polygon, 1));
}

/// A cube of side two, with a cavity of side one.
inline Mesh hollow_cube() {
    Mesh cavity = box_mesh(Vec3(1));
    for (Triangle& t : cavity.triangles) std::swap(t[1], t[2]);
    for (Vec3& normal : cavity.normals) normal = -normal;
    Mesh mesh = box_mesh(Vec3(2));
    append(mesh, cavity);
    return mesh;
}

inline std::vector<Mesh> awkward_meshes() {
    const std::vector<Vec2> cup{{0, 0}, {1, 0}, {1.2F, 2}, {1.19F, 2}, {0.99F, 0.01F}, {0, 0.01F}};
    return {box_mesh(Vec3(1)), u_prism(), lattice(), hollow_cube(), torus_mesh(1, 0.3F, 16, 8), lathe_mesh(cup, 12)};
}

/// Each piece is closed, one lump and centred, and their volumes add up to `volume`.
inline testing::AssertionResult are_sound(const Fragments& fragments, double volume, double tolerance = 1e-5,
                                          bool may_carry_crumbs = false) {
    double total = 0;
    for (const Piece& piece : fragments.pieces) {
        const auto number = &piece - fragments.pieces.data();
        if (!validate(piece.mesh)) return testing::AssertionFailure() << "piece " << number << " is not valid";
        if (!is_closed(piece.mesh)) return testing::AssertionFailure() << "piece " << number << " is open";
        if (const int lumps = count_lumps(piece.mesh); lumps == 0 || (lumps > 1 && !may_carry_crumbs))
            return testing::AssertionFailure() << "piece " << number << " is not one lump";
        total += volume_of(piece.mesh);
    }
    if (std::abs(total / volume - 1) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the volume is off by " << total / volume - 1;
}

/// Random points inside the source are in one piece, and those outside it in none.
inline testing::AssertionResult fill(const Fragments& fragments, const Mesh& source, int samples = 40) {
    const Aabb box = bounds(source);
    Random random(7);
    for (int i = 0; i < samples; ++i) {
        const DVec3 point = DVec3(box.min) + DVec3(box.size()) * DVec3{random.unit(), random.unit(), random.unit()};
        double covers = 0;
        for (const Piece& piece : fragments.pieces) {
            const DVec3 local = point - piece.center;
            if (bounds(piece.mesh).contains(Vec3(local))) covers += std::abs(winding_number(piece.mesh, local));
        }
        if (std::abs(covers - winding_number(source, point)) > 0.01) {
            return testing::AssertionFailure() << "a point is covered " << covers << " times";
        }
    }
    return testing::AssertionSuccess();
}

}  // namespace sunder::test
