// A pane in a feed: the glass that it holds and its loose shards, each with its cracks.
#include "glass/crack_details.h"
#include "glass/held_portions.h"
#include "sunder/glass/appearance.h"
#include "world/destructibles/destructible_system.h"
#include "world/feed/feed.h"
#include "world/panes/pane_system.h"

#include <algorithm>
#include <map>

namespace sunder {
namespace {

class PaneView final : public View {
public:
    PaneView(WorldCore& core, const Panes& all) : core_(core), all_(all) {}

    void update(Feed& feed, const FeedOwner& owner, const Look& look) override {
        id_ = owner.object.as<PaneId>();
        std::vector<PanePiece> pieces;
        if (!all_.list_pieces(id_, pieces)) return;
        const std::shared_ptr<const Palette>& palette = look.palette ? look.palette : own_palette(feed);
        CrackDetails details(*all_.glass(id_), feed.def().crack_width);
        std::vector<Shown> before = std::exchange(loose_, std::vector<Shown>(all_.glass(id_)->shards().size()));
        const auto show = [&](Shown& shown, const PanePiece& piece) {
            const Material* material = facts_of(feed.core().physics(), piece.body.index).material;
            FeedInstance about{.owner = owner, .part = piece.shard, .material = material};
            shown.solid.show(feed.list(), {shown.mesh, palette}, about);
            about.detail = true;
            if (shown.cracks) shown.detail.show(feed.list(), {shown.cracks, palette}, about);
            if (!shown.cracks) shown.detail = {};
        };
        const bool holds = !pieces.empty() && pieces[0].shard == no_index;
        const std::shared_ptr<const Mesh> held = holds ? pieces[0].mesh : nullptr;
        // A loose shard that breaks again leaves the pane's mesh as it is, but adds corners to its old neighbours.
        if (std::exchange(whole_, held) != held || before.size() != loose_.size()) divide_held(held, details);
        for (const PanePiece& piece : pieces) {
            if (!piece.mesh) continue;
            if (piece.shard == no_index) {
                for (auto& [parent, shown] : held_) show(shown, piece);
                feed.attach_part(piece.body, no_index, true);
                continue;
            }
            Shown& shown = loose_[piece.shard];
            if (piece.shard < before.size()) shown = std::move(before[piece.shard]);
            if (std::exchange(shown.mesh, piece.mesh) != piece.mesh) shown.cracks = shared(details.of(piece.shard));
            show(shown, piece);
            for (Instance* instance : {&shown.solid, &shown.detail}) {
                if (*instance) feed.attach(piece.body, *instance);
            }
        }
    }

    /// For what is held. The body of a mounted pane jumps after its mount at each step, so its own pose will not do.
    void carry(Feed& feed, std::span<const std::uint32_t> /*parts*/, const Transform& /*body*/) override {
        const Pose pose = *all_.interpolated_pose(id_);
        const bool moved = std::exchange(pose_, pose) != pose;
        for (auto& [parent, shown] : held_) {
            for (Instance* instance : {&shown.solid, &shown.detail}) {
                if (*instance && (instance->claim_move() || moved)) {
                    feed.list().move(instance->id(), {pose.position, pose.rotation});
                }
            }
        }
    }

private:
    struct Shown {
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const Mesh> cracks;
        Instance solid;
        Instance detail;
        std::uint64_t hash = 0;  ///< Of a held portion. Zero while it is shown by the pane's own mesh.
    };

    static std::shared_ptr<const Mesh> shared(Mesh mesh) {
        return mesh.empty() ? nullptr : std::make_shared<const Mesh>(std::move(mesh));
    }

    /// `whole` is the pane's mesh of all that it holds.
    void divide_held(const std::shared_ptr<const Mesh>& whole, const CrackDetails& details) {
        std::map<std::uint32_t, Shown> before = std::exchange(held_, {});
        if (!whole) return;
        const Glass& glass = *all_.glass(id_);
        auto portions = held_portions(glass);
        for (auto& [parent, portion] : portions) {
            Shown& shown = held_[parent] = std::move(before[parent]);
            const bool is_alone = portions.size() == 1;
            if (std::exchange(shown.hash, is_alone ? 0 : portion.hash) == portion.hash && !is_alone) continue;
            shown.mesh = is_alone ? whole : std::make_shared<const Mesh>(mesh_of(glass, portion));
            shown.cracks = shared(details.of_held(std::move(portion.cracks)));
        }
    }

    /// That of the destructible that it came with. Or else clear glass, for each material of its surface.
    const std::shared_ptr<const Palette>& own_palette(const Feed& feed) {
        const std::shared_ptr<const Mesh>& surface = all_.glass(id_)->def().surface;
        if (!surface) return feed.glass_palette();
        std::shared_ptr<const Palette> modelled;
        if (const DestructibleId owner = all_.owner(id_); core_.contains(owner)) {
            const Wreck& wreck = *core_.system<DestructibleSystem>(ObjectKind::destructible).calls().wreck(owner);
            const Look& look = core_.feeds().look_of(owner);
            modelled = look.palette ? look.palette : wreck.asset()->data().palette;
        }
        if (palette_ && modelled == modelled_) return palette_;
        modelled_ = modelled;
        const std::size_t count = surface->materials.empty() ? 1 : std::ranges::max(surface->materials) + 1U;
        const Palette clear(count, (*feed.glass_palette())[glass_face_material]);
        return palette_ = std::make_shared<const Palette>(glass_palette(modelled ? *modelled : clear));
    }

    WorldCore& core_;
    const Panes& all_;
    std::shared_ptr<const Palette> modelled_;
    std::shared_ptr<const Palette> palette_;  ///< Made from that.
    PaneId id_;
    Pose pose_;
    std::shared_ptr<const Mesh> whole_;
    std::map<std::uint32_t, Shown> held_;  ///< As held_portions() gives them.
    std::vector<Shown> loose_;             ///< By shard.
};

}  // namespace

std::unique_ptr<View> PaneSystem::make_view() const {
    return std::make_unique<PaneView>(core(), calls_);
}

}  // namespace sunder
