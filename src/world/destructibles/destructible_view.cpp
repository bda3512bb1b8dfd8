// A destructible in a feed: its whole mesh, and then its pieces, as instances or merged.
#include "world/destructibles/destructible_system.h"
#include "world/destructibles/merged_wreck.h"
#include "world/feed/feed.h"

#include <algorithm>
#include <ranges>

namespace sunder {
namespace {

class DestructibleView final : public View {
public:
    explicit DestructibleView(const DestructibleSystem& system) : system_(system), all_(system.calls()) {}

    void update(Feed& feed, const FeedOwner& owner, const Look& look) override {
        const auto id = owner.object.as<DestructibleId>();
        const Wreck& wreck = *all_.wreck(id);
        const AssetPtr& asset = wreck.asset();
        const std::shared_ptr<const Palette>& palette = look.palette ? look.palette : asset->data().palette;
        const bool restyled = owner_ != owner || palette_ != palette;
        owner_ = owner;
        palette_ = palette;

        const BodyId whole = feed.def().wrecks == WreckStyle::always_pieces ? BodyId() : all_.whole_body(id);
        const bool remains = !system_.particles(id).empty() ||
                             std::ranges::any_of(std::views::iota(0U, wreck.piece_count()),
                                                 [&](std::uint32_t piece) { return bool(all_.body_of(id, piece)); });
        if (whole || !remains || !continues_into(wreck)) start_anew(feed, wreck);
        if (whole) {
            whole_.show(feed.list(), {{asset, &asset->data().whole}, palette}, about(feed, wreck, no_index));
            return feed.attach(whole, whole_);
        }
        whole_ = {};
        if (remains) show_pieces(feed, wreck, restyled);
    }

    void carry(Feed& feed, std::span<const std::uint32_t> parts, const Transform& body) override {
        for (const std::uint32_t piece : parts) merged_->place(piece, body);
        feed.follow_now(owner_.object);
    }

    void follow(Feed& feed) override {
        for (const Particle& particle : system_.particles(owner_.object)) {
            place(feed, particle.piece, particle.transform(feed.core().blend(), feed.core().step_seconds()));
        }
        if (merged_) merged_->publish();
    }

private:
    struct ShownPiece {
        Instance solid;
        Instance detail;
    };

    void place(Feed& feed, std::uint32_t piece, Transform transform) {
        if (merged_) {
            transform.position = transform.apply(-all_.wreck(owner_.object.as<DestructibleId>())->piece(piece).center);
            return merged_->place(piece, transform);
        }
        for (Instance* instance : {&pieces_[piece].solid, &pieces_[piece].detail}) {
            instance->claim_move();
            if (*instance) feed.list().move(instance->id(), transform);
        }
    }

    FeedInstance about(Feed& feed, const Wreck& wreck, std::uint32_t piece) const {
        const Material& material = wreck.structure().graph().material_of(piece == no_index ? 0 : piece);
        return {.owner = owner_, .part = piece, .material = feed.keep(material)};
    }

    /// False if a save has been loaded in which the pieces that are shown are other pieces.
    bool continues_into(const Wreck& wreck) const {
        if (asset_ != wreck.asset() || piece_bodies_.size() > wreck.piece_count()) return false;
        std::uint32_t piece = asset_->piece_count();
        return std::ranges::all_of(subpieces_, [&](const auto& part) { return part.get() == &wreck.piece(piece++); });
    }

    void start_anew(Feed& feed, const Wreck& wreck) {
        asset_ = wreck.asset();
        piece_bodies_.clear();
        subpieces_.clear();
        pieces_.clear();
        if (feed.def().wrecks == WreckStyle::merged)
            merged_ = std::make_unique<MergedWreck>(feed.list(), wreck, palette_);
    }

    void show_pieces(Feed& feed, const Wreck& wreck, bool restyled) {
        for (std::size_t piece = asset_->piece_count() + subpieces_.size(); piece < wreck.piece_count(); ++piece) {
            subpieces_.push_back(wreck.shared_piece(static_cast<std::uint32_t>(piece)));
        }
        piece_bodies_.resize(wreck.piece_count());
        merged_ ? merged_->show(wreck, palette_, about(feed, wreck, no_index)) : pieces_.resize(piece_bodies_.size());
        std::vector<bool> flying(piece_bodies_.size());
        for (const Particle& particle : system_.particles(owner_.object)) flying[particle.piece] = true;
        for (std::uint32_t piece = 0; piece < piece_bodies_.size(); ++piece) {
            const BodyId body = all_.body_of(owner_.object.as<DestructibleId>(), piece);
            const bool body_changed = std::exchange(piece_bodies_[piece], body) != body;
            if (merged_) {
                body ? feed.attach_part(body, piece, body_changed) : merged_->hide(piece);
            } else if (body || flying[piece]) {
                ShownPiece& shown = pieces_[piece];
                if (!shown.solid || restyled) show_piece(feed, wreck, piece);
                if (!body) continue;
                const Vec3& center = wreck.structure().graph().piece(piece).center;
                feed.attach(body, shown.solid, center, body_changed);
                if (shown.detail) feed.attach(body, shown.detail, center, body_changed);
            } else if (pieces_[piece].solid) {
                pieces_[piece] = {};
            }
        }
    }

    void show_piece(Feed& feed, const Wreck& wreck, std::uint32_t number) {
        const std::shared_ptr<const Piece> piece = wreck.shared_piece(number);
        FeedInstance instance = about(feed, wreck, number);
        pieces_[number].solid.show(feed.list(), {{piece, &piece->mesh}, palette_}, instance);
        instance.detail = true;
        if (!piece->detail.empty())
            pieces_[number].detail.show(feed.list(), {{piece, &piece->detail}, palette_}, instance);
    }

    const DestructibleSystem& system_;
    const Destructibles& all_;
    FeedOwner owner_;
    AssetPtr asset_;
    std::shared_ptr<const Palette> palette_;

    Instance whole_;
    std::vector<BodyId> piece_bodies_;  ///< For each piece.
    std::vector<std::shared_ptr<const Piece>> subpieces_;
    std::vector<ShownPiece> pieces_;
    std::unique_ptr<MergedWreck> merged_;
};

}  // namespace

std::unique_ptr<View> DestructibleSystem::make_view() const {
    return std::make_unique<DestructibleView>(*this);
}

}  // namespace sunder
