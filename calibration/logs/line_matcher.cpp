#include "calibration/logs/line_matcher.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/logs/cell_number.hpp"
#include "calibration/logs/table_layout.hpp"
#include "common/text/strings.hpp"

namespace soctwin::logs {
namespace {

constexpr std::string_view position_field = "{position}";
/// Several patterns may give one channel, so this lies well above the limit on a table's columns.
constexpr std::size_t most_names = 16 * most_columns;
constexpr std::size_t most_unknown_names = 20;

/// What is left of a name once the fields that its pattern lacks are taken out.
std::string without_fields(std::string name) {
    for (std::size_t open = 0; (open = name.find('{', open)) != std::string::npos;) {
        name.erase(open, name.find('}', open) - open + 1);
    }
    return name;
}

}  // namespace

LineMatcher::LineMatcher(const LogFormat& format, char separator) : format_{format}, separator_{separator} {
    for (const TextPattern& pattern : format.patterns) matchers_.push_back(bind(pattern));
    for (const auto& [field, patterns] : format.items) {
        for (Matcher& matcher : matchers_) {
            if (const auto list = matcher.pattern.find_field(field))
                matcher.lists.emplace_back(*list, item_matchers_.size());
        }
        item_matchers_.emplace_back();
        for (const TextPattern& pattern : patterns) item_matchers_.back().push_back(bind(pattern));
    }
}

LineMatcher::Matcher LineMatcher::bind(const TextPattern& pattern) const {
    Matcher matcher{pattern,
                    {},
                    pattern.find_field(format_.time.column),
                    pattern.find_field("status"),
                    pattern.find_field("id"),
                    pattern.find_field("unknown")};
    const std::vector<std::string>& fields = pattern.fields();
    for (std::size_t rule = 0; rule < format_.columns.size(); ++rule) {
        const auto field = pattern.find_field(format_.columns[rule].column);
        if (!field) continue;
        const std::string& name = format_.columns[rule].name;
        Binding binding{*field, rule, {}, name.find(position_field) != std::string::npos};
        for (std::size_t label = 0; label < fields.size() && name.find('{') != std::string::npos; ++label) {
            if (name.find('{' + fields[label] + '}') != std::string::npos) binding.labels.push_back(label);
        }
        if (matcher.id) binding.labels.push_back(*matcher.id);
        matcher.pattern.require_number(*field);
        matcher.bindings.push_back(std::move(binding));
    }
    if (matcher.time) matcher.pattern.require_number(*matcher.time);
    return matcher;
}

std::optional<std::size_t> LineMatcher::name_channel(const Matcher& matcher, const Binding& binding,
                                                     const TextPattern::Captures& captures, std::size_t position) {
    std::string name = replace_all(format_.columns[binding.rule].name, position_field, std::to_string(position));
    for (const std::size_t label : binding.labels) {
        name = replace_all(name, '{' + matcher.pattern.fields()[label] + '}', as_name(captures[label]));
    }
    name = without_fields(std::move(name));
    if (is_ignored(format_, name)) return std::nullopt;
    if (channels_.size() == most_names) {
        throw InputError{
            fmt::format("the log names more than the limit of {} channels; keep the devices and events "
                        "that you need",
                        most_columns)};
    }
    channels_.push_back({binding.rule, std::move(name), std::string{matcher.id ? captures[*matcher.id] : ""}});
    return channels_.size() - 1;
}

void LineMatcher::take_values(Matcher& matcher, const TextPattern::Captures& captures, std::size_t position) {
    for (Binding& binding : matcher.bindings) {
        // The pattern has let through only numbers and marks for "no value".
        if (!looks_numeric(captures[binding.field])) continue;
        key_.clear();
        if (binding.uses_position) key_ += {static_cast<char>(position & 0xFFU), static_cast<char>(position >> 8U)};
        for (const std::size_t label : binding.labels) key_.append(captures[label]).push_back(' ');
        if (binding.next >= binding.seen.size() || binding.seen[binding.next].first != key_) {
            const auto [entry, is_new] = binding.place_in_seen.try_emplace(key_, binding.seen.size());
            if (is_new) binding.seen.emplace_back(key_, name_channel(matcher, binding, captures, position));
            binding.next = entry->second;
        }
        if (const auto channel = binding.seen[binding.next].second) {
            found_.values.push_back({*channel, captures[binding.field]});
        }
        if (++binding.next == binding.seen.size()) binding.next = 0;
    }
}

void LineMatcher::take(Matcher& matcher) {
    found_.matches = true;
    if (matcher.time) found_.time = captures_[*matcher.time];
    if (matcher.status) found_.status = captures_[*matcher.status];
    if (matcher.unknown && unknown_names_.size() < most_unknown_names) {
        const std::string_view name = captures_[*matcher.unknown];
        if (std::count(unknown_names_.begin(), unknown_names_.end(), name) == 0) unknown_names_.emplace_back(name);
    }
    take_values(matcher, captures_, 0);
    for (const auto& [field, items] : matcher.lists) {
        std::string_view rest = captures_[field];
        for (std::size_t position = 0; !rest.empty(); ++position) {
            const std::string_view item = rest.substr(0, rest.find(','));
            rest.remove_prefix(std::min(item.size() + 1, rest.size()));
            for (Matcher& item_matcher : item_matchers_[items]) {
                if (item_matcher.pattern.match_at(item, 0, separator_, item_captures_) == TextPattern::no_match)
                    continue;
                take_values(item_matcher, item_captures_, position);
                break;
            }
        }
    }
}

void LineMatcher::match_cells(std::string_view line) {
    for (std::size_t at = skip_gap(line, 0); at < line.size();) {
        std::size_t end = TextPattern::no_match;
        for (Matcher& matcher : matchers_) {
            if (!matcher.pattern.may_start_with(line[at])) continue;
            end = matcher.pattern.match_at(line, at, separator_, captures_);
            if (end == TextPattern::no_match) continue;
            if (!found_.matches) found_.before = line.substr(0, at);
            found_.after = line.substr(end);
            take(matcher);
            break;
        }
        at = end == TextPattern::no_match || end == at ? next_cell(line, at) : skip_gap(line, end);
    }
}

const FoundLine& LineMatcher::match(std::string_view line) {
    found_.matches = false;
    found_.values.clear();
    found_.time = found_.status = found_.before = found_.after = {};
    if (format_.layout == Layout::cells) {
        match_cells(line);
        return found_;
    }
    for (Matcher& matcher : matchers_) {
        if (matcher.pattern.match_line(line, separator_, captures_) == TextPattern::no_match) continue;
        take(matcher);
        break;
    }
    return found_;
}

}  // namespace soctwin::logs
