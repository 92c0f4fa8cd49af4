#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/error.hpp"
#include "common/files/output_file.hpp"
#include "common/store/hdf5_support.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

using hdf5::check;
using hdf5::Handle;

/// Rows are held back until they fill one chunk of their dataset.
constexpr std::size_t chunk_rows = 4096;

/// Time stamps in object headers would make equal runs differ.
Handle timeless(hid_t list_class) {
    Handle list{H5Pcreate(list_class)};
    check(H5Pset_obj_track_times(list.id(), false));
    return list;
}

Handle create_file(const std::filesystem::path& path) {
    const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
    // The 1.8 format puts checksums on its metadata, so that damage is found on reading.
    check(H5Pset_libver_bounds(access.id(), H5F_LIBVER_V18, H5F_LIBVER_V18));
    // Chunks are written whole and once: a cache would only hold memory.
    check(H5Pset_cache(access.id(), 0, 1, 0, 1));
    H5AC_cache_config_t metadata{};
    metadata.version = H5AC__CURR_CACHE_CONFIG_VERSION;
    check(H5Pget_mdc_config(access.id(), &metadata));
    metadata.initial_size = metadata.min_size = metadata.max_size = std::size_t{1} << 19U;
    check(H5Pset_mdc_config(access.id(), &metadata));
    return Handle{H5Fcreate(path.c_str(), H5F_ACC_TRUNC, timeless(H5P_FILE_CREATE).id(), access.id())};
}

Handle create_group(const Handle& parent, const std::string& name) {
    return Handle{H5Gcreate2(parent.id(), name.c_str(), H5P_DEFAULT, timeless(H5P_GROUP_CREATE).id(), H5P_DEFAULT)};
}

void put_attribute(const Handle& object, const std::string& name, hid_t type, const void* value) {
    const Handle scalar{H5Screate(H5S_SCALAR)};
    const Handle attribute{H5Acreate2(object.id(), name.c_str(), type, scalar.id(), H5P_DEFAULT, H5P_DEFAULT)};
    check(H5Awrite(attribute.id(), type, value));
}

void put_text(const Handle& object, const std::string& name, const std::string& text) {
    const char* characters = text.c_str();
    put_attribute(object, name, hdf5::text_type().id(), &characters);
}

/// A dataset that is created by its first rows, so that a short one takes no more room than it needs.
class GrowingDataset {
public:
    GrowingDataset(std::string name, std::string_view unit) : name_{std::move(name)}, unit_{unit} {}

    void append(const Handle& parent, hid_t type, const void* rows, hsize_t count) {
        if (!dataset_.is_open()) create(parent, type, count);
        if (count == 0) return;
        const hsize_t start = std::exchange(size_, size_ + count);
        if (start > 0) check(H5Dset_extent(dataset_.id(), &size_));
        const Handle in_file{H5Dget_space(dataset_.id())};
        check(H5Sselect_hyperslab(in_file.id(), H5S_SELECT_SET, &start, nullptr, &count, nullptr));
        const Handle in_memory{H5Screate_simple(1, &count, nullptr)};
        check(H5Dwrite(dataset_.id(), type, in_memory.id(), in_file.id(), H5P_DEFAULT, rows));
    }

    void close() { dataset_.close(); }

private:
    void create(const Handle& parent, hid_t type, hsize_t count) {
        const bool grows = count == chunk_rows;
        const hsize_t most = grows ? H5S_UNLIMITED : count;
        const Handle space{H5Screate_simple(1, &count, &most)};
        const Handle creation = timeless(H5P_DATASET_CREATE);
        if (grows) check(H5Pset_chunk(creation.id(), 1, &count));
        dataset_ =
            Handle{H5Dcreate2(parent.id(), name_.c_str(), type, space.id(), H5P_DEFAULT, creation.id(), H5P_DEFAULT)};
        put_text(dataset_, "unit", unit_);
    }

    std::string name_;
    std::string unit_;
    Handle dataset_;
    hsize_t size_ = 0;
};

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

    template <typename Step>
    void attempt(const Step& step) const {
        try {
            step();
        } catch (const hdf5::Failure& failure) {
            throw RunError{fmt::format("cannot write {}: {}", quote(path.string()), failure.what())};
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
    OpenChannel& open = state_->channels[channel];
    open.held_times_s.push_back(time.value());
    open.held_values.push_back(value);
    if (open.held_values.size() == chunk_rows) state_->attempt([&] { open.flush(); });
}

void Hdf5TraceWriter::add_span(const Span& span) {
    const auto kept = [&](const std::string& name) { return state_->span_names.insert(name).first->c_str(); };
    state_->held_spans.push_back(
        {kept(span.device), kept(span.kernel), span.start.value(), span.end.value(), span.work_groups});
    if (state_->held_spans.size() == chunk_rows) state_->attempt([&] { state_->flush_spans(); });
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
