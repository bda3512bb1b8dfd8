// A destructible in a feed: its whole mesh, and then its pieces, as instances or as the joints of merged meshes.
#include "asset/piece_skin.h"
#include "world/destructibles/destructible_part.h"
#include "world/feed/feed.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr Transform gone{.scale = Vec3(0)};

/// A run of pieces that are drawn as one skinned mesh.
struct Batch {
    std::uint32_t first = 0;
    std::shared_ptr<const Rig> rig;
    std::vector<Transform> joints;
    Instance instance;
    bool moved = true;
};

class DestructibleView final : public View {
public:
    explicit DestructibleView(const Destructibles& all) : all_(all) {}
    ~DestructibleView() override { stop_holding(); }

    void update(Feed& feed, const FeedOwner& owner, const Look& look) override {
        const auto id = owner.object.as<DestructibleId>();
        const Wreck& wreck = *all_.wreck(id);
        const AssetPtr& asset = wreck.asset();
        const std::shared_ptr<const Palette>& palette = look.palette ? look.palette : asset->data().palette;
        const bool restyled = std::exchange(owner_, owner) != owner || palette_ != palette;
        palette_ = palette;
        merged_ = feed.def().wrecks == WreckStyle::merged;
        const BodyId whole = feed.def().wrecks == WreckStyle::always_pieces ? BodyId() : all_.whole_body(id);
        if (whole || !continues_into(wreck)) forget_pieces(wreck);
        if (merged_) hold_shared_batches(feed, wreck);
        if (whole) {
            const FeedInstance about{.owner = owner, .material = material_of(feed, wreck, 0)};
            feed.seat(whole, no_index, whole_.show(feed.list(), {{asset, &asset->data().whole}, palette}, about));
            return;
        }
        whole_ = {};
        const auto known = static_cast<std::uint32_t>(seats_.size());
        seats_.resize(wreck.piece_count());
        for (auto piece = std::max(known, asset->piece_count()); piece < seats_.size(); ++piece) {
            cut_parts_.push_back(wreck.shared_piece(piece));
        }
        merged_ ? show_batches(feed, wreck) : pieces_.resize(seats_.size());
        for (std::uint32_t piece = 0; piece < seats_.size(); ++piece) {
            const BodyId body = all_.body_of(id, piece);
            const bool news = std::exchange(seats_[piece], body) != body || restyled;
            if (news) show_piece(feed, wreck, piece);
            if (body) feed.seat(body, piece, news);
        }
    }

    void carry(Feed& feed, std::span<const std::uint32_t> parts, const Transform& body) override {
        if (whole_) return whole_.place(body);
        if (merged_) {
            for (const std::uint32_t piece : parts) move_joint(piece, body);
            return feed.follow_now(owner_.object);
        }
        for (const std::uint32_t number : parts) {
            ShownPiece& piece = pieces_[number];
            const Transform placed{body.apply(piece.center), body.rotation, body.scale};
            piece.solid.place(placed);
            if (piece.detail) piece.detail->place(placed);
        }
    }

    void follow(Feed& /*feed*/) override {
        for (Batch& batch : batches_) {
            if (std::exchange(batch.moved, false)) batch.instance.pose({}, batch.joints);
        }
    }

private:
    struct ShownPiece {
        Vec3 center{0};
        std::unique_ptr<Instance> detail;
        Instance solid;
    };

    static const Material* material_of(Feed& feed, const Wreck& wreck, std::uint32_t piece) {
        return feed.keep(wreck.structure().graph().material_of(piece));
    }

    /// False if a save has been loaded in which the pieces that are shown are other pieces.
    bool continues_into(const Wreck& wreck) const {
        if (asset_ != wreck.asset() || seats_.size() > wreck.piece_count()) return false;
        std::uint32_t piece = asset_->piece_count();
        return std::ranges::all_of(cut_parts_, [&](const auto& part) { return part.get() == &wreck.piece(piece++); });
    }

    void forget_pieces(const Wreck& wreck) {
        asset_ = wreck.asset();
        seats_.clear();
        cut_parts_.clear();
        pieces_.clear();
        batches_.clear();
        growing_.reset();
    }

    void show_piece(Feed& feed, const Wreck& wreck, std::uint32_t number) {
        if (merged_) return seats_[number] ? void() : move_joint(number, gone);
        ShownPiece& shown = pieces_[number];
        if (!seats_[number]) {
            shown = {};
            return;
        }
        const std::shared_ptr<const Piece> piece = wreck.shared_piece(number);
        FeedInstance about{.owner = owner_, .part = number, .material = material_of(feed, wreck, number)};
        shown.center = wreck.structure().graph().piece(number).center;
        shown.solid.show(feed.list(), {{piece, &piece->mesh}, palette_}, about);
        if (piece->detail.empty()) return;
        if (!shown.detail) shown.detail = std::make_unique<Instance>();
        about.detail = true;
        shown.detail->show(feed.list(), {{piece, &piece->detail}, palette_}, about);
    }

    // Merged meshes

    /// From the start, so that neither Sunder nor the host has a mesh to make when the object breaks.
    void hold_shared_batches(Feed& feed, const Wreck& wreck) {
        struct Shared {
            AssetPtr asset;  ///< Its address is in the key.
            Rig rig;
        };
        stop_holding();
        list_ = &feed.list();
        for (std::uint32_t first = 0; first < asset_->piece_count(); first += most_pieces_in_a_skin) {
            Hasher key;
            key.add(asset_.get(), first);
            const std::shared_ptr<const Rig> rig = list_->shared_rig(key.value(), [&] {
                const auto made = std::make_shared<Shared>(Shared{asset_});
                append_pieces(made->rig, wreck, first, std::min(asset_->piece_count() - first, most_pieces_in_a_skin));
                return std::shared_ptr<const Rig>(made, &made->rig);
            });
            held_.emplace_back(list_->hold({rig, palette_}), rig);
        }
    }

    void stop_holding() {
        for (const auto& [mesh, rig] : std::exchange(held_, {})) list_->release(mesh);
    }

    void show_batches(Feed& feed, const Wreck& wreck) {
        const auto end_of_batches = [&] {
            if (batches_.empty()) return 0U;
            return batches_.back().first + static_cast<std::uint32_t>(batches_.back().rig->skeleton.bones.size());
        };
        while (batches_.size() < held_.size()) batches_.push_back({end_of_batches(), held_[batches_.size()].second});
        for (std::uint32_t next = end_of_batches(); next < wreck.piece_count(); next = end_of_batches()) {
            if (!growing_ || next - batches_.back().first == most_pieces_in_a_skin) {
                growing_ = std::make_shared<Rig>();
                batches_.push_back({next, growing_});
            }
            const std::uint32_t end = std::min(wreck.piece_count(), batches_.back().first + most_pieces_in_a_skin);
            append_pieces(*growing_, wreck, next, end - next);
        }
        const FeedInstance about{.owner = owner_, .material = material_of(feed, wreck, 0)};
        for (Batch& batch : batches_) {
            const bool grew = batch.joints.size() < batch.rig->skeleton.bones.size();
            batch.joints.resize(batch.rig->skeleton.bones.size(), gone);
            batch.moved = batch.instance.show(feed.list(), {batch.rig, palette_}, about) || grew || batch.moved;
        }
    }

    void move_joint(std::uint32_t piece, const Transform& transform) {
        Batch& batch = *std::prev(std::ranges::upper_bound(batches_, piece, {}, &Batch::first));
        batch.moved = std::exchange(batch.joints[piece - batch.first], transform) != transform || batch.moved;
    }

    const Destructibles& all_;
    FeedOwner owner_;
    AssetPtr asset_;
    std::shared_ptr<const Palette> palette_;
    bool merged_ = false;

    Instance whole_;
    std::vector<BodyId> seats_;  ///< For each piece.
    std::vector<std::shared_ptr<const Piece>> cut_parts_;
    std::vector<ShownPiece> pieces_;

    DrawList* list_ = nullptr;
    std::vector<std::pair<MeshId, std::shared_ptr<const Rig>>> held_;
    std::vector<Batch> batches_;
    std::shared_ptr<Rig> growing_;  ///< That of the last batch, if it is the wreck's own.
};

}  // namespace

std::unique_ptr<View> DestructiblePart::make_view() const {
    return std::make_unique<DestructibleView>(calls_);
}

}  // namespace sunder
