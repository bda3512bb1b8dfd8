// What the commands that compute something share: --seed, --threads, --json and --repeat, and timing.
#pragma once

#include "console.h"
#include "io/json.h"
#include "options.h"

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

struct WorkOptions {
    std::optional<std::uint64_t> seed;
    std::uint32_t threads = 0;  ///< For a ThreadPool: zero is every core.
    bool json = false;
    std::uint32_t repeat = 1;

    void declare(Options& options);
};

double median(std::vector<double> values);

/// Times the stages of a command, over any number of repeats, and shows each as progress.
class Stages {
public:
    /// These stages are reported, in this order, even if they never run.
    explicit Stages(const std::vector<std::string>& names = {"load", "prepare", "fracture", "colliders", "write"});

    /// Gives what `work` gives.
    template <class Work>
    auto time(std::string_view stage, Work work) {
        progress_.show(stage);
        const auto start = std::chrono::steady_clock::now();
        auto outcome = work();
        record(stage, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        return outcome;
    }

    void record(std::string_view stage, double milliseconds);
    Progress& progress() { return progress_; }

    /// The median milliseconds of each stage.
    Json medians() const;

    /// What --json prints for a fracture.
    Json summary(std::size_t pieces, double volume) const;

private:
    std::vector<std::pair<std::string, std::vector<double>>> times_;
    Progress progress_;
};

}  // namespace sunder
