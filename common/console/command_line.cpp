#include "common/console/command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "common/console/command_manual.hpp"
#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

std::string last_name(const Option& option) { return split(option.names, ',').back(); }

/// Declaring every command's options would slow the start, so only those of one that `words` name are.
void declare(CLI::App& app, const Command& command, const std::vector<std::string>& words) {
    app.footer("Example:\n  " + replace_all(command.example, "\n", "\n  "));
    for (const Option& option : command.options) {
        if (option.kind == Option::Kind::flag) {
            app.add_flag(option.names)->description(option.help);
            continue;
        }
        CLI::Option* added = app.add_option(option.names)->description(option.help);
        added->type_name(option.placeholder)->required(option.required);
        if (option.kind == Option::Kind::values) {
            added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
            if (added->get_positional()) added->expected(1, -1)->allow_extra_args();
        }
    }
    for (const Command& subcommand : command.subcommands) {
        CLI::App& added = *app.add_subcommand(subcommand.name, subcommand.summary);
        if (std::count(words.begin(), words.end(), subcommand.name) > 0) declare(added, subcommand, words);
    }
    app.require_subcommand(0, 1);
}

/// The deepest command that was typed.
struct Chosen {
    const Command* command;
    const CLI::App* app;
    std::string typed;
};

Chosen chosen_in(const CLI::App& app, const Command& command, const std::string& typed) {
    for (const Command& subcommand : command.subcommands) {
        const CLI::App* child = app.get_subcommand(subcommand.name);
        if (child->parsed()) return chosen_in(*child, subcommand, typed + " " + subcommand.name);
    }
    return {&command, &app, typed};
}

std::string unexpected(const Chosen& chosen, const std::string& word) {
    std::vector<std::string> valid;
    if (starts_with(word, "-")) {
        for (const Option& option : chosen.command->options) {
            if (starts_with(option.names, "-")) valid.push_back(last_name(option));
        }
        valid.emplace_back("--help");
        return fmt::format("unknown option {}; {}", quote(word), suggest(split(word, '=').front(), valid));
    }
    for (const Command& subcommand : chosen.command->subcommands) valid.push_back(subcommand.name);
    if (!valid.empty()) return fmt::format("unknown command {}; {}", quote(word), suggest(word, valid));
    return fmt::format("unexpected argument {}; quote a value that has a space in it, or see '{} --help'", quote(word),
                       chosen.typed);
}

void refuse_idle_options(const Command& command, const Arguments& arguments) {
    for (const Option& option : command.options) {
        const std::string name = last_name(option);
        if (!arguments.has(name)) continue;
        if (!option.needs.empty() && !arguments.has(option.needs)) {
            throw InputError{
                fmt::format("{0} would change nothing without {1}; add {1}, or drop {0}", name, option.needs)};
        }
        if (arguments.has(option.excludes)) {
            throw InputError{fmt::format("{} conflicts with {}; keep one", name, option.excludes)};
        }
    }
}

}  // namespace

Invocation parse_command_line(const Command& program, const std::vector<std::string>& words) {
    if (words.size() == 1 && words[0] == "--print-manual") return {nullptr, {}, manual_page(program, SOCTWIN_VERSION)};
    if (words.size() == 1 && words[0] == "--print-completion") return {nullptr, {}, bash_completion(program)};
    if (words.size() == 1 && words[0] == "--print-commands") return {nullptr, {}, command_list(program)};
    CLI::App app{program.summary, program.name};
    app.set_version_flag("--version", program.name + " " SOCTWIN_VERSION);
    declare(app, program, words);
    try {
        app.parse(std::vector<std::string>{words.rbegin(), words.rend()});
    } catch (const CLI::CallForHelp&) {
        return {nullptr, {}, app.help()};
    } catch (const CLI::CallForVersion& version) {
        return {nullptr, {}, std::string{version.what()} + "\n"};
    } catch (const CLI::ParseError& error) {
        const Chosen chosen = chosen_in(app, program, program.name);
        const std::vector<std::string> extras = app.remaining(true);
        if (!extras.empty()) throw InputError{unexpected(chosen, extras.front())};
        throw InputError{fmt::format("{}; see '{} --help'", printable(error.what()), chosen.typed)};
    }

    const Chosen chosen = chosen_in(app, program, program.name);
    if (!chosen.command->run) throw InputError{"a command is missing\n" + app.help()};
    Invocation invocation{chosen.command, {}, ""};
    for (const Option& option : chosen.command->options) {
        const CLI::Option* parsed = chosen.app->get_option(last_name(option));
        if (parsed->count() > 0) invocation.arguments.add(last_name(option), parsed->results());
    }
    refuse_idle_options(*chosen.command, invocation.arguments);
    return invocation;
}

}  // namespace soctwin
