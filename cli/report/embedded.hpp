#pragma once

#include <string_view>

// Built from the files in page/, and from Chart.js, by cmake/embed.cmake.
namespace soctwin::cli {

std::string_view page_style();
std::string_view page_script();

}  // namespace soctwin::cli
