#pragma once

#include <unordered_map>

#include "hw-bridge/record/recorded_buffers.hpp"
#include "hw-bridge/record/recorded_values.hpp"
#include "hw-bridge/record/signatures.hpp"

namespace soctwin::bridge {

/// Makes a workload's `launches`: one for each kernel, work-group and rough size of range. It must be shown every
/// `launch` record, and then each again.
class RecordedLaunches {
public:
    RecordedLaunches(RecordedCalls& recorded, RecordedBuffers& buffers, fs::path folder)
        : recorded_{recorded}, buffers_{buffers}, folder_{std::move(folder)} {}

    /// False if a workload has no room for it.
    bool add(const RecordedCommand& launch);

    /// The keys of its command, and its arguments that must be recorded, which go to `values`. Empty for a launch
    /// that cannot be replayed.
    std::string command_of(const RecordedCommand& launch, std::ostream& values);
    /// Those that have had a command.
    yaml::Node node() const;

private:
    struct Source {
        std::string name;
        std::string text;
    };

    struct Kernel {
        std::optional<std::vector<KernelParameter>> parameters;
        /// Why none of its launches can be replayed.
        std::string obstacle;
        bool depends_on_group_size = false;

        bool is_plain_value(std::size_t place, const std::string& written) const;
    };

    struct Listed {
        yaml::Node node;
        /// Of its first run.
        std::vector<std::string> cells;
        /// By the argument's place.
        std::map<std::size_t, ValueSeries> values = {};
    };

    /// Runs that differ in nothing but plain values.
    struct Variant {
        /// Absent if it cannot be replayed.
        std::optional<std::size_t> listed;
        std::string command = {};
    };

    const Source& source_of(const fs::path& saved);
    const Kernel& kernel_of(const RecordedCommand& launch);
    std::string variant_key(const RecordedCommand& launch);
    std::optional<Variant> make_variant(const RecordedCommand& launch);
    Listed make_listed(const RecordedCommand& launch, const Kernel& kernel,
                       const std::vector<KernelParameter>& parameters);
    yaml::Node argument(const RecordedCommand& launch, std::size_t place, const KernelParameter& parameter);

    RecordedCalls& recorded_;
    RecordedBuffers& buffers_;
    fs::path folder_;
    Signatures signatures_;
    std::map<fs::path, Source> sources_;
    std::unordered_map<std::string, Kernel> kernels_;
    std::vector<Listed> listed_;
    std::map<std::string, std::size_t> listed_by_shape_;
    std::size_t listed_arguments_ = 0;
    std::size_t listed_in_use_ = 0;
    std::unordered_map<std::string, Variant> variants_;
};

}  // namespace soctwin::bridge
