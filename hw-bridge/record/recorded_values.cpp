#include "hw-bridge/record/recorded_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

/// Below this, a double holds every whole number and prints it in full.
constexpr double largest_plain_number = 1e15;

}  // namespace

std::vector<std::byte> bytes_of(std::string_view hexadecimal) {
    std::vector<std::byte> bytes(hexadecimal.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        unsigned byte = 0;
        std::from_chars(hexadecimal.data() + 2 * i, hexadecimal.data() + 2 * i + 2, byte, 16);
        bytes[i] = static_cast<std::byte>(byte);
    }
    return bytes;
}

std::optional<std::string> as_number(const std::string& hexadecimal, const ElementType& type) {
    const std::vector<std::byte> bytes =
        bytes_of(hexadecimal.size() < 2 * type.bytes ? hexadecimal + hexadecimal : hexadecimal);
    const double value = type.load(bytes.data());
    const bool repeats =
        std::equal(bytes.begin() + static_cast<std::ptrdiff_t>(type.bytes), bytes.end(), bytes.begin());
    const bool is_plain =
        value == 0 ? !std::signbit(value) : std::abs(value) > 1e-30 && std::abs(value) < largest_plain_number;
    return repeats && is_plain ? std::optional{fmt::format("{}", value)} : std::nullopt;
}

Node map_of(const std::vector<std::pair<std::string, std::string>>& entries) {
    Node map = Node::map();
    for (const auto& [key, value] : entries) map.put(key, Node::scalar(value));
    return map;
}

Node number_node(double value) { return Node::scalar(fmt::format("{:.6g}", value)); }

Node list_of_sizes(const std::string& sizes) { return list_of_texts(split(sizes, ',')); }

ValueSeries::ValueSeries(std::string first, const std::string& type_name)
    : first_{std::move(first)}, type_{element_type_named(type_name)} {
    if (type_ != nullptr && (2 * type_->bytes != first_.size() || !as_number(first_, *type_))) type_ = nullptr;
    has_step_ = type_ != nullptr && !type_->is_real;
    if (has_step_) first_number_ = type_->load(bytes_of(first_).data());
}

void ValueSeries::add(std::string_view hexadecimal) {
    varies_ = varies_ || hexadecimal != first_;
    if (has_step_) {
        const double number = type_->load(bytes_of(hexadecimal).data());
        if (runs_ == 1) step_ = number - first_number_;
        has_step_ = number == first_number_ + runs_ * step_ && std::abs(number) < largest_plain_number;
    }
    ++runs_;
}

Node ValueSeries::argument() const {
    Node node = type_ != nullptr ? map_of({{std::string{type_->name}, *as_number(first_, *type_)}})
                                 : map_of({{"bytes", first_}});
    if (varies_) node.put(has_step_ ? "step" : "recorded", Node::scalar(has_step_ ? fmt::format("{}", step_) : "true"));
    return node;
}

}  // namespace soctwin::bridge
