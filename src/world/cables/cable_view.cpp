// A cable in a feed: for each strand a skinned tube, whose joints are its points.
#include "core/errors.h"
#include "world/cables/cable_system.h"
#include "world/feed/feed.h"

#include <algorithm>

namespace sunder {
namespace {

/// It is bound straight, so that no bend of one moment stays in it. It is also bound at half its length: a ring between
/// two points is then skinned onto the spline through them, where at full length it would bulge twice as far.
std::shared_ptr<const Rig> tube_rig(TubeDef def, std::span<const float> distances) {
    const auto count = static_cast<std::uint32_t>(distances.size());
    Result<CableTube> tube = CableTube::create(def, count);
    const auto rig = std::make_shared<Rig>();
    std::vector<Vec3> points;
    for (std::uint32_t i = 0; i < count; ++i) {
        points.emplace_back(0, (distances[i] - distances.front()) * (def.smoothing > 0 ? 0.5F : 1), 0);
        rig->skeleton.bones.push_back({text("point_", i), no_index, {points.back()}});
        rig->skin.inverse_binds.push_back(to_matrix(Pose{-points.back()}));
    }
    if (Result<Mesh> mesh = tube ? tube->mesh(points, distances) : tube.error()) {
        rig->skin.mesh = *std::move(mesh);
        rig->skin.weights = tube->skin();
    }
    return rig;
}

class CableView final : public View {
public:
    explicit CableView(const Cables& all) : all_(all) {}

    void update(Feed& /*feed*/, const FeedOwner& owner, const Look& look) override {
        owner_ = owner;
        palette_ = look.palette;
        tube_ = look.tube.value_or(TubeDef{.width = all_.properties(owner.object.as<CableId>())->width});
        restyled_ = true;
    }

    void follow(Feed& feed) override {
        const auto cable = owner_.object.as<CableId>();
        const bool cut = strands_.size() != all_.strand_count(cable);
        strands_.resize(all_.strand_count(cable));
        for (std::uint32_t i = 0; i < strands_.size(); ++i) {
            ShownStrand& shown = strands_[i];
            const std::span<const float> distances = all_.distances({cable, i});
            const bool reeled = !std::ranges::equal(distances, shown.distances);
            if (reeled && cut) shown.instance = {};
            if (reeled || restyled_) show(feed, {cable, i}, shown);
            if (all_.interpolated_points({cable, i}, points_)) place(feed, shown);
        }
        restyled_ = false;
    }

private:
    struct ShownStrand {
        std::vector<float> distances;
        std::vector<Vec3> points;
        std::vector<Quat> frames;
        std::vector<Transform> joints;
        Instance instance;
    };

    /// A strand has its share of the whole cable's taper.
    TubeDef tube_of(CableStrand strand) const {
        if (tube_.taper == 1) return tube_;
        float first = infinity;
        float last = -infinity;
        for (std::uint32_t i = 0; i < strands_.size(); ++i) {
            first = std::min(first, all_.distances({strand.cable, i}).front());
            last = std::max(last, all_.distances({strand.cable, i}).back());
        }
        const auto width_at = [&](float distance) {
            return tube_.width * glm::mix(1.0F, tube_.taper, (distance - first) / (last - first));
        };
        TubeDef def = tube_;
        def.width = std::max(width_at(all_.distances(strand).front()), 1e-6F);
        def.taper = std::clamp(width_at(all_.distances(strand).back()) / def.width, 0.0F, 1000.0F);
        return def;
    }

    void show(Feed& feed, CableStrand strand, ShownStrand& shown) {
        const std::span<const float> distances = all_.distances(strand);
        shown.distances.assign(distances.begin(), distances.end());
        const TubeDef def = tube_of(strand);
        Hasher key;
        key.add(def.width, def.taper, def.sides, def.smoothing, def.tiling, def.caps, def.color);
        key.add_bytes(std::as_bytes(distances));
        const auto rig = feed.list().shared_rig(key.value(), [&] { return tube_rig(def, distances); });
        shown.instance.show(feed.list(), {rig, palette_}, {.owner = owner_, .part = strand.index});
    }

    void place(Feed& feed, ShownStrand& shown) {
        // Frames that were carried again at rest would drift by rounding.
        if (!shown.instance.claim_move() && points_ == shown.points) return;
        shown.points = points_;
        shown.frames.resize(points_.size(), no_rotation);
        shown.joints.resize(points_.size());
        carry_frames(points_, shown.frames);
        for (std::size_t i = 0; i < points_.size(); ++i) shown.joints[i] = {points_[i], shown.frames[i]};
        feed.list().move(shown.instance.id(), {}, shown.joints);
    }

    const Cables& all_;
    FeedOwner owner_;
    std::shared_ptr<const Palette> palette_;
    TubeDef tube_;
    bool restyled_ = false;
    std::vector<ShownStrand> strands_;
    std::vector<Vec3> points_;  ///< Scratch.
};

}  // namespace

std::unique_ptr<View> CableSystem::make_view() const {
    return std::make_unique<CableView>(calls_);
}

void CableSystem::list(std::vector<ObjectId>& objects) const {
    cables_.for_each([&](CableId id, const Entry& /*entry*/) { objects.emplace_back(id); });
}

}  // namespace sunder
