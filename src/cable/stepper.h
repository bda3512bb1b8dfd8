// Takes up to one batch of spans through a step. Each worker has its own stepper.
#pragma once

#include "cable/batch.h"
#include "cable/contacts.h"
#include "cable/state.h"

#include <array>
#include <span>
#include <vector>

namespace sunder {

class SpanStepper {
public:
    /// The jobs must agree on `follows_load`. `coming` are likely to be next, and are fetched into the cache.
    void run(std::span<const SpanJob> jobs, std::span<const SpanJob> coming, const CableStep& step);

    /// Whether a sleeping cable's colliders disturb it.
    bool is_disturbed(const Cable& cable, double seconds);

private:
    /// All but `from` are of an end that is pinned.
    struct End {
        DVec3 from{0};     ///< At the start of the step.
        DVec3 place{0};    ///< At the end of the substep.
        DVec3 weight{0};   ///< The force on the end node itself.
        double share = 1;  ///< Of that force, what a body is given. A node that outweighed it would shake it.
        /// The link to a body that gives way. See stable_spring().
        double damper = 0;
        double compliance = 0;  ///< m/N, of its spring and damper together. Zero if the pin does not give way.
    };

    struct Lane {
        Cable* cable = nullptr;
        CableSpan* span = nullptr;
        std::uint32_t span_index = 0;
        std::uint32_t segments = 0;
        std::array<End, 2> ends;
        double first_length = 0;  ///< At the start of the step, less what was withheld.
        double rigidity = 0;      ///< N for a stretch of the whole length.
        double preload = 0;
        double load = 0;         ///< That of the host's limit, unless that runs round something.
        double wrap_length = 0;  ///< From the first bend of its line to the last.
        double bulge = 0;
        bool settling = false;  ///< The next substep only makes up for a jump, and changes no velocity.
        bool bears = false;     ///< Some weight hangs on it.
        bool touching = false;
        bool converged = false;
        LaneContacts contacts;
    };

    void follow_jumps(Lane& lane) const;
    void begin(const SpanJob& job, std::size_t lane);
    void load();
    void link_ends(std::size_t lane);
    void set_forces(std::size_t lane);
    void set_lengths(std::size_t lane, double progress);
    template <class Row>
    void hold_ends(std::vector<Row>& rows, std::size_t lane);
    template <class Row>
    void add_presses(std::vector<Row>& rows, std::size_t lane);
    void solve();
    bool prepare_pass(std::size_t lane, int pass);
    void pull_on_pins(std::size_t lane);
    void end_substep(std::size_t lane);
    void store(std::size_t lane);

    CableStep step_;
    double per_second_ = 0;  ///< One over the step's seconds.
    double substep_share_ = 0;
    std::size_t lane_count_ = 0;
    std::array<Lane, most_lanes> lanes_;
    SpanBatch batch_;
    std::vector<Obstacle> obstacles_;
};

}  // namespace sunder
