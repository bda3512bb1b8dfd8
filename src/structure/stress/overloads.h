#pragma once

#include "structure/stress/failures.h"

namespace sunder::stress {

/// Finds the sections that a solution stresses most, a little at a time.
class OverloadSearch {
public:
    explicit OverloadSearch(Detail detail);

    /// True when it is done.
    bool advance(const Loaded& loaded, Budget& budget, Executor* executor);

    float peak_usage() const { return peak_; }
    /// These may be called once, when it is done.
    Overloads take_overloads();
    std::vector<float> take_usages() { return std::move(usages_); }

private:
    enum class Stage : std::uint8_t { measure, average, rank, judge, done };

    float least_failing() const;
    std::uint64_t measure(const Loaded& loaded, std::uint32_t begin, std::uint32_t end, Executor* executor);
    std::uint64_t average(const Loaded& loaded, std::uint32_t node);
    std::uint64_t rank(const Loaded& loaded, std::uint32_t bond);
    bool judge_seeds(const Loaded& loaded, Budget& budget);
    void judge_round(const Loaded& loaded, std::uint32_t seed, Budget& budget);
    /// True if a cut in another direction could tell more.
    bool judge_cut(const Loaded& loaded, std::uint32_t seed, const Vec3& normal, Budget& budget);

    float limit_;  ///< The usage above which a section gives way.
    Stage stage_ = Stage::measure;
    std::uint32_t cursor_ = 0;
    float peak_ = 0;

    // For each bond.
    std::vector<Traction> tractions_;
    std::vector<float> own_usages_;
    std::vector<float> usages_;  ///< Its own, until it has been in a section.
    std::vector<std::uint8_t> times_cut_;
    std::vector<std::uint32_t> next_seed_;

    std::vector<float> thrusts_;              ///< For each node.
    std::vector<std::uint32_t> first_seeds_;  ///< For each band of usage, rising. Those that are done are dropped.
    Cutter cutter_;
    Section section_;
    Failures failures_;
};

}  // namespace sunder::stress
