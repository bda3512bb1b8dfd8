// A host that has all three hooks, and checks that it gets back every block that it gave.
#pragma once

#include "core/parallel.h"
#include "sunder/sunder.h"

#include <gtest/gtest.h>

#include <atomic>
#include <cmath>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#define OK(call) ASSERT_EQ(call, SUNDER_OK) << sunder_last_error()

namespace sunder::test {

template <class Def>
Def defaults(SunderStatus (*init)(Def*, uint32_t)) {
    Def def;
    EXPECT_EQ(init(&def, sizeof(def)), SUNDER_OK);
    return def;
}

/// The result of a function whose last parameter takes one.
template <class T, class Function, class... Arguments>
T get(Function function, Arguments... arguments) {
    T value{};
    EXPECT_EQ(function(arguments..., &value), SUNDER_OK) << sunder_last_error();
    return value;
}

/// Counts, and then reads.
template <class T, class Function, class... Arguments>
std::vector<T> all(Function function, Arguments... arguments) {
    std::vector<T> values(get<uint32_t>(function, arguments..., nullptr, 0U));
    const auto room = static_cast<uint32_t>(values.size());
    EXPECT_EQ(get<uint32_t>(function, arguments..., values.data(), room), room);
    return values;
}

inline testing::AssertionResult refused(SunderStatus status, SunderStatus expected, const char* words) {
    if (status == expected && std::string(sunder_last_error()).find(words) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "status " << status << ": " << sunder_last_error();
}

/// Whether the handle can be destroyed, and is then stale.
template <class Handle>
bool goes_once(SunderStatus (*destroy)(Handle), Handle handle) {
    const SunderStatus first = destroy(handle);
    return first == SUNDER_OK && destroy(handle) == SUNDER_STALE_ID;
}

/// `Vector` is any with `x`, `y` and `z`.
template <class Vector>
testing::AssertionResult is_at(const Vector& found, const SunderDVec3& wanted, double within = 1e-4) {
    if (std::hypot(found.x - wanted.x, found.y - wanted.y, found.z - wanted.z) <= within) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "it is at " << found.x << ", " << found.y << ", " << found.z;
}

inline double volume_of(SunderFragments fragments) {
    double volume = 0;
    for (const SunderPiece& piece : all<SunderPiece>(sunder_fragments_pieces, fragments)) volume += piece.volume;
    return volume;
}

/// Its volume is 2, and no rotation or mirror maps it onto itself.
inline SunderMesh pyramid() {
    static constexpr SunderVec3 positions[]{{0, 0, 0}, {2, 0, 0}, {2, 0, 1}, {0, 0, 1}, {0.5F, 3, 0.25F}};
    static constexpr uint32_t indices[]{0, 1, 2, 0, 2, 3, 1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4};
    return {.struct_size = sizeof(SunderMesh),
            .vertex_count = 5,
            .triangle_count = 6,
            .positions = positions,
            .indices = indices};
}

class Host : public testing::Test {
protected:
    void SetUp() override {
        SunderContextDef def = defaults(sunder_context_def_init);
        def.run_context = def.allocate_context = def.log_context = this;
        def.worker_count = 2;
        def.run = run;
        def.log = [](void* host, SunderLogLevel, const char* message) { of(host).logged.emplace_back(message); };
        def.allocate = [](void* host, uint64_t size, uint64_t) {
            ++of(host).allocations;
            of(host).bytes += size;
            return std::malloc(size);
        };
        def.deallocate = [](void* host, void* block, uint64_t size, uint64_t) {
            of(host).bytes -= size;
            std::free(block);
        };
        OK(sunder_context_create(&def, &context));
    }

    void TearDown() override {
        OK(sunder_context_destroy(context));
        EXPECT_EQ(bytes, 0);
    }

    SunderSolid solid() const {
        const SunderMesh mesh = pyramid();
        return get<SunderSolid>(sunder_solid_prepare, context, &mesh, nullptr);
    }

    SunderAsset asset() const {
        const SunderMesh mesh = pyramid();
        return get<SunderAsset>(sunder_asset_shatter, context, &mesh, nullptr, nullptr);
    }

    SunderContext context{};
    std::atomic<uint64_t> allocations = 0;
    std::atomic<uint64_t> bytes = 0;
    std::atomic<uint32_t> batches = 0;
    std::vector<std::string> logged;

private:
    static Host& of(void* host) { return *static_cast<Host*>(host); }

    static void run(void* host, uint32_t count, SunderTask task, void* task_context) {
        ++of(host).batches;
        const auto work = [=](uint32_t worker) {
            for (uint32_t index = worker; index < count; index += 2) task(task_context, index, worker);
        };
        if (!has_threads) {
            work(0);
            return work(1);
        }
        std::thread second(work, 1);
        work(0);
        second.join();
    }
};

/// Holds the base of the pyramid.
inline constexpr SunderAabb footing{{-1, -1, -1}, {3, 0.05F, 2}};

}  // namespace sunder::test
