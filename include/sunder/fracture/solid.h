#pragma once

#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/piece.h"
#include "sunder/mesh/repair.h"

#include <memory>

namespace sunder {

struct SolidData;

/// A mesh that is ready to be cut, any number of times and from any thread. Copies share their data.
class Solid {
public:
    /// Repairs the mesh as far as it needs, and builds everything that does not depend on where it is cut.
    static Result<Solid> prepare(const Mesh& mesh, const RepairDef& def = {});

    /// A piece of an earlier fracture, to be cut again. Its space has the piece's centre of mass as its origin.
    static Result<Solid> prepare(const Piece& piece);

    const ClosedMesh& surface() const;
    const RepairReport& repairs() const;
    Aabb bounds() const;
    double volume() const;
    bool contains(const DVec3& point) const;

    /// For the fracture module alone.
    const SolidData& data() const { return *data_; }

private:
    explicit Solid(std::shared_ptr<const SolidData> data) : data_(std::move(data)) {}

    std::shared_ptr<const SolidData> data_;
};

}  // namespace sunder
