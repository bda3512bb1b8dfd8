// The arguments of one command. Only arguments.cpp knows CLI11, which is slow to compile.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace sunder {

struct Option {
    std::string names;       ///< "-o,--output"; or, with no dashes, a positional argument.
    std::string value_name;  ///< "X,Y,Z". Empty for a flag.
    std::string help;
    std::function<Status(const std::string& value)> take;
    bool is_required = false;
    bool is_repeatable = false;
    std::string group;

    Option& required();
    Option& repeatable();
};

/// A whole number from `low` to `high`; and so many finite numbers with commas between them.
Result<std::uint64_t> parse_whole(const std::string& value, std::uint64_t low, std::uint64_t high);
Status parse_vector(const std::string& value, std::span<double> numbers);

/// Each call gives the option, until the next call. What is not typed keeps the value that its variable had.
class Options {
public:
    /// The heading, in the help, of the options that follow.
    void start_group(std::string heading) { group_ = std::move(heading); }

    Option& add(std::string names, std::string value_name, std::string help,
                std::function<Status(const std::string&)> take);

    Option& flag(std::string names, bool& out, std::string help);
    Option& text(std::string names, std::string value_name, std::string& out, std::string help);

    /// A positional argument, which is required.
    Option& input(std::string name, std::string& path, std::string help);

    /// A file to read that an option names.
    Option& optional_input(std::string names, std::string& path, std::string help);

    /// A file to write. It is refused at once if its folder is missing, if it is an input or another output, or if
    /// its name ends as that of another format. `extensions` is as ".glb", or ".glb|.svg".
    Option& output(std::string names, std::string_view extensions, std::string& path, std::string help);

    /// `out` is a number or an optional one. An integer takes only whole numbers.
    template <class T>
    Option& number(std::string names, std::string value_name, T& out, double low, double high, std::string help) {
        using Number = typename Plain<T>::Type;
        return add_number(std::move(names), std::move(value_name), std::move(help), low, high,
                          std::is_integral_v<Number>, [&out](double value) { out = static_cast<Number>(value); });
    }

    /// `out` is a vector, an optional one, or a std::vector of them, which makes the option repeatable.
    template <class T>
    Option& vector(std::string names, std::string value_name, T& out, std::string help) {
        using Vector = typename Plain<T>::Type;
        constexpr bool is_list = std::is_same_v<T, std::vector<Vector>>;
        Option& option =
            add(std::move(names), std::move(value_name), std::move(help), [&out](const std::string& value) {
                glm::vec<Vector::length(), double> numbers{};
                Status parsed = parse_vector(value, {&numbers[0], static_cast<std::size_t>(Vector::length())});
                if constexpr (is_list) {
                    out.emplace_back(numbers);
                } else {
                    out = Vector(numbers);
                }
                return parsed;
            });
        option.is_repeatable = is_list;
        return option;
    }

    /// `out` is an enumeration or an optional one, and `choices` are in the order of its values.
    template <class T>
    Option& choice(std::string names, T& out, std::vector<std::string> choices, std::string help) {
        return add_choice(std::move(names), std::move(choices), std::move(help),
                          [&out](std::size_t index) { out = static_cast<typename Plain<T>::Type>(index); });
    }

    const std::vector<Option>& all() const { return options_; }

    /// Call it once every value has been taken.
    Status check_files() const;

private:
    template <class T>
    struct Plain {
        using Type = T;
    };
    template <class T>
    struct Plain<std::optional<T>> : Plain<T> {};
    template <class T>
    struct Plain<std::vector<T>> : Plain<T> {};

    Option& add_number(std::string names, std::string value_name, std::string help, double low, double high,
                       bool is_whole, std::function<void(double)> store);
    Option& add_choice(std::string names, std::vector<std::string> choices, std::string help,
                       std::function<void(std::size_t)> store);

    std::vector<Option> options_;
    std::vector<const std::string*> inputs_;
    std::vector<const std::string*> outputs_;
    std::string group_ = "OPTIONS";
};

}  // namespace sunder
