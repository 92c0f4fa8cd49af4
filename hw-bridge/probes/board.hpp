#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/trace/trace.hpp"
#include "common/yaml/reader.hpp"
#include "hw-bridge/system/affinity.hpp"
#include "hw-bridge/system/sysfs.hpp"

namespace soctwin::bridge {

struct Cluster {
    std::string name;
    CpuList cpus;
    /// Its cpufreq folders: one, or one per core on a PC. None without cpufreq.
    std::vector<fs::path> policies = {};
};

/// A channel whose "KIND/NAME", as the kernel has it, matches `pattern` is called `name`.
struct NameRule {
    std::string pattern;
    std::string name;
};

/// What a user or a platform file says about a board, which outranks what the bridge knows.
struct BoardHints {
    std::vector<Cluster> clusters;
    std::vector<NameRule> rules;
    /// The bundled platform of its SoC, if the bridge knows one.
    std::string soc;

    void read_rules(const yaml::Fields& fields);
};

CpuList read_cpu_list(const yaml::Value& value);

struct Board {
    /// Where /sys, /proc and /dev are looked for.
    fs::path root;
    std::string model;
    std::string kernel_release;
    std::vector<Cluster> clusters;
    std::vector<NameRule> rules;
    std::string soc;

    /// The name that a rule gives, if one does.
    std::optional<std::string> name_for(ChannelKind kind, const std::string& kernels_name) const;
    /// Such as "big0" for core 4.
    std::string core_name(int cpu) const;
    /// "big" for "big2". Any other name comes back as it is.
    std::string cluster_of(const std::string& core) const;
    bool is_this_machine() const { return root == "/"; }
};

/// Throws an InputError if `root` is no folder.
Board find_board(const fs::path& root, BoardHints hints = {});

/// Governors and thermal trips as they are now, for a capture's header.
std::map<std::string, std::string> board_state(const Board& board);

/// The content of known_boards.yaml.
const char* known_boards_text();

}  // namespace soctwin::bridge
