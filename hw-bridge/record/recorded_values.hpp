#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/yaml/node.hpp"
#include "workloads/description/element_type.hpp"

// The log's values, as a workload states them.
namespace soctwin::bridge {

std::vector<std::byte> bytes_of(std::string_view hexadecimal);

/// The number that the bytes repeat, if its text reads back as the same bytes.
std::optional<std::string> as_number(const std::string& hexadecimal, const ElementType& type);

yaml::Node map_of(const std::vector<std::pair<std::string, std::string>>& entries);
/// To six digits.
yaml::Node number_node(double value);

template <typename Texts>
yaml::Node list_of_texts(const Texts& texts) {
    yaml::Node list = yaml::Node::list();
    for (const std::string& text : texts) list.children.push_back(yaml::Node::scalar(text));
    return list;
}

/// From sizes with commas between them.
yaml::Node list_of_sizes(const std::string& sizes);

/// The values that one argument of a launch takes, run after run.
class ValueSeries {
public:
    ValueSeries(std::string first, const std::string& type_name);

    void add(std::string_view hexadecimal);
    /// Whether no one value or step gives them all.
    bool must_be_recorded() const { return varies_ && !has_step_; }
    yaml::Node argument() const;

private:
    std::string first_;
    /// Null if it is no plain number.
    const ElementType* type_;
    double first_number_ = 0;
    double step_ = 0;
    double runs_ = 0;
    bool varies_ = false;
    bool has_step_ = false;
};

}  // namespace soctwin::bridge
