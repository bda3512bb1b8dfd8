// Runs one target under libFuzzer: sunder_fuzz --target=NAME [--seeds=FOLDER] [libFuzzer's flags] [FOLDER | FILE...]
#include "core/errors.h"
#include "sunder/io/files.h"
#include "targets.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace sunder::fuzz {
namespace {

const Target* chosen = nullptr;

std::string_view flag(std::span<char*> arguments, std::string_view start) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(start)) return argument.substr(start.size());
    }
    return {};
}

[[noreturn]] void stop(const std::string& message) {
    std::fprintf(stderr, "sunder_fuzz: %s\n", message.c_str());
    std::exit(2);
}

void choose(std::string_view name) {
    std::vector<std::string> names;
    for (const Target* target : targets) {
        names.emplace_back(target->name);
        if (target->name == name) chosen = target;
    }
    if (chosen == nullptr) stop(unknown_name("target", name, names).message);
}

void write_seeds(std::string_view folder) {
    int number = 0;
    for (const Bytes& seed : chosen->seeds()) {
        const Status written = write_file(text(folder, "/seed-", number++), seed);
        if (!written) stop(written.error().message);
    }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(const int* count, char*** values) {
    const std::span arguments(*values, static_cast<std::size_t>(*count));
    choose(flag(arguments, "--target="));
    if (const std::string_view folder = flag(arguments, "--seeds="); !folder.empty()) write_seeds(folder);
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Verdict verdict = chosen->run(std::as_bytes(std::span(data, size)));
    if (verdict.fault.empty()) return 0;
    std::fprintf(stderr, "ERROR: %s\n", verdict.fault.c_str());
    std::abort();
}

/// Most of libFuzzer's own changes shift the rest of the input, which then fails its first check.
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    Random random(seed);
    if (size == 0 || random.below(3) == 0) return LLVMFuzzerMutate(data, size, most);
    const Input input = std::as_bytes(std::span(data, size));
    Bytes bytes(input.begin(), input.end());
    mutate(bytes, chosen->is_text, random);
    bytes.resize(std::clamp<std::size_t>(bytes.size(), 1, most));
    std::memcpy(data, bytes.data(), bytes.size());
    return bytes.size();
}
}
// NOLINTEND(readability-identifier-naming)

}  // namespace sunder::fuzz
