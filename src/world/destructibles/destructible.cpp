#include "world/destructibles/destructible.h"

#include "world/debris/settings.h"

#include <algorithm>

namespace sunder {

BodyId Destructible::body_of(std::uint32_t piece) const {
    if (!structure().has_piece(piece)) return {};
    while (piece >= locations.size()) piece = wreck->parent_of(piece);
    return locations[piece].body;
}

void Destructible::list_islands(BodyId body, std::vector<std::uint32_t>& islands) const {
    islands.clear();
    if (const std::uint32_t only = lumps.find(body)->second.island; only != no_index) {
        islands.push_back(only);
        return;
    }
    for (std::uint32_t island = 0; island < structure().island_count(); ++island) {
        const auto pieces = structure().pieces_of(island);
        if (!pieces.empty() && body_of(pieces.front()) == body) islands.push_back(island);
    }
}

void Destructible::list_pieces(BodyId body, std::vector<std::uint32_t>& pieces) const {
    std::vector<std::uint32_t> islands;
    list_islands(body, islands);
    pieces.clear();
    for (const std::uint32_t island : islands) {
        pieces.insert(pieces.end(), structure().pieces_of(island).begin(), structure().pieces_of(island).end());
    }
}

void Destructible::cook_subpieces() {
    for (auto piece = wreck->asset()->piece_count() + subpiece_shapes.count(); piece < wreck->piece_count(); ++piece) {
        // A subpiece too small for the physics gets no hulls, and becomes dust once it is alone.
        if (!subpiece_shapes.add(wreck->shared_piece(piece))) subpiece_shapes.add_none();
    }
}

void Destructible::assign_pieces(BodyId body, std::span<const std::uint32_t> pieces) {
    Lump& lump = lumps[body];
    lump.pieces = static_cast<std::uint32_t>(pieces.size());
    lump.pieces_off = 0;
    std::uint32_t shape = 0;
    for (const std::uint32_t piece : pieces) {
        locations[piece] = {body, shape};
        shape += static_cast<std::uint32_t>(shapes->hulls_of(piece, subpiece_shapes).size());
    }
}

float Destructible::least_volume() const {
    if (def.least_size) return *def.least_size * *def.least_size * *def.least_size;
    float volume = 1e-3F * shapes->mass().volume / static_cast<float>(wreck->asset()->piece_count());
    for (std::uint32_t i = 0; i < def.refracture.depth; ++i) volume /= static_cast<float>(def.refracture.pieces);
    return volume;
}

bool Destructible::bears_weight(std::size_t pieces, const WorldDef& world) const {
    return def.stress && def.activation.by_contact && pieces >= world.settings.fewest_pieces_to_bear_weight;
}

BodyProperties Destructible::properties_of(const Lump& lump, std::size_t pieces, const WorldDef& world) const {
    BodyProperties properties{.cosmetic = lump.cosmetic};
    if (lump.island != no_index) properties.angular_damping = debris_tuning.spin_damping;
    for (const Material& material : structure().graph().def().materials) {
        properties.hit_speed = std::min(properties.hit_speed, material.solidity * def.solidity * world.solidity);
    }
    const bool is_whole_beam = lump.island == no_index && pieces > 1 && def.stress;
    if (is_whole_beam || bears_weight(pieces, world)) properties.hit_speed = 0;
    if (lump.floats_from) {
        properties.gravity_scale = 0;
        properties.linear_damping = properties.angular_damping = debris_tuning.floating_damping;
    }
    return properties;
}

BodyDef Destructible::lump_body(const WorldCore& core, ObjectId id, const Lump& lump, const Mover& mover,
                                BodySetup setup) const {
    return {.setup = std::move(setup),
            .pose = def.pose,
            .motion = lump.buried ? Motion::fixed : Motion::dynamic,
            .material = structure().graph().material_of(mover.pieces.front()),
            .mass = mass_def(mover.mass),
            .properties = properties_of(lump, mover.pieces.size(), core.def()),
            .collision = lump.cosmetic ? def.debris_collision : def.collision,
            .tag = {id.packed(), mover.pieces.front()}};
}

Event Destructible::describe(Event event, std::span<const std::uint32_t> pieces, const LumpMass& mass,
                             const BodyState& state) const {
    Aabb bounds;
    for (const std::uint32_t piece : pieces) {
        bounds.include(wreck->bounds_of(piece));
        event.depth = std::max(event.depth, wreck->depth_of(piece));
    }
    event.part = pieces.front();
    event.point = state.pose.apply(mass.center);
    event.velocity = state.velocity_at(event.point);
    event.size = size_of_volume(mass.volume);
    event.mass = mass.mass;
    event.count = static_cast<std::uint32_t>(pieces.size());
    event.bounds = transformed(bounds, state.pose);
    event.material = &structure().graph().material_of(pieces.front());
    return event;
}

}  // namespace sunder
