// The weight that rests on a body. Jolt keeps no forces for sleeping bodies, so weights are passed down through
// contacts that are found on request.
#include "core/errors.h"
#include "physics/checks.h"
#include "physics/search.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

#include <memory_resource>

namespace sunder {
namespace {

struct Support {
    BodyShape on;
    Vec3 point{0};
    float share = 0;
};

struct Resting {
    float height = 0;
    float mass = 0;  ///< With what lies on it.
    std::size_t first_support = 0;
    std::size_t support_count = 0;
    bool in_pile = false;
};

class Pile {
public:
    Pile(const Physics& physics, float least_mass, std::pmr::memory_resource* memory)
        : physics_(physics),
          data_(physics.data()),
          least_mass_(least_mass),
          up_(normalize_or(-physics.gravity(), Vec3(0))),
          examined_(memory),
          supports_(memory),
          neighbours_(memory),
          pile_(memory) {}

    /// Finds what lies on `base`, and on those in turn.
    void gather(const JPH::Body& base) {
        std::pmr::vector<const JPH::Body*> open(1, &base, pile_.get_allocator());
        while (!open.empty()) {
            const JPH::Body& below = *open.back();
            const BodyId below_id = data_.bodies.id_of(below);
            open.pop_back();
            for_neighbours(below, [&](const JPH::Body& body) {
                const BodyId id = data_.bodies.id_of(body);
                if (&body == &base || !has_weight(body)) return;
                Resting& resting = examine(id, body);
                const auto is_below = [&](const Support& support) { return support.on.body == below_id; };
                if (resting.in_pile || std::ranges::none_of(supports_of(resting), is_below)) return;
                resting.in_pile = true;
                pile_.emplace_back(-resting.height, id);
                open.push_back(&body);
            });
        }
    }

    /// Passes the weights down, from the top.
    void weigh(BodyId base, std::vector<RestingLoad>& loads) {
        std::ranges::sort(pile_);
        for (const auto& [depth, id] : pile_) {
            const Resting& resting = examined_[id];
            for (const Support& support : supports_of(resting)) {
                const float mass = resting.mass * support.share;
                if (support.on.body == base)
                    loads.push_back({support.on, id, support.point, mass * physics_.gravity()});
                if (const auto lower = examined_.find(support.on.body); lower != examined_.end())
                    lower->second.mass += mass;
            }
        }
    }

private:
    std::span<Support> supports_of(const Resting& resting) {
        return std::span(supports_).subspan(resting.first_support, resting.support_count);
    }

    bool has_weight(const JPH::Body& body) const {
        const BodyRecord* record = data_.bodies.record_of(body);
        return body.IsDynamic() && (record == nullptr || !record->properties.cosmetic) &&
               physics_.mass(data_.bodies.id_of(body))->mass >= least_mass_;
    }

    /// The bodies near one that it would collide with.
    template <class Visit>
    void for_neighbours(const JPH::Body& body, Visit visit) const {
        const Search search(data_, filter_, data_.bodies.id_of(body));
        data_.system.for_bodies_in(plain(body.GetWorldSpaceBounds()).grown(tuning.resting_gap),
                                   [&](const JPH::Body& other) {
                                       if (search.response_of(other) == Response::block) visit(other);
                                   });
    }

    void add_supports(const JPH::Body& body, const JPH::Body& other) {
        JPH::CollideShapeSettings settings;
        settings.mMaxSeparationDistance = tuning.resting_gap;
        settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
        auto found = collector<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& hit, auto& /*self*/) {
            const JPH::Vec3 down = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
            const std::optional<BodyShape> on = Search(data_, filter_).describe(other, hit.mSubShapeID2);
            if (!on || glm::dot(plain(-down), up_) < tuning.least_upward) return;
            JPH::ContactPoints on_body;
            JPH::ContactPoints on_other;
            JPH::ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, hit.mPenetrationAxis,
                                         tuning.resting_gap, hit.mShape1Face, hit.mShape2Face, on_body,
                                         on_other JPH_IF_DEBUG_RENDERER(, body.GetCenterOfMassPosition()));
            JPH::Vec3 middle = JPH::Vec3::sZero();
            for (const JPH::Vec3& point : on_other) middle += point / static_cast<float>(on_other.size());
            // Shares in inverse proportion to the arms balance a beam on two supports exactly.
            const float arm = glm::length(glm::cross(plain(middle), up_));
            supports_.push_back({*on, plain(body.GetCenterOfMassPosition() + middle), 1 / (arm + tuning.resting_gap)});
        });
        collide_bodies(body, other, settings, found);
    }

    Resting& examine(BodyId id, const JPH::Body& body) {
        const auto [entry, is_new] = examined_.try_emplace(id);
        Resting& resting = entry->second;
        if (!is_new) return resting;
        const BodyRecord* record = data_.bodies.record_of(body);
        resting.height = glm::dot(plain(body.GetCenterOfMassPosition()), up_);
        resting.mass = physics_.mass(id)->mass * (record != nullptr ? record->properties.gravity_scale : 1);
        neighbours_.clear();
        for_neighbours(body, [&](const JPH::Body& other) { neighbours_.push_back(&other); });
        std::ranges::sort(neighbours_, {}, [&](const JPH::Body* other) { return data_.bodies.id_of(*other); });
        resting.first_support = supports_.size();
        for (const JPH::Body* other : neighbours_) add_supports(body, *other);
        resting.support_count = supports_.size() - resting.first_support;
        float total = 0;
        for (const Support& support : supports_of(resting)) total += support.share;
        for (Support& support : supports_of(resting)) support.share /= total;
        return resting;
    }

    const Physics& physics_;
    const Physics::Data& data_;
    const QueryFilter filter_{.channel = Channel::world_dynamic, .simulated = true};
    float least_mass_;
    Vec3 up_;
    std::pmr::map<BodyId, Resting> examined_;
    std::pmr::vector<Support> supports_;
    std::pmr::vector<const JPH::Body*> neighbours_;
    std::pmr::vector<std::pair<float, BodyId>> pile_;  ///< Each with its depth.
};

}  // namespace

Status Physics::resting_loads(BodyId body, float least_mass, std::vector<RestingLoad>& loads) const {
    if (!contains(body)) return stale_body();
    SUNDER_TRY(require_not_negative("the least mass of a load", least_mass));
    loads.clear();
    if (const JPH::Body* base = data_->bodies.jolt_body(body)) {
        std::array<std::byte, std::size_t{48} << 10> room;  // Only a heap of some hundred bodies needs more.
        std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
        Pile pile(*this, least_mass, &memory);
        pile.gather(*base);
        pile.weigh(body, loads);
    }
    return {};
}

}  // namespace sunder
