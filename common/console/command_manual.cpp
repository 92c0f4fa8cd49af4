#include "common/console/command_manual.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/text/strings.hpp"

namespace soctwin {
namespace {

std::string roff(const std::string& text) { return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"); }

void describe(const Command& command, const std::string& typed, std::string& page) {
    if (command.run) {
        page += fmt::format(".SS {}\n{}.\n", roff(typed), roff(command.summary));
        for (const Option& option : command.options) {
            const bool has_value = starts_with(option.names, "-") && !option.placeholder.empty();
            page += fmt::format(".TP\n\\fB{}\\fR{}\n{}{}.\n", roff(replace_all(option.names, ",", ", ")),
                                has_value ? " \\fI" + roff(option.placeholder) + "\\fR" : "", roff(option.help),
                                option.required ? " (required)" : "");
        }
        page += ".PP\n.EX\n" + replace_all(roff(command.example), "\n", "\n\\&") + "\n.EE\n";
    }
    for (const Command& subcommand : command.subcommands) describe(subcommand, typed + " " + subcommand.name, page);
}

/// Deeper commands come first, so that theirs is the pattern that matches.
void add_cases(const Command& command, const std::string& typed, std::string& cases) {
    std::vector<std::string> words{"--help"};
    for (const Command& subcommand : command.subcommands) {
        add_cases(subcommand, typed + subcommand.name + " ", cases);
        words.push_back(subcommand.name);
    }
    for (const Option& option : command.options) {
        if (starts_with(option.names, "-")) words.push_back(split(option.names, ',').back());
    }
    cases += fmt::format("    '{}'*) words='{}' ;;\n", typed, join(words, " "));
}

void add_to_list(const Command& command, const std::vector<std::string>& words, nlohmann::json& list) {
    for (const Command& subcommand : command.subcommands) {
        std::vector<std::string> longer = words;
        longer.push_back(subcommand.name);
        add_to_list(subcommand, longer, list);
    }
    if (!command.run) return;
    nlohmann::json options = nlohmann::json::array();
    for (const Option& option : command.options) {
        options.push_back({{"name", split(option.names, ',').back()},
                           {"is_flag", option.kind == Option::Kind::flag},
                           {"repeats", option.kind == Option::Kind::values},
                           {"is_required", option.required},
                           {"help", option.help}});
    }
    list.push_back({{"words", words}, {"summary", command.summary}, {"options", options}});
}

}  // namespace

std::string manual_page(const Command& program, const std::string& version) {
    std::string page = fmt::format(
        ".TH {0} 1 \"\" \"soctwin {1}\"\n.SH NAME\n{0} \\- {2}\n.SH SYNOPSIS\n.B {0}\n{3}.SH COMMANDS\n", program.name,
        version, roff(program.summary), program.run ? "[ARGUMENT...]\n" : "COMMAND [ARGUMENT...]\n");
    describe(program, program.name, page);
    return page +
           ".SH EXIT STATUS\n0 when done, 1 if a check or a run failed, and 2 for bad input.\n"
           ".SH ENVIRONMENT\n.TP\n.B SOCTWIN_HOME\nThe folder of bundled platforms and workloads, if not the installed "
           "one.\n"
           ".TP\n.B SOCTWIN_PYTHON\nThe Python that runs a policy's .py file, if not python3.\n"
           ".SH SEE ALSO\nThe manual in share/doc/soctwin.\n";
}

std::string command_list(const Command& program) {
    nlohmann::json list = nlohmann::json::array();
    add_to_list(program, {}, list);
    return list.dump();
}

std::string bash_completion(const Command& program) {
    std::string cases;
    add_cases(program, "", cases);
    return fmt::format(R"bash(_{0}() {{
    local words current=${{COMP_WORDS[COMP_CWORD]}} bundle typed=("${{COMP_WORDS[@]:1:COMP_CWORD-1}}")
    case "${{typed[*]}} " in
{2}    esac
    bundle=${{SOCTWIN_HOME:-$(dirname "$(command -v "$1")")/../share/soctwin}}
    case ${{COMP_WORDS[COMP_CWORD-1]}} in
    --platform | show) words=$(cd "$bundle/configs/platforms" 2>/dev/null && echo *.yaml) ;;
    --workload) words=$(cd "$bundle/workloads" 2>/dev/null && echo */*.yaml) ;;
    simulate | sweep | optimize | classify) words+=" $(cd "$bundle/configs" 2>/dev/null && echo *.yaml)" ;;
    esac
    # Options are offered only after a dash, which leaves room for the names of files.
    [[ $current == -* ]] || words=$(tr ' ' '\n' <<<"$words" | grep -v '^-')
    mapfile -t COMPREPLY < <(compgen -W "${{words//.yaml/}}" -- "$current")
}}
complete -o default -F _{0} {1}
)bash",
                       replace_all(program.name, "-", "_"), program.name, cases);
}

}  // namespace soctwin
