#pragma once

#include <filesystem>
#include <string>

#include "common/files/bundle.hpp"
#include "common/yaml/node.hpp"

namespace soctwin::yaml {

inline constexpr std::size_t largest_file_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t deepest_nesting = 32;
/// Counted after aliases are expanded.
inline constexpr std::size_t most_nodes = 50'000;
inline constexpr std::size_t most_extended_files = 16;

/// Parses one YAML document; `name` stands for it in messages. Refuses duplicate keys and
/// anything past the limits above.
Node parse(const std::string& text, const std::string& name);

/// Parses a value that the caller typed; `argument` stands for it in messages.
Node parse_argument(const std::string& text, const std::string& argument);

Node load(const std::filesystem::path& path);

/// Loads a file laid over the files that its `extends` names: one, or a list in order.
Node load_extended(const std::filesystem::path& path, const BundleFolder& bundle);

/// The same for a tree that is already parsed.
Node resolve_extends(Node tree, const BundleFolder& bundle);

}  // namespace soctwin::yaml
