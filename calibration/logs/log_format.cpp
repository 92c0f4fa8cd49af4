#include "calibration/logs/log_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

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

/// `fields` are what may stand in braces.
std::string read_channel_name(const yaml::Value& value, const std::vector<std::string>& fields) {
    std::string name = value.text();
    for (const std::string& field : fields) name = replace_all(name, '{' + field + '}', "_");
    if (name.find('{') != std::string::npos) {
        value.fail(fmt::format("{} has a field that the format does not give; {}", quote(value.text()),
                               fields.empty() ? "write a plain name" : "it gives: " + printable(join(fields))));
    }
    if (!is_channel_name(replace_all(name, "*", "_"))) {
        value.fail(fmt::format("{} cannot name a channel; use letters, digits, '_', '-' and '.'", quote(name)));
    }
    return value.text();
}

std::vector<std::string> kind_names() {
    std::vector<std::string> kinds;
    for (int i = 0; i <= static_cast<int>(ChannelKind::counter); ++i) {
        kinds.emplace_back(name_of(static_cast<ChannelKind>(i)));
    }
    return kinds;
}

std::vector<std::string> read_texts(const std::optional<yaml::Value>& value) {
    std::vector<std::string> texts;
    if (!value) return texts;
    for (const yaml::Value& item : value->one_or_more()) texts.push_back(item.text());
    return texts;
}

bool read_flag(const yaml::Fields& fields, const std::string& key, bool otherwise = false) {
    const auto value = fields.optional(key);
    return value ? value->boolean() : otherwise;
}

ColumnRule read_column(const yaml::Value& entry, const std::vector<std::string>& name_fields) {
    const yaml::Fields fields = entry.fields({"kind", "name", "unit", "wraps_at", "voltage", "fallback", "battery"});
    const auto kind = static_cast<ChannelKind>(fields.required("kind").one_of(kind_names(), "kind"));
    ColumnRule rule{entry.key(), read_channel_name(fields.required("name"), name_fields)};
    for (const yaml::Value& item : fields.required("unit").one_or_more()) {
        const LogUnit* unit = read_unit(item, kind);
        if (rule.unit == nullptr) {
            rule.unit = unit;
            continue;
        }
        if (unit->reading != rule.unit->reading || unit->offset != rule.unit->offset) {
            item.fail(
                fmt::format("{} is not a multiple of '{}'; list only such units", quote(item.text()), rule.unit->name));
        }
        rule.other_units.push_back(unit);
    }
    if (rule.unit == nullptr) fields.required("unit").fail("the list is empty; give a unit");
    if (const auto limit = fields.optional("wraps_at")) {
        if (rule.unit->reading != Reading::running_total) limit->fail("only a running total or an energy wraps");
        rule.wraps_at = limit->number(yaml::positive);
    }
    if (const auto voltage = fields.optional("voltage")) {
        if (rule.unit->reading != Reading::current) voltage->fail("only a current takes a supply voltage");
        rule.voltage = voltage->quantity<Volts>(yaml::positive);
    }
    rule.is_fallback = read_flag(fields, "fallback");
    rule.is_battery = read_flag(fields, "battery");
    return rule;
}

TimeRule read_time(const yaml::Value& value, bool has_patterns) {
    const yaml::Fields fields =
        value.fields({"column", "duration", "unit", "period", "format", "from_zero", "if_slower"});
    const auto column = fields.optional("column");
    const auto duration = fields.optional("duration");
    const auto period = fields.optional("period");
    if (duration && (column || period)) value.fail("give a column, a period or both, or else a duration");
    if (!duration && !column && !period && !has_patterns) value.fail("give a column, a period or a duration");
    TimeRule rule;
    if (column || duration) {
        rule = {(column ? column : duration)->text(), read_unit(fields.required("unit"), std::nullopt), !column};
    } else if (const auto unit = has_patterns ? fields.optional("unit") : std::nullopt) {
        rule.unit = read_unit(*unit, std::nullopt);
    }
    if (period) {
        rule.period = period->quantity<Seconds>(yaml::positive);
        rule.is_period_assumed = period->node().provenance.origin == yaml::Origin::assumed;
    }
    if (const auto slower = fields.optional("if_slower")) {
        const yaml::Fields keys = slower->fields({"period", "unit"});
        rule.slow_period = keys.required("period").quantity<Seconds>(yaml::positive);
        rule.slow_unit = read_unit(keys.required("unit"), std::nullopt);
    }
    rule.counts_from_zero = read_flag(fields, "from_zero");
    rule.formats = read_texts(fields.optional("format"));
    return rule;
}

std::vector<TextPattern> read_patterns(const yaml::Value& value) {
    std::vector<TextPattern> patterns;
    for (const yaml::Value& item : value.one_or_more()) {
        const std::string& text = item.text();
        try {
            patterns.emplace_back(text);
        } catch (const InputError& error) {
            item.fail(fmt::format("{}: {}", quote(text), error.what()));
        }
    }
    return patterns;
}

/// Returns the fields that may stand in a channel's name.
std::vector<std::string> read_shape(const yaml::Fields& fields, LogFormat& format) {
    if (const auto layout = fields.optional("layout")) {
        format.layout = static_cast<Layout>(layout->one_of({"table", "lists", "lines", "cells"}, "layout"));
    }
    const auto refuse = [&](std::initializer_list<const char*> keys, const char* problem) {
        for (const char* key : keys) {
            if (const auto value = fields.optional(key)) value->fail(problem);
        }
    };
    if (!format.has_patterns()) {
        refuse({"patterns", "items"}, "a table has no patterns; add 'layout: lines' or 'layout: cells'");
        format.allows_short_rows = read_flag(fields, "short_rows");
        const auto device = fields.optional("device");
        if (!device) return {"*"};
        const yaml::Fields keys = device->fields({"column", "summary"});
        format.device = {read_texts(keys.required("column")), read_flag(keys, "summary")};
        if (format.device.columns.empty()) device->fail("name the column that holds each row's device");
        return {"*", "device"};
    }
    refuse({"device", "short_rows", "workload"}, "this is for tables; with patterns, put a field in a channel's name");
    format.patterns = read_patterns(fields.required("patterns"));
    std::set<std::string> names;
    const auto add_names = [&](const std::vector<TextPattern>& patterns) {
        for (const TextPattern& pattern : patterns) names.insert(pattern.fields().begin(), pattern.fields().end());
    };
    add_names(format.patterns);
    for (const yaml::Value& entry : fields.entries("items")) {
        if (names.count(entry.key()) == 0) entry.fail("no pattern has this field; write it in one as [{field}]");
        add_names(format.items[entry.key()] = read_patterns(entry));
        names.insert("position");
    }
    return {names.begin(), names.end()};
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

LogFormat read_format(const std::filesystem::path& path, const std::string& name) {
    const yaml::Node tree = yaml::load_extended(path, log_format_folder);
    const yaml::Fields fields = yaml::Value{tree}.fields(
        {"description", "recognise",          "layout",  "patterns", "items",  "time",      "device",     "short_rows",
         "workload",    "decimal_mark",       "columns", "ignore",   "rename", "only_rail", "sensor_off", "drop_outs",
         "drawn",       "clock_from_voltage", "warning", "fan"});
    LogFormat format;
    format.name = name;
    format.as_file = "extends: " + yaml_quoted(name) + '\n';
    const std::vector<std::string> name_fields = read_shape(fields, format);
    if (const auto recognise = fields.optional("recognise")) {
        for (const yaml::Value& item : recognise->one_or_more()) {
            format.recognise.push_back(read_texts(item));
            if (format.has_patterns()) format.recognised_lines.push_back(read_patterns(item));
        }
    }
    format.ignore = read_texts(fields.optional("ignore"));
    if (const auto time = fields.optional("time")) format.time = read_time(*time, format.has_patterns());
    if (const auto mark = fields.optional("decimal_mark")) {
        format.decimal_mark = mark->one_of({"point", "comma"}, "decimal mark") == 0 ? '.' : ',';
    }
    fields.read("workload", format.workload);
    fields.read("warning", format.warning);
    if (const auto rail = fields.optional("only_rail")) format.only_rail = read_channel_name(*rail, {});
    if (const auto value = fields.optional("sensor_off")) format.sensor_off = value->number(yaml::any_sign);
    if (const auto duty = fields.optional("fan")) format.fan_duty = duty->fraction({0, 1});
    format.has_drop_outs = read_flag(fields, "drop_outs", true);
    if (const auto sign = fields.optional("drawn")) {
        format.drawn_sign = sign->one_of({"positive", "negative"}, "sign") == 0 ? 1 : -1;
    }
    for (const yaml::Value& entry : fields.required("columns").entries()) {
        if (format.has_patterns()) entry.key_among(name_fields, "field");
        format.columns.push_back(read_column(entry, name_fields));
    }
    for (const yaml::Value& names : fields.entries("rename")) {
        const auto kind = static_cast<ChannelKind>(names.key_among(kind_names(), "kind"));
        for (const yaml::Value& entry : names.entries())
            format.renamed[{kind, entry.key()}] = read_channel_name(entry, {});
    }
    for (const yaml::Value& entry : fields.entries("clock_from_voltage")) {
        format.clocks.push_back(read_clock_table(entry));
    }
    return format;
}

/// The bytes at the start of `text` that stand for nothing in a key; 0 if the first is kept.
std::size_t skipped_bytes(std::string_view text) {
    const auto code = static_cast<unsigned char>(text.front());
    if (code < 0x80) return std::isalnum(code) != 0 || code == '%' ? 0 : 1;
    if (starts_with(text, "（") || starts_with(text, "）")) return 3;
    return starts_with(text, "°") || starts_with(text, "\u00A0") ? 2 : 0;
}

/// The place in a column's text of the key's character at `index`.
std::size_t place_in_text(std::string_view column, std::size_t index) {
    std::size_t at = 0;
    while (at < column.size()) {
        const std::size_t skipped = skipped_bytes(column.substr(at));
        if (skipped == 0 && index-- == 0) break;
        at += std::max<std::size_t>(skipped, 1);
    }
    return at;
}

/// A column's name in a format, made ready to be matched with many keys.
class ColumnPattern {
public:
    explicit ColumnPattern(std::string_view pattern) {
        const std::size_t star = pattern.find('*');
        before_ = column_key(pattern.substr(0, star));
        if (star != std::string_view::npos) after_ = column_key(pattern.substr(star + 1));
    }

    bool matches(const std::string& key) const {
        if (!after_) return key == before_;
        return key.size() > before_.size() + after_->size() && starts_with(key, before_) && ends_with(key, *after_);
    }

    /// The part of a matching column's text that the '*' stands for.
    std::string_view starred(std::string_view column, const std::string& key) const {
        if (!after_) return {};
        const std::size_t start = place_in_text(column, before_.size());
        return column.substr(start, place_in_text(column, key.size() - after_->size()) - start);
    }

private:
    std::string before_;
    std::optional<std::string> after_;
};

/// A tool's "power.draw" and "time/ms" are told from anyone's "Power draw" and "time_ms" by these marks.
bool has_same_marks(const std::string& wanted, const std::string& column) {
    return std::all_of(wanted.begin(), wanted.end(), [&](char letter) {
        return (letter != '.' && letter != '/' && letter != ':') || column.find(letter) != std::string::npos;
    });
}

}  // namespace

bool LogFormat::picks_events() const {
    return std::any_of(patterns.begin(), patterns.end(), [](const TextPattern& pattern) { return pattern.floats(); });
}

LogFormat load_log_format(const std::string& name_or_path) {
    return read_format(locate(log_format_folder, name_or_path, Place{"--format"}), name_or_path);
}

const std::vector<LogFormat>& bundled_formats() {
    static const std::vector<LogFormat> all = [] {
        std::vector<LogFormat> formats;
        for (const std::string& name : bundled_names(log_format_folder)) {
            formats.push_back(read_format(bundle_root() / log_format_folder.folder / (name + ".yaml"), name));
        }
        return formats;
    }();
    return all;
}

const TimeFormats& common_time_formats() {
    static const TimeFormats formats = [] {
        const yaml::Node tree = yaml::load(bundle_root() / log_format_folder.folder / "common/times.yaml");
        const yaml::Fields fields = yaml::Value{tree}.fields({"dates", "times"});
        return TimeFormats{read_texts(fields.required("dates")), read_texts(fields.required("times"))};
    }();
    return formats;
}

const LogFormat* recognise_format(const std::vector<std::string>& header, Layout layout) {
    std::vector<std::string> keys(header.size());
    std::transform(header.begin(), header.end(), keys.begin(), column_key);
    // Each item needs a column of its own.
    std::vector<std::size_t> used;
    const auto is_present = [&](const std::string& wanted) {
        const ColumnPattern pattern{wanted};
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (!pattern.matches(keys[i]) || !has_same_marks(wanted, header[i])) continue;
            if (std::count(used.begin(), used.end(), i) > 0) continue;
            used.push_back(i);
            return true;
        }
        return false;
    };
    const auto has_one = [&](const auto& choices) { return std::any_of(choices.begin(), choices.end(), is_present); };
    const LogFormat* best = nullptr;
    for (const LogFormat& format : bundled_formats()) {
        used.clear();
        if (format.layout == layout && format.recognise.size() > (best != nullptr ? best->recognise.size() : 0) &&
            std::all_of(format.recognise.begin(), format.recognise.end(), has_one)) {
            best = &format;
        }
    }
    return best;
}

std::string as_name(std::string_view text) {
    std::string name;
    for (const char letter : lower_case(text)) {
        if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || (letter == '-' && !name.empty())) {
            name += letter;
        } else if (!name.empty() && name.back() != '_') {
            name += '_';
        }
    }
    name.erase(name.find_last_not_of("_-") + 1);
    return name;
}

bool is_channel_name(std::string_view text) {
    const auto is_allowed = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.';
    };
    return !text.empty() && text.front() != '.' && std::all_of(text.begin(), text.end(), is_allowed);
}

std::string yaml_quoted(const std::string& text) { return "'" + replace_all(printable(text), "'", "''") + "'"; }

std::string column_key(std::string_view text) {
    std::string key;
    while (!text.empty()) {
        const std::size_t skipped = skipped_bytes(text);
        const char letter = text.front();
        if (skipped == 0) key += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        text.remove_prefix(std::max<std::size_t>(skipped, 1));
    }
    return key;
}

bool is_ignored(const LogFormat& format, std::string_view column) {
    const std::string key = column_key(column);
    return std::any_of(format.ignore.begin(), format.ignore.end(), [&](const std::string& pattern) {
        return pattern != "*" && ColumnPattern{pattern}.matches(key);
    });
}

std::optional<ColumnRule> rule_for(const LogFormat& format, const std::string& column) {
    for (const ColumnRule& rule : format.columns) {
        if (rule.column == column) return rule;
    }
    const std::string key = column_key(column);
    for (const ColumnRule& rule : format.columns) {
        const ColumnPattern pattern{rule.column};
        if (!pattern.matches(key)) continue;
        const std::string_view starred = pattern.starred(column, key);
        ColumnRule filled = rule;
        filled.column = column;
        filled.name = replace_all(replace_all(rule.name, "{*}", as_name(starred)), "*", column_key(starred));
        return filled;
    }
    return std::nullopt;
}

bool matches_column(std::string_view pattern, std::string_view column) {
    return ColumnPattern{pattern}.matches(column_key(column));
}

}  // namespace soctwin::logs
