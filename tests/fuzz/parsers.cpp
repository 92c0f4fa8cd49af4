#include "tests/fuzz/parsers.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "calibration/logs/log.hpp"
#include "common/text/expression.hpp"
#include "common/text/quantity_text.hpp"
#include "common/trace/capture.hpp"
#include "platform-models/import/hotspot/files.hpp"

namespace soctwin::test {
namespace {

namespace fs = std::filesystem;

void require(bool holds, const std::string& promise) {
    if (!holds) throw std::logic_error{"broken promise: " + promise};
}

template <typename Action>
void allowing_refusal(Action action) {
    try {
        action();
    } catch (const InputError&) {
        // Refusing is as good as reading.
    }
}

/// A form feed parts one file from the next.
void write_files(const std::string& bytes, const fs::path& folder, const std::vector<std::string>& names) {
    std::size_t start = 0;
    for (const std::string& name : names) {
        const std::size_t end = &name == &names.back() ? bytes.size() : std::min(bytes.find('\f', start), bytes.size());
        std::ofstream{folder / name, std::ios::binary} << bytes.substr(start, end - start);
        start = std::min(end + 1, bytes.size());
    }
}

void check_trace(const Trace& trace) {
    const auto is_finite = [](double value) { return std::isfinite(value); };
    for (const auto& [kind, name, time_s, value] : trace.channels) {
        require(!value.empty() && time_s.size() == value.size(), "a time for each value");
        require(std::all_of(value.begin(), value.end(), is_finite), "finite values");
        require(std::all_of(time_s.begin(), time_s.end(), is_finite), "finite times");
        require(std::adjacent_find(time_s.begin(), time_s.end(), std::greater_equal<>{}) == time_s.end(), "times rise");
    }
}

void feed_quantities(const std::string& text) {
    allowing_refusal([&] { require(std::isfinite(evaluate(text, {{"n", 3}})), "a finite formula"); });
    for (int kind = 0; kind <= static_cast<int>(Dimension::heat_capacity_per_volume); ++kind) {
        const auto dimension = static_cast<Dimension>(kind);
        double value = 0;
        allowing_refusal([&] { value = parse_quantity(text, dimension); });
        require(std::isfinite(value), "a finite quantity");
        if (std::abs(value) > 1e100 || std::abs(value) < 1e-100) continue;
        require(std::abs(parse_quantity(format_quantity(value, dimension), dimension) / value - 1) < 1e-4,
                "it reads back");
    }
}

void feed_floorplan(const fs::path& folder) {
    std::vector<std::string> warnings;
    allowing_refusal([&] { hotspot::read_config(folder / "config", warnings); });
    allowing_refusal(
        [&] { hotspot::read_power_trace(folder / "ptrace", hotspot::read_floorplan(folder / "flp", warnings)); });
}

}  // namespace

void feed_parser(const std::string& parser, const std::string& bytes, const fs::path& scratch) {
    if (parser == "quantity") {
        feed_quantities(bytes);
    } else if (parser == "log") {
        write_files(bytes, scratch, {"log.csv"});
        allowing_refusal([&] { check_trace(open_log(scratch / "log.csv").trace); });
    } else if (parser == "floorplan") {
        write_files(bytes, scratch, {"flp", "ptrace", "config"});
        feed_floorplan(scratch);
    } else {
        require(parser == "capture", "a known parser");
        write_files(bytes, scratch,
                    {capture_file::header, capture_file::samples, capture_file::spans, capture_file::results});
        allowing_refusal([&] { check_trace(open_log(scratch).trace); });
    }
}

}  // namespace soctwin::test
