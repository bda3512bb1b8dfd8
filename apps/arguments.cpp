#include "command.h"
#include "core/errors.h"

#include <CLI/CLI.hpp>

namespace sunder {
namespace {

struct Subcommand {
    std::unique_ptr<Command> command;
    Options options;
    CLI::App* parser = nullptr;
    std::vector<CLI::Option*> parsed;  ///< One for each of `options`.
};

CLI::Option* declare(CLI::App& parser, const Option& option) {
    if (option.value_name.empty()) return parser.add_flag(option.names)->description(option.help)->group(option.group);
    return parser.add_option(option.names)
        ->description(option.help)
        ->type_name(option.value_name)
        ->group(option.group)
        ->required(option.is_required)
        ->multi_option_policy(option.is_repeatable ? CLI::MultiOptionPolicy::TakeAll
                                                   : CLI::MultiOptionPolicy::TakeLast);
}

/// Names the first argument that `parser` had no use for, and what may have been meant.
Status refuse_extras(const CLI::App& parser) {
    const std::vector<std::string> extras = parser.remaining();
    if (extras.empty()) return {};
    std::vector<std::string> known;
    if (!extras[0].starts_with('-')) {
        for (const CLI::App* command : parser.get_subcommands({})) known.push_back(command->get_name());
        if (!known.empty()) return unknown_name("command", extras[0], known);
        return invalid("the argument \"", extras[0], "\" is one too many; put a path that has spaces in quotes");
    }
    for (const CLI::Option* option : parser.get_options()) {
        for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    return unknown_name("option", extras[0].substr(0, extras[0].find('=')), known);
}

Status take_values(const Subcommand& chosen) {
    for (std::size_t i = 0; i < chosen.parsed.size(); ++i) {
        for (const std::string& value : chosen.parsed[i]->results()) {
            const Status taken = chosen.options.all()[i].take(value);
            if (!taken) return within(chosen.parsed[i]->get_name(), taken.error());
        }
    }
    return chosen.options.check_files();
}

}  // namespace

Result<std::unique_ptr<Command>> parse_arguments(int count, char** arguments) {
    CLI::App app("Breaks models, glass and buildings, and plays scenes with cables and ragdolls.", "sunder");
    app.set_version_flag("--version", "sunder " SUNDER_VERSION);
    app.allow_extras()->require_subcommand(0, 1);
    std::vector<Subcommand> subcommands;
    for (const CommandEntry& entry : list_commands()) {
        Subcommand& sub = subcommands.emplace_back(entry.make());
        sub.parser = app.add_subcommand(std::string(entry.name), std::string(entry.summary));
        sub.command->declare(sub.options);
        for (const Option& option : sub.options.all()) sub.parsed.push_back(declare(*sub.parser, option));
    }

    std::string problem;
    try {
        app.parse(count, app.ensure_utf8(arguments));
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::unique_ptr<Command>();
    } catch (const CLI::ParseError& error) {
        problem = error.what();
    }

    SUNDER_TRY(refuse_extras(app));
    for (Subcommand& sub : subcommands) {
        if (sub.parser->count() == 0) continue;
        SUNDER_TRY(refuse_extras(*sub.parser));
        if (!problem.empty()) return invalid(problem, "; see `sunder ", sub.parser->get_name(), " --help`");
        SUNDER_TRY(take_values(sub));
        return std::move(sub.command);
    }
    return invalid(problem.empty() ? "name a command" : problem, "\n\n", app.help());
}

}  // namespace sunder
