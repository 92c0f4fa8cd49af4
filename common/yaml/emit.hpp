#pragma once

#include <string>

#include "common/yaml/node.hpp"

namespace soctwin::yaml {

/// The tree as a document that `parse` reads back, provenance included.
std::string emit(const Node& tree);

/// The tree on one line, in flow style.
std::string emit_line(const Node& tree);

/// `document` with the value at a dotted path replaced, and its comments and layout kept. The old
/// value must be written in braces, as values with a provenance are. `name` is for messages.
std::string rewrite_value(const std::string& document, const std::string& name, std::string_view path,
                          const Node& value);

}  // namespace soctwin::yaml
