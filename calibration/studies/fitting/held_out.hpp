#pragma once

#include <vector>

namespace soctwin {

/// What is left to fit on when one item is held out.
template <typename T>
std::vector<T> all_but(std::vector<T> all, std::size_t held_out) {
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(held_out));
    return all;
}

}  // namespace soctwin
