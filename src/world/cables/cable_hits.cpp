// Queries, shots, blasts and blades.
#include "asset/cutting_edge.h"
#include "cable/state.h"
#include "core/errors.h"
#include "physics/blast_cover.h"
#include "world/cables/cable_system.h"
#include "world/cables/settings.h"

#include <algorithm>

namespace sunder {
namespace {

/// The mass that a blow sets moving at once, kg.
float struck_mass(const CableSolver& solver, CableId id) {
    const float length = *solver.length(id);
    return solver.properties(id)->mass * std::min(coupling_tuning.struck_length / length, 1.0F);
}

/// Joules that it takes to sever a cable. The tension that it bears already does some of the work.
float work_to_sever(const CableSolver& solver, CableId id, float fraction) {
    const float spare = solver.properties(id)->tear_tension - *solver.tension(id, fraction);
    return std::max(spare, 0.0F) * coupling_tuning.severing_stretch;
}

float fraction_at(std::span<const float> distances, float distance) {
    return (distance - distances.front()) / (distances.back() - distances.front());
}

}  // namespace

void CableSystem::find_shapes(const QueryReach& reach, const QueryFilter& filter, SoftShapeSink& sink) const {
    if (!filter.cables) return;
    for (const Strand& strand : strands_) {
        const BodyShape owner{{}, {ObjectId(strand.name.cable).packed(), strand.name.index}, 0, &material_};
        const Response response = response_to_query(filter, strand.collision, owner.tag.owner);
        if (!strand.id || response == Response::ignore) continue;
        const Cable& cable = *solver_.data().cables.find(strand.id);
        if (!reach.meets(crossing_bounds(cable))) continue;
        const float radius = 0.5F * cable.properties.width;
        for (std::size_t i = 1; i < cable.points.size(); ++i) {
            const Vec3& from = cable.points[i - 1];
            const Vec3& to = cable.points[i];
            if (reach.meets(Aabb{glm::min(from, to), glm::max(from, to)}.grown(radius)))
                sink.add_capsule(owner, response, from, to, radius);
        }
    }
}

/// Shares an impulse among the points near a share of the length.
void CableSystem::strike(CableStrand name, float fraction, const Vec3& impulse) {
    const CableId id = solver_id(name);
    const std::span<const float> distances = solver_.distances(id);
    const float length = distances.back() - distances.front();
    const auto segments = static_cast<float>(distances.size() - 1);
    const float reach = std::max(coupling_tuning.struck_length, length / segments);
    const Vec3 velocity = impulse * (length / (reach * solver_.properties(id)->mass));
    std::vector<Vec3> velocities;
    velocities.reserve(distances.size());
    for (const float distance : distances) {
        velocities.push_back(
            velocity * std::max(1 - std::abs(fraction_at(distances, distance) - fraction) * length / reach, 0.0F));
    }
    core().check(solver_.push(id, velocities), name.cable);
    activate(strands_[id.index]);
}

/// A cut that is too near an end to leave two strands is made as near as can be.
Result<CableStrand> CableSystem::sever(CableStrand name, float fraction) {
    const Cable& cable = *solver_.data().cables.find(solver_id(name));
    const bool too_short = cable.spans[place_at(cable, fraction).span].length < 4 * min_cable_length;
    if (!core().decides() || too_short) return CableStrand();
    return cut_and_record(name, std::clamp(fraction, 1e-4F, 1 - 1e-4F));
}

/// A shot that cannot sever a cable pushes it aside, and glances off.
float CableSystem::on_shot(const ShotImpact& shot) {
    const CableStrand name(shot.object.as<CableId>(), shot.hit.tag.part);
    const CableId id = solver_id(name);
    if (!id || strands_[id.index].paused) return shot.speed;
    const float fraction = *calls_.fraction_near(name, shot.hit.point);
    const float mass = struck_mass(solver_, id);
    const float reduced = shot.mass * mass / (shot.mass + mass);
    const float impulse =
        std::min(coupling_tuning.glancing_share * reduced * shot.speed, mass * coupling_tuning.fastest_flick);
    const bool severs = 0.5F * reduced * shot.speed * shot.speed * shot.damage > work_to_sever(solver_, id, fraction);
    strike(name, fraction, impulse * shot.direction);
    if (severs) core().check(sever(name, fraction), name.cable);
    return shot.speed - impulse / shot.mass;
}

void CableSystem::on_blast(const BlastDef& blast, const BlastCover& cover) {
    const Aabb reach = Aabb{blast.center, blast.center}.grown(blast_reach(blast));
    std::vector<Vec3> velocities;
    std::vector<std::pair<CableStrand, float>> severed;
    for (Strand& strand : strands_) {
        if (strand.paused || !solver_.reach(strand.id, 0).overlaps(reach)) continue;
        const CableProperties properties = *solver_.properties(strand.id);
        const float areal_mass = properties.mass / (*solver_.length(strand.id) * properties.width);
        const auto velocity_at = [&](const Vec3& point) {
            return cover.exposes(point) ? blast_velocity(blast, point, areal_mass) : Vec3(0);
        };
        velocities.clear();
        for (const Vec3& point : solver_.points(strand.id)) velocities.push_back(velocity_at(point));
        core().check(solver_.push(strand.id, velocities), strand.name.cable);
        activate(strand);

        // The nearest place may be far from any point.
        const float fraction = *calls_.fraction_near(strand.name, blast.center);
        const float energy =
            0.5F * struck_mass(solver_, strand.id) * length_squared(velocity_at(point_at(strand.id, fraction)));
        if (energy > work_to_sever(solver_, strand.id, fraction)) severed.emplace_back(strand.name, fraction);
    }
    for (const auto& [name, fraction] : severed) core().check(sever(name, fraction), name.cable);
}

Vec3 CableSystem::point_at(CableId id, float fraction) const {
    const std::span<const float> distances = solver_.distances(id);
    const float distance = glm::mix(distances.front(), distances.back(), fraction);
    const auto i = std::upper_bound(distances.begin() + 1, distances.end() - 1, distance) - distances.begin();
    const float share = (distance - distances[i - 1]) / std::max(distances[i] - distances[i - 1], 1e-9F);
    return glm::mix(solver_.points(id)[i - 1], solver_.points(id)[i], share);
}

Result<std::uint32_t> CableSystem::slice(CableId cable, const Blade& blade, float speed) {
    const CuttingEdge edge(blade);
    std::uint32_t cuts = 0;
    for (std::uint32_t index = calls_.strand_count(cable); index-- > 0;) {
        const CableStrand name(cable, index);
        const std::span<const Vec3> points = solver_.points(solver_id(name));
        const std::span<const float> distances = solver_.distances(solver_id(name));
        // From the end back, so that each cut leaves the others where they were. The sign is that of the first side.
        std::vector<std::pair<float, float>> crossings;
        for (std::size_t i = points.size() - 1; i > 0; --i) {
            const float before = edge.height_of(points[i - 1]);
            const float after = edge.height_of(points[i]);
            if ((before < 0) == (after < 0)) continue;
            const float share = before / (before - after);
            if (edge.covers(glm::mix(points[i - 1], points[i], share)))
                crossings.emplace_back(glm::mix(distances[i - 1], distances[i], share), before < 0 ? -1.0F : 1.0F);
        }
        for (const auto& [distance, side] : crossings) {
            const Vec3 impulse = edge.normal() * (side * speed * struck_mass(solver_, solver_id(name)));
            const Result<CableStrand> rest = sever(name, fraction_at(solver_.distances(solver_id(name)), distance));
            SUNDER_TRY(rest);
            if (!rest->cable) continue;
            strike(name, 1, impulse);
            strike(*rest, 0, -impulse);
            ++cuts;
        }
    }
    return cuts;
}

}  // namespace sunder
