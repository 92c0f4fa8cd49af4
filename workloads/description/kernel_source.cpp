#include "workloads/description/kernel_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "common/error.hpp"
#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_source_bytes = std::size_t{8} << 20U;
constexpr std::size_t most_includes = 1000;

/// What follows `#name` on a line.
std::optional<std::string_view> directive(std::string_view line, std::string_view name) {
    line = trim(line);
    if (!starts_with(line, "#") || !starts_with(trim(line.substr(1)), name)) return std::nullopt;
    return trim(trim(line.substr(1)).substr(name.size()));
}

std::string line_directive(int line, const fs::path& path) {
    const std::string name = replace_all(replace_all(printable(path.string()), "\\", "\\\\"), "\"", "\\\"");
    return fmt::format("#line {} \"{}\"\n", line, name);
}

class Paster {
public:
    KernelSource source;

    void paste(const fs::path& path) {
        const fs::path identity = fs::weakly_canonical(path);
        if (std::count(closed_.begin(), closed_.end(), identity) > 0) return;
        source.files.push_back(path);
        std::istringstream lines{read_text_file(path, largest_source_bytes)};
        if (source.text.size() > largest_source_bytes || source.files.size() > most_includes) {
            throw InputError{Place{printable(source.files[0].string())},
                             "with its headers the source passes the limit of 8 MiB or 1000 files; make it smaller"};
        }
        closed_.push_back(identity);
        bool only_once = false;
        source.text += line_directive(1, path);
        int number = 1;
        for (std::string line; std::getline(lines, line); ++number) {
            if (directive(line, "pragma") == "once") {
                only_once = true;
                source.text += '\n';
            } else if (const auto header = included_by(line, path)) {
                paste(*header);
                source.text += line_directive(number + 1, path);
            } else {
                source.text += line + '\n';
            }
        }
        if (!only_once) closed_.erase(std::find(closed_.begin(), closed_.end(), identity));
    }

private:
    /// A header that is not beside the file is left to the compiler.
    static std::optional<fs::path> included_by(std::string_view line, const fs::path& path) {
        const auto rest = directive(line, "include");
        if (!rest || !starts_with(*rest, "\"")) return std::nullopt;
        const fs::path header = path.parent_path() / rest->substr(1, rest->find('"', 1) - 1);
        std::error_code absent;
        return fs::is_regular_file(header, absent) ? std::optional{header} : std::nullopt;
    }

    /// Files being pasted, and those that ask to be pasted once.
    std::vector<fs::path> closed_;
};

}  // namespace

KernelSource load_kernel_source(const fs::path& path) {
    Paster paster;
    paster.paste(path);
    return std::move(paster.source);
}

}  // namespace soctwin
