#include "core/parallel.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <vector>

namespace sunder {
namespace {

TEST(ThreadPool, RunsEachTaskOnceAndNeverSharesAWorker) {
    ThreadPool pool(5);
    ASSERT_EQ(pool.worker_count(), 5U);
    for (std::uint32_t count = 0; count < 200; ++count) {
        std::vector<int> runs(count);
        std::vector<std::atomic<bool>> in_use(5);
        std::atomic<int> clashes = 0;
        parallel_ranges(&pool, count, 3, [&](std::uint32_t begin, std::uint32_t end, std::uint32_t worker) {
            clashes += in_use.at(worker).exchange(true) ? 1 : 0;
            for (std::uint32_t i = begin; i < end; ++i) ++runs[i];
            in_use[worker] = false;
        });
        ASSERT_EQ(runs, std::vector<int>(count, 1));
        ASSERT_EQ(clashes, 0);
    }
}

TEST(ThreadPool, TakesBatchesFromItsOwnTasksAndFromOtherThreads) {
    ThreadPool pool(3);
    std::atomic<int> runs = 0;
    const auto nest = [&] {
        parallel_for(&pool, 20, [&](std::uint32_t, std::uint32_t) {
            parallel_for(&pool, 30, [&](std::uint32_t, std::uint32_t) { ++runs; });
        });
    };
    std::thread other(nest);
    nest();
    other.join();
    EXPECT_EQ(runs, 2 * 20 * 30);
}

}  // namespace
}  // namespace sunder
