#include "workloads/description/formula.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "common/text/strings.hpp"
#include "workloads/description/unused_sizes.hpp"

namespace soctwin {
namespace {

using WrittenSizes = std::map<std::string, yaml::Value>;

/// The first size that a formula uses and that is not worked out yet.
std::optional<std::string> awaited_size(const yaml::Value& formula, const WrittenSizes& written,
                                        const Variables& known) {
    for (const std::string& word : words_in(yaml::Node::scalar(formula.text()))) {
        const bool is_name = !word.empty() && std::isdigit(static_cast<unsigned char>(word.front())) == 0;
        if (is_name && written.count(word) > 0 && known.count(word) == 0) return word;
    }
    return std::nullopt;
}

}  // namespace

double read_formula(const yaml::Value& value, const Variables& sizes, yaml::Range range) {
    const std::string& text = value.text();
    double result = 0;
    try {
        result = evaluate(text, sizes);
    } catch (const InputError& error) {
        value.fail(error.what());
    }
    if (result < range.least || result > range.most || (range.excludes_least && result == range.least)) {
        value.fail(fmt::format("{} is {:g}; it must be {} {:g} and at most {:g}", quote(text), result,
                               range.excludes_least ? "more than" : "at least", range.least, range.most));
    }
    return result;
}

Variables read_sizes(const yaml::Fields& workload) {
    WrittenSizes written;
    for (const yaml::Value& size : workload.entries("sizes")) written.emplace(size.key_as_name(), size);
    Variables sizes;
    for (const auto& entry : written) {
        // Each of these waits for the next.
        std::vector<std::string> chain{entry.first};
        while (!chain.empty()) {
            const yaml::Value& size = written.at(chain.back());
            const auto awaited = awaited_size(size, written, sizes);
            if (!awaited) {
                sizes[chain.back()] = read_formula(size, sizes, yaml::non_negative);
                chain.pop_back();
            } else if (const auto first = std::find(chain.begin(), chain.end(), *awaited); first != chain.end()) {
                size.fail(fmt::format("a size cannot depend on itself ({} -> {}); give one of these a number",
                                      join({first, chain.end()}, " -> "), *awaited));
            } else {
                chain.push_back(*awaited);
            }
        }
    }
    return sizes;
}

std::uint64_t read_count(const yaml::Value& value, const Variables& sizes, std::uint64_t most) {
    const double count = read_formula(value, sizes, {1, static_cast<double>(most)});
    if (count != std::floor(count)) {
        value.fail(fmt::format("{} is {:g}; it must be a whole number", quote(value.text()), count));
    }
    return static_cast<std::uint64_t>(count);
}

Bytes read_byte_count(const yaml::Value& value, const Variables& sizes, yaml::Range range) {
    // Every unit ends in B, but so may the name of one of the workload's sizes.
    const std::string_view text = value.text();
    const std::string_view last_operand = trim(text.substr(text.find_last_of("+-*/^") + 1));
    const bool has_unit = ends_with(last_operand, "B") && sizes.count(last_operand) == 0;
    return has_unit ? value.quantity<Bytes>(range) : Bytes{read_formula(value, sizes, range)};
}

std::vector<std::byte> read_hexadecimal(const yaml::Value& value) {
    const std::string& digits = value.text();
    if (digits.empty() || digits.size() % 2 != 0 || digits.find_first_not_of("0123456789abcdefABCDEF") != digits.npos) {
        value.fail(fmt::format("{} is not bytes; write two hexadecimal digits for each, like 0000803f", quote(digits)));
    }
    std::vector<std::byte> bytes;
    for (std::size_t i = 0; i < digits.size(); i += 2) {
        bytes.push_back(static_cast<std::byte>(std::stoi(digits.substr(i, 2), nullptr, 16)));
    }
    return bytes;
}

}  // namespace soctwin
