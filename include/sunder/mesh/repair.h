// Turns a mesh as an artist exported it into the closed surface of a solid, and says what that took.
#pragma once

#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/render_material.h"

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
    Mesh detail;  ///< What is seen but has no inside: decals, leaves, outlines.
};

struct RepairDef {
    /// Above zero, every open surface gets a wall of this many metres behind it. At zero, sheets are carried as detail
    /// and holes are capped, but a shell whose cap would hide something gets a thin wall.
    float thickness = 0;
    bool strict = false;  ///< Refuse a mesh that needs repair.
    /// Above zero, only a wall of this many metres is left inside the surface. Parts too thin for two walls stay solid.
    float hollow = 0;
    /// Above zero, a hollow gets level floors as thick as its wall, this many metres apart from the bottom up.
    float floors = 0;
    std::vector<std::uint32_t> double_sided{};  ///< The materials that are drawn from behind too.
    std::vector<std::uint32_t> see_through{};   ///< The materials that do not hide what is behind them.
};

/// `def`, with the materials that the palette makes double-sided or see-through.
RepairDef with_looks(RepairDef def, const Palette& palette);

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
    std::uint32_t shells_overlapping = 0;  ///< Shells too tangled to unite, whose solid was remeshed.

    // The result.
    std::uint32_t parts = 0;  ///< Lumps that stand apart.
    std::uint32_t cavities = 0;
    double volume = 0;
    std::vector<std::string> warnings{};  ///< A sentence for each setting that had no effect.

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

/// A mesh that is one closed shell, faces out and does not pass through itself comes back as it is, unless it is to be
/// hollow. A mesh with no volume is an error unless `def.thickness` is given.
Result<RepairedMesh> repair(const Mesh& mesh, const RepairDef& def = {});

/// Finds the twins of a mesh that is closed once bit-equal positions are welded, as every piece is. Triangles with
/// two corners at one point are dropped, and nothing else changes. Any other mesh is an error.
Result<ClosedMesh> pair_edges(Mesh mesh);

}  // namespace sunder
