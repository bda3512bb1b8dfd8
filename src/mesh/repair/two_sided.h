#pragma once

#include "mesh/probe.h"
#include "mesh/repair/surface.h"

namespace sunder {

/// Remembers how the model looked from each side, while a repair drops the backs of faces and turns others over. Faces
/// are found by where they lie, so welding and splitting do not lose them.
class TwoSided {
public:
    /// `given` is the mesh before any repair, and must outlive this. `backs` were dropped from behind other faces.
    TwoSided(const Mesh& given, const Mesh& backs, const Scale& scale) : given_(given), backs_(backs), scale_(scale) {}

    /// Was a back dropped from there?
    bool covers(const Mesh& mesh, std::uint32_t triangle) const;

    /// Gives each triangle the look of the given faces that lie there and face the same way, if there are any.
    void apply_materials(Mesh& mesh, std::span<const std::uint32_t> triangles) const;

private:
    const Mesh& given_;
    Probe backs_;
    Scale scale_;
};

}  // namespace sunder
