#include "targets.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace sunder::fuzz {
namespace {

template <class List>
auto pick(const List& list, Random& random) {
    return list[random.below(static_cast<std::uint32_t>(list.size()))];
}

/// Replaces the first number that starts at `place` or after it.
void replace_number(Bytes& bytes, std::size_t place, Random& random) {
    constexpr std::array numbers{"0",     "1",      "2",     "-1",   "0.5", "7",    "1e-4",       "1e-9",
                                 "1e-30", "1e-320", "1e3",   "1e6",  "1e9", "-1e9", "4294967296", "1e19",
                                 "3e38",  "1e300",  "1e999", "null", "[]",  "\"\"", "true"};
    const std::string_view text = text_of(bytes);
    const std::size_t digit = text.find_first_of("0123456789", place);
    if (digit == std::string_view::npos) return;
    const std::size_t first = text.find_last_not_of("0123456789.-", digit) + 1;
    const std::size_t end = std::min(text.find_first_not_of("0123456789.-e", digit), text.size());
    bytes = bytes_of(std::string(text.substr(0, first)) + pick(numbers, random) + std::string(text.substr(end)));
}

template <class T>
void overwrite(Bytes& bytes, std::size_t place, T value) {
    std::memcpy(&bytes[place], &value, std::min(sizeof value, bytes.size() - place));
}

void drop_or_repeat(Bytes& bytes, std::size_t place, Random& random) {
    const auto first = bytes.begin() + static_cast<std::ptrdiff_t>(place);
    const auto end = first + std::min<std::ptrdiff_t>(1 + random.below(24), bytes.end() - first);
    if (random.below(2) == 0) {
        bytes.erase(first, end);
    } else {
        const Bytes run(first, end);
        bytes.insert(first, run.begin(), run.end());
    }
}

}  // namespace

void mutate(Bytes& bytes, bool is_text, Random& random) {
    constexpr std::array floats{
        std::numeric_limits<float>::quiet_NaN(), infinity, -infinity, 3e38F, -1e20F, 9e8F, 1e4F, -1.0F, 0.0F, 1e-30F};
    constexpr std::array counts{0U, 1U, 2U, 255U, 65536U, 0x7FFFFFFFU, 0xFFFFFFFFU};
    if (bytes.empty()) return;
    const std::size_t place = random.below(static_cast<std::uint32_t>(bytes.size()));
    const std::uint32_t choice = random.below(10);
    if (choice == 0) {
        drop_or_repeat(bytes, place, random);
    } else if (choice == 1) {
        bytes[place] ^= std::byte{1} << random.below(8);
    } else if (is_text) {
        replace_number(bytes, place, random);
    } else if (choice < 5) {
        overwrite(bytes, place, static_cast<std::uint8_t>(random.below(8)));
    } else if (choice < 8) {
        overwrite(bytes, place, pick(floats, random));
    } else {
        overwrite(bytes, place, pick(counts, random));
    }
}

}  // namespace sunder::fuzz
