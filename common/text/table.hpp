#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace soctwin {

/// Columns of text for a terminal. Cells are made printable, since they may hold users' names.
class Table {
public:
    /// One letter per column: 'l' aligns it left, 'r' right.
    explicit Table(std::string_view alignment) : alignment_{alignment} {}

    /// A row may have fewer cells than there are columns.
    void add(const std::vector<std::string>& cells);
    std::string text(std::string_view indent = "") const;

private:
    std::string alignment_;
    std::vector<std::vector<std::string>> rows_;
};

}  // namespace soctwin
