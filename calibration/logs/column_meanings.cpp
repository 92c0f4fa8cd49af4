#include "calibration/logs/column_meanings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "calibration/logs/cell_number.hpp"
#include "calibration/logs/clock_text.hpp"
#include "calibration/logs/log_format.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

using Role = HeaderMeaning::Role;
using Statistic = HeaderMeaning::Statistic;

/// Enough to tell what a column holds in spite of a few faulty cells.
constexpr std::size_t rows_that_show = 7;

/// Whether most of a few cells, from all over the sample, pass the test.
template <typename Test>
bool mostly(const TableLayout& layout, std::size_t index, const Test& test) {
    const std::size_t count = std::min(layout.sample.size(), rows_that_show);
    std::size_t passed = 0;
    for (std::size_t i = 0; i < count && 2 * passed <= count && 2 * (i - passed) < count; ++i) {
        if (test(layout.sample[i * layout.sample.size() / count][index])) ++passed;
    }
    return 2 * passed > count;
}

bool is_current(const HeaderMeaning& meaning) {
    return meaning.role == Role::channel && meaning.unit != nullptr && meaning.unit->reading == Reading::current;
}

/// `export` heads a column "temperature soc-thermal (C)", and that name must come back as it was.
std::optional<HeaderMeaning> exported_meaning(const std::string& header) {
    const std::vector<std::string> words = split(header, ' ');
    const auto kind = words.size() == 3 ? channel_kind_named(words[0]) : std::nullopt;
    if (!kind || words[1].find_first_of("-._") == std::string::npos) return std::nullopt;
    const std::string_view unit = *kind == ChannelKind::utilization ? "fraction" : unit_of(*kind);
    if (words[2] != '(' + std::string{unit} + ')' || !is_channel_name(words[1])) return std::nullopt;
    return HeaderMeaning{Role::channel, *kind, words[1], find_unit(unit)};
}

/// Of a channel's value, mean, extremes and limits, only the one nearest to a measurement is kept.
void keep_best_statistic(std::vector<HeaderMeaning>& meanings) {
    std::map<std::tuple<ChannelKind, bool, std::string>, Statistic> best;
    const auto key_of = [](const HeaderMeaning& meaning) {
        return std::tuple{meaning.kind, is_current(meaning), meaning.name};
    };
    for (const HeaderMeaning& meaning : meanings) {
        if (meaning.role != Role::channel) continue;
        Statistic& so_far = best.try_emplace(key_of(meaning), meaning.statistic).first->second;
        so_far = std::min(so_far, meaning.statistic);
    }
    for (HeaderMeaning& meaning : meanings) {
        if (meaning.role != Role::channel || meaning.statistic == Statistic::none) continue;
        // The hottest sensor is a measurement, but a peak of power gives the wrong energy.
        const Statistic worst = meaning.kind == ChannelKind::power ? Statistic::mean : Statistic::extreme;
        if (meaning.statistic > std::min(worst, best.at(key_of(meaning)))) {
            meaning = {};
        } else if (meaning.statistic == Statistic::extreme) {
            meaning.name += '_' + meaning.statistic_word;
        }
    }
}

/// Gives a current and its voltage one name where their headers differ, as "Iin" and "Vin" or "Current" and "Bus".
void pair_currents(std::vector<HeaderMeaning>& meanings) {
    std::map<std::string, HeaderMeaning*> voltages;
    for (HeaderMeaning& meaning : meanings) {
        if (meaning.role == Role::channel && meaning.kind == ChannelKind::voltage) voltages[meaning.name] = &meaning;
    }
    const auto is_supply = [](const std::string& name) {
        return is_one_of(name, {"board", "bus", "vbus", "in", "vin", "input", "supply", "main", "out", "vout", "sys"});
    };
    for (HeaderMeaning& current : meanings) {
        if (!is_current(current) || voltages.count(current.name) > 0) continue;
        std::string name = current.name;
        auto voltage = name.front() == 'i' ? voltages.find('v' + name.substr(1)) : voltages.end();
        if (voltage != voltages.end()) {
            name = as_name(name.substr(1));
        } else if (is_supply(name)) {
            voltage = std::find_if(voltages.begin(), voltages.end(), [&](const auto& v) { return is_supply(v.first); });
        }
        if (voltage == voltages.end() || name.empty()) continue;
        current.name = voltage->second->name = is_supply(name) ? "board" : name;
        voltages.erase(voltage);
    }
}

}  // namespace

std::vector<double> sampled_numbers(const TableLayout& layout, std::size_t index) {
    std::vector<double> numbers;
    for (const Cells& row : layout.sample) {
        if (const auto number = read_number(row[index], ',')) numbers.push_back(number->value);
    }
    return numbers;
}

const LogUnit* unix_time_unit(double number) {
    for (const char* name : {"s", "ms", "us", "ns"}) {
        const double seconds = find_unit(name)->apply(number);
        if (seconds >= 1e9 && seconds < 4e9) return find_unit(name);
    }
    return nullptr;
}

const LogUnit* unix_time_unit(const TableLayout& layout, std::size_t index) {
    std::vector<double> numbers = sampled_numbers(layout, index);
    if (numbers.empty()) return nullptr;
    std::sort(numbers.begin(), numbers.end());
    return unix_time_unit(numbers[numbers.size() / 2]);
}

HeaderMeaning meaning_of_column(const TableLayout& layout, std::size_t index) {
    std::string_view stated_unit = is_missing(layout.units[index]) ? "" : std::string_view{layout.units[index]};
    for (std::size_t i = 0; i < layout.sample.size() && stated_unit.empty(); ++i) {
        const std::string_view cell = layout.sample[i][index];
        const auto number = cell.empty() || is_digit(cell.back()) ? std::nullopt : read_number(cell, '.');
        if (number && find_unit(number->suffix) != nullptr) stated_unit = number->suffix;
    }
    HeaderMeaning meaning = read_header_words(layout.header[index], stated_unit);
    const auto is_time = [](std::string_view cell) { return ClockText{}.read(cell).has_value(); };
    if (meaning.role != Role::channel && mostly(layout, index, is_time)) {
        return {Role::time, {}, {}, find_unit(clock_text_unit)};
    }
    if (meaning.role == Role::time && meaning.unit == nullptr) meaning.unit = unix_time_unit(layout, index);
    return meaning;
}

std::vector<HeaderMeaning> meanings_of_columns(const TableLayout& layout) {
    std::vector<HeaderMeaning> meanings;
    const bool may_be_exported = layout.header.front() == "time (s)";
    for (std::size_t i = 0; i < layout.header.size(); ++i) {
        const auto exported = may_be_exported ? exported_meaning(layout.header[i]) : std::nullopt;
        meanings.push_back(exported ? *exported : meaning_of_column(layout, i));
    }
    keep_best_statistic(meanings);
    pair_currents(meanings);
    return meanings;
}

std::optional<std::size_t> find_date_column(const TableLayout& layout, std::size_t time) {
    const auto lacks_date = [](std::string_view cell) {
        ClockText clock;
        return clock.read(cell) && !clock.has_dates();
    };
    if (!mostly(layout, time, lacks_date)) return std::nullopt;
    for (std::size_t i = 0; i < layout.header.size(); ++i) {
        // 20240305 is a date only under a header that says so.
        const bool is_named = column_key(layout.header[i]).find("dat") != std::string::npos;
        const auto is_date = [&](std::string_view cell) {
            const bool is_number = !std::isnan(read_short_number(cell, '.'));
            return (!is_number || (is_named && cell.size() == 8)) && ClockText::is_date(cell);
        };
        if (i != time && mostly(layout, i, is_date)) return i;
    }
    return std::nullopt;
}

bool is_on_charger(std::string_view status) {
    return is_one_of(lower_case(status), {"charging", "full", "not charging", "not", "2", "4", "5"});
}

bool is_unknown_status(std::string_view status) { return is_one_of(lower_case(status), {"unknown", "1"}); }

std::optional<std::size_t> find_status_column(const TableLayout& layout) {
    for (std::size_t i = 0; i < layout.header.size(); ++i) {
        const auto tells = [&](const Cells& row) {
            return is_one_of(lower_case(row[i]), {"charging", "discharging", "not charging", "full", "unknown"});
        };
        if (column_key(layout.header[i]).find("stat") == std::string::npos) continue;
        if (std::any_of(layout.sample.begin(), layout.sample.end(), tells)) return i;
    }
    return std::nullopt;
}

}  // namespace soctwin::logs
