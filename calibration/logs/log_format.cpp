#include "calibration/logs/log_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin::logs {
namespace {

const LogUnit* read_unit(const yaml::Value& value, std::optional<ChannelKind> kind) {
    const LogUnit* unit = find_unit(value.text());
    if (unit == nullptr || unit->kind != kind) {
        value.fail(fmt::format("{} is not a unit of {}; write one of: {}", quote(value.text()),
                               kind ? name_of(*kind) : "time", join(unit_names(kind))));
    }
    return unit;
}

std::string read_channel_name(const yaml::Value& value) {
    const std::string& name = value.text();
    const auto is_allowed = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.' || letter == '*';
    };
    if (name.empty() || name.front() == '.' || !std::all_of(name.begin(), name.end(), is_allowed)) {
        value.fail(fmt::format("{} cannot name a channel; use letters, digits, '_', '-' and '.'", quote(name)));
    }
    return name;
}

ColumnRule read_column(const yaml::Value& entry) {
    const yaml::Fields fields = entry.fields({"kind", "name", "unit", "wraps_at"});
    std::vector<std::string> kinds;
    for (int i = 0; i <= static_cast<int>(ChannelKind::counter); ++i) {
        kinds.emplace_back(name_of(static_cast<ChannelKind>(i)));
    }
    const auto kind = static_cast<ChannelKind>(fields.required("kind").one_of(kinds, "kind"));
    ColumnRule rule{entry.key(), read_channel_name(fields.required("name")), read_unit(fields.required("unit"), kind)};
    if (const auto limit = fields.optional("wraps_at")) {
        if (rule.unit->reading != Reading::running_total) limit->fail("only a running total or an energy wraps");
        rule.wraps_at = limit->number(yaml::positive);
    }
    return rule;
}

TimeRule read_time(const yaml::Value& value) {
    const yaml::Fields fields = value.fields({"column", "duration", "unit", "period"});
    const auto column = fields.optional("column");
    const auto duration = fields.optional("duration");
    const auto period = fields.optional("period");
    if ((column ? 1 : 0) + (duration ? 1 : 0) + (period ? 1 : 0) != 1) {
        value.fail("give exactly one of column, duration and period");
    }
    if (period) return {"", nullptr, false, period->quantity<Seconds>(yaml::positive)};
    return {(column ? column : duration)->text(), read_unit(fields.required("unit"), std::nullopt), !column};
}

ClockTable read_clock_table(const yaml::Value& entry) {
    ClockTable table{entry.key(), {}};
    for (const yaml::Value& item : entry.one_or_more()) {
        const yaml::Fields point = item.fields({"voltage", "frequency"});
        table.points.push_back({point.required("voltage").quantity<Volts>(yaml::positive),
                                point.required("frequency").quantity<Hertz>(yaml::positive)});
    }
    return table;
}

std::vector<std::string> read_texts(const std::optional<yaml::Value>& value) {
    std::vector<std::string> texts;
    if (!value) return texts;
    for (const yaml::Value& item : value->one_or_more()) texts.push_back(item.text());
    return texts;
}

LogFormat read_format(const std::filesystem::path& path, const std::string& name) {
    const yaml::Node tree = yaml::load_extended(path, log_format_shelf);
    const yaml::Fields fields =
        yaml::Value{tree}.fields({"description", "recognise", "layout", "time", "workload", "decimal_mark", "columns",
                                  "ignore", "clock_from_voltage", "warning"});
    LogFormat format;
    format.name = name;
    format.recognise = read_texts(fields.optional("recognise"));
    format.ignore = read_texts(fields.optional("ignore"));
    if (const auto layout = fields.optional("layout"))
        format.is_lists = layout->one_of({"table", "lists"}, "layout") == 1;
    if (const auto time = fields.optional("time")) format.time = read_time(*time);
    if (const auto mark = fields.optional("decimal_mark")) {
        format.decimal_mark = mark->one_of({"point", "comma"}, "decimal mark") == 0 ? '.' : ',';
    }
    fields.read("workload", format.workload);
    fields.read("warning", format.warning);
    for (const yaml::Value& entry : fields.required("columns").entries()) format.columns.push_back(read_column(entry));
    for (const yaml::Value& entry : fields.entries("clock_from_voltage")) {
        format.clocks.push_back(read_clock_table(entry));
    }
    return format;
}

}  // namespace

LogFormat load_log_format(const std::string& name_or_path) {
    return read_format(locate(log_format_shelf, name_or_path, Place{"--format"}), name_or_path);
}

std::optional<LogFormat> recognise_format(const std::vector<std::string>& header, bool is_lists) {
    const auto is_present = [&](const std::string& wanted) {
        return std::any_of(header.begin(), header.end(), [&](const auto& text) { return match_column(wanted, text); });
    };
    std::optional<LogFormat> best;
    for (const std::string& name : bundled_names(log_format_shelf)) {
        LogFormat format = read_format(bundle_root() / log_format_shelf.folder / (name + ".yaml"), name);
        if (format.is_lists == is_lists && format.recognise.size() > (best ? best->recognise.size() : 0) &&
            std::all_of(format.recognise.begin(), format.recognise.end(), is_present)) {
            best = std::move(format);
        }
    }
    return best;
}

std::string column_key(std::string_view text) {
    std::string key;
    for (const char letter : replace_all(replace_all(lower_case(text), "°", ""), "\u00A0", "")) {
        const auto code = static_cast<unsigned char>(letter);
        if (code >= 0x80 || std::isalnum(code) != 0 || letter == '%') key += letter;
    }
    return key;
}

std::optional<std::string> match_column(std::string_view pattern, std::string_view column) {
    const std::string key = column_key(column);
    const std::size_t star = pattern.find('*');
    const std::string before = column_key(pattern.substr(0, star));
    if (star == std::string_view::npos) return key == before ? std::optional<std::string>{""} : std::nullopt;
    const std::string after = column_key(pattern.substr(star + 1));
    if (key.size() <= before.size() + after.size() || !starts_with(key, before) || !ends_with(key, after)) {
        return std::nullopt;
    }
    return key.substr(before.size(), key.size() - before.size() - after.size());
}

}  // namespace soctwin::logs
