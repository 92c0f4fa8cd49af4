#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "common/error.hpp"
#include "common/files/output_file.hpp"
#include "common/store/hdf5_output.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

using namespace hdf5;

void write_whole(GrowingDataset dataset, const Handle& parent, const std::vector<double>& numbers) {
    dataset.append(parent, H5T_NATIVE_DOUBLE, numbers.data(), numbers.size());
    dataset.close();
}

struct OpenChannel {
    Handle group;
    GrowingDataset times;
    GrowingDataset values;
    std::vector<double> held_times_s = {};
    std::vector<double> held_values = {};

    void flush() {
        times.append(group, H5T_NATIVE_DOUBLE, held_times_s.data(), held_times_s.size());
        values.append(group, H5T_NATIVE_DOUBLE, held_values.data(), held_values.size());
        held_times_s.clear();
        held_values.clear();
    }
};

}  // namespace

struct Hdf5TraceWriter::State {
    explicit State(const std::filesystem::path& target) : path{target}, output{target} {}

    /// After a failure nothing more is written, and `commit` reports it.
    template <typename Step>
    void attempt(const Step& step) {
        try {
            if (!failure) step();
        } catch (const hdf5::Failure& thrown) {
            failure = thrown.what();
        }
    }

    Handle create_channel_group(ChannelKind kind, const std::string& name) {
        if (name.empty() || name == "." || name.find('/') != std::string::npos) {
            throw InputError{
                fmt::format("{} cannot name a channel in HDF5; use letters, digits, '_' and '-'", quote(name))};
        }
        Handle group;
        attempt([&] {
            Handle& parent = kinds[kind];
            if (!parent.is_open()) parent = create_group(channel_root, std::string{name_of(kind)});
            group = create_group(parent, name);
            put_text(group, "unit", std::string{unit_of(kind)});
        });
        return group;
    }

    void flush_spans() {
        spans.append(file, hdf5::span_type().id(), held_spans.data(), held_spans.size());
        held_spans.clear();
        span_names.clear();
    }

    std::filesystem::path path;
    OutputFile output;
    std::optional<std::string> failure;
    Handle file;
    Handle channel_root;
    std::map<ChannelKind, Handle> kinds;
    std::vector<OpenChannel> channels;
    GrowingDataset spans{"spans", "s"};
    std::vector<hdf5::SpanRow> held_spans;
    /// The texts that `held_spans` point to.
    std::set<std::string> span_names;
};

Hdf5TraceWriter::Hdf5TraceWriter(const std::filesystem::path& path, const TraceHeader& header)
    : state_{std::make_unique<State>(path)} {
    hdf5::prepare_library();
    state_->attempt([&] {
        const Handle& file = state_->file = create_file(state_->output.draft());
        put_attribute(file, "format_version", H5T_NATIVE_INT, &trace_format_version);
        put_text(file, "origin", header.origin == TraceOrigin::simulated ? "simulated" : "measured");
        put_text(file, "scenario", header.scenario);
        for (const auto& [name, text] : header.attributes) {
            if (check(H5Aexists(file.id(), name.c_str())) == 0) put_text(file, name, text);
        }
        state_->channel_root = create_group(file, "channels");
    });
}

Hdf5TraceWriter::~Hdf5TraceWriter() = default;

std::size_t Hdf5TraceWriter::add_channel(ChannelKind kind, const std::string& name) {
    state_->channels.push_back({state_->create_channel_group(kind, name), {"time", "s"}, {"value", unit_of(kind)}});
    return state_->channels.size() - 1;
}

void Hdf5TraceWriter::add_sample(std::size_t channel, Seconds time, double value) {
    if (state_->failure) return;
    OpenChannel& open = state_->channels[channel];
    open.held_times_s.push_back(time.value());
    open.held_values.push_back(value);
    if (open.held_values.size() == chunk_rows) state_->attempt([&] { open.flush(); });
}

void Hdf5TraceWriter::add_span(const Span& span) {
    if (state_->failure) return;
    const auto kept = [&](const std::string& name) { return state_->span_names.insert(name).first->c_str(); };
    state_->held_spans.push_back(
        {kept(span.device), kept(span.kernel), span.start.value(), span.end.value(), span.work_groups});
    if (state_->held_spans.size() == chunk_rows) state_->attempt([&] { state_->flush_spans(); });
}

void Hdf5TraceWriter::add_attribute(const std::string& name, const std::string& text) {
    state_->attempt([&] { put_text(state_->file, name, text); });
}

void Hdf5TraceWriter::commit() {
    state_->attempt([&] {
        for (OpenChannel& channel : state_->channels) {
            channel.flush();
            channel.times.close();
            channel.values.close();
            channel.group.close();
        }
        state_->flush_spans();
        state_->spans.close();
        for (auto& kind : state_->kinds) kind.second.close();
        state_->channel_root.close();
        state_->file.close();
    });
    if (state_->failure)
        throw RunError{fmt::format("cannot write {}: {}", quote(state_->path.string()), *state_->failure)};
    state_->output.commit();
}

void Hdf5TraceWriter::add_whole_channels(const std::vector<Channel>& channels) {
    std::vector<std::pair<const Channel*, Handle>> time_owners;
    for (const Channel& channel : channels) {
        Handle group = state_->create_channel_group(channel.kind, channel.name);
        const auto owner = std::find_if(time_owners.begin(), time_owners.end(),
                                        [&](const auto& other) { return other.first->time_s == channel.time_s; });
        state_->attempt([&] {
            write_whole({"value", unit_of(channel.kind)}, group, channel.value);
            if (owner != time_owners.end()) {
                check(H5Lcreate_hard(owner->second.id(), "time", group.id(), "time", H5P_DEFAULT, H5P_DEFAULT));
                return;
            }
            write_whole({"time", "s"}, group, channel.time_s);
            time_owners.emplace_back(&channel, std::move(group));
        });
    }
}

void write_hdf5_trace(const std::filesystem::path& path, const Trace& trace) {
    Hdf5TraceWriter writer{path, trace.header};
    writer.add_whole_channels(trace.channels);
    for (const Span& span : trace.spans) writer.add_span(span);
    writer.commit();
}

}  // namespace soctwin
