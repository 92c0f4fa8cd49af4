#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace soctwin {

struct Option {
    enum class Kind { flag, value, values };

    /// "-o,--output" for an option, "SCENARIO" for a positional argument.
    std::string names;
    Kind kind = Kind::flag;
    /// What the help shows in place of the value, such as "FILE".
    std::string placeholder;
    std::string help;
    bool required = false;
    /// The option without which this one would do nothing, and one that would make it do nothing; or empty.
    std::string needs = {};
    std::string excludes = {};
};

inline Option needing(const std::string& other, Option option) {
    option.needs = other;
    return option;
}

inline Option excluding(const std::string& other, Option option) {
    option.excludes = other;
    return option;
}

/// What was typed, looked up by an option's last name: "--output" or "SCENARIO".
class Arguments {
public:
    void add(const std::string& name, std::vector<std::string> values) { given_[name] = std::move(values); }

    bool has(const std::string& name) const { return given_.count(name) > 0; }
    std::vector<std::string> values(const std::string& name) const {
        return has(name) ? given_.at(name) : std::vector<std::string>{};
    }
    std::optional<std::string> value(const std::string& name) const {
        if (!has(name) || given_.at(name).empty()) return std::nullopt;
        return given_.at(name).back();
    }

private:
    std::map<std::string, std::vector<std::string>> given_;
};

/// A command as plain data, which keeps the parsing library inside one source file.
struct Command {
    std::string name;
    std::string summary;
    /// One command line or more, for the help.
    std::string example;
    std::vector<Option> options;
    /// Returns the exit status. Empty in a command that only holds others.
    std::function<int(const Arguments&)> run;
    std::vector<Command> subcommands = {};
};

struct Invocation {
    /// Null if the user asked only for `text`: the help or the version.
    const Command* command = nullptr;
    Arguments arguments;
    std::string text;
};

/// `words` excludes the program's name. Throws an InputError on wrong usage.
Invocation parse_command_line(const Command& program, const std::vector<std::string>& words);

}  // namespace soctwin
