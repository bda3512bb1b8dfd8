// Where cables meet each other, or themselves. Each takes its step alone, under the forces that the last step found at
// its crossings. Those that turn out to be near are then corrected together, and the forces with them (Uzawa's method,
// with each span's exact response). A cable that is near no other costs one box.
#pragma once

#include "cable/crossing_finder.h"
#include "cable/obstacles.h"
#include "cable/span_response.h"

namespace sunder {

class CableCrossings {
public:
    /// After a short step, for the cables that took it. After the `last`, or a whole step, it is for all that are
    /// awake: it also wakes those that are disturbed, and lists the next step's crowd.
    void resolve(CableSolver::Data& data, const CableStep& step, bool last);

private:
    /// One side of a crossing.
    struct Site {
        std::uint32_t segment = 0;  ///< In its span.
        double along = 0;
        DVec3 normal{0};  ///< The way that it is pushed.
        DVec3 move{0};
        DVec3 force{0};
    };
    /// A span that can be moved, with the crossings on it.
    struct Patch {
        Cable* cable = nullptr;
        std::uint32_t span = 0;
        std::vector<Site> sites;
        SpanResponse response;
        std::span<DMat3> yields;  ///< How each site moves under a force on each. In `yields_`, for one step.

        const DMat3& yield(std::size_t of, std::size_t under) const { return yields[under * sites.size() + of]; }
    };
    struct Link {
        std::array<std::uint32_t, 2> patches{no_index, no_index};
        std::array<std::uint32_t, 2> sites{};
        DVec3 force{0};  ///< On the first side.
        DMat3 yield{0};
    };

    void wake_neighbours(CableSolver::Data& data);
    std::uint32_t patch_for(Cable& cable, CableId id, std::uint32_t segment);
    void link(CableSolver::Data& data);
    void share_out_yields(std::span<Patch> patches);
    void prepare(Patch& patch, const CableStep& step);
    void find_moves(const Patch& patch);
    void push(Link& link, const DVec3& force);
    void relax(Link& link, const CableCrossing& crossing);
    void keep_forces(CableSolver::Data& data);

    CrossingFinder finder_;
    std::span<const CableCrossing> crossings_;
    std::vector<Link> links_;
    std::vector<Patch> patches_;  ///< Those past `patch_count_` only keep their memory.
    std::uint32_t patch_count_ = 0;
    std::vector<std::uint32_t> first_patches_;  ///< For each slot of a cable, where its spans are in `span_patches_`.
    std::vector<std::uint32_t> span_patches_;
    std::vector<CableId> pressed_;  ///< Those whose presses are made anew.
    std::vector<DVec3> moves_;
    std::vector<DMat3> columns_;
    std::vector<DMat3> yields_;
    std::vector<Obstacle> obstacles_;
};

}  // namespace sunder
