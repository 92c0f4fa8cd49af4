#include "workloads/description/kernel_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "common/error.hpp"
#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_source_bytes = std::size_t{8} << 20U;
constexpr std::size_t most_includes = 1000;

std::string line_directive(int line, const fs::path& path) {
    const std::string name = replace_all(replace_all(printable(path.string()), "\\", "\\\\"), "\"", "\\\"");
    return fmt::format("#line {} \"{}\"\n", line, name);
}

class Paster {
public:
    KernelSource source;
    /// If set, headers are also looked for there, and the text names no file of this machine.
    const CompilationUnit* unit = nullptr;
    std::vector<fs::path> folders;

    void paste(const fs::path& path) {
        const fs::path identity = fs::weakly_canonical(path);
        if (std::count(closed_.begin(), closed_.end(), identity) > 0) return;
        source.files.push_back(path);
        const bool is_given = unit != nullptr && unit->headers.count(path) > 0;
        const std::string text = is_given ? unit->headers.at(path) : read_text_file(path, largest_source_bytes);
        if (source.text.size() > largest_source_bytes || source.files.size() > most_includes) {
            throw InputError{Place{printable(source.files[0].string())},
                             "with its headers the source passes the limit of 8 MiB or 1000 files; make it smaller"};
        }
        closed_.push_back(identity);
        if (!paste_text(text, path)) closed_.erase(std::find(closed_.begin(), closed_.end(), identity));
    }

    /// Returns whether it asks to be pasted once.
    bool paste_text(const std::string& text, const fs::path& path) {
        const auto mark = [&](int line) { source.text += unit == nullptr ? line_directive(line, path) : ""; };
        std::istringstream lines{text};
        bool only_once = false;
        mark(1);
        int number = 1;
        for (std::string line; std::getline(lines, line); ++number) {
            if (after_directive(line, "pragma") == "once") {
                only_once = true;
                source.text += '\n';
            } else if (const auto header = included_by(line, path)) {
                paste(*header);
                mark(number + 1);
            } else {
                source.text += line + '\n';
            }
        }
        return only_once;
    }

    /// The headers so far are not pasted again.
    void close_headers() {
        for (const fs::path& file : source.files) closed_.push_back(fs::weakly_canonical(file));
    }

private:
    /// A header that is not found is left to the compiler.
    std::optional<fs::path> included_by(std::string_view line, const fs::path& path) const {
        const auto rest = after_directive(line, "include");
        if (!rest || !(starts_with(*rest, "\"") || (unit != nullptr && starts_with(*rest, "<")))) return std::nullopt;
        const fs::path name = rest->substr(1, rest->find_first_of("\">", 1) - 1);
        if (unit != nullptr && unit->headers.count(name) > 0) return name;
        std::vector<fs::path> places = folders;
        places.insert(path.empty() ? places.end() : places.begin(), path.parent_path());
        for (const fs::path& place : places) {
            if (std::error_code absent; fs::is_regular_file(place / name, absent)) return place / name;
        }
        return std::nullopt;
    }

    /// Files being pasted, and those that ask to be pasted once.
    std::vector<fs::path> closed_;
};

/// A compiler's options, by what they do.
struct Options {
    std::vector<fs::path> folders;
    /// Each as NAME or NAME=VALUE, in quotation marks if it was.
    std::vector<std::string> macros;
    std::vector<std::string> others;
};

Options read_options(const std::string& text) {
    Options options;
    std::istringstream words{text};
    for (std::string flag; words >> std::ws, words.peek() != EOF;) {
        flag.assign(2, ' ');
        const auto start = words.tellg();
        words.read(flag.data(), 2);
        std::string word;
        if (flag == "-I") {
            words >> std::quoted(word, '"', '\0');
            options.folders.emplace_back(word);
            continue;
        }
        if (flag != "-D") words.seekg(start);
        if (!(words >> word)) break;
        // A quoted value may hold spaces.
        for (std::string more; std::count(word.begin(), word.end(), '"') % 2 == 1 && words >> more;) word += " " + more;
        (flag == "-D" ? options.macros : options.others).push_back(word);
    }
    return options;
}

}  // namespace

std::optional<std::string_view> after_directive(std::string_view line, std::string_view name) {
    line = trim(line);
    if (!starts_with(line, "#") || !starts_with(trim(line.substr(1)), name)) return std::nullopt;
    return trim(trim(line.substr(1)).substr(name.size()));
}

std::vector<OptionMacro> macros_in(const std::string& options) {
    std::vector<OptionMacro> macros;
    for (const std::string& macro : read_options(options).macros) {
        const std::size_t equals = macro.find('=');
        macros.push_back({macro.substr(0, equals), equals == macro.npos ? "1" : macro.substr(equals + 1)});
    }
    return macros;
}

StandAloneSource stand_alone(const std::vector<CompilationUnit>& units) {
    Paster paster;
    std::vector<std::string> flags;
    for (const CompilationUnit& unit : units) {
        const Options options = read_options(unit.options);
        paster.unit = &unit;
        paster.folders = options.folders;
        std::string undefined;
        if (units.size() == 1) {
            for (const std::string& macro : options.macros) flags.push_back("-D" + macro);
        } else {
            for (const OptionMacro& macro : macros_in(unit.options)) {
                paster.source.text += macro.definition();
                undefined += fmt::format("#undef {}\n", macro.name);
            }
        }
        paster.paste_text(unit.text, {});
        paster.source.text += undefined;
        paster.close_headers();
        for (const std::string& other : options.others) {
            if (units.size() == 1 || std::count(flags.begin(), flags.end(), other) == 0) flags.push_back(other);
        }
    }
    return {std::move(paster.source.text), join(flags, " ")};
}

KernelSource load_kernel_source(const fs::path& path) {
    Paster paster;
    paster.paste(path);
    return std::move(paster.source);
}

}  // namespace soctwin
