#include "calibration/logs/yaml_series.hpp"

#include <fmt/core.h>

#include "calibration/logs/cells.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::logs {

bool is_yaml_series(std::string_view text) {
    // A table's title may hold one such list, but a series is mostly made of them.
    const std::string_view start = text.substr(0, yaml::largest_file_bytes);
    int lists = 0;
    for (std::size_t at = 0; (at = start.find(':', at)) != std::string_view::npos; ++at) {
        std::size_t next = start.find_first_not_of(" \t\n", at + 1);
        if (next != std::string_view::npos && start[next] == '#') {
            next = start.find_first_not_of(" \t\n", start.find('\n', next));
        }
        if (next == std::string_view::npos) break;
        const bool opens_list = start[next] == '[' || (start.substr(next, 2) == "- " && next > at + 1);
        const std::size_t line = start.rfind('\n', at) + 1;
        if (opens_list && !is_comment(start.substr(line, at - line))) ++lists;
        // One look at each line keeps this linear.
        if (!opens_list && trim(start.substr(0, 16)).substr(0, 1) != "{") at = std::min(start.find('\n', at), start.size());
        if (lists == 2) return true;
    }
    return false;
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
