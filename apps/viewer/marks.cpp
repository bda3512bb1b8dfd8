#include "marks.h"

#include "keys.h"
#include "overlays.h"

#include <algorithm>

namespace sunder::viewer {
namespace {

/// What the scene says of a destructible, in the space of its asset.
struct MarkKeys {
    Vec3 scale{1};
    std::vector<Aabb> anchors;
    std::optional<Vec3> impact;
    bool is_radial = false;
};

MarkKeys read_marks(const Player& player, std::string_view object) {
    MarkKeys keys;
    const Result<std::vector<Setting>> settings = settings_of(player, object);
    if (!settings) return keys;
    std::vector<Vec3> corners;
    for (const Setting& setting : *settings) {
        if (!setting.given || !setting.path.starts_with("objects")) continue;
        const std::vector<double>& numbers = setting.numbers;
        const Vec3 vector = numbers.size() == 3 ? Vec3(numbers[0], numbers[1], numbers[2]) : Vec3(DVec3(numbers[0]));
        if (setting.group.starts_with("anchors[")) corners.push_back(vector);
        if (!setting.group.empty()) continue;
        if (setting.name == "scale") keys.scale = vector;
        if (setting.name == "impact") keys.impact = vector;
        if (setting.name == "pattern") keys.is_radial = setting.text == "radial";
    }
    keys.anchors.resize(corners.size() / 2);
    for (std::size_t i = 0; i < 2 * keys.anchors.size(); ++i) keys.anchors[i / 2].include(corners[i] * keys.scale);
    return keys;
}

/// To a tenth of a millimetre, so that the file can be read.
Vec3 rounded(const Vec3& point) {
    return Vec3(glm::round(DVec3(point) * 1e4) / 1e4);
}

Vec3 in_own_space(Playback& playback, const Hit& hit) {
    return playback.world().physics().pose(hit.body)->unapply(hit.point);
}

/// Where a point of an object's own space has got to.
std::optional<Pose> whereabouts(const World& world, ObjectId object, const Vec3& point) {
    const Result<Attachment> pinned = world.pinned({.object = object, .frame = {point}});
    const std::optional<AttachmentPlace> place = pinned ? world.locate(*pinned) : std::nullopt;
    return place ? std::optional(place->world) : std::nullopt;
}

}  // namespace

Status toggle_anchor(Playback& playback, const Hit& hit, float side) {
    const ObjectId object = owner_of(hit.body, hit.tag);
    const std::string name(playback.player().name_of(object));
    MarkKeys keys = read_marks(playback.player(), name);
    const Vec3 point = in_own_space(playback, hit);
    if (std::erase_if(keys.anchors, [&](const Aabb& box) { return box.contains(point); }) == 0) {
        keys.anchors.push_back(Aabb{point, point}.grown(side / 2));
    }
    if (keys.anchors.empty()) return clear_anchors(playback, name);
    std::string list;
    for (const Aabb& anchor : keys.anchors) {
        Aabb box;
        box.include(rounded(anchor.min / keys.scale));
        box.include(rounded(anchor.max / keys.scale));
        list += (list.empty() ? '[' : ',') + Keys().vector("min", box.min).vector("max", box.max).json();
    }
    return playback.set_keys(name, Keys().raw("anchors", list + ']').json());
}

Status clear_anchors(Playback& playback, const std::string& object) {
    return playback.set_keys(object, Keys().raw("anchors", "null").json());
}

Status place_impact(Playback& playback, const Hit& hit) {
    const ObjectId object = owner_of(hit.body, hit.tag);
    const std::string name(playback.player().name_of(object));
    Keys keys;
    if (!read_marks(playback.player(), name).is_radial) keys.text("pattern", "impact");
    return playback.set_keys(name, keys.vector("impact", rounded(in_own_space(playback, hit))).json());
}

void Marks::add_lines(Playback& playback, const PlayedObject& object, std::vector<Line>& lines) {
    const World& world = playback.world();
    const Wreck* wreck = world.destructibles().wreck(object.id.as<DestructibleId>());
    if (wreck == nullptr) return;
    if (listed_ != std::pair(object.name, playback.run())) {
        listed_ = {object.name, playback.run()};
        MarkKeys keys = read_marks(playback.player(), object.name);
        anchors_ = std::move(keys.anchors);
        impact_ = keys.impact;
    }
    for (const Aabb& box : anchors_) {
        const std::optional<Pose> pose = whereabouts(world, object.id, box.center());
        if (!pose) continue;
        add_box({-box.size() / 2.0F, box.size() / 2.0F}, {pose->position, pose->rotation}, {0.1F, 0.9F, 1, 1}, lines);
    }
    const std::optional<Pose> struck = impact_ ? whereabouts(world, object.id, *impact_) : std::nullopt;
    if (!struck) return;
    const float reach = 0.06F * glm::length(wreck->asset()->bounds().size());
    for (const Vec3& arm : {Vec3(1, 1, 1), Vec3(-1, 1, 1), Vec3(1, -1, 1), Vec3(1, 1, -1)}) {
        lines.push_back({struck->apply(-reach * arm), struck->apply(reach * arm), {1, 0.05F, 0.02F, 1}});
    }
}

}  // namespace sunder::viewer
