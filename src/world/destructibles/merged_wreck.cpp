#include "world/destructibles/merged_wreck.h"

#include "asset/piece_skin.h"
#include "core/hasher.h"

#include <algorithm>

namespace sunder {

MergedWreck::MergedWreck(DrawList& list, const Wreck& wreck, const std::shared_ptr<const Palette>& palette)
    : list_(list) {
    struct Shared {
        AssetPtr asset;  ///< Its address is in the key.
        Rig rig;
    };
    const std::uint32_t count = wreck.asset()->piece_count();
    for (std::uint32_t first = 0; first < count; first += most_pieces_in_a_skin) {
        Hasher key;
        key.add(wreck.asset().get(), first);
        const std::shared_ptr<const Rig> rig = list.shared_rig(key.value(), [&] {
            const auto made = std::make_shared<Shared>(Shared{wreck.asset()});
            append_pieces(made->rig, wreck, first, std::min(count - first, most_pieces_in_a_skin));
            return std::shared_ptr<const Rig>(made, &made->rig);
        });
        held_.push_back(list.hold({rig, palette}));
        batches_.push_back({first, rig});
    }
}

MergedWreck::~MergedWreck() {
    for (const MeshId mesh : held_) list_.release(mesh);
}

void MergedWreck::show(const Wreck& wreck, const std::shared_ptr<const Palette>& palette, const FeedInstance& about) {
    auto next = static_cast<std::uint32_t>(batches_.back().first + batches_.back().rig->skeleton.bones.size());
    while (next < wreck.piece_count()) {
        if (!growing_ || next - batches_.back().first == most_pieces_in_a_skin) {
            growing_ = std::make_shared<Rig>();
            batches_.push_back({next, growing_});
        }
        const std::uint32_t end = std::min(wreck.piece_count(), batches_.back().first + most_pieces_in_a_skin);
        append_pieces(*growing_, wreck, next, end - next);
        batches_.back().moved = true;
        next = end;
    }
    for (Batch& batch : batches_) {
        batch.joints.resize(batch.rig->skeleton.bones.size(), gone);
        batch.instance.show(list_, {batch.rig, palette}, about);
    }
}

void MergedWreck::place(std::uint32_t piece, const Transform& transform) {
    Batch& batch = *std::prev(std::ranges::upper_bound(batches_, piece, {}, &Batch::first));
    Transform& joint = batch.joints[piece - batch.first];
    batch.moved = batch.moved || joint != transform;
    joint = transform;
}

void MergedWreck::publish() {
    for (Batch& batch : batches_) {
        const bool moved = std::exchange(batch.moved, false);
        if (batch.instance.claim_move() || moved) list_.move(batch.instance.id(), {}, batch.joints);
    }
}

}  // namespace sunder
