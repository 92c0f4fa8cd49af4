#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "common/units.hpp"

namespace soctwin::logs {

/// Reads one column of written times, in order. A time of day alone may pass midnight.
class ClockText {
public:
    /// `formats` are for date::parse, and are tried before those in configs/log-formats/common/times.yaml.
    explicit ClockText(std::vector<std::string> formats = {}) : formats_{std::move(formats)} {}

    /// Since the start of the first day read; nothing if the cell is not a time.
    /// Throws an InputError without a place if the cell's distance from the one before is in doubt.
    std::optional<Seconds> read(std::string_view cell);

    /// Whether the cells that were read hold dates.
    bool has_dates() const { return !last_days_.empty(); }

    /// Whether the cell is a date with no time of day.
    static bool is_date(std::string_view cell);

    /// A cell's date under each format, in days since 1970. 01/02/2024 has two readings.
    using Days = std::vector<std::optional<int>>;

    struct TimeOfDay {
        double time_s = 0;
        bool lacks_hours = false;
        /// `date` prints the year after the time.
        int year = 0;
        std::string zone;
    };

private:
    struct Reading;
    struct ParsedDate {
        std::string text;
        int year_after_time = 0;
        Days days;
        bool has_year = false;
    };

    std::optional<Reading> parse(std::string_view text);
    /// Null if the text is no time. Valid until the next call.
    const TimeOfDay* parse_time(const std::string& text);
    void parse_date(const std::string& text, int year_after_time);
    std::optional<double> seconds_of(std::string_view text);
    void advance_to(const Reading& reading);
    /// Without its month, a date can only be seen to be the same day or the next.
    void pass_midnight_to(const std::string& foreign_date);

    std::vector<std::string> formats_;
    /// The last cell with its seconds set to 0, and its time. Most cells differ from it only in their seconds.
    std::string minute_text_;
    double minute_s_ = 0;
    std::string text_;

    /// The last date that was parsed, since most minutes share it.
    ParsedDate date_;
    /// Each day has the same minutes, and looking one up costs a tenth of parsing it.
    std::unordered_map<std::string, TimeOfDay> times_;

    Days last_days_;
    std::string foreign_date_;
    std::optional<double> last_time_s_;
    std::optional<bool> lacks_hours_;
    std::string zone_;
    /// Days since the first, or hours in a column that lacks them.
    std::int64_t turns_ = 0;
};

}  // namespace soctwin::logs
