// All that the commands print. Results go to standard output, and everything else to standard error.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace sunder {

/// Each prints a line. Control characters in names from files are shown as `?`.
void print_result(std::string_view line);
void print_note(std::string_view line);
void print_warnings(std::span<const std::string> warnings);

/// "1 piece", "2 pieces".
std::string counted(std::size_t count, std::string_view noun);

/// A line on the terminal that says what is going on, once the work has taken long enough to wonder. It does
/// nothing if standard error is not a terminal, and leaves nothing behind.
class Progress {
public:
    Progress();
    ~Progress();

    /// `share` is how much of the stage is done, from 0 to 1; or below zero if that is not known.
    void show(std::string_view stage, double share = -1);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sunder
