// Arguments for random calls: mostly sensible, now and then absurd.
#pragma once

#include "core/random.h"
#include "sunder/core/id.h"

#include <array>
#include <limits>

namespace sunder::test {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : random_(seed) {}

    bool one_in(std::uint32_t count) { return random_.below(count) == 0; }

    template <class List>
    auto pick(const List& list) {
        return list[random_.below(static_cast<std::uint32_t>(list.size()))];
    }

    float number(float low, float high) { return absurd() ? pick(absurd_numbers) : random_.between(low, high); }
    std::uint32_t below(std::uint32_t count) { return absurd() ? pick(absurd_counts) : random_.below(count); }

    /// One of the values up to `last`, or now and then none of them.
    template <class Enum>
    Enum up_to(Enum last) {
        return static_cast<Enum>(below(static_cast<std::uint32_t>(last) + 1));
    }

    Vec3 vector(float size) {
        Vec3 vector(random_.in_ball() * double{size});
        if (!absurd()) return vector;
        const float number = pick(absurd_numbers);
        if (one_in(3)) return Vec3(number);
        vector[static_cast<int>(random_.below(3))] = number;
        return vector;
    }

    /// In a space so small that things meet.
    Vec3 place() { return vector(2) + Vec3(0, 1.5F, 0); }

    Quat rotation() {
        if (absurd()) return Quat::wxyz(pick(absurd_numbers), 0, 0, 0);
        return one_in(2) ? no_rotation : from_rotation_vector(Vec3(random_.in_ball() * pi));
    }

    Pose pose() { return {place(), rotation()}; }

private:
    bool absurd() { return one_in(40); }

    /// Those that must be refused, and those at the edge of what is allowed.
    static constexpr std::array<float, 16> absurd_numbers{std::numeric_limits<float>::quiet_NaN(),
                                                          infinity,
                                                          -infinity,
                                                          3e38F,
                                                          -1e30F,
                                                          1e20F,
                                                          1e15F,
                                                          1e9F,
                                                          -9e8F,
                                                          1e6F,
                                                          1e4F,
                                                          -1,
                                                          0,
                                                          1e-6F,
                                                          1e-20F,
                                                          1e-42F};
    static constexpr std::array<std::uint32_t, 6> absurd_counts{0, 1, 200, 65536, 1'000'000'000, no_index};

    Random random_;
};

}  // namespace sunder::test
