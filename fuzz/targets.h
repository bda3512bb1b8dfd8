// What is fuzzed. Everything here runs from the root of the checkout: see docs/testing.md.
#pragma once

#include "core/random.h"
#include "sunder/core/result.h"

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::fuzz {

using Bytes = std::vector<std::byte>;
using Input = std::span<const std::byte>;

struct Verdict {
    bool accepted = false;  ///< The input got past the checks, and was put to use.
    std::string fault;      ///< The promise that was broken, if any.
};

struct Target {
    std::string_view name;
    bool is_text = false;
    std::vector<Bytes> (*seeds)() = nullptr;  ///< Good inputs, to be mutated.
    Verdict (*run)(Input input) = nullptr;
};

extern const Target scenes, sites, physics_assets, cooked_assets, snapshots, records, damage, wrecks, fractures;
inline constexpr std::array targets{&scenes,  &sites,  &physics_assets, &cooked_assets, &snapshots,
                                    &records, &damage, &wrecks,         &fractures};

/// One change of the kind that breaks parsers: an absurd number, a flipped bit, a run that is dropped or repeated.
void mutate(Bytes& bytes, bool is_text, Random& random);

/// The verdict on a refusal, which must say why.
inline Verdict refused(const Error& error) {
    return {false, error.message.empty() ? "an error has no message" : ""};
}

inline Bytes bytes_of(std::string_view text) {
    const Input bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

inline std::string_view text_of(Input input) {
    return {reinterpret_cast<const char*>(input.data()), input.size()};
}

}  // namespace sunder::fuzz
