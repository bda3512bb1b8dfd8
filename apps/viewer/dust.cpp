#include "dust.h"

#include "sunder/io/looks.h"
#include "sunder/world/destructibles.h"

#include <algorithm>

namespace sunder::viewer {
namespace {

constexpr std::size_t most_puffs = 400;
constexpr std::size_t most_chips = 2000;

}  // namespace

Vec3 mean_color(const RenderMaterial& material) {
    const Image* image = material.base_color_texture.image.get();
    if (image == nullptr || image->pixels.empty()) return material.base_color;
    Vec3 sum(0);
    for (std::size_t i = 0; i < image->pixels.size(); ++i) {
        if (i % 4 != 3) sum[static_cast<int>(i % 4)] += image->pixels[i];
    }
    const Vec3 encoded = sum / (255.0F * static_cast<float>(image->width * image->height));
    return encoded * encoded * Vec3(material.base_color);
}

Dust::Dust()
    : chip_(std::make_shared<Mesh>(
          Mesh{.positions = {{-0.6F, -0.2F, -0.4F}, {0.7F, -0.2F, -0.2F}, {0, -0.2F, 0.6F}, {0.1F, 0.3F, 0}},
               .triangles = {{0, 1, 2}, {0, 3, 1}, {1, 3, 2}, {2, 3, 0}}})),
      matte_(std::make_shared<Palette>(1, RenderMaterial{.base_color = Vec4(1)})),
      shiny_(std::make_shared<Palette>(
          1, RenderMaterial{.base_color = Vec4(1), .roughness = 0.2F, .emissive = Vec3(0.2F)})) {}

float Dust::between(float low, float high) {
    random_ = 1664525 * random_ + 1013904223;
    return low + (high - low) * 0x1p-32F * static_cast<float>(random_);
}

Vec3 Dust::scatter() {
    const Vec3 way{between(-1, 1), between(-1, 1), between(-1, 1)};
    return normalize_or(way, Vec3(0)) * between(0.2F, 1);
}

const Dust::Look& Dust::look_of(const Material* material) {
    const auto [entry, is_new] = looks_.try_emplace(material != nullptr ? material->name : "concrete");
    const bool is_glass = entry->first == "glass";
    if (is_new) entry->second = {is_glass ? Vec3(0.7F, 0.88F, 0.85F) : mean_color(inner_look(entry->first)), is_glass};
    return entry->second;
}

void Dust::emit(const World& world, const Event& event, std::uint32_t chips, std::uint32_t puffs) {
    if (chips_.size() >= most_chips && puffs_.size() >= most_puffs) return;
    const Look& look = look_of(event.material);
    const float size = std::clamp(event.size, 0.04F, look.is_glass ? 0.1F : 1.0F);
    const float burst = 1 + std::min(0.25F * event.speed, 2.5F);
    const Vec3 drift = event.velocity / std::max(1.0F, glm::length(event.velocity) / 6);
    const std::optional<Hit> ground =
        world.physics().cast_ray({event.point, {0, -1, 0}}, {.on_channels = mask_of(Channel::world_static)});

    for (std::uint32_t i = 0; i < chips && chips_.size() < most_chips; ++i) {
        chips_.push_back({.position = event.point + 0.4F * size * scatter(),
                          .velocity = between(0, 1) * drift + burst * (scatter() + between(-0.3F, 0.8F) * event.normal),
                          .spin = 20.0F * scatter(),
                          .look = {between(0.7F, 1.1F) * look.color, look.is_glass},
                          .size = size * between(0.04F, 0.16F),
                          .floor = ground ? ground->point.y : -infinity,
                          .life = between(2, 4)});
    }
    for (std::uint32_t i = 0; i < puffs && !look.is_glass && puffs_.size() < most_puffs; ++i) {
        puffs_.push_back({.position = event.point + 0.6F * size * scatter(),
                          .velocity = 0.4F * drift + burst * std::sqrt(size) * (scatter() + 0.4F * event.normal),
                          .look = {glm::mix(look.color, Vec3(0.7F, 0.66F, 0.6F), 0.6F)},
                          .size = size * between(0.9F, 2.2F),
                          .floor = ground ? ground->point.y : -infinity,
                          .life = between(1, 2.6F)});
    }
}

// The event says what came loose, which may be half a house. Dust belongs where it parted.
void Dust::emit_along_cracks(const World& world, Event event) {
    constexpr std::size_t most_places = 60;
    const auto id = event.object.as<DestructibleId>();
    const Wreck* wreck = world.destructibles().wreck(id);
    if (wreck == nullptr) return;
    const BondGraph& graph = wreck->structure().graph();
    std::vector<bool>& cracked = cracked_[id];
    cracked.resize(graph.bond_count());
    std::vector<std::uint32_t> fresh;
    for (std::uint32_t bond = 0; bond < cracked.size(); ++bond) {
        if (cracked[bond] || wreck->structure().holds(bond)) continue;
        cracked[bond] = true;
        fresh.push_back(bond);
    }
    for (std::size_t i = 0; i < fresh.size(); i += 1 + fresh.size() / most_places) {
        const Bond& bond = graph.bond(fresh[i]);
        const Result<BodyState> body = world.physics().state(world.destructibles().body_of(id, bond.b));
        if (!body) continue;
        event.point = body->pose.apply(bond.center);
        event.velocity = body->velocity_at(event.point);
        event.size = std::sqrt(bond.area);
        event.material = &graph.material_of(bond.b);
        emit(world, event, 5, 1);
    }
}

void Dust::move(const World& world) {
    const float seconds = 1 / world.def().rate;
    for (Particle& puff : puffs_) {
        puff.velocity /= 1 + 2.5F * seconds;
        puff.position += seconds * puff.velocity;
    }
    for (Particle& chip : chips_) {
        if (chip.flight < chip.age) continue;
        chip.velocity += seconds * world.physics().gravity();
        chip.position += seconds * chip.velocity;
        if (chip.position.y < chip.floor) {
            chip.position.y = chip.floor;
            chip.velocity *= chip.velocity.y < -1 ? Vec3(0.5F, -0.3F, 0.5F) : Vec3(0);
        }
        if (chip.velocity != Vec3(0)) chip.flight += seconds;
    }
    for (std::vector<Particle>* motes : {&puffs_, &chips_}) {
        for (Particle& mote : *motes) mote.age += seconds;
        std::erase_if(*motes, [](const Particle& mote) { return mote.age > mote.life; });
    }
}

void Dust::follow(const World& world) {
    move(world);
    std::vector<ObjectId> searched;
    for (const Event& event : world.events()) {
        if (event.object.kind == ObjectKind::pane && event.type == EventType::broke) emit(world, event, 40, 0);
        if (event.type == EventType::dust) emit(world, event, std::min(3 + event.count, 20U), 1);
        if (event.object.kind != ObjectKind::destructible) continue;
        if (event.type == EventType::hit && !event.other) emit(world, event, 10, 3);
        if (event.type == EventType::broke && std::ranges::count(searched, event.object) == 0) {
            searched.push_back(event.object);
            emit_along_cracks(world, event);
        }
    }
}

void Dust::draw(float ago, RenderList& list) const {
    for (const Particle& puff : puffs_) {
        const float share = puff.age / puff.life;
        const float radius = puff.size * (0.5F + 1.5F * std::sqrt(share));
        const Vec3 place = puff.position - ago * puff.velocity;
        // Kept clear of the floor, which would cut it off with a hard edge.
        list.puffs.push_back({{place.x, std::max(place.y, puff.floor + 0.65F * radius), place.z},
                              radius,
                              Vec4(puff.look.color, 0.38F * (1 - share) * (1 - share))});
    }
    for (const Particle& chip : chips_) {
        const float size = chip.size * std::min(1.0F, 2 * (chip.life - chip.age));
        const Transform place{chip.position - ago * chip.velocity, from_rotation_vector(chip.flight * chip.spin),
                              Vec3(size)};
        list.drawables.push_back(
            {chip_, chip.look.is_glass ? shiny_ : matte_, to_matrix(place), Vec4(chip.look.color, 1)});
    }
}

}  // namespace sunder::viewer
