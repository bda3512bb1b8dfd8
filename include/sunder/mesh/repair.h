// Turns a mesh as an artist exported it into the closed surface of a solid, and says what that took.
#pragma once

#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"

#include <cstdint>
#include <string>
#include <vector>

namespace sunder {

/// A surface with an inside. It faces out of the solid, and so into cavities.
struct ClosedMesh {
    Mesh mesh;
    /// Half-edge 3t + k runs from corner k of triangle t to the next corner. Its twin runs the other way, between
    /// bit-equal positions, in another triangle. Every half-edge has one.
    std::vector<std::uint32_t> twins;
    Mesh detail;  ///< Flat things with no inside.
};

struct RepairDef {
    float thickness = 0;  ///< The wall, in metres, that a model which is only a sheet is given.
    bool strict = false;  ///< Refuse a mesh that needs repair.
};

/// What was found and done. Joining the two sides of a seam is no repair.
struct RepairReport {
    std::uint32_t holes_capped = 0;

    bool repaired() const;
};

/// The repairs on one line, in plain words.
std::string describe(const RepairReport& report);

struct RepairedMesh {
    ClosedMesh closed;
    RepairReport report;
};

Result<RepairedMesh> repair(const Mesh& mesh, const RepairDef& def = {});

/// Finds the twins of a mesh that is closed once bit-equal positions are welded, as every piece is, and changes
/// nothing else. Any other mesh is an error.
Result<ClosedMesh> pair_edges(Mesh mesh);

}  // namespace sunder
