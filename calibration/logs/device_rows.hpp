#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "calibration/logs/row_faults.hpp"
#include "calibration/logs/sparse_columns.hpp"

namespace soctwin::logs {

/// How a table with a row for each device shows whose row it is, or that it is no such table.
/// Throws an InputError if it has several devices that cannot be told apart.
DeviceSource find_device_source(const TableLayout& layout, const ColumnPlan& plan, const Place& place);

/// Turns a table with a row for each device into one with a channel for each device.
class DeviceRows {
public:
    DeviceRows(const TableLayout& layout, const ColumnPlan& plan, const std::vector<ColumnReader>& readers,
               LogTable& table, RowFaults& faults);

    void add(const Cells& cells, std::optional<double> time_s, int line);
    void pass_header() { position_ = 0; }

private:
    struct Device {
        /// For each planned column, the table's, once it has had a value.
        std::vector<std::optional<std::size_t>> columns;
        /// The number of the table's rows when it last had one.
        std::size_t rows = 0;
    };

    void find_label(const Cells& cells, std::optional<double> time_s);
    std::string name_for(const ColumnRule& rule) const;
    void note_status(std::string_view status, bool starts_row);

    const TableLayout& layout_;
    const ColumnPlan& plan_;
    const std::vector<ColumnReader>& readers_;
    LogTable& table_;
    RowFaults& faults_;
    SparseColumns columns_;
    /// For each planned column: whether its name holds no device.
    std::vector<bool> is_shared_;
    bool has_summary_ = false;
    std::unordered_map<std::string, Device> devices_;
    /// Empty in a row for all devices together.
    std::string label_;
    std::size_t position_ = 0;
    double last_time_s_ = 0;
};

}  // namespace soctwin::logs
