#pragma once

#include <CL/cl.h>

#include <cstring>
#include <string>

namespace soctwin::bridge {

/// The value that one of the clGet...Info functions gives for `keys`; zero if it fails.
template <typename T, typename Query, typename... Keys>
T info_value(Query query, Keys... keys) {
    T value{};
    return query(keys..., sizeof(T), &value, nullptr) == CL_SUCCESS ? value : T{};
}

/// The same for a text.
template <typename Query, typename... Keys>
std::string info_text(Query query, Keys... keys) {
    std::size_t size = 0;
    if (query(keys..., 0, nullptr, &size) != CL_SUCCESS) return "";
    std::string text(size, '\0');
    if (query(keys..., size, text.data(), nullptr) != CL_SUCCESS) return "";
    text.resize(std::strlen(text.c_str()));
    return text;
}

}  // namespace soctwin::bridge
