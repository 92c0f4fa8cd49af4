#pragma once

#include <string_view>

namespace soctwin::cli {

/// What record_yaml made of the bundled files.
std::string_view bundled_yaml_events();

/// Call it first. Linking it also prepares the heap before the shared libraries start.
void start_quickly();

}  // namespace soctwin::cli
