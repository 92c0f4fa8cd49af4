#pragma once

#include <string>
#include <string_view>

namespace soctwin::logs {

/// Whether the text is YAML or JSON with a list of numbers under a key, as stressberry writes it.
bool is_yaml_series(std::string_view text);

/// Those lists as the columns of a table, separated by tabs. `name` is for messages.
std::string yaml_series_as_table(const std::string& text, const std::string& name);

}  // namespace soctwin::logs
