#include "calibration/logs/header_words.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "calibration/logs/cells.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

using Words = std::vector<std::string>;
using Role = HeaderMeaning::Role;

struct KindWords {
    ChannelKind kind;
    /// Each between spaces, as in the lists below.
    std::string_view words;
    /// For a header that names nothing else.
    std::string_view default_name;
};

constexpr std::array<KindWords, 7> kind_words{{
    {ChannelKind::temperature, " temp temps temperature tmp tj ", "soc"},
    {ChannelKind::voltage, " voltage volt volts vdd ", "board"},
    {ChannelKind::frequency, " freq frequency clock clk ", "cpu"},
    {ChannelKind::utilization, " util utilization utilisation usage busy ", "cpu"},
    {ChannelKind::bandwidth, " bandwidth bw ", "dram"},
    {ChannelKind::power, " power pwr watt watts wattage ", "board"},
    {ChannelKind::counter, " cycles cyclecount instructions misses event events pmc counter ", "events"},
}};
constexpr std::string_view time_words = " time timestamp stamp ts t date datetime epoch unix unixtime elapsed uptime ";
constexpr std::string_view time_adjectives =
    " utc iso iso8601 local wall system sample rel relative since start posix ";
constexpr std::string_view workload_words = " workload benchmark bench kernel program app application ";
constexpr std::string_view battery_words = " battery batt bat vbatt vbat ibatt ibat pbatt pbat ";
/// These make another quantity of a power or a temperature, as in "Power Factor" and "Distance to TjMAX".
constexpr std::string_view derived_words = " factor apparent reactive distance headroom margin ";
constexpr std::string_view fillers = " in deg degrees cur scaling cluster rail measured reading value now instant ";

bool is_among(std::string_view list, const std::string& word) {
    for (std::size_t at = 0; !word.empty() && (at = list.find(word, at + 1)) != std::string_view::npos;) {
        if (list[at - 1] == ' ' && list[at + word.size()] == ' ') return true;
    }
    return false;
}

bool is_beyond_ascii(unsigned char letter) { return letter >= 0x80; }

/// Splits at punctuation and at the capitals of "gpuTemp", but not inside "mW" or "kHz".
/// A letter beyond ASCII stays in its word, so that an unknown prefix never leaves a bare unit.
Words words_of(std::string_view text) {
    std::string plain = replace_all(std::string{text}, "%", " % ");
    if (std::any_of(plain.begin(), plain.end(), is_beyond_ascii)) {
        for (const char* degree : {"°", "º", "˚"}) plain = replace_all(std::move(plain), degree, "");
        for (const char* micro : {"µ", "μ", "Μ"}) plain = replace_all(std::move(plain), micro, "u");
        plain = replace_all(std::move(plain), "℃", " C");
        for (const char* gap : {"\u00A0", "\u202F", "\u3000", "（", "）", "–", "—"})
            plain = replace_all(std::move(plain), gap, " ");
    }
    Words words{""};
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const auto letter = static_cast<unsigned char>(plain[i]);
        const bool is_kept = std::isalnum(letter) != 0 || letter == '%' || is_beyond_ascii(letter);
        const bool starts_word = std::isupper(letter) != 0 && words.back().size() > 1 &&
                                 std::islower(static_cast<unsigned char>(plain[i - 1])) != 0;
        if ((!is_kept || starts_word) && !words.back().empty()) words.emplace_back();
        if (is_kept) words.back() += static_cast<char>(std::tolower(letter));
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

/// Removes the word that names a kind, and keeps a number joined to it: "temp4" leaves "4".
std::optional<ChannelKind> take_kind(Words& words) {
    for (const KindWords& entry : kind_words) {
        for (auto word = words.begin(); word != words.end(); ++word) {
            const std::size_t letters = word->find_last_not_of("0123456789") + 1;
            if (!is_among(entry.words, word->substr(0, letters))) continue;
            // A counter is called after its event.
            if (entry.kind == ChannelKind::counter) return entry.kind;
            if (word->erase(0, letters).empty()) words.erase(word);
            return entry.kind;
        }
    }
    return std::nullopt;
}

/// Removes a unit from the end of the header, or else from its start, as in "w_big".
const LogUnit* take_unit(Words& words) {
    if (words.empty()) return nullptr;
    const std::size_t count = words.size();
    if (count >= 2 && (words.back() == "s" || words.back() == "sec") && words[count - 2] == "per") {
        words.resize(count - 2);
        const LogUnit* bytes = words.empty() ? nullptr : find_unit(words.back() + "/s");
        if (bytes == nullptr || bytes->kind != ChannelKind::bandwidth) return find_unit("1/s");
        words.pop_back();
        return bytes;
    }
    // "m W" must not become watts.
    if (count >= 2 && is_among(" m u n k g milli micro kilo mega ", words[count - 2])) {
        if (const LogUnit* unit = find_unit(words[count - 2] + words.back())) {
            words.resize(count - 2);
            return unit;
        }
    }
    if (const LogUnit* unit = find_unit(words.back()); unit != nullptr && unit->name != clock_text_unit) {
        words.pop_back();
        return unit;
    }
    const LogUnit* unit = find_unit(words.front());
    if (unit == nullptr || (unit->name != "W" && unit->name != "mW")) return nullptr;
    words.erase(words.begin());
    return unit;
}

std::string channel_name(const Words& words, ChannelKind kind) {
    constexpr std::array<std::array<std::string_view, 2>, 4> rails{
        {{"big", " a15 "}, {"little", " a7 kfc "}, {"gpu", " mali g3d "}, {"dram", " mem memory ddr "}}};
    std::string name;
    for (std::string word : words) {
        word.erase(std::remove_if(word.begin(), word.end(), is_beyond_ascii), word.end());
        if (word.empty() || is_among(fillers, word) || word == "%") continue;
        for (const auto& [rail, others] : rails) {
            if (is_among(others, word) && (kind != ChannelKind::counter || name.empty())) word = rail;
        }
        const bool follows_device = is_among(" big little gpu dram ", name.substr(0, name.find_first_of("0123456789")));
        const bool is_number = std::all_of(word.begin(), word.end(), is_digit);
        if (!name.empty() && !is_number) {
            name += kind == ChannelKind::counter && follows_device && name.find('.') == std::string::npos ? '.' : '_';
        }
        name += word;
    }
    const std::string default_name{default_channel_name(kind)};
    if (kind == ChannelKind::power && is_among(" total system input ", name)) name.clear();
    // A battery supplies the whole board.
    if (default_name == "board" && is_among(battery_words, name)) name.clear();
    return name.empty() || is_digit(name.front()) ? default_name + name : name;
}

bool names_time(const Words& words, const LogUnit* unit) {
    if (unit != nullptr && unit->kind) return false;
    const auto is_time = [](const std::string& word) { return is_among(time_words, word); };
    const auto belongs = [&](const auto& word) {
        return is_time(word) || is_among(time_adjectives, word) || word == "in";
    };
    return std::all_of(words.begin(), words.end(), belongs) &&
           (unit != nullptr || std::any_of(words.begin(), words.end(), is_time));
}

/// Removes a word such as "avg" or "max", and notes it in `meaning`.
void take_statistic(Words& words, HeaderMeaning& meaning) {
    constexpr std::array<std::pair<HeaderMeaning::Statistic, std::string_view>, 3> statistics{
        {{HeaderMeaning::Statistic::limit,
          " limit cap budget tdp pl1 pl2 pl3 pl4 target setpoint threshold std stdev stddev sigma variance "},
         {HeaderMeaning::Statistic::extreme, " min max minimum maximum peak lowest highest p95 p99 "},
         {HeaderMeaning::Statistic::mean, " avg average mean median "}}};
    if (Words rest = words; take_kind(rest) == ChannelKind::counter) return;
    // "time_min" is in minutes.
    if (words.size() > 1 && words.back() == "min" && names_time({words.begin(), words.end() - 1}, nullptr)) return;
    for (const auto& statistic : statistics) {
        const auto word = std::find_if(words.begin(), words.end(),
                                       [&](const std::string& text) { return is_among(statistic.second, text); });
        if (word == words.end()) continue;
        meaning.statistic = statistic.first;
        meaning.statistic_word = *word;
        words.erase(word);
        return;
    }
}

}  // namespace

std::string_view default_channel_name(ChannelKind kind) {
    const auto is_of_kind = [&](const KindWords& entry) { return entry.kind == kind; };
    return std::find_if(kind_words.begin(), kind_words.end(), is_of_kind)->default_name;
}

bool names_battery(std::string_view header) {
    const Words words = words_of(header);
    return std::any_of(words.begin(), words.end(), [](const std::string& word) {
        return is_among(battery_words, word.substr(0, word.find_first_of("0123456789")));
    });
}

HeaderMeaning read_header_words(std::string_view header, std::string_view stated_unit) {
    const LogUnit* unit = nullptr;
    std::string_view text = trim(header);
    // "Power (W)", "Freq [kHz]", "U/V".
    const bool is_bracketed = ends_with(text, ")") || ends_with(text, "]");
    if (const std::size_t open = text.find_last_of(is_bracketed ? "([" : "/"); open != std::string_view::npos) {
        const std::string_view inside = text.substr(open + 1, text.size() - open - (is_bracketed ? 2 : 1));
        unit = find_unit(inside);
        if (unit != nullptr) text = text.substr(0, open);
        if (!is_bracketed && inside == "s" && !names_time(words_of(text), unit)) unit = find_unit("1/s");
    }
    Words words = words_of(text);
    const std::string whole_name = words.empty() ? "" : channel_name(words, ChannelKind::counter);
    if (unit != nullptr && unit->name == "min" && !names_time(words, unit)) {
        unit = nullptr;
        words.emplace_back("min");
    }
    HeaderMeaning meaning;
    take_statistic(words, meaning);
    if (unit == nullptr) unit = take_unit(words);
    if (unit == nullptr) unit = find_unit(stated_unit);
    if (meaning.statistic_word.empty() && names_time(words, unit)) return {Role::time, {}, {}, unit};
    if (unit == nullptr && !words.empty() && is_among(workload_words, words.front()) &&
        (words.size() == 1 || words.back() == "name")) {
        return {Role::workload};
    }

    const bool is_memory_use = std::any_of(words.begin(), words.end(), [](const std::string& word) {
        return is_among(" mem memory ram disk swap battery fan humidity progress ", word);
    });
    if (words == Words{"fan", "duty"}) words.back() = "util";
    std::optional<ChannelKind> kind = take_kind(words);
    // One letter after a name is as likely to be a label: "sensor_a", "run_c".
    const bool unit_suffices = unit != nullptr && unit->kind &&
                               (unit->name.size() > 1 || is_bracketed || is_among(" W V C ", std::string{unit->name}) ||
                                std::count(words.begin(), words.end(), "current") > 0);
    if (unit_suffices && (!kind || unit->name.size() > 1 || is_bracketed) && kind != ChannelKind::utilization &&
        (!kind || unit->kind != ChannelKind::utilization)) {
        kind = unit->kind;
    }
    const bool is_derived =
        kind != ChannelKind::counter &&
        std::any_of(words.begin(), words.end(), [](const auto& word) { return is_among(derived_words, word); });
    if (!kind || is_derived || (kind == ChannelKind::utilization && is_memory_use && words != Words{"fan"})) {
        return {Role::unknown, {}, whole_name};
    }
    const auto is_symbol = [&](const std::string& word) {
        return kind != ChannelKind::counter && is_among(" t p f u v i current energy load ", word);
    };
    words.erase(std::remove_if(words.begin(), words.end(), is_symbol), words.end());
    meaning.role = Role::channel;
    meaning.kind = *kind;
    meaning.name = channel_name(words, *kind);
    meaning.unit = unit != nullptr && unit->kind == kind ? unit : nullptr;
    return meaning;
}

}  // namespace soctwin::logs
