#pragma once

#include "common/yaml/node.hpp"
#include "hw-bridge/record/recorded_calls.hpp"
#include "workloads/description/kernel_facts.hpp"

namespace soctwin::bridge {

/// Makes a workload's `buffers`, and moves their first contents into its folder.
class RecordedBuffers {
public:
    RecordedBuffers(fs::path folder, std::set<std::string>& gaps) : folder_{std::move(folder)}, gaps_{gaps} {}

    /// A `buffer` record.
    void add(const RecordedCommand& command);
    std::size_t count() const { return saved_.size(); }

    /// `id` is the log's, after its process. A buffer takes the name and the type of the first parameter that it is
    /// asked for with.
    const std::string& name_of(const std::string& id, const KernelParameter& parameter = {});
    void note_unsaved(const std::string& name);
    const yaml::Node& node() const { return node_; }

private:
    struct Saved {
        std::uint64_t bytes = 0;
        std::string content;
        std::string name = {};
    };

    fs::path folder_;
    std::set<std::string>& gaps_;
    std::map<std::string, Saved> saved_;
    yaml::Node node_ = yaml::Node::map();
};

}  // namespace soctwin::bridge
