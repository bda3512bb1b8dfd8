#include "scene_drawer.h"

#include "sunder/render/pictures.h"

#include <algorithm>

namespace sunder::viewer {
namespace {

constexpr float seam_spread = 0.04F;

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

// Piece by piece, even while it is whole. False if it has none, or no stress to show.
bool SceneDrawer::add_pieces(World& world, DestructibleId id, bool by_stress) {
    const Wreck* wreck = world.destructibles().wreck(id);
    if (wreck == nullptr || (by_stress && wreck->structure().stress() == nullptr)) return false;
    const std::size_t first = list_.drawables.size();
    std::vector<std::uint32_t> pieces;
    piece_painter_.follow(world);
    piece_painter_.draw(id, list_.drawables, &pieces);
    if (!by_stress) return true;
    const std::vector<float> usages = piece_usages(*wreck);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        list_.drawables[first + i].palette = nullptr;
        list_.drawables[first + i].tint = heat_color(usages[pieces[i]] / stress_scale_);
    }
    return true;
}

const RenderList& SceneDrawer::compose(Playback& playback, const DisplayOptions& display) {
    if (std::exchange(run_, playback.run()) != run_) piece_painter_ = FeedDrawer(WreckStyle::always_pieces);
    World& world = playback.player().world();
    const float blend = world.set_blend(playback.blend()) ? world.blend() : 1;
    const bool by_stress = display.overlays.shows(Layer::stress);
    if (by_stress) stress_scale_ = stress_scale(world);
    list_.drawables.clear();
    list_.lines.clear();
    list_.puffs.clear();

    for (std::size_t object = 0; object < playback.player().objects().size(); ++object) {
        const PlayedObject& played = playback.player().objects()[object];
        const auto id = played.id.as<DestructibleId>();
        const bool is_selected = played.name == display.selected;
        const float spread = std::max(display.explode, display.seams && id ? seam_spread : 0);
        const bool explodes = is_selected && spread > 0;
        const std::size_t first = list_.drawables.size();
        if (!(by_stress && add_pieces(world, id, true)) && !(explodes && add_pieces(world, id, false))) {
            playback.player().draw(object, list_.drawables);
        }
        const std::span<Drawable> added = std::span(list_.drawables).subspan(first);
        if (explodes) push_apart(added, spread);
        if (is_selected && display.marks) marks_.add_lines(playback, played, list_.lines);
        if (is_selected && display.outline) add_box(bounds(added), {}, {1, 0.5F, 0.1F, 0.9F}, list_.lines);
    }
    display.overlays.add_lines(world, list_.lines);
    if (display.dust) playback.dust().draw((1 - blend) / world.def().rate, list_);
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
