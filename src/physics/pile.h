// The dynamic bodies that bear on one body, directly or through each other, and where they touch. Jolt keeps no forces
// for sleeping bodies, so contacts are found on request.
#pragma once

#include "physics/loads.h"
#include "physics/query_matcher.h"
#include "physics/springs.h"

#include <map>
#include <memory_resource>

namespace sunder {

/// Where a body touches one shape of another. In world space.
struct Patch {
    BodyShape on;
    Motion motion = Motion::fixed;  ///< Of that other.
    Vec3 middle{0};
    Vec3 normal{0};  ///< Out of the other.
    float friction = 0;
    bool upward = false;    ///< It can bear weight.
    bool squeezes = false;  ///< A kinematic body is being driven into it here.
    std::size_t first_corner = 0;
    std::size_t corner_count = 0;
};

struct PileBody {
    const JPH::Body* body = nullptr;
    const BodyRecord* record = nullptr;  ///< Null for a host's body.
    Vec3 center{0};
    std::size_t first_patch = 0;
    std::size_t patch_count = 0;
    bool is_member = false;

    // For whoever passes the forces on.
    Wrench load;
    bool done = false;
    std::uint32_t layer = 0;
    std::uint32_t hops = no_index;
};

class Pile {
public:
    /// With `only_lying`, bodies that touch it from the side or from below are left out.
    Pile(const Physics& physics, const JPH::Body& base, const LoadQuery& query, bool only_lying,
         std::pmr::memory_resource* memory);

    /// In no fixed order.
    std::span<BodyId> members() { return members_; }
    std::size_t examined_count() const { return examined_.size(); }
    /// Null for any other body.
    PileBody* member(BodyId id);
    PileBody& examine(const JPH::Body& body);
    std::span<const Patch> patches_of(const PileBody& body) const {
        return std::span(patches_).subspan(body.first_patch, body.patch_count);
    }
    std::span<const Vec3> corners_of(const Patch& patch) const {
        return std::span(corners_).subspan(patch.first_corner, patch.corner_count);
    }

    bool is_weightless(const BodyRecord* record) const {
        return query_.weightless != 0 && record != nullptr && record->tag.owner == query_.weightless;
    }
    /// A lump or a shard that nothing is joined to.
    static bool is_rubble(const BodyRecord* record) {
        return record != nullptr && record->tag.owner != 0 && record->motion == Motion::dynamic &&
               record->joints.empty();
    }

private:
    template <class Visit>
    void for_neighbours(const JPH::Body& body, Visit visit) const;
    bool is_near_other_than_rubble(const JPH::Body& body);
    bool joins(const JPH::Body& body, BodyId touched);
    void add_patches(const JPH::Body& body, const JPH::Body& other, float gap);

    const Physics& physics_;
    const Physics::Data& data_;
    const QueryFilter filter_{.channel = Channel::world_dynamic, .simulated = true};
    LoadQuery query_;
    bool only_lying_;
    Vec3 up_;
    std::pmr::map<BodyId, PileBody> examined_;
    std::pmr::map<BodyId, bool> near_others_;
    std::pmr::vector<Patch> patches_;
    std::pmr::vector<Vec3> corners_;
    std::pmr::vector<const JPH::Body*> neighbours_;
    std::pmr::vector<BodyId> members_;
};

}  // namespace sunder
