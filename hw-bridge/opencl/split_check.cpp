#include "hw-bridge/opencl/split_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "common/text/strings.hpp"
#include "hw-bridge/opencl/launch_part.hpp"
#include "hw-bridge/opencl/merge.hpp"
#include "hw-bridge/opencl/workspace.hpp"
#include "workloads/coherence/footprint.hpp"

namespace soctwin::bridge {
namespace {

class SplitCheck {
public:
    SplitCheck(const KernelProgram& program, const Target& target, ExecutionOptions options)
        : program_{program},
          target_{target},
          options_{std::move(options)},
          workspace_{program, {target.lanes[0]}, std::nullopt} {
        // The run itself will say what there is to say of the device.
        options_.notify = [](const std::string&) {};
    }

    SplitVerdicts run(const std::map<std::size_t, std::vector<Sharing>>& sharings) {
        for (std::size_t launch = 0; launch < program_.calls.size(); ++launch) {
            const auto own = sharings.find(launch);
            add_launch(launch, own != sharings.end() ? own->second : std::vector<Sharing>{});
        }
        const std::uint64_t iterations = program_.workload.iterations;
        const auto check = [&](std::size_t launch, const ArgumentValues& values) {
            run_launch(launch, values,
                       iterations * static_cast<std::uint64_t>(program_.workload.launches[launch].runs));
        };
        for (std::uint64_t iteration = 0; iteration < iterations; ++iteration) {
            workspace_.replay(program_, {check, options_.should_stop});
            if (options_.should_stop() || verdicts_.faults.size() == sharings.size()) return verdicts_;
        }
        for (std::size_t buffer = 0; buffer < program_.buffers.size(); ++buffer)
            verdicts_.results.push_back(workspace_.buffer(buffer).collect());
        return verdicts_;
    }

private:
    struct Piece {
        LaunchPart* part;
        GroupRange groups;
    };

    struct Checked {
        std::vector<Footprint> footprints;
        GroupRange all;
        Piece whole;
        std::vector<std::vector<Piece>> splits = {};
        std::uint64_t runs = 0;
    };

    /// By buffer, those that a launch may write.
    using Contents = std::map<std::size_t, HostArray>;

    LaunchPart* add_part(std::size_t launch, const Deal& deal, bool is_alone) {
        return &parts_.emplace_back(LaunchPart::Setup{program_, launch, workspace_.device(0), workspace_.memory_of(0),
                                                      deal, is_alone, target_.piece_time(options_.piece_time),
                                                      options_});
    }

    void add_launch(std::size_t launch, const std::vector<Sharing>& sharings) {
        const GroupRange all{0, program_.workload.launches[launch].range.groups()};
        Checked& checked =
            launches_.emplace_back(Checked{footprints_of(program_, launch), all, {add_part(launch, {}, true), all}});
        for (const Sharing& sharing : sharings) {
            std::vector<GroupRange> ranges = apportion(all.count, sharing.shares);
            Deal deal = deal_out(ranges, sharing.layout);
            std::vector<Piece>& pieces = checked.splits.emplace_back();
            for (deal.hand = 0; deal.hand < ranges.size(); ++deal.hand) {
                if (ranges[deal.hand].count > 0) pieces.push_back({add_part(launch, deal, false), ranges[deal.hand]});
            }
        }
    }

    void run_launch(std::size_t launch, const ArgumentValues& values, std::uint64_t runs_in_all) {
        Checked& checked = launches_[launch];
        const std::uint64_t run = checked.runs++;
        checked.whole.part->set_values(values);
        if (checked.splits.empty() || !(is_checked(run) || run + 1 == runs_in_all))
            return run_piece(checked, checked.whole);
        for (const std::vector<Piece>& pieces : checked.splits) {
            for (const Piece& piece : pieces) piece.part->set_values(values);
        }
        const std::string fault = compare_splits(checked);
        if (fault.empty() || options_.should_stop()) return;
        verdicts_.faults[launch] = fault;
        checked.splits.clear();
    }

    void run_piece(const Checked& checked, const Piece& piece) {
        for (const Footprint& footprint : checked.footprints) {
            SharedBuffer& buffer = workspace_.buffer(footprint.buffer());
            buffer.begin_parts({footprint.use_by(checked.all, buffer.copy_of(0))});
        }
        workspace_.on_lanes({0}, [&](std::size_t) { piece.part->run(piece.groups, [](std::uint64_t, Interval) {}); });
    }

    Contents contents(const Checked& checked) {
        Contents copies;
        for (const Footprint& footprint : checked.footprints) {
            if (!footprint.is_written()) continue;
            const HostArray& present = workspace_.buffer(footprint.buffer()).collect();
            copy_ranges(ByteRanges::all_of(present.size()), present,
                        copies[footprint.buffer()] = HostArray{present.size()});
        }
        return copies;
    }

    void assign(const Contents& contents) {
        for (const auto& [buffer, content] : contents) workspace_.buffer(buffer).assign(content);
    }

    std::string element_at(std::size_t buffer, std::uint64_t byte) const {
        const Buffer& described = program_.buffers[buffer];
        return fmt::format("element {} of {}", byte / described.type->bytes, quote(described.name));
    }

    /// Names the first element that is not as expected; empty if there is none.
    std::string difference(const HostArray& found, std::size_t buffer, const Contents& expected) const {
        const std::byte* first = found.data();
        const std::byte* at = std::mismatch(first, first + found.size(), expected.at(buffer).data()).first;
        if (at == first + found.size()) return "";
        return "a split changes " + element_at(buffer, static_cast<std::uint64_t>(at - first));
    }

    std::string fault_apart(const Checked& checked, const std::vector<Piece>& pieces, const Contents& before,
                            const Contents& expected) {
        assign(before);
        const Contents merged = contents(checked);
        for (const Piece& piece : pieces) {
            assign(before);
            run_piece(checked, piece);
            for (const auto& [buffer, content] : merged) {
                const auto clash = merge_changes(ByteRanges::all_of(content.size()), before.at(buffer),
                                                 workspace_.buffer(buffer).collect(), content);
                if (clash) return "two devices wrote " + element_at(buffer, *clash);
            }
        }
        for (const auto& [buffer, content] : merged) {
            if (std::string fault = difference(content, buffer, expected); !fault.empty()) return fault;
        }
        return "";
    }

    std::string fault_in_reverse(const Checked& checked, const std::vector<Piece>& pieces, const Contents& before,
                                 const Contents& expected) {
        assign(before);
        for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) run_piece(checked, *piece);
        for (const auto& entry : before) {
            std::string fault = difference(workspace_.buffer(entry.first).collect(), entry.first, expected);
            if (!fault.empty()) return fault;
        }
        return "";
    }

    /// Leaves the buffers as the whole launch does.
    std::string compare_splits(const Checked& checked) {
        const Contents before = contents(checked);
        run_piece(checked, checked.whole);
        const Contents expected = contents(checked);
        std::string fault;
        for (const std::vector<Piece>& pieces : checked.splits) {
            if (fault.empty()) fault = fault_apart(checked, pieces, before, expected);
            if (fault.empty()) fault = fault_in_reverse(checked, pieces, before, expected);
        }
        assign(expected);
        return fault;
    }

    const KernelProgram& program_;
    const Target& target_;
    ExecutionOptions options_;
    Workspace workspace_;
    std::deque<LaunchPart> parts_;
    std::vector<Checked> launches_;
    SplitVerdicts verdicts_;
};

}  // namespace

SplitVerdicts check_splits(const KernelProgram& program, const Target& target,
                           const std::map<std::size_t, std::vector<Sharing>>& sharings,
                           const ExecutionOptions& options) {
    return SplitCheck{program, target, options}.run(sharings);
}

}  // namespace soctwin::bridge
