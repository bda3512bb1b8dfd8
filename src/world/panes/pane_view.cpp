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
        Pane* pane = core_.system<PaneSystem>(ObjectKind::pane).find(id_);
        if (pane == nullptr) return;
        const std::shared_ptr<const Palette>& palette = look.palette ? look.palette : own_palette(feed);
        const bool new_owner = std::exchange(owner_, owner) != owner;
        const bool restyled = std::exchange(shown_palette_, palette) != palette || new_owner;
        const auto show = [&](Shown& shown, std::uint32_t part, BodyId body) {
            const Material* material = facts_of(feed.core().physics(), body.index).material;
            if (std::exchange(shown.material, material) == material && !restyled) return;
            FeedInstance about{.owner = owner, .part = part, .material = material};
            shown.solid.show(feed.list(), {shown.mesh, palette}, about);
            about.detail = true;
            if (shown.cracks) shown.detail.show(feed.list(), {shown.cracks, palette}, about);
            if (!shown.cracks) shown.detail = {};
        };

        CrackDetails details(pane->glass(), feed.def().crack_width);
        divide_held(*pane, details);
        for (auto& [parent, shown] : held_) show(shown, no_index, pane->held_body());
        if (!held_.empty()) feed.attach_part(pane->held_body(), no_index, true);

        const std::size_t shards = pane->glass().shards().size();
        const bool in_doubt = shards != loose_.size() && details.depends_on_other_shards();
        loose_.resize(shards);
        for (std::uint32_t shard = 0; shard < loose_.size(); ++shard) {
            const BodyId body = pane->body_of(shard);
            if (!body || !pane->mesh_of(shard)) {
                loose_[shard] = nullptr;
                continue;
            }
            if (!loose_[shard]) loose_[shard] = std::make_unique<Shown>();
            Shown& shown = *loose_[shard];
            const std::shared_ptr<const Mesh>& mesh = pane->mesh_of(shard);
            if (shown.mesh != mesh || in_doubt) {
                Mesh cracks = details.of(shard);
                if (shown.mesh != mesh || !shown.has_cracks(cracks)) shown.set_meshes(mesh, std::move(cracks));
            }
            show(shown, shard, body);
            for (Instance* instance : {&shown.solid, &shown.detail}) {
                if (*instance) feed.attach(body, *instance);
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
        const Material* material = nullptr;  ///< Null until the reader has been told of these meshes.
        std::uint64_t hash = 0;              ///< Of a held portion.

        bool has_cracks(const Mesh& these) const { return cracks ? *cracks == these : these.empty(); }
        void set_meshes(std::shared_ptr<const Mesh> of_solid, Mesh of_cracks) {
            mesh = std::move(of_solid);
            cracks = of_cracks.empty() ? nullptr : std::make_shared<const Mesh>(std::move(of_cracks));
            material = nullptr;
        }
    };

    void divide_held(Pane& pane, const CrackDetails& details) {
        if (!pane.held_body()) return held_.clear();
        HeldPortions& held = pane.held_portions();
        std::map<std::uint32_t, Shown> before = std::exchange(held_, {});
        const auto entry_of = [&](std::uint32_t parent) -> Shown& {
            held_.insert(before.extract(parent));
            return held_[parent];
        };
        if (pane.glass().is_whole()) {
            Shown& shown = entry_of(0);
            shown.hash = 0;
            if (shown.mesh != held.whole_mesh()) shown.set_meshes(held.whole_mesh(), {});
        }
        for (const HeldPortions::Portion& portion : held.portions()) {
            Shown& shown = entry_of(portion.parent);
            if (std::exchange(shown.hash, portion.hash) == portion.hash) continue;
            const bool is_alone = held.portions().size() == 1;
            shown.set_meshes(is_alone ? held.whole_mesh() : std::make_shared<const Mesh>(held.mesh_of(portion)),
                             details.of_held(held.cracks_of(pane.glass(), portion)));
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
    FeedOwner owner_;
    std::shared_ptr<const Palette> shown_palette_;
    std::map<std::uint32_t, Shown> held_;        ///< By the parent of each portion.
    std::vector<std::unique_ptr<Shown>> loose_;  ///< By shard.
};

}  // namespace

std::unique_ptr<View> PaneSystem::make_view() const {
    return std::make_unique<PaneView>(core(), calls_);
}

}  // namespace sunder
