#include "calibration/logs/clock_text.hpp"

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include "calibration/logs/cells.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

constexpr int seconds_per_day = 86'400;

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_{text} {}

    std::string_view rest() const { return text_; }

    /// Takes one of `letters` and returns it, or 0.
    char take(std::string_view letters) {
        if (text_.empty() || letters.find(text_.front()) == std::string_view::npos) return 0;
        const char letter = text_.front();
        text_.remove_prefix(1);
        return letter;
    }

    /// -1 if no digit follows.
    int whole(int most_digits) {
        int value = -1;
        for (; most_digits > 0 && !text_.empty() && is_digit(text_.front()); --most_digits) {
            value = (value < 0 ? 0 : 10 * value) + (text_.front() - '0');
            text_.remove_prefix(1);
        }
        return value;
    }

    double decimals() {
        double digits = 0;
        double scale = 1;
        for (int digit = 0; scale < 1e18 && (digit = whole(1)) >= 0; scale *= 10) digits = 10 * digits + digit;
        return digits / scale;
    }

private:
    std::string_view text_;
};

std::optional<int> days_since_1970(int year, int month, int day) {
    std::tm date{};
    date.tm_year = (year < 100 ? year + 2000 : year) - 1900;
    date.tm_mon = month - 1;
    date.tm_mday = day;
    const std::time_t seconds = timegm(&date);
    // timegm carries 31 February over into March.
    if (year < 0 || date.tm_mon != month - 1 || date.tm_mday != day) return std::nullopt;
    return static_cast<int>(seconds / seconds_per_day);
}

/// Reads to the end of the cell, and takes a zone's offset away.
std::optional<Seconds> read_time_of_day(Scanner& scanner) {
    int hour = scanner.whole(2);
    const int minute = scanner.take(":") != 0 ? scanner.whole(2) : -1;
    const int second = scanner.take(":") != 0 ? scanner.whole(2) : 0;
    if (hour < 0 || hour > 24 || minute < 0 || minute > 59 || second < 0 || second > 60) return std::nullopt;
    const double fraction = scanner.take(".,") != 0 ? scanner.decimals() : 0;
    scanner.take(" ");
    int zone_minutes = 0;
    if (const char sign = scanner.take("+-"); sign != 0) {
        const int zone_hours = scanner.whole(2);
        if (zone_hours < 0) return std::nullopt;
        scanner.take(":");
        zone_minutes = (sign == '-' ? -1 : 1) * (60 * zone_hours + std::max(0, scanner.whole(2)));
    }
    const std::string word = lower_case(trim(scanner.rest()));
    if (word == "am" || word == "pm") {
        hour = hour % 12 + (word == "pm" ? 12 : 0);
    } else if (!word.empty() && word != "z" && word != "utc" && word != "gmt") {
        return std::nullopt;
    }
    return Seconds{3600 * hour + 60 * (minute - zone_minutes) + second + fraction};
}

/// Rewrites "Tue Mar 5 10:00:00 UTC 2024" or "5 March 2024, 10:00" with the date in numbers; empty if it is neither.
std::string with_month_number(std::string_view cell) {
    constexpr std::string_view months = "jan feb mar apr may jun jul aug sep oct nov dec ";
    const std::size_t colon = cell.find(':');
    if (colon == std::string_view::npos || cell.size() > 64) return "";
    const std::size_t start = cell.find_last_of(' ', colon) + 1;
    const std::size_t end = std::min(cell.find(' ', colon), cell.size());
    std::string time{cell.substr(start, end - start)};
    std::string words = lower_case(cell.substr(0, start)) + lower_case(cell.substr(end));
    std::replace_if(
        words.begin(), words.end(), [](char c) { return c == ',' || c == '-' || c == '.'; }, ' ');
    std::vector<std::string> numbers;
    std::size_t month = std::string_view::npos;
    for (const std::string& word : split(words, ' ')) {
        if (word == "am" || word == "pm") time += word;
        if (!word.empty() && is_digit(word.front())) numbers.push_back(word);
        if (word.size() >= 3) month = std::min(month, months.find(word.substr(0, 3) + ' '));
    }
    if (month == std::string_view::npos || numbers.size() != 2) return "";
    const std::string year = numbers[1].size() == 2 ? "20" + numbers[1] : numbers[1];
    return year + '-' + std::to_string(month / 4 + 1) + '-' + numbers[0] + ' ' + time;
}

}  // namespace

bool ClockText::advance_to(const Days& days) {
    if (!days[0] && !days[1]) return false;
    if (!last_date_) last_date_ = days;
    // Only differences matter, and where 01/02 follows 01/01 the log has crossed one midnight, not a month.
    std::optional<int> step;
    for (std::size_t order = 0; order < days.size(); ++order) {
        if (!days[order] || !(*last_date_)[order]) continue;
        const int difference = *days[order] - *(*last_date_)[order];
        if (!step || std::abs(difference) < std::abs(*step)) step = difference;
    }
    if (!step) return false;
    day_ += *step;
    last_date_ = days;
    return true;
}

std::optional<Seconds> ClockText::read(std::string_view cell) {
    if (const auto time = read_numeric(cell)) return time;
    return read_numeric(with_month_number(cell));
}

std::optional<Seconds> ClockText::read_numeric(std::string_view cell) {
    Scanner scanner{cell};
    const int first = scanner.whole(4);
    const char mark = scanner.take("-/.");
    if (mark == 0) {
        Scanner from_start{cell};
        const auto time = read_time_of_day(from_start);
        if (!time || last_date_) return std::nullopt;
        const Seconds step = *time - last_time_.value_or(*time);
        if (std::abs(step.value()) > seconds_per_day / 2.0) day_ += step < Seconds{} ? 1 : -1;
        last_time_ = time;
        return *time + Seconds{seconds_per_day} * day_;
    }
    const int second = scanner.whole(2);
    const int third = scanner.take({&mark, 1}) != 0 ? scanner.whole(4) : -1;
    scanner.take(",");
    if (scanner.take("Tt _") == 0) return std::nullopt;
    const auto time = read_time_of_day(scanner);
    const bool year_leads = first > 31;
    const auto day_first = year_leads ? days_since_1970(first, second, third) : days_since_1970(third, second, first);
    if (!time || !advance_to({day_first, year_leads ? day_first : days_since_1970(third, first, second)})) {
        return std::nullopt;
    }
    return *time + Seconds{seconds_per_day} * day_;
}

}  // namespace soctwin::logs
