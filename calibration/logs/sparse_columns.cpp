#include "calibration/logs/sparse_columns.hpp"

#include <fmt/core.h>

namespace soctwin::logs {

std::size_t SparseColumns::column_for(const ColumnRule& rule, const ColumnReader& reader, std::string name,
                                      const std::string& id) {
    // An empty field leaves a mark at an end of the name, as in "{cpu}.{event}".
    name.erase(0, name.find_first_not_of("._"));
    name.erase(name.find_last_not_of("._") + 1);
    if (name.empty()) name = "unnamed";
    const auto [entry, is_new] = by_name_.try_emplace({rule.column, name, id}, table_.columns.size());
    if (!is_new) return entry->second;
    if (table_.columns.size() == most_columns) {
        throw InputError{table_.place, fmt::format("its rows name more than the limit of {} channels; keep the devices "
                                                   "and events that you need",
                                                   most_columns)};
    }
    TableColumn column{rule, {}};
    column.rule.name = std::move(name);
    table_.columns.push_back(std::move(column));
    readers_.push_back(reader);
    repeats_.push_back({entry->second});
    return entry->second;
}

std::size_t SparseColumns::repeat_of(std::size_t column) {
    if (repeats_[column].next != 0) return repeats_[column].next;
    const Repeat repeat{repeats_[column].first, repeats_[column].number + 1};
    const ColumnRule rule = table_.columns[repeat.first].rule;
    const ColumnReader reader = readers_[column];
    const std::size_t next = column_for(rule, reader, fmt::format("{}_{}", rule.name, repeat.number));
    if (repeats_[next].number == 1 && repeats_[next].next == 0) repeats_[next] = repeat;
    return repeats_[column].next = next;
}

}  // namespace soctwin::logs
