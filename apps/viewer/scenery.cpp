#include "scenery.h"

#include "sunder/render/pictures.h"

#include <algorithm>

namespace sunder::viewer {
namespace {

/// A rigid mesh is moved, and a skinned one has its vertices blended. What has just changed shape stays as it is.
Drawable between(const Drawable& before, Drawable now, float share) {
    if (before.mesh == now.mesh && before.transform != now.transform) {
        const Transform from = to_transform(before.transform);
        const Transform to = to_transform(now.transform);
        now.transform =
            to_matrix(Transform{glm::mix(from.position, to.position, share), slerp(from.rotation, to.rotation, share),
                                glm::mix(from.scale, to.scale, share)});
    } else if (before.mesh != now.mesh && before.transform == now.transform &&
               before.mesh->positions.size() == now.mesh->positions.size() &&
               before.mesh->triangles == now.mesh->triangles) {
        auto mesh = std::make_shared<Mesh>(*now.mesh);
        for (std::size_t v = 0; v < mesh->positions.size(); ++v) {
            mesh->positions[v] = glm::mix(before.mesh->positions[v], mesh->positions[v], share);
        }
        now.mesh = std::move(mesh);
    }
    return now;
}

/// From the middle of the whole, but never down into the floor.
void push_apart(std::span<Drawable> drawables, float spread) {
    const Aabb whole = bounds(drawables);
    const Vec3 foot(whole.center().x, whole.min.y, whole.center().z);
    for (Drawable& drawable : drawables) {
        const Aabb box = bounds({&drawable, 1});
        if (!box.empty()) drawable.transform[3] += Vec4(spread * (box.center() - foot), 0);
    }
}

}  // namespace

void Scenery::follow(Playback& playback) {
    const std::pair moment(playback.run(), playback.world().step_count());
    if (moment == moment_) return;
    if (moment_ && moment_->first != moment.first) cut_meshes_.clear();
    before_.swap(now_);
    if (moment_ != std::pair(moment.first, moment.second - 1)) before_.clear();
    moment_ = moment;
    now_.resize(playback.player().objects().size());
    for (std::size_t object = 0; object < now_.size(); ++object) {
        now_[object].clear();
        playback.player().draw(object, now_[object]);
    }
}

std::shared_ptr<const Mesh> Scenery::mesh_of(DestructibleId id, const Wreck& wreck, std::uint32_t piece,
                                             Mesh Piece::* part) {
    const Mesh* mesh = &(wreck.piece(piece).*part);
    if (piece < wreck.asset()->piece_count()) return {wreck.asset(), mesh};
    std::shared_ptr<const Mesh>& copy = cut_meshes_[{id, mesh}];
    if (!copy) copy = std::make_shared<Mesh>(*mesh);
    return copy;
}

// Piece by piece, even while it is whole. False if it has none, or no stress to show.
bool Scenery::add_pieces(const World& world, DestructibleId id, bool by_stress) {
    const Wreck* wreck = world.destructibles().wreck(id);
    std::vector<Transform> places;
    if (wreck == nullptr || (by_stress && wreck->structure().stress() == nullptr)) return false;
    if (!world.destructibles().piece_transforms(id, places)) return false;
    const std::vector<float> usages = by_stress ? piece_usages(*wreck) : std::vector<float>();
    for (std::uint32_t piece = 0; piece < places.size(); ++piece) {
        if (places[piece].scale == Vec3(0)) continue;
        Transform place = places[piece];
        place.position = place.apply(Vec3(wreck->piece(piece).center));
        for (Mesh Piece::* part : {&Piece::mesh, &Piece::detail}) {
            if ((wreck->piece(piece).*part).empty()) continue;
            list_.drawables.push_back({.mesh = mesh_of(id, *wreck, piece, part),
                                       .palette = by_stress ? nullptr : wreck->asset()->data().palette,
                                       .transform = to_matrix(place),
                                       .tint = by_stress ? heat_color(usages[piece] / stress_scale_) : Vec4(1)});
        }
    }
    return true;
}

const RenderList& Scenery::compose(Playback& playback, const Sight& sight) {
    follow(playback);
    const World& world = playback.world();
    const float blend = playback.blend();
    const bool by_stress = sight.overlays.shows(Layer::stress);
    if (by_stress) stress_scale_ = stress_scale(world);
    list_.drawables.clear();
    list_.lines.clear();
    list_.puffs.clear();

    for (std::size_t object = 0; object < now_.size(); ++object) {
        const PlayedObject& played = playback.player().objects()[object];
        const auto id = played.id.as<DestructibleId>();
        const bool is_selected = played.name == sight.selected;
        const bool explodes = is_selected && sight.explode > 0;
        const std::size_t first = list_.drawables.size();
        if (!(by_stress && add_pieces(world, id, true)) && !(explodes && add_pieces(world, id, false))) {
            const std::vector<Drawable>& now = now_[object];
            const bool blends = blend < 1 && object < before_.size() && before_[object].size() == now.size();
            for (std::size_t i = 0; i < now.size(); ++i) {
                list_.drawables.push_back(blends ? between(before_[object][i], now[i], blend) : now[i]);
            }
        }
        const std::span<Drawable> added = std::span(list_.drawables).subspan(first);
        if (explodes) push_apart(added, sight.explode);
        if (is_selected && sight.outline) add_box(bounds(added), {}, {1, 0.5F, 0.1F, 0.9F}, list_.lines);
    }
    sight.overlays.add_lines(world, list_.lines);
    if (sight.dust) playback.dust().draw((1 - blend) / world.def().rate, list_);
    return list_;
}

Surroundings survey(Player& player) {
    Surroundings found;
    Aabb floor;
    Aabb all;
    for (std::size_t object = 0; object < player.objects().size(); ++object) {
        std::vector<Drawable> drawables;
        player.draw(object, drawables);
        const Aabb box = bounds(drawables);
        const Result<BodyState> body = player.world().physics().state(player.objects()[object].id.as<BodyId>());
        const bool is_flat = !box.empty() && std::min(box.size().x, box.size().z) > 8 * box.size().y;
        all.include(box);
        if (!body || body->motion != Motion::fixed || !is_flat) {
            found.subject.include(box);
        } else if (box.min.y < floor.min.y) {
            floor = box;
            const Palette* palette = drawables.front().palette.get();
            if (palette != nullptr && !palette->empty()) found.lighting.ground = mean_color(palette->front());
        }
    }
    if (found.subject.empty()) found.subject = floor;
    if (!floor.empty()) found.ground = all.min.y;
    return found;
}

}  // namespace sunder::viewer
