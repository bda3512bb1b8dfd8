#include "core/compact.h"

#include "core/saturate.h"

#include <algorithm>

namespace sunder {

void transfer_ascending(Archive& archive, std::vector<std::uint32_t>& numbers, std::uint32_t end) {
    numbers.resize(archive.count(numbers.size()));
    std::uint32_t before = 0;
    for (std::uint32_t& number : numbers) {
        std::uint32_t gap = number - before;
        archive.compact(gap);
        if (archive.require(gap < end - before)) number = before += gap;
    }
    if (!archive.ok()) numbers.clear();
}

void transfer_index(Archive& archive, std::uint32_t& index) {
    std::uint32_t next = index + 1;
    archive.compact(next);
    index = next - 1;
}

// The sign goes in the lowest bit.
void transfer_rounded(Archive& archive, Vec3& vector, float unit, float most) {
    for (int axis = 0; axis < 3; ++axis) {
        const float units = std::round(std::min(std::abs(vector[axis]), most) / unit);
        std::uint64_t code = std::uint64_t{saturate_to_int<std::uint32_t>(units)} << 1 | (vector[axis] < 0 ? 1 : 0);
        archive.compact(code);
        if (!archive.reading()) continue;
        const float size = std::min(static_cast<float>(code >> 1) * unit, most);
        vector[axis] = (code & 1) != 0 ? -size : size;
    }
}

}  // namespace sunder
