// Forces are passed through a pile one body at a time, from the top down and from what pushes onward, as if all were at
// rest. Each body shares what it has been given among the contacts that have not had their turn.
#include "physics/loads.h"

#include "core/errors.h"
#include "physics/checks.h"
#include "physics/joint_loads.h"
#include "physics/pile.h"

namespace sunder {
namespace {

/// The stiffness of the side of what is weighed, beside that of other contacts. To break it a body must move, so the
/// friction of the floor is used up first.
constexpr float side_stiffness = 0.02F;
/// A body is at rest if no more than this share of the force on it is left over.
constexpr float unbalanced_share = 0.05F;

class Statics {
public:
    Statics(const Physics& physics, const JPH::Body& base, const LoadQuery& query, bool only_weights,
            std::vector<Load>& loads)
        : physics_(physics),
          data_(physics.data()),
          query_(query),
          only_weights_(only_weights),
          up_(normalize_or(-physics.gravity(), Vec3(0))),
          loads_(loads),
          pile_(physics, base, query, only_weights, &memory_) {}

    std::size_t examined_count() const { return pile_.examined_count(); }

    void pass_through_pile() {
        const std::span<BodyId> members = pile_.members();
        for (const BodyId id : members) start(id, *pile_.member(id));
        put_in_turns(members);
        for (const BodyId id : members) {
            PileBody& body = *pile_.member(id);
            body.done = true;
            if (only_weights_ || (Pile::is_rubble(body.record) && body.hops == no_index && !overhangs_base(body))) {
                share_as_a_lever(id, body);
            } else if (body.load.force != Vec3(0) || body.load.torque != Vec3(0)) {
                share_as_springs(id, body);
            }
        }
    }

    /// Adds what holds a dynamic base up against its loads. False if nothing does.
    bool support(const JPH::Body& base) {
        PileBody& body = pile_.examine(base);
        bool squeezed = false;
        for_squeezes(body, [&](const Patch& patch, const Vec3& force) {
            loads_.push_back({{{query_.body}, patch.on.body, patch.middle, force}});
            squeezed = true;
        });
        if (!squeezed && speed_of(base) > tuning.fastest_weighed) return false;
        body.load = data_.load_recorder.applied_to(query_.body);
        body.load.force += weight_of(query_.body, body);
        float total = glm::length(body.load.force);
        for (const Load& load : loads_) {
            body.load.add(load.force, load.point - body.center);
            body.load.torque += load.torque;
            total += glm::length(load.force);
        }
        const auto is_firm = [](const Patch& patch) { return patch.upward || patch.motion != Motion::dynamic; };
        const Vec3 left = settle(body, [&](const Patch& patch) { return is_firm(patch) ? 1.0F : 0.0F; });
        for_pressed(body, [&](const Patch& patch, const Load& load) {
            loads_.push_back({{{query_.body}, patch.on.body, load.point, -load.force}});
        });
        return glm::length(left) <= unbalanced_share * total;
    }

private:
    Vec3 weight_of(BodyId id, const PileBody& body) const {
        return physics_.mass(id)->mass * (body.record != nullptr ? body.record->properties.gravity_scale : 1) *
               physics_.gravity();
    }

    /// Calls `visit(patch, force)` with each patch's share of the force of a kinematic body that is driven into it.
    template <class Visit>
    void for_squeezes(const PileBody& body, Visit visit) const {
        const std::span<const Patch> patches = pile_.patches_of(body);
        for (const Patch& patch : patches) {
            if (!patch.squeezes) continue;
            const auto shares = static_cast<float>(std::ranges::count_if(
                patches, [&](const Patch& other) { return other.squeezes && other.on.body == patch.on.body; }));
            visit(patch, patch.normal * (drive_of(physics_, patch.on.body).steady_force / shares));
        }
    }

    void start(BodyId id, PileBody& body) const {
        if (!only_weights_) {
            body.load = data_.load_recorder.applied_to(id);
            for_squeezes(
                body, [&](const Patch& patch, const Vec3& force) { body.load.add(force, patch.middle - body.center); });
            for (const JointId joint : body.record != nullptr ? body.record->joints : std::span<const JointId>()) {
                const std::optional<Load> pull = joint_load(data_, joint, id);
                if (!pull) continue;
                body.load.add(pull->force, pull->point - body.center);
                body.load.torque += pull->torque;
            }
            if (body.load.force != Vec3(0)) body.hops = 0;
        }
        if (!pile_.is_weightless(body.record)) body.load.force += weight_of(id, body);
    }

    /// What lies on a body comes before it. Of those side by side, the one that is nearer to a push comes first.
    void put_in_turns(std::span<BodyId> members) {
        const auto height = [&](BodyId id) { return glm::dot(pile_.member(id)->center, up_); };
        std::ranges::sort(members, {}, [&](BodyId id) { return std::pair(height(id), id); });
        std::pmr::vector<PileBody*> pushed(&memory_);
        for (const BodyId id : members) {
            PileBody& body = *pile_.member(id);
            if (body.hops == 0) pushed.push_back(&body);
            for (const Patch& patch : pile_.patches_of(body)) {
                const PileBody* under = patch.upward ? pile_.member(patch.on.body) : nullptr;
                if (under != nullptr) body.layer = std::max(body.layer, under->layer + 1);
            }
        }
        for (std::size_t i = 0; i < pushed.size(); ++i) {
            for (const Patch& patch : pile_.patches_of(*pushed[i])) {
                PileBody* next = pile_.member(patch.on.body);
                if (next == nullptr || next->hops != no_index) continue;
                next->hops = pushed[i]->hops + 1;
                pushed.push_back(next);
            }
        }
        std::ranges::sort(members, {}, [&](BodyId id) {
            return std::tuple(~pile_.member(id)->layer, pile_.member(id)->hops, -height(id), id);
        });
    }

    /// Whether only the base holds it, and all to one side of its centre. The base then takes its moment too, as the
    /// teeth of a crack do when a leaning tower is wedged in them.
    bool overhangs_base(const PileBody& body) const {
        if (body.body->IsActive() && body.record->sleep_state.slow_seconds < tuning.wedged_seconds) return false;
        const std::span<const Patch> patches = pile_.patches_of(body);
        const auto is_on_base = [&](const Patch& patch) { return patch.on.body == query_.body; };
        Vec3 side(0);
        for (const Patch& patch : patches) side += is_on_base(patch) ? patch.middle - body.center : Vec3(0);
        side -= up_ * glm::dot(side, up_);
        const auto is_aside = [&](const Vec3& corner) { return glm::dot(corner - body.center, side) > 0; };
        return std::ranges::all_of(patches, [&](const Patch& patch) {
            if (is_on_base(patch)) return std::ranges::all_of(pile_.corners_of(patch), is_aside);
            return patch.motion == Motion::dynamic && physics_.mass(patch.on.body)->mass < query_.least_mass;
        });
    }

    void hand_on(const Load& load) {
        if (load.on.body == query_.body) loads_.push_back(load);
        if (PileBody* next = pile_.member(load.on.body)) next->load.add(load.force, load.point - next->center);
    }

    /// Shares in inverse proportion to the arms balance a beam on two supports exactly. Rubble that froze a little out
    /// of balance loses none of its weight this way.
    void share_as_a_lever(BodyId id, const PileBody& body, bool under_its_center = false) {
        const auto share_of = [&](const Patch& patch) {
            return patch.upward ? 1 / (glm::length(glm::cross(patch.middle - body.center, up_)) + tuning.resting_gap)
                                : 0;
        };
        float total = 0;
        for (const Patch& patch : pile_.patches_of(body)) total += share_of(patch);
        for (const Patch& patch : pile_.patches_of(body)) {
            if (!patch.upward || body.load.force == Vec3(0)) continue;
            const Vec3 under = body.center + up_ * glm::dot(patch.middle - body.center, up_);
            hand_on(
                {{patch.on, id, under_its_center ? under : patch.middle, body.load.force * (share_of(patch) / total)},
                 {},
                 spread_of(patch)});
        }
    }

    void share_as_springs(BodyId id, const PileBody& body) {
        const auto is_side = [&](const Patch& patch) { return patch.on.body == query_.body && !patch.upward; };
        const auto settle_with_sides = [&](float side) {
            return settle(body, [&](const Patch& patch) {
                if (is_side(patch)) return side;
                const PileBody* other = pile_.member(patch.on.body);
                const bool is_firm = patch.upward || patch.motion != Motion::dynamic;
                return (other != nullptr ? !other->done : is_firm) ? 1.0F : 0.0F;
            });
        };
        const bool holds_alone = glm::length(settle_with_sides(0)) <= 1e-3F * glm::length(body.load.force);
        const bool leans =
            !holds_alone && std::ranges::any_of(pile_.patches_of(body), is_side) &&
            glm::length(settle_with_sides(side_stiffness)) <= unbalanced_share * glm::length(body.load.force);
        // One that is caught rocking on an edge will not stay there, and its weight is put where it will come to lie.
        if (!holds_alone && !leans && body.hops == no_index) return share_as_a_lever(id, body, true);
        for_pressed(body, [&](const Patch& /*patch*/, Load load) {
            load.from = id;
            hand_on(load);
        });
    }

    /// Fills `springs_` with one for each corner of each patch. Gives the force that is left over.
    template <class Stiffness>
    Vec3 settle(const PileBody& body, Stiffness stiffness_of) {
        springs_.clear();
        for (const Patch& patch : pile_.patches_of(body)) {
            const float stiffness = patch.squeezes ? 0 : stiffness_of(patch) / static_cast<float>(patch.corner_count);
            for (const Vec3& corner : pile_.corners_of(patch)) {
                springs_.push_back({corner - body.center, patch.normal, stiffness, patch.friction});
            }
        }
        return settle_on_springs(body.load, body.record != nullptr ? body.record->properties.locked : LockedAxes(),
                                 springs_);
    }

    /// Calls `visit(patch, load)` with what the body does to each patch that settle() found pressed.
    template <class Visit>
    void for_pressed(const PileBody& body, Visit visit) const {
        auto spring = springs_.begin();
        for (const Patch& patch : pile_.patches_of(body)) {
            Load load{{.on = patch.on}, {}, spread_of(patch)};
            float pressure = 0;
            for (const Vec3& corner : pile_.corners_of(patch)) {
                const Vec3& force = spring++->force;
                const float own = -glm::dot(force, patch.normal);
                if (!(own > 0)) continue;
                load.force += force;
                pressure += own;
                load.point += (corner - load.point) * (own / pressure);
            }
            if (pressure > 0 && is_finite(load.force)) visit(patch, load);
        }
    }

    Mat3 spread_of(const Patch& patch) const {
        Mat3 sum(0);
        for (const Vec3& corner : pile_.corners_of(patch)) {
            sum += glm::outerProduct(corner - patch.middle, corner - patch.middle);
        }
        return sum / static_cast<float>(patch.corner_count);
    }

    const Physics& physics_;
    const Physics::Data& data_;
    const LoadQuery& query_;
    bool only_weights_;
    Vec3 up_;
    std::vector<Load>& loads_;
    std::array<std::byte, std::size_t{96} << 10> room_;  ///< Only a heap of some dozens of bodies needs more.
    std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size()};
    Pile pile_;
    std::pmr::vector<ContactSpring> springs_{&memory_};
};

}  // namespace

std::size_t find_loads(const Physics& physics, const LoadQuery& query, std::vector<Load>& loads) {
    const Physics::Data& data = physics.data();
    const BodyRecord* record = data.bodies.find(query.body);
    if (record == nullptr || record->body == nullptr) {
        loads.clear();
        return 0;
    }
    for (const JointId joint : record->joints) {
        if (const std::optional<Load> pull = joint_load(data, joint, query.body)) loads.push_back(*pull);
    }
    Statics statics(physics, *record->body, query, false, loads);
    statics.pass_through_pile();
    if (record->motion == Motion::dynamic && !statics.support(*record->body)) loads.clear();
    return statics.examined_count();
}

Status Physics::resting_loads(BodyId body, float least_mass, std::vector<RestingLoad>& loads) const {
    if (!contains(body)) return stale_body();
    SUNDER_TRY(require_not_negative("the least mass of a load", least_mass));
    std::vector<Load> found;
    const LoadQuery query{body, least_mass};
    if (const JPH::Body* base = data_->bodies.jolt_body(body))
        Statics(*this, *base, query, true, found).pass_through_pile();
    loads.assign(found.begin(), found.end());
    return {};
}

}  // namespace sunder
