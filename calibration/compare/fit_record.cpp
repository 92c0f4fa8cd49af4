#include "calibration/compare/fit_record.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "calibration/compare/attributes.hpp"
#include "calibration/logs/checksum.hpp"
#include "calibration/logs/log.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

constexpr const char* rehearsal_source = "a rehearsal on a stand-in board; no measurement";

using yaml::Node;

/// Names and the clock's origin are left out, and the digits that a spreadsheet would round.
std::string checksum_of_values(const Trace& trace) {
    std::vector<std::string> parts;
    for (const Channel& channel : trace.channels) {
        fmt::memory_buffer text;
        for (std::size_t i = 0; i < channel.value.size(); ++i) {
            // The nudge keeps a time stamp of whole microseconds from lying on the edge between two milliseconds.
            constexpr double nudge_s = 1e-7;
            fmt::format_to(std::back_inserter(text), "{:.3f} {:.6g}\n",
                           channel.time_s[i] - channel.time_s.front() + nudge_s, channel.value[i]);
        }
        parts.push_back(sha256_of({text.data(), text.size()}));
    }
    if (trace.channels.empty()) {
        for (const Span& span : trace.spans)
            parts.push_back(fmt::format("{} {}", span.start.value(), span.end.value()));
        parts.push_back(text_attribute(trace, "start_s") + " " + text_attribute(trace, "time_s"));
    }
    std::sort(parts.begin(), parts.end());
    return sha256_of(join(parts));
}

bool lists(const Node& data, const std::vector<std::string>& checksums) {
    for (const yaml::Value& entry : yaml::Value{data, "calibration.data"}.items()) {
        for (const char* key : {"sha256", "values_sha256", "imported_sha256"}) {
            const Node* listed = entry.node().find(key);
            if (listed != nullptr && std::count(checksums.begin(), checksums.end(), listed->text) > 0) return true;
        }
    }
    return false;
}

/// A factor that was fitted to one run has the start of that run's checksum as its source.
bool cites(const Node& node, const std::vector<std::string>& checksums) {
    const auto is_cited = [&](const std::string& checksum) {
        return ends_with(node.provenance.source, fmt::format("sha256 {:.16}", checksum));
    };
    const auto is_cited_in = [&](const Node& child) { return cites(child, checksums); };
    return std::any_of(checksums.begin(), checksums.end(), is_cited) ||
           std::any_of(node.children.begin(), node.children.end(), is_cited_in);
}

}  // namespace

LogRecord record_of(const std::string& name, const Log& log) {
    LogRecord record{name, log.notes.sha256, checksum_of_values(log.trace), {}, quality_of(log.trace)};
    record.checksums.push_back(record.values_sha256);
    // All captures from a machine without sensors have the same empty file of samples.
    if (log.trace.channels.empty()) return record;
    record.checksums.push_back(record.sha256);
    for (const char* attribute : {"source_sha256", "aligned_sha256"}) {
        const std::string source = text_attribute(log.trace, attribute);
        if (!source.empty() && source != record.sha256) record.checksums.push_back(source);
    }
    return record;
}

void record_fitted_logs(const std::vector<LogRecord>& logs, Node& document) {
    const Node* earlier = yaml::find_path(document, "calibration.data");
    Node data = earlier != nullptr ? *earlier : Node::list();
    for (const LogRecord& log : logs) {
        if (lists(data, {log.values_sha256.empty() ? log.sha256 : log.values_sha256})) continue;
        Node& entry = data.children.emplace_back(Node::map());
        const std::filesystem::path path = std::filesystem::path{log.name}.lexically_normal();
        entry.put("log", Node::scalar((path.has_filename() ? path : path.parent_path()).filename().string()));
        entry.put("sha256", Node::scalar(log.sha256));
        if (!log.values_sha256.empty()) entry.put("values_sha256", Node::scalar(log.values_sha256));
        const auto is_source = [&](const std::string& each) { return each != log.sha256 && each != log.values_sha256; };
        const auto source = std::find_if(log.checksums.begin(), log.checksums.end(), is_source);
        if (source != log.checksums.end()) entry.put("imported_sha256", Node::scalar(*source));
        Node caveats = Node::list();
        for (const auto& caveat : log.quality.caveats)
            caveats.children.push_back(Node::scalar(std::string{name_of(caveat.first)}));
        if (!caveats.children.empty()) entry.put("caveats", caveats);
    }
    yaml::set_path(document, "calibration.data", data);
}

bool was_fitted_to(const Node& document, const LogRecord& log) {
    const Node* data = yaml::find_path(document, "calibration.data");
    const Node* corrections = document.find("corrections");
    return (data != nullptr && lists(*data, log.checksums)) ||
           (corrections != nullptr && cites(*corrections, log.checksums));
}

yaml::Provenance provenance_of_fit(const std::vector<LogRecord>& logs, const std::string& source) {
    const auto is_stand_in = [](const LogRecord& log) { return log.quality.has(Caveat::stand_in); };
    if (std::none_of(logs.begin(), logs.end(), is_stand_in)) return {yaml::Origin::fitted, "", source};
    return {yaml::Origin::assumed, "", rehearsal_source};
}

bool comes_from_a_fit(const yaml::Provenance& provenance) {
    return provenance.origin == yaml::Origin::fitted || provenance.source == rehearsal_source;
}

}  // namespace soctwin
