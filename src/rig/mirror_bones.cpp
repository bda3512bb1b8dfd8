#include "rig/mirror_bones.h"

#include <algorithm>
#include <tuple>

namespace sunder {
namespace {

/// A bone with all that is under it.
struct Branch {
    float start = 0;  ///< From its parent to it.
    float reach = 0;  ///< From it along the bones to the middle of the furthest flesh.
    float flesh = 0;
    std::vector<std::uint32_t> children;  ///< Those that lead to flesh.
};

class MirrorBoneFinder {
public:
    MirrorBoneFinder(const Skeleton& skeleton, std::span<const Pose> frames, std::span<const Cloud> flesh)
        : branches_(flesh.size()), twins_(flesh.size(), no_index) {
        for (auto bone = static_cast<std::uint32_t>(flesh.size()); bone-- > 0;) {
            Branch& branch = branches_[bone];
            Vec3 sum(0);
            for (const Vec3& point : flesh[bone]) sum += point - frames[bone].position;
            const auto points = static_cast<float>(flesh[bone].size());
            branch.reach = std::max(branch.reach, glm::length(sum) / std::max(points, 1.0F));
            branch.flesh += points;

            const std::uint32_t parent = skeleton.bones[bone].parent;
            if (parent == no_index || branch.flesh == 0) continue;
            branch.start = glm::distance(frames[bone].position, frames[parent].position);
            branches_[parent].reach = std::max(branches_[parent].reach, branch.start + branch.reach);
            branches_[parent].flesh += branch.flesh;
            branches_[parent].children.push_back(bone);
        }
    }

    std::vector<std::uint32_t> find() {
        for (std::uint32_t bone = 0; bone < twins_.size(); ++bone) {
            // Under twins a match is expected. On the trunk a tail must not pass for the twin of a neck.
            const std::uint32_t twin = twins_[bone];
            if (twin == no_index) pair_up(branches_[bone].children, branches_[bone].children, 0.15F);
            if (twin != no_index && twin > bone) pair_up(branches_[bone].children, branches_[twin].children, 0.6F);
        }
        return std::move(twins_);
    }

private:
    static float mismatch(const Branch& a, const Branch& b) {
        const float size = std::max({a.start + a.reach, b.start + b.reach, 1e-20F});
        return (4 * std::abs(a.start - b.start) + std::abs(a.reach - b.reach)) / size +
               0.2F * std::abs(a.flesh - b.flesh) / std::max(a.flesh, b.flesh);
    }

    /// The best matches first.
    void pair_up(std::span<const std::uint32_t> these, std::span<const std::uint32_t> those, float tolerance) {
        std::vector<std::tuple<float, std::uint32_t, std::uint32_t>> matches;
        for (const std::uint32_t a : these) {
            for (const std::uint32_t b : those) {
                const float cost = mismatch(branches_[a], branches_[b]);
                if (a != b && cost < tolerance) matches.emplace_back(cost, a, b);
            }
        }
        std::ranges::sort(matches);
        for (const auto& [cost, a, b] : matches) {
            if (twins_[a] != no_index || twins_[b] != no_index) continue;
            twins_[a] = b;
            twins_[b] = a;
        }
    }

    std::vector<Branch> branches_;
    std::vector<std::uint32_t> twins_;
};

}  // namespace

std::vector<std::uint32_t> find_mirror_bones(const Skeleton& skeleton, std::span<const Pose> frames,
                                             std::span<const Cloud> flesh) {
    return MirrorBoneFinder(skeleton, frames, flesh).find();
}

}  // namespace sunder
