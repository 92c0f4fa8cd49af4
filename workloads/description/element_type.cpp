#include "workloads/description/element_type.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

namespace soctwin {
namespace {

/// Formulas are evaluated as doubles, which hold whole numbers exactly up to here.
constexpr double largest_exact_whole = 9007199254740992.0;

template <typename T>
constexpr ElementType describe(std::string_view name) {
    constexpr bool is_real = std::is_floating_point_v<T>;
    constexpr auto least = static_cast<double>(std::numeric_limits<T>::lowest());
    constexpr auto most = static_cast<double>(std::numeric_limits<T>::max());
    return {name,
            sizeof(T),
            is_real,
            is_real ? least : std::max(least, -largest_exact_whole),
            is_real ? most : std::min(most, largest_exact_whole),
            [](std::byte* element, double value) {
                const auto typed = static_cast<T>(value);
                std::memcpy(element, &typed, sizeof typed);
            },
            [](const std::byte* element) {
                T typed{};
                std::memcpy(&typed, element, sizeof typed);
                return static_cast<double>(typed);
            }};
}

constexpr std::array<ElementType, 10> types{describe<float>("float"),        describe<double>("double"),
                                            describe<std::int8_t>("char"),   describe<std::uint8_t>("uchar"),
                                            describe<std::int16_t>("short"), describe<std::uint16_t>("ushort"),
                                            describe<std::int32_t>("int"),   describe<std::uint32_t>("uint"),
                                            describe<std::int64_t>("long"),  describe<std::uint64_t>("ulong")};

}  // namespace

const ElementType* element_type_named(std::string_view name) {
    for (const ElementType& type : types) {
        if (type.name == name) return &type;
    }
    return nullptr;
}

std::vector<std::string> element_type_names() {
    std::vector<std::string> names;
    for (const ElementType& type : types) names.emplace_back(type.name);
    return names;
}

}  // namespace soctwin
