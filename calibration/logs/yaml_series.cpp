#include "calibration/logs/yaml_series.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/logs/cells.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::logs {

namespace {

/// Whether a key on this line has a list for its value. `next` is the line below.
bool opens_list(std::string_view line, std::string_view next) {
    line = trim(line.substr(0, line.find(" #")));
    if (ends_with(line, ":")) return starts_with(trim(next), "- ") || starts_with(trim(next), "[");
    return line.find(": [") != std::string_view::npos || line.find(":\t[") != std::string_view::npos ||
           line.find("\":[") != std::string_view::npos;
}

}  // namespace

bool is_yaml_series(std::string_view text) {
    bool has_list = false;
    std::string_view previous;
    for (LineReader lines{text.substr(0, yaml::largest_file_bytes)}; lines.next();) {
        const std::string_view line = lines.text();
        if (is_comment(line)) continue;
        // A table's title may hold a list, but in YAML no line starts with a number.
        if (is_digit(line.front())) return false;
        has_list = has_list || opens_list(previous, line);
        previous = line;
    }
    return has_list || opens_list(previous, "");
}

std::string yaml_series_as_table(const std::string& text, const std::string& name) {
    const yaml::Node tree = yaml::parse(text, name);
    std::vector<std::string> rows{""};
    std::string first_key;
    for (const yaml::Value& entry : yaml::Value{tree}.entries()) {
        if (!entry.is_list()) continue;
        const std::vector<yaml::Value> items = entry.items();
        if (first_key.empty()) {
            first_key = entry.key();
            rows.resize(items.size() + 1);
        }
        if (items.size() + 1 != rows.size()) {
            entry.fail(fmt::format("it has {} values and {} has {}; cut the lists to one length", items.size(),
                                   quote(first_key), rows.size() - 1));
        }
        rows[0] += printable(entry.key()) + '\t';
        for (std::size_t i = 0; i < items.size(); ++i) {
            const bool is_null = items[i].node().kind == yaml::Node::Kind::null;
            rows[i + 1] += (is_null ? "" : printable(items[i].text())) + '\t';
        }
    }
    return join(rows, "\n") + '\n';
}

}  // namespace soctwin::logs
