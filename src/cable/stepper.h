// Takes up to one batch of spans through a step. Each worker has its own stepper.
#pragma once

#include "cable/batch.h"
#include "cable/contacts.h"
#include "cable/state.h"
#include "cable/wrap.h"

#include <array>
#include <span>
#include <vector>

namespace sunder {

struct CableStep {
    double seconds = 0;  ///< What is simulated.
    double skipped = 0;  ///< The rest of a hitch.
    std::uint32_t substeps = 1;
    double time = 0;
    Vec3 gravity{0};
};

class SpanStepper {
public:
    /// `coming` are likely to be next, and are fetched into the cache meanwhile.
    void run(std::span<const SpanJob> jobs, std::span<const SpanJob> coming, const CableStep& step);

    /// Whether a sleeping cable's colliders disturb it.
    bool is_disturbed(const Cable& cable, double seconds);

private:
    struct Lane {
        Cable* cable = nullptr;
        CableSpan* span = nullptr;
        std::uint32_t span_index = 0;
        std::array<DVec3, 2> from{};  ///< The ends, at the start of the step.
        double first_length = 0;      ///< At the start of the step, less what was withheld.
        double rigidity = 0;          ///< N for a stretch of the whole length.
        double preload = 0;
        double lightness = 1;                ///< Its true mass over that which it is solved with.
        double segment = 0;                  ///< The length of one with the preload on it.
        std::array<DVec3, 2> end_weights{};  ///< The forces on the end nodes themselves.
        bool settling = false;               ///< The next substep only makes up for a jump, and changes no velocity.
        bool bears = false;                  ///< Some weight hangs on it.
        bool touching = false;
        bool converged = false;
        LaneContacts contacts;

        DVec3 end_at(int end, double progress) const;
    };

    void follow_jumps(Lane& lane) const;
    void begin(const SpanJob& job, std::size_t lane);
    void load();
    void set_forces(std::size_t lane);
    void set_lengths(std::size_t lane, double progress);
    void hold_ends(std::size_t lane, double progress);
    void solve();
    bool prepare_pass(std::size_t lane, int pass);
    void pull_on_pins(std::size_t lane);
    void end_substep(std::size_t lane, double progress);
    void store(std::size_t lane);

    CableStep step_;
    std::size_t lane_count_ = 0;
    std::array<Lane, batch_lanes> lanes_;
    SpanBatch batch_;
    WrapFinder wrap_finder_;
    std::vector<DVec3> positions_;
    std::vector<Obstacle> obstacles_;
};

}  // namespace sunder
