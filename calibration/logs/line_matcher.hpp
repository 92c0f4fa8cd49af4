#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "calibration/logs/log_format.hpp"

namespace soctwin::logs {

/// A value that a line holds.
struct FoundValue {
    /// Among `LineMatcher::channels()`.
    std::size_t channel = 0;
    std::string_view cell;
};

/// What a format's patterns find in one line.
struct FoundLine {
    bool matches = false;
    std::vector<FoundValue> values;
    std::string_view time;
    std::string_view status;
    /// The text before the first match and after the last.
    std::string_view before;
    std::string_view after;
};

/// Applies a format's patterns to lines, and names the channels that their fields give.
class LineMatcher {
public:
    struct NamedChannel {
        /// Among the format's columns.
        std::size_t rule = 0;
        std::string name;
        /// Tells apart the channels of one name, such as two thermal zones of one type.
        std::string id;
    };

    /// A comma in a pattern stands for `separator`. The format must outlive this.
    LineMatcher(const LogFormat& format, char separator);

    /// Valid until the next call.
    const FoundLine& match(std::string_view line);
    const std::vector<NamedChannel>& channels() const { return channels_; }
    /// The first few names that the field "unknown" has held.
    const std::vector<std::string>& unknown_names() const { return unknown_names_; }

private:
    /// A field that holds a value.
    struct Binding {
        std::size_t field = 0;
        std::size_t rule = 0;
        /// The fields in the channel's name.
        std::vector<std::size_t> labels = {};
        bool uses_position = false;
        /// By the labels' text; nothing for a channel that is ignored. Lines mostly give them in this order.
        std::vector<std::pair<std::string, std::optional<std::size_t>>> seen = {};
        std::unordered_map<std::string, std::size_t> place_in_seen = {};
        std::size_t next = 0;
    };

    struct Matcher {
        TextPattern pattern;
        std::vector<Binding> bindings = {};
        std::optional<std::size_t> time = {};
        std::optional<std::size_t> status = {};
        std::optional<std::size_t> id = {};
        std::optional<std::size_t> unknown = {};
        /// A field that holds a list, and the place of its items' matchers in `item_matchers_`.
        std::vector<std::pair<std::size_t, std::size_t>> lists = {};
    };

    Matcher bind(const TextPattern& pattern) const;
    void match_cells(std::string_view line);
    void take(Matcher& matcher);
    void take_values(Matcher& matcher, const TextPattern::Captures& captures, std::size_t position);
    std::optional<std::size_t> name_channel(const Matcher& matcher, const Binding& binding,
                                            const TextPattern::Captures& captures, std::size_t position);

    const LogFormat& format_;
    char separator_;
    std::vector<Matcher> matchers_;
    std::vector<std::vector<Matcher>> item_matchers_;
    std::vector<NamedChannel> channels_;
    std::vector<std::string> unknown_names_;
    TextPattern::Captures captures_;
    TextPattern::Captures item_captures_;
    std::string key_;
    FoundLine found_;
};

}  // namespace soctwin::logs
