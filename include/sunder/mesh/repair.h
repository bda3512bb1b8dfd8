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
    /// Above zero, every open surface becomes a wall of this many metres. At zero, holes are capped, and sheets are
    /// carried as detail.
    float thickness = 0;
    bool strict = false;  ///< Refuse a mesh that needs repair.
};

/// What was found and done. Joining the two sides of a seam is no repair.
struct RepairReport {
    // As found, once bit-equal positions are welded.
    std::uint32_t open_edges = 0;          ///< With a face on one side only.
    std::uint32_t non_manifold_edges = 0;  ///< With more than two faces.

    // The repairs.
    std::uint32_t vertices_welded = 0;   ///< Moved onto a near-duplicate.
    std::uint32_t degenerate_faces = 0;  ///< Dropped.
    std::uint32_t doubled_faces = 0;     ///< Dropped.
    std::uint32_t t_junctions = 0;       ///< Vertices that were joined to the edge that they lay on.
    std::uint32_t faces_flipped = 0;
    std::uint32_t holes_capped = 0;
    std::uint32_t sheets_thickened = 0;
    std::uint32_t flat_details = 0;        ///< Sheets that went into ClosedMesh::detail.
    std::uint32_t shells_united = 0;       ///< Shells that overlapped or touched, and now share a surface.
    std::uint32_t shells_overlapping = 0;  ///< Shells that could not be united: their overlap counts twice.

    // The result.
    std::uint32_t parts = 0;  ///< Lumps that stand apart.
    std::uint32_t cavities = 0;
    double volume = 0;

    bool repaired() const;
    bool operator==(const RepairReport&) const = default;
};

/// The repairs on one line, in plain words: "capped 2 holes, united 5 shells", or "no repairs".
std::string describe(const RepairReport& report);

/// What was wrong, a phrase for each kind of fault: "2 holes". Empty if nothing was.
std::vector<std::string> list_faults(const RepairReport& report);

struct RepairedMesh {
    ClosedMesh closed;
    RepairReport report;
};

/// A mesh that is one closed shell and faces out comes back as it is, even if it crosses itself. A mesh with no
/// volume is an error unless `def.thickness` is given.
Result<RepairedMesh> repair(const Mesh& mesh, const RepairDef& def = {});

/// Finds the twins of a mesh that is closed once bit-equal positions are welded, as every piece is. Triangles with
/// two corners at one point are dropped, and nothing else changes. Any other mesh is an error.
Result<ClosedMesh> pair_edges(Mesh mesh);

}  // namespace sunder
