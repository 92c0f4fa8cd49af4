#include "calibration/logs/clock_text.hpp"

// Names of months and "PM" are English, whatever the user's locale.
#define ONLY_C_LOCALE 1
// GCC 12 cannot see that date.h uses the seconds only after it has read them.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <date/date.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "calibration/logs/cell_number.hpp"
#include "calibration/logs/log_format.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

constexpr std::size_t longest_time_text = 64;
constexpr double seconds_per_hour = 3600;
constexpr double seconds_per_day = 86'400;
constexpr int days_per_year = 365;
/// The minutes of a day, with room for a second zone.
constexpr std::size_t most_remembered_times = 4096;

struct Fields {
    date::fields<std::chrono::nanoseconds> values;
    std::string zone;
    std::chrono::minutes offset{0};
};

std::size_t end_of_digits(std::string_view text, std::size_t at) {
    while (at < text.size() && is_digit(text[at])) ++at;
    return at;
}

/// Rules most formats out at a fraction of a parse's cost. date::parse would also take an offset without its sign,
/// and overflows on one without its hours.
bool has_marks_of(std::string_view text, std::string_view format) {
    std::size_t at = 0;
    for (std::size_t i = 0; i < format.size() && at != std::string_view::npos; ++i) {
        if (format[i] == 'z') {
            at = text.find_first_of("+-", at);
            const std::size_t digits = i > 0 && format[i - 1] == 'E' ? 1 : 2;
            if (at == std::string_view::npos || end_of_digits(text, at + 1) <= at + digits) return false;
        } else if (format[i] == '-' || format[i] == '/' || format[i] == '.' || format[i] == ':') {
            at = text.find(format[i], at);
            if (at != std::string_view::npos) ++at;
            if (at == std::string_view::npos || format.substr(i, 3) != ":%S") continue;
            // Where it finds no seconds, date::parse converts a number that it has not set. Very many overflow.
            const std::size_t digits = end_of_digits(text, at) - at;
            if (digits == 0 || digits > 2) return false;
        }
    }
    return at != std::string_view::npos;
}

std::optional<Fields> parse_as(std::string_view text, const std::string& written_format) {
    const std::string format = replace_all(written_format, "%T", "%H:%M:%S");
    if (!has_marks_of(text, format)) return std::nullopt;
    // Making a stream costs more than reading from it.
    thread_local std::istringstream stream;
    stream.clear();
    stream.str(std::string{text});
    Fields fields;
    stream >> date::parse(format, fields.values, fields.zone, fields.offset);
    if (stream.fail() || stream.peek() != std::istringstream::traits_type::eof()) return std::nullopt;
    const auto& time = fields.values.tod;
    // Elapsed time may pass 24:00:00, but "45:10" is minutes and seconds.
    const bool is_in_range = time.minutes().count() < 60 && time.seconds().count() <= 60 &&
                             (time.hours().count() < 24 || format.find('S') != std::string_view::npos);
    if (!is_in_range || !std::all_of(fields.zone.begin(), fields.zone.end(), is_letter)) return std::nullopt;
    return fields;
}

std::optional<int> day_number(date::year_month_day day) {
    constexpr date::year common_year{2001};
    constexpr date::year leap_year{2000};
    if (!day.year().ok()) {
        day = (day.month() == date::February && day.day() == date::day{29} ? leap_year : common_year) / day.month() /
              day.day();
    } else if (day.year() < date::year{100}) {
        day += date::years{2000};
    }
    return day.ok() ? std::optional{date::sys_days{day}.time_since_epoch().count()} : std::nullopt;
}

bool has_any(const ClockText::Days& days) {
    return std::any_of(days.begin(), days.end(), [](const std::optional<int>& day) { return day.has_value(); });
}

/// The first number in the text, if it could be a day of the month.
std::optional<int> day_of_month(std::string_view text) {
    const auto start = static_cast<std::size_t>(std::find_if(text.begin(), text.end(), is_digit) - text.begin());
    const double day = read_short_number(text.substr(start, end_of_digits(text, start) - start), '.');
    return day >= 1 && day <= 31 ? std::optional{static_cast<int>(day)} : std::nullopt;
}

ClockText::TimeOfDay time_of_day(const Fields& fields, const std::string& format) {
    return {std::chrono::duration<double>{fields.values.tod.to_duration() - fields.offset}.count(),
            starts_with(format, "%M"), static_cast<int>(fields.values.ymd.year()), fields.zone};
}

}  // namespace

struct ClockText::Reading {
    TimeOfDay time;
    bool has_year = false;
    /// Empty if there is no date.
    Days days = {};
    /// A date with the names of another language.
    std::string foreign_date = {};
};

bool ClockText::is_date(std::string_view cell) {
    const std::vector<std::string>& formats = common_time_formats().dates;
    return cell.size() < longest_time_text && std::any_of(formats.begin(), formats.end(), [&](const auto& format) {
               const auto fields = parse_as(cell, format);
               return fields && day_number(fields->values.ymd);
           });
}

void ClockText::parse_date(const std::string& text, int year_after_time) {
    if (text == date_.text && year_after_time == date_.year_after_time) return;
    date_ = {text, year_after_time, {}, false};
    for (const std::string& format : common_time_formats().dates) {
        const auto fields = parse_as(text, format);
        date_.days.emplace_back();
        if (!fields) continue;
        const date::year_month_day ymd = fields->values.ymd;
        const date::year year = ymd.year().ok() ? ymd.year() : date::year{year_after_time};
        date_.days.back() = day_number(year / ymd.month() / ymd.day());
        date_.has_year = date_.has_year || year.ok();
    }
}

const ClockText::TimeOfDay* ClockText::parse_time(const std::string& text) {
    if (const auto known = times_.find(text); known != times_.end()) return &known->second;
    for (const std::string& format : common_time_formats().times) {
        const auto fields = parse_as(text, format);
        if (!fields) continue;
        if (times_.size() == most_remembered_times) times_.clear();
        return &times_.emplace(text, time_of_day(*fields, format)).first->second;
    }
    return nullptr;
}

std::optional<ClockText::Reading> ClockText::parse(std::string_view text) {
    for (const std::string& format : formats_) {
        const auto fields = parse_as(text, format);
        if (!fields) continue;
        Reading reading{time_of_day(*fields, format), fields->values.ymd.year().ok()};
        if (fields->values.ymd.month().ok()) reading.days = {day_number(fields->values.ymd)};
        if (reading.days.empty() || reading.days.front()) return reading;
    }
    std::size_t start = text.find(':');
    if (start == std::string_view::npos || start == 0 || !is_digit(text[start - 1])) return std::nullopt;
    start -= start > 1 && is_digit(text[start - 2]) ? 2U : 1U;
    const TimeOfDay* time = parse_time(std::string{text.substr(start)});
    if (time == nullptr) return std::nullopt;
    std::string day{text.substr(0, start)};
    std::replace(day.begin(), day.end(), ',', ' ');
    day.erase(day.find_last_not_of(" _-") + 1);
    if (day.size() > 1 && (day.back() == 'T' || day.back() == 't') && is_digit(day[day.size() - 2])) day.pop_back();
    if (day.empty()) return Reading{*time};
    parse_date(day, time->year);
    if (has_any(date_.days)) return Reading{*time, date_.has_year, date_.days};
    if (std::none_of(day.begin(), day.end(), is_letter) || !day_of_month(day)) return std::nullopt;
    return Reading{*time, false, {}, day};
}

void ClockText::advance_to(const Reading& reading) {
    if (last_days_.empty()) last_days_ = reading.days;
    if (reading.days == last_days_) return;
    // Only differences matter, and where 01/02 follows 01/01 the log has crossed one midnight, not a month.
    std::optional<int> step;
    for (const bool keeps_format : {true, false}) {
        for (std::size_t now = 0; now < reading.days.size(); ++now) {
            for (std::size_t before = 0; before < last_days_.size(); ++before) {
                if (!reading.days[now] || !last_days_[before] || (keeps_format && now != before)) continue;
                int difference = *reading.days[now] - *last_days_[before];
                if (!reading.has_year) difference = static_cast<int>(std::remainder(difference, days_per_year));
                if (!step || std::abs(difference) < std::abs(*step)) step = difference;
            }
        }
        if (step) break;
    }
    turns_ += step.value_or(0);
    last_days_ = reading.days;
}

void ClockText::pass_midnight_to(const std::string& foreign_date) {
    constexpr int shortest_month = 28;
    const std::optional<int> before = day_of_month(foreign_date_);
    if (before && foreign_date != foreign_date_) {
        const int now = day_of_month(foreign_date).value_or(0);
        if (now != *before + 1 && (now != 1 || *before < shortest_month)) {
            throw InputError{
                fmt::format("the days from {} to {} cannot be counted; write dates in English, or as 2025-03-17",
                            quote(foreign_date_), quote(foreign_date))};
        }
        ++turns_;
    }
    foreign_date_ = foreign_date;
}

std::optional<double> ClockText::seconds_of(std::string_view text) {
    const std::optional<Reading> reading = parse(text);
    if (!reading || (reading->days.empty() && has_dates())) return std::nullopt;
    if (reading->time.lacks_hours != lacks_hours_.value_or(reading->time.lacks_hours)) {
        throw InputError{
            "the times may be hours and minutes, or minutes and seconds; give a format file whose time "
            "has format: '%H:%M' or format: '%M:%S'"};
    }
    lacks_hours_ = reading->time.lacks_hours;
    if (!zone_.empty() && !reading->time.zone.empty() && reading->time.zone != zone_) {
        throw InputError{
            fmt::format("the time zone changes from {} to {}; write the times in UTC, or split the file here",
                        quote(zone_), quote(reading->time.zone))};
    }
    if (zone_.empty()) zone_ = reading->time.zone;
    const double turn_s = reading->time.lacks_hours && reading->days.empty() ? seconds_per_hour : seconds_per_day;
    if (!reading->foreign_date.empty()) {
        pass_midnight_to(reading->foreign_date);
    } else if (reading->days.empty()) {
        const double step_s = reading->time.time_s - last_time_s_.value_or(reading->time.time_s);
        if (std::abs(step_s) > turn_s / 2) turns_ += step_s < 0 ? 1 : -1;
        last_time_s_ = reading->time.time_s;
    } else {
        advance_to(*reading);
    }
    return reading->time.time_s + turn_s * static_cast<double>(turns_);
}

std::optional<Seconds> ClockText::read(std::string_view cell) {
    if (cell.empty() || cell.size() > longest_time_text) return std::nullopt;
    // The seconds follow a second colon, or the only one where they have decimals, as in "12:34.5".
    std::size_t start = std::min(cell.find(':'), cell.size() - 1) + 1;
    std::size_t end = end_of_digits(cell, start);
    const bool has_hours = end < cell.size() && cell[end] == ':';
    if (has_hours) {
        start = end + 1;
        end = end_of_digits(cell, start);
    }
    const char mark = end + 1 < cell.size() && is_digit(cell[end + 1]) ? cell[end] : ' ';
    const bool has_decimals = mark == '.' || mark == ',';
    if (has_decimals) end = end_of_digits(cell, end + 1);
    const double second = read_short_number(cell.substr(start, end - start), has_decimals ? mark : '.');
    const bool has_seconds = (has_hours || has_decimals) && second < 61;

    text_.assign(cell.substr(0, has_seconds ? start : std::string_view::npos));
    if (has_seconds) text_.append(has_hours ? "00" : "00.0").append(cell.substr(end));
    if (text_ != minute_text_) {
        const std::optional<double> time_s = seconds_of(text_);
        if (!time_s) return std::nullopt;
        minute_s_ = *time_s;
        minute_text_ = text_;
    }
    return Seconds{minute_s_ + (has_seconds ? second : 0)};
}

}  // namespace soctwin::logs
