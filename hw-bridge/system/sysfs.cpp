#include "hw-bridge/system/sysfs.hpp"

#include <endian.h>
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <sstream>

#include "common/text/strings.hpp"
#include "hw-bridge/system/attributes.hpp"

namespace soctwin::bridge {
namespace {

std::vector<fs::path> step_into(const std::vector<fs::path>& folders, const std::string& pattern) {
    std::vector<fs::path> found;
    for (const fs::path& folder : folders) {
        std::error_code absent;
        std::vector<std::string> names;
        for (fs::directory_iterator entry{folder, absent}, end; entry != end; entry.increment(absent)) {
            if (std::string name = entry->path().filename(); matches(pattern, name)) names.push_back(std::move(name));
        }
        std::sort(names.begin(), names.end(), [](const std::string& a, const std::string& b) {
            return a.size() != b.size() ? a.size() < b.size() : a < b;
        });
        for (const std::string& name : names) found.push_back(folder / name);
    }
    return found;
}

}  // namespace

std::optional<std::string> read_attribute(const fs::path& path) {
    std::optional<std::string> text = read_bytes(path);
    if (!text) return text;
    std::replace(text->begin(), text->end(), '\0', ' ');
    return std::string{trim(*text)};
}

std::vector<std::uint32_t> read_cells(const fs::path& property) {
    const std::string bytes = read_bytes(property).value_or("");
    std::vector<std::uint32_t> cells(bytes.size() / sizeof(std::uint32_t));
    std::copy_n(bytes.data(), cells.size() * sizeof(std::uint32_t), reinterpret_cast<char*>(cells.data()));
    for (std::uint32_t& cell : cells) cell = be32toh(cell);
    return cells;
}

std::optional<double> leading_number(const std::string& text) {
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    return end != text.c_str() && std::isfinite(value) ? std::optional{value} : std::nullopt;
}

std::optional<double> read_number(const fs::path& path) { return leading_number(read_attribute(path).value_or("")); }

std::vector<std::string> words_of(const std::string& text) {
    std::istringstream stream{text};
    return {std::istream_iterator<std::string>{stream}, {}};
}

std::vector<double> read_sorted_numbers(const fs::path& path) {
    std::set<double> numbers;
    for (const std::string& word : words_of(read_attribute(path).value_or(""))) {
        if (const auto number = leading_number(word)) numbers.insert(*number);
    }
    return {numbers.begin(), numbers.end()};
}

bool is_present(const fs::path& path) { return access(path.c_str(), F_OK) == 0; }

bool may_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

bool matches(const std::string& pattern, const std::string& text) {
    return fnmatch(pattern.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
}

std::vector<fs::path> find_paths(const fs::path& root, const std::vector<std::string>& patterns) {
    std::vector<fs::path> found;
    std::set<fs::path> seen;
    for (const std::string& pattern : patterns) {
        std::vector<fs::path> paths{root};
        for (const std::string& step : split(pattern, '/')) paths = step_into(paths, step);
        for (const fs::path& path : paths) {
            std::error_code dangling;
            if (seen.insert(fs::canonical(path, dangling)).second && !dangling) found.push_back(path);
        }
    }
    return found;
}

}  // namespace soctwin::bridge
