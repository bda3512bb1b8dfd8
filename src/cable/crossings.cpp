#include "cable/crossings.h"

#include "cable/obstacles.h"
#include "core/in_range.h"
#include "core/stack_vector.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr int crossing_passes = 16;
/// The work on a span grows with the square of its crossings. Any more than this are passed over.
constexpr std::size_t most_crossings = 256;
/// So does its memory. Room for more yields than this, which is about 1 MB, is given back after each step.
constexpr std::size_t most_yields_kept = 16'384;

std::uint32_t span_of_segment(const Cable& cable, std::uint32_t segment) {
    const auto span = std::ranges::upper_bound(cable.span_states, segment, {}, &CableSpanState::last);
    return static_cast<std::uint32_t>(span - cable.span_states.begin());
}

bool is_moving(const Cable& cable) {
    return !cable.asleep && top_speed_of(cable) > 2 * still_speed;
}

double strongest_press(const Cable& cable) {
    double most = 0;
    for (const CablePress& press : cable.presses) most = std::max(most, glm::length(press.force));
    return most;
}

/// The correction knows only of the colliders that a span was touching. This takes its nodes back out of the others.
void keep_out_of_colliders(const Cable& cable, CableSpan& span, std::span<const DVec3> moves, double seconds,
                           std::vector<Obstacle>& obstacles) {
    find_obstacles(cable, span, 0, obstacles);
    for (const Obstacle& obstacle : obstacles) {
        const std::uint32_t last = std::min(obstacle.end, span.segments() - (span.ends[1].pinned ? 1 : 0));
        for (std::uint32_t i = std::max(obstacle.first, span.ends[0].pinned ? 1U : 0U); i <= last; ++i) {
            CableNode& node = span.nodes[i];
            const Nearest before = obstacle.nearest_to(node.position - moves[i]);
            const DVec3 normal = obstacle.after.rotation * before.normal;
            const double depth =
                std::min(cable.radius(), before.distance) - before.distance - glm::dot(normal, moves[i]);
            if (depth <= 0 || !obstacle.firm) continue;
            node.position += depth * normal;
            node.velocity += std::min(depth / seconds, std::max(-glm::dot(node.velocity, normal), 0.0)) * normal;
        }
    }
    span.bounds = bounds_of(span);
}

}  // namespace

/// A cable that sleeps is as firm as a wall, until what presses on it moves.
void CableCrossings::wake_neighbours(CableSolver::Data& data) {
    for (const CableCrossing& crossing : crossings_) {
        for (const int side : {0, 1}) {
            const bool touches =
                crossing.room < 0 || data.cables.find(crossing.cables[side])->presses_on(crossing.cables[1 - side]);
            if (touches && is_moving(*data.cables.find(crossing.cables[side]))) data.wake_up(crossing.cables[1 - side]);
        }
    }
    for (const CableId id : finder_.involved()) {
        if (is_moving(*data.cables.find(id))) data.wake_pressed(*data.cables.find(id));
    }
}

/// no_index for a span that cannot be moved.
std::uint32_t CableCrossings::patch_for(Cable& cable, CableId id, std::uint32_t segment) {
    const std::uint32_t span = span_of_segment(cable, segment);
    if (cable.asleep || span >= cable.spans.size() || cable.spans[span].taut) return no_index;
    if (first_patches_[id.index] == no_index) {
        first_patches_[id.index] = static_cast<std::uint32_t>(span_patches_.size());
        span_patches_.resize(span_patches_.size() + cable.spans.size(), no_index);
        pressed_.push_back(id);
    }
    std::uint32_t& index = span_patches_[first_patches_[id.index] + span];
    if (index != no_index) return index;
    index = patch_count_++;
    if (index == patches_.size()) patches_.emplace_back();
    patches_[index].cable = &cable;
    patches_[index].span = span;
    patches_[index].sites.clear();
    return index;
}

void CableCrossings::link(CableSolver::Data& data) {
    first_patches_.resize(data.cables.slot_count(), no_index);
    span_patches_.clear();
    pressed_.clear();
    patch_count_ = 0;
    links_.assign(crossings_.size(), {});
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const CableCrossing& crossing = crossings_[i];
        Link& link = links_[i];
        const std::array cables{data.cables.find(crossing.cables[0]), data.cables.find(crossing.cables[1])};
        for (const int side : {0, 1})
            link.patches[side] = patch_for(*cables[side], crossing.cables[side], crossing.segments[side]);
        const auto is_full = [&](std::uint32_t p) {
            return p != no_index && patches_[p].sites.size() >= most_crossings;
        };
        if (std::ranges::any_of(link.patches, is_full)) link.patches = {no_index, no_index};
        for (const int side : {1, 0}) {
            if (link.patches[side] == no_index) continue;
            Patch& patch = patches_[link.patches[side]];
            const double sign = side == 0 ? 1 : -1;
            link.sites[side] = static_cast<std::uint32_t>(patch.sites.size());
            patch.sites.push_back({crossing.segments[side] - cables[side]->span_states[patch.span].first,
                                   crossing.alongs[side], sign * crossing.normal});
            for (const CablePress& press : cables[side]->presses) {
                if (press.segment == crossing.segments[side] && press.other == crossing.cables[1 - side] &&
                    press.other_segment == crossing.segments[1 - side]) {
                    link.force = sign * press.force;
                }
            }
        }
        for (const int side : {0, 1}) {
            if (link.patches[side] != no_index)
                patches_[link.patches[side]].sites[link.sites[side]].force = side == 0 ? link.force : -link.force;
        }
    }
    // What pressed in this step, and does so no longer, is taken back.
    for (const CableId id : finder_.involved()) {
        Cable& cable = *data.cables.find(id);
        std::erase_if(cable.presses, [&](const CablePress& press) {
            return !cable.asleep && patch_for(cable, id, press.segment) == no_index;
        });
    }
    for (const CableId id : pressed_) first_patches_[id.index] = no_index;
}

/// Under its sites' forces, in place of those that it was stepped with.
void CableCrossings::find_moves(const Patch& patch) {
    const CableSpanState& range = patch.cable->span_states[patch.span];
    moves_.assign(range.last - range.first + 1, DVec3(0));
    const auto add = [&](std::uint32_t segment, double along, const DVec3& force) {
        moves_[segment] += (1 - along) * force;
        moves_[segment + 1] += along * force;
    };
    for (const Site& site : patch.sites) add(site.segment, site.along, site.force);
    for (const CablePress& press : patch.cable->presses) {
        if (press.segment >= range.first && press.segment < range.last)
            add(press.segment - range.first, press.along, -press.force);
    }
    patch.response.solve(moves_);
}

void CableCrossings::share_out_yields(std::span<Patch> patches) {
    std::size_t count = 0;
    for (const Patch& patch : patches) count += patch.sites.size() * patch.sites.size();
    if (yields_.size() < count) yields_.resize(count);
    std::span<DMat3> rest = yields_;
    for (Patch& patch : patches) {
        patch.yields = rest.first(patch.sites.size() * patch.sites.size());
        rest = rest.subspan(patch.yields.size());
    }
}

void CableCrossings::prepare(Patch& patch, const CableStep& step) {
    const CableSpan& span = patch.cable->spans[patch.span];
    patch.response.begin(*patch.cable, span, step);
    for (const CableTouch& touch : span.touches) {
        const auto lifts = [&](const Site& site) {
            return std::abs(site.segment + site.along - touch.segment - touch.along) < 2 &&
                   glm::dot(site.normal, touch.normal) > 0.3;
        };
        if (std::ranges::none_of(patch.sites, lifts)) patch.response.support(touch);
    }
    patch.response.factor();
    find_moves(patch);
    auto next = patch.yields.begin();
    for (Site& under : patch.sites) {
        under.move = glm::mix(moves_[under.segment], moves_[under.segment + 1], under.along);
        columns_.assign(moves_.size(), DMat3(0));
        columns_[under.segment] = DMat3(1 - under.along);
        columns_[under.segment + 1] = DMat3(under.along);
        patch.response.solve(columns_);
        for (const Site& of : patch.sites)
            *next++ = columns_[of.segment] * (1 - of.along) + columns_[of.segment + 1] * of.along;
    }
}

void CableCrossings::push(Link& link, const DVec3& force) {
    link.force += force;
    for (const int side : {0, 1}) {
        if (link.patches[side] == no_index) continue;
        Patch& patch = patches_[link.patches[side]];
        const DVec3 own = side == 0 ? force : -force;
        patch.sites[link.sites[side]].force += own;
        for (std::size_t i = 0; i < patch.sites.size(); ++i)
            patch.sites[i].move += patch.yield(i, link.sites[side]) * own;
    }
}

/// One step of Gauss and Seidel: along the normal, and then against the slip, within Coulomb's cone.
void CableCrossings::relax(Link& link, const CableCrossing& crossing) {
    const auto move_of = [&](int side) {
        return link.patches[side] == no_index ? DVec3(0) : patches_[link.patches[side]].sites[link.sites[side]].move;
    };
    const DVec3& normal = crossing.normal;
    const double softness = 1e-8 + 1e-4 * (link.yield[0][0] + link.yield[1][1] + link.yield[2][2]);
    const auto give = [&](const DVec3& way) { return glm::dot(way, link.yield * way) + softness; };
    DVec3 move = move_of(0) - move_of(1);
    const double before = glm::dot(link.force, normal);
    const double pressure = std::max(before - (crossing.room + glm::dot(move, normal)) / give(normal), 0.0);
    move += link.yield * ((pressure - before) * normal);
    DVec3 rub = link.force - before * normal;
    for (const DVec3& way : {crossing.tangent, glm::cross(normal, crossing.tangent)}) {
        const DVec3 change = way * (-glm::dot(crossing.slip + move, way) / give(way));
        rub += change;
        move += link.yield * change;
    }
    const double grip = crossing.friction * pressure;
    if (length_squared(rub) > grip * grip) rub *= grip / glm::length(rub);
    if (const DVec3 change = pressure * normal + rub - link.force; change != DVec3(0)) push(link, change);
}

void CableCrossings::keep_forces(CableSolver::Data& data) {
    // A blow is over by the next step, in which its force would fling the light nodes apart.
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const CableCrossing& crossing = crossings_[i];
        const Cable& first = *data.cables.find(crossing.cables[0]);
        const double give = glm::dot(crossing.normal, links_[i].yield * crossing.normal);
        const double lasting =
            2 * std::max(strongest_press(first), strongest_press(*data.cables.find(crossing.cables[1]))) +
            first.radius() / (give + 1e-12);
        links_[i].force *= lasting / std::max(glm::length(links_[i].force), lasting);
    }
    for (const CableId id : pressed_) data.cables.find(id)->presses.clear();
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const CableCrossing& crossing = crossings_[i];
        for (const int side : {0, 1}) {
            if (links_[i].patches[side] == no_index || links_[i].force == DVec3(0)) continue;
            patches_[links_[i].patches[side]].cable->presses.push_back(
                {crossing.segments[side], crossing.alongs[side], side == 0 ? links_[i].force : -links_[i].force,
                 crossing.cables[1 - side], crossing.segments[1 - side]});
        }
    }
}

void CableCrossings::resolve(CableSolver::Data& data, const CableStep& step, bool last) {
    crossings_ = finder_.find(data, step.whole, last);
    if (finder_.involved().empty()) return;
    if (last) wake_neighbours(data);
    link(data);
    const std::span<Patch> patches = std::span(patches_).first(patch_count_);
    share_out_yields(patches);
    for (Patch& patch : patches) prepare(patch, step);
    for (Link& link : links_) {
        for (const int of : {0, 1}) {
            for (const int under : {0, 1}) {
                if (link.patches[of] == no_index || link.patches[of] != link.patches[under]) continue;
                link.yield +=
                    patches_[link.patches[of]].yield(link.sites[of], link.sites[under]) * (of == under ? 1.0 : -1.0);
            }
        }
    }
    for (int pass = 0; pass < crossing_passes; ++pass) {
        for (std::size_t k = 0; k < links_.size(); ++k) {
            const std::size_t i = pass % 2 == 0 ? k : links_.size() - 1 - k;
            if (links_[i].patches[0] != no_index || links_[i].patches[1] != no_index) relax(links_[i], crossings_[i]);
        }
    }
    for (Patch& patch : patches) {
        find_moves(patch);
        if (!std::ranges::all_of(moves_, [](const DVec3& move) { return in_range(Vec3(move)); })) continue;
        CableSpan& span = patch.cable->spans[patch.span];
        StackVector<DVec3, 129> before;
        for (const CableNode& node : span.nodes) before.push_back(node.position);
        patch.response.apply(span, moves_);
        for (std::size_t i = 0; i < moves_.size(); ++i) moves_[i] = span.nodes[i].position - before[i];
        keep_out_of_colliders(*patch.cable, span, moves_, step.seconds, obstacles_);
        publish_points(*patch.cable, patch.span);
        publish_state(*patch.cable, patch.span);
    }
    for (const CableId id : pressed_) publish_contacts(*data.cables.find(id));
    keep_forces(data);
    if (yields_.size() > most_yields_kept) yields_ = std::vector<DMat3>();
}

}  // namespace sunder
