// A destructible in a feed: its whole mesh, and then its pieces, as instances or merged.
#include "world/destructibles/destructible_part.h"
#include "world/destructibles/merged_wreck.h"
#include "world/feed/feed.h"

#include <algorithm>
#include <ranges>

namespace sunder {
namespace {

class DestructibleView final : public View {
public:
    explicit DestructibleView(const Destructibles& all) : all_(all) {}

    void update(Feed& feed, const FeedOwner& owner, const Look& look) override {
        const auto id = owner.object.as<DestructibleId>();
        const Wreck& wreck = *all_.wreck(id);
        const AssetPtr& asset = wreck.asset();
        const std::shared_ptr<const Palette>& palette = look.palette ? look.palette : asset->data().palette;
        const bool restyled = owner_ != owner || palette_ != palette;
        owner_ = owner;
        palette_ = palette;

        const BodyId whole = feed.def().wrecks == WreckStyle::always_pieces ? BodyId() : all_.whole_body(id);
        const bool remains = std::ranges::any_of(std::views::iota(0U, wreck.piece_count()),
                                                 [&](std::uint32_t piece) { return bool(all_.body_of(id, piece)); });
        if (whole || !remains || !continues_into(wreck)) start_anew(feed, wreck);
        if (whole) {
            whole_.show(feed.list(), {{asset, &asset->data().whole}, palette}, about(feed, wreck, no_index));
            return feed.seat(whole, whole_);
        }
        whole_ = {};
        if (remains) show_pieces(feed, wreck, restyled);
    }

    void carry(Feed& feed, std::span<const std::uint32_t> parts, const Transform& body) override {
        for (const std::uint32_t piece : parts) merged_->place(piece, body);
        feed.follow_now(owner_.object);
    }

    void follow(Feed& /*feed*/) override {
        if (merged_) merged_->publish();
    }

private:
    struct ShownPiece {
        Instance solid;
        Instance detail;
    };

    FeedInstance about(Feed& feed, const Wreck& wreck, std::uint32_t piece) const {
        const Material& material = wreck.structure().graph().material_of(piece == no_index ? 0 : piece);
        return {.owner = owner_, .part = piece, .material = feed.keep(material)};
    }

    /// False if a save has been loaded in which the pieces that are shown are other pieces.
    bool continues_into(const Wreck& wreck) const {
        if (asset_ != wreck.asset() || seats_.size() > wreck.piece_count()) return false;
        std::uint32_t piece = asset_->piece_count();
        return std::ranges::all_of(cut_parts_, [&](const auto& part) { return part.get() == &wreck.piece(piece++); });
    }

    void start_anew(Feed& feed, const Wreck& wreck) {
        asset_ = wreck.asset();
        seats_.clear();
        cut_parts_.clear();
        pieces_.clear();
        if (feed.def().wrecks == WreckStyle::merged)
            merged_ = std::make_unique<MergedWreck>(feed.list(), wreck, palette_);
    }

    void show_pieces(Feed& feed, const Wreck& wreck, bool restyled) {
        for (std::size_t piece = asset_->piece_count() + cut_parts_.size(); piece < wreck.piece_count(); ++piece) {
            cut_parts_.push_back(wreck.shared_piece(static_cast<std::uint32_t>(piece)));
        }
        seats_.resize(wreck.piece_count());
        merged_ ? merged_->show(wreck, palette_, about(feed, wreck, no_index)) : pieces_.resize(seats_.size());
        for (std::uint32_t piece = 0; piece < seats_.size(); ++piece) {
            const BodyId body = all_.body_of(owner_.object.as<DestructibleId>(), piece);
            const bool reseated = std::exchange(seats_[piece], body) != body;
            if (merged_) {
                body ? feed.seat_part(body, piece, reseated) : merged_->hide(piece);
            } else if (body) {
                ShownPiece& shown = pieces_[piece];
                if (!shown.solid || restyled) show_piece(feed, wreck, piece);
                const Vec3& center = wreck.structure().graph().piece(piece).center;
                feed.seat(body, shown.solid, center, reseated);
                if (shown.detail) feed.seat(body, shown.detail, center, reseated);
            } else if (reseated) {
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

    const Destructibles& all_;
    FeedOwner owner_;
    AssetPtr asset_;
    std::shared_ptr<const Palette> palette_;

    Instance whole_;
    std::vector<BodyId> seats_;  ///< For each piece.
    std::vector<std::shared_ptr<const Piece>> cut_parts_;
    std::vector<ShownPiece> pieces_;
    std::unique_ptr<MergedWreck> merged_;
};

}  // namespace

std::unique_ptr<View> DestructiblePart::make_view() const {
    return std::make_unique<DestructibleView>(calls_);
}

}  // namespace sunder
